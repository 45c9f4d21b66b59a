"""Compels: offering or proposing one, agreeing to it, answering it and withdrawing it."""

from collections.abc import Callable

from rules.engine.document import MAX_LINE, ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.aspects_in_play import AspectInPlay, find_aspect
from rules.engine.play.context import AnyContext, BaseContext
from rules.engine.play.free_invokes import aspects_to_change
from rules.engine.play.move import Move
from rules.engine.play.paying import spend_free_invoke
from rules.engine.play.scene import MAX_COMPELS, SCENE, OpenCompel, Scene
from rules.engine.play.table import Table
from rules.engine.refused import Refused

COMPEL_GONE = "That compel has been answered already, or withdrawn."
_CANNOT_BE_COMPELLED = "That aspect cannot be compelled now."


def can_be_compelled(table: Table, aspect: AspectInPlay) -> bool:
    return aspect.kind != "boost" or table.playbook.aspect_rules.boosts_are_aspects


def free_invoke_to_compel(table: Table, aspect: AspectInPlay, who: str) -> str | None:
    """Return the key of a free invoke that can pay for someone's proposal, if there is one."""
    if not table.playbook.aspect_rules.free_invokes_compel:
        return None
    bearer_is_gms = aspect.bearer != SCENE and table.is_gms(aspect.bearer)
    return next(iter(aspect.free_for(who, is_gms=False, bearer_is_gms=bearer_is_gms)), None)


class NewCompel(Move):
    """A move that puts a compel in the scene."""

    aspect: ShortText
    whom: ShortText = ""
    """Whom it is for, if the aspect is the scene's or a zone's."""
    words: ShortText = ""
    is_escalated: bool = False

    def add(self, context: BaseContext, aspect: AspectInPlay | None, by: str = "") -> OpenCompel:
        table, scene = context.table, context.scene
        if aspect is None or not can_be_compelled(table, aspect):
            raise Refused(_CANNOT_BE_COMPELLED)
        on = (self.whom or by) if aspect.bearer == SCENE else aspect.bearer
        is_unseen = bool(by) and on != by and (table.is_hidden(on) or on not in table.present())
        if is_unseen or not table.find(on):
            raise Refused("Choose someone in the scene to compel.")
        let_lapse(context, scene, lambda compel: not _can_go_on(table, compel))
        # Only one's own counts, since another's may be secret.
        if any((c.on, c.aspect, c.by) == (on, aspect.key, by) for c in scene.compels.values()):
            raise Refused("That compel is waiting for an answer already.")
        if len(scene.compels) >= MAX_COMPELS:
            raise Refused(f"At most {MAX_COMPELS} compels can wait for an answer.")
        compel = scene.compels[context.new_key()] = OpenCompel(
            on=on,
            on_name=table.name(on)[:MAX_LINE],
            aspect=aspect.key,
            text=aspect.text,
            words=self.words.strip(),
            by=by,
            by_name=table.name(by)[:MAX_LINE] if by else "",
            is_offered=not by,
            is_escalated=self.is_escalated
            and bool(table.playbook.aspect_rules.escalation(table.actor(on))),
        )
        return compel


class OfferCompel(NewCompel):
    name = "offer a compel"
    is_for_gm = True

    def play(self, context: BaseContext) -> None:
        compel = self.add(context, find_aspect(context.table, self.aspect, is_gm=True))
        _tell(context, compel, "A compel is offered")


class ProposeCompel(NewCompel):
    name = "propose a compel"

    def play(self, context: AnyContext) -> None:
        table, who = context.table, context.who
        if table.is_gms(who):
            raise Refused("The GM offers a compel, and needs to propose none.")
        aspect = find_aspect(table, self.aspect, is_gm=False, own=who)
        compel = self.add(context, aspect, by=who)
        is_free = aspect and free_invoke_to_compel(table, aspect, who) is not None
        if compel.on != who and not (is_free or context.actor.fate_points):
            raise Refused("Compelling someone else takes 1 fate point, and you have none.")
        context.tell(f"Proposed a compel of “{compel.text}” for {compel.on_name}")


