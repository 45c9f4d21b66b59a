"""The kinds of spirit and sprite, whose numbers grow with their Force. All of this is ours."""

from collections.abc import Iterator

from rules.engine.entries import CatalogueEntry
from rules.engine.frozen import FrozenModel
from rules.engine.wording import count, signed
from rules.shadowfate.entries.abilities import Element

POWER_BONUS = 2


class SpiritPower(FrozenModel):
    """An optional power: a bonus to `skill` under a condition, or a rise in a number."""

    name: str
    skill: str = ""
    when: str = ""
    weapon: int = 0
    armor: int = 0
    boxes: int = 0

    @property
    def effect(self) -> str:
        parts = (
            self.skill and f"{signed(POWER_BONUS)} {self.skill} {self.when}",
            self.weapon and f"{signed(self.weapon)} damage",
            self.armor and f"{signed(self.armor)} armor",
            self.boxes and count(self.boxes, "more stress box", "more stress boxes"),
        )
        return ", ".join(part for part in parts if part)

    def __str__(self) -> str:
        return f"{self.name} ({self.effect})"


class SpiritAttack(FrozenModel):
    name: str
    skill: str
    stun: bool = False
    element: Element | None = None


class SummonedKind(CatalogueEntry):
    """The base of the kinds of spirit and of sprite."""

    skills: tuple[str, ...]
    """The best skill, then two at 1 less, and the rest at 2 less."""
    attack: SpiritAttack
    defense: str
    powers: tuple[SpiritPower, ...]

    def ratings(self, force: int) -> dict[str, int]:
        """Return its skills at a Force. The best is half the Force, rounded up, plus 1."""
        best = (force + 1) // 2 + 1
        return {skill: best - min((place + 1) // 2, 2) for place, skill in enumerate(self.skills)}

    def facts(self) -> list[tuple[str, str]]:
        damage = self.attack.element or ("Stun" if self.attack.stun else "")
        attack = ", ".join(filter(None, (self.attack.skill, damage)))
        return [
            ("Best skill", self.skills[0]),
            ("Attack", f"{self.attack.name} ({attack})"),
            ("Defense", self.defense),
        ]

    def passages(self) -> list[tuple[str, str]]:
        best, second, third, *others = self.skills
        skills = (
            f"{best} at half its Force, rounded up, plus 1. {second} and {third} at 1 less. "
            f"{', '.join(others)} at 2 less."
        )
        return [("Skills", skills), ("Optional powers", f"{'; '.join(map(str, self.powers))}.")]

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        helped = (power.skill for power in self.powers if power.skill)
        for skill in (*self.skills, self.attack.skill, self.defense, *helped):
            yield "skill", skill


class SpiritKind(SummonedKind):
    kind = "spirit"
    plural = "Spirits"


class SpriteKind(SummonedKind):
    kind = "sprite"
    plural = "Sprites"
