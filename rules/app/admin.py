from django.contrib import admin
from django.http import HttpRequest

from rules.app.models import Entry


@admin.register(Entry)
class EntryAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A read-only list of entries, since the next start would overwrite any change."""

    list_display = ("name", "kind", "game")
    list_filter = ("game", "kind")
    search_fields = ("name", "text")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return False
