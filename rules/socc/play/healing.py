"""Being healed by a spell, whoever cast it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pydantic import Field

from rules.engine.document import Count, ShortText
from rules.engine.durations import Period
from rules.engine.numbers import Source, total
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext
from rules.engine.play.harm import describe_harm
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Panel, PanelItem, number, ticks
from rules.engine.play.playbook import Subsystem
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.engine.wording import capitalized, join_and
from rules.socc.play.charms import resistance
from rules.socc.play.damage import STRESS
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, HeroState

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

    spell: ShortText = ""
    """The key of a spell that waits on the sheet. Without one, `effect` is from paper."""
    effect: Count = 0
    earlier: Count | None = None
    """The healing received today, if not what the sheet has counted."""
    wounds: list[ShortText] = Field(default=[], max_length=50)

    def play(self, context: HeroContext) -> None:
        state = context.state
        earlier = state.healed if self.earlier is None else self.earlier
        cast = get_or_refuse(state.heals, self.spell, GONE) if self.spell else self.effect
        state.heals.pop(self.spell, None)
        resisted = powers_of(context.actor).sources("resist magic")
        effect = total(
            "Healing",
            Source(cast, "Effect"),
            *(Source(-source.amount, source.label) for source in resisted),
            Source(-earlier, "healed in the last 24 hours"),
        )
        usable = max(0, effect.whole)
        healed = self._choose_wounds(context.actor, usable)
        names = join_and(wound.label for wound in healed)
        context.tell(f"Healed {names}" if healed else "The healing does nothing")
        context.tell(f"{usable} to spend = {effect.arithmetic}.")
        _heal(context, STRESS, healed)
        state.healed, state.healing_cast = earlier + usable, 0

    def _choose_wounds(self, actor: HeroActor, usable: int) -> list[Wound]:
        wounds, keys = _wounds(actor), dict.fromkeys(self.wounds)
        chosen = [get_or_refuse(wounds, key, "That has healed.") for key in keys]
        if (cost := sum(wound.cost for wound in chosen)) > usable:
            raise Refused(f"Those cost {cost}, and the spell leaves {usable} to spend.")
        return chosen or _worst_first(wounds.values(), usable)


def send_healing(context: HeroContext, target: Target, lore: str, effect: int) -> None:
    """Heal someone else. A hero chooses what it mends, and on anyone else it mends the worst."""
    patient = context.on(target.who)
    wards = [] if target.part else resistance(patient, lore, is_healing=True)
    effect = min(effect + int(sum(ward.amount for ward in wards)), 99)
    gauge = patient.actor.gauge_hit(target.part or STRESS)
    wounds = _wounds(patient.actor, gauge.key, with_consequences=not target.part)
    if effect < 1 or not wounds:
        context.announce(f"The healing does nothing for {target.name}.")
        return
    context.announce(f"The healing reaches {target.name}.")
    if isinstance(patient.state, HeroState) and not target.part:
        patient.state.heals[context.new_key()] = effect
        patient.tell(f"A healing spell of Effect {effect} to spend")
    else:
        healed = _worst_first(wounds.values(), effect)
        _heal(patient, gauge.key, healed)
        patient.tell(f"Healed {join_and(wound.label for wound in healed) or 'nothing'}")


def _worst_first(wounds: Iterable[Wound], usable: int) -> list[Wound]:
    chosen = []
    for wound in wounds:
        if wound.cost <= usable:
            chosen.append(wound)
            usable -= wound.cost
    return chosen


def _heal(context: AnyContext, gauge: str, wounds: Iterable[Wound]) -> None:
    for wound in wounds:
        if wound.slot:
            del context.state.harms[wound.slot]
        else:
            context.state.clear(gauge, wound.box)


def _wounds(
    actor: AnyActor, gauge: str = STRESS, *, with_consequences: bool = True
) -> dict[str, Wound]:
    """Return the consequences and stress boxes that can be healed, by key, worst first."""
    wounds = [Wound(f"box {box}", 1, box=box) for box in actor.state.marked(gauge)]
    for key, harm in actor.state.harms.items():
        if with_consequences and harm.severity in _COSTS:
            wounds.append(Wound(describe_harm(harm), _COSTS[harm.severity], slot=key))
    wounds.sort(key=lambda wound: (-wound.cost, -wound.box))
    return {wound.slot or wound.label: wound for wound in wounds}


def _wounds_input(wounds: dict[str, Wound]) -> Input:
    labels = {key: f"{capitalized(w.label)}: costs {w.cost}" for key, w in wounds.items()}
    return ticks("wounds", "Spend it on (the worst first, if you tick none)", labels)


def _waiting_item(actor: HeroActor, key: str, effect: int) -> PanelItem:
    usable = max(0, effect - powers_of(actor).amount("resist magic") - actor.state.healed)
    offers = [BeHealed.offer("Heal the worst first", spell=key)]
    if len(wounds := _wounds(actor)) > 1:
        which, note = _wounds_input(wounds), f"You have {usable} to spend."
        offers.append(BeHealed.offer("Heal what I choose", which, note=note, spell=key))
    return PanelItem("A healing spell", tuple(offers), status=f"{usable} to spend")


def _alerts(actor: HeroActor) -> Iterator[Panel]:
    if items := tuple(_waiting_item(actor, *each) for each in actor.state.heals.items()):
        yield Panel("heals", "Healing", items)


def _panels(actor: HeroActor) -> Iterator[Panel]:
    state = actor.state
    if wounds := _wounds(actor):
        earlier = "Healed in the last 24 hours"
        heal = BeHealed.offer(
            "Receive a healing spell",
            number("effect", "The spell’s Effect", _EFFECTS, state.healing_cast or 1),
            _wounds_input(wounds),
            number("earlier", earlier, _EFFECTS, unknown="As counted", rare=True),
        )
        note = f"Today’s healing takes {state.healed} off the next spell." if state.healed else ""
        yield Panel("healing", "Healing", offers=(heal,), note=note)


def _on_end(context: HeroContext, period: Period) -> None:
    if period == "day":
        context.state.healed = 0
    elif period == "scene":
        context.state.heals = {}


HEALING = Subsystem(moves=(BeHealed,), alerts=_alerts, panels=_panels, on_end=_on_end)
