"""Spells that are cast on others at the table: friends accept them, and anyone else resists."""

from collections.abc import Sequence

from rules.engine.document import ShortText
from rules.engine.frozen import FrozenModel
from rules.engine.numbers import Source, total
from rules.engine.play.attacking import attacker_of, open_attack
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.free_invokes import put_aspect
from rules.engine.play.playbook import AttackRules, Subsystem
from rules.engine.play.report import STYLE
from rules.engine.play.scene import OpenAttack
from rules.engine.play.targets import Target
from rules.engine.wording import signed
from rules.socc.entries.powers import SpellUse
from rules.socc.entries.spells import Charm
from rules.socc.play.allies import ally_with_gauge, release
from rules.socc.play.blows import DEFENSE_SKILLS, Blow, open_blow
from rules.socc.play.charmed_foes import put_on_foe
from rules.socc.play.charms import put_on_me, resistance
from rules.socc.play.damage import STRESS
from rules.socc.play.healing import send_healing
from rules.socc.play.kept_spells import bearers, record_in
from rules.socc.play.spell_effects import ALWAYS_RESISTED, USES, Casting
from rules.socc.play.state import HeroContext, HeroState, Spell
from rules.socc.play.wards import past_wards

TAKE_NO_TARGET: tuple[SpellUse, ...] = ("defend", "aspect on me", "summon")
_RULES = "spell"
_INSTANT: tuple[SpellUse, ...] = ("assess", "banish")


class AimedSpell(FrozenModel):
    """What a spell does to a target who fails to resist it."""

    key: ShortText
    """The spell's key on every sheet."""
    caster: ShortText
    spell: Spell
    use: SpellUse
    words: ShortText = ""
    charm: Charm | None = None
    warded: ShortText = ""
    is_kept: bool = True
    is_spell: bool = True
    """Always true. A defense reads it, as it does a `Blow`'s."""


def aimed_spell(
    context: HeroContext, cast: Casting, name: str = "", *, is_instant: bool = False
) -> AimedSpell:
    """Return a spell that has been rolled, ready to send. `name` is a special spell's."""
    title = f"{cast.lore}: {cast.words or name or USES[cast.use]}"[:200]
    return AimedSpell(
        key=context.new_key(),
        caster=context.who,
        spell=cast.kept(title),
        use=cast.use,
        words=cast.words,
        is_kept=not is_instant and cast.use not in _INSTANT,
    )


def cast_on(context: HeroContext, cast: Casting, targets: Sequence[Target], *, zones: bool) -> None:
    """Send a spell that is none of a lore's special ones to its targets."""
    if cast.use == "attack":
        bonus = int(sum(source.amount for source in cast.bonuses))
        blow = Blow(bonus=bonus, is_spell=True, lore=cast.lore)
        open_blow(context, cast.roll, targets, blow, cast.kind, is_area=zones)
        return
    context.tell(f"Effect {signed(cast.roll.total)}.")
    if cast.use == "heal":
        for target in targets:
            send_healing(context, target, cast.lore, cast.roll.total)
    else:
        send_spell(context, cast, aimed_spell(context, cast), targets)


def send_spell(
    context: HeroContext, cast: Casting, aimed: AimedSpell, targets: Sequence[Target]
) -> None:
    """Put a spell on its willing targets, and ask the others to resist it."""
    resisting = [target for target in targets if _resists(target, aimed)]
    if aimed.is_kept:
        update = {"is_on_others": True, "may_be_resisted": bool(resisting)}
        context.state.spells[aimed.key] = aimed.spell.model_copy(update=update)
    for target in (each for each in targets if each not in resisting):
        _accept(context.on(target.who), aimed, target)
    if resisting:
        skills, kind = DEFENSE_SKILLS[cast.kind], cast.kind
        open_attack(
            context, cast.roll, resisting, rules=_RULES, skills=skills, details=aimed, kind=kind
        )
    else:
        _confirm(context, aimed)


def _resists(target: Target, aimed: AimedSpell) -> bool:
    if aimed.use == "banish" and target.part:
        return False  # Its quality is the difficulty.
    return aimed.use in ALWAYS_RESISTED or not target.is_friend


