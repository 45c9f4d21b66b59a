"""The sheet and its parts. Pages and exports show only what is here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar, get_args

from rules.engine.caching import cached_property
from rules.engine.catalogue import Catalogue
from rules.engine.document import Document, KeyPath, LenientModel
from rules.engine.effects import EffectSource
from rules.engine.entries import CatalogueEntry
from rules.engine.numbers import Budget, Number, rung
from rules.engine.optional_effects import Bonus, OptionalEffects, SkillFinder, Substitution
from rules.engine.problems import Problem, Severity, Waiver
from rules.engine.wording import join_or, signed

UNNAMED = "Unnamed runner"

DetailsT = TypeVar("DetailsT")


@dataclass(frozen=True)
class Tag:
    """A keyword, with its explanation if the glossary has one."""

    label: str
    text: str = ""
    headword: str = ""
    key: str = ""
    """The key of its entry."""
    is_applied: bool | None = None

    @classmethod
    def of(cls, entry: CatalogueEntry, label: str = "") -> Self:
        return cls(label or entry.name, entry.text, entry.name, entry.key, entry.is_applied)


@dataclass(frozen=True)
class Aspect:
    label: str
    text: str


@dataclass(frozen=True)
class SkillRating:
    name: str
    group: str
    """The key of the list that it stands in, such as "attributes"."""
    rank: int
    rating: Number
    bonuses: tuple[Bonus, ...] = ()
    is_resource: bool = False
    note: str = ""

    @property
    def group_title(self) -> str:
        return self.group.capitalize()

    @property
    def is_adjusted(self) -> bool:
        """Whether the rating is more than a plain rank."""
        return self.rating.value != self.rank

    @property
    def rung(self) -> str:
        return rung(self.rating.value)


@dataclass(frozen=True)
class Track:
    """A row of boxes on the sheet, such as stress."""

    label: str
    boxes: Number
    last_box: str = ""
    """A named box past the numbered ones."""
    gauge: str = field(default="", compare=False)
    """The key under which play keeps its marks, if that is not its label."""

    @property
    def key(self) -> str:
        return self.gauge or self.label


@dataclass(frozen=True)
class ConsequenceSlot:
    label: str
    absorbs: int
    only: str = ""
    """The one kind of harm that it takes, such as "Wealth". Empty if it takes any."""
    source: str = ""


STANDARD_CONSEQUENCES = (
    ConsequenceSlot("Mild", 2),
    ConsequenceSlot("Moderate", 4),
    ConsequenceSlot("Severe", 6),
)


@dataclass(frozen=True)
class Row:
    """One line of a section, such as a weapon."""

    name: str
    cells: tuple[Number | str, ...] = ()
    """One value for each of the section's columns."""
    text: str = ""
    """What it does, in full sentences."""
    note: str = ""
    """A few words that are shown beside the name."""
    tags: tuple[Tag, ...] = ()
    track: Track | None = None
    nested: bool = False
    """Whether it is part of the row above."""
    derived: bool = False
    """Whether it only restates something that is chosen in another section."""
    refs: tuple[str, ...] = field(default=(), compare=False)
    """The ids of the picks that it shows, by which their effects are found."""
    is_ours: bool = False
    """Whether it shows one of our additions. Set it with `as_ours`."""

    def as_ours(self) -> "Row":
        """Return the row marked as one of our additions, in its note too."""
        return replace(self, is_ours=True, note=f"{self.note}, ours" if self.note else "Ours")


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ()
    """Headings for the rows' cells."""
    note: str = ""
    blank_lines: int = 0
    """How many more the character may have, for paper to leave room for."""
    cells_are_chosen: bool = False
    """Whether the player picks the cells' values. A review then lists a change as an edit."""


def attacks_in(sections: Iterable[Section], key: str) -> Iterator[Number]:
    """Yield the first number of each row of a section of weapons, under the row's name."""
    for row in (row for section in sections if section.key == key for row in section.rows):
        if isinstance(attack := row.cells[0], Number):
            yield replace(attack, label=row.name)


