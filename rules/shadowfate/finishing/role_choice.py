"""Choosing a role, archetype and metatype from the draft and the requested concept."""

from collections import Counter
from random import Random

from rules.engine.dealing import ROLE_GAP, deal
from rules.engine.entries import CatalogueEntry
from rules.engine.names import name_key
from rules.engine.picks import entries_of
from rules.engine.ruleset import is_forbidden
from rules.engine.wishes import Wishes, read_wishes
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.entries.abilities import GrantedStunt, Power, Spell, Stunt
from rules.shadowfate.entries.equipment import Implant, Vehicle, Weapon
from rules.shadowfate.entries.people import Archetype, Metatype, Skill, Template
from rules.shadowfate.finishing.entries import Alternatives, Background, RunnerRole

# Words outweigh any number of picks, and the draft's words outweigh the request's.
REQUEST_WEIGHT = 100
HIGH_CONCEPT_WEIGHT = 100_000
# What a phrase adds to the score that `Wishes` gives a role.
NAMED_ARCHETYPE, RULED_OUT = 6, -100
CODEX_WEIGHT = 50
WASTED_MAGIC_LETTER = 10
IDLE_ROLE = 10
FAVORED_METATYPE = 2

RoleChoice = tuple[RunnerRole, Archetype | None, Metatype | None]


def role_choices(runner: Runner, seed: int, wishes: Wishes) -> list[RoleChoice]:
    """Return each open archetype's likeliest role with each open metatype, the likeliest first."""
    concept, catalogue = runner.concept, runner.catalogue
    random = Random(f"{seed} casting")
    said = [(REQUEST_WEIGHT, wishes), (HIGH_CONCEPT_WEIGHT, _wishes_of_draft(runner))]
    used = _skills_in_use(runner)
    picked = _picked_names(runner) | _asked_names(wishes)

    def fit(role: RunnerRole) -> float:
        archetype = catalogue.get(Archetype, role.archetype)
        words = sum(weight * _role_score(role, archetype, text) for weight, text in said)
        picks = _shared_picks(concept, role, picked) + _shared_skills(role, used)
        is_idle = role.needs_additions and not concept.rules.our_additions
        return words + picks + _concept_fit(concept, archetype) - IDLE_ROLE * is_idle

    plain = {role: fit(role) for role in catalogue.all(RunnerRole)}
    featured = _featured_role(concept, plain, seed)
    fits = {r.slug: fit + (1 if r is featured else random.random()) for r, fit in plain.items()}
    roles = sorted(catalogue.all(RunnerRole), key=lambda role: -fits[role.slug])
    scored: list[tuple[float, float, RoleChoice]] = []
    for role, archetype in _archetypes(concept, roles):
        for metatype in _metatypes(concept):
            background = background_of(concept, metatype)
            named = sum(weight * _score(metatype, text) for weight, text in said)
            frequency = background.frequency if background else 1
            if metatype and metatype.name in role.metatypes:
                frequency *= FAVORED_METATYPE
            # The lowest of these draws is each metatype's in proportion to its frequency.
            draw = random.expovariate(frequency)
            scored.append((-fits[role.slug] - named, draw, (role, archetype, metatype)))
    return [choice for *_, choice in sorted(scored, key=lambda row: row[:2])]


def background_of(concept: Concept, metatype: Metatype | None) -> Background | None:
    backgrounds = concept.catalogue.all(Background)
    return next((b for b in backgrounds if metatype and b.metatype == metatype.name), None)


def skills_for_picks(runner: Runner) -> list[str]:
    """Return the skills that the runner's picks are used with."""
    skills = [stunt.skill for stunt in entries_of(runner.stunts.chosen)]
    for item in runner.gear.items:
        entry = item.picked.entry
        if isinstance(entry, Weapon):
            skills.append(entry.skill)
        elif isinstance(entry, Vehicle):
            skills.append("Pilot")
        elif item.kind == "weapon":
            skills.append(item.picked.pick.skill)
    skills += [power.subject for power in runner.magic.powers]
    if runner.magic.spells:
        skills += ["Enchanting" if runner.magic.only_prepares else "Sorcery", "Willpower"]
    found = (runner.catalogue.find(Skill, name) for name in skills)
    return list(dict.fromkeys(skill.name for skill in found if skill))


def _skills_in_use(runner: Runner) -> Counter[str]:
    used = Counter(dict.fromkeys(skills_for_picks(runner), 2))
    for name, rank in runner.ranks.by_name.items():
        used[name] += min(rank.bought, 4)
    for answer in runner.build.choices.model_dump().values():
        for name in answer if isinstance(answer, list) else [answer]:
            if skill := runner.catalogue.find(Skill, name):
                used[skill.name] += 2
    return +used


