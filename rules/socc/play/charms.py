"""Spells on a character that change their own numbers: blessings, curses, haste, wards, forms."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.engine.document import Count, ShortText
from rules.engine.effect_kinds import ARMOR, INITIATIVE
from rules.engine.numbers import Source, total
from rules.engine.optional_effects import Bonus
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext
from rules.engine.play.dice import RolledDice
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer, choice, number
from rules.engine.play.playbook import Subsystem
from rules.engine.refused import Refused
from rules.engine.wording import capitalized, signed
from rules.socc.entries.people import Lore
from rules.socc.entries.spells import Charm
from rules.socc.play.kept_spells import end_spell
from rules.socc.play.powers import powers_of
from rules.socc.play.spell_durations import DURATIONS, period_of
from rules.socc.play.state import HeroActor, HeroContext, HeroState, Spell
from rules.socc.play.wards import use_wards

CHARMS: dict[Charm, str] = {
    "fate blessing": "Fate blessing: a fate point adds 3",
    "fate curse": "Fate curse: a fate point adds 1",
    "luck blessing": "Luck blessing: each plus counts twice",
    "luck curse": "Luck curse: each minus counts twice",
    "haste": "Haste: more initiative",
    "slowness": "Slowness: less initiative",
    "likeness": "A form, perhaps in someone’s likeness",
    "shell": "A form with a shell: 1 armor",
    "lore ward": "Ward against one lore",
    "spell ward": "Ward against the next spell",
    "mana ward": "Ward against mana",
}
ON_FATE_POINTS: dict[Charm, int] = {"fate blessing": 1, "fate curse": -1}
ON_DICE: dict[Charm, int] = {"luck blessing": 1, "luck curse": -1}


class ReceiveSpell(Move):
    name = "receive a spell"

    charm: Charm
    effect: Count
    duration: Annotated[int, Field(ge=0, lt=len(DURATIONS))] = 0
    warded: ShortText = ""

    def play(self, context: HeroContext) -> None:
        lore = _lore_of(context.actor, self.charm)
        warded = warded_lore(context.actor, self.charm, self.warded)
        context.tell(f"{capitalized(self.charm)}, cast on me")
        effect = total("Effect", Source(self.effect, "Effect"), *resistance(context, lore))
        context.tell(f"Effect {signed(effect.whole)} = {effect.arithmetic}.")
        if effect.whole < 0:
            context.tell("The spell fails.")
            return
        spell = Spell(
            title=f"{lore}: {self.charm}"[:200],
            effect=effect.whole,
            duration=DURATIONS[self.duration],
            lasts=period_of(self.duration),
            lore=lore,
            is_received=True,
        )
        put_on_me(context, spell, self.charm, warded, context.new_key())


class RefuseByCharm(Move):
    """A refusal of a compel without the penalty, which a fate blessing or curse allows."""

    name = "refuse by a charm"

    key: ShortText

    def play(self, context: HeroContext) -> None:
        spell = get_or_refuse(context.state.spells, self.key, GONE)
        if spell.charm not in ON_FATE_POINTS:
            raise Refused("That spell has no bearing on compels.")
        is_cursed = spell.charm == "fate curse"
        context.spend_fate_points(int(is_cursed))
        context.tell(f"Refused a compel, {'for a fate point' if is_cursed else 'with no penalty'}")
        _use_once(context, self.key)


def put_on_me(context: HeroContext, spell: Spell, charm: Charm, warded: str, key: str) -> None:
    """Keep a spell in effect on this character, in place of an earlier one of its kind."""
    state = context.state
    if charm in ON_FATE_POINTS and spell.effect < 1:
        context.tell("With no Effect, it touches no fate point.")
        return
    for earlier, other in _charms(state, charm):
        if other.warded == warded:
            end_spell(context, earlier)
    uses = min(spell.effect, 99) if charm in ON_FATE_POINTS else 0
    title = f"{spell.title}, against {warded}"[:200] if warded else spell.title
    update = {"title": title, "charm": charm, "warded": warded, "uses_left": uses}
    state.spells[key] = spell.model_copy(update=update)
    if change := modifier_of(charm, spell.effect):
        target, amount = change
        context.add_modifier(spell.title, target, amount, spell.lasts, owner=key)
        context.tell(f"{signed(amount)} {target.lower()}.")
    else:
        context.tell(f"{CHARMS[charm]}.")


def modifier_of(charm: Charm, effect: int) -> tuple[str, int] | None:
    """Return the number that a charm changes and by how much, if it changes one."""
    changes: dict[Charm, tuple[str, int]] = {
        "haste": (INITIATIVE, effect),
        "slowness": (INITIATIVE, -effect),
        "shell": (ARMOR, 1),
    }
    return changes.get(charm)


def resistance(context: AnyContext, lore: str, *, is_healing: bool = False) -> list[Source]:
    """Return what comes off a spell on this character, using up a ward against the next spell.

    Resist Magic comes off healing when it is received, and so not here.
    """
    can_resist = isinstance(context.state, HeroState) and not is_healing
    stunts = powers_of(context.actor).sources("resist magic") if can_resist else []
    return [*(Source(-each.amount, each.label) for each in stunts), *use_wards(context, lore)]


def resists_spells(actor: HeroActor) -> bool:
    wards = _charms(actor.state, "lore ward", "spell ward")
    return bool(wards) or "resist magic" in powers_of(actor)


def mana_wards(state: HeroState) -> list[Source]:
    return [Source(-ward.effect, ward.title) for _, ward in _charms(state, "mana ward")]


def curse_on_refusal(context: HeroContext) -> int:
    """Return how much a fate curse adds to the penalty for refusing a compel, and count its use."""
    curses = _charms(context.state, "fate curse")
    for key, _ in curses:
        _use_once(context, key)
    return len(curses)


def warded_lore(actor: HeroActor, charm: Charm | None, name: str) -> str:
    """Return the lore that a ward is against, or nothing for any other charm."""
    if charm == "lore ward" and name not in lore_names(actor):
        raise Refused("Choose the lore that the ward is against.")
    return name if charm == "lore ward" else ""


def warded_input(actor: HeroActor, *, rare: bool = False) -> Input:
    return choice("warded", "For a ward against one lore: which", lore_names(actor), rare=rare)


def charm_offers(key: str, spell: Spell) -> Iterator[Offer]:
    if spell.charm in ON_FATE_POINTS:
        price = "for a fate point" if spell.charm == "fate curse" else "with no penalty"
        yield RefuseByCharm.offer(f"Refuse a compel, {price}", title=spell.title, key=key)


def _charms(state: HeroState, *kinds: Charm) -> list[tuple[str, Spell]]:
    return [(key, spell) for key, spell in state.spells.items() if spell.charm in kinds]


def lore_names(actor: HeroActor) -> list[str]:
    return list(dict.fromkeys(lore.name for lore in actor.details.lores.listed if lore.name))


def _lore_of(actor: HeroActor, charm: Charm) -> str:
    lores = actor.details.catalogue.all(Lore)
    return next(lore.name for lore in lores if any(charm in s.charms for s in lore.special_spells))


def _use_once(context: HeroContext, key: str) -> None:
    spell = context.state.spells[key]
    spell.uses_left = max(0, spell.uses_left - 1)
    if not spell.uses_left:
        end_spell(context, key)
        context.report.lines.append(f"The spell is over: {spell.title}.")


def luck(charm: Charm, dice: RolledDice) -> Source:
    """Return what a blessing or curse of luck adds to some dice."""
    # Where single Fate dice are not known, the total shows the fewest that there can be.
    sign, faces = ON_DICE[charm], dice.faces if dice.are_fate_dice else ()
    doubled = faces.count(sign) if faces else max(0, sign * dice.total)
    return Source(sign * doubled, f"for a {charm}")


def paid_invokes(context: AnyContext, label: str) -> int:
    """Return how many fate points have been spent to add to a roll."""
    paid = (each for each in context.invokes if each.paid_with == "fate point")
    return sum(each.roll == label and not each.rerolls for each in paid)


def _added_for_dice(state: HeroState, dice: RolledDice) -> list[Source]:
    return [luck(charm, dice) for charm in ON_DICE if _charms(state, charm)]


def _on_roll(context: HeroContext, label: str, dice: RolledDice) -> list[Source]:
    added = []
    for _ in range(paid_invokes(context, label)):
        for charm, amount in ON_FATE_POINTS.items():
            for key, _spell in _charms(context.state, charm):
                added.append(Source(amount, f"for a {charm}"))
                _use_once(context, key)
    return added


def _bonuses(actor: HeroActor, skill: str) -> Iterator[Bonus]:
    for key, spell in actor.state.spells.items():
        if spell.effect < 1:
            continue
        if spell.charm == "likeness" and skill == "Deceit":
            yield Bonus(spell.effect, "to pass as that person", spell.title)
        elif spell.charm in ("lore ward", "spell ward"):
            when = "against such a spell" if spell.warded else "against one spell, which ends it"
            yield Bonus(spell.effect, when, spell.title, ("defend",), ref=key)


def receive_offer(actor: HeroActor) -> Offer:
    return ReceiveSpell.offer(
        "Add a spell cast on me",
        choice("charm", "What it does", {str(charm): words for charm, words in CHARMS.items()}),
        number("effect", "The spell’s Effect", range(21), 1),
        choice("duration", "Duration", {str(n): name for n, name in enumerate(DURATIONS)}),
        warded_input(actor, rare=True),
    )


CHARMED = Subsystem(
    moves=(ReceiveSpell, RefuseByCharm),
    bonuses=_bonuses,
    added_for_dice=_added_for_dice,
    on_roll=_on_roll,
)
