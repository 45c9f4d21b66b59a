"""Gathering mana, and holding it until the next round."""

from collections.abc import Iterator
from typing import Annotated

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
from rules.socc.play.mana_level import DIFFICULTY, DOMAINS, STORMS, ManaHere, mana_here
from rules.socc.play.powers import powers_of
from rules.socc.play.state import HeroActor, HeroContext, Mana, ManaLevel, usual_throw

EXTREME_DICE = 4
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
    draws_on_domain: bool = False
    """At a table: whether the scene's domain counts, where the sheet cannot say."""
    in_nature: bool = False
    is_empty_handed: bool = False

    def play(self, context: HeroContext) -> None:
        actor, state = context.actor, context.state
        powers = powers_of(actor, with_devices=not self.is_empty_handed)
        if "gather mana" not in powers or _DRAINED in state.used:
            raise Refused("Gathering needs its stunt, and stops for the scene after a drain.")
        bond = powers.sources("nature bond") if self.in_nature else []
        place = self._place(actor)
        difficulty = place.difficulty
        context.tell("Gathering mana")
        extras = [*bond, *powers.sources("gathering bonus"), *mana_wards(state)]
        extras += self.prepare_roll(context, "Sorcery")
        roll = context.roll_skill("Sorcery", *extras, label=_GATHERING, against=difficulty)
        state.mana_level, state.mana = place.level, None
        more = [Source(place.storm > 0, "in a storm"), *bond]
        if roll.dice.total <= -EXTREME_DICE + (difficulty == DIFFICULTY["Void"]):
            amount = self._roll_amount(context, roll, *more)
            state.used[_DRAINED] = "scene"
            context.add_hit(amount, STRESS, "a mana drain", origin=FROM_WITHIN)
            context.tell(f"A mana drain: a hit of {amount}, and no more gathering in this scene.")
        elif roll.shifts < 0:
            context.tell("No mana comes.")
        else:
            is_surge = roll.dice.total >= EXTREME_DICE - (difficulty == DIFFICULTY["Warp"])
            amount = self._roll_amount(context, roll, *more, Source(2 * is_surge, "for a surge"))
            lore = place.domain_for if place.domain > 0 else ""
            state.mana = Mana(amount=amount, is_surge=is_surge, lore=lore)
            context.tell("Cast by the end of your next turn, or lose it.")

    def _place(self, actor: HeroActor) -> ManaHere:
        """Return the mana as this gathering meets it. Its domain is for a lore, or for none."""
        if actor.scene is None:
            if self.domain_lore not in _domains(actor):
                raise Refused(f"{self.domain_lore} is not one of your lores.")
            return ManaHere(
                level=self.level, storm=self.storm, domain=self.domain, domain_for=self.domain_lore
            )
        here = mana_here(actor.scene)
        is_asked = self.draws_on_domain and _domain_question(actor, here)
        lore = here.domain_for if here.domain_for in _domains(actor) else ""
        domain = here.domain if is_asked or here.domain_for in _traditions(actor) else 0
        return here.model_copy(update={"domain": domain, "domain_for": lore})

    def _roll_amount(self, context: HeroContext, roll: Roll, *extras: Source) -> int:
        die = context.roll(_MANA_DIE, throw=_ONE_FATE_DIE, is_own=False).total
        mana = total(
            "Mana",
            Source(2 + die, "for the die"),
            Source(roll.has_style, "for spin"),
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


def _traditions(actor: HeroActor) -> list[str]:
    """Return the listed traditions that the sorcerer follows."""
    return [aspect.tradition.name for aspect in actor.details.story.aspects if aspect.tradition]


def _domain_question(actor: HeroActor, here: ManaHere) -> str:
    """Return what the sorcerer must say about the scene's domain, if the sheet leaves it open."""
    if not here.domain or here.domain_for not in _domains(actor):
        return ""
    if here.domain_for:
        return f"This mana is for {here.domain_for}, whose domain this is"
    return "" if _traditions(actor) else "This is a domain of my tradition"


def _place_inputs(actor: HeroActor) -> Iterator[Input]:
    """Yield what the player is asked about the place. At a table, the GM has said."""
    if actor.scene:
        here = mana_here(actor.scene)
        if question := _domain_question(actor, here):
            yield switch("draws_on_domain", question, on=bool(here.domain_for) and here.domain > 0)
        return
    levels: dict[str, str] = {name: f"{name} (+{n})" for name, n in DIFFICULTY.items()}
    yield choice("level", "Mana level here", levels, actor.state.mana_level)
    yield choice("storm", "Mana storm", STORMS, rare=True)
    yield number("domain", "Aspected Domain: levels of mana", DOMAINS, 0, signs=True, rare=True)
    yield choice("domain_lore", "The domain is for", _domains(actor), rare=True)


def _gather_offer(actor: HeroActor) -> Offer:
    return GatherMana.offer(
        "Gather mana",
        *_place_inputs(actor),
        *situation_inputs(actor),
        *rolling_inputs(actor, "Sorcery"),
        throws={_GATHERING: usual_throw(actor), _MANA_DIE: _ONE_FATE_DIE},
        note=f"The mana here: {mana_here(actor.scene)}." if actor.scene else "",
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
