"""The powers and implants that can be activated, on the live sheet."""

from collections.abc import Iterator

from rules.engine.play.offers import Input, Panel, PanelItem, choice, text
from rules.engine.play.playbook import Subsystem
from rules.engine.sheet import Row
from rules.engine.wording import count
from rules.shadowfate.entries.powers import PowerUse
from rules.shadowfate.play import activation
from rules.shadowfate.play.activation import Activate, Deactivate
from rules.shadowfate.play.drain import DRAIN
from rules.shadowfate.play.powers import power_label
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import ActivePower, RunnerActor


def _inputs(actor: RunnerActor, use: PowerUse) -> Iterator[Input]:
    if len(use.targets) > 1 and not use.when:
        yield choice("target", "Which skill it helps", use.targets)
    rank = use.swaps_rank
    swaps = 2 if rank else min(use.swaps_knowledge, 2)
    for place in range(1, swaps + 1):
        olds = activation.active_skills(actor, rank) if rank else activation.knowledge_of(actor)
        nothing = {"": "Nothing"} if place > 1 or not olds else {}
        yield choice(f"old_{place}", "Swap out", nothing | {name: name for name in olds})
        if rank:
            yield choice(f"new_{place}", "Swap in", activation.active_skills(actor, 0) or [""])
        else:
            yield text(f"new_{place}", "Swap in")


def _status(active: ActivePower) -> str:
    if active.owes_drain:
        return "Drain is due"
    return f"On, {count(active.turns_left, 'turn')} left" if active.turns_left else "On"


def _item(actor: RunnerActor, key: str, words: str) -> PanelItem:
    name, use = power_label(actor, key), activation.use_of(actor, key)
    if active := actor.state.active.get(key):
        label = "Resist drain" if active.owes_drain else "Switch off"
        dice = throws(DRAIN) if use.drain else None
        end = Deactivate.offer(label, throws=dice, title=name, gift=key)
        return PanelItem(name, (end,), text=words, status=_status(active))
    if activation.used_key(key) in actor.state.used:
        return PanelItem(name, text=words, status="Used this turn")
    inputs, dice = _inputs(actor, use), throws(use.test) if use.test else None
    activate = Activate.offer("Activate", *inputs, throws=dice, title=name, note=words, gift=key)
    return PanelItem(name, (activate,), text=words)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    texts = {key: power.text for key, power in activation.usable_powers(actor).items()}
    for key in actor.state.active:
        texts.setdefault(key, "It is no longer on the sheet.")
    if texts:
        items = tuple(_item(actor, *pair) for pair in texts.items())
        yield Panel(
            "powers", "Powers and implants", items, note="Activating one costs a fate point."
        )


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    for key, active in actor.state.active.items():
        yield Row(power_label(actor, key), text=f"{_status(active)}.")


POWERS = Subsystem(
    moves=(Activate, Deactivate),
    panels=_panels,
    in_play=_in_play,
    references=activation.power_references,
    bonuses=activation.bonuses_while_on,
    on_end=activation.expire_powers,
)
