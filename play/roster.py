"""Loading a campaign's table for the rules."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.db.models.fields.json import KT

from campaigns.models import Membership
from characters.access import Right, rights_of
from characters.models import Character, CharacterQuerySet
from play.archive import load_archive
from play.models import KeptFoe, Run, SceneState
from rules.engine.caching import cached_property
from rules.engine.play.archive import SceneArchive
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.scene import Scene
from rules.engine.play.table import Table, TableCharacter
from rules.engine.sheet import UNNAMED


class TableRoster:
    """The scene and the characters that one member's request can reach. Each is loaded on demand.

    `own` is a character that is loaded already. Without a membership, it is alone at its table.
    """

    def __init__(self, membership: Membership | None, own: Character | None = None) -> None:
        self.membership = membership
        self.own = own
        self._found: dict[str, Character | None] = {own.id.hex: own} if own else {}

    @cached_property
    def table(self) -> Table:
        if self.membership is None:
            assert self.own
            return Table.alone(self.own.actor, self.own.id.hex)
        campaign = self.membership.campaign
        playbook, house_rules = campaign.game.playbook, campaign.house_rule_values
        catalogue, aspects = campaign.catalogue, campaign.written_aspects
        return Table(playbook, house_rules, catalogue, self.scene, self, campaign_aspects=aspects)

    @cached_property
    def scene(self) -> Scene:
        state = (
            self.membership and SceneState.objects.filter(pk=self.membership.campaign_id).first()
        )
        return state.scene if state else Scene()

    @cached_property
    def characters(self) -> list[Character]:
        """The party, then the NPCs brought on."""
        npc_ids = (
            [key for key in self.npc_names() if key in self.scene.npcs] if self.scene.npcs else []
        )
        in_scene = self._active().filter(Q(role=Character.Role.PLAYER) | Q(pk__in=npc_ids))
        loaded = in_scene.select_related("owner").with_waivers()
        if self.own is None and self.membership and self.membership.is_gm:
            loaded = loaded.prefetch_related("unreviewed_changes")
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

    def at_hand(self) -> dict[str, Character]:
        """Return the characters that have been loaded so far, by key."""
        return {key: character for key, character in self._found.items() if character}

    def find(self, key: str) -> TableCharacter | None:
        character = self.character(key)
        if character is None:
            return None
        is_open = bool(self.membership and self.membership.campaign.open_sheets)
        return TableCharacter(
            character.actor, self._public_name(character), character.belongs_to_gms, is_open
        )

    def kept_foe(self, key: str) -> FoeStats | None:
        assert self.membership
        kept = KeptFoe.objects.filter(campaign=self.membership.campaign_id, key=key).first()
        return kept.stats if kept else None

    def run_data(self, key: str) -> dict[str, Any] | None:
        assert self.membership
        run = Run.objects.filter(campaign=self.membership.campaign_id, key=key).first()
        return run.data if run else None

    def stored_archive(self) -> SceneArchive:
        return self._archive

    def follow(self, scene: Scene) -> None:
        """Go on from a scene that has just been stored, and from the characters as they now are."""
        self.scene = scene
        self.__dict__.pop("table", None)
        self.__dict__.pop("_archive", None)

    def rights_to(self, character: Character) -> Right:
        assert self.membership
        return rights_of(self.membership.user, character, self.membership)

    def name_for_the_reader(self, key: str) -> str:
        """Return someone's name, which for a closed sheet is its player's unless it may be seen."""
        character = None if key in self.scene.foes else self.character(key)
        is_known = character and Right.SEE in self.rights_to(character)
        return str(character) if is_known else self.table.name(key)

    def _public_name(self, character: Character) -> str:
        is_open = self.membership is None or self.membership.campaign.open_sheets
        return (
            str(character)
            if is_open or character.belongs_to_gms
            else character.owner.get_username()
        )

    def _load(self, key: str) -> Character | None:
        try:
            character_id = UUID(hex=key)
        except ValueError:
            return None
        if self.membership is None or character_id.hex != key:
            return None
        # Whoever needs one of the others nearly always needs them all.
        if present := next((each for each in self.characters if each.id == character_id), None):
            return present
        here = self.membership.campaign.characters.not_deleted()
        return here.select_related("owner").filter(pk=character_id).first()

    @cached_property
    def _archive(self) -> SceneArchive:
        return load_archive(self.membership.campaign_id) if self.membership else SceneArchive()

    @cached_property
    def _npc_names(self) -> dict[str, str]:
        """The active NPCs' names by key, read without loading their choices."""
        names = self._active().filter(role=Character.Role.NPC).values_list("id", KT("data__name"))
        return {npc_id.hex: str(name or "").strip() or UNNAMED for npc_id, name in names}

    def _active(self) -> CharacterQuerySet:
        assert self.membership
        here = self.membership.campaign.characters.not_deleted()
        return here.filter(standing=Character.Standing.ACTIVE).order_by("created_at")
