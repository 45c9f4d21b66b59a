"""IC and enemy deckers, and the electronics of any other foe."""

from rules.engine.numbers import Source
from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext
from rules.engine.play.foe_stats import FoeAttack
from rules.engine.play.hacking_foes import DefendWithSecurity, HackAsFoe
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.targets import Target
from rules.shadowfate.play.matrix_blows import AT_AN_ICON, MatrixBlow, open_matrix_blow
from rules.shadowfate.play.matrix_rolls import CRACKING
from rules.shadowfate.play.noise import noise_penalty

_AVERAGE_SYSTEM = 3


class MatrixAttackAsFoe(HackAsFoe):
    aim = AT_AN_ICON
    usual_skill = CRACKING

    def hindrances(self, actor: AnyActor) -> list[Source]:
        # IC runs inside its host, where there is no noise.
        return [] if actor.details.is_machine else noise_penalty(actor)

    def land(
        self, context: AnyContext, attack: FoeAttack, roll: Roll, targets: list[Target]
    ) -> None:
        if targets:
            blow = MatrixBlow(
                weapon=attack.damage,
                has_biofeedback=attack.has("Biofeedback"),
                locks=attack.has("Link-lock"),
            )
            open_matrix_blow(context, roll, targets, blow)
        elif roll.against is None:
            context.tell(f"On a tie or better, the hit is the shifts + {attack.damage}.")
        else:
            hit = max(0, roll.shifts + attack.damage)
            context.tell("A miss." if roll.shifts < 0 else f"A hit of {hit} on the Matrix track.")


class DefendAsDevice(DefendWithSecurity):
    @classmethod
    def security(cls, actor: AnyActor) -> int:
        return _AVERAGE_SYSTEM


HACKING_FOES = Subsystem(
    moves=(MatrixAttackAsFoe, DefendAsDevice),
    panels=MatrixAttackAsFoe.panels,
    defenses=DefendAsDevice.defenses,
)
