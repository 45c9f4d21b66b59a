"""What the two live pages show: one character's sheet, and the campaign's table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from accounts.models import User
from campaigns.models import Membership
from characters.access import Right
from play.buttons import PARTY, MoveButton
from play.character_panel import CharacterPanel
from play.log import LogGroup, LogLine, VisibleLog
from play.models import LogEntry
from play.polling import PageVersion
from play.roster import TableRoster
from play.watching import Watch
from rules.engine.play import turns
from rules.engine.play.offers import Offer, Panel
from rules.engine.play.periods import end_offers
from rules.engine.play.scene import SCENE, Scene, is_foe
from rules.engine.play.scene_moves import RemoveFromScene, gm_offers
from rules.engine.play.turns import Combatant

_OF_A_GM_TO_A_FOE = Right.SEE | Right.INSPECT | Right.REVIEW


@dataclass(frozen=True)
class LivePage:
    """All that one person sees on a live sheet, or on the table."""

    user: User
    roster: TableRoster
    own: CharacterPanel | None
    """None on the table's page."""
    log_length: int
    version: PageVersion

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
        if not (self.membership and (self.scene.round or self.scene.attacks)):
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

    @property
    def acting(self) -> Combatant | None:
        """Whose turn it is, if a conflict is under way."""
        key = self.scene.acting
        if not key or (self.roster.table.is_hidden(key) and not self.is_gm):
            return None
        return Combatant(key, self.roster.name_for_the_reader(key), 0)

    def panel_of(self, key: str) -> CharacterPanel | None:
        """Return the panel of a character or foe, if this person may see it."""
        if self.own and key == self.own.target:
            return self.own
        table = self.roster.table
        if is_foe(key):
            may_see = self.is_gm and key in self.scene.foes
            return CharacterPanel(table, key, _OF_A_GM_TO_A_FOE) if may_see else None
        character = self.roster.character(key)
        if character is None or Right.SEE not in (rights := self.roster.rights_to(character)):
            return None
        return CharacterPanel(table, key, rights, character)

    @property
    def visible_characters(self) -> list[CharacterPanel]:
        """The panels of those that this person may see on the table."""
        return list(filter(None, map(self.panel_of, self.roster.table.present())))

    @cached_property
    def scene_panels(self) -> list[Panel]:
        table = self.roster.table
        subsystems = table.playbook.subsystems if self.membership else ()
        return [panel for each in subsystems for panel in each.scene_panels(table, self.is_gm)]

    @cached_property
    def order(self) -> list[dict[str, Any]]:
        """The initiative order, with a GM's offer to remove each foe and NPC."""
        table, places = self.roster.table, []
        for combatant in turns.initiative_order(table):
            key, remove = combatant.key, None
            if table.is_hidden(key) and not self.is_gm:
                continue
            if self.is_gm and table.is_gms(key):
                remove = RemoveFromScene.offer("Remove", title=f"Remove {combatant.name}", key=key)
            named = replace(combatant, name=self.roster.name_for_the_reader(key))
            is_acting = key == self.scene.acting
            places.append({"combatant": named, "is_acting": is_acting, "remove": remove})
        return places

    @cached_property
    def scene_offers(self) -> list[Offer]:
        if self.own or not self.is_gm:
            return []
        label = "Next turn" if self.scene.round else "Start"
        return [turns.NextTurn.offer(label, after=self.scene.acting), *gm_offers(self.roster.table)]

    @cached_property
    def party_panels(self) -> list[Panel]:
        if not (self.membership and self.is_gm) or self.own:
            return []
        campaign = self.membership.campaign
        to_all = campaign.game.playbook.party_offers(campaign.house_rule_values)
        return [
            Panel("party", "To the whole party", offers=tuple(to_all)),
            Panel("time", "For everyone", offers=tuple(end_offers())),
        ]

    def buttons(self) -> Iterator[MoveButton]:
        """Yield every button for the scene or the party that can open a form."""
        on_the_scene = (offer for panel in self.scene_panels for offer in panel.all_offers)
        yield from (MoveButton(offer, SCENE) for offer in (*on_the_scene, *self.scene_offers))
        for panel in self.party_panels:
            yield from (MoveButton(offer, PARTY) for offer in panel.offers)
