"""How an open attack stands, in words for its attacker or a defender."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.play.scene import OpenAttack, Scene, split_target
from rules.engine.wording import join_and, signed


@dataclass(frozen=True)
class AttackStatus:
    key: str
    """The attack's key in the scene."""
    text: str
    is_waiting: bool = False
    """Whether someone has yet to defend against the reader's attack."""


def attack_statuses(scene: Scene, who: str) -> Iterator[AttackStatus]:
    """Yield how each attack stands that someone has made or defended against, the oldest first."""
    for key, attack in scene.attacks.items():
        if attack.by == who and attack.targets:
            yield AttackStatus(key, _for_the_attacker(attack), not attack.is_finished)
        for target, answer in attack.targets.items():
            if split_target(target)[0] == who and answer.shifts is not None:
                defense = _defense(attack, answer.shifts)
                yield AttackStatus(
                    key, f"{attack.by_name} rolled {signed(attack.total)}. You {defense}"
                )


def _for_the_attacker(attack: OpenAttack) -> str:
    targets = attack.targets.values()
    lines = [f"{t.name} {_defense(attack, t.shifts)}" for t in targets if t.shifts is not None]
    if waiting := [target.name for target in targets if target.shifts is None]:
        lines.insert(0, f"Waiting for {join_and(waiting)}")
    return ". ".join(lines)


def _defense(attack: OpenAttack, shifts: int) -> str:
    result = "a hit" if shifts > 0 else "a tie" if shifts == 0 else "a miss"
    return f"defended with {signed(attack.total - shifts)}: {result}"
