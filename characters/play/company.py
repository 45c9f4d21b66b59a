"""Who is at a campaign's table, as one member sees it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self
from uuid import UUID

from django.db.models import Count, Max, Sum

from campaigns.forms import fingerprint
from campaigns.models import Membership
from characters.access import Right, lock, rights_of
from characters.models import Character, CharacterQuerySet, TableState
from rules.engine.play.scene import Fighter, initiative_order


def _active(campaign_id: UUID) -> CharacterQuerySet:
    here = Character.objects.kept().filter(campaign=campaign_id)
    return here.filter(standing=Character.Standing.ACTIVE).exclude(role=Character.Role.PREGEN)


def table_pulse(seat: Membership) -> str:
    """It changes whenever anything on the table's pages may have."""
    revision = TableState.objects.filter(pk=seat.campaign_id).values_list("revision", flat=True)
    company = _active(seat.campaign_id).aggregate(Count("id"), Max("updated_at"), Sum("approved"))
    campaign = seat.campaign
    return fingerprint(
        [revision.first(), company, seat.is_gm, campaign.open_sheets, campaign.rules]
    )


@dataclass(frozen=True)
class Company:
    seat: Membership
    characters: list[Character]
    table: TableState

    @classmethod
    def of(cls, seat: Membership) -> Self:
        here = _active(seat.campaign_id).select_related("owner", "approved")
        characters = list(here.prefetch_related("waivers").order_by("created_at"))
        for character in characters:
            character.campaign = seat.campaign
        table = TableState.objects.filter(pk=seat.campaign_id).first()
        return cls(seat, characters, table or TableState(campaign=seat.campaign))

    @classmethod
    def locked(cls, seat: Membership) -> Self:
        lock(_active(seat.campaign_id))
        in_order = list(_active(seat.campaign_id).for_showing().order_by("created_at"))
        table, _ = TableState.objects.select_for_update().get_or_create(pk=seat.campaign_id)
        return cls(seat, in_order, table)

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters if not character.is_gms_own]

    @property
    def npcs(self) -> list[Character]:
        return [character for character in self.characters if character.is_gms_own]

    @cached_property
    def on_stage(self) -> list[Character]:
        return self.party + [npc for npc in self.npcs if npc.id.hex in self.table.scene.npcs]

    def rights(self, character: Character) -> Right:
        return rights_of(self.seat.user, character, self.seat)

    def name_of(self, character: Character, *, for_everyone: bool = False) -> str:
        """Where sheets are closed, a player's character goes by its player's name."""
        is_open = self.seat.campaign.open_sheets or character.is_gms_own
        if is_open or (not for_everyone and Right.SEE in self.rights(character)):
            return str(character.played_name)
        return character.owner.get_username()

    def fighters(self, *, for_everyone: bool = False) -> list[Fighter]:
        return [
            Fighter(
                character.id.hex,
                self.name_of(character, for_everyone=for_everyone),
                character.actor.sheet.stat["Initiative"].whole,
                character.actor.sheet.dossier.tie_break.whole,
            )
            for character in self.on_stage
        ]

    @property
    def order(self) -> list[Fighter]:
        return initiative_order(self.table.scene, self.fighters())
