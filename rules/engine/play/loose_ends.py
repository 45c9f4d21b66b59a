"""What still waits for an answer when someone's scene ends: attacks, and then hits."""

from rules.engine.play.attacking import attacker_of, finish_if_answered
from rules.engine.play.context import AnyContext, SceneContext
from rules.engine.play.harm import BeTakenOut
from rules.engine.play.scene import Scene, is_foe, split_target
from rules.engine.wording import count


def call_off_attacks(context: AnyContext) -> None:
    """Call off what nobody has answered, of the attacks by or on someone. Drain still follows."""
    waiting: dict[str, list[str]] = {}
    for key, attack in context.table.scene.attacks.items():
        for target, status in attack.targets.items():
            if status.shifts is None and context.who in (attack.by, split_target(target)[0]):
                waiting.setdefault(key, []).append(target)
    if not waiting:
        return
    # The other side is not named, since it may be hidden.
    attacks, name = count(len(waiting), "unanswered attack"), context.table.name(context.who)
    context.announce(f"The scene ends for {name}, which calls off {attacks}.")
    for key, targets in waiting.items():
        attack = context.scene.attacks[key]
        for target in targets:
            del attack.targets[target]
        finish_if_answered(context, attack)


def finish_open_attacks(context: SceneContext, scene: Scene) -> None:
    """Give characters what follows, such as drain, from their open attacks in a discarded scene."""
    live = context.scene
    context.replace_scene(scene)  # Whatever an attack leaves behind is discarded too.
    for attack in scene.attacks.values():
        rules = context.table.playbook.attack_rules.get(attack.rules)
        if attack.is_finished or is_foe(attack.by) or rules is None:
            continue
        if attacker := attacker_of(context, attack):
            attack.targets = {k: t for k, t in attack.targets.items() if t.shifts is not None}
            rules.finish(attacker, attack)
    context.replace_scene(live)


def absorb_waiting_hits(context: AnyContext) -> None:
    """Absorb each hit in the mildest way. One that nothing can absorb takes its target out."""
    actor = context.actor
    # Absorbing one can bring another, such as a rigger's biofeedback.
    while hits := actor.waiting_hits:
        # The biggest goes first, so that a small one does not take the only box that fits it.
        key, hit = max(hits.items(), key=lambda pair: pair[1].amount)
        context.tell(f"A hit of {hit.amount} on {actor.gauge(hit.gauge).label} was still waiting.")
        systems = actor.playbook.subsystems
        ways = (move for system in systems for move in system.mildest_absorbs(actor, key))
        next(ways, BeTakenOut(hit=key)).play(context)
