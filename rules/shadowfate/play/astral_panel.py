"""Astral space on the live sheet."""

from collections.abc import Iterator
from typing import get_args

from rules.engine.play.offers import Aim, Offer, Panel, PanelItem, choice, number, on_paper, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, rolling_inputs
from rules.engine.sheet import Row
from rules.engine.wording import signed
from rules.shadowfate.astral import (
    astral_armor,
    granted_abilities,
    reaches_astral_space,
    sight_powers,
)
from rules.shadowfate.play import astral
from rules.shadowfate.play.activation import Activate, Deactivate
from rules.shadowfate.play.astral import GoAstral
from rules.shadowfate.play.damage import boost_switch
from rules.shadowfate.play.rolls import DEFENSE, defense_switch, paper_defense, throws
from rules.shadowfate.play.state import AstralMode, RunnerActor

_OPEN, _CLOSE = "Open astral sight", "Close astral sight"


def _describe(actor: RunnerActor, mode: AstralMode) -> str:
    if mode == "Perceiving":
        return "You see auras, spells and spirits, and astral beings can attack you."
    return (
        f"Your body lies helpless, for up to {astral.longest_projection(actor)}. You cannot touch "
        "the physical world, and cast only Mana spells."
    )


def _mode_offers(actor: RunnerActor, mode: AstralMode | None) -> Iterator[Offer]:
    granted = granted_abilities(actor.details)
    if mode == "Projecting":
        yield GoAstral.offer("Return to your body")
        return
    if "perception" in granted and not mode:
        yield GoAstral.offer(_OPEN, mode="Perceiving")
    elif actor.state.astral and "perception" in granted:
        yield GoAstral.offer(_CLOSE)
    else:
        for key in sight_powers(actor.details)[:1]:
            if mode:
                yield Deactivate.offer(_CLOSE, gift=key)
            else:
                yield Activate.offer(f"{_OPEN}, for a fate point", gift=key)
    if "projection" in granted:
        yield GoAstral.offer("Project", title="Leave your body", mode="Projecting")


def _aura_item(actor: RunnerActor, mode: AstralMode) -> PanelItem:
    read = astral.ReadAura.offer(
        "Read an aura",
        opposition("Difficulty", optional=False, usual=2),
        text("aspect", "What you learn", help=f"Left empty, it is “{astral.USUAL_ASPECT}”."),
        *rolling_inputs(actor, astral.PERCEPTION, "create an advantage"),
        throws=throws(astral.PERCEPTION),
        note="An aura shows mood, health, implants and magic. A spell or spirit opposes you with "
        "its Force, and someone who hides their feelings with Willpower.",
    )
    facts = ((astral.PERCEPTION, signed(actor.rating(astral.PERCEPTION))),)
    return PanelItem("Auras", (read,), facts, _describe(actor, mode), status=mode)


def _combat_items(actor: RunnerActor) -> Iterator[PanelItem]:
    skill, tracks = astral.combat_skill(actor), get_args(astral.BodyTrack)
    attack = astral.AttackAstrally.offer(
        "Attack",
        paper_defense(),
        on_paper(number("armor", "Their astral armor", range(13), 0)),
        choice("track", "Damage", tracks, "Stun"),
        defense_switch(),
        boost_switch(),
        *rolling_inputs(actor, skill, "attack"),
        aim=Aim(reaches=astral.is_in_astral_space),
        throws=throws(astral.ATTACK, DEFENSE),
        title=f"Astral attack, with {skill}",
        note="It reaches only spirits, and those who perceive or project.",
    )
    facts = ((skill, signed(actor.rating(skill))), ("Damage", str(astral.weapon_rating(actor))))
    yield PanelItem("Astral attack", (attack,), facts)
    armor = astral_armor(actor.details)
    take = astral.TakeAstralHit.offer(
        "Take an astral hit",
        choice("track", "Stress track", tracks, "Stun"),
        number("shifts", "They beat my defense by", range(16), 1, help="0 for a tie."),
        number("weapon", "Their weapon’s damage", range(16), 0),
        note=f"Defend with {skill}. Your astral armor is {armor}: what you wear does not count.",
    )
    yield PanelItem("Astral defense", (take,), (("Armor", str(armor)),))


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    if reaches_astral_space(actor.details):
        mode = astral.astral_mode(actor)
        items = (_aura_item(actor, mode), *_combat_items(actor)) if mode else ()
        yield Panel("astral", "Astral space (ours)", items, tuple(_mode_offers(actor, mode)))


def _figures(actor: RunnerActor) -> Iterator[tuple[str, str]]:
    if mode := astral.astral_mode(actor):
        yield "Astral", mode


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    if mode := astral.astral_mode(actor):
        yield Row(mode, text=_describe(actor, mode), note="Astral space (ours)")


ASTRAL = Subsystem(
    moves=(GoAstral, astral.ReadAura, astral.AttackAstrally, astral.TakeAstralHit),
    panels=_panels,
    figures=_figures,
    in_play=_in_play,
    on_skill_attack=astral.require_a_body,
    on_end=astral.leave_at_night,
)
