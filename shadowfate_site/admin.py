"""Django's admin, for the host. It shows nobody's notes, and deletes as the site's own pages do."""

from collections.abc import Iterable
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.access import user_or_404
from accounts.models import User
from accounts.passwords import reset_path
from campaigns.access import lock_campaign, memberships_of
from campaigns.models import Campaign, Membership
from characters import lifecycle
from characters.access import lock_character
from characters.models import Character, PrintJob
from common.http import public_url
from party.roster import close_campaign
from shadowfate_site.home.my_data import campaigns_that_would_close, delete_account

admin.site.site_header = admin.site.site_title = "ShadowFate admin"
admin.site.unregister([Group, EmailAddress])


class HostAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The base admin, which can delete rows and edit `editable_fields`, but never add."""

    editable_fields: tuple[str, ...] = ()

    def consequences(self, row: Any) -> list[str]:
        """Return what the page that confirms a deletion lists."""
        return []

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [name for name in self.fields or () if name not in self.editable_fields]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.editable_fields) and super().has_change_permission(request, obj)

    def get_deleted_objects(self, objs: Iterable[Any], request: HttpRequest) -> Any:
        rows = list(objs)
        listing = [part for row in rows for part in (str(row), self.consequences(row)) if part]
        return listing, {self.opts.verbose_name_plural: len(rows)}, set(), []

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)


@admin.register(User)
class UserAdmin(HostAdmin):
    list_display = ("username", "email", "is_guest", "is_active", "last_seen", "characters")
    list_filter = ("is_guest", "is_active", "is_staff", "last_seen")
    search_fields = ("username", "email")
    editable_fields = ("username", "is_active", "is_staff", "is_superuser")
    fields = (*editable_fields, "email", "is_guest", "date_joined", "last_seen")
    actions = ("show_reset_links",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        people = User.objects.filter(stands_in_for="")
        return people.annotate(owned=Count("characters")).order_by("-date_joined")

    @admin.display(ordering="owned")
    def characters(self, user: Any) -> int:
        return int(user.owned)

    @admin.action(description="Show links that set a new password", permissions=["change"])
    def show_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_guest=False):
            link = public_url(request, reset_path(user))
            self.message_user(request, format_html("{}: <code>{}</code>", user, link))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj != request.user and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Iterable[Any], request: HttpRequest) -> Any:
        listing, counts, forbidden, _ = super().get_deleted_objects(objs, request)
        return listing, counts, forbidden, ["Your own account"] if request.user in objs else []

    def consequences(self, row: User) -> list[str]:
        closing = campaigns_that_would_close(row)
        return [
            "Their characters are erased. Pregens and NPCs stay with a campaign's other GMs.",
            *(f"{membership.campaign} closes, since it has no other GM." for membership in closing),
        ]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        for membership in memberships_of(obj).order_by("campaign_id"):
            lock_campaign(membership.campaign_id)  # Their live pages show the name.
        obj.save()

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(user=obj)


class MembershipInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Membership
    fields = readonly_fields = ("user", "is_gm", "joined_at")
    can_delete = False
    max_num = 0


@admin.register(Campaign)
class CampaignAdmin(HostAdmin):
    list_display = ("name", "game_slug", "members", "created_at")
    list_filter = ("game_slug",)
    search_fields = ("name", "memberships__user__username")
    editable_fields = ("name", "pitch")
    fields = (*editable_fields, "game_slug", "created_at")
    inlines = (MembershipInline,)
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        member_count = Count("memberships", distinct=True)
        return Campaign.objects.annotate(member_count=member_count).order_by("name")

    @admin.display(ordering="member_count")
    def members(self, campaign: Any) -> int:
        return int(campaign.member_count)

    def consequences(self, row: Campaign) -> list[str]:
        return ["Every character goes back to its owner. The GMs' notes are erased."]

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        lock_campaign(obj.pk)
        obj.save(update_fields=self.editable_fields)

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        lock_campaign(obj.pk)
        close_campaign(Campaign.objects.get(pk=obj.pk), user=user_or_404(request))


@admin.register(Character)
class CharacterAdmin(HostAdmin):
    list_display = ("name", "game", "owner", "campaign", "role", "updated_at", "deleted_at")
    list_filter = ("role", ("deleted_at", admin.EmptyFieldListFilter))
    list_select_related = ("owner", "campaign")
    search_fields = ("data__name", "owner__username", "campaign__name", "=share_token")
    fields = (*list_display, "standing", "created_at")
    actions = ("restore", "stop_sharing")
    view_on_site = False

    @admin.display(ordering="data__name")
    def name(self, character: Character) -> str:
        return str(character)

    def game(self, character: Character) -> str:
        return str(character.data["game"])

    @admin.action(description="Restore selected characters", permissions=["delete"])
    def restore(self, request: HttpRequest, characters: QuerySet[Character]) -> None:
        for character in characters:
            lifecycle.restore_character(user=character.owner, character_id=character.pk)
        self.message_user(request, "Their owners have them back.")

    @admin.action(description="Revoke their share links", permissions=["delete"])
    def stop_sharing(self, request: HttpRequest, characters: QuerySet[Character]) -> None:
        characters.update(share_token=None)
        self.message_user(request, "Their share links no longer work.")

    def consequences(self, row: Character) -> list[str]:
        if row.deleted_at:
            return ["It was deleted already, so it is erased for good, with its history."]
        return ["Its owner can restore it. Delete it a second time to erase it."]

    def delete_model(self, request: HttpRequest, obj: Character) -> None:
        if obj.deleted_at:
            lock_character(obj.pk)
            obj.delete()
        else:
            lifecycle.delete_character(user=obj.owner, character_id=obj.pk)


@admin.register(PrintJob)
class PrintJobAdmin(HostAdmin):
    list_display = ("__str__", "percent", "is_awaited", "asked_at", "heartbeat_at", "message")
    list_filter = ("state",)
    fields = ("state", *list_display[1:])

    def get_queryset(self, request: HttpRequest) -> QuerySet[PrintJob]:
        return PrintJob.objects.defer("request_json")

    def consequences(self, row: PrintJob) -> list[str]:
        return ["It leaves the queue. Asking for the PDF again queues it anew."]
