"""Spirits and sprites on the live sheet."""

from collections.abc import Iterable, Iterator, Mapping

from rules.engine.play.condition import track_of
from rules.engine.play.offers import (
    Aim,
    Input,
    Offer,
    Panel,
    PanelItem,
    choice,
    number,
    text,
    ticks,
)
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, rolling_inputs, situation_input
from rules.engine.sheet import Row
from rules.engine.wording import count, signed
from rules.shadowfate.entries.spirits import SummonedKind
from rules.shadowfate.play import drain, spirit_actions, spirits
from rules.shadowfate.play.damage import target_inputs
from rules.shadowfate.play.hits import TakeHit
from rules.shadowfate.play.matrix_attacks import sprite_attack_offers
from rules.shadowfate.play.rolls import paper_defense, throws
from rules.shadowfate.play.spirit_actions import ITS_ROLL, UNLISTED
from rules.shadowfate.play.spirits import CONJURING, TASKING, ChangeServices
from rules.shadowfate.play.stat_blocks import (
    StatBlock,
    kinds_on_offer,
    spirit_gauges,
    spirit_labels,
    stat_blocks,
)
from rules.shadowfate.play.state import RunnerActor, Spirit


def _kind_input(kinds: Mapping[str, SummonedKind]) -> Input:
    labels = {name: f"{name}: {', '.join(kind.skills[:2])}" for name, kind in kinds.items()}
    return choice("kind", "Kind, and what it is good at", labels)


def _summon_offer(actor: RunnerActor, *, is_sprite: bool) -> Iterator[Offer]:
    skill = TASKING if is_sprite else CONJURING
    if skill not in actor.skills:
        return
    if kinds := kinds_on_offer(actor, is_sprite=is_sprite):
        asked = [_kind_input(kinds), text("sort", "Its name", rare=True)]
    elif is_sprite:
        return
    else:
        asked = [text("sort", "What sort of spirit")]
    yield spirits.Summon.offer(
        "Compile a sprite" if is_sprite else "Summon a spirit",
        drain.force_input(actor),
        *asked,
        *rolling_inputs(actor, skill, "overcome"),
        throws=throws(skill, drain.DRAIN),
        note=f"Roll {skill} against the Force, and then resist drain.",
        is_sprite=is_sprite,
    )


def _power_ticks(block: StatBlock, skills: Iterable[str]) -> Input | None:
    helpful = {power.name: str(power) for power in block.powers if power.skill in skills}
    return ticks("powers", "Which of these apply?", helpful) if helpful else None


def _attack_offer(actor: RunnerActor, block: StatBlock) -> Offer:
    attack = block.kind.attack
    return spirit_actions.AttackWithSpirit.offer(
        "Attack",
        paper_defense(optional=not block.spirit.is_sprite),
        *(() if block.spirit.is_sprite else target_inputs(actor, attack.element)),
        _power_ticks(block, [attack.skill]),
        situation_input(),
        aim=None if block.spirit.is_sprite else Aim(),
        throws=throws(ITS_ROLL),
        title=f"{block.label}: {attack.name}, at {signed(block.ratings[attack.skill])}",
        note=_service_note(block.spirit),
        key=block.key,
    )


def _roll_offer(block: StatBlock, *, is_defense: bool) -> Offer:
    ratings = block.ratings | {UNLISTED: 0}
    skills = {skill: f"{skill} {signed(rating)}" for skill, rating in ratings.items()}
    return spirit_actions.RollForSpirit.offer(
        "Defend" if is_defense else "Roll",
        choice("skill", "Its skill", skills, block.kind.defense if is_defense else ""),
        opposition(),
        _power_ticks(block, ratings),
        situation_input(),
        throws=throws(ITS_ROLL),
        title=block.label,
        note="Defending takes no service." if is_defense else _service_note(block.spirit),
        key=block.key,
        is_defense=is_defense,
    )


def _service_note(spirit: Spirit) -> str:
    return "" if spirit.is_serving else "This takes a service, which lasts the scene."


def _hit_offer(block: StatBlock) -> Offer:
    return TakeHit.offer(
        "Take a hit",
        number("shifts", "They beat its defense by", range(16), 1, help="0 for a tie."),
        number("weapon", "Their weapon’s damage", range(16), 0),
        number("ap", "Their weapon’s AP", range(-8, 5), 0, signs=True),
        title=f"{block.label} takes a hit",
        note=f"Its armor is {block.gauge.armor}.",
        gauge=block.gauge.key,
    )


