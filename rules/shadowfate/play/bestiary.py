"""Where this game's foes come from: spirits and sprites by Force, and the quick foe."""

from collections.abc import Iterator

from rules.engine.catalogue import Catalogue
from rules.engine.play.adding_foes import AddQuickFoe, adding_foes
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.play.foe_stats import FoeAttack, FoeStats, FoeStunt
from rules.shadowfate.entries.spirits import POWER_BONUS, SpiritKind, SpriteKind, SummonedKind
from rules.shadowfate.play.stat_blocks import StatBlock
from rules.shadowfate.play.state import Spirit

_FORCES = range(1, 11)
_DODGE = "Reaction"
_ATTACK_KINDS = {"Close Combat": "melee", "Intimidation": "threat", "Cracking": "matrix"}
"""A spirit's sort of attack, by its skill. Any other is ranged."""


class ShadowFateFoe(FoeEntry):
    """A foe that may take its numbers from a kind of spirit or sprite."""

    spirit: str = ""
    sprite: str = ""

    @property
    def forces(self) -> range:
        return _FORCES if self.force else range(0)

    def stat_block(self, catalogue: Catalogue, force: int | None = None) -> FoeStats:
        if self.force is None:
            return self.stats
        model: type[SummonedKind] = SpriteKind if self.sprite else SpiritKind
        kind = catalogue.get(model, self.sprite or self.spirit)
        summoned = Spirit(
            sort=kind.name,
            force=force or self.force,
            services=0,
            is_sprite=bool(self.sprite),
            powers=[power.name for power in kind.powers],
        )
        return _with_numbers(self.stats, StatBlock("", kind.name, summoned, kind))

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        if self.force:
            yield ("sprite", self.sprite) if self.sprite else ("spirit", self.spirit)


def _with_numbers(stats: FoeStats, block: StatBlock) -> FoeStats:
    """Return a stat block with the numbers that a runner's own spirit or sprite would have."""
    kind, damage, ratings = block.kind, block.damage, block.ratings
    attack = FoeAttack(
        name=kind.attack.name,
        skill=kind.attack.skill,
        kind=_ATTACK_KINDS.get(kind.attack.skill, "ranged"),
        damage=damage.weapon.whole,
        ap=damage.ap,
        keywords=tuple(filter(None, (kind.attack.element, "Stun" if kind.attack.stun else ""))),
    )
    stunts = (
        FoeStunt(name=power.name, text=power.when, skill=power.skill, bonus=POWER_BONUS)
        for power in block.powers
        if power.skill
    )
    # An attack names the skills that defend against it, so the kind's own defense stands as one.
    defense = "Electronics" if block.spirit.is_sprite else _DODGE
    numbers = {
        "skills": ratings | {defense: max(ratings.get(defense, 0), ratings[kind.defense])},
        "initiative": ratings.get(_DODGE, 0),
        "stress": block.gauge.boxes,
        "armor": block.gauge.armor,
        "attacks": (attack,),
        "stunts": tuple(stunts),
        "is_astral": not block.spirit.is_sprite,
        "notes": f"Force {block.spirit.force}. {stats.notes}",
    }
    return stats.model_copy(update=numbers)


class AddQuickShadowFateFoe(AddQuickFoe):
    defenses = ("Reaction", "Perception", "Body", "Willpower")
    attacks = (
        FoeAttack(name="Gun", skill="Firearms", kind="ranged", damage=2),
        FoeAttack(name="Hand weapon", skill="Close Combat", kind="melee", damage=2),
    )


ADDING_FOES = adding_foes(AddQuickShadowFateFoe)
