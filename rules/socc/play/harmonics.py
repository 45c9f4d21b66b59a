"""What every spell shares: the mana behind it, and the Harmonics after it."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import Count, Line
from rules.engine.numbers import Source, total
from rules.engine.play.actor import found
from rules.engine.play.basics import GONE, Written
from rules.engine.play.dice import Throw
from rules.engine.play.offers import Input, Item, choice, number, text
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import Duration
from rules.engine.play.turn import Move
from rules.engine.wording import signed
from rules.socc.play.bonuses import other_bonuses
from rules.socc.play.mana import EXTREME_DICE, place_inputs
from rules.socc.play.powers import Powers, powers_of
from rules.socc.play.setting_dice import (
    UNRAVELING,
    SettingDice,
    points_left,
    setting_inputs,
    setting_throws,
    spend,
)
from rules.socc.play.state import HeroActor, HeroTurn, Mana, Wild
from rules.socc.play.stress import FROM_WITHIN, STRESS

_HARMONICS = "Harmonics"
_RESISTANCE = {"all": "Resist them", "backlash": "Let it go Wild", "nothing": "Resist nothing"}


class Spellwork(SettingDice):
    mana: Count = 0
    """On the casting. The rest goes to Harmonics."""
    battery: Count = 0
    resists: Literal["all", "backlash", "nothing"] = "all"
    in_nature: bool = False
    is_empty_handed: bool = False

    def powers(self, actor: HeroActor) -> Powers:
        return powers_of(actor, with_devices=not self.is_empty_handed)

    def draw_mana(self, turn: HeroTurn, level: int) -> Mana:
        """Returns all the mana that the spell uses up."""
        if self.is_empty_handed and (self.battery or self.knot):
            raise Refusal("A talisman has to be in hand to give up its power.")
        if self.battery and "gather mana" not in self.powers(turn.actor):
            raise Refusal("Only a sorcerer who can gather mana can draw it.")
        held = turn.state.mana or Mana(amount=0)
        pool = held.amount + self.battery
        if self.mana > pool:
            raise Refusal(f"That puts {self.mana} mana on the casting, and you have {pool}.")
        if self.mana > level:
            raise Refusal(f"A level {level} spell takes at most {level} mana on its casting.")
        spend(turn, "mana", self.battery)
        turn.state.mana = None
        return held.model_copy(update={"amount": pool})

    def check_harmonics(
        self, turn: HeroTurn, dice: int, level: int, used: Mana, lasts: Duration, lore: str = ""
    ) -> None:
        powers = self.powers(turn.actor)
        if abs(dice) <= ("harmonic convergence" in powers):
            turn.tell(f"The dice came to {signed(dice)}: no Harmonics.")
            return
        difficulty = total(
            _HARMONICS,
            Source(level, "level"),
            Source(self.mana, "mana on the casting"),
            Source(self.mana - used.amount, "mana on Harmonics"),
        )
        turn.tell(f"The dice came to {signed(dice)}: Harmonics against {difficulty.arithmetic}.")
        if self.resists == "nothing" or (self.resists == "backlash" and dice > 0):
            shortfall = difficulty.whole
            turn.tell("You do not resist.")
        else:
            bonds = powers.of("nature bond") if self.in_nature else []
            extras = [held.source for held in bonds if lore in held.power.lores]
            extras += powers.sources("harmonics bonus")
            roll = turn.test("Resolve", *extras, label=_HARMONICS, against=difficulty.whole)
            shortfall = -roll.shifts
            if shortfall <= 0:
                _hold(turn, dice, lasts)
                return
        if dice > 0 or used.is_surge:
            turn.state.wilds[turn.new_key()] = Wild(lasts=lasts)
            turn.tell("A Wild spell: it works, and the GM adds an aspect.")
        if (dice < 0 or used.is_surge) and shortfall > 0:
            turn.add_hit(shortfall, STRESS, "Backlash", origin=FROM_WITHIN)
            blast = ", on you and everyone in your zone" if dice <= -EXTREME_DICE else ""
            turn.tell(f"Backlash: a hit of {shortfall}{blast}.")


class NameWild(Move):
    name = "name a wild aspect"

    key: Line
    text: Written

    def play(self, turn: HeroTurn) -> None:
        turn.add_aspect(self.text, lasts=found(turn.state.wilds, self.key, GONE).lasts)
        del turn.state.wilds[self.key]
        turn.tell(f"The spell leaves an aspect: “{self.text}”")


def spellwork_inputs(actor: HeroActor, highest_level: int) -> Iterator[Input]:
    stored = points_left(actor, "mana") if "gather mana" in powers_of(actor) else []
    if stored:
        yield number("battery", stored[0][0].label, range(len(stored) + 1), 0)
    if pool := len(stored) + (actor.state.mana.amount if actor.state.mana else 0):
        amounts = range(min(pool, highest_level) + 1)
        splits = {str(n): f"{n}, and the rest on Harmonics" for n in amounts}
        yield choice("mana", "Mana on the casting", splits)
    yield from setting_inputs(actor, UNRAVELING)
    yield from place_inputs(actor)
    yield choice("resists", _HARMONICS, _RESISTANCE, rare=True)
    yield from other_bonuses(actor, "Sorcery")


def spellwork_throws(actor: HeroActor) -> dict[str, Throw]:
    return setting_throws(actor, UNRAVELING) | {_HARMONICS: actor.book.throw(actor.rules)}


def wild_items(actor: HeroActor) -> Iterator[Item]:
    for key, wild in actor.state.wilds.items():
        who = "You may choose" if wild.is_chosen_by_player else "The GM chooses"
        name = NameWild.offer("Name its aspect", text("text", "Aspect", required=True), key=key)
        words = f"{who} an aspect for you, someone near or the scene."
        yield Item("Wild spell", (name,), text=words, status="Unnamed")


def _hold(turn: HeroTurn, dice: int, lasts: Duration) -> None:
    turn.tell("The mana holds.")
    if dice >= EXTREME_DICE:
        turn.state.wilds[turn.new_key()] = Wild(is_chosen_by_player=True, lasts=lasts)
        turn.tell("On such dice you may add a Wild aspect of your own choice.")