def _archetypes(
    concept: Concept, roles: list[RunnerRole]
) -> list[tuple[RunnerRole, Archetype | None]]:
    likeliest = {role.archetype: role for role in reversed(roles)}
    if concept.build.archetype.strip():
        name = concept.archetype.name if concept.archetype else ""
        return [(likeliest.get(name, roles[0]), concept.archetype)]
    open_to_all: list[tuple[RunnerRole, Archetype | None]] = [
        (likeliest.get(archetype.name, roles[0]), archetype)
        for archetype in concept.catalogue.all(Archetype)
        if _is_open(concept, archetype)
    ]
    return open_to_all or [(roles[0], None)]


def _metatypes(concept: Concept) -> list[Metatype | None]:
    if concept.build.metatype.strip():
        return [concept.metatype]
    return [kind for kind in concept.catalogue.all(Metatype) if _is_open(concept, kind)] or [None]


def _is_open(concept: Concept, template: Template) -> bool:
    """Return whether the chosen letters allow it, and the ruleset allows it and all it grants."""
    letter = concept.letter("metatype")
    if isinstance(template, Metatype) and letter and letter not in template.letters:
        return False
    needs = template.needs if isinstance(template, Archetype) else None
    if needs and concept.letter(needs.column) not in (None, *needs.letters):
        return False
    catalogue = concept.catalogue
    skills = (grant.skill for grant in template.free_ranks if grant.skill)
    entries: list[CatalogueEntry] = [template, *(catalogue.get(Skill, name) for name in skills)]
    if isinstance(template, Archetype):
        entries += [catalogue.get(GrantedStunt, name) for name in template.granted_stunts]
        entries += [catalogue.get(Implant, implant.name) for implant in template.granted_implants]
    return not any(is_forbidden(catalogue, entry) for entry in entries)


def _wishes_of_draft(runner: Runner) -> Wishes:
    """Return who the high concept says that the runner is, and what a mistyped archetype means."""
    text = runner.build.high_concept
    meant = runner.catalogue.closest(runner.build.archetype, Archetype)
    if meant and runner.concept.archetype is None:
        text += f". {meant.name}"
    return read_wishes(text, runner.catalogue, (Archetype, Metatype, RunnerRole, Background))


def _featured_role(concept: Concept, fits: dict[RunnerRole, float], seed: int) -> RunnerRole | None:
    """Deal an archetype from those that fit best, and then one of its roles."""
    names = [each.name for each in concept.catalogue.all(Archetype) if _is_open(concept, each)]
    names = [concept.archetype.name] if concept.archetype else names
    possible = {role: fit for role, fit in fits.items() if role.archetype in names}
    highest = max(possible.values(), default=0)
    best = [role for role, fit in possible.items() if fit > highest - 1]
    if not best:
        return None
    archetypes = list(dict.fromkeys(role.archetype for role in best))
    archetype = deal(archetypes, seed, "archetype", ROLE_GAP)
    roles = [role for role in best if role.archetype == archetype]
    return deal(roles, seed // len(archetypes), archetype, gap=len(roles))


def _score(entry: CatalogueEntry | None, wishes: Wishes) -> int:
    if entry is None:
        return 0
    return RULED_OUT if wishes.rejects(entry) else wishes.asks_for(entry)


def _role_score(role: RunnerRole, archetype: Archetype, wishes: Wishes) -> int:
    if wishes.rejects(role) or wishes.rejects(archetype):
        return RULED_OUT
    return wishes.score(role) + NAMED_ARCHETYPE * wishes.asks_for(archetype)


def _picked_names(runner: Runner) -> set[str]:
    build = runner.build
    picks = [*build.gear, *build.cyberware, *build.spells, *build.powers, *build.stunts]
    names = [pick.name for pick in (*picks, *build.rig.drones)]
    names += [build.rig.vehicle, *(aspect.text for aspect in build.aspects)]
    return {name_key(name) for name in names} - {""}


def _asked_names(wishes: Wishes) -> set[str]:
    kinds: tuple[type[CatalogueEntry], ...] = (Implant, Power, Spell, Stunt)
    return {name_key(entry.name) for kind in kinds for entry in wishes.asked(kind)}


def _shared_picks(concept: Concept, role: RunnerRole, picked: set[str]) -> int:
    """Count the draft's picks and aspects that the role would have chosen."""
    if not picked:
        return 0
    liked = [*role.stunts, *role.implants, *role.powers, *role.vehicles, *role.drones]
    liked += [*role.aspects, *role.troubles, *role.codes]
    for kit in (*role.gear, *role.spells):
        liked += concept.catalogue.get(Alternatives, kit).best
    return len(picked & {name_key(name) for name in liked})


def _shared_skills(role: RunnerRole, used: Counter[str]) -> float:
    """Score the ranks in use: for a role that wants the skill, and against one that does not."""
    return sum(amount * (role.wants.get(name, 0) - 2) for name, amount in used.items()) / 4


def _concept_fit(concept: Concept, archetype: Archetype) -> float:
    uses_magic = archetype.needs is not None and archetype.needs.column == "magic"
    wastes_letter = concept.letter("magic") not in (None, "E") and not uses_magic
    has_codex = archetype.needs_codex and any(aspect.codex for aspect in concept.build.aspects)
    return CODEX_WEIGHT * has_codex - WASTED_MAGIC_LETTER * wastes_letter
