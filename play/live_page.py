"""What the two live pages show: one character's sheet, and the campaign's table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Self

from characters.access import Right
from characters.sheets.page import SheetPage
from play.aspect_chips import AspectChip, AspectReader
from play.buttons import PARTY, MoveButton
from play.character_panel import CharacterPanel
from play.log import LogGroup, VisibleLog
from play.open_rolls import AttackNote, OpenRolls
from play.page_query import PageQuery
from play.reader import KnownCharacter, TableReader
from play.rows import CombatantRow
from play.scene_notes import SceneNotes
from play.scene_panels import ScenePanels
from play.zone_cards import ZoneCard, zone_cards
from rules.engine.caching import cached_property
from rules.engine.game import Game
from rules.engine.play.invoking import InvokeOnLatestRoll
from rules.engine.play.offers import Offer, Panel
from rules.engine.play.periods import end_offers
from rules.engine.play.scene import SCENE, Scene, is_foe
from rules.engine.play.scene_moves import gm_offers
from rules.engine.play.table import CharacterSource, Table
from rules.engine.play.turn_order import initiative_order, next_to_act
from rules.engine.play.turns import conflict_offers, end_conflict_offer
from rules.engine.play.zones import add_zones_offers
from rules.games import GAMES

_OF_A_GM_TO_A_FOE = Right.SEE | Right.INSPECT | Right.REVIEW


@dataclass(frozen=True)
class LivePage:
    """All that one person sees on a live sheet, or on the table.

    It reads only its fields, and only plain values from them. `play/questions.py` relies on that.
    """

    query: PageQuery
    reader: TableReader
    scene: Scene
    characters: CharacterSource
    log: VisibleLog
    rolls: OpenRolls

    @classmethod
    def of(cls, query: PageQuery, reader: TableReader) -> Self:
        table, log = reader.table, VisibleLog(reader, query.log_length)
        return cls(query, reader, table.scene, table.characters, log, OpenRolls(log))

    @cached_property
    def table(self) -> Table:
        return replace(self.reader.empty_table, scene=self.scene, characters=self.characters)

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.reader.game_slug]

    @property
    def is_gm(self) -> bool:
        return self.reader.is_gm

    @property
    def is_a_sheet(self) -> bool:
        return bool(self.query.own_key)

    @cached_property
    def own(self) -> CharacterPanel | None:
        """The sheet's character. None on the table's page."""
        key = self.query.own_key
        character = self.reader.character(key) if key else None
        return self._panel(key, character.rights, character) if character else None

    @property
    def own_row(self) -> CombatantRow:
        return self.row(self.query.own_key)

    @property
    def own_caption(self) -> str:
        return self.reader.caption(self.query.own_key)

    @property
    def has_milestones_to_spend(self) -> bool:
        own = self.own
        return bool(own and own.may_play and self.reader.has_milestones_to_spend(own.target))

    @cached_property
    def sheet_page(self) -> SheetPage:
        assert self.own
        panels, query = self.own.panels_for_tabs, self.query
        return SheetPage(self.own.actor, query.tab, panels, True, query.only_tabs)

    @property
    def log_items(self) -> list[tuple[LogGroup, bool]]:
        """The log's groups, each with whether it can be invoked on."""
        open_groups = self.rolls.open_groups(self.query.own_key)
        return [(group, group.first.pk in open_groups) for group in self.log.groups]

    @property
    def has_older_entries(self) -> bool:
        return sum(len(group.lines) for group in self.log.groups) >= self.query.log_length

    @cached_property
    def acting(self) -> CombatantRow | None:
        """Whose turn it is, if a conflict is under way and the reader may know."""
        key = self.scene.acting
        return self.row(key) if key and self._may_know_of(key) else None

    @property
    def next_to_act(self) -> str:
        """The name of whoever follows, for a GM."""
        following = self.is_gm and self.scene.is_in_conflict and next_to_act(self.table)
        return self.row(following[0]).name if following else ""

    def panel_of(self, key: str) -> CharacterPanel | None:
        """Return the panel of a character or foe, if this person may see it."""
        if key == self.query.own_key:
            return self.own
        if is_foe(key):
            may_see = self.is_gm and self.scene.foe(key)
            return self._panel(key, _OF_A_GM_TO_A_FOE) if may_see else None
        character = self.reader.character(key)
        if character is None or Right.SEE not in character.rights:
            return None
        return self._panel(key, character.rights, character)

    def row(self, key: str) -> CombatantRow:
        panel = self.panel_of(key)
        # A player with two characters uses the aspects of each as that character.
        is_theirs = not (self.is_gm or self.is_a_sheet) and panel and panel.may_play
        aspects = AspectReader(False, self._allows, key) if is_theirs else self._aspect_reader
        return CombatantRow(self.table, key, panel, self.query, self.reader, self.rolls, aspects)

    @cached_property
    def present(self) -> list[str]:
        """The keys of everyone whom the reader may know of."""
        return list(filter(self._may_know_of, self.table.present()))

    @property
    def order(self) -> list[str]:
        """The same, in the order of play."""
        return [each.key for each in initiative_order(self.table) if self._may_know_of(each.key)]

    @property
    def rows(self) -> list[CombatantRow]:
        return list(map(self.row, self.order))

    @cached_property
    def zones(self) -> list[ZoneCard]:
        """Who is where. The table has its rows, so it lists them only if there are zones."""
        if not (self.scene.zones or (self.is_a_sheet and self._has_a_fight_to_show)):
            return []
        rows = list(map(self.row, self.present))
        own = next((row for row in rows if row.key == self.query.own_key), None)
        return zone_cards(
            self.table, rows, own, self._aspect_reader, has_offers=self._runs_the_table
        )

    @cached_property
    def scene_aspects(self) -> list[AspectChip]:
        """The aspects that are in no one zone."""
        return self._aspect_reader.chips(self.table, SCENE) if self.scene.aspects else []

    @property
    def own_attack_notes(self) -> list[AttackNote]:
        return self.rolls.attack_notes(self.own.target) if self.own and self.own.may_play else []

    @cached_property
    def scene_panels(self) -> ScenePanels:
        table = self.table
        subsystems = () if table.is_alone else table.playbook.subsystems
        panels = [panel for each in subsystems for panel in each.scene_panels(table, self.is_gm)]
        allows = partial(self._allows, who=SCENE)
        panels = [panel.filter_offers(allows) for panel in panels]
        return ScenePanels(panels, is_on_a_sheet=self.is_a_sheet)

    @cached_property
    def scene_notes(self) -> SceneNotes | None:
        campaign_id = self.reader.campaign_id
        if not (campaign_id and self._runs_the_table):
            return None
        return SceneNotes(
            campaign_id, self.scene, self.reader.archive_index, self.characters.run_data
        )

    @cached_property
    def conflict_offers(self) -> tuple[Offer, ...]:
        """A GM's offer to start a conflict or pass the turn, and then the lesser one."""
        return conflict_offers(self.table) if self._runs_the_table else ()

    @property
    def end_conflict_offer(self) -> Offer | None:
        return end_conflict_offer() if self._runs_the_table and self.scene.is_in_conflict else None

    @cached_property
    def scene_offers(self) -> list[Offer]:
        return list(gm_offers(self.table)) if self._runs_the_table else []

    @property
    def zone_offers(self) -> list[Offer]:
        return list(add_zones_offers(self.scene)) if self._runs_the_table else []

    @cached_property
    def party_panels(self) -> list[Panel]:
        if not self._runs_the_table:
            return []
        to_all = self.table.playbook.party_offers(self.table.house_rules)
        return [
            Panel("party", "To the whole party", offers=tuple(to_all)),
            Panel("time", "End the scene, day or session", offers=tuple(end_offers())),
        ]

    def buttons(self) -> Iterator[MoveButton]:
        """Yield every button for the scene, the party or an aspect that can open a form."""
        on_the_scene = (offer for panel in self.scene_panels.panels for offer in panel.all_offers)
        on_zones = chain(self.zone_offers, (offer for zone in self.zones for offer in zone.offers))
        offers = chain(on_the_scene, self.conflict_offers, self.scene_offers, on_zones)
        yield from (MoveButton(offer, SCENE) for offer in offers)
        for panel in self.party_panels:
            yield from (MoveButton(offer, PARTY) for offer in panel.offers)
        in_zones = (chip for zone in self.zones for chip in zone.aspects)
        on_rows = (chip for key in self.present for chip in self.row(key).aspects)
        chips = chain(self.scene_aspects, in_zones, on_rows)
        yield from filter(None, (chip.button for chip in chips))

    def _panel(
        self, key: str, rights: Right, character: KnownCharacter | None = None
    ) -> CharacterPanel:
        return CharacterPanel(self.table, key, rights, self._allows, character)

    def _allows(self, offer: Offer, who: str) -> bool:
        """Return False for an invoke that would be refused, and True for any other offer."""
        is_an_invoke = offer.move["move"] == InvokeOnLatestRoll.name
        return not is_an_invoke or offer.move["aspect"] in self.rolls.ways(who)

    @property
    def _runs_the_table(self) -> bool:
        return self.is_gm and not self.is_a_sheet

    @property
    def _has_a_fight_to_show(self) -> bool:
        scene = self.scene
        return bool(
            scene.is_in_conflict or scene.npcs or any(map(self._may_know_of, scene.foe_keys))
        )

    @cached_property
    def _aspect_reader(self) -> AspectReader:
        """A sheet sees aspects as its character's side does, even if a GM has opened it."""
        if self.own:
            key = self.own.target if self.own.may_play else ""
            is_gm = self.is_gm and self.table.is_gms(self.own.target)
            return AspectReader(is_gm, self._allows, key)
        if self.is_gm:
            return AspectReader(is_gm=True, allows=self._allows)
        theirs = self.reader.own_keys
        key = next(filter(self.scene.is_acting, theirs), next(iter(theirs), ""))
        return AspectReader(is_gm=False, allows=self._allows, own=key)

    def _may_know_of(self, key: str) -> bool:
        return self.is_gm or not self.table.is_hidden(key)
