"""Switching adept powers and implants on and off."""

from collections.abc import Iterator

from rules.engine.document import ShortText, TextItem
from rules.engine.numbers import Source
from rules.engine.operations import Set
from rules.engine.play.actor import by_unique_name, get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.play.references import KEYS, OWNERS, USED, References
from rules.engine.play.state import ALL_ROLLS, DURATIONS, Period
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.entries.powers import Gift, Use
from rules.shadowfate.play.drain import resist_drain
from rules.shadowfate.play.powers import gift_label, gift_labels, gifts_of
from rules.shadowfate.play.rolls import create_advantage
from rules.shadowfate.play.state import LONGEST_KEY, STUN, Active, RunnerActor, RunnerContext


class Activate(Move):
    name = "activate"

    gift: ShortText
    target: ShortText = ""
    old_1: ShortText = ""
    new_1: ShortText = ""
    old_2: ShortText = ""
    new_2: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        gift = get_or_refuse(
            usable_gifts(context.actor), self.gift, "That is not on the sheet any more."
        )
        use, name = gift.use or Use(), gift_label(context.actor, self.gift)
        if self.gift in context.state.active:
            raise Refused(f"{name} is on already.")
        if used_key(self.gift) in context.state.used:
            raise Refused(f"{name} works once a turn.")
        context.tell(f"Activated {name}")
        roll = context.roll_skill(use.test, against=use.against) if use.test else None
        if roll and roll.shifts < 0 and not use.aspect:
            context.tell("It does not work, and costs no fate point.")
            return
        context.spend_fate_points()
        context.tell("That costs a fate point.")
        if roll and use.aspect:
            create_advantage(context, roll, use.aspect)
        elif use.swaps_rank:
            self._swap_skills(context, name, use.swaps_rank)
        elif use.swaps_knowledge:
            self._swap_knowledge(context, name, use.swaps_knowledge)
        elif use.amount and not use.when:
            self._add_modifier(context, name, use)
        else:
            context.tell(gift.text)
        if use.once_a_turn:
            context.state.used[used_key(self.gift)] = "turn"
        if use.lasts in ("scene", "removed"):
            context.state.active[self.gift] = Active(turns_left=use.rounds)

    def _add_modifier(self, context: RunnerContext, name: str, use: Use) -> None:
        targets = use.targets or (ALL_ROLLS,)
        target, lasts = self.target or targets[0], use.lasts or "roll"
        if target not in targets:
            raise Refused(f"{name} does nothing for {target}.")
        context.add_modifier(name, target, use.amount, lasts, owner=_owner(self.gift))
        how_long = f"for {use.rounds} turns" if use.rounds else DURATIONS[lasts]
        context.tell(f"{signed(use.amount)} {target} {how_long}.")

    def _swaps(self, most: int) -> list[tuple[str, str]]:
        pairs = ((self.old_1, self.new_1.strip()), (self.old_2, self.new_2.strip()))
        swaps = [(old, new) for old, new in pairs[:most] if old and new]
        named = [name for swap in swaps for name in swap]
        if not swaps or len(set(named)) < len(named):
            raise Refused("Choose what to swap out and what to swap in, each only once.")
        return swaps

    def _swap_skills(self, context: RunnerContext, name: str, rank: int) -> None:
        for old, new in self._swaps(2):
            if old not in active_skills(context.actor, rank) or new not in active_skills(
                context.actor, 0
            ):
                raise Refused(f"Swap an active skill at {signed(rank)} for one at +0.")
            context.add_modifier(name, old, -rank, "removed", _owner(self.gift))
            context.add_modifier(name, new, rank, "removed", _owner(self.gift))
            context.tell(f"{new} takes the place of {old}, at {signed(rank)}.")

    def _swap_knowledge(self, context: RunnerContext, name: str, most: int) -> None:
        for old, new in self._swaps(most):
            item = get_or_refuse(knowledge_of(context.actor), old, "That knowledge skill has gone.")
            path = (*context.actor.details.knowledge.path, item.id, "text")
            label = f"{name}: “{new}” replaces “{old}”"
            context.change_build(label, [Set(path=path, old=item.text, new=new)])
            context.tell(f"{label}.")


class Deactivate(Move):
    """It also resists any drain that follows."""

    name = "deactivate"

    gift: ShortText

    def play(self, context: RunnerContext) -> None:
        get_or_refuse(context.state.active, self.gift, GONE)
        del context.state.active[self.gift]
        context.state.drop_modifiers(_owner(self.gift))
        context.tell(f"Ended {gift_label(context.actor, self.gift)}")
        if difficulty := use_of(context.actor, self.gift).drain:
            resist_drain(context, difficulty, STUN)


def usable_gifts(actor: RunnerActor) -> dict[str, Gift]:
    return {key: gift for key, gift in gifts_of(actor).items() if gift.activation or gift.use}


def use_of(actor: RunnerActor, key: str) -> Use:
    gift = gifts_of(actor).get(key)
    return (gift and gift.use) or Use()


def used_key(gift: str) -> str:
    return f"Use of {gift}"


def active_skills(actor: RunnerActor, rank: int) -> list[str]:
    return [
        each.label
        for each in actor.details.ranks.by_name.values()
        if each.skill.type == "Active" and each.unlocked and each.rank.whole == rank
    ]


def knowledge_of(actor: RunnerActor) -> dict[str, TextItem]:
    written = (item for item in actor.details.build.knowledge if item.text.strip())
    return by_unique_name((item.text.strip()[:LONGEST_KEY], item) for item in written)


def bonuses_while_on(actor: RunnerActor, skill: str) -> Iterator[Source]:
    for key in actor.state.active:
        use = use_of(actor, key)
        if use.when and (not use.targets or skill in use.targets):
            yield Source(use.amount, f"{use.when} ({gift_label(actor, key)})")


def run_down(context: RunnerContext, period: Period) -> None:
    for key, active in list(context.state.active.items()):
        use = use_of(context.actor, key)
        is_last_turn = period == "turn" and active.turns_left == 1
        if period == "turn" and active.turns_left:
            active.turns_left -= 1
        if active.owes_drain or not (is_last_turn or period == use.lasts):
            continue
        context.state.drop_modifiers(_owner(key))
        if use.drain:
            context.state.active[key] = Active(owes_drain=True)
            context.tell(f"{gift_label(context.actor, key)} is over. Resist its drain.")
        else:
            del context.state.active[key]


def gift_references(actor: RunnerActor) -> Iterator[References]:
    gifts = References(gift_labels(actor), (("active", KEYS),))
    yield gifts
    yield gifts.prefixed(used_key(""), USED)
    yield gifts.prefixed(_owner(""), OWNERS)


def _owner(gift: str) -> str:
    return f"Activated {gift}"
