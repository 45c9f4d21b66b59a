"""Gathering mana, and holding it until the next round."""

from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import Field

from rules.engine.document import Count, ShortText
from rules.engine.durations import Period
from rules.engine.numbers import Source, total
from rules.engine.play.dice import DiceSpec
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer, PanelItem, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.refused import Refused
from rules.socc.play.charms import mana_wards
from rules.socc.play.damage import FROM_WITHIN, STRESS
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, Mana, ManaLevel, usual_throw

EXTREME_DICE = 4
_DIFFICULTY: dict[ManaLevel, int] = {name: n for n, name in enumerate(get_args(ManaLevel), 1)}
_STORMS = {"0": "None", "1": "1 level", "2": "2 levels", "3": "3 levels"}
_DRAINED = "mana drain"
_GATHERING, _MANA_DIE = "Gathering", "Mana die"
_ONE_FATE_DIE = DiceSpec(count=1)


class GatherMana(RollingMove):
    name = "gather mana"

    level: ManaLevel = "Normal"
    storm: Annotated[int, Field(ge=0, le=3)] = 0
    domain: Annotated[int, Field(ge=-3, le=3)] = 0
    """The levels by which an Aspected Domain raises the mana."""
    domain_lore: ShortText = ""
    """The lore that the domain is for. Empty for the sorcerer's tradition."""
    in_nature: bool = False
    is_empty_handed: bool = False

    def play(self, context: HeroContext) -> None:
        actor, state = context.actor, context.state
        powers = powers_of(actor, with_devices=not self.is_empty_handed)
        if "gather mana" not in powers or _DRAINED in state.used:
            raise Refused("Gathering needs its stunt, and stops for the scene after a drain.")
        bond = powers.sources("nature bond") if self.in_nature else []
        if self.domain_lore not in _domains(actor):
            raise Refused(f"{self.domain_lore} is not one of your lores.")
        shifted = _DIFFICULTY[self.level] - self.storm - self.domain
        difficulty = min(max(_DIFFICULTY["Warp"], shifted), _DIFFICULTY["Void"])
        context.tell("Gathering mana")
        extras = [*bond, *powers.sources("gathering bonus"), *mana_wards(state)]
        extras += self.prepare_roll(context, "Sorcery")
        roll = context.roll_skill("Sorcery", *extras, label=_GATHERING, against=difficulty)
        state.mana_level, state.mana = self.level, None
        if roll.dice.total <= -EXTREME_DICE + (difficulty == _DIFFICULTY["Void"]):
            amount = self._roll_amount(context, roll, *bond)
            state.used[_DRAINED] = "scene"
            context.add_hit(amount, STRESS, "a mana drain", origin=FROM_WITHIN)
            context.tell(f"A mana drain: a hit of {amount}, and no more gathering in this scene.")
        elif roll.shifts < 0:
            context.tell("No mana comes.")
        else:
            is_surge = roll.dice.total >= EXTREME_DICE - (difficulty == _DIFFICULTY["Warp"])
            amount = self._roll_amount(context, roll, *bond, Source(2 * is_surge, "for a surge"))
            lore = self.domain_lore if self.domain > 0 else ""
            state.mana = Mana(amount=amount, is_surge=is_surge, lore=lore)
            context.tell("Cast by the end of your next turn, or lose it.")

    def _roll_amount(self, context: HeroContext, roll: Roll, *extras: Source) -> int:
        die = context.roll(_MANA_DIE, throw=_ONE_FATE_DIE, is_own=False).total
        mana = total(
            "Mana",
            Source(2 + die, "for the die"),
            Source(roll.has_style, "for spin"),
            Source(self.storm > 0, "in a storm"),
            *extras,
        )
        context.tell(f"{mana} mana = {mana.arithmetic}.")
        return mana.whole


class SetMana(Move):
    name = "set mana"

    amount: Count
    is_surge: bool = False

    def play(self, context: HeroContext) -> None:
        mana = Mana(amount=self.amount, is_surge=self.is_surge)
        context.state.mana = mana if self.amount else None
        context.tell(f"Set the mana held to {self.amount}")


def situation_inputs(actor: HeroActor) -> Iterator[Input]:
    """Yield the switches for where the sorcerer is and what they hold."""
    if "nature bond" in powers_of(actor):
        yield switch("in_nature", "In unspoiled nature")
    if any(device.kind == "talisman" for device in actor.details.workshop.devices):
        yield switch("is_empty_handed", "My talisman is not in hand", rare=True)


def mana_items(actor: HeroActor) -> Iterator[PanelItem]:
    if "gather mana" not in powers_of(actor):
        return
    mana, is_drained = actor.state.mana, _DRAINED in actor.state.used
    by_hand = SetMana.offer(
        "Correct the mana held",
        number("amount", "Mana held", range(13), mana.amount if mana else 0),
        switch("is_surge", "From a surge", on=bool(mana and mana.is_surge)),
    )
    held = f"{mana.amount} held{', a surge' if mana.is_surge else ''}" if mana else ""
    held += f", for {mana.lore}" if mana and mana.lore else ""
    offers = (by_hand,) if is_drained else (_gather_offer(actor), by_hand)
    yield PanelItem("Mana", offers, status=held or ("Drained" if is_drained else ""))


def _domains(actor: HeroActor) -> dict[str, str]:
    lores = (lore.name for lore in actor.details.lores.listed if lore.rank)
    return {"": "My tradition"} | {name: name for name in lores}


def _gather_offer(actor: HeroActor) -> Offer:
    levels: dict[str, str] = {name: f"{name} (+{n})" for name, n in _DIFFICULTY.items()}
    return GatherMana.offer(
        "Gather mana",
        choice("level", "Mana level here", levels, actor.state.mana_level),
        choice("storm", "Mana storm", _STORMS, rare=True),
        number("domain", "Aspected Domain: levels of mana", range(-3, 4), 0, signs=True, rare=True),
        choice("domain_lore", "The domain is for", _domains(actor), rare=True),
        *situation_inputs(actor),
        *rolling_inputs(actor, "Sorcery"),
        throws={_GATHERING: usual_throw(actor), _MANA_DIE: _ONE_FATE_DIE},
    )


def _on_end(context: HeroContext, period: Period) -> None:
    if mana := context.state.mana:
        mana.turns_left = max(0, mana.turns_left - 1) if period == "turn" else 0
        if not mana.turns_left:
            context.state.mana = None
            context.tell(f"Lost {mana.amount} unspent mana.")


def _figures(actor: HeroActor) -> list[tuple[str, str]]:
    return [("Mana", str(actor.state.mana.amount))] if actor.state.mana else []


MANA = Subsystem(moves=(GatherMana, SetMana), figures=_figures, on_end=_on_end)
