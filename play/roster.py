"""Who is at a campaign's table, as one member sees it."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Self
from uuid import UUID

from django.db.models import Q
from django.db.models.fields.json import KT

from campaigns.models import Campaign, Membership
from characters.access import Right, rights_of
from characters.models import Character, CharacterQuerySet
from play.models import SceneState
from rules.engine.play.scene import Combatant, Scene
from rules.engine.sheet import UNNAMED


@dataclass(frozen=True)
class TableRoster:
    """A campaign's scene and the characters in it: the party, then the NPCs brought on."""

    membership: Membership
    scene: Scene
    characters: list[Character]

    @classmethod
    def of(cls, membership: Membership, scene: Scene | None = None) -> Self:
        campaign = membership.campaign
        scene = scene or scene_of(campaign)
        npcs = _active_npcs(campaign) if scene.npcs else {}
        npc_ids = [npc_id for npc_id in npcs if npc_id.hex in scene.npcs]
        in_scene = _active_in(campaign).filter(Q(role=Character.Role.PLAYER) | Q(pk__in=npc_ids))
        loaded = in_scene.select_related("owner").with_waivers()
        characters = loaded.prefetch_related("unreviewed_changes")
        return cls(membership, scene, sorted(characters, key=attrgetter("belongs_to_gms")))

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters if not character.belongs_to_gms]

    def npc_names(self) -> dict[str, str]:
        """Return the names of all the campaign's active NPCs, by the key that a scene uses."""
        return {npc_id.hex: name for npc_id, name in _active_npcs(self.membership.campaign).items()}

    def rights_to(self, character: Character) -> Right:
        return rights_of(self.membership.user, character, self.membership)

    def combatants(self, *, for_everyone: bool = False) -> list[Combatant]:
        """Return the characters as the initiative order needs them.

        Where sheets are closed, a player's character goes by its player's name. `for_everyone`
        hides the names that only this member may see.
        """
        combatants = []
        for character in self.characters:
            is_open = self.membership.campaign.open_sheets or character.belongs_to_gms
            is_named = is_open or (not for_everyone and Right.SEE in self.rights_to(character))
            name = str(character) if is_named else character.owner.get_username()
            combatants.append(Combatant.of(character.sheet, key=character.id.hex, name=name))
        return combatants


def scene_of(campaign: Campaign) -> Scene:
    state = SceneState.objects.filter(campaign=campaign).first()
    return state.scene if state else Scene()


def _active_in(campaign: Campaign) -> CharacterQuerySet:
    here = campaign.characters.not_deleted()
    return here.filter(standing=Character.Standing.ACTIVE).order_by("created_at")


def _active_npcs(campaign: Campaign) -> dict[UUID, str]:
    """Return the active NPCs' names by id, without loading their choices."""
    names = _active_in(campaign).filter(role=Character.Role.NPC).values_list("id", KT("data__name"))
    return {npc_id: str(name or "").strip() or UNNAMED for npc_id, name in names}
