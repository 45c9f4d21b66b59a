"""What the two live pages show: one character's sheet, and the campaign's table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from accounts.models import User
from campaigns.models import Membership
from characters.access import Right
from characters.models import Character
from characters.play.commands import PARTY, SCENE, Control
from characters.play.company import Company
from characters.play.log import Log, Moment
from rules.engine.play import basics, scene
from rules.engine.play.harm import ComeBack, box_offers
from rules.engine.play.offers import Gauge, Offer, Panel, choice
from rules.engine.play.periods import end_offers
from rules.engine.play.playbook import AnyActor
from rules.engine.sheet import SkillRating
from rules.playing import playbook_of

_DRAWN_APART = ("hits", "stress", "consequences")
_LANES = {"aspects": "first", "modifiers": "first", "notes": "last", "time": "last"}


@dataclass(frozen=True)
class GaugeRow:
    gauge: Gauge
    boxes: list[tuple[int, bool, Control]]
    way_out: str
    come_back: Control


@dataclass(frozen=True)
class Mat:
    """One character, with a control for everything that can be done to them."""

    character: Character
    rights: Right

    @cached_property
    def looks(self) -> tuple[object, ...]:
        """All that its panels depend on."""
        character = self.character
        return character.edition, character.campaign_id, character.role, self.rights.value

    @property
    def actor(self) -> AnyActor:
        return self.character.actor

    @property
    def target(self) -> str:
        return self.character.id.hex

    @property
    def may_play(self) -> bool:
        return Right.INSPECT in self.rights

    @property
    def is_gm(self) -> bool:
        """A character outside any campaign is its player's to run."""
        return Right.JUDGE in self.rights or self.character.campaign_id is None

    @cached_property
    def panels(self) -> dict[str, Panel]:
        moves = self.actor.book.moves

        def allowed(offer: Offer) -> bool:
            return self.is_gm or not moves[str(offer.move["move"])].is_for_gm

        return {
            panel.key: panel.keeping(allowed) for panel in self.actor.book.all_panels(self.actor)
        }

    @property
    def other_panels(self) -> list[Panel]:
        return [panel for key, panel in self.panels.items() if key not in _DRAWN_APART]

    @property
    def lanes(self) -> dict[str, list[Panel]]:
        """The other panels by the column of a wide screen that they go in."""
        lanes: dict[str, list[Panel]] = {"first": [], "middle": [], "last": []}
        for panel in self.other_panels:
            lanes[_LANES.get(panel.key, "middle")].append(panel)
        return lanes

    @property
    def figures(self) -> dict[str, str]:
        return self.actor.book.all_figures(self.actor)

    @property
    def gm_notes(self) -> list[str]:
        """The secrets in its panels. A character without any is spared the work of listing them."""
        panels = self.panels.values() if self.actor.state.secrets else ()
        return [item.gm_text for panel in panels for item in panel.items if item.gm_text]

    @property
    def fate_point_controls(self) -> list[Control]:
        return [Control(offer, self.target) for offer in basics.fate_point_offers()]

    @cached_property
    def gauges(self) -> dict[str, GaugeRow]:
        return {key: self._gauge_row(gauge) for key, gauge in self.actor.gauges.items()}

    @property
    def loose_gauges(self) -> list[GaugeRow]:
        """Those that no panel draws."""
        drawn = {item.gauge for panel in self.panels.values() for item in panel.items}
        return [row for key, row in self.gauges.items() if key not in drawn]

    @property
    def telling_gauges(self) -> list[GaugeRow]:
        """The character's own, and any other that has something on it."""
        marks = self.actor.state.marks
        return [row for key, row in self.gauges.items() if row.gauge.is_body or key in marks]

    @cached_property
    def skills(self) -> list[tuple[SkillRating, Control]]:
        best_first = sorted(self.actor.sheet.skills, key=lambda skill: -skill.rating.value)
        return [
            (s, Control(basics.skill_offer(self.actor, s.name), self.target)) for s in best_first
        ]

    @property
    def skill_looks(self) -> list[tuple[str, int, float]]:
        return [(skill.name, skill.rank, skill.rating.value) for skill in self.actor.sheet.skills]

    def controls(self) -> Iterator[Control]:
        yield from (control for _, control in self.skills)
        for panel in self.panels.values():
            yield from (Control(offer, self.target) for offer in panel.all_offers)

    def _gauge_row(self, gauge: Gauge) -> GaugeRow:
        boxes = box_offers(self.actor, gauge.key)
        come_back = ComeBack.offer("Back in action", gauge=gauge.key)
        return GaugeRow(
            gauge,
            [(box, marked, Control(offer, self.target)) for box, marked, offer in boxes],
            self.actor.state.out.get(gauge.key, ""),
            Control(come_back, self.target),
        )


