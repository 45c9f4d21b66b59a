"""IC and enemy hackers that are foes, and machines under attack in VR."""

from typing import get_args

from rules.engine.play.actor import AnyActor
from rules.engine.play.context import AnyContext
from rules.engine.play.foe_stats import FoeAttack
from rules.engine.play.hacking_foes import DefendWithSecurity, HackAsFoe
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.targets import Target
from rules.socc.play.skill_rolls import COMPUTERS
from rules.socc.play.state import Countermeasure
from rules.socc.play.vr_blows import AT_SOMEONE_IN_VR, VrBlow, open_vr_blow, tell_paper_hit


class AttackInVrAsFoe(HackAsFoe):
    aim = AT_SOMEONE_IN_VR
    usual_skill = COMPUTERS

    def land(
        self, context: AnyContext, attack: FoeAttack, roll: Roll, targets: list[Target]
    ) -> None:
        special = tuple(name for name in get_args(Countermeasure) if attack.has(name))
        is_lethal = attack.has("Lethal")
        blow = VrBlow(bonus=attack.damage, is_lethal=is_lethal, countermeasures=special)
        if targets:
            open_vr_blow(context, roll, targets, blow)
        else:
            tell_paper_hit(context, roll, attack.damage)


class DefendAsMachine(DefendWithSecurity):
    @classmethod
    def security(cls, actor: AnyActor) -> int:
        """Return a machine's Quality as a system, which is its best skill."""
        return max(actor.details.skills.values(), default=0) if actor.details.is_machine else 0


HACKING_FOES = Subsystem(
    moves=(AttackInVrAsFoe, DefendAsMachine),
    panels=AttackInVrAsFoe.panels,
    defenses=DefendAsMachine.defenses,
)
