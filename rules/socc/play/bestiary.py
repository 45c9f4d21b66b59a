"""This game's quick foe."""

from rules.engine.play.adding_foes import AddQuickFoe, adding_foes
from rules.engine.play.foe_stats import FoeAttack


class AddQuickMinions(AddQuickFoe):
    defenses = ("Athletics", "Alertness", "Endurance", "Resolve")
    attacks = (
        FoeAttack(name="Gun", skill="Guns", kind="ranged"),
        FoeAttack(name="Hand weapon", skill="Weapons", kind="melee"),
    )


ADDING_FOES = adding_foes(AddQuickMinions)
