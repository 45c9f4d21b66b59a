"""Charms on a foe, who has no list of spells. Each is a modifier whose target names the charm."""

from rules.engine.numbers import Source
from rules.engine.play.context import AnyContext
from rules.engine.play.dice import RolledDice
from rules.engine.play.playbook import Subsystem
from rules.socc.entries.spells import Charm
from rules.socc.play.charms import ON_DICE, ON_FATE_POINTS, luck, modifier_of, paid_invokes
from rules.socc.play.kept_spells import end_spell
from rules.socc.play.state import Spell
from rules.socc.play.wards import ward_name


def put_on_foe(context: AnyContext, spell: Spell, charm: Charm, warded: str, key: str) -> None:
    """Keep a charm on a foe, in place of an earlier one of its kind."""
    if charm in ON_FATE_POINTS and spell.effect < 1:
        context.tell("With no Effect, it touches no fate point.")
        return
    is_ward = charm in ("lore ward", "spell ward")
    usual = (ward_name(warded) if is_ward else charm, spell.effect)
    target, amount = modifier_of(charm, spell.effect) or usual
    # The second modifier marks the kind of a charm that changes one of the foe's own numbers.
    wanted = dict([(target, amount), usual])
    for earlier in _owners(context, usual[0]):
        end_spell(context, earlier)
    for target, amount in wanted.items():
        context.add_modifier(spell.title, target, amount, spell.lasts, owner=key)
    context.tell(f"{spell.title}, at Effect {spell.effect}.")


def _owners(context: AnyContext, target: str) -> list[str]:
    modifiers = context.state.modifiers.values()
    return [each.owner for each in modifiers if each.target == target and each.owner]


def _on_roll(context: AnyContext, label: str, dice: RolledDice) -> list[Source]:
    added = [luck(charm, dice) for charm in ON_DICE if _owners(context, charm)]
    for _ in range(paid_invokes(context, label)):
        for modifier in list(context.state.modifiers.values()):
            if modifier.target in ON_FATE_POINTS and modifier.owner:
                added.append(Source(ON_FATE_POINTS[modifier.target], f"for a {modifier.target}"))
                modifier.amount -= 1
                if modifier.amount < 1:
                    end_spell(context, modifier.owner)
    return added


CHARMED_FOES = Subsystem(on_roll=_on_roll)