def _block_offers(actor: RunnerActor, block: StatBlock) -> Iterator[Offer]:
    yield _roll_offer(block, is_defense=False)
    if block.spirit.is_sprite and actor.scene:
        powers = _power_ticks(block, [block.kind.attack.skill])
        yield from sprite_attack_offers(actor, block, powers, _service_note(block.spirit))
    else:
        yield _attack_offer(actor, block)
    yield _roll_offer(block, is_defense=True)
    yield _hit_offer(block)
    if on_offer := block.powers_on_offer:
        asked = choice("power", "Optional power", {power.name: str(power) for power in on_offer})
        yield spirit_actions.AddSpiritPower.offer(
            "Add a power", asked, title=block.label, key=block.key
        )


def _offers(actor: RunnerActor, key: str, title: str, block: StatBlock | None) -> Iterator[Offer]:
    spirit = actor.state.spirits[key]
    if spirit.has_resisted:
        yield ChangeServices.offer("Take a service at a major cost", title=title, key=key, by=1)
    else:
        yield from _block_offers(actor, block) if block else ()
        if spirit.services:
            yield ChangeServices.offer("Use a service", title=title, key=key, by=-1)
        yield ChangeServices.offer("Add a service", title=title, key=key, by=1)
    if not block and (kinds := kinds_on_offer(actor, is_sprite=spirit.is_sprite)):
        asked = _kind_input(kinds)
        yield spirits.ChooseSpiritKind.offer("Add a stat block", asked, title=title, key=key)
    yield spirits.Dismiss.offer("Dismiss", title=title, key=key)


def _status(spirit: Spirit) -> str:
    if spirit.is_serving:
        return f"Serving, owes {spirit.services} more" if spirit.services else "Last service"
    return count(spirit.services, "service") if spirit.services else "It resisted"


def _item(actor: RunnerActor, key: str, title: str, block: StatBlock | None) -> PanelItem:
    spirit = actor.state.spirits[key]
    offers, most = tuple(_offers(actor, key, title, block)), drain.spirit_powers(spirit.force)
    force = ("Force", str(spirit.force))
    if block is None:
        facts = (force, ("Optional powers", str(most)))
        return PanelItem(title, offers, facts, status=_status(spirit))
    powers = ("Powers", f"{len(block.powers)} of {most}" if most else "none")
    shown = (force, powers, ("Kind", block.kind.name))
    return PanelItem(title, offers, shown, str(block), _status(spirit), block.gauge.key)


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    blocks, labels = stat_blocks(actor), spirit_labels(actor)
    for is_sprite in (False, True):
        keys = (key for key in labels if actor.state.spirits[key].is_sprite == is_sprite)
        items = tuple(_item(actor, key, labels[key], blocks.get(key)) for key in keys)
        offers = tuple(_summon_offer(actor, is_sprite=is_sprite))
        if not (items or offers):
            continue
        if is_sprite:
            yield Panel("sprites", "Sprites (ours)", items, offers)
        else:
            note = (
                "Spirits’ skills and boxes are our addition."
                if actor.house_rules.our_additions
                else ""
            )
            yield Panel("spirits", "Spirits", items, offers, note)


def _in_play(actor: RunnerActor) -> Iterator[Row]:
    blocks = stat_blocks(actor)
    for key, label in spirit_labels(actor).items():
        spirit = actor.state.spirits[key]
        serving = "serves you this scene, and " if spirit.is_serving else ""
        owed = f"Force {spirit.force}. It {serving}owes {count(spirit.services, 'service')}."
        if block := blocks.get(key):
            note = "Ours" if spirit.sort == block.kind.name else f"{block.kind.name} (ours)"
            yield Row(label, text=f"{owed} {block}", note=note, track=track_of(block.gauge))
        else:
            yield Row(label, text=owed, note="Sprite" if spirit.is_sprite else "Spirit")


SPIRITS = Subsystem(
    moves=(
        spirits.Summon,
        spirits.ChooseSpiritKind,
        ChangeServices,
        spirits.Dismiss,
        spirit_actions.RollForSpirit,
        spirit_actions.AttackWithSpirit,
        spirit_actions.AddSpiritPower,
    ),
    panels=_panels,
    gauges=spirit_gauges,
    in_play=_in_play,
    on_end=spirits.end_services,
    on_hit=spirit_actions.leave_if_taken_out,
)
