"""The foes that come with a game."""

from collections.abc import Iterator
from typing import Any

from pydantic import model_validator

from rules.engine.catalogue import Catalogue
from rules.engine.concept_words import read_phrases
from rules.engine.entries import CatalogueEntry
from rules.engine.names import name_key
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.foe_wording import FoeWording, Labelled
from rules.engine.wording import capitalized


class FoeEntry(CatalogueEntry):
    """A ready-made stat block. Its notes say how to run it."""

    kind = "foe"
    plural = "Foes"
    can_be_banned = False
    is_for_gms = True
    ceilings = ("Best skill",)

    group: str
    stats: FoeStats
    force: int | None = None
    """Its usual Force, if its numbers follow from one."""

    @model_validator(mode="before")
    @classmethod
    def _name_the_stats(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("stats"), dict):
            return data | {"stats": {"name": data.get("name")} | data["stats"]}
        return data

    @property
    def forces(self) -> range:
        """The Forces that it can have. Empty for a foe that is scaled by steps."""
        return range(0)

    def stat_block(self, catalogue: Catalogue, force: int | None = None) -> FoeStats:
        """Return its whole stat block, at one of its `forces` or else as it usually is."""
        return self.stats

    def facts(self) -> Labelled:
        stats, rank = self.stats, ("Rank", capitalized(self.stats.rank))
        if self.forces:
            return [rank, ("Force", f"{self.forces[0]} to {self.forces[-1]}")]
        best = str(max(stats.skills.values(), default=0))
        numbers = {"Best skill": best, "Stress": str(stats.stress), "Armor": str(stats.armor)}
        return [rank, *numbers.items()]

    def categories(self) -> dict[str, tuple[str, ...]]:
        return {
            "Group": (self.group,),
            "Rank": (capitalized(self.stats.rank),),
            "Size": (self.stats.size,) if self.stats.size else (),
        }

    def passages(self) -> Labelled:
        lists = [(title, f"{'; '.join(lines)}.") for title, lines in FoeWording(self.stats).lists]
        return [*lists, ("Running it", self.stats.notes)]

    def references(self) -> Iterator[tuple[str, str]]:
        stats = self.stats
        rolled = (*(each.skill for each in stats.attacks), *(each.skill for each in stats.stunts))
        yield from (("skill", skill) for skill in (*stats.skills, *rolled) if skill)
        if stats.size:
            yield "size", stats.size


def foes_named_in(concept: str, catalogue: Catalogue) -> list[FoeEntry]:
    """Return the foes that a typed concept names, the one with the longest name first."""
    by_name = {
        name_key(name): entry
        for entry in catalogue.all(FoeEntry)
        for name in (entry.name, *entry.aliases)
    }
    phrases = read_phrases(concept, dict.fromkeys(by_name, FoeEntry.kind))
    named = [each.key for each in phrases if each.sort == "known" and not each.is_negated]
    return list(dict.fromkeys(by_name[key] for key in sorted(named, key=len, reverse=True)))
