"""A runner's spells, as a casting needs them."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.effects import MODIFIER_TARGETS
from rules.engine.play.actor import by_unique_name
from rules.shadowfate.entries.abilities import Spell, Working
from rules.shadowfate.play.state import MAX_KEY_LENGTH, RunnerActor

ON_CONSEQUENCES: tuple[Working, ...] = ("heal", "numb")
DAMAGING: tuple[Working, ...] = ("damage", "agony", "damage equal to Force")
ON_NUMBERS: tuple[Working, ...] = ("raise", "lower", "initiative", "armor")
_PASSIVE_RESISTANCE = ("", "object resistance", "its Force")
_ATTRIBUTES = ("Body", "Willpower", "Reaction")


@dataclass(frozen=True)
class KnownSpell:
    name: str
    entry: Spell
    subject: str = ""

    def has(self, keyword: str) -> bool:
        return keyword in self.entry.keywords

    @property
    def does(self) -> Working | None:
        is_attack = self.has("Direct") or self.has("Indirect")
        return self.entry.does or ("damage" if is_attack else None)

    @property
    def resisted_by(self) -> str:
        if self.entry.resisted_by or not (self.has("Direct") or self.has("Indirect")):
            return self.entry.resisted_by
        if self.has("Indirect"):
            return "Reaction or Perception"
        return "Willpower" if self.has("Mana") else "Body"

    @property
    def defense_skills(self) -> list[str]:
        """The skills that someone at the table resists it with. Empty if nobody rolls."""
        return [way for way in self.resisted_by.split(" or ") if way not in _PASSIVE_RESISTANCE]

    @property
    def is_area(self) -> bool:
        return any(map(self.has, ("Area Effect", "Area", "Extended Area")))

    @property
    def is_for_a_friend(self) -> bool:
        """Whether it leaves something on one person, who does not resist."""
        hides_someone = self.does == "shifts set a difficulty" and bool(self.entry.aspect)
        return self.can_be_on_self or (hides_someone and not (self.resisted_by or self.is_area))

    @property
    def can_target_objects(self) -> bool:
        return bool(self.resisted_by) and self.has("Physical") and self.does != "lower"

    @property
    def can_be_on_self(self) -> bool:
        """Whether the form asks who it is on. A spell on a consequence asks for that instead."""
        is_for_someone = self.does in ON_NUMBERS or self.entry.category == "Health"
        return is_for_someone and not self.resisted_by and self.does not in ON_CONSEQUENCES

    @property
    def number(self) -> str:
        """The name of the number that it changes on a sheet."""
        return MODIFIER_TARGETS.get(self.does or "") or self.entry.attribute or self.subject


def spells_of(actor: RunnerActor) -> dict[str, KnownSpell]:
    magic = actor.details.magic
    picks = magic.spells if "Sorcery" in actor.skills or magic.only_prepares else []
    known = (KnownSpell(p.name[:MAX_KEY_LENGTH], p.entry, p.subject) for p in picks if p.entry)
    return by_unique_name((spell.name, spell) for spell in known)


def versions_of(entry: Spell) -> Iterator[KnownSpell]:
    """Yield the spell, or one for each attribute if it changes the one that its caster named."""
    spell = KnownSpell(entry.name[:MAX_KEY_LENGTH], entry)
    if entry.does in ON_NUMBERS and not spell.number:
        stem = spell.name.partition("[")[0].strip()
        for attribute in (entry.subject and entry.subject.options) or _ATTRIBUTES:
            yield KnownSpell(f"{stem} {attribute}", entry, attribute)
    else:
        yield spell
