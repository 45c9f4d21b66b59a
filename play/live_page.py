"""What the two live pages show: one character's sheet, and the campaign's table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from accounts.models import User
from campaigns.models import Membership
from characters.access import Right
from play.buttons import PARTY, SCENE, MoveButton
from play.character_panel import CharacterPanel
from play.log import LogGroup, LogLine, VisibleLog
from play.models import LogEntry
from play.polling import PageVersion
from play.roster import TableRoster, scene_of
from rules.engine.play import scene
from rules.engine.play.offers import Offer, Panel, choice
from rules.engine.play.periods import end_offers
from rules.engine.play.scene import Combatant, Scene


@dataclass(frozen=True)
class LivePage:
    """All that one person sees on a live sheet, or on the table."""

    user: User
    membership: Membership | None
    own: CharacterPanel | None
    """None on the table's page."""
    log_length: int
    version: PageVersion

    @cached_property
    def scene(self) -> Scene | None:
        return scene_of(self.membership.campaign) if self.membership else None

    @cached_property
    def roster(self) -> TableRoster | None:
        return TableRoster.of(self.membership, self.scene) if self.membership else None

    @property
    def is_gm(self) -> bool:
        return bool(self.membership and self.membership.is_gm)

    @cached_property
    def log(self) -> VisibleLog:
        return VisibleLog(self.user, self.membership, self.own.character if self.own else None)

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
        if not (self.scene and self.scene.acting):
            return None
        return next((place["combatant"] for place in self.order if place["is_acting"]), None)

    @property
    def visible_characters(self) -> list[CharacterPanel]:
        """The panels of the characters that this person may see on the table."""
        roster = self.roster
        if roster is None:
            return []
        panels = (CharacterPanel(each, roster.rights_to(each)) for each in roster.characters)
        return [panel for panel in panels if Right.SEE in panel.rights]

    @property
    def scene_panel(self) -> Panel | None:
        return scene.scene_panel(self.scene) if self.scene else None

    @cached_property
    def order(self) -> list[dict[str, Any]]:
        """The initiative order, with a GM's offer to remove each extra and NPC."""
        if self.roster is None:
            return []
        state, places = self.roster.scene, []
        for combatant in scene.initiative_order(state, self.roster.combatants()):
            key, remove = combatant.key, None
            if self.is_gm and key in {*state.extras, *state.npcs}:
                remove = scene.RemoveFromScene.offer(
                    "Remove", title=f"Remove {combatant.name}", key=key
                )
            is_acting = key == state.acting
            places.append({"combatant": combatant, "is_acting": is_acting, "remove": remove})
        return places

    @cached_property
    def scene_offers(self) -> list[Offer]:
        if self.own or not (self.is_gm and self.roster):
            return []
        state, campaign = self.roster.scene, self.roster.membership.campaign
        npcs = self.roster.npc_names().items()
        waiting = {key: name for key, name in npcs if key not in state.npcs}
        offers = [
            scene.NextTurn.offer("Next turn" if state.round else "Start", after=state.acting),
            scene.gm_roll_offer(campaign.game.playbook.throw(campaign.house_rule_values)),
            scene.sheetless_npc_offer(),
        ]
        if waiting:
            offers.append(
                scene.AddNpcToScene.offer("Bring on an NPC", choice("npc", "Who", waiting))
            )
        return offers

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
        if panel := self.scene_panel:
            yield from (MoveButton(offer, SCENE) for offer in (*panel.offers, *self.scene_offers))
        for panel in self.party_panels:
            yield from (MoveButton(offer, PARTY) for offer in panel.offers)