def _accept(context: AnyContext, aimed: AimedSpell, target: Target) -> None:
    context.tell(f"Under a spell: {aimed.spell.title}")
    lowered = [] if target.part else resistance(context, aimed.spell.lore)
    effect = total("Effect", Source(aimed.spell.effect, "Effect"), *lowered)
    if lowered:
        context.tell(f"Effect {signed(effect.whole)} = {effect.arithmetic}.")
    _land(context, aimed, target.part, target.name, effect.whole, effect.whole)


def _resolve(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    # A campaign file gives the attacker a new key, but not the details.
    aimed = AimedSpell.model_validate(incoming.attack.details | {"caster": incoming.attack.by})
    name, caster = (
        incoming.attack.targets[incoming.target].name,
        attacker_of(context, incoming.attack),
    )
    if aimed.is_kept and not (caster and record_in(caster.state, aimed.key)):
        context.announce(f"The spell has ended before it reaches {name}.")
        return
    left = past_wards(context, incoming, shifts, aimed.spell.lore)
    _land(context, aimed, incoming.part, name, incoming.attack.total + left - shifts, left)


def _land(
    context: AnyContext, aimed: AimedSpell, part: str, name: str, effect: int, shifts: int
) -> None:
    """Apply a spell to one target, if its shifts and its Effect are enough."""
    if shifts < 0 or (aimed.charm and effect < 0):
        context.announce(f"The spell fails against {name}.")
    elif aimed.use == "banish":
        context.announce(
            f"{name} is {'sent back' if _banish(context, part, effect) else 'unmoved'}."
        )
    else:
        context.announce(f"The spell works on {name}.")
        if aimed.is_kept:
            _keep(context, aimed, name if part else "", effect, has_spin=shifts >= STYLE)


def _banish(context: AnyContext, part: str, effect: int) -> bool:
    if not part:
        context.state.out[context.actor.gauge_hit(STRESS).key] = "Taken out"
        return True
    ally = ally_with_gauge(context.actor, part)
    if not ally or ally.key not in context.state.summoned or effect < ally.companion.quality.whole:
        return False
    release(context.state, ally.key)
    return True


def _keep(
    context: AnyContext, aimed: AimedSpell, thing: str, effect: int, *, has_spin: bool
) -> None:
    """Write a spell on its target's sheet. `thing` names their companion, if it is on that."""
    spell = aimed.spell.model_copy(update={"effect": effect, "is_received": True})
    is_hero = isinstance(context.state, HeroState)
    if aimed.charm and not thing:
        put_on = put_on_me if is_hero else put_on_foe
        put_on(context, spell, aimed.charm, aimed.warded, aimed.key)
        return
    words, is_maneuver = spell.title, aimed.use.startswith("aspect")
    if is_maneuver:
        words = aimed.words or f"Touched by {spell.lore}"
    elif aimed.use.startswith("control"):
        words = "Obeys every command" if has_spin else "Owes one service"
        context.announce(f"Controlled: {words.lower()}.")
    aspect = put_aspect(
        context,
        context.who,
        f"{thing}: {words}" if thing else words,
        owner=aimed.caster,
        key=aimed.key,
        free_invokes=int(is_maneuver),
        is_boost=is_maneuver and not has_spin,
        lasts=spell.lasts,
    )
    if is_hero:
        context.state.spells[aimed.key] = spell
    context.tell(f"New aspect: “{aspect.text}”")


def _confirm(context: AnyContext, aimed: AimedSpell) -> None:
    """Keep the caster's record of a spell only if it is on somebody."""
    if spell := record_in(context.state, aimed.key):
        spell.may_be_resisted = False
        if not bearers(context, aimed.key):
            del context.state.spells[aimed.key]


def _finish(context: AnyContext, attack: OpenAttack) -> None:
    _confirm(context, AimedSpell.model_validate(attack.details))


AIMED_SPELLS = Subsystem(attack_rules={_RULES: AttackRules(_resolve, _finish)})
