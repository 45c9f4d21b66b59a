"""Each character and foe in the scene, as one reader may see them."""

from dataclasses import dataclass

from characters.sheets.masks import Mask, mask_for
from play.aspect_chips import AspectChip, AspectReader
from play.buttons import MoveButton
from play.character_panel import CharacterPanel
from play.open_rolls import AttackNote, OpenRolls
from play.page_query import PageQuery
from play.reader import KnownCharacter, TableReader
from rules.engine.caching import cached_property
from rules.engine.play import revealing, turns, zones
from rules.engine.play.actor import AnyActor
from rules.engine.play.condition import gauge_boxes
from rules.engine.play.offers import Gauge, Offer
from rules.engine.play.scene import SCENE, Revealed, Scene, is_foe
from rules.engine.play.scene_moves import RemoveFromScene
from rules.engine.play.table import Table
from rules.engine.play.turn_order import initiative_of


@dataclass(frozen=True)
class CombatantRow:
    """Someone in the scene. Whatever it returns, its reader may see."""

    table: Table
    key: str
    panel: CharacterPanel | None
    """None unless the reader may see their sheet."""
    query: PageQuery
    reader: TableReader
    rolls: OpenRolls
    aspect_reader: AspectReader

    @property
    def is_gm(self) -> bool:
        return self.reader.is_gm

    @property
    def name(self) -> str:
        return self._known.name if self._known else self.table.name(self.key)

    @property
    def mask(self) -> Mask:
        return mask_for(self.name)

    @property
    def character(self) -> KnownCharacter | None:
        return self.panel.character if self.panel else None

    @property
    def is_opposition(self) -> bool:
        """Whether it is a foe or an NPC."""
        return self._known is None or self._known.belongs_to_gms

    @property
    def is_npc(self) -> bool:
        return self.is_opposition and not is_foe(self.key)

    @property
    def is_acting(self) -> bool:
        return self._scene.is_acting(self.key)

    @property
    def is_hidden(self) -> bool:
        return self.table.is_hidden(self.key)

    @property
    def may_play(self) -> bool:
        return bool(self.panel and self.panel.may_play)

    @property
    def is_always_open(self) -> bool:
        """Whether it is open unasked: whoever acts for a GM, and their own for a player."""
        return self.is_acting if self.is_gm else self.may_play

    @property
    def is_open(self) -> bool:
        if self.query.own_key or not self.may_play:
            return False
        return self.is_always_open or self.key in self.query.open_rows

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
        return "Has acted" if self._scene.has_acted(self.key) and not self.is_acting else ""

    @property
    def initiative(self) -> int | None:
        if not (self.panel or self._revealed.stats):
            return None
        return initiative_of(self._actor, is_social=self._scene.is_social)

    @property
    def standing(self) -> str:
        """How many of a group are left."""
        return revealing.how_many_stand(self.table, self.key)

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
        return revealing.stat_block_facts(self.table, self.key) if is_shown else []

    @cached_property
    def aspects(self) -> list[AspectChip]:
        """The aspects that the row shows. A player character's own wait until it is open."""
        if not (self.is_opposition or self.is_open or self._has_aspects_from_play):
            return []
        return self.aspect_reader.chips(self.table, self.key)

    @property
    def aspects_in_brief(self) -> list[AspectChip]:
        """What play has put on them. A closed row adds a foe's own, and an NPC's revealed ones."""
        adds_own = self.is_opposition and not self.is_open
        if not (adds_own or self._has_aspects_from_play):
            return []
        return [
            chip
            for chip in self.aspects
            if chip.is_from_play or (adds_own and (is_foe(self.key) or not chip.is_secret))
        ]

    @property
    def own_aspects(self) -> list[tuple[AspectChip, Offer | None]]:
        """The aspects of their sheet or stat block, with a GM's offer to reveal or conceal each."""
        can_reveal = self.is_gm and self.is_opposition
        return [
            (chip, revealing.aspect_offer(self.table, self.key, chip.text) if can_reveal else None)
            for chip in self.aspects
            if not chip.is_from_play
        ]

    @property
    def dormant_consequences(self) -> list[str]:
        """The consequences that are not aspects just now."""
        state, rules = self._actor.state, self.table.playbook.aspect_rules
        harms = state.harms.items() if self.panel else ()
        return [f"{h.severity}: {h.text}" for slot, h in harms if rules.is_dormant(state, slot)]

    @property
    def attack_notes(self) -> list[AttackNote]:
        return self.rolls.attack_notes(self.key)

    @property
    def unreviewed_changes(self) -> list[str]:
        return self.reader.unreviewed_changes(self.key) if self.character else []

    @property
    def end_turn(self) -> MoveButton | None:
        """A player's button to pass the turn, while it is theirs."""
        is_theirs = self.is_acting and self.may_play and not is_foe(self.key)
        offer = turns.own_turn_offer(self._actor) if is_theirs else None
        return MoveButton(offer, self.key) if offer else None

    @property
    def zone_buttons(self) -> list[MoveButton]:
        if self.is_gm:
            return [MoveButton(each, SCENE) for each in zones.placing_offers(self.table, self.key)]
        return list(filter(None, map(self.go_to, self._scene.zones)))

    def go_to(self, zone: str) -> MoveButton | None:
        offer = zones.go_offer(self._actor, zone) if self.may_play else None
        return MoveButton(offer, self.key) if offer else None

    @property
    def turn_offers(self) -> list[Offer]:
        return list(turns.combatant_offers(self.table, self.key)) if self.is_gm else []

    @property
    def opposition_offers(self) -> list[Offer]:
        """A GM's offers to hide, reveal or remove a foe or an NPC."""
        if not (self.is_gm and self.is_opposition):
            return []
        remove = RemoveFromScene.offer("Remove from the scene", title=self.name, key=self.key)
        return [*revealing.revealing_offers(self.table, self.key), remove]

    @cached_property
    def _known(self) -> KnownCharacter | None:
        return None if is_foe(self.key) else self.reader.character(self.key)

    @property
    def _has_aspects_from_play(self) -> bool:
        return bool(self._actor.state.aspects or self._actor.state.harms)

    @property
    def _scene(self) -> Scene:
        return self.table.scene

    @property
    def _actor(self) -> AnyActor:
        return self.table.actor(self.key)

    @property
    def _revealed(self) -> Revealed:
        return self._scene.revealed_of(self.key)
