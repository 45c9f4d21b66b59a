"""The programs on a deck or console: the catalogue's, and the player's own."""

from collections.abc import Iterator
from typing import get_args

from rules.engine.composition import circumstance
from rules.engine.document import Composition, KeyPath
from rules.engine.effect_kinds import ConditionalEffect
from rules.engine.effects import EffectSource
from rules.engine.numbers import Budget, Source
from rules.engine.operations import Add
from rules.engine.optional_effects import Bonus
from rules.engine.options import Option, add_blank_option, reasons, set_option, unaffordable
from rules.engine.problems import Fault
from rules.engine.sheet import Row
from rules.shadowfate.derived import Concept, LoadedProgram, Programs, Runner
from rules.shadowfate.document import ProgramItem, ProgramRoll
from rules.shadowfate.entries.equipment import Program, ProgramBoost

ON_DECK = ("build", "deck", "programs")
ON_CONSOLE = ("build", "rig", "programs")
MATRIX_DEFENSE: ProgramRoll = "Matrix defense"
STUNT_BONUS = Composition.BONUS


def derive_programs(concept: Concept) -> Programs:
    def load(items: list[ProgramItem], path: KeyPath) -> list[LoadedProgram]:
        find = concept.catalogue.find
        return [LoadedProgram(item, find(Program, item.text), (*path, item.id)) for item in items]

    build = concept.build
    return Programs(load(build.deck.programs, ON_DECK), load(build.rig.programs, ON_CONSOLE))


def program_effect_sources(programs: Programs) -> Iterator[EffectSource]:
    yield from (EffectSource.of(entry) for entry in _entries(programs) if entry.effects)
    for program in programs.all:
        if (skill := _own_bonus_to(program)) and skill != MATRIX_DEFENSE:
            bonus = ConditionalEffect(
                effect="conditional", skills=(skill,), amount=STUNT_BONUS, when=_when(program)
            )
            yield EffectSource(program.name, (bonus,), program.ref)


def defense_bonuses(programs: Programs) -> Iterator[Bonus]:
    """Yield the bonuses that programs offer on a defense in the Matrix."""
    for entry in _entries(programs):
        if entry.defends:
            yield Bonus(STUNT_BONUS, entry.defends, entry.name)
    for program in programs.all:
        if _own_bonus_to(program) == MATRIX_DEFENSE:
            yield Bonus(STUNT_BONUS, _when(program), program.name)


def program_boosts(runner: Runner, boost: ProgramBoost) -> list[Source]:
    entries = _entries(runner.programs)
    return [Source(entry.boosts[boost], entry.name) for entry in entries if boost in entry.boosts]


def total_boost(runner: Runner, boost: ProgramBoost) -> int:
    return int(sum(source.amount for source in program_boosts(runner, boost)))


def program_rows(programs: list[LoadedProgram]) -> Iterator[Row]:
    for program in programs:
        if entry := program.entry:
            yield Row(entry.name, text=entry.text, note="Program", refs=(entry.key,))
        elif program.name:
            roll = _own_bonus_to(program)
            text = f"+{STUNT_BONUS} {roll} {_when(program)}." if roll else ""
            yield Row(program.name, text=text, note="Program", refs=(program.ref,))


def deck_program_options(runner: Runner, about: str) -> Iterator[Option]:
    entries = [entry for entry in runner.catalogue.all(Program) if entry.category != "Rigging"]
    return _options(runner, entries, ON_DECK, runner.deck.programs)


def console_program_options(runner: Runner, about: str) -> Iterator[Option]:
    entries = sorted(runner.catalogue.all(Program), key=lambda entry: entry.category != "Rigging")
    return _options(runner, entries, ON_CONSOLE, runner.rig.software)


def own_deck_program_options(runner: Runner, about: str) -> Iterator[Option]:
    yield add_blank_option("Your own program", ON_DECK, {}, unaffordable(runner.deck.programs, 1))


def own_console_program_options(runner: Runner, about: str) -> Iterator[Option]:
    yield add_blank_option("Your own program", ON_CONSOLE, {}, unaffordable(runner.rig.software, 1))


def bonus_options(runner: Runner, about: str) -> Iterator[Option]:
    """Yield the rolls that one of the player's own programs may give its bonus to."""
    for program in runner.programs.all:
        if program.ref == about and program.entry is None:
            path, stored = (*program.path, "bonus_to"), program.item.bonus_to
            for roll in (*get_args(ProgramRoll), None):
                yield set_option(roll, path, stored, label=roll or "No roll")


def _options(
    runner: Runner, entries: list[Program], path: KeyPath, room: Budget
) -> Iterator[Option]:
    loaded = _entries(runner.programs)
    for entry in entries:
        is_loaded = entry in loaded
        repeated = [Fault("repeated", "a second copy adds nothing")]
        yield Option(
            key=f"program-{entry.slug}",
            label=entry.name,
            operations=(Add(path=path, item={"text": entry.name}),),
            reasons=reasons(repeated if is_loaded else unaffordable(room, 1)),
            selected=is_loaded,
            entry=entry,
            group=entry.category,
        )


def _entries(programs: Programs) -> list[Program]:
    """Return the catalogue's programs that are loaded, once each."""
    return list(dict.fromkeys(program.entry for program in programs.all if program.entry))


def _own_bonus_to(program: LoadedProgram) -> ProgramRoll | None:
    return program.item.bonus_to if program.name and program.entry is None else None


def _when(program: LoadedProgram) -> str:
    when = program.item.when.strip()
    return circumstance(Composition(when=when)) if when else "when it applies"
