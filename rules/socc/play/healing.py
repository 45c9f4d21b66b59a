"""Being healed by a spell, whoever cast it."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from rules.engine.document import Count, ShortText
from rules.engine.durations import Period
from rules.engine.numbers import Source, total
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.harm import describe_harm
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, number, ticks
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused
from rules.engine.wording import capitalized, join_and
from rules.socc.play.damage import STRESS
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext

_COSTS = {"Mild": 2, "Moderate": 3, "Severe": 4}
_EFFECTS = range(21)


@dataclass(frozen=True)
class Wound:
    label: str
    cost: int
    slot: str = ""
    box: int = 0


class BeHealed(Move):
    name = "be healed"

    effect: Count
    earlier: Count | None = None
    """The healing received today, if not what the sheet has counted."""
    wounds: list[ShortText] = Field(default=[], max_length=50)

    def play(self, context: HeroContext) -> None:
        state = context.state
        earlier = state.healed if self.earlier is None else self.earlier
        resisted = powers_of(context.actor).sources("resist magic")
        effect = total(
            "Healing",
            Source(self.effect, "Effect"),
            *(Source(-source.amount, source.label) for source in resisted),
            Source(-earlier, "healed in the last 24 hours"),
        )
        usable = max(0, effect.whole)
        healed = self._choose_wounds(context.actor, usable)
        names = join_and(wound.label for wound in healed)
        context.tell(f"Healed {names}" if healed else "The healing does nothing")
        context.tell(f"{usable} to spend = {effect.arithmetic}.")
        for wound in healed:
            if wound.slot:
                del state.harms[wound.slot]
            else:
                state.clear(STRESS, wound.box)
        state.healed, state.healing_cast = earlier + usable, 0

    def _choose_wounds(self, actor: HeroActor, usable: int) -> list[Wound]:
        wounds, keys = _wounds(actor), dict.fromkeys(self.wounds)
        chosen = [get_or_refuse(wounds, key, "That has healed.") for key in keys]
        if (cost := sum(wound.cost for wound in chosen)) > usable:
            raise Refused(f"Those cost {cost}, and the spell leaves {usable} to spend.")
        for wound in () if self.wounds else wounds.values():
            if wound.cost <= usable:
                chosen.append(wound)
                usable -= wound.cost
        return chosen


def _wounds(actor: HeroActor) -> dict[str, Wound]:
    """Return the consequences and stress boxes that can be healed, by key, worst first."""
    wounds = [Wound(f"box {box}", 1, box=box) for box in actor.state.marked(STRESS)]
    for key, harm in actor.state.harms.items():
        if harm.severity in _COSTS:
            wounds.append(Wound(describe_harm(harm), _COSTS[harm.severity], slot=key))
    wounds.sort(key=lambda wound: (-wound.cost, -wound.box))
    return {wound.slot or wound.label: wound for wound in wounds}


def _panels(actor: HeroActor) -> Iterator[Panel]:
    state = actor.state
    if wounds := _wounds(actor):
        labels = {key: f"{capitalized(w.label)}: costs {w.cost}" for key, w in wounds.items()}
        earlier = "Healed in the last 24 hours"
        heal = BeHealed.offer(
            "Receive a healing spell",
            number("effect", "The spell’s Effect", _EFFECTS, state.healing_cast or 1),
            ticks("wounds", "Spend it on (the worst first, if you tick none)", labels),
            number("earlier", earlier, _EFFECTS, unknown="As counted", rare=True),
        )
        note = f"Today’s healing takes {state.healed} off the next spell." if state.healed else ""
        yield Panel("healing", "Healing", offers=(heal,), note=note)


def _on_end(context: HeroContext, period: Period) -> None:
    if period == "day":
        context.state.healed = 0


HEALING = Subsystem(moves=(BeHealed,), panels=_panels, on_end=_on_end)
