"""Fire and acid that stay on a runner or a foe until they are got rid of."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.durations import Duration, Period
from rules.engine.effect_kinds import ARMOR
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext, BaseContext, MoveContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem, choice
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import is_foe
from rules.engine.play.state import PlayState
from rules.engine.wording import count
from rules.shadowfate.play.opponents import inflict_aspect
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import PHYSICAL, RunnerState

ON_FIRE, ACID_BURN = "On Fire", "Acid Burn"
"""Each is a hazard's key, and the key of its aspect."""
BURN = 2
_DIFFICULTIES = {ON_FIRE: 2, ACID_BURN: 3}


def hazards_of(state: PlayState) -> dict[str, int]:
    """Return each hazard's markers. A foe keeps no markers, so its aspects say what it has."""
    if isinstance(state, RunnerState):
        return state.hazards
    return {hazard: 1 for hazard in _DIFFICULTIES if hazard in state.aspects}


def add_hazard(
    context: AnyContext,
    hazard: str,
    by: str,
    text: str,
    free_invokes: int,
    lasts: Duration = "scene",
) -> None:
    had = context.state.aspects.get(hazard)
    aspect = inflict_aspect(context, "", by, text, free_invokes, lasts=lasts, key=hazard)
    if had and had.is_gms == aspect.is_gms:
        aspect.free_invokes += had.free_invokes
    hazards_of(context.state).setdefault(hazard, 1)


def _remove(state: PlayState, hazard: str) -> None:
    hazards_of(state).pop(hazard, None)
    state.aspects.pop(hazard, None)


class SufferHazard(Move):
    name = "suffer hazard"

    hazard: ShortText

    def play(self, context: AnyContext) -> None:
        hazards = hazards_of(context.state)
        markers = get_or_refuse(hazards, self.hazard, GONE)
        if self.hazard == ON_FIRE:
            hazards[ON_FIRE] = markers + 1
            context.state.used[ON_FIRE] = "turn"
            context.tell(f"Burned for {BURN} Physical")
            context.add_hit(BURN, context.actor.gauge_hit(PHYSICAL).key, "the fire")
        else:
            _remove(context.state, self.hazard)
            context.tell("Acid ate 1 armor, for good")
            if context.actor.sheet.armor.value > 0:
                context.add_modifier(ACID_BURN, ARMOR, -1, "good")


class EndHazard(Move):
    name = "end hazard"

    hazard: ShortText
    skill: ShortText = ""
    """The skill to roll. Without one, the hazard ends with no roll."""

    def play(self, context: AnyContext) -> None:
        get_or_refuse(hazards_of(context.state), self.hazard, GONE)
        context.tell(f"Getting rid of “{self.hazard}”")
        against = _DIFFICULTIES.get(self.hazard, 0)
        if self.skill:
            roll = context.roll_skill(self.skill, label="Overcome", against=against)
            if roll.shifts < 0:
                context.tell("It is still on you.")
                return
        _remove(context.state, self.hazard)
        context.tell("It is gone.")


def _item(actor: AnyActor, hazard: str, markers: int) -> PanelItem:
    is_fire = hazard == ON_FIRE
    skills = {name: f"{name} {skill.rating}" for name, skill in actor.skills.items()}
    end = EndHazard.offer(
        "Put it out" if is_fire else "Wash it off",
        choice("skill", "Skill to roll", {"": "No roll", **skills}, "Athletics"),
        throws=throws("Overcome"),
        note=f"Difficulty {_DIFFICULTIES.get(hazard, 0)}.",
        hazard=hazard,
    )
    suffer_label = f"Take {BURN} fire damage" if is_fire else "Lose 1 armor"
    return PanelItem(
        hazard,
        (end, SufferHazard.offer(suffer_label, hazard=hazard)),
        text="It burns as each of your turns starts." if is_fire else "The attacker may invoke it.",
        status=count(markers, "marker") if is_fire else "",
    )


def _panels(actor: AnyActor) -> Iterator[Panel]:
    if hazards := hazards_of(actor.state):
        yield Panel("hazards", "Hazards", tuple(_item(actor, *pair) for pair in hazards.items()))


def _is_due_to_burn(state: PlayState) -> bool:
    return ON_FIRE in hazards_of(state) and ON_FIRE not in state.used


def _on_reached(context: AnyContext) -> None:
    """Burn a foe that takes its hits by itself, as its turn starts."""
    if not (is_foe(context.who) and _is_due_to_burn(context.state)):
        return
    scene = context.scene
    has_begun = scene.acting == context.who and scene.turn != context.table.scene.turn
    if has_begun and scene.foes[context.who].defends_itself:
        SufferHazard(hazard=ON_FIRE).play(context)


def _alerts(actor: AnyActor) -> Iterator[Panel]:
    if _is_due_to_burn(actor.state) and actor.scene and actor.scene.is_acting(actor.key):
        burn = SufferHazard.offer(f"Take {BURN} fire damage", title=ON_FIRE, hazard=ON_FIRE)
        yield Panel("burning", "As the turn starts", (PanelItem(ON_FIRE, (burn,)),))


def _on_end(context: AnyContext, period: Period) -> None:
    if period == "scene":
        hazards_of(context.state).clear()


def _on_removed(context: BaseContext, key: str, owner: str) -> None:
    if key in _DIFFICULTIES and isinstance(context, MoveContext):
        _remove(context.state, key)


HAZARDS = Subsystem(
    moves=(SufferHazard, EndHazard),
    panels=_panels,
    alerts=_alerts,
    on_end=_on_end,
    on_removed=_on_removed,
    on_reached=_on_reached,
)
