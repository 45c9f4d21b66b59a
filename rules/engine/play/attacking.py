"""Opening an attack on targets at the table, and closing it."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from rules.engine.document import MAX_LINE
from rules.engine.play.context import BaseContext
from rules.engine.play.differences import differences, revert
from rules.engine.play.report import Roll
from rules.engine.play.scene import SCENE, AttackTarget, OpenAttack, split_target
from rules.engine.play.table import UNSEEN
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.engine.wording import join_and

_FINISHED_ATTACKS_KEPT = 10
_IN_USE_BY_A_MOVE = ("attacks", "foes")
"""The scene's fields that a move holds parts of while it is played, and so cannot replace."""


def open_attack(
    context: BaseContext,
    roll: Roll,
    targets: Sequence[Target],
    *,
    rules: str,
    skills: Sequence[str],
    details: BaseModel,
    kind: str = "",
    what: str = "",
    is_area: bool = False,
    source: str = "",
) -> None:
    """Ask each target to defend against a roll. A move opens one attack, whatever its dice.

    `details` are for the `AttackRules` that `rules` names. `what` defaults to the report's title.
    `source` names a thing of the scene that attacks in the mover's place. Such an attack may depend
    on the dice, since the move is settled once it has been answered.
    """
    if not is_area:
        _refuse_if_out_of_reach(context, targets)
    attacks = context.scene.attacks
    finished = [key for key, attack in attacks.items() if attack.is_finished]
    for key in finished[:-_FINISHED_ATTACKS_KEPT]:
        del attacks[key]
    names = {t.key: UNSEEN if context.table.is_hidden(t.who) else t.name for t in targets}
    # A foe comes out of hiding with its attack.
    attacker = context.table.with_scene(context.scene).public_name(context.who)
    attacks[context.new_key() if source else context.ident] = OpenAttack(
        by=SCENE if source else context.who,
        by_name=(source or attacker)[:MAX_LINE],
        what=(what or context.report.title)[:MAX_LINE],
        total=roll.total,
        dice=roll.dice,
        rules=rules,
        kind=kind,
        skills=list(skills),
        details=details.model_dump(mode="json", exclude_none=True),
        is_area=is_area,
        targets={key: AttackTarget(name=name) for key, name in names.items()},
    )
    context.announce(f"Against {join_and(names.values())}.")


def _refuse_if_out_of_reach(context: BaseContext, targets: Sequence[Target]) -> None:
    for target in (each for each in targets if not each.part):
        actor = context.table.actor(target.who)
        for subsystem in actor.playbook.subsystems:
            if why := subsystem.why_out_of_reach(actor):
                raise Refused(f"{target.name} {why}")


def finish_if_answered(context: BaseContext, attack: OpenAttack) -> None:
    """Give the attacker what follows from the attack, once nobody is left to answer."""
    if attack.is_finished or any(target.shifts is None for target in attack.targets.values()):
        return
    attack.is_finished = True
    rules = context.table.playbook.attack_rules.get(attack.rules)
    if not (rules and (attacker := attacker_of(context, attack))):
        return
    if len(attack.targets) <= bool(context.attack_answered):
        # The only answer is this move, and invoking it takes the finish back too.
        rules.finish(attacker, attack)
        return
    key = next(key for key, each in context.scene.attacks.items() if each is attack)
    state, scene = attacker.state.model_copy(deep=True), context.scene.model_copy(deep=True)
    with context.keys_from(f"{key}f"):
        rules.finish(attacker, attack)
    attack.finish_on_scene = [
        each for each in differences(scene, context.scene) if each.path[0] not in _IN_USE_BY_A_MOVE
    ]
    attack.finish_on_attacker = differences(state, attacker.state)


def take_back_finish(context: BaseContext, attack: OpenAttack) -> None:
    """Reopen a finished attack, for an earlier answer that is made again.

    The finish stands if the attacker is down, or has dealt with it, as by absorbing the drain.
    """
    attacker = attacker_of(context, attack) if attack.is_finished else None
    if attacker is None or attacker.actor.is_down:
        return
    made = ((attacker.state, attack.finish_on_attacker), (context.scene, attack.finish_on_scene))
    try:
        undone = [(state, revert(state, changes)) for state, changes in made]
    except Refused:
        return
    for state, earlier in undone:
        for name, value in earlier:
            if name not in _IN_USE_BY_A_MOVE:
                setattr(state, name, value)
    attack.is_finished, attack.finish_on_attacker, attack.finish_on_scene = False, [], []


def attacker_of(context: BaseContext, attack: OpenAttack) -> Any:
    """Return the attacker's context, or None if that is the scene or someone who has left."""
    if attack.by == SCENE:
        return None
    has_gone = attack.by in context.table.scene.foes and attack.by not in context.scene.foes
    return context.on(attack.by) if context.table.find(attack.by) and not has_gone else None


def excuse(context: BaseContext, who: str) -> None:
    """Take someone who leaves the conflict out of every attack that they have not answered."""
    for attack in context.scene.attacks.values():
        for key, target in list(attack.targets.items()):
            if split_target(key)[0] == who and target.shifts is None:
                del attack.targets[key]
                finish_if_answered(context, attack)


def forget_settled_attacks(context: BaseContext) -> None:
    """Drop each attack that has been answered, unless a hit from it waits to be absorbed."""
    for key, attack in list(context.scene.attacks.items()):
        defenders = (context.table.find(split_target(target)[0]) for target in attack.targets)
        hits = (hit for actor in defenders if actor for hit in actor.state.hits.values())
        if attack.is_finished and not any(hit.attack == key for hit in hits):
            del context.scene.attacks[key]
