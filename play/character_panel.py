"""One character or foe on a live page."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

from characters.access import Right, rights_by_name
from play.alerts import AlertCard
from play.buttons import MoveButton, OfferTest
from play.reader import KnownCharacter
from rules.engine.caching import cached_property
from rules.engine.play import basics
from rules.engine.play.actions import ACTIONS, RollSkill, skill_link, skill_offer
from rules.engine.play.actor import AnyActor
from rules.engine.play.harm import ComeBack, box_offers
from rules.engine.play.invoking import InvokeOnLatestRoll
from rules.engine.play.offers import Gauge, Offer, Panel
from rules.engine.play.offline import offline_roll_data
from rules.engine.play.table import Table
from rules.engine.play.tabs import FIGHT, STORY, Group, Tab, deal_groups
from rules.engine.play.targets import with_targets
from rules.engine.sheet import SkillRating

_IN_VIEW_FOR_A_FOE = ("weapons", "matrix", "defense", "group", "stress")
_FOLDED = ("skills", "stunts", "consequences", "aspects", "modifiers", "teamwork", "out")
_NOT_FOR_A_FOE = ("time",)


def follows_the_fight(group: Group) -> bool:
    """Return whether a group has an offer that comes and goes with other people's moves."""
    offers = group.all_offers
    return any(each.only_if or each.move["move"] == InvokeOnLatestRoll.name for each in offers)


@dataclass(frozen=True)
class GaugeButtons:
    """A row of boxes, each with the button that marks or clears it."""

    gauge: Gauge
    boxes: list[tuple[int, bool, MoveButton]]
    way_out: str
    come_back: MoveButton


