"""What one person may know of a table and its characters, as plain values."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.urls import reverse

from accounts.models import User
from campaigns.models import Membership
from characters.access import Right, rights_of
from characters.milestones import unspent_among
from characters.models import Character
from characters.versions import caption_of
from play.archive import ArchiveIndex
from play.loaded_tables import LoadedTable
from rules.engine.caching import cached_property
from rules.engine.play.archive import ShownHandout
from rules.engine.play.scene import Scene
from rules.engine.play.table import GivenCharacters, Table

_NO_SCENE, _NOBODY = Scene(), GivenCharacters({})


@dataclass(frozen=True)
class KnownCharacter:
    """A stored character apart from its sheet, as one reader knows it."""

    id: UUID
    name: str
    """For a closed sheet that the reader may not see, its player's."""
    rights: Right
    belongs_to_gms: bool
    player: str
    has_portrait: bool
    portrait_crop: str

    @property
    def portrait_url(self) -> str:
        return reverse("portrait", args=[self.id]) if self.has_portrait else ""


@dataclass(frozen=True)
class TableReader:
    """One person at a table. Characters are asked for by key."""

    user: User
    membership: Membership | None
    loaded: LoadedTable

    @property
    def is_gm(self) -> bool:
        return bool(self.membership and self.membership.is_gm)

    @property
    def campaign_id(self) -> UUID | None:
        return self.membership.campaign_id if self.membership else None

    @property
    def game_slug(self) -> str:
        campaign, own = self.loaded.roster.campaign, self.loaded.roster.own
        return campaign.game_slug if campaign else own.game.slug if own else ""

    @cached_property
    def table(self) -> Table:
        return self.loaded.roster.new_table()

    @cached_property
    def empty_table(self) -> Table:
        """The table with its rules, but without its scene or anyone in it."""
        return replace(self.table, scene=_NO_SCENE, characters=_NOBODY)

    @property
    def own_keys(self) -> list[str]:
        """Those of the party that are the reader's."""
        return [each.id.hex for each in self.loaded.roster.party if each.owner_id == self.user.pk]

    @property
    def archive_index(self) -> ArchiveIndex:
        return self.loaded.archive_index

    @property
    def handouts(self) -> dict[str, ShownHandout]:
        return self.loaded.handouts

    def character(self, key: str) -> KnownCharacter | None:
        if (character := self.loaded.roster.character(key)) is None:
            return None
        rights = rights_of(self.user, character, self.membership)
        name = str(character) if Right.SEE in rights else self.loaded.roster.public_name(character)
        return KnownCharacter(
            character.id,
            name,
            rights,
            character.belongs_to_gms,
            character.owner.get_username(),
            character.portrait_id is not None,
            character.portrait_crop,
        )

    def caption(self, key: str) -> str:
        """Return whether a GM has approved a character, in words."""
        character = self._stored(key)
        if character.approved_id is None:
            return caption_of(character, None)
        approved = self.loaded.approvals.get(character.approved_id) or character.approved
        return caption_of(character, approved)

    def has_milestones_to_spend(self, key: str) -> bool:
        character = self._stored(key)
        return bool(unspent_among(self.loaded.awards.get(character.id, []), character))

    def unreviewed_changes(self, key: str) -> list[str]:
        return [change.label for change in self.loaded.unreviewed_changes.get(UUID(key), ())]

    def _stored(self, key: str) -> Character:
        character = self.loaded.roster.character(key)
        assert character
        return character