@dataclass(frozen=True)
class Place:
    """A character on the table's page, whose sheet is loaded only if it has to be drawn."""

    company: Company
    character: Character

    @property
    def rights(self) -> Right:
        return self.company.rights(self.character)

    @property
    def looks(self) -> tuple[object, ...]:
        return Mat(self.character, self.rights).looks, self.character.play_revision

    @property
    def mat(self) -> Mat:
        return Mat(self.company.whole(self.character), self.rights)


@dataclass(frozen=True)
class Console:
    user: User
    seat: Membership | None
    own: Mat | None
    """None on the table's page."""
    log_length: int
    pulse: str

    @cached_property
    def company(self) -> Company | None:
        if self.seat is None:
            return None
        company = Company.of(self.seat)
        if self.own:  # So that its sheet is worked out once.
            mine = self.own.character
            company.characters[:] = [mine if c == mine else c for c in company.characters]
        return company

    @property
    def is_gm(self) -> bool:
        return bool(self.seat and self.seat.is_gm)

    @cached_property
    def log(self) -> Log:
        return Log(self.user, self.company, self.own.character if self.own else None)

    @cached_property
    def moments(self) -> list[Moment]:
        return self.log.latest(self.log_length)

    @property
    def has_older_moments(self) -> bool:
        return sum(len(moment.lines) for moment in self.moments) >= self.log_length

    @cached_property
    def places(self) -> list[Place]:
        """Those whom this person may see on the table's page."""
        company = self.company
        if self.own or company is None:
            return []
        places = (Place(company, character) for character in company.on_stage)
        return [place for place in places if Right.SEE in place.rights]

    @property
    def scene_panel(self) -> Panel | None:
        return scene.scene_panel(self.company.table.scene) if self.company else None

    @property
    def order(self) -> list[dict[str, Any]]:
        """Each fighter, with a way for a GM to take one off who is not of the party."""
        if self.company is None:
            return []
        state = self.company.table.scene
        return [
            {
                "fighter": fighter,
                "is_acting": fighter.key == state.acting,
                "take_off": self.is_gm
                and fighter.key in {*state.extras, *state.npcs}
                and scene.TakeOff.offer("Remove", title=f"Remove {fighter.name}", key=fighter.key),
            }
            for fighter in self.company.order
        ]

    @cached_property
    def scene_offers(self) -> list[Offer]:
        if not (self.company and self.is_gm) or self.own:
            return []
        state, campaign = self.company.table.scene, self.company.seat.campaign
        backstage = (npc for npc in self.company.npcs if npc.id.hex not in state.npcs)
        waiting = {npc.id.hex: str(npc) for npc in backstage}
        offers = [
            scene.NextTurn.offer("Next turn" if state.round else "Start", after=state.acting),
            scene.gm_roll_offer(playbook_of(campaign.game_slug).throw(campaign.play_rules)),
            scene.extra_offer(),
        ]
        if waiting:
            offers.append(scene.BringOn.offer("Bring on an NPC", choice("npc", "Who", waiting)))
        return offers

    @cached_property
    def party_panels(self) -> list[Panel]:
        if not (self.seat and self.is_gm) or self.own:
            return []
        campaign = self.seat.campaign
        to_all = playbook_of(campaign.game_slug).all_party_offers(campaign.play_rules)
        return [
            Panel("party", "To the whole party", offers=tuple(to_all)),
            Panel("time", "For everyone, end the…", offers=tuple(end_offers())),
        ]

    def controls(self) -> Iterator[Control]:
        """Every control that has a form."""
        if self.own:
            yield from self.own.controls()
        if panel := self.scene_panel:
            yield from (Control(offer, SCENE) for offer in (*panel.offers, *self.scene_offers))
        for panel in self.party_panels:
            yield from (Control(offer, PARTY) for offer in panel.offers)
