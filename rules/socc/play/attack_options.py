"""What stunts add to an attack: more stress, saved spin, the last round and an extra action."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count as numbers_from

from rules.engine.costs import Cost
from rules.engine.durations import Period
from rules.engine.numbers import Source
from rules.engine.play.actor import by_unique_name, get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.wording import count, join_or, signed
from rules.socc.entries.powers import PowerName
from rules.socc.play.powers import HeldPower, powers_of
from rules.socc.play.state import ROUND_AND_THE_NEXT, HeroActor, HeroContext

_OPTIONS: tuple[PowerName, ...] = (
    "bonus damage",
    "extra stress",
    "diving attack",
    "double stress",
    "signature strike",
)
_DOUBLING = Cost(per="turn", keys=("double stress",))
_SIGNATURE = Cost(per="scene", keys=("signature strike",))
_EXTRA_ACTION: PowerName = "extra action"


@dataclass(frozen=True)
class AttackOptions:
    """The options that a player chose for one attack."""

    chosen: tuple[HeldPower, ...]

    @property
    def to_hit(self) -> list[Source]:
        return [Source(held.power.to_hit, held.entry.name) for held in self.chosen]

    @property
    def bonus_damage(self) -> int:
        return sum(held.power.amount for held in self._of("bonus damage"))

    @property
    def extra_stress(self) -> int:
        return sum(held.power.amount for held in self._of("extra stress", "diving attack"))

    def has(self, name: PowerName) -> bool:
        return bool(self._of(name))

    def tell_stress(self, context: HeroContext, dealt: int | None) -> None:
        """Report the stress of a hit that got through. `dealt` is None if that is not known."""
        for held in self._of("extra stress", "diving attack", "double stress"):
            is_doubled = held.power.power == "double stress"
            change = "double" if is_doubled else f"{held.power.amount} more"
            if dealt is None:
                context.tell(f"{held.entry.name}: a hit that deals any stress deals {change}.")
            else:
                dealt += dealt if is_doubled else held.power.amount
                context.tell(f"{held.entry.name} deals {change}: {dealt} damage in all.")
        for held in self._of("signature strike"):
            context.tell(f"{held.entry.name}: a target that it hurts also takes a consequence.")

    def _of(self, *names: PowerName) -> list[HeldPower]:
        return [held for name in names for held in self.chosen if held.power.power == name]


def option_labels(actor: HeroActor, skill: str) -> dict[str, str]:
    """Return the options that are open to an attack with a skill, in words, by key."""
    return {key: _describe(held) for key, held in _open_options(actor, skill).items()}


def take_options(context: HeroContext, skill: str, keys: Sequence[str]) -> AttackOptions:
    """Return the chosen options, using up those that are limited."""
    on_offer, gone = _open_options(context.actor, skill), "That stunt cannot help this attack now."
    chosen = tuple(get_or_refuse(on_offer, key, gone) for key in dict.fromkeys(keys))
    for held in chosen:
        if held.power.power == "double stress":
            context.pay(_DOUBLING, held.entry.name)
        elif held.power.power == "signature strike":
            context.pay(_SIGNATURE, held.entry.name)
        elif held.power.power == "diving attack":
            context.state.turns_to_climb = ROUND_AND_THE_NEXT
    return AttackOptions(chosen)


def spend_saved_spin(context: HeroContext) -> Source:
    spin, context.state.saved_spin = context.state.saved_spin, 0
    return Source(spin, "saved spin")


def _open_options(actor: HeroActor, skill: str) -> dict[str, HeldPower]:
    powers = powers_of(actor)
    closed = {
        "double stress": _DOUBLING.is_used_up(actor.state.used),
        "signature strike": _SIGNATURE.is_used_up(actor.state.used),
        "diving attack": bool(actor.state.turns_to_climb),
    }
    found = (held for name in _OPTIONS if not closed.get(name) for held in powers.of(name))
    return by_unique_name((held.entry.name[:150], held) for held in found if held.helps(skill))


def _describe(held: HeldPower) -> str:
    power = held.power
    gain = f"{signed(power.amount)} {'damage' if power.power == 'bonus damage' else 'stress'}"
    others = {"double stress": "Double stress", "signature strike": "A consequence, once a fight"}
    words = [others.get(power.power, gain)]
    if power.to_hit:
        words.append(f"and {signed(power.to_hit)} to attack")
    return " ".join(filter(None, (*words, power.when, f"({held.entry.name})")))


class TakeExtraAction(Move):
    name = "extra action"

    def play(self, context: HeroContext) -> None:
        held = powers_of(context.actor).require(_EXTRA_ACTION)
        price = _extra_action_price(context.actor)
        context.tell(f"Used {held.entry.name}")
        context.pay(Cost(price, "turn", (_EXTRA_ACTION,)), held.entry.name)
        context.state.used[f"{_EXTRA_ACTION} {price}"] = "scene"
        context.tell(f"You act next, and roll {join_or(held.power.skills) or 'any skill'}.")


def _extra_action_price(actor: HeroActor) -> int:
    """Return the fate points for an extra action: 1, and 1 more for each earlier this scene."""
    return next(n for n in numbers_from(1) if f"{_EXTRA_ACTION} {n}" not in actor.state.used)


def extra_action_items(actor: HeroActor) -> Iterator[PanelItem]:
    if not (held := powers_of(actor).first(_EXTRA_ACTION)):
        return
    if _EXTRA_ACTION in actor.state.used:
        yield PanelItem(held.entry.name, text=held.entry.text, status="Used this turn")
    else:
        price = count(_extra_action_price(actor), "fate point")
        offer = TakeExtraAction.offer(f"Act now ({price})", title=held.entry.name)
        yield PanelItem(held.entry.name, (offer,), text=held.entry.text)


def _on_end(context: HeroContext, period: Period) -> None:
    state = context.state
    if period == "turn":
        state.turns_to_climb = max(0, state.turns_to_climb - 1)
    elif period == "scene":
        state.turns_to_climb = state.saved_spin = 0


ATTACK_OPTIONS = Subsystem(moves=(TakeExtraAction,), on_end=_on_end)
