"""Defending a friend in the same zone against a spell."""

from collections.abc import Iterator

from rules.engine.play.actor import get_or_refuse
from rules.engine.play.defending import ANSWERED, DEFENSE, Answer, Incoming, resolve
from rules.engine.play.offers import Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import RollingMove, rolling_inputs
from rules.engine.play.scene import is_foe, split_target
from rules.engine.wording import signed
from rules.shadowfate.play.defense_kinds import ASTRAL, DEFENSES
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import RunnerActor, RunnerContext

_SPELLS = {key for key, each in DEFENSES.items() if each.kind == "spell" and key != ASTRAL}


class ShieldAFriend(Answer, RollingMove):
    name = "shield a friend"

    def play(self, context: RunnerContext) -> None:
        waiting = _spells_at_friends(context.actor)
        keys = {each.target: each.key for each in waiting if each.key == self.answers}
        attack = context.scene.attacks[get_or_refuse(keys, self.answers_for, ANSWERED)]
        skill, name = _skill(context.actor), attack.targets[self.answers_for].name
        context.tell(f"Defending {name} against {attack.by_name}")
        extras = self.prepare_roll(context, skill)
        roll = context.roll_skill(skill, *extras, label=DEFENSE, against=attack.total)
        context.answers = self.answers
        incoming = Incoming(self.answers, attack, self.answers_for)
        resolve(context.on(self.answers_for), incoming, roll.total)


def _skill(actor: RunnerActor) -> str:
    skills = (stunt.shields_with for stunt in actor.details.stunts.granted)
    return next((skill for skill in skills if skill in actor.skills), "")


def _spells_at_friends(actor: RunnerActor) -> Iterator[Incoming]:
    """Yield the unanswered spells of the other side that a runner could defend someone against."""
    scene = actor.scene
    if scene is None or actor.way_out or not _skill(actor):
        return

    def is_a_friend(key: str) -> bool:
        return (is_foe(key) or key in scene.npcs) == (actor.key in scene.npcs)

    for key, attack in scene.unfinished_attacks.items():
        if attack.kind not in _SPELLS or is_a_friend(attack.by):
            continue
        for target, status in attack.targets.items():
            who, part = split_target(target)
            is_near = who != actor.key and scene.places.get(who) == scene.places.get(actor.key)
            if status.shifts is None and not part and is_near and is_a_friend(who):
                yield Incoming(key, attack, target)


def _item(actor: RunnerActor, incoming: Incoming) -> PanelItem:
    attack, skill = incoming.attack, _skill(actor)
    name = attack.targets[incoming.target].name
    offer = ShieldAFriend.offer(
        f"Defend them: {skill} {signed(actor.rating(skill))}",
        *rolling_inputs(actor, skill, "defend"),
        throws=throws(DEFENSE),
        title=f"Defend {name}",
        **incoming.fields,
    )
    title = f"{attack.by_name}: {attack.what} at {name}"
    return PanelItem(title, (offer,), status=signed(attack.total))


def _alerts(actor: RunnerActor) -> Iterator[Panel]:
    if items := tuple(_item(actor, incoming) for incoming in _spells_at_friends(actor)):
        yield Panel("shielding", "A spell at a friend", items)


SHIELDING = Subsystem(moves=(ShieldAFriend,), alerts=_alerts)
