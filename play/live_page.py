"""What the two live pages show: one character's sheet, and the campaign's table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from accounts.models import User
from campaigns.models import Membership
from characters.access import Right
from characters.models import Character
from play.alerts import AttackNote, find_own_line
from play.archive import shown_handouts
from play.aspect_chips import AspectChip, AspectReader
from play.buttons import PARTY, MoveButton
from play.character_panel import CharacterPanel
from play.log import LogGroup, LogLine, VisibleLog
from play.models import LogEntry
from play.open_rolls import OpenRolls
from play.polling import PageVersion
from play.roster import TableRoster
from play.rows import CombatantRow
from play.scene_notes import SceneNotes
from play.scene_panels import ScenePanels
from play.watching import Watch
from play.zone_cards import ZoneCard, zone_cards
from rules.engine.caching import cached_property
from rules.engine.play.archive import ShownHandout
from rules.engine.play.exchanges import attack_statuses
from rules.engine.play.offers import Offer, Panel
from rules.engine.play.periods import end_offers
from rules.engine.play.scene import SCENE, Scene, is_foe
from rules.engine.play.scene_moves import gm_offers
from rules.engine.play.turn_order import initiative_order, next_to_act
from rules.engine.play.turns import conflict_offers
from rules.engine.play.zones import add_zones_offers

_OF_A_GM_TO_A_FOE = Right.SEE | Right.INSPECT | Right.REVIEW
_SEARCHED_FOR_AN_ATTACK = 100


@dataclass(frozen=True)
class LivePage:
    """All that one person sees on a live sheet, or on the table."""

    user: User
    roster: TableRoster
    log_length: int
    version: PageVersion
    own_rights: Right = Right.NONE
    """On a sheet, the reader's rights to its character."""
    open_rows: str = ""
    """The keys of the rows that the reader has opened on the table, with commas between."""

    @cached_property
    def own(self) -> CharacterPanel | None:
        """The sheet's character. None on the table's page."""
        own = self.roster.own
        return self._panel(own.id.hex, self.own_rights, own) if own else None

    @cached_property
    def open_rolls(self) -> OpenRolls:
        return OpenRolls(self._groups_with_open_rolls)

    def _groups_with_open_rolls(self) -> list[LogGroup]:
        """Return the log, further back while something may hold an old roll open."""
        scene = self.scene
        shown = {line.entry.record.ident for group in self.log_groups for line in group.lines}
        waiting = {key for key, attack in scene.attacks.items() if not attack.is_finished}
        is_held_open = scene.contest or scene.challenge or waiting - shown
        return self._longer_log if is_held_open else self.log_groups

    @property
    def membership(self) -> Membership | None:
        return self.roster.membership

    @property
    def scene(self) -> Scene:
        return self.roster.scene

    @property
    def game_slug(self) -> str:
        own = self.roster.own
        return (
            own.game.slug if own else self.membership.campaign.game_slug if self.membership else ""
        )

    @property
    def watch_token(self) -> str:
        """What the page watches its campaign with during a fight, and "" at any other time."""
        if not (self.membership and (self.scene.is_in_conflict or self.scene.attacks)):
            return ""
        return Watch(self.membership.campaign_id, self.version.number).token

    @property
    def is_gm(self) -> bool:
        return bool(self.membership and self.membership.is_gm)

    @cached_property
    def log(self) -> VisibleLog:
        return VisibleLog(self.user, self.roster)

    @cached_property
    def log_groups(self) -> list[LogGroup]:
        return self.log.latest(self.log_length)

    @property
    def has_older_entries(self) -> bool:
        return sum(len(group.lines) for group in self.log_groups) >= self.log_length

    @property
    def last_roll(self) -> LogLine | None:
        lines = (line for group in self.log_groups for line in group.lines)
        standing = (line for line in lines if line.entry.state == LogEntry.State.STANDS)
        return next((line for line in standing if line.report.rolls), None)

    @cached_property
    def acting(self) -> CombatantRow | None:
        """Whose turn it is, if a conflict is under way and the reader may know."""
        key = self.scene.acting
        return self._row(key) if key and self._may_know_of(key) else None

    @property
    def next_to_act(self) -> str:
        """The name of whoever follows, for a GM."""
        following = self.is_gm and self.scene.is_in_conflict and next_to_act(self.roster.table)
        return self.roster.name_for_the_reader(following[0]) if following else ""

    def panel_of(self, key: str) -> CharacterPanel | None:
        """Return the panel of a character or foe, if this person may see it."""
        if self.own and key == self.own.target:
            return self.own
        if is_foe(key):
            may_see = self.is_gm and key in self.scene.foes
            return self._panel(key, _OF_A_GM_TO_A_FOE) if may_see else None
        character = self.roster.character(key)
        if character is None or Right.SEE not in (rights := self.roster.rights_to(character)):
            return None
        return self._panel(key, rights, character)

    def _panel(self, key: str, rights: Right, character: Character | None = None) -> CharacterPanel:
        return CharacterPanel(self.roster.table, key, rights, self.open_rolls.allows, character)

    @cached_property
    def rows(self) -> list[CombatantRow]:
        """Everyone whom the reader may know of, in the order of play."""
        return [
            self._present[each.key]
            for each in initiative_order(self.roster.table)
            if each.key in self._present
        ]

    @cached_property
    def zones(self) -> list[ZoneCard]:
        """Who is where. The table has its rows, so it lists them only if there are zones."""
        scene = self.scene
        has_opposition = scene.npcs or any(map(self._may_know_of, scene.foes))
        if not (scene.zones or (self.own and (scene.is_in_conflict or has_opposition))):
            return []
        own = self._present.get(self.own.target) if self.own else None
        rows = list(self._present.values())
        return zone_cards(
            self.roster.table, rows, own, self._reader, has_offers=self._runs_the_table
        )

    @cached_property
    def scene_aspects(self) -> list[AspectChip]:
        """The aspects that are in no one zone."""
        return self._reader.chips(self.roster.table, SCENE) if self.scene.aspects else []

    def attack_notes(self, who: str) -> list[AttackNote]:
        """Return someone's attacks that wait for a defense, and their latest attack or defense."""
        statuses, notes = list(attack_statuses(self.scene, who)), []
        for status in (each for each in statuses if each.is_waiting or each is statuses[-1]):
            line = find_own_line(self.log_groups, status.key, who)
            if line is None and status.is_waiting:
                line = find_own_line(self._longer_log, status.key, who)
            if line or status.is_waiting:
                notes.append(AttackNote(status, line))
        return notes

    @property
    def own_attack_notes(self) -> list[AttackNote]:
        return self.attack_notes(self.own.target) if self.own and self.own.may_play else []

    @cached_property
    def scene_panels(self) -> ScenePanels:
        table = self.roster.table
        subsystems = table.playbook.subsystems if self.membership else ()
        panels = [panel for each in subsystems for panel in each.scene_panels(table, self.is_gm)]
        allows = partial(self.open_rolls.allows, who=SCENE)
        panels = [panel.filter_offers(allows) for panel in panels]
        return ScenePanels(panels, is_on_a_sheet=self.own is not None)

    @cached_property
    def scene_notes(self) -> SceneNotes | None:
        if not (self.membership and self._runs_the_table):
            return None
        return SceneNotes(self.membership.campaign_id, self.scene)

    @cached_property
    def handouts(self) -> dict[str, ShownHandout]:
        """The handouts that have been shown in this scene."""
        if not (self.membership and self.scene.handouts):
            return {}
        return shown_handouts(self.membership.campaign_id, self.scene.handouts)

    @cached_property
    def conflict_offers(self) -> tuple[Offer, ...]:
        """A GM's offer to start a conflict or pass the turn, and then the lesser one."""
        return conflict_offers(self.roster.table) if self._runs_the_table else ()

    @cached_property
    def scene_offers(self) -> list[Offer]:
        return list(gm_offers(self.roster.table)) if self._runs_the_table else []

    @property
    def zone_offers(self) -> list[Offer]:
        return list(add_zones_offers(self.scene)) if self._runs_the_table else []

    @cached_property
    def party_panels(self) -> list[Panel]:
        if not (self.membership and self.is_gm) or self.own:
            return []
        campaign = self.membership.campaign
        to_all = campaign.game.playbook.party_offers(campaign.house_rule_values)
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
        on_rows = (chip for row in self._present.values() for chip in row.aspects)
        chips = chain(self.scene_aspects, in_zones, on_rows)
        yield from filter(None, (chip.button for chip in chips))

    @property
    def _runs_the_table(self) -> bool:
        return self.is_gm and not self.own

    @cached_property
    def _reader(self) -> AspectReader:
        """A sheet sees aspects as its character's side does, even if a GM has opened it."""
        allows = self.open_rolls.allows
        if self.own:
            key = self.own.target if self.own.may_play else ""
            is_gm = self.is_gm and self.roster.table.is_gms(self.own.target)
            return AspectReader(is_gm, allows, key)
        if self.is_gm:
            return AspectReader(is_gm=True, allows=allows)
        theirs = [each.id.hex for each in self.roster.party if each.owner_id == self.user.pk]
        key = self.scene.acting if self.scene.acting in theirs else next(iter(theirs), "")
        return AspectReader(is_gm=False, allows=allows, own=key)

    @cached_property
    def _present(self) -> dict[str, CombatantRow]:
        keys = filter(self._may_know_of, self.roster.table.present())
        return {key: self._row(key) for key in keys}

    @cached_property
    def _longer_log(self) -> list[LogGroup]:
        return self.log.latest(_SEARCHED_FOR_AN_ATTACK)

    def _may_know_of(self, key: str) -> bool:
        return self.is_gm or not self.roster.table.is_hidden(key)

    def _row(self, key: str) -> CombatantRow:
        is_asked_for = key in self.open_rows.split(",")
        panel = self.panel_of(key)
        # A player with two characters uses the aspects of each as that character.
        is_theirs = not (self.is_gm or self.own) and panel and panel.may_play
        reader = replace(self._reader, own=key) if is_theirs else self._reader
        return CombatantRow(
            self.roster, key, panel, self.is_gm, is_asked_for, self.attack_notes, reader
        )
