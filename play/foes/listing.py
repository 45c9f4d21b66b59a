"""The rows from which a GM adds foes to the scene."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.models import Campaign
from play.buttons import MoveButton
from play.models import KeptFoe
from rules.app.reference.words import has_all, searchable, terms_of
from rules.engine.catalogue import Catalogue
from rules.engine.names import name_key
from rules.engine.play.adding_foes import AddFoes
from rules.engine.play.foe_editing import MAX_STEPS
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.play.foe_wording import FoeWording
from rules.engine.play.scene import SCENE
from rules.engine.wording import count

KEPT = "Kept"
_GROUP_SIZES = range(1, 11)
_NUMBERS_OF_NAMED_FOES = range(1, 6)


@dataclass(frozen=True)
class FoeRow:
    """A kept foe, or with an `entry` one of the game's."""

    key: str
    wording: FoeWording
    entry: FoeEntry | None = None

    @property
    def counts(self) -> list[int]:
        """The numbers of them that one tap can add."""
        stats = self.wording.stats
        is_nameless = stats.rank == "nameless"
        return sorted({*_GROUP_SIZES, stats.count} if is_nameless else _NUMBERS_OF_NAMED_FOES)

    @property
    def buttons(self) -> list[MoveButton]:
        offers = (
            AddFoes.offer(str(n), foe=self.key, is_kept=not self.entry, count=n)
            for n in self.counts
        )
        return [MoveButton(offer, SCENE) for offer in offers]

    @property
    def steps(self) -> dict[int, str]:
        """The labels of the steps that it can be scaled by."""
        return {steps: _step_label(steps) for steps in range(-MAX_STEPS, MAX_STEPS + 1)}

    def matches(self, query: str) -> bool:
        stats, entry = self.wording.stats, self.entry
        texts = [stats.name, stats.rank, *stats.aspects, *(each.name for each in stats.attacks)]
        texts += [entry.group, entry.text, *entry.aliases] if entry else [stats.notes]
        is_in_the_name = name_key(query) in name_key(stats.name)
        return is_in_the_name or has_all(searchable(texts), terms_of(query))


def _step_label(steps: int) -> str:
    if not steps:
        return "As written"
    return f"{count(abs(steps), 'step')} {'tougher' if steps > 0 else 'weaker'}"


def entry_row(entry: FoeEntry, catalogue: Catalogue) -> FoeRow:
    return FoeRow(entry.slug, FoeWording(entry.stat_block(catalogue)), entry)


def rows_by_group(campaign: Campaign, query: str) -> dict[str, list[FoeRow]]:
    """Return the rows that match a search: the kept foes by name, and then the game's."""
    rows = _kept_rows(campaign.kept_foes.all())
    rows += [entry_row(entry, campaign.catalogue) for entry in campaign.catalogue.all(FoeEntry)]
    groups: dict[str, list[FoeRow]] = {}
    for row in rows:
        if row.matches(query):
            groups.setdefault(row.entry.group if row.entry else KEPT, []).append(row)
    return groups


def _kept_rows(kept_foes: Iterable[KeptFoe]) -> list[FoeRow]:
    by_name = sorted(kept_foes, key=lambda kept: name_key(kept.stats.name))
    return [FoeRow(kept.key, FoeWording(kept.stats)) for kept in by_name]