@dataclass(frozen=True)
class CharacterPanel:
    """One character or foe, with a button for everything that can be done to them."""

    table: Table
    target: str
    """Their key at the table."""
    rights: Right
    allows: OfferTest
    character: KnownCharacter | None = None
    """None for a foe."""

    @property
    def actor(self) -> AnyActor:
        return self.table.actor(self.target)

    @property
    def may(self) -> dict[str, bool]:
        return rights_by_name(self.rights)

    @property
    def may_play(self) -> bool:
        return Right.INSPECT in self.rights

    @property
    def is_gm(self) -> bool:
        """Whether the reader runs this character's game. Outside a campaign, its player does."""
        return Right.REVIEW in self.rights or self.table.is_alone

    @cached_property
    def alerts(self) -> list[Panel]:
        """What waits for an answer, if the reader may give it."""
        return self._allowed(self.actor.alerts()) if self.may_play else []

    @property
    def alert_cards(self) -> list[tuple[Panel, list[AlertCard]]]:
        scene = self.table.scene
        return [(panel, [AlertCard(item, scene) for item in panel.items]) for panel in self.alerts]

    @cached_property
    def row_groups(self) -> tuple[list[Group], list[Group]]:
        """The groups of an open row at the table: those in view, and those that are folded.

        A character has a sheet for the rest, and a foe has none.
        """
        if self.character:
            in_view = self.actor.playbook.row_panels
            panels = [each for each in self.panels.values() if each.key in (*in_view, *_FOLDED)]
        else:
            in_view = _IN_VIEW_FOR_A_FOE
            panels = [each for each in self.panels.values() if each.key not in _NOT_FOR_A_FOE]
        groups = deal_groups((Tab(FIGHT, "", in_view), Tab(STORY, "", _FOLDED)), panels, ())
        return groups[FIGHT], groups[STORY]

    @property
    def skills_to_roll(self) -> list[tuple[SkillRating, MoveButton]]:
        """Each skill with its button, the best first."""
        skills = sorted(self.actor.skills.values(), key=lambda skill: -skill.rating.value)
        return [(skill, self.skill_buttons[skill.name]) for skill in skills]

    @cached_property
    def panels(self) -> dict[str, Panel]:
        """The tabs' panels by key, with any offers that are closed now. See `as_it_is_now`."""
        return {panel.key: panel for panel in self._allowed(self.actor.possible_panels())}

    @property
    def panels_for_tabs(self) -> list[Panel] | None:
        """The panels, or None for a mere reader."""
        return list(self.panels.values()) if self.may_play else None

    @property
    def secrets(self) -> list[str]:
        """The texts in its panels that only a GM may read."""
        panels = self.panels.values() if self.actor.state.secrets else ()
        return [item.gm_text for panel in panels for item in panel.items if item.gm_text]

    @property
    def fate_point_buttons(self) -> list[MoveButton]:
        return [MoveButton(offer, self.target) for offer in basics.fate_point_offers()]

    @cached_property
    def gauges(self) -> dict[str, GaugeButtons]:
        return {key: self._gauge_buttons(gauge) for key, gauge in self.actor.gauges.items()}

    @property
    def gauges_for_the_table(self) -> list[GaugeButtons]:
        """The character's own gauges, and any other that has a mark."""
        marks = self.actor.state.marks
        return [row for key, row in self.gauges.items() if row.gauge.is_body or key in marks]

    @cached_property
    def skill_buttons(self) -> dict[str, MoveButton]:
        """A button for each skill. It only links to the form, so it is made without the inputs."""
        return {name: MoveButton(skill_link(name), self.target) for name in self.actor.skills}

    @property
    def offline_rolls(self) -> dict[str, Any]:
        return offline_roll_data(self.actor) | {"target": self.target}

    def find_button(self, key: str) -> MoveButton | None:
        """Return a button with its whole form, which lists any targets."""
        button = self._find_button(key) if self.may_play else None
        return button and MoveButton(
            with_targets(button.offer, self.table, self.target), self.target
        )

    def _find_button(self, key: str) -> MoveButton | None:
        for name, action in product(self.actor.skills, ACTIONS):
            if MoveButton(skill_link(name, action), self.target).key == key:
                return MoveButton(skill_offer(self.actor, name, action), self.target)
        panels = (*self.alerts, *self.panels.values())
        possible = (offer for panel in panels for offer in panel.all_offers)
        offers = filter(self.actor.can_take, possible)
        return next((button for button in self._buttons(offers) if button.key == key), None)

    def _allowed(self, panels: Iterable[Panel]) -> list[Panel]:
        moves = self.actor.playbook.moves

        def is_allowed(offer: Offer) -> bool:
            return self.is_gm or not moves[str(offer.move["move"])].is_for_gm

        return [panel.filter_offers(is_allowed) for panel in panels]

    def as_it_is_now(self, group: Group) -> Group:
        """Return a group without its closed offers, and the invokes that no roll can take."""
        return group.filter_offers(
            lambda offer: self.actor.can_take(offer) and self.allows(offer, self.target)
        )

    def alternatives_to(self, button: MoveButton) -> list[MoveButton]:
        """Return the rolls of the thing that a button belongs to, such as a gun's fire modes."""
        if button.offer.move["move"] == RollSkill.name:
            skill = str(button.offer.move["skill"])
            return self._buttons(skill_link(skill, action) for action in ACTIONS)
        for panel in self.panels.values():
            for item in panel.items:
                rolls = [offer for offer in item.offers if offer.throws]
                if len(rolls) > 1 and button.offer.move in (offer.move for offer in rolls):
                    return self._buttons(rolls)
        return []

    def _buttons(self, offers: Iterable[Offer]) -> list[MoveButton]:
        return [MoveButton(offer, self.target) for offer in offers]

    def _gauge_buttons(self, gauge: Gauge) -> GaugeButtons:
        boxes = box_offers(self.actor, gauge.key)
        come_back = ComeBack.offer("Back in action", gauge=gauge.key)
        return GaugeButtons(
            gauge,
            [(box, marked, MoveButton(offer, self.target)) for box, marked, offer in boxes],
            self.actor.state.out.get(gauge.key, ""),
            MoveButton(come_back, self.target),
        )
