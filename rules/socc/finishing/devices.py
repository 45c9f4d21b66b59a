"""Cyberware, gadgets, talismans and artifacts, built until no improvement is left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.engine.autofill import Operations, merge
from rules.engine.clashes import Held
from rules.engine.names import name_key, same_name
from rules.engine.ruleset import is_forbidden
from rules.socc.derived import Device
from rules.socc.devices import PATH
from rules.socc.entries.abilities import DeviceGrant, Stunt
from rules.socc.entries.equipment import Grade, Improvement, SampleDevice, SampleImprovement
from rules.socc.finishing.autofill import HeroAutofill
from rules.socc.finishing.entries import Blueprint
from rules.socc.finishing.stunts import best_skills, complete_own_stunt, top_skill
from rules.socc.fitted import Fitted, listed_names

WORTH_A_DEVICE = 2
"""The least rank of a skill that is worth a device."""
STURDIER = ("Rugged", "Armored", "Miniaturization", "Rugged")


@dataclass
class _Plan:
    """A device, the player's or a new one, and what is to be fitted to it."""

    stunt: Stunt
    blueprint: Blueprint | None
    device: Device | None = None
    parts: list[SampleImprovement] = field(default_factory=list)

    @property
    def promised(self) -> Sequence[SampleImprovement]:
        return self.blueprint.improvements if self.blueprint else ()

    @property
    def fitted(self) -> list[SampleImprovement]:
        return (_parts_of(self.device) if self.device else []) + self.parts


def _parts_of(device: Device) -> list[SampleImprovement]:
    known = ((picked.entry, picked.subject) for picked in device.improvements if picked.entry)
    return [SampleImprovement(name=entry.name, subject=subject) for entry, subject in known]


def fill_devices(auto: HeroAutofill) -> None:
    theirs = auto.hero.workshop.devices
    auto.attempt_each(edit for device in theirs for edit in _complete(auto, device))
    plans = []
    for stunt in auto.catalogue.all(Stunt):
        if stunt.devices:
            plans += _plans_for(auto, stunt, stunt.devices)
    auto.attempt_each(_build(auto, plan) for plan in plans)


def fill_grade(auto: HeroAutofill) -> None:
    workshop = auto.hero.workshop
    if not workshop.has_cyberware:
        return
    implants = [device for device in workshop.devices if device.is_cyberware]
    connects = any(picked.pick.interface for device in implants for picked in device.improvements)
    liked = auto.allowed(Grade, auto.shuffled(auto.role.grades, "grade"))
    grades = [g for g in (*liked, *auto.allowed(Grade)) if g.allows_interface or not connects]
    grades.sort(key=lambda grade: not auto.suits(grade))
    blueprints = (auto.catalogue.find(Blueprint, device.name) for device in implants)
    if not all(blueprint and blueprint.can_be_grown for blueprint in blueprints):
        grades.sort(key=lambda grade: not grade.allows_interface)
    grades.sort(key=lambda grade: (auto.wishes.rejects(grade), not auto.wishes.asks_for(grade)))
    if grades:
        auto.attempt(auto.new_texts(("build",), cyberware_grade=grades[0].name))


def _plans_for(auto: HeroAutofill, stunt: Stunt, grant: DeviceGrant) -> list[_Plan]:
    hero, takes = auto.hero, auto.hero.stunts.takes(stunt.name)
    made = [device for device in hero.workshop.devices if device.stunt is stunt]
    if not made and not takes:
        return []
    blueprints = _blueprints(auto, stunt)
    plans = [_Plan(stunt, _blueprint_of(auto, device, blueprints), device) for device in made]
    unused = [b for b in blueprints if not any(_clash(b, plan) for plan in plans)]
    if grant.pooled:
        left = int(hero.workshop.budgets[stunt.name].left)
        return _share_out(auto, stunt, plans, unused, left)

    plans += [_Plan(stunt, next(iter(unused[n:]), None)) for n in range(takes - len(made))]
    allowance = grant.improvements + hero.stunts.boost(stunt.name, "improvements")
    for plan in plans[:takes]:
        left = allowance - (plan.device.cost if plan.device else 0)
        _top_up(auto, [plan], left - _fit(auto, plan, plan.promised, left))
    return plans


