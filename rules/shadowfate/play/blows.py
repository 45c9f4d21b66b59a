"""An attack that deals damage, on its way from one sheet to another."""

from collections.abc import Sequence

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.frozen import FrozenModel
from rules.engine.numbers import Source, total
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.attacking import attacker_of, open_attack
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.offers import Gauge
from rules.engine.play.playbook import AttackRules, Subsystem
from rules.engine.play.report import STYLE, Roll
from rules.engine.play.targets import Target
from rules.shadowfate.astral import astral_armor
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.abilities import Element
from rules.shadowfate.play import elements
from rules.shadowfate.play.defense_kinds import ASTRAL, DEFENSES
from rules.shadowfate.play.forced_wounds import force_wound
from rules.shadowfate.play.hits import hit_size
from rules.shadowfate.play.opponents import gain_boost, inflict_aspect, is_machine
from rules.shadowfate.play.state import PHYSICAL, STUN

BLOW = "blow"
UNKNOWN_KIND = "This game has no such attack. Ignore it."


class Blow(FrozenModel):
    """What an attack does if it ties or beats the defense."""

    weapon: SignedNumber = 0
    ap: SignedNumber = 0
    track: str = PHYSICAL
    element: Element | None = None
    is_fixed: bool = False
    """Whether the hit is the weapon rating alone, whatever the shifts."""
    meets_armor: bool = False
    """Whether armor counts, even against a kind of attack that usually ignores it."""
    hits_both_tracks: bool = False
    origin: ShortText = ""
    """The hit's `origin`."""
    by_part: ShortText = ""
    """The gauge of the drone, vehicle or spirit that strikes, if the attacker does not."""
    style_bonus: SignedNumber = 0
    """The shifts that it gains if it has style."""
    takes_boost: bool = False
    """Whether it trades a shift for a boost if it has style."""
    style_aspect: ShortText = ""
    """The aspect that it trades a shift for if it has style, in place of that boost."""
    called_shot: ShortText = ""
    """An aspect that it inflicts if it beats the defense."""
    pins: ShortText = ""
    """The same, for one that lasts only until the target's next turn ends."""
    forces_wound: bool = False
    """Whether the attacker's stunt may turn its hit into a mild consequence."""
    is_ramming: bool = False
    ramming_relief: Count = 0


def open_blow(
    context: AnyContext,
    roll: Roll,
    targets: Sequence[Target],
    blow: Blow,
    kind: str,
    *,
    is_area: bool = False,
    skills: Sequence[str] = (),
) -> None:
    """Send a runner's or a foe's attack to its targets. `kind` is a key of `DEFENSES`.

    `skills` are those that defend against it, if not all of its kind's.
    """
    open_attack(
        context,
        roll,
        targets,
        rules=BLOW,
        skills=skills or DEFENSES[kind].skills,
        details=blow,
        kind=kind,
        is_area=is_area,
    )


def is_reached(context: AnyContext, incoming: Incoming, shifts: int, *, needs_life: bool) -> bool:
    """Return whether an attack gets to its target. If it does not, tell the table why."""
    attack, part = incoming.attack, incoming.part
    name = attack.targets[incoming.target].name
    if part and part not in context.actor.gauges:
        context.announce(f"{name} is not there any more.")
    elif shifts < 0:
        context.announce(f"{attack.by_name} misses {name}.")
    elif needs_life and is_machine(context.actor, part):
        context.announce(f"That does nothing to {name}.")
    else:
        return True
    return False


def land_blow(context: AnyContext, incoming: Incoming, blow: Blow, shifts: int) -> None:
    """Apply a blow that has tied or beaten the defense to its target."""
    attack, part = incoming.attack, incoming.part
    attacker, name = attacker_of(context, attack), attack.targets[incoming.target].name
    has_style = shifts >= STYLE
    shifts += blow.style_bonus if has_style else 0
    trades_a_shift = has_style and bool(blow.style_aspect or blow.takes_boost)
    is_hurt = _deal_damage(context, incoming, blow, shifts - trades_a_shift)
    context.announce(f"{attack.by_name} {'hits' if is_hurt else 'does no harm to'} {name}.")
    if attacker and (not is_hurt or (trades_a_shift and not blow.style_aspect)):
        context.announce(f"{attack.by_name} gets a boost.")
        gain_boost(attacker)
    if trades_a_shift and blow.style_aspect:
        inflict_aspect(context, part, attack.by, blow.style_aspect, 1)
    if shifts > 0 and blow.called_shot:
        inflict_aspect(context, part, attack.by, blow.called_shot)
    if shifts > 0 and blow.pins:
        inflict_aspect(context, part, attack.by, blow.pins, lasts="turn")
    if is_hurt and blow.element and context.table.house_rules.damage_types:
        elements.leave_on_target(context, part, blow.element, attack.by)
    if attacker and blow.is_ramming and is_machine(context.actor, part):
        _crash(attacker, blow, shifts)


def _deal_damage(context: AnyContext, incoming: Incoming, blow: Blow, shifts: int) -> bool:
    """Add the blow's hits to the target's sheet, and return whether there are any."""
    actor, attack, part = context.actor, incoming.attack, incoming.part
    tracks = (PHYSICAL, STUN) if blow.hits_both_tracks else (blow.track,)
    if blow.element == "Electricity" and context.table.house_rules.damage_types:
        tracks = (PHYSICAL if is_machine(actor, part) else STUN,)
    if tracks == (STUN,) and is_machine(actor, part):
        context.tell("Stun damage does nothing to a machine.")
        return False
    is_hurt = False
    for key in dict.fromkeys(actor.gauge_hit(part or track).key for track in tracks):
        gauge = actor.gauge(key)
        armor = _armor(actor, gauge, attack.kind, blow)
        hit = hit_size(0 if blow.is_fixed else shifts, blow.weapon, armor, blow.ap)
        if hit.value <= 0:
            context.tell(f"No harm to {gauge.label} ({hit.arithmetic}).")
            continue
        context.tell(f"A hit of {hit} on {gauge.label} = {hit.arithmetic}.")
        if not (blow.forces_wound and force_wound(context, attack, gauge, hit.whole)):
            context.add_hit(hit.whole, key, attack.by_name, origin=blow.origin)
        is_hurt = True
    return is_hurt


def _armor(actor: AnyActor, gauge: Gauge, kind: str, blow: Blow) -> int:
    if kind == ASTRAL:
        is_runner = gauge.is_body and isinstance(actor.details, Runner)
        return astral_armor(actor.details) if is_runner else 0
    is_dodged = get_or_refuse(DEFENSES, kind, UNKNOWN_KIND).is_dodged
    return gauge.armor if is_dodged or blow.meets_armor else 0


def _crash(attacker: AnyContext, blow: Blow, shifts: int) -> None:
    hit = total("Hit", Source(shifts, "shifts"), Source(-blow.ramming_relief, "for a stunt"))
    if hit.value > 0 and (gauge := attacker.actor.gauges.get(blow.by_part)):
        attacker.tell(f"A hit of {hit} on {gauge.label} = {hit.arithmetic}.")
        attacker.add_hit(hit.whole, gauge.key, "the crash")


def _resolve(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    blow = Blow.model_validate(incoming.attack.details)
    if is_reached(context, incoming, shifts, needs_life=incoming.attack.kind in ("threat", ASTRAL)):
        land_blow(context, incoming, blow, shifts)


BLOWS = Subsystem(attack_rules={BLOW: AttackRules(_resolve)})