@dataclass(frozen=True)
class GmSummary:
    """What reviews, bans and the party page need, and a player's sheet does not show."""

    uses: tuple[tuple[CatalogueEntry, KeyPath], ...]
    """Every catalogue entry that the character has, and where."""
    custom_rows: tuple[Row, ...]
    """What the player wrote, which no rule can check."""
    review_only_sections: tuple[Section, ...]
    """Choices that the sheet has no section for, and a review must still compare."""
    defenses: tuple[Number, ...]
    tie_break: Number
    """The number that orders equal initiatives."""
    contacts: tuple[Row, ...]
    contraband: tuple[tuple[str, str], ...] = ()
    unavailable_skills: tuple[str, ...] = ()
    attacks: tuple[Number, ...] = ()
    """What each weapon or spell adds to the dice, labelled with its name."""


def _with_effects(skill: SkillRating, effects: OptionalEffects) -> SkillRating:
    bonuses = effects.bonuses(skill.name)
    swaps = [_describe(swap) for swap in effects.substitutions if swap.skill == skill.name]
    if not (bonuses or swaps):
        return skill
    return replace(skill, bonuses=bonuses, note="; ".join(filter(None, (skill.note, *swaps))))


def _describe(swap: Substitution) -> str:
    changed = f"at {signed(swap.amount)} " if swap.amount else ""
    cost = f" ({swap.cost})" if swap.cost else ""
    return f"{changed}in place of {join_or(swap.instead_of or ['any skill'])} {swap.when}{cost}"


@dataclass
class LazyParts:
    """The costly parts of a sheet, each built when first read. Edits and fixes need none."""

    make_skills: Callable[[], Iterable[SkillRating]]
    """Yields the skills without the optional effects on them."""
    make_effect_sources: Callable[[], list[EffectSource]]
    find_skill: SkillFinder
    make_stunts: Callable[[], Iterable[Row]]
    make_sections: Callable[[], tuple[Section, ...]]
    make_gm_summary: Callable[[tuple[Section, ...]], GmSummary]
    make_values: Callable[["Sheet[Any]"], dict[str, Any]]

    @cached_property
    def _plain_skills(self) -> tuple[SkillRating, ...]:
        return tuple(self.make_skills())

    @cached_property
    def optional_effects(self) -> OptionalEffects:
        ratings = {skill.name: skill.rating.whole for skill in self._plain_skills}
        return OptionalEffects(self.make_effect_sources(), ratings, self.find_skill)

    @cached_property
    def skills(self) -> tuple[SkillRating, ...]:
        return tuple(_with_effects(skill, self.optional_effects) for skill in self._plain_skills)

    @cached_property
    def stunts(self) -> tuple[Row, ...]:
        return self._with_ours_marked(self.make_stunts())

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return tuple(
            replace(section, rows=self._with_ours_marked(section.rows))
            for section in self._plain_sections
        )

    @cached_property
    def gm_summary(self) -> GmSummary:
        return self.make_gm_summary(self._plain_sections)

    @cached_property
    def _plain_sections(self) -> tuple[Section, ...]:
        return self.make_sections()

    @cached_property
    def _our_refs(self) -> set[str]:
        """The ids by which a row can refer to one of our additions."""
        ours = (use for use in self.gm_summary.uses if use[0].is_ours and not use[0].is_keyword)
        return {ref for entry, path in ours for ref in (entry.key, "/".join(path))}

    def _with_ours_marked(self, rows: Iterable[Row]) -> tuple[Row, ...]:
        ours = self._our_refs
        return tuple(row if ours.isdisjoint(row.refs) else row.as_ours() for row in rows)


@dataclass(frozen=True)
class HouseRule:
    key: str
    label: str
    help: str
    value: int | bool | str
    default: int | bool | str
    choices: tuple[str, ...] = ()

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def shown(self) -> str:
        return ("on" if self.value else "off") if self.is_switch else str(self.value)


def house_rules_of(settings: LenientModel) -> list[HouseRule]:
    return [
        HouseRule(
            key,
            info.title or key,
            info.description or "",
            getattr(settings, key),
            info.default,
            get_args(info.annotation),
        )
        for key, info in type(settings).model_fields.items()
    ]


