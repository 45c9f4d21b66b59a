"""The defenses on the live sheet."""

from collections.abc import Iterable, Iterator

from rules.engine.optional_effects import Bonus
from rules.engine.play.defending import DEFENSE
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, situation_input
from rules.engine.wording import signed
from rules.shadowfate.play import elements, sight
from rules.shadowfate.play.defense import (
    Defend,
    Defender,
    hacking_bonuses,
    hitting_stunt,
)
from rules.shadowfate.play.defense_kinds import DEFENSES, PERCEPTION
from rules.shadowfate.play.full_defense import full_defense_bonus, full_defense_offer
from rules.shadowfate.play.hacking import FIREWALL
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.skill_choices import bonus_ticks
from rules.shadowfate.play.state import PHYSICAL, STUN, RunnerActor

_DAMAGE = {PHYSICAL: PHYSICAL, STUN: STUN, "none": "No damage"}
_ON_THE_LINE = ("ranged", "melee")


def _hit_inputs(defender: Defender) -> Iterator[Input | None]:
    defense = defender.defense
    yield choice("gauge", "Their damage type", _DAMAGE, defense.track, rare=True)
    if defense.kind != "threat":
        yield number("weapon", "Their damage", range(16), 0)
    if defense.is_dodged:
        yield number("ap", "Their AP", range(-8, 5), 0, signs=True)
        yield elements.element_input(defender.actor, "Their element")


def defense_inputs(defender: Defender, *of_the_attack: Input | None) -> list[Input | None]:
    """Return what a `DefendingMove` asks for."""
    actor, defense = defender.actor, defender.defense
    choices = defender.choices()
    skills = {name: each.describe(actor) for name, each in choices.items()}
    stunt = hitting_stunt(actor) if defense.kind == "melee" else None
    return [
        choice("skill", "Skill to roll", skills, defender.best_skill),
        *of_the_attack,
        *(sight.visibility_inputs() if PERCEPTION in defense.skills else ()),
        bonus_ticks(actor, choices.values(), "defend", defender.is_asked),
        switch("hits_back", f"With style, hit back ({stunt.name})", on=True) if stunt else None,
        situation_input(),
    ]


def _offer(key: str, defender: Defender) -> Offer:
    return Defend.offer(
        defender.defense.button,
        *defense_inputs(defender, opposition("Their attack"), *_hit_inputs(defender)),
        throws=throws(DEFENSE),
        title=f"Defend {defender.defense.words}",
        attack=key,
    )


def _best_rating(defender: Defender) -> str:
    return signed(defender.rating(defender.best_skill))


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    defenders = {key: Defender(actor, each) for key, each in DEFENSES.items() if each.button}
    offers = tuple(_offer(key, defender) for key, defender in defenders.items())
    facts = tuple((key.capitalize(), _best_rating(defenders[key])) for key in _ON_THE_LINE)
    status = "Full defense" if full_defense_bonus(actor) else ""
    item = PanelItem("Defend", offers, facts, status=status)
    yield Panel("defense", "Defense", (item,), (full_defense_offer(actor),))


def _bonuses(actor: RunnerActor, skill: str) -> Iterable[Bonus]:
    return hacking_bonuses(actor) if skill == FIREWALL else ()


DEFENDING = Subsystem(moves=(Defend,), panels=_panels, bonuses=_bonuses)
