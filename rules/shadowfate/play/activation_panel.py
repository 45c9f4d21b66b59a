"""The powers and implants that can be activated, on the live sheet."""

from collections.abc import Iterator

from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, text
from rules.engine.play.playbook import Subsystem
from rules.engine.sheet import Row
from rules.engine.wording import count
from rules.shadowfate.entries.powers import Use
from rules.shadowfate.play import activation
from rules.shadowfate.play.drain import DRAIN
from rules.shadowfate.play.powers import gift_label
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import Active, RunnerActor


def _inputs(actor: RunnerActor, use: Use) -> Iterator[Input]:
    if len(use.targets) > 1 and not use.when:
        yield choice("target", "For", use.targets)
    for place in range(1, 3 if use.swaps_rank else use.swaps_knowledge + 1)[:2]:
        rank = use.swaps_rank
        olds = (
            activation.active_skills(actor, rank) if rank else list(activation.knowledge_of(actor))
        )
        nothing = {"": "Nothing"} if place > 1 or not olds else {}
        yield choice(f"old_{place}", "Swap out", nothing | {name: name for name in olds})
        if rank:
            yield choice(f"new_{place}", "Swap in", activation.active_skills(actor, 0) or [""])
        else:
            yield text(f"new_{place}", "Swap in")


def _end_offer(actor: RunnerActor, key: str, active: Active) -> Offer:
    has_drain = activation.use_of(actor, key).drain
    return activation.Deactivate.offer(
        "Resist drain" if active.owes_drain else "End",
        throws=throws(DRAIN) if has_drain else None,
        title=gift_label(actor, key),
        gift=key,
    )


def _status(active: Active) -> str:
    if active.owes_drain:
        return "Drain is due"
    return f"On, {count(active.turns_left, 'turn')} left" if active.turns_left else "On"


def _item(actor: RunnerActor, key: str, words: str) -> PanelItem:
    name = gift_label(actor, key)
    if active := actor.state.active.get(key):
        return PanelItem(
            name, (_end_offer(actor, key, active),), text=words, status=_status(active)
        )
    if activation.used_key(key) in actor.state.used:
        return PanelItem(name, text=words, status="Used this turn")
    use = activation.use_of(actor, key)
    activate = activation.Activate.offer(
        "Activate",
        *_inputs(actor, use),
        throws=throws(use.test) if use.test else None,
        title=name,
        note=words,
        gift=key,
    )
    return PanelItem(name, (activate,), text=words)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    texts = {key: gift.text for key, gift in activation.usable_gifts(actor).items()}
    texts |= {
        key: "It is no longer on the sheet." for key in actor.state.active if key not in texts
    }
    if texts:
        items = tuple(_item(actor, *pair) for pair in texts.items())
        yield Panel("powers", "Powers and implants", items, note="Each costs a fate point.")


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    for key, active in actor.state.active.items():
        yield Row(gift_label(actor, key), text=f"{_status(active)}.")


POWERS = Subsystem(
    moves=(activation.Activate, activation.Deactivate),
    panels=_panels,
    in_play=_in_play,
    references=activation.gift_references,
    bonuses=activation.bonuses_while_on,
    on_end=activation.run_down,
)
