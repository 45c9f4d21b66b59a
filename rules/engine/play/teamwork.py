"""Helping someone with their next roll of a skill."""

from collections.abc import Iterator

from rules.engine.document import MAX_LINE, ShortText
from rules.engine.durations import Period
from rules.engine.play.actor import AnyActor, get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.context import AnyContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Aim, Offer, Panel, PanelItem, choice
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import is_foe
from rules.engine.play.state import Helper
from rules.engine.play.table import Table
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import join_and, signed

_AVERAGE = 1


class GiveHelp(AimedMove):
    """Help one person with one skill. It takes the place of any help that the mover was giving."""

    name = "help"

    skill: ShortText

    def play(self, context: AnyContext) -> None:
        table, friend = context.table, next(iter(self.chosen_targets(context)), None)
        if friend is None or friend.part or friend.is_out:
            raise Refused("Choose someone at the table who is in action.")
        if self.skill not in skills_to_help_with(context.actor):
            raise Refused(f"Helping takes {self.skill} at Average (+1) or better.")
        given = table.actor(friend.who).state.helpers.get(context.who)
        if given and given.skill == self.skill:
            raise Refused(f"You are helping {friend.name} with {self.skill} already.")
        context.tell(f"Helping {friend.name} with {self.skill}")
        _withdraw_help(context)
        helped = context.on(friend.who)
        helper = helped.state.helpers[context.who] = as_helper(table, context.who, self.skill)
        helped.tell(f"Help from {helper.name}, for the next roll of {self.skill}")
        if not table.is_hidden(friend.who):
            context.announce(f"{table.name(context.who)} helps {friend.name}.")


class DeclineHelp(Move):
    name = "decline help"

    skill: ShortText

    def play(self, context: AnyContext) -> None:
        keys = get_or_refuse(_helpers_by_skill(context.actor), self.skill, GONE)
        names = [context.state.helpers.pop(key).name for key in keys]
        context.tell(f"Went without the help of {join_and(names)}")


def as_helper(table: Table, key: str, skill: str) -> Helper:
    foe = table.scene.foes.get(key)
    members = max(1, foe.state.standing(foe.stats)) if foe else 1
    return Helper(name=table.public_name(key)[:MAX_LINE], skill=skill, count=members)


def skills_to_help_with(actor: AnyActor) -> dict[str, int]:
    """Return the skills that someone can help with, best first. Passing modifiers do not count."""
    open_to_all = actor.playbook.team_rules.open_to_all
    # A foe's rating may have a mob's own teamwork in it.
    by_rank = is_foe(actor.key)
    ratings = {s.name: s.rank if by_rank else s.rating.whole for s in actor.base.skills}
    able = (name for name in ratings if ratings[name] >= _AVERAGE or name in open_to_all)
    return {name: ratings[name] for name in sorted(able, key=lambda name: -ratings[name])}


def _withdraw_help(context: AnyContext) -> None:
    table = context.table
    for key in () if table.is_alone else table.present():
        if context.who in table.actor(key).state.helpers:
            helped = context.on(key)
            # The same move may have used it up.
            if helper := helped.state.helpers.pop(context.who, None):
                helped.tell(f"{helper.name} no longer helps with {helper.skill}.")


def _helpers_by_skill(actor: AnyActor) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for key, helper in actor.state.helpers.items():
        keys.setdefault(helper.skill, []).append(key)
    return keys


def _items(actor: AnyActor) -> Iterator[PanelItem]:
    for skill, keys in _helpers_by_skill(actor).items():
        helpers = [actor.state.helpers[key] for key in keys]
        bonus = actor.playbook.team_rules.bonus(skill, sum(each.count for each in helpers))
        yield PanelItem(
            f"{signed(bonus)} {skill}",
            (DeclineHelp.offer("Refuse the help", title=skill, skill=skill),),
            text=f"From {join_and(each.name for each in helpers)}, for your next roll of it.",
        )


def _help_offers(actor: AnyActor) -> Iterator[Offer]:
    if actor.scene and (skills := skills_to_help_with(actor)):
        yield GiveHelp.offer(
            "Help someone",
            choice("skill", "Skill", list(skills)),
            note="For their next roll of it, until their turn ends. You share any cost.",
            aim=Aim("Whom", is_friendly=True, nobody="", needs_an_actor=True),
        )


def _panels(actor: AnyActor) -> Iterator[Panel]:
    items, offers = tuple(_items(actor)), tuple(_help_offers(actor))
    if items or (offers and not actor.way_out):
        yield Panel("teamwork", "Teamwork", items, offers)


def _in_play(actor: AnyActor) -> Iterator[Row]:
    return (Row(item.title, text=item.text) for item in _items(actor))


def _on_end(context: AnyContext, period: Period) -> None:
    if period == "turn" and (helpers := context.state.helpers):
        context.tell(f"The help of {join_and(each.name for each in helpers.values())} lapses.")
        context.state.helpers = {}


def _on_out(context: AnyContext) -> None:
    context.state.helpers = {}
    _withdraw_help(context)


TEAMWORK = Subsystem(
    moves=(GiveHelp, DeclineHelp),
    barred_when_out=(GiveHelp,),
    panels=_panels,
    in_play=_in_play,
    on_end=_on_end,
    on_out=_on_out,
)