class AgreeToCompel(Move):
    """The GM's yes to a proposal. The proposer pays now, or is paid if it is on themselves."""

    name = "agree to a compel"
    is_for_gm = True

    key: ShortText

    def play(self, context: BaseContext) -> None:
        table, compel = context.table, get_or_refuse(context.scene.compels, self.key, COMPEL_GONE)
        if compel.is_offered:
            raise Refused("That compel has been agreed to already.")
        if not table.find(compel.on):
            raise Refused(f"{compel.on_name} is not at the table any more. Decline it.")
        compel.is_offered = True
        _tell(context, compel, "The GM agrees to a compel")
        proposer = context.on(compel.by)
        if compel.by == compel.on:
            answers = table.playbook.aspect_rules.compel_answers(
                proposer.actor, compel.is_escalated
            )
            AnswerCompel(key=self.key, answer=answers[0].label).play(proposer)
            return
        aspect = find_aspect(table, compel.aspect, is_gm=True)
        free = free_invoke_to_compel(table, aspect, compel.by) if aspect else None
        if aspect and free is not None:
            spend_free_invoke(context, aspect, free)
            proposer.tell("Used a free invoke on the compel.")
        elif proposer.actor.fate_points:
            proposer.spend_fate_points()
            proposer.tell("Spent a fate point on the compel.")
            compel.cost_a_point = True
        else:
            raise Refused(f"{compel.by_name} has no fate point left to pay for it.")


class AnswerCompel(Move):
    name = "answer a compel"

    key: ShortText
    answer: ShortText
    """The label of a `CompelAnswer`, so that one whose price has changed is refused."""

    def play(self, context: AnyContext) -> None:
        compel = context.scene.compels.pop(self.key, None)
        if compel is None or compel.on != context.who or not compel.is_offered:
            raise Refused(COMPEL_GONE)
        ways = context.table.playbook.aspect_rules.compel_answers(
            context.actor, compel.is_escalated
        )
        cannot = "It cannot be answered that way now."
        way = get_or_refuse({way.label: way for way in ways}, self.answer, cannot)
        way.move.play(context)
        context.tell(f"It was on “{compel.text}”.")
        context.announce(f"{compel.on_name} {'accepts' if way.accepts else 'refuses'} a compel.")
        aspect = find_aspect(context.table, compel.aspect, is_gm=True)
        if way.accepts and aspect and aspect.kind == "boost":
            for key in aspect.entries:
                aspects_to_change(context, aspect.bearer).pop(key, None)


class DropCompel(Move):
    """The GM's no to a proposal, or second thoughts about an offer."""

    name = "drop a compel"
    is_for_gm = True

    key: ShortText

    def play(self, context: BaseContext) -> None:
        compel = _take_back(context, self.key)
        _tell(
            context, compel, f"The GM {'withdraws' if compel.is_offered else 'declines'} a compel"
        )
        _refund(context, compel)


class WithdrawCompel(Move):
    name = "withdraw a compel"

    key: ShortText

    def play(self, context: AnyContext) -> None:
        compel = _take_back(context, self.key)
        if compel.by != context.who:
            raise Refused(COMPEL_GONE)
        context.tell(f"Withdrew the compel of “{compel.text}”")
        _refund(context, compel)


def let_lapse(
    context: BaseContext, scene: Scene, which: Callable[[OpenCompel], bool] = lambda compel: True
) -> None:
    """Remove compels that will get no answer, and give back the points that were paid for them."""
    for key in [key for key, compel in scene.compels.items() if which(compel)]:
        _refund(context, scene.compels.pop(key))


def _can_go_on(table: Table, compel: OpenCompel) -> bool:
    """Return whether the one on whose sheet it waits is still at the table."""
    return table.find(compel.on if compel.is_offered else compel.by) is not None


def _take_back(context: BaseContext, key: str) -> OpenCompel:
    get_or_refuse(context.scene.compels, key, COMPEL_GONE)
    return context.scene.compels.pop(key)


def _refund(context: BaseContext, compel: OpenCompel) -> None:
    if compel.cost_a_point and context.table.find(compel.by):
        context.on(compel.by).gain_fate_points()
        context.on(compel.by).tell("The fate point for the compel comes back.")


def _tell(context: BaseContext, compel: OpenCompel, title: str) -> None:
    """Tell the table that it happened, and only those who may see the sheet what it is about."""
    table = context.table
    context.tell(f"{title} for {compel.on_name}")
    context.report.is_hidden = table.is_gms(compel.on) and not compel.by
    about = compel.on if compel.is_offered else compel.by
    if table.find(about):
        context.on(about).tell(f"On “{compel.text}”. {compel.words}".strip())
