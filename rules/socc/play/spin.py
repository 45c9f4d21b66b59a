"""Spin from a defense: 1 on or off the next action. It works alike for heroes and foes."""

from collections.abc import Iterator

from rules.engine.durations import Period
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext
from rules.engine.play.offers import Aim, Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.socc.play.blows import Blow
from rules.socc.play.state import HeroState

_MARKER = "spin"
_TURNS_TOLD_APART = 100
"""A state holds numbers below this, so turns are counted around it."""
_FOR_A_FRIEND = Aim("Whose next roll", is_friendly=True, nobody="Mine", needs_an_actor=True)
_FOR_AN_OPPONENT = Aim("Whose next roll", needs_an_actor=True)


def gain_spin(context: AnyContext, blow: Blow) -> None:
    """Give spin to someone who has beaten a blow by 3, unless the attacker's stunt denies it."""
    if blow.denies_spin:
        context.tell("The attacker’s stunt leaves no spin.")
        return
    _keep(context, _turn(context.actor))
    context.tell("With spin: add 1 to the next action by anyone, or take 1 off it.")


class UseSpin(AimedMove):
    name = "use spin"

    helps: bool | None = None
    """None to let it pass."""

    def play(self, context: AnyContext) -> None:
        if not _has_spin(context.actor):
            raise Refused("That spin has been used, or its moment has passed.")
        targets = self.chosen_targets(context)
        _keep(context, None)
        if self.helps is None:
            context.tell("Let the spin pass")
            return
        amount = 1 if self.helps else -1
        context.tell(f"Used spin: {signed(amount)} on the next roll")
        if targets or self.helps:
            who = targets[0].who if targets else context.who
            context.on(who).add_modifier("Spin", ALL_ROLLS, amount, "roll")
            if targets:
                context.announce(f"Spin: {signed(amount)} for {context.table.public_name(who)}.")


def _turn(actor: AnyActor) -> int:
    return actor.scene.turn_number % _TURNS_TOLD_APART if actor.scene else 0


def _keep(context: AnyContext, turn: int | None) -> None:
    if isinstance(context.state, HeroState):
        context.state.spin_turn = turn
    elif turn is None:
        context.state.markers.pop(_MARKER, None)
    else:
        context.state.markers[_MARKER] = turn


def _has_spin(actor: AnyActor) -> bool:
    state = actor.state
    gained = state.spin_turn if isinstance(state, HeroState) else state.markers.get(_MARKER)
    is_in_time = gained is not None and (_turn(actor) - gained) % _TURNS_TOLD_APART <= 1
    return is_in_time and not actor.way_out


def _panel(actor: AnyActor) -> Panel:
    offers = (
        UseSpin.offer("Add 1 to a roll", aim=_FOR_A_FRIEND, helps=True),
        UseSpin.offer("Take 1 off a roll", aim=_FOR_AN_OPPONENT, helps=False),
        UseSpin.offer("Let it pass"),
    )
    words = "It is for the very next action. Say how it helps or hinders."
    return Panel("spin", "Spin", (PanelItem("From a defense", offers, text=words),))


def _never_asks(actor: AnyActor) -> bool:
    """Return whether it is a foe that the GM has left to defend by itself."""
    foe = actor.scene.foe(actor.key) if actor.scene else None
    return bool(foe and foe.defends_itself)


def _alerts(actor: AnyActor) -> Iterator[Panel]:
    if _has_spin(actor) and not _never_asks(actor):
        yield _panel(actor)


def _panels(actor: AnyActor) -> Iterator[Panel]:
    if _has_spin(actor) and _never_asks(actor):
        yield _panel(actor)


def _on_end(context: AnyContext, period: Period) -> None:
    _keep(context, None)


SPIN = Subsystem(moves=(UseSpin,), alerts=_alerts, panels=_panels, on_end=_on_end)
