"""Minions as a group, and attached to a leader, who is a foe or an NPC."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.document import ShortText
from rules.engine.numbers import Source
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.foe_groups import FOE_GROUPS, group_panels
from rules.engine.play.foe_members import spread_hit
from rules.engine.play.foes import FoeActor, FoeContext, is_expendable
from rules.engine.play.harm import HIT_SETTLED
from rules.engine.play.move import Move
from rules.engine.play.offers import Aim, Offer, Panel, PanelItem
from rules.engine.play.playbook import Subsystem
from rules.engine.play.report import Roll
from rules.engine.play.scene import Foe, Scene, is_foe
from rules.engine.play.state import Hit
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.socc.play.allies import group_bonus

_TAKEN_BY_MINIONS = ("physical", "mental")
_WITH_MINIONS = "with minions"


def minions_bonus(standing: int, rank: int) -> Source:
    """Return what a group adds to act and react, whatever its rank in the skill."""
    return Source(group_bonus(standing), "for the group")


def bonus_for_numbers(actor: AnyActor, roll: Roll) -> int:
    """Return how much of someone's roll came of being a group of foes, or of leading one."""
    standing = actor.state.standing(actor.details) if is_foe(actor.key) else 1
    led = sum(source.amount for source in roll.sources if source.label == _WITH_MINIONS)
    return group_bonus(standing) + int(led)


class AttachMinions(AimedMove):
    name = "attach"

    def play(self, context: FoeContext) -> None:
        targets, table = self.chosen_targets(context), context.table
        if not is_expendable(context.actor) or context.actor.way_out:
            raise Refused("Only minions who are standing can be attached.")
        leader = next((t for t in targets if t.is_friend and not (t.part or t.is_out)), None)
        if leader is None or (is_foe(leader.who) and is_expendable(table.actor(leader.who))):
            raise Refused("Their leader must be a named foe or an NPC who is still in action.")
        others = (key for key in table.scene.foes if key != context.who)
        if any(table.scene.leader_of(key) == leader.who for key in others):
            raise Refused(f"{leader.name} has minions attached already. Merge the two groups.")
        context.state.leader = leader.who
        context.tell(f"Attached to {leader.name}")


class DetachMinions(Move):
    name = "detach"

    def play(self, context: FoeContext) -> None:
        if not context.state.leader:
            raise Refused("They are not attached to anyone.")
        context.state.leader = ""
        context.tell("Acting on their own again")


class GiveHitToMinions(Move):
    name = "give a hit to minions"

    hit: ShortText

    def play(self, context: AnyContext) -> None:
        hit = get_or_refuse(context.state.hits, self.hit, HIT_SETTLED)
        if not (_minions_of(context.actor.scene, context.who) and _suits(context.actor, hit)):
            raise Refused("No minions can take that hit.")
        context.tell("Gave a hit to the minions")
        give_hit_to_minions(context, self.hit)


def give_hit_to_minions(context: AnyContext, key: str) -> None:
    """Let the leader's minions take a hit, if there are any. What is left stays the leader's."""
    hit = context.state.hits[key]
    minions = _minions_of(context.scene, context.who)
    if not (minions and _suits(context.actor, hit)):
        return
    taking = context.on(minions)
    taking.tell(f"Took a hit of {hit.amount} for their leader")
    if left := spread_hit(taking, hit.amount):
        context.tell(f"The minions take {hit.amount - left}, and {left} comes through.")
        hit.amount = left
    else:
        context.tell("The minions take all of it.")
        del context.state.hits[key]


def _minions_of(scene: Scene | None, leader: str) -> str:
    """Return the key of the minions who are with a leader, or ""."""
    if scene is None:
        return ""
    # Hidden minions would give themselves away by helping a leader who is in sight.
    is_unseen = (led_by := scene.foe(leader)) and led_by.is_hidden
    followers = scene.followers_of(leader).items()
    return next((key for key, foe in followers if is_unseen or not foe.is_hidden), "")


def _suits(actor: AnyActor, hit: Hit) -> bool:
    return hit.origin in _TAKEN_BY_MINIONS and not hit.is_area and actor.gauge(hit.gauge).is_body


def _adjust_roll(actor: AnyActor, skill: str, rolled: str, added: list[Source]) -> list[Source]:
    return [*added, *_assistance(actor, rolled)]


def _assistance(actor: AnyActor, skill: str) -> Iterator[Source]:
    if not (actor.scene and (key := _minions_of(actor.scene, actor.key))):
        return
    minions, find_skill = actor.scene.foes[key], actor.sheet.lazy_parts.find_skill
    ranks = {find_skill(name): rank for name, rank in minions.stats.skills.items()}
    if (rank := ranks.get(skill, 0)) > 0:
        yield Source(max(0, rank - actor.rating(skill)), "for the minions’ higher rank")
        yield Source(group_bonus(minions.state.standing(minions.stats) + 1), _WITH_MINIONS)


def _alerts(actor: AnyActor) -> Iterator[Panel]:
    hits = actor.state.hits
    if hits and _minions_of(actor.scene, actor.key):
        items = tuple(
            PanelItem(
                f"A hit of {hit.amount}",
                (GiveHitToMinions.offer("Give it to the minions", hit=key),),
            )
            for key, hit in hits.items()
            if _suits(actor, hit)
        )
        if items:
            yield Panel("minions", "Minions take hits first", items)


def _on_answer(context: AnyContext, incoming: Incoming) -> None:
    """Shield an NPC. A foe's hits reach its minions through `FoeRules.shield`."""
    if is_foe(context.who) or not _minions_of(context.actor.scene, context.who):
        return
    for key, hit in list(context.state.hits.items()):
        if hit.attack == incoming.key:
            hit.is_area = incoming.attack.is_area
            give_hit_to_minions(context, key)


def _attaching_offers(actor: FoeActor) -> Iterator[Offer]:
    scene = actor.scene
    if scene and scene.leader_of(actor.key):
        yield DetachMinions.offer("Detach from their leader")
    elif scene and (scene.npcs or any(map(_can_lead, scene.foes.values()))):
        yield AttachMinions.offer(
            "Attach to a leader",
            aim=Aim("Leader", is_friendly=True, nobody="", reaches=_is_free_to_lead),
            note="They add to the leader’s rolls and take the leader’s hits, but do not act.",
        )


def _is_free_to_lead(actor: AnyActor, part: str) -> bool:
    scene = actor.scene
    if part or scene is None or actor.way_out:
        return False
    is_named = _can_lead(scene.foes[actor.key]) if is_foe(actor.key) else actor.key in scene.npcs
    return is_named and actor.key not in map(scene.leader_of, scene.foes)


def _can_lead(foe: Foe) -> bool:
    return not (foe.state.is_expendable(foe.stats) or foe.state.out)


def _group_panels(actor: FoeActor) -> Iterator[Panel]:
    for panel in group_panels(actor):
        first, *others = panel.offers
        yield replace(panel, offers=(first, *_attaching_offers(actor), *others))


MINIONS = replace(
    FOE_GROUPS, moves=(*FOE_GROUPS.moves, AttachMinions, DetachMinions), panels=_group_panels
)
LEADING_MINIONS = Subsystem(
    moves=(GiveHitToMinions,), alerts=_alerts, adjust_roll=_adjust_roll, on_answer=_on_answer
)
