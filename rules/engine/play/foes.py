"""What every foe has, in both games: its boxes, skills, stunts and consequences."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.play.actions import ACTIONS, RollSkill, skill_offer
from rules.engine.play.actor import Actor
from rules.engine.play.advantages import with_places
from rules.engine.play.basics import BASICS
from rules.engine.play.context import MoveContext
from rules.engine.play.defending import attacks_on
from rules.engine.play.foe_rules import FoeRules
from rules.engine.play.foe_sheet import LISTED_SKILLS
from rules.engine.play.foe_stats import FoeStats, FoeStunt
from rules.engine.play.harm import slot_offers
from rules.engine.play.offers import Gauge, Offer, Panel, PanelItem, choice, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, situation_input
from rules.engine.play.scene import FoeState
from rules.engine.play.table import Table
from rules.engine.wording import signed

FoeActor = Actor[FoeStats, FoeState]
FoeContext = MoveContext[FoeStats, FoeState]

STRESS = "Stress"
_ROLL = "Roll"
_MOVES_OF_CHARACTERS = ("fate points", "fill in", "notes")
_PANELS_OF_CHARACTERS = ("blanks", "notes")


def rules_of(actor: FoeActor) -> FoeRules:
    assert actor.playbook.foe_rules, "Each game has rules for foes."
    return actor.playbook.foe_rules


def is_group(actor: FoeActor) -> bool:
    return actor.state.members(actor.details) > 1


def is_expendable(actor: FoeActor) -> bool:
    return actor.state.is_expendable(actor.details)


def is_under_attack(actor: FoeActor) -> bool:
    """Return whether dice have been rolled against it that it has yet to deal with."""
    return bool(actor.state.hits) or any(attacks_on(actor))


def whole_rating(actor: FoeActor, skill: str) -> int:
    """Return a skill's rating with whatever others add to it."""
    return actor.rating(skill) + int(
        sum(source.amount for source in actor.added_to_roll(skill, skill))
    )


def announce_if_seen(context: FoeContext, line: str) -> None:
    """Tell the table about a foe, or only the GM while it is hidden."""
    if context.scene.foes[context.who].is_hidden:
        context.tell(line)
    else:
        context.announce(line)


class RollAnySkill(RollSkill):
    """A roll whose form asks for the skill, so that its dice cannot be labelled by that."""

    name = "roll any skill"
    dice_label = _ROLL


def _with_advantage_inputs(offer: Offer, table: Table, who: str) -> Offer:
    words = text("text", "For an advantage: the new aspect")
    _, *places = with_places(replace(offer, inputs=(words,)), table, who).inputs
    folded = (replace(asked, is_rare=True) for asked in places)
    return replace(offer, inputs=(*offer.inputs, words, *folded))


def _gauges(actor: FoeActor) -> Iterator[Gauge]:
    armor = max(0, actor.sheet.armor.whole)
    slots = () if is_group(actor) else tuple(actor.slots)
    yield Gauge(STRESS, STRESS, actor.details.stress, slots, armor, is_body=True)


def _figures(actor: FoeActor) -> Iterator[tuple[str, str]]:
    state, stats = actor.state, actor.details
    if is_group(actor):
        yield "Group", f"{state.standing(stats)} of {state.members(stats)} left"
    if actor.scene and (leader := actor.scene.leader_of(actor.key)):
        foe = actor.scene.foes.get(leader)
        yield "Attached to", foe.stats.name if foe else "an NPC"


def _skills_panel(actor: FoeActor) -> Panel:
    helped = {actor.sheet.lazy_parts.find_skill(stunt.skill) for stunt in actor.details.stunts}
    items, others = [], {}
    for name, skill in actor.skills.items():
        rating = signed(whole_rating(actor, name))
        if skill.group == LISTED_SKILLS or name in helped:
            items.append(
                PanelItem(name, (skill_offer(actor, name, "overcome"),), (("Rating", rating),))
            )
        else:
            others[name] = f"{name} {rating}"
    any_other = RollAnySkill.offer(
        "Roll another skill",
        choice("skill", "Skill to roll", others),
        choice("action", "Action", {action: action.capitalize() for action in ACTIONS}),
        opposition(),
        situation_input(),
        throws={_ROLL: actor.playbook.throw(actor.house_rules)},
    )
    any_other = replace(any_other, complete=_with_advantage_inputs)
    return Panel("skills", "Skills", tuple(items), (any_other,) if others else ())


def _stunt_item(stunt: FoeStunt) -> PanelItem:
    facts = ((stunt.skill, signed(stunt.bonus)),) if stunt.skill else ()
    return PanelItem(stunt.name, facts=facts, text=stunt.text)


def _consequences_panel(actor: FoeActor) -> Panel:
    harms = actor.state.harms
    taken = (
        PanelItem(harm.text or "Not named yet", slot_offers(actor, key), text=harm.severity)
        for key, harm in harms.items()
    )
    free = (offer for key in actor.slots if key not in harms for offer in slot_offers(actor, key))
    return Panel("consequences", "Consequences", tuple(taken), tuple(free))


def _panels(actor: FoeActor) -> Iterator[Panel]:
    yield _skills_panel(actor)
    if stunts := actor.details.stunts:
        yield Panel("stunts", "Stunts", tuple(map(_stunt_item, stunts)))
    if actor.slots or actor.state.harms:
        yield _consequences_panel(actor)


FOES = Subsystem(moves=(RollAnySkill,), panels=_panels, gauges=_gauges, figures=_figures)
FOE_BASICS = replace(
    BASICS,
    moves=tuple(move for move in BASICS.moves if move.name not in _MOVES_OF_CHARACTERS),
    panels=lambda actor: [p for p in BASICS.panels(actor) if p.key not in _PANELS_OF_CHARACTERS],
)
"""The moves of any Fate character, less those for fate points of its own, blanks and notes."""
