"""Catalogue entries for characters and companions: skills, races, lores and so on."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from rules.engine.entries import MAX_PEOPLE_NAME, CatalogueEntry
from rules.engine.names import same_name
from rules.socc.entries.powers import PoweredEntry
from rules.socc.entries.spells import SpecialSpell


class Phase(CatalogueEntry):
    kind = "phase"
    plural = "Phases"
    can_be_banned = False

    is_first_run: bool = False
    """Whether its story is the one in which other characters co-star."""
    may_co_star: bool = False


class Skill(CatalogueEntry):
    kind = "skill"
    plural = "Skills"


class Language(CatalogueEntry):
    kind = "language"
    plural = "Languages"


class Race(CatalogueEntry):
    kind = "race"
    descriptive_fields = ("invoke", "compel")
    plural = "Races"

    name: str = Field(min_length=1, max_length=MAX_PEOPLE_NAME)
    invoke: str
    compel: str

    def facts(self) -> list[tuple[str, str]]:
        return [("Invoke", self.invoke), ("Compel", self.compel)]

    def is_among(self, names: Iterable[str]) -> bool:
        """Return whether any of the names means this race, which a GM may have renamed."""
        return any(same_name(name, own) for name in names for own in (self.name, *self.aliases))


class Tradition(CatalogueEntry):
    kind = "tradition"
    plural = "Example traditions"

    lores: tuple[str, ...]
    """Lores that would suit it. The GM decides."""

    def facts(self) -> list[tuple[str, str]]:
        return [("Lores that suit it", ", ".join(self.lores))]

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        yield from (("lore", name) for name in self.lores)


class Lore(PoweredEntry):
    kind = "lore"
    descriptive_fields = ()
    plural = "Lores"

    special_spells: tuple[SpecialSpell, ...] = ()

    def is_only_described(self) -> bool:
        """Return False, since the sheet casts spells with any lore."""
        return False


class Size(CatalogueEntry):
    """A size class. Its effects are how it differs from Medium."""

    kind = "size"
    can_be_banned = False
    plural = "Sizes"

    height: str
    stress: int

    def facts(self) -> list[tuple[str, str]]:
        return [("Height", self.height), ("Stress boxes", str(self.stress))]


class Advance(CatalogueEntry):
    kind = "advance"
    plural = "Companion advances"

    max_takes: int | None = None
    requires: str | None = None
    counted: bool = False
    """Whether a companion's numbers already show all that it does."""
    link_per_take: int = 0
    """What each take after the first adds to the difficulty of cutting a companion's link."""

    def facts(self) -> list[tuple[str, str]]:
        limit = [("At most", str(self.max_takes))] if self.max_takes else []
        return limit + ([("Needs", self.requires)] if self.requires else [])

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        if self.requires:
            yield "advance", self.requires
