"""Spells and adept powers, which share one pool."""

from collections.abc import Iterator, Sequence

from rules.engine.document import SubjectPick
from rules.engine.entries import PickSubject
from rules.engine.numbers import Budget, Number, Source, total
from rules.engine.options import Option, add_option, set_option, unaffordable
from rules.engine.picks import (
    Picked,
    entries_of,
    missing_subject,
    resolve,
    subject_faults,
    unknown_picks,
)
from rules.engine.problems import UNSPENT, Fault, Problem, Rule
from rules.engine.wording import count, format_number
from rules.shadowfate.derived import Concept, Magic, Ranks, Runner
from rules.shadowfate.entries.abilities import Power, Spell, SpellKeyword, Stunt
from rules.shadowfate.entries.people import Skill
from rules.shadowfate.keywords import tags

MAGIC = Rule("magic")
SPELLS = ("build", "spells")
POWERS = ("build", "powers")
POOL = ("build", "magic")
SPELL_COST = 1

Learned = Picked[Spell | Power | Stunt, SubjectPick]


def derive_magic(concept: Concept, ranks: Ranks) -> Magic:
    archetype = concept.archetype
    spells = resolve(concept.catalogue, Spell, concept.build.spells, SPELLS)
    powers = resolve(concept.catalogue, Power, concept.build.powers, POWERS)
    pool = Number("Magic pool")
    if concept.has_special("Magic"):
        pool = total("Magic pool", Source(1, "base"), Source(ranks.of("Special"), "Magic"))
    spent = len(entries_of(spells)) * SPELL_COST + sum(power.cost for power in entries_of(powers))
    casts = ranks.by_name["Sorcery"].unlocked
    prepares = concept.rules.our_additions and ranks.by_name["Enchanting"].unlocked
    return Magic(
        pool=Budget("magic", pool, spent, POOL),
        spells=spells,
        powers=powers,
        learns_spells=bool(archetype and archetype.spells and (casts or prepares)),
        learns_powers=bool(archetype and archetype.powers),
        only_prepares=prepares and not casts,
    )


def check_magic(runner: Runner) -> Iterator[Problem]:
    magic = runner.magic
    if runner.concept.has_special("Magic") and runner.ranks.of("Special") < 1:
        message = "The Awakened need Magic 1 or more."
        advice = "Spend a resource point on it."
        yield MAGIC.error("no-rank", runner.ranks.by_name["Special"].path, message, advice=advice)

    yield from unknown_picks(runner.catalogue, magic.spells, Spell)
    yield from unknown_picks(runner.catalogue, magic.powers, Power)
    yield from _check_list(runner, magic.spells)
    yield from _check_list(runner, magic.powers)

    pool = magic.pool
    if not (magic.learns_spells or magic.learns_powers):
        return
    if pool.over:
        message = (
            f"Spells and powers cost {format_number(pool.spent)}, {format_number(pool.over)} more "
            f"than your pool of {pool.total}."
        )
        advice = "Remove one, or raise Magic."
        yield MAGIC.error("overspent", POOL, message, pool.over, advice=advice)
    elif pool.left:
        message = f"{count(pool.left, 'point')} of your Magic pool to spend."
        yield MAGIC.hint(UNSPENT, POOL, message, pool.left)


def spell_options(runner: Runner, about: str) -> Iterator[Option]:
    known = entries_of(runner.magic.spells)
    for spell in runner.catalogue.all(Spell):
        faults = [*_faults(runner, spell, known), *unaffordable(runner.magic.pool, SPELL_COST)]
        labels = tags(runner.catalogue, spell.tags(), SpellKeyword)
        has_it = spell in known
        yield add_option(spell, SPELLS, faults, selected=has_it, group=spell.category, tags=labels)


def power_options(runner: Runner, about: str) -> Iterator[Option]:
    known = entries_of(runner.magic.powers)
    for power in runner.catalogue.all(Power):
        faults = [*_faults(runner, power, known), *unaffordable(runner.magic.pool, power.cost)]
        yield add_option(power, POWERS, faults, selected=power in known)


def subject_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield the subjects open to the pick that `about` names, unless it takes free text."""
    learned: list[Learned] = [*runner.magic.spells, *runner.magic.powers, *runner.stunts.chosen]
    for picked in learned:
        subject = picked.entry.subject if picked.entry else None
        if picked.ref != about or subject is None:
            continue
        names = list(subject.options)
        if subject.any_skill:
            ranks = runner.ranks.by_name.values()
            names = [rank.label for rank in ranks if rank.skill.pool == "skills" and rank.unlocked]
        for name in names:
            faults = _subject_faults(runner, subject, name, picked, learned)
            yield set_option(name, (*picked.path, "subject"), picked.pick.subject, faults)


def _faults(
    runner: Runner, entry: Spell | Power, others: Sequence[Spell | Power]
) -> Iterator[Fault]:
    advice = "Remove it, or change your archetype."
    if isinstance(entry, Spell) and not runner.magic.learns_spells:
        skills = "Sorcery or Enchanting" if runner.concept.rules.our_additions else "Sorcery"
        reason = f"spells need a Mage, a Mystic Adept or an Aspected Mage who chose {skills}"
        yield Fault("archetype", reason, advice)
    if isinstance(entry, Power) and not runner.magic.learns_powers:
        yield Fault("archetype", "powers need an Adept or a Mystic Adept", advice)
    if entry in others and entry.subject is None:
        yield Fault("repeated", "you already have it")
    elif isinstance(entry, Power) and entry.family:
        for other in others:
            if isinstance(other, Power) and other.family == entry.family:
                yield Fault("family", f"it cannot be taken with {other.name}", "Keep one.")
                return


def _subject_faults(
    runner: Runner, subject: PickSubject, value: str, picked: Learned, others: Sequence[Learned]
) -> Iterator[Fault]:
    yield from subject_faults(subject, value, picked, others)
    if subject.is_lenient or not subject.any_skill:
        return
    skill = runner.catalogue.find(Skill, value)
    if skill is None or skill.pool != "skills":
        yield Fault("subject", "it is for a skill, not an attribute or resource", "Choose a skill.")
    elif (short := subject.min_rank - runner.ranks.of(skill.name)) > 0:
        reason = f"it needs {skill.name} at rank {subject.min_rank} or more"
        yield Fault("subject", reason, f"Raise it by {short}, or choose another skill.", short)


def _check_list(
    runner: Runner, learned: Sequence[Picked[Spell | Power, SubjectPick]]
) -> Iterator[Problem]:
    for position, picked in enumerate(learned):
        if picked.entry is None:
            continue
        earlier = learned[:position]
        faults = list(_faults(runner, picked.entry, entries_of(earlier)))
        if subject := picked.entry.subject:
            yield from missing_subject(MAGIC, picked, subject)
            if picked.subject:
                faults += _subject_faults(runner, subject, picked.subject, picked, earlier)
            if picked.subject and subject.is_lenient and not runner.skill_named(picked.subject):
                message = f"{picked.name} changes no roll. Choose from the list."
                yield MAGIC.hint("unlisted-subject", picked.path, message)
        for fault in faults:
            yield MAGIC.broken(picked.name, picked.path, fault)
