"""Starting and ending a conflict, and passing the turn."""

from collections.abc import Iterator

from rules.engine.document import ShortText
from rules.engine.play.actor import AnyActor
from rules.engine.play.attacking import excuse, forget_settled_attacks
from rules.engine.play.context import AnyContext, BaseContext, SceneContext
from rules.engine.play.current import actor_with
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer
from rules.engine.play.paying import end_the_round_of_invokes
from rules.engine.play.periods import EndPeriod
from rules.engine.play.playbook import Subsystem
from rules.engine.play.revealing import name_in_the_log
from rules.engine.play.scene import CombatantKeys
from rules.engine.play.table import Table
from rules.engine.play.turn_order import next_to_act, who_has_acted
from rules.engine.refused import Refused

MOVED_ON = "The turn has moved on already."
NO_CONFLICT = "No conflict is under way."
NOBODY = "Nobody in the conflict can act."


class StartConflict(Move):
    name = "start conflict"
    is_for_gm = True
    shows_itself = True

    is_social: bool = False
    bystanders: CombatantKeys = []

    def play(self, context: SceneContext) -> None:
        scene = context.scene
        if scene.is_in_conflict:
            raise Refused("The conflict has started already.")
        scene.is_social = self.is_social
        scene.bystanders = {key: True for key in context.table.present() if key in self.bystanders}
        context.tell("A social conflict starts" if self.is_social else "A conflict starts")
        if not pass_the_turn(context):
            raise Refused(NOBODY)


class NextTurn(Move):
    """A move that passes the turn. It names the turn that ends, so two at once skip nobody."""

    name = "next turn"
    is_for_gm = True
    shows_itself = True

    after: ShortText = ""
    number: int | None = None

    def play(self, context: SceneContext) -> None:
        scene = context.scene
        if self.after != scene.acting or self.number not in (None, scene.turn_number):
            raise Refused(MOVED_ON)
        context.tell("Next turn")
        _end_the_turn(context)
        if not (pass_the_turn(context) or self.after):
            raise Refused(NOBODY)


class EndOwnTurn(Move):
    name = "end own turn"
    shows_itself = True

    number: int

    def play(self, context: AnyContext) -> None:
        if (context.who, self.number) != (context.scene.acting, context.scene.turn_number):
            raise Refused(MOVED_ON)
        context.tell("End of the turn")
        _end_the_turn(context)
        pass_the_turn(context)


class GiveTurn(Move):
    """A move that lets someone act now. Whoever was acting keeps their turn for later."""

    name = "give turn"
    is_for_gm = True
    shows_itself = True

    key: ShortText

    def play(self, context: SceneContext) -> None:
        scene = context.scene
        if not scene.is_in_conflict:
            raise Refused(NO_CONFLICT)
        name = name_in_the_log(context, self.key)
        if scene.acting == self.key:
            raise Refused("It is their turn already.")
        context.tell(f"The turn goes to {name}")
        scene.bystanders.pop(self.key, None)
        scene.acted = dict.fromkeys(who_has_acted(context.table), True)
        scene.acting = self.key
        scene.turn_number += 1


class JoinOrLeave(Move):
    name = "join or leave"
    is_for_gm = True
    shows_itself = True

    key: ShortText
    joins: bool

    def play(self, context: SceneContext) -> None:
        scene = context.scene
        if not scene.is_in_conflict:
            raise Refused(NO_CONFLICT)
        name = name_in_the_log(context, self.key)
        if self.joins == scene.takes_turns(self.key):
            raise Refused(f"{name} has {'joined' if self.joins else 'left'} already.")
        context.tell(f"{name} {'joins' if self.joins else 'leaves'} the conflict")
        if self.joins:
            del scene.bystanders[self.key]
            return
        scene.bystanders[self.key] = True
        excuse(context, self.key)
        if scene.acting == self.key:
            _end_the_turn(context)
            pass_the_turn(context)


class EndConflict(Move):
    """A move that stops the turns. The scene goes on, with its foes, aspects and stress."""

    name = "end conflict"
    is_for_gm = True
    shows_itself = True

    def play(self, context: SceneContext) -> None:
        scene = context.scene
        if not scene.is_in_conflict:
            raise Refused(NO_CONFLICT)
        context.tell("The conflict is over")
        _end_the_turn(context)
        end_the_round_of_invokes(context)
        scene.acting, scene.round, scene.is_social = "", 0, False
        scene.acted, scene.bystanders = {}, {}
        scene.turn_number += 1


def pass_the_turn(context: BaseContext) -> bool:
    """Give the turn to whoever is next, and return whether anyone is."""
    scene = context.scene
    acted = filter(None, [*who_has_acted(context.table), scene.acting])
    scene.acted, scene.acting = dict.fromkeys(acted, True), ""
    scene.turn_number += 1
    table = _table_so_far(context)
    following = next_to_act(table)
    if following is None:
        context.announce(NOBODY)
        return False
    key, in_round = following
    if in_round != scene.round:
        scene.acted = {}
        end_the_round_of_invokes(context)
    scene.acting, scene.round = key, in_round
    line = f"Round {in_round}: {table.name(key)} acts."
    if table.is_hidden(key):
        context.report.gm_lines.append(line)
    else:
        context.announce(line)
    return True


def _end_the_turn(context: BaseContext) -> None:
    if context.table.find(acting := context.scene.acting):
        EndPeriod(period="turn").pass_time(context.on(acting))
    forget_settled_attacks(context)


def _table_so_far(context: BaseContext) -> Table:
    """Return the table with this move's changes, so that a bonus that has just ended is gone."""
    table = context.table.with_scene(context.scene)
    for key, actor in context.working.characters.items():
        table = table.with_character(key, actor_with(actor.playbook, actor.base, actor.state))
    return table


def own_turn_offer(actor: AnyActor) -> Offer | None:
    """Return a character's way to pass the turn, while it is theirs."""
    if actor.scene is None or not actor.scene.is_acting(actor.key):
        return None
    return EndOwnTurn.offer("End my turn", number=actor.scene.turn_number)


def end_conflict_offer() -> Offer:
    return EndConflict.offer("End the conflict")


def conflict_offers(table: Table) -> tuple[Offer, Offer]:
    """Return the GM's main offer, to start a conflict or pass the turn, and the lesser one."""
    scene = table.scene
    if scene.is_in_conflict:
        next_turn = NextTurn.offer("Next turn", after=scene.acting, number=scene.turn_number)
        return next_turn, end_conflict_offer()
    kinds = (("0", "Physical"), ("1", "Social"))
    everyone = tuple((key, table.name(key)) for key in table.present())
    chosen = StartConflict.offer(
        "Start the conflict",
        Input("is_social", "Initiative", "one of", kinds, "0", is_chips=True),
        Input("bystanders", "Who stays out, if anyone", "ticks", everyone, is_chips=True),
        title="Choose who and how",
    )
    return StartConflict.offer("Start a conflict", is_social=False), chosen


def combatant_offers(table: Table, key: str) -> Iterator[Offer]:
    """Yield what a GM can do about someone's place in the conflict."""
    scene, name = table.scene, table.name(key)
    if not scene.is_in_conflict:
        return
    if not scene.is_acting(key):
        yield GiveTurn.offer("Act now", title=name, key=key)
    joins = not scene.takes_turns(key)
    label = "Join the conflict" if joins else "Leave the conflict"
    yield JoinOrLeave.offer(label, title=name, key=key, joins=joins)


TURNS = Subsystem(
    moves=(EndOwnTurn,),
    scene_moves=(StartConflict, NextTurn, GiveTurn, JoinOrLeave, EndConflict),
)
