"""Which role and metatype a draft and a brief point to."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from rules.engine.finishing import FinishRequest
from rules.engine.names import name_key
from rules.engine.picks import entries_of
from rules.shadowfate.derived import Concept, Runner
from rules.shadowfate.entries.abilities import GrantedStunt
from rules.shadowfate.entries.equipment import Implant, Vehicle, Weapon
from rules.shadowfate.entries.people import Archetype, Metatype, Skill, Template
from rules.shadowfate.finishing.autofill import dealt, is_barred
from rules.shadowfate.finishing.entries import Kit, Role, Roots

# Words outweigh any number of picks, and the draft's words outweigh the brief's.
BRIEF_WEIGHT = 100
HIGH_CONCEPT_WEIGHT = 1_000
WASTED_MAGIC_LETTER = 10
FAVORED_METATYPE = 2

Casting = tuple[Role, Archetype | None, Metatype | None]


def castings(runner: Runner, request: FinishRequest) -> list[Casting]:
    """Each open archetype's likeliest role with each open metatype, the likeliest first."""
    concept, catalogue = runner.concept, runner.catalogue
    random = Random(f"{request.seed} casting")
    texts = [(BRIEF_WEIGHT, request.concept), (HIGH_CONCEPT_WEIGHT, runner.build.high_concept)]
    if concept.archetype is None and (
        meant := catalogue.closest(runner.build.archetype, Archetype)
    ):
        texts.append((HIGH_CONCEPT_WEIGHT, meant.name))
    said = [(weight, _phrases(text)) for weight, text in texts if text.strip()]
    used, picked = _skills_in_use(runner), _picked_names(runner)

    featured = dealt(catalogue.all(Role), request.seed)

    def fit(role: Role) -> float:
        archetype = catalogue.get(Archetype, role.archetype)
        words = sum(weight * _role_mentions(role, archetype, phrases) for weight, phrases in said)
        picks = _shared_picks(concept, role, picked) + _shared_skills(role, used)
        chance = 1 if role is featured else random.random()
        return words + picks + _concept_fit(concept, archetype) + chance

    fits = {role.slug: fit(role) for role in catalogue.all(Role)}
    roles = sorted(catalogue.all(Role), key=lambda role: -fits[role.slug])
    scored: list[tuple[float, float, Casting]] = []
    for role, archetype in _archetypes(concept, roles):
        for metatype in _metatypes(concept):
            roots = roots_of(concept, metatype)
            names = (roots.metatype, *roots.aliases) if roots else ()
            named = sum(weight * _mentions(names, phrases) for weight, phrases in said)
            frequency = roots.frequency if roots else 1
            if metatype and metatype.name in role.metatypes:
                frequency *= FAVORED_METATYPE
            # The lowest of these draws is each metatype's in proportion to its frequency.
            draw = random.expovariate(frequency)
            scored.append((-fits[role.slug] - named, draw, (role, archetype, metatype)))
    return [casting for *_, casting in sorted(scored, key=lambda row: row[:2])]


def roots_of(concept: Concept, metatype: Metatype | None) -> Roots | None:
    everyone = concept.catalogue.all(Roots)
    return next((roots for roots in everyone if metatype and roots.metatype == metatype.name), None)


def skills_for_picks(runner: Runner) -> list[str]:
    """The skills without which the runner's picks would be ornaments."""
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
        skills += ["Sorcery", "Willpower"]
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


def _archetypes(concept: Concept, roles: list[Role]) -> list[tuple[Role, Archetype | None]]:
    likeliest = {role.archetype: role for role in reversed(roles)}
    if concept.build.archetype.strip():
        name = concept.archetype.name if concept.archetype else ""
        return [(likeliest.get(name, roles[0]), concept.archetype)]
    open_to_all: list[tuple[Role, Archetype | None]] = [
        (likeliest.get(archetype.name, roles[0]), archetype)
        for archetype in concept.catalogue.all(Archetype)
        if _is_open(concept, archetype)
    ]
    return open_to_all or [(roles[0], None)]


def _metatypes(concept: Concept) -> list[Metatype | None]:
    if concept.build.metatype.strip():
        return [concept.metatype]
    return [each for each in concept.catalogue.all(Metatype) if _is_open(concept, each)] or [None]


def _is_open(concept: Concept, template: Template) -> bool:
    """Whether the campaign allows it and all that comes with it, and the chosen letters do."""
    letter = concept.letter("metatype")
    if isinstance(template, Metatype) and letter and letter not in template.letters:
        return False
    needs = template.needs if isinstance(template, Archetype) else None
    if needs and concept.letter(needs.column) not in (None, *needs.letters):
        return False
    catalogue = concept.catalogue
    if not catalogue.forbidden:
        return True
    brought = [catalogue.get(Skill, grant.skill) for grant in template.free_ranks if grant.skill]
    granted = template.granted_stunts if isinstance(template, Archetype) else ()
    implants = template.granted_implants if isinstance(template, Archetype) else ()
    entries = [
        template,
        *brought,
        *(catalogue.get(GrantedStunt, name) for name in granted),
        *(catalogue.get(Implant, implant.name) for implant in implants),
    ]
    return not any(is_barred(catalogue, entry) for entry in entries)


def _phrases(text: str) -> set[str]:
    """Every run of up to three words, in the singular too."""
    words = [name_key(word) for word in re.findall(r"\w+", text)]
    runs = {
        "".join(words[start : start + length])
        for start in range(len(words))
        for length in (1, 2, 3)
    }
    return runs | {run.removesuffix("s") for run in runs}


def _mentions(names: Iterable[str], phrases: set[str]) -> int:
    """Longer names count for more, so that "mystic adept" does not make an Adept."""
    return max((len(name.split()) for name in names if name_key(name) in phrases), default=0)


def _role_mentions(role: Role, archetype: Archetype, phrases: set[str]) -> int:
    own = max(2 * _mentions([role.name], phrases), _mentions(role.words, phrases))
    return own + 3 * _mentions((archetype.name, *archetype.aliases), phrases)


def _picked_names(runner: Runner) -> set[str]:
    build = runner.build
    picks = [*build.gear, *build.cyberware, *build.spells, *build.powers, *build.stunts]
    names = [pick.name for pick in (*picks, *build.rig.drones)]
    names += [build.rig.vehicle, *(aspect.text for aspect in build.aspects)]
    return {name_key(name) for name in names} - {""}


def _liked(concept: Concept, role: Role) -> Iterator[str]:
    for name in (*role.gear, *role.spells):
        yield from concept.catalogue.get(Kit, name).best
    yield from (*role.stunts, *role.implants, *role.powers, *role.vehicles, *role.drones)
    yield from (*role.aspects, *role.troubles, *role.codes)


def _shared_picks(concept: Concept, role: Role, picked: set[str]) -> int:
    return len(picked & {name_key(name) for name in _liked(concept, role)}) if picked else 0


def _shared_skills(role: Role, used: Counter[str]) -> float:
    """Ranks count for a role that prizes the skill, and against one with no use for it."""
    return sum(amount * (role.wants.get(name, 0) - 2) for name, amount in used.items()) / 4


def _concept_fit(concept: Concept, archetype: Archetype) -> float:
    build = concept.build
    uses_magic = archetype.needs is not None and archetype.needs.column == "magic"
    fit = 0
    if concept.letter("magic") not in (None, "E") and not uses_magic:
        fit -= WASTED_MAGIC_LETTER
    if archetype.needs_codex and any(aspect.codex for aspect in build.aspects):
        fit += BRIEF_WEIGHT // 2
    return fit
