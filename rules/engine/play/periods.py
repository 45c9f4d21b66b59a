"""The end of a turn, scene, day, session or scenario."""

from collections.abc import Iterator

from rules.engine.durations import Period
from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext, BaseContext
from rules.engine.play.loose_ends import absorb_waiting_hits, call_off_attacks
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.state import CONCEDED
from rules.engine.wording import count, join_and

# A session may stop in the middle of a day, but a scenario is followed by a night's rest.
ALSO_ENDS: dict[Period, tuple[Period, ...]] = {
    "turn": (),
    "scene": ("turn",),
    "day": ("turn", "scene"),
    "session": ("turn", "scene"),
    "scenario": ("turn", "scene", "day", "session"),
}
_LOOSE_ENDS = (
    "Unanswered attacks are called off, but their drain is still taken. A waiting hit is absorbed "
    "in the mildest way, even by a consequence or by being taken out. Whoever is taken out or dead "
    "stays so."
)


class EndPeriod(Move):
    name = "end"

    period: Period
    keeps_stress: bool = False
    """Whether stress stays, because there is no time to rest."""

    def play(self, context: AnyContext) -> None:
        context.tell(f"End of the {self.period}")
        if self.period == "turn":
            context.state.turns_ended += 1
        self.pass_time(context)

    def pass_time(self, context: AnyContext) -> None:
        """End the period, and tell only what that changes."""
        for period in (*ALSO_ENDS[self.period], self.period):
            if period == "scene":
                context.state.scenes_ended += 1
                call_off_attacks(context)
                absorb_waiting_hits(context)
            _expire(context, period)
            if not (self.keeps_stress and period == "scene"):
                _clear_gauges(context, period)
            if period == "scene":
                _leave_the_conflict(context)
            for subsystem in context.actor.playbook.subsystems:
                subsystem.on_end(context, period)
        if self.period in ("session", "scenario"):
            _refresh(context, is_new_scenario=self.period == "scenario")


def end_the_scene_for(context: BaseContext, npc: str) -> None:
    """End an NPC's scene as they leave it, since its end reaches only those who are in it."""
    if context.table.find(npc):
        EndPeriod(period="scene").pass_time(context.on(npc))


def end_offers() -> Iterator[Offer]:
    notes: dict[Period, str] = {
        "scene": "Clears stress, and ends whatever lasted for the scene.",
        "day": "Ends the scene, gives a night’s rest, and refills whatever refills daily.",
        "session": "Ends the scene, and refreshes fate points.",
        "scenario": "Ends the scene, day and session, and whatever lasted for the scenario.",
    }
    for period, note in notes.items():
        yield EndPeriod.offer(
            f"End the {period}",
            switch("keeps_stress", "Keep stress: there is no time to rest"),
            note=f"{note} {_LOOSE_ENDS}",
            period=period,
        )


def _expire(context: AnyContext, period: Period) -> None:
    state = context.state
    over = (period, "roll") if period == "scene" else (period,)
    ended = [f"“{aspect.text}”" for aspect in state.aspects.values() if aspect.lasts in over]
    ended += [modifier.label for modifier in state.modifiers.values() if modifier.lasts in over]
    state.aspects = {key: a for key, a in state.aspects.items() if a.lasts not in over}
    state.modifiers = {key: m for key, m in state.modifiers.items() if m.lasts not in over}
    state.used = {key: until for key, until in state.used.items() if until != period}
    if ended:
        context.tell(f"No longer in effect: {join_and(dict.fromkeys(ended))}.")


def _clear_gauges(context: AnyContext, period: Period) -> None:
    gauges = context.actor.gauges.values()
    cleared = [g for g in gauges if g.clears == period and context.state.marked(g.key)]
    for gauge in cleared:
        context.state.clear(gauge.key)
    if cleared:
        context.tell(f"Cleared: {join_and(gauge.label for gauge in cleared)}.")


def _leave_the_conflict(context: AnyContext) -> None:
    """End a concession. Whoever is taken out or dead stays so, as a wrecked thing does."""
    state = context.state
    state.out = {key: way for key, way in state.out.items() if way != CONCEDED}
    if context.actor.is_down:
        context.tell(f"Still {context.actor.way_out.lower()}, until someone says otherwise.")
    for harm in state.harms.values():
        harm.is_fresh = False


def _refresh(context: AnyContext, *, is_new_scenario: bool) -> None:
    refresh, had = context.actor.sheet.starting_fate_points, context.state.fate_points
    resets = is_new_scenario and context.actor.playbook.scenario_resets_fate_points
    context.state.fate_points = refresh if resets else max(refresh, had)
    if context.state.fate_points != had:
        context.tell(f"Refreshed to {count(context.state.fate_points, 'fate point')}.")


def _panels(actor: AnyActor) -> Iterator[Panel]:
    end_turn = EndPeriod.offer("End my turn", period="turn")
    # In a conflict, a turn ends when it passes to someone else.
    own = () if actor.scene and actor.scene.takes_turns(actor.key) else (end_turn,)
    yield Panel("time", "Time passes", offers=(*own, *end_offers()))


PERIODS = Subsystem(moves=(EndPeriod,), panels=_panels)
