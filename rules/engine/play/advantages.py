"""Creating an advantage, against a number or against someone's defense."""

from dataclasses import replace

from rules.engine.document import MAX_LINE, ShortText
from rules.engine.frozen import FrozenModel
from rules.engine.play.aspect_rules import Advantage
from rules.engine.play.aspects_in_play import (
    all_aspects_seen,
    find_aspect,
    is_public,
    place_of,
)
from rules.engine.play.attacking import attacker_of, open_attack
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.free_invokes import (
    ZONE_GONE,
    describe_invokes,
    give_to,
    of_a_side,
    owned_by,
    put_aspect,
)
from rules.engine.play.offers import Offer, choice
from rules.engine.play.playbook import AttackRules, Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.scene import SCENE, split_target
from rules.engine.play.table import Table
from rules.engine.play.targets import Target, targets_of
from rules.engine.refused import Refused

ADVANTAGE = "advantage"
"""The key of its `AttackRules`."""
NOBODY = "nobody"
_CHOOSE_AGAIN = "That is not in the scene any more. Choose again."


class AdvantagePlan(FrozenModel):
    """The aspect that someone rolls for."""

    bearer: ShortText
    zone: ShortText = ""
    text: ShortText
    existing: ShortText = ""
    """The key of the aspect, if it is there already."""
    may_backfire: bool = False
    """Whether a failure still makes the new aspect, for the other side."""


def plan_new(context: AnyContext, place: str, text: str, *, may_backfire: bool) -> AdvantagePlan:
    """Return the plan for a new aspect. An empty `place` is the roller. Raises `Refused`."""
    bearer, zone = split_target(place or context.who)
    if place and place not in _places(context.table, context.who):
        raise Refused(ZONE_GONE if bearer == SCENE and zone else _CHOOSE_AGAIN)
    return AdvantagePlan(bearer=bearer, zone=zone, text=text, may_backfire=may_backfire)


def plan_existing(context: AnyContext, key: str) -> AdvantagePlan:
    """Return the plan to add free invokes to an aspect that the roller sees. Raises `Refused`."""
    table, who = context.table, context.who
    aspect = find_aspect(table, key, is_gm=table.is_gms(who), own=who)
    if aspect is None or aspect.kind == "boost":
        raise Refused(_CHOOSE_AGAIN)
    return AdvantagePlan(bearer=aspect.bearer, zone=aspect.zone, text=aspect.text, existing=key)


def resister(context: AnyContext, plan: AdvantagePlan, chosen: str) -> Target | None:
    """Return who defends: whoever is chosen, or else an enemy that the aspect is put on."""
    if chosen == NOBODY or (not chosen and plan.bearer in (SCENE, context.who)):
        return None
    target = targets_of(context.table, context.who).get(chosen or plan.bearer)
    if chosen and (target is None or target.part):
        raise Refused(_CHOOSE_AGAIN)
    return target if target and (chosen or not (target.is_friend or target.is_out)) else None


def open_advantage(
    context: AnyContext, roll: Roll, target: Target, plan: AdvantagePlan, skill: str
) -> None:
    """Ask someone to defend against an advantage that is created with a skill."""
    skills = context.table.playbook.aspect_rules.resisting_skills(skill)
    what = "An advantage" if plan.existing else f"An advantage, “{plan.text}”"
    open_attack(context, roll, [target], rules=ADVANTAGE, skills=skills, details=plan, what=what)


def gain_advantage(
    context: AnyContext, plan: AdvantagePlan, shifts: int, against: str = ""
) -> None:
    """Give the roller, whose context this is, what their shifts earn. `against` resisted them."""
    table, who = context.table, context.who
    rules = table.playbook.aspect_rules
    earned = rules.advantage(shifts, is_new=not plan.existing, is_resisted=bool(against))
    if earned.is_the_other_sides and not (plan.existing or plan.may_backfire):
        earned = Advantage()
    existing = find_aspect(table, plan.existing, is_gm=True) if plan.existing else None
    is_there = plan.zone in ("", *table.scene.zones) and (
        plan.bearer == SCENE or table.find(plan.bearer)
    )
    is_open = not table.is_alone and (is_public(table, existing) if existing else True)
    say = context.announce if is_open and not table.is_hidden(plan.bearer) else context.tell
    if not earned.free_invokes or not is_there or (plan.existing and not existing):
        (context.announce if against else context.tell)("No advantage comes of it.")
        return
    # What play puts on a foe is public, so it must not repeat a secret of the stat block.
    is_secret = not is_open and existing and table.is_gms(plan.bearer)
    aspect = put_aspect(
        context,
        plan.bearer,
        "An aspect not yet revealed" if is_secret else plan.text,
        owner=who,
        free_invokes=earned.free_invokes,
        is_boost=earned.is_boost,
        zone=plan.zone,
    )
    aspect.adds_to = existing.name if existing else ""
    if earned.is_the_other_sides:
        other_side = of_a_side(is_gms=not table.is_gms(who))
        give_to(aspect, owned_by(table, against) if against else other_side)
    aspect.is_hostile = plan.bearer == (who if earned.is_the_other_sides else against)
    where = "" if table.is_alone else f" on {place_of(table, plan.bearer, plan.zone)}"
    kind = "" if existing else f"{rules.boost_name if earned.is_boost else 'New aspect'}: "
    say(f"{kind}“{plan.text}”{where}, with {describe_invokes(aspect)}.")


def with_places(offer: Offer, table: Table, who: str) -> Offer:
    """Return the form for an advantage with the places, aspects and people of the table."""
    known = {
        aspect.key: f"{aspect.text} ({place_of(table, aspect.bearer, aspect.zone)})"
        for aspect in all_aspects_seen(table, who)
        if aspect.kind != "boost"
    }
    words, *others = offer.inputs
    existing = choice("existing", "Or build on an aspect", {"": "No, a new one", **known})
    if table.is_alone:
        return replace(offer, inputs=(words, existing, *others))
    place = choice("place", "Put it on", _places(table, who), SCENE)
    people = {t.key: t.name for t in targets_of(table, who).values() if not (t.part or t.is_out)}
    usual = {"": "An enemy that it is on, or else nobody", NOBODY: "Nobody"}
    defender = choice("resisted_by", "Who defends", usual | people, rare=True)
    return replace(offer, inputs=(words, place, existing, *others, defender))


def _places(table: Table, who: str) -> dict[str, str]:
    if table.is_alone:
        return {}
    zones = {f"{SCENE}:{key}": zone.name for key, zone in table.scene.zones.items()}
    people = {t.key: t.name for t in targets_of(table, who).values() if not t.part}
    return {SCENE: "The scene", **zones, who: table.name(who)[:MAX_LINE], **people}


def resolve_advantage(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    plan = AdvantagePlan.model_validate(incoming.attack.details)
    if roller := attacker_of(context, incoming.attack):
        gain_advantage(roller, plan, shifts, against=context.who)
    if boost := context.table.playbook.aspect_rules.result("defend", -shifts).boost:
        context.add_aspect(boost, 1, boost=True)
        context.tell(f"Defending with style earns a boost: “{boost}”.")


ADVANTAGES = Subsystem(attack_rules={ADVANTAGE: AttackRules(resolve_advantage)})
