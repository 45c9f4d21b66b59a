"""A stat block in words, for any page that shows one."""

from dataclasses import dataclass

from rules.engine.play.foe_stats import FoeAttack, FoeStats, FoeStunt
from rules.engine.sheet import STANDARD_CONSEQUENCES
from rules.engine.wording import capitalized, signed

Labelled = list[tuple[str, str]]


@dataclass(frozen=True)
class FoeWording:
    stats: FoeStats

    @property
    def ranked_skills(self) -> list[str]:
        """Its skills with their ratings, the best first."""
        ranked = sorted(self.stats.skills.items(), key=lambda pair: -pair[1])
        return [f"{skill} {signed(rating)}" for skill, rating in ranked]

    @property
    def gist(self) -> str:
        """Its rank and its best skill."""
        return " · ".join([capitalized(self.stats.rank), *self.ranked_skills[:1]])

    @property
    def figures(self) -> Labelled:
        stats = self.stats
        slots = STANDARD_CONSEQUENCES[: stats.consequences]
        figures = {
            "Rank": capitalized(stats.rank),
            "Count": str(stats.count) if stats.count > 1 else "",
            "Size": stats.size,
            "Stress": str(stats.stress),
            "Armor": str(stats.armor),
            "Initiative": "" if stats.initiative is None else signed(stats.initiative),
            "Consequences": ", ".join(slot.label for slot in slots),
            "Body": "Machine" if stats.is_machine else "",
            "Astral": "Yes" if stats.is_astral else "",
        }
        return [(label, value) for label, value in figures.items() if value]

    @property
    def lists(self) -> list[tuple[str, list[str]]]:
        """Its aspects, skills, attacks and stunts, under those titles."""
        lists = {
            "Aspects": list(self.stats.aspects),
            "Skills": [", ".join(self.ranked_skills)] if self.stats.skills else [],
            "Attacks": [self._attack(attack) for attack in self.stats.attacks],
            "Stunts": [_stunt(stunt) for stunt in self.stats.stunts],
        }
        return [(title, lines) for title, lines in lists.items() if lines]

    def _attack(self, attack: FoeAttack) -> str:
        parts = (
            f"{attack.skill} {signed(self.stats.skills.get(attack.skill, 0))}",
            attack.kind,
            f"damage {signed(attack.damage)}" if attack.damage else "",
            f"AP {signed(attack.ap)}" if attack.ap else "",
            *attack.keywords,
        )
        return f"{attack.name} ({', '.join(filter(None, parts))})"


def stunt_effect(stunt: FoeStunt) -> str:
    bonus = ""
    if stunt.skill:
        use = f"{stunt.action} with {stunt.skill}" if stunt.action else stunt.skill
        bonus = f"{signed(stunt.bonus)} to {use}"
    return " ".join(filter(None, (bonus, stunt.text)))


def _stunt(stunt: FoeStunt) -> str:
    effect = stunt_effect(stunt).removesuffix(".")
    return f"{stunt.name}: {effect}" if effect else stunt.name