def _share_out(
    auto: HeroAutofill, stunt: Stunt, plans: list[_Plan], unused: list[Blueprint], left: int
) -> list[_Plan]:
    """Spend a budget that devices share: on the player's, then on new ones, then on extras."""
    for plan in plans:
        left -= _fit(auto, plan, plan.promised, left)
    tools = auto.role.tools
    for blueprint in unused:
        has_tool = any(plan.blueprint and plan.blueprint.name in tools for plan in plans)
        is_spare_tool = has_tool and blueprint.name in tools
        is_second_focus = bool(plans) and not (stunt.devices and stunt.devices.body_parts)
        if is_spare_tool or is_second_focus or any(_clash(blueprint, plan) for plan in plans):
            continue
        if not auto.suits(blueprint, [Held(plan.blueprint) for plan in plans if plan.blueprint]):
            continue
        plan = _Plan(stunt, blueprint)
        cost = _fit(auto, plan, blueprint.improvements, left)
        if left > 0 and len(plan.parts) == len(blueprint.improvements):
            plans.append(plan)
            left -= cost
    if left > 0 and not plans:
        plans.append(_Plan(stunt, None))
    _top_up(auto, plans, left)
    return plans


def _blueprints(auto: HeroAutofill, stunt: Stunt) -> list[Blueprint]:
    """Return the blueprints that this character may have, the role's own first."""
    hero, role = auto.hero, auto.role
    grades = [hero.workshop.grade] if hero.workshop.grade else _grades(auto)
    allowed = [grade for grade in grades if not is_forbidden(auto.catalogue, grade)]
    is_bioware = not any(grade.allows_interface for grade in grades)

    def is_possible(blueprint: Blueprint) -> bool:
        connects = any(part.interface for part in (*blueprint.improvements, *blueprint.extras))
        has_grade = any(grade.allows_interface or not connects for grade in allowed)
        is_banned = blueprint.sample and not auto.allowed(SampleDevice, [blueprint.sample])
        is_wanted = auto.suits(blueprint) and not auto.wishes.rejects(blueprint)
        return is_wanted and not is_banned and (has_grade or not blueprint.body_part)

    def merit(blueprint: Blueprint) -> tuple[bool, ...]:
        is_useful = not blueprint.skill or hero.pyramid.rank(blueprint.skill) >= WORTH_A_DEVICE
        # Chrome makes a caster harder to heal and to help with magic.
        suits = not (auto.persona.casts and blueprint.body_part)
        is_misfit = is_bioware and blueprint.body_part and not blueprint.can_be_grown
        is_usual = blueprint.name in role.devices
        is_asked = auto.wishes.asks_for(blueprint)
        is_asked_sort = bool(blueprint.body_part) and auto.wishes.asks_for_any(Grade)
        is_tool = blueprint.name in role.tools
        return is_asked, not is_misfit, is_tool, is_useful, is_asked_sort, is_usual, suits

    of_stunt = [_adapted(auto, b) for b in auto.catalogue.all(Blueprint) if b.stunt == stunt.name]
    return sorted(filter(is_possible, auto.shuffled(of_stunt, stunt.name)), key=merit, reverse=True)


def _adapted(auto: HeroAutofill, blueprint: Blueprint) -> Blueprint:
    """Return the blueprint, with its extras in place of a swap to a skill that is no better."""
    rank = auto.hero.pyramid.rank
    useful = tuple(
        part
        for part in blueprint.improvements
        if not part.instead_of or rank(part.skill) > rank(part.instead_of)
    )
    if useful == blueprint.improvements:
        return blueprint
    parts = (*useful, *blueprint.extras)
    return blueprint.model_copy(update={"improvements": parts, "extras": (), "sample": ""})


def _grades(auto: HeroAutofill) -> list[Grade]:
    """Return the grades that the concept names, or else those that the character has use for."""
    grades = auto.choosable(Grade)
    return auto.asked(Grade) or list(filter(auto.suits, grades)) or grades


def _blueprint_of(
    auto: HeroAutofill, device: Device, blueprints: Sequence[Blueprint]
) -> Blueprint | None:
    """Return the blueprint that a device matches by name or, if unnamed, by improvements."""
    alike = [b for b in blueprints if same_name(b.body_part, device.item.body_part)]
    if device.item.name.strip():
        return next((b for b in alike if device.name in (b.name, *b.models)), None)
    has = {(p.entry.name, name_key(p.subject)) for p in device.improvements if p.entry}
    for blueprint in auto.shuffled(alike[:2], device.ref) + alike:
        parts = (*blueprint.improvements, *blueprint.extras)
        if has <= {(part.name, name_key(part.subject)) for part in parts}:
            return blueprint
    return None


def _clash(blueprint: Blueprint, plan: _Plan) -> bool:
    """Return whether it would be the same device again, or take the same place in the body."""
    part = plan.device.item.body_part if plan.device else ""
    part = part or (plan.blueprint.body_part if plan.blueprint else "")
    return blueprint is plan.blueprint or bool(part and same_name(part, blueprint.body_part))


