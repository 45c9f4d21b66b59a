"""The base class of catalogue entries."""

from collections.abc import Iterator
from typing import ClassVar

from pydantic import Field

from rules.engine.effect_kinds import Effect, skills_named_by
from rules.engine.frozen import FrozenModel
from rules.engine.wording import capitalized

MAX_PEOPLE_NAME = 100
"""The longest name of a race or a metatype, which has to fit inside an aspect."""


class PickSubject(FrozenModel):
    """What a pick must name, such as the attribute of Increase [Attribute].

    It is free text unless `options` or `any_skill` narrows it.
    """

    label: str
    example: str = ""
    options: tuple[str, ...] = ()
    any_skill: bool = False
    min_rank: int = 0
    required: bool = True
    is_lenient: bool = False
    """Whether a subject that is not on the list is still legal, though it does nothing."""

    @property
    def is_a_choice(self) -> bool:
        return self.any_skill or bool(self.options)


class CatalogueEntry(FrozenModel):
    """One thing in a game's book, such as a skill, a stunt or a gun. Each kind is a subclass."""

    kind: ClassVar[str]
    plural: ClassVar[str]
    can_be_banned: ClassVar[bool] = True
    is_for_gms: ClassVar[bool] = False
    """Whether it is a GM's tool, which no character takes and no house rule switches off."""
    in_reference: ClassVar[bool] = True
    is_keyword: ClassVar[bool] = False
    """Whether a character has it only through another entry that carries it."""
    glossary: ClassVar[str] = "keyword"
    """The kind of entry that explains its `tags`."""
    ceilings: ClassVar[tuple[str, ...]] = ()
    """The labels in its `profile` that get an "up to" filter in the reference."""
    descriptive_fields: ClassVar[tuple[str, ...] | None] = None
    """For a kind that is shown as applied or narrative, its own fields that do nothing in play."""

    slug: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")
    name: str = Field(min_length=1)
    text: str = Field(min_length=1)
    aliases: tuple[str, ...] = ()
    ruling: str = ""
    """What we decided about this entry where the book is damaged or silent."""
    open_game_content: bool = False
    homebrew: bool = False
    is_ours: bool = False
    """Whether we added it where the book has nothing."""
    effects: tuple[Effect, ...] = ()
    narrative: bool = False
    """Whether it changes no number and offers no move, so that the table applies it."""

    def __hash__(self) -> int:
        return hash(self.slug)

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.slug}"

    @property
    def can_be_switched_off(self) -> bool:
        return self.is_ours and not self.is_for_gms

    @property
    def is_applied(self) -> bool | None:
        """Whether the sheet applies it, or None for a kind where that goes without saying."""
        if self.descriptive_fields is None:
            return False if self.narrative else None
        return not self.narrative

    def is_only_described(self) -> bool:
        """Return whether none of its data does anything, which makes homebrew narrative."""
        if self.descriptive_fields is None or self.effects:
            return False
        given = self.model_dump(exclude_defaults=True, by_alias=True)
        return set(given) <= {*CatalogueEntry.model_fields, *self.descriptive_fields}

    def facts(self) -> list[tuple[str, str]]:
        """Return the labelled numbers that a picker shows."""
        return []

    def profile(self) -> list[tuple[str, str]]:
        """Return the facts that the reference shows, which may be more than a picker's."""
        return self.facts()

    def categories(self) -> dict[str, tuple[str, ...]]:
        """Return the groups that it belongs to, by the name of each filter in the reference."""
        return {}

    def tags(self) -> tuple[str, ...]:
        """Return its keywords, as the book prints them."""
        return ()

    def passages(self) -> list[tuple[str, str]]:
        """Return the titled paragraphs that follow its text."""
        return []

    def counterparts(self) -> dict[str, tuple[str, ...]]:
        """Return its names in other games, by game title. A file cannot use these names."""
        return {}

    def references(self) -> Iterator[tuple[str, str]]:
        """Yield the kind and name of each other entry that this one depends on."""
        for effect in self.effects:
            yield from (("skill", name) for name in skills_named_by(effect))


class Ruling(CatalogueEntry):
    """A decision of ours, shown to players wherever its rule applies."""

    kind = "ruling"
    plural = "Our rulings"
    can_be_banned = False

    rule: str
    topic: str = ""
    """Its heading in the rules pages, where the rule's id would not read well."""
    reason: str = Field(min_length=1)
    """Why we decided this way and not another."""
    in_play: bool = False
    """Whether it is for the table, and not for making a character."""

    def profile(self) -> list[tuple[str, str]]:
        topic = self.topic or capitalized(self.rule.replace("-", " "))
        return [("When", "In play" if self.in_play else "At creation"), ("Topic", topic)]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {label: (value,) for label, value in self.profile()}

    def passages(self) -> list[tuple[str, str]]:
        return [("Why", self.reason)]