@dataclass(frozen=True)
class Sheet(Generic[DetailsT]):
    """An evaluated character: every number, row and problem that follows from a document."""

    document: Document
    catalogue: Catalogue = field(compare=False, repr=False)
    concept: str
    aspects: tuple[Aspect, ...]
    refresh: Number
    """Its first source is the starting refresh."""
    stat: Mapping[str, Number]
    """The headline numbers by key, in the order shown. Every game has "initiative" and "armor"."""
    tracks: tuple[Track, ...]
    consequences: tuple[ConsequenceSlot, ...]
    budgets: tuple[Budget, ...]
    problems: tuple[Problem, ...]
    details: DetailsT = field(compare=False, repr=False)
    """The part that only this game's own pages use."""
    lazy_parts: LazyParts = field(compare=False, repr=False)
    waivers: tuple[Waiver, ...] = ()

    @property
    def skills(self) -> tuple[SkillRating, ...]:
        return self.lazy_parts.skills

    @property
    def optional_effects(self) -> OptionalEffects:
        return self.lazy_parts.optional_effects

    @property
    def stunts(self) -> tuple[Row, ...]:
        return self.lazy_parts.stunts

    @property
    def values(self) -> dict[str, Any]:
        """The numbers that the `check` report promises for this game."""
        return self.lazy_parts.make_values(self)

    @property
    def sections(self) -> tuple[Section, ...]:
        return self.lazy_parts.sections

    @property
    def gm_summary(self) -> GmSummary:
        return self.lazy_parts.gm_summary

    @property
    def stats(self) -> tuple[Number, ...]:
        return tuple(self.stat.values())

    @property
    def initiative(self) -> Number:
        return self.stat["initiative"]

    @property
    def armor(self) -> Number:
        return self.stat["armor"]

    @property
    def starting_fate_points(self) -> int:
        """The fate points at the start of play, and after a refresh."""
        return max(0, self.refresh.whole)

    @property
    def name(self) -> str:
        return self.document.name.strip() or UNNAMED

    @property
    def blocking(self) -> list[Problem]:
        """Errors, then todos."""
        return self.with_severity(Severity.ERROR) + self.with_severity(Severity.TODO)

    @property
    def hints(self) -> list[Problem]:
        return self.with_severity(Severity.HINT)

    @property
    def legal(self) -> bool:
        return not self.blocking

    def with_severity(self, severity: Severity) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == severity]

    @property
    def budget(self) -> dict[str, Budget]:
        return {budget.key: budget for budget in self.budgets}

    @property
    def section(self) -> dict[str, Section]:
        return {section.key: section for section in self.sections}

    @cached_property
    def entries_by_name(self) -> dict[str, CatalogueEntry]:
        """The book's entries that the character has, for linking a row to the reference."""
        used = (entry for entry, _ in self.gm_summary.uses)
        return {entry.name: entry for entry in used if entry.in_reference and not entry.homebrew}

    def is_applied(self, row: Row) -> bool | None:
        """Return whether the sheet applies a row's thing, or None if that goes without saying."""
        return next((self._applied[ref] for ref in row.refs if ref in self._applied), None)

    @cached_property
    def _applied(self) -> dict[str, bool]:
        """Whether each thing is applied or narrative, by every id that a row can know it by."""
        summary, with_effects = self.gm_summary, {s.ref for s in self.optional_effects.sources}
        applied = {ref: ref in with_effects for row in summary.custom_rows for ref in row.refs}
        for entry, path in summary.uses:
            if entry.is_applied is not None and not entry.is_keyword:
                applied[entry.key] = applied["/".join(path)] = entry.is_applied
        return applied

    @property
    def house_rules(self) -> list[HouseRule]:
        return house_rules_of(self.document.house_rules)

    @property
    def changed_house_rules(self) -> list[HouseRule]:
        return [rule for rule in self.house_rules if rule.value != rule.default]

    @property
    def glossary(self) -> list[tuple[str, str]]:
        """Each explained keyword on the sheet, once."""
        rows = (row for section in self.sections for row in section.rows)
        tags = {tag for row in rows for tag in row.tags if tag.text}
        marks = {False: " (narrative)", True: "", None: ""}
        return sorted({(tag.headword, tag.text + marks[tag.is_applied]) for tag in tags})
