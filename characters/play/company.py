"""Who is at a campaign's table, as one member sees it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self
from uuid import UUID

from django.db.models.fields.json import KT

from accounts.models import name_of
from campaigns.models import Membership
from campaigns.prepared import Prepared, blank
from characters.access import Right, rights_of
from characters.models import Character, CharacterQuerySet, TableState
from rules.engine.memo import Memo
from rules.engine.play.scene import Fighter, initiative_order

# Small, so there is room for every character at every table that is playing.
_fighters: Memo[Fighter] = Memo(2000)


def active_in(campaign_id: UUID) -> CharacterQuerySet:
    here = Character.objects.kept().filter(campaign=campaign_id)
    return here.filter(standing=Character.Standing.ACTIVE).exclude(role=Character.Role.PREGEN)


_FOR_RIGHTS = ("owner", "campaign", "role", "deleted_at")
_NAMES = {"owner_name": name_of("owner"), "stored_name": KT("data__name")}
_WITHOUT_SHEETS = Prepared(
    active_in(blank("campaign"))
    .only(*_FOR_RIGHTS, "updated_at", "approved", "play_state", "play_revision")
    .annotate(**_NAMES)
    .order_by("created_at")
)
_TABLE = Prepared(TableState.objects.filter(pk=blank("campaign")))


@dataclass(frozen=True)
class Company:
    seat: Membership
    characters: list[Character]
    """They may lack their choices. Go through `whole` for anything that needs a sheet."""
    table: TableState

    @classmethod
    def of(cls, seat: Membership) -> Self:
        characters = _WITHOUT_SHEETS.all(campaign=seat.campaign_id)
        for character in characters:
            character.campaign = seat.campaign
        table = _TABLE.first(campaign=seat.campaign_id)
        return cls(seat, characters, table or TableState(campaign=seat.campaign))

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

    def whole(self, character: Character) -> Character:
        """Return one who is on stage with their choices. The first brings the others with it."""
        if not character.get_deferred_fields():
            return character
        return self._whole.get(character.id, character)

    def name_of(self, character: Character, *, for_everyone: bool = False) -> str:
        """Where sheets are closed, a player's character goes by its player's name."""
        is_open = self.seat.campaign.open_sheets or character.is_gms_own
        if is_open or (not for_everyone and Right.SEE in self.rights(character)):
            return str(character)
        return character.owner_name

    def fighters(self, *, for_everyone: bool = False) -> list[Fighter]:
        return [
            replace(self._fighter(each), name=self.name_of(each, for_everyone=for_everyone))
            for each in self.on_stage
        ]

    @property
    def order(self) -> list[Fighter]:
        return initiative_order(self.table.scene, self.fighters())

    @cached_property
    def _whole(self) -> dict[UUID, Character]:
        ids = [character.id for character in self.on_stage]
        found = Character.objects.order_by()
        whole = found.with_waivers().with_play_changes().in_bulk(ids)
        for character in whole.values():
            character.campaign = self.seat.campaign
        return whole

    def _fighter(self, character: Character) -> Fighter:
        def work_out() -> Fighter:
            whole = self.whole(character)
            sheet = whole.actor.sheet
            initiative, tie_break = sheet.stat["Initiative"], sheet.dossier.tie_break
            return Fighter(whole.id.hex, str(whole), initiative.whole, tie_break.whole)

        # The whole one is read later and may be newer, but then this revision is never seen again.
        return _fighters.get((character.edition, character.play_revision), work_out)