def _fit(auto: HeroAutofill, plan: _Plan, parts: Sequence[SampleImprovement], left: int) -> int:
    """Fit each part that is new, allowed and affordable, and return what they cost."""
    spent = 0
    for part in parts:
        entry = auto.catalogue.get(Improvement, part.name)
        if entry.subject and entry.subject.required and not part.subject:
            subject = next(_subjects(auto, entry, plan.fitted), "")
            if not subject:
                continue
            part = part.model_copy(update={"subject": subject})
        is_repeat = (part.name, part.subject) in [(p.name, p.subject) for p in plan.fitted]
        needs = entry.needs_stunt or entry.useless_without
        is_usable = (not needs or auto.hero.stunts.takes(needs)) and auto.suits(entry)
        is_affordable = spent + entry.cost <= left
        if (
            is_usable
            and is_affordable
            and not is_repeat
            and not is_forbidden(auto.catalogue, entry)
        ):
            plan.parts.append(part)
            spent += entry.cost
    return spent


def _top_up(auto: HeroAutofill, plans: Sequence[_Plan], left: int) -> None:
    for plan in plans:
        left -= _fit(auto, plan, plan.blueprint.extras if plan.blueprint else (), left)
    for plan in plans:
        sort = plan.stunt.devices.makes if plan.stunt.devices else None
        special = [i.name for i in auto.allowed(Improvement) if i.only_on == sort]
        names = [*auto.shuffled(special, "improvements"), *STURDIER]
        left -= _fit(auto, plan, [SampleImprovement(name=name) for name in names], left)
    for sturdier in auto.allowed(Improvement, STURDIER)[:1]:
        for plan in plans[:1]:
            plan.parts += [SampleImprovement(name=sturdier.name)] * left


def _subjects(
    auto: HeroAutofill, entry: Improvement, fitted: Sequence[SampleImprovement]
) -> Iterator[str]:
    """Yield the best skills or lores for which the device does not have this improvement yet."""
    hero = auto.hero
    lores = sorted((lore for lore in hero.lores.listed if lore.rank), key=lambda lore: -lore.rank)
    is_for_skill = entry.subject and entry.subject.any_skill
    names = best_skills(hero.pyramid) if is_for_skill else [lore.name for lore in lores]
    used = {name_key(part.subject) for part in fitted if part.name == entry.name}
    return (name for name in names if name_key(name) not in used)


def _build(auto: HeroAutofill, plan: _Plan) -> Operations:
    blueprint, device = plan.blueprint, plan.device
    name = _name(auto, plan)
    parts = [part.model_dump() for part in plan.parts]
    if device:
        edit = auto.new_texts(device.path, name=name)
        return edit + merge(auto.new_item((*device.path, "improvements"), **part) for part in parts)
    design = blueprint.model_dump(include={"body_part", "sample"}) if blueprint else {}
    if blueprint and {p.name for p in blueprint.improvements} <= {p.name for p in plan.parts}:
        design["text"] = blueprint.text
    return auto.new_item(PATH, name=name, stunt=plan.stunt.name, improvements=parts, **design)


def _name(auto: HeroAutofill, plan: _Plan) -> str:
    dice, sort = auto.dice(plan.device.ref if plan.device else "model"), plan.stunt.devices
    if sort and sort.makes == "talisman" and auto.persona.tradition:
        return dice.choice(auto.persona.tradition.talismans)
    if plan.blueprint:
        return auto.expand(dice.choice(plan.blueprint.models or (plan.blueprint.name,)))
    part = plan.device.item.body_part.strip().lower() if plan.device else ""
    return auto.expand("{maker} custom ") + (part or (sort.makes if sort else "device"))


def _complete(auto: HeroAutofill, device: Device) -> Iterator[Operations]:
    fitted = _parts_of(device)
    for picked in device.improvements:
        yield complete_own_stunt(auto, picked, top_skill(auto))
        entry = picked.entry
        if entry and entry.subject and entry.subject.required and not picked.subject:
            subject = next(_subjects(auto, entry, fitted), entry.subject.example)
            fitted.append(SampleImprovement(name=entry.name, subject=subject))
            yield auto.new_texts(picked.path, subject=subject)
        yield _new_skill(auto, picked)


def _new_skill(auto: HeroAutofill, fitted: Fitted) -> Operations:
    """Return an edit that picks an improvement's skill, unless its words leave that in doubt."""
    entry = fitted.entry
    if entry is None or entry.skill is None or fitted.skill:
        return []
    if not fitted.subject:
        listed = listed_names(auto.catalogue, entry.skill)
        return auto.new_texts(fitted.path, skill=max(listed, key=auto.hero.pyramid.rank))
    for blueprint in auto.catalogue.all(Blueprint):
        for part in (*blueprint.improvements, *blueprint.extras):
            if part.name == entry.name and same_name(part.subject, fitted.subject):
                return auto.new_texts(fitted.path, skill=part.skill, instead_of=part.instead_of)
    return []
