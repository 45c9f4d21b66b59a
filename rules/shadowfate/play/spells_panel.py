"""The spell list on the live sheet. Each spell asks only for what it needs."""

from collections.abc import Iterator

from rules.engine.play.harm import describe_harm
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, number, switch
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition
from rules.engine.wording import signed
from rules.shadowfate.play import drain
from rules.shadowfate.play.casting import (
    SORCERY,
    Cast,
    is_sustained_on_self,
    own_consequences,
    rating_to_raise,
)
from rules.shadowfate.play.damage import target_inputs
from rules.shadowfate.play.healing import RECOVERY
from rules.shadowfate.play.known_spells import ON_CONSEQUENCES, KnownSpell, spells_of
from rules.shadowfate.play.rolls import (
    DEFENSE,
    casting_inputs,
    defense_switch,
    throws,
)
from rules.shadowfate.play.state import RunnerActor
from rules.shadowfate.play.sustaining import sustained_items

_ONLY_OBJECTS = "object resistance"


def _is_defended(spell: KnownSpell) -> bool:
    return spell.resisted_by not in ("", _ONLY_OBJECTS)


def _opens_on_self(actor: RunnerActor, spell: KnownSpell) -> bool:
    is_possible = spell.can_be_on_self and rating_to_raise(actor, spell) < drain.FORCES[-1]
    return is_possible and not is_sustained_on_self(actor, spell)


def _least_force(actor: RunnerActor, spell: KnownSpell) -> int:
    return max(1, rating_to_raise(actor, spell) + 1) if _opens_on_self(actor, spell) else 1


def _opposition_inputs(actor: RunnerActor, spell: KnownSpell) -> Iterator[Input]:
    if spell.does in ON_CONSEQUENCES:
        harms = actor.state.harms
        own = {key: f"Mine: {describe_harm(harms[key])}" for key in own_consequences(actor, spell)}
        others = {severity: f"Someone else’s, {severity.lower()}" for severity in RECOVERY}
        yield choice("consequence", "Which consequence", others | own)
    elif _is_defended(spell):
        yield opposition(DEFENSE, optional=False, usual=2)
        yield defense_switch()
    elif not spell.resisted_by:
        yield number("against", "Difficulty", range(11), 0, signs=True, rare=True)
    if spell.can_target_objects:
        objects = {str(n): f"{kind}, {signed(n)}" for n, kind in drain.OBJECT_RESISTANCE.items()}
        if _is_defended(spell):
            yield choice(
                "resistance", "Or the object that it targets", {"": "No", **objects}, rare=True
            )
        else:
            yield choice("resistance", "The object that it targets", objects)


def _effect_inputs(actor: RunnerActor, spell: KnownSpell) -> Iterator[Input]:
    if spell.can_be_on_self:
        usual = "myself" if _opens_on_self(actor, spell) else "another"
        yield choice("on", "Cast it on", {"myself": "Myself", "another": "Someone else"}, usual)
    if spell.has("Essence"):
        yield number("augmentation", "Their Augmentation, if not me", range(7), 0)
    if spell.does == "raise":
        yield number("rating", f"Their {spell.number}, if not me", range(10), 0)
    if spell.has("Indirect"):
        yield from target_inputs(actor, spell.entry.element)
    if spell.does in ("detect", "probe"):
        yield switch("accepts_cost", "If it fails, take a vague impression at a major cost")
    if spell.has("Sustained"):
        yield switch("lets_go", "Do not sustain it", rare=True)


def _offer(actor: RunnerActor, key: str, spell: KnownSpell) -> Offer:
    return Cast.offer(
        "Cast",
        drain.force_input(actor, _least_force(actor, spell)),
        *_opposition_inputs(actor, spell),
        *_effect_inputs(actor, spell),
        *casting_inputs(actor, SORCERY),
        throws=throws(SORCERY, drain.DRAIN, *([DEFENSE] if _is_defended(spell) else [])),
        title=key,
        note=spell.entry.text,
        spell=key,
    )


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    items = list(sustained_items(actor))
    for key, spell in spells_of(actor).items():
        facts = [("Type", spell.entry.category), ("Drain", f"Force {signed(spell.entry.drain)}")]
        facts += [("Resisted by", spell.resisted_by)] if spell.resisted_by else []
        items.append(PanelItem(key, (_offer(actor, key, spell),), tuple(facts)))
    if items:
        yield Panel("spells", "Spells", tuple(items))


SPELLS = Subsystem(moves=(Cast,), panels=_panels)
