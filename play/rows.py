"""Each character and foe in the scene, as one reader may see them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from characters.models import Character
from characters.sheets.masks import Mask, mask_for
from play.alerts import AttackNote
from play.buttons import MoveButton
from play.character_panel import CharacterPanel
from play.roster import TableRoster
from rules.engine.play import revealing, turns, zones
from rules.engine.play.actor import AnyActor
from rules.engine.play.condition import gauge_boxes
from rules.engine.play.offers import Gauge, Offer
from rules.engine.play.scene import SCENE, Revealed, Scene, is_foe
from rules.engine.play.scene_moves import RemoveFromScene
from rules.engine.play.table import Table
from rules.engine.play.turn_order import initiative_of


@dataclass(frozen=True)
class RowAspect:
    text: str
    is_secret: bool = False
    """Whether the players have yet to see it."""
    offer: Offer | None = None
    """A GM's offer to reveal or conceal it."""


@dataclass(frozen=True)
class CombatantRow:
    """Someone in the scene. Whatever it returns, its reader may see."""

    roster: TableRoster
    key: str
    panel: CharacterPanel | None
    """None unless the reader may see their sheet."""
    is_gm: bool
    is_asked_for: bool
    """Whether the reader has opened it."""
    find_attack_notes: Callable[[str], list[AttackNote]]

    @property
    def name(self) -> str:
        return self.roster.name_for_the_reader(self.key)

    @property
    def mask(self) -> Mask:
        return mask_for(self.name)

    @property
    def character(self) -> Character | None:
        return self.panel.character if self.panel else None

    @cached_property
    def is_opposition(self) -> bool:
        """Whether it is a foe or an NPC."""
        character = None if is_foe(self.key) else self.roster.character(self.key)
        return character is None or character.belongs_to_gms

    @property
    def is_npc(self) -> bool:
        return self.is_opposition and not is_foe(self.key)

    @property
    def is_acting(self) -> bool:
        return self._scene.acting == self.key

    @property
    def is_hidden(self) -> bool:
        return self._table.is_hidden(self.key)

    @property
    def may_play(self) -> bool:
        return bool(self.panel and self.panel.may_play)

    @property
    def is_always_open(self) -> bool:
        """Whether it is open unasked: whoever acts for a GM, and their own for a player."""
        return self.is_acting if self.is_gm else self.may_play

    @property
    def is_open(self) -> bool:
        return self.may_play and (self.is_always_open or self.is_asked_for)

    @property
    def zone(self) -> str:
        return self._scene.zone_name(self.key)

    @property
    def way_out(self) -> str:
        return self._actor.way_out

    @property
    def turn_status(self) -> str:
        if self.key in self._scene.bystanders:
            return "Not in the conflict"
        return "Has acted" if self.key in self._scene.acted and not self.is_acting else ""

    @property
    def initiative(self) -> int | None:
        if not (self.panel or self._revealed.stats):
            return None
        return initiative_of(self._actor, is_social=self._scene.is_social)

    @property
    def standing(self) -> str:
        """How many of a group are left."""
        return revealing.how_many_stand(self._table, self.key)

    @property
    def figures(self) -> list[tuple[str, str]]:
        figures = self._actor.figures().items() if self.panel else ()
        return [(label, value) for label, value in figures if value != self.standing]

    @property
    def revealed_boxes(self) -> list[tuple[Gauge, list[tuple[int, bool]]]]:
        """The boxes of a foe or an NPC, for a player."""
        if self.panel or not (self._revealed.boxes or self._revealed.stats):
            return []
        gauges = (gauge for gauge in self._actor.gauges.values() if gauge.is_body)
        return [(gauge, gauge_boxes(self._actor, gauge)) for gauge in gauges]

    @property
    def facts(self) -> list[tuple[str, str]]:
        """The stat block of a foe or an NPC, for a player."""
        is_shown = self._revealed.stats and not self.panel
        return revealing.stat_block_facts(self._table, self.key) if is_shown else []

    @property
    def consequences(self) -> list[str]:
        harms = self._actor.state.harms.values() if self._shows_play else ()
        return [f"{harm.severity}: {harm.text or 'not named yet'}" for harm in harms]

    @property
    def aspects_from_play(self) -> list[str]:
        aspects = self._actor.state.aspects.values() if self._shows_play else ()
        return [f"{a.text} ×{a.free_invokes}" if a.free_invokes else a.text for a in aspects]

    @cached_property
    def aspects(self) -> list[RowAspect]:
        """The aspects of a foe or an NPC that the reader may see."""
        if not self.is_opposition:
            return []
        texts = revealing.own_aspects(self._table, self.key)
        seen = self._revealed.among(texts)
        if not self.is_gm:
            return [RowAspect(text) for text in seen]
        return [RowAspect(text, text not in seen, self._aspect_offer(text)) for text in texts]

    @property
    def aspects_in_brief(self) -> list[RowAspect]:
        """The few aspects for a closed row: a foe's, and those revealed of an NPC."""
        return [each for each in self.aspects if is_foe(self.key) or not each.is_secret]

    @property
    def attack_notes(self) -> list[AttackNote]:
        return self.find_attack_notes(self.key)

    @property
    def end_turn(self) -> MoveButton | None:
        """A player's button to pass the turn, while it is theirs."""
        is_theirs = self.is_acting and self.may_play and not is_foe(self.key)
        offer = turns.own_turn_offer(self._actor) if is_theirs else None
        return MoveButton(offer, self.key) if offer else None

    @property
    def zone_buttons(self) -> list[MoveButton]:
        if self.is_gm:
            return [MoveButton(each, SCENE) for each in zones.placing_offers(self._table, self.key)]
        return list(filter(None, map(self.go_to, self._scene.zones)))

    def go_to(self, zone: str) -> MoveButton | None:
        offer = zones.go_offer(self._actor, zone) if self.may_play else None
        return MoveButton(offer, self.key) if offer else None

    @property
    def turn_offers(self) -> list[Offer]:
        return list(turns.combatant_offers(self._table, self.key)) if self.is_gm else []

    @property
    def opposition_offers(self) -> list[Offer]:
        """A GM's offers to hide, reveal or remove a foe or an NPC."""
        if not (self.is_gm and self.is_opposition):
            return []
        remove = RemoveFromScene.offer("Remove from the scene", title=self.name, key=self.key)
        return [*revealing.revealing_offers(self._table, self.key), remove]

    def _aspect_offer(self, text: str) -> Offer | None:
        return revealing.aspect_offer(self._table, self.key, text) if self.is_open else None

    @property
    def _shows_play(self) -> bool:
        """Whether what play has put on them is public, as it is on all but a closed sheet."""
        return self.panel is not None or self.is_opposition

    @property
    def _table(self) -> Table:
        return self.roster.table

    @property
    def _scene(self) -> Scene:
        return self.roster.scene

    @property
    def _actor(self) -> AnyActor:
        return self._table.actor(self.key)

    @property
    def _revealed(self) -> Revealed:
        return self._scene.revealed_of(self.key)
