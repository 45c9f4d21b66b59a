"""Loading a campaign's table for the rules."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Q
from django.db.models.fields.json import KT

from campaigns.models import Campaign
from characters.models import Award, Character, CharacterQuerySet, GrantedWaiver
from play.archive import load_archive
from play.models import KeptFoe, Run, SceneState, UnreviewedChange
from rules.engine.caching import cached_property
from rules.engine.play.archive import SceneArchive
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.scene import Scene
from rules.engine.play.table import Table, TableCharacter
from rules.engine.sheet import UNNAMED

RowT = TypeVar("RowT", Award, GrantedWaiver, UnreviewedChange)


class TableRoster:
    """A campaign's scene and characters. Each is loaded on demand.

    `own` is a character that is loaded already. Without a campaign, it is alone at its table.
    """

    def __init__(self, campaign: Campaign | None, own: Character | None = None) -> None:
        self.campaign = campaign
        self.own = own
        self._found: dict[str, Character | None] = {own.id.hex: own} if own else {}

    @cached_property
    def table(self) -> Table:
        return self.new_table()

    def new_table(self) -> Table:
        """Return a table that the roster does not keep, so that neither keeps the other alive."""
        if (campaign := self.campaign) is None:
            assert self.own
            return Table.alone(self.own.actor, self.own.id.hex)
        playbook, house_rules = campaign.game.playbook, campaign.house_rule_values
        catalogue, aspects = campaign.catalogue, campaign.written_aspects
        return Table(playbook, house_rules, catalogue, self.scene, self, campaign_aspects=aspects)

    @cached_property
    def scene(self) -> Scene:
        states = SceneState.objects.filter(pk=self.campaign.pk) if self.campaign else ()
        return next((state.scene for state in states), None) or Scene()

    @cached_property
    def characters(self) -> list[Character]:
        """The party, then the NPCs brought on."""
        if self.campaign is None:
            return [self.own] if self.own else []
        in_scene = Q(role=Character.Role.PLAYER)
        if self.scene.npcs:
            in_scene |= Q(pk__in=[key for key in self.npc_names() if key in self.scene.npcs])
        loaded = list(self._active().filter(in_scene).select_related("owner"))
        waivers = by_character(GrantedWaiver.objects.filter(character__campaign=self.campaign))
        for character in loaded:
            character.waiver_rows = waivers[character.id]
        characters = [self._found.setdefault(each.id.hex, each) or each for each in loaded]
        return sorted(characters, key=lambda character: character.belongs_to_gms)

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters if not character.belongs_to_gms]

    def party_keys(self) -> list[str]:
        return [character.id.hex for character in self.party]

    def npc_names(self) -> dict[str, str]:
        return self._npc_names

    def character(self, key: str) -> Character | None:
        """Return any character of the campaign by its key, whether it is in the scene or not."""
        if key not in self._found:
            self._found[key] = self._load(key)
        return self._found[key]

    def find(self, key: str) -> TableCharacter | None:
        character = self.character(key)
        if character is None:
            return None
        is_open = bool(self.campaign and self.campaign.open_sheets)
        return TableCharacter(
            character.actor, self.public_name(character), character.belongs_to_gms, is_open
        )

    def public_name(self, character: Character) -> str:
        """Return what everyone at the table knows a character as: if it is closed, its player."""
        is_open = self.campaign is None or self.campaign.open_sheets
        if is_open or character.belongs_to_gms:
            return str(character)
        return character.owner.get_username()

    def kept_foe(self, key: str) -> FoeStats | None:
        kept = KeptFoe.objects.filter(campaign=self.campaign, key=key).first()
        return kept.stats if kept else None

    def run_data(self, key: str) -> dict[str, Any] | None:
        run = Run.objects.filter(campaign=self.campaign, key=key).first()
        return run.data if run else None

    def stored_archive(self) -> SceneArchive:
        return self._archive

    def follow(self, scene: Scene) -> None:
        """Go on from a scene that has just been stored, and from the characters as they now are."""
        if scene.npcs != self.scene.npcs:
            self.__dict__.pop("characters", None)
        self.scene = scene
        self.__dict__.pop("table", None)
        self.__dict__.pop("_archive", None)

    def _load(self, key: str) -> Character | None:
        try:
            character_id = UUID(hex=key)
        except ValueError:
            return None
        if self.campaign is None or character_id.hex != key:
            return None
        # Whoever needs one of the others nearly always needs them all.
        if present := next((each for each in self.characters if each.id == character_id), None):
            return present
        here = self.campaign.characters.not_deleted()
        return here.select_related("owner").filter(pk=character_id).first()

    @cached_property
    def _archive(self) -> SceneArchive:
        return load_archive(self.campaign.pk) if self.campaign else SceneArchive()

    @cached_property
    def _npc_names(self) -> dict[str, str]:
        """The active NPCs' names by key, read without loading their choices."""
        names = self._active().filter(role=Character.Role.NPC).values_list("id", KT("data__name"))
        return {npc_id.hex: str(name or "").strip() or UNNAMED for npc_id, name in names}

    def _active(self) -> CharacterQuerySet:
        assert self.campaign
        standing = Character.Standing.ACTIVE
        return self.campaign.characters.filter(deleted_at=None, standing=standing).order_by(
            "created_at"
        )


def by_character(rows: Iterable[RowT]) -> defaultdict[UUID, list[RowT]]:
    """Return rows by their character's id."""
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.character_id].append(row)
    return grouped
