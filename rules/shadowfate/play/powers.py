"""Switching adept powers and implants on and off."""

from collections.abc import Iterator

from rules.engine.document import Line, TextItem
from rules.engine.numbers import Source
from rules.engine.operations import Set
from rules.engine.play.actor import found, keyed
from rules.engine.play.basics import GONE
from rules.engine.play.references import KEYS, OWNERS, USED, References
from rules.engine.play.refusal import Refusal
from rules.engine.play.state import ALL_ROLLS, DURATIONS, Period
from rules.engine.play.turn import Move
from rules.engine.wording import signed
from rules.shadowfate.entries.gifts import Gift, Use
from rules.shadowfate.play.drain import resist_drain
from rules.shadowfate.play.gifts import gift_label, gift_labels, gifts_of
from rules.shadowfate.play.rolls import create_advantage
from rules.shadowfate.play.state import LONGEST_KEY, STUN, Active, RunnerActor, RunnerTurn


class Activate(Move):
    name = "activate"

    gift: Line
    target: Line = ""
    old_1: Line = ""
    new_1: Line = ""
    old_2: Line = ""
    new_2: Line = ""

    def play(self, turn: RunnerTurn) -> None:
        gift = found(usable_gifts(turn.actor), self.gift, "That is not on the sheet any more.")
        use, name = gift.use or Use(), gift_label(turn.actor, self.gift)
        if self.gift in turn.state.active:
            raise Refusal(f"{name} is on already.")
        if used_key(self.gift) in turn.state.used:
            raise Refusal(f"{name} works once a turn.")
        turn.tell(f"Activated {name}")
        roll = turn.test(use.test, against=use.against) if use.test else None
        if roll and roll.shifts < 0 and not use.aspect:
            turn.tell("It does not work, and costs no fate point.")
            return
        turn.spend_fate_points()
        turn.tell("That costs a fate point.")
        if roll and use.aspect:
            create_advantage(turn, roll, use.aspect)
        elif use.swaps_rank:
            self._swap_skills(turn, name, use.swaps_rank)
        elif use.swaps_knowledge:
            self._swap_knowledge(turn, name, use.swaps_knowledge)
        elif use.amount and not use.when:
            self._add_modifier(turn, name, use)
        else:
            turn.tell(gift.text)
        if use.once_a_turn:
            turn.state.used[used_key(self.gift)] = "turn"
        if use.lasts in ("scene", "removed"):
            turn.state.active[self.gift] = Active(turns_left=use.rounds)

    def _add_modifier(self, turn: RunnerTurn, name: str, use: Use) -> None:
        targets = use.targets or (ALL_ROLLS,)
        target, lasts = self.target or targets[0], use.lasts or "roll"
        if target not in targets:
            raise Refusal(f"{name} does nothing for {target}.")
        turn.add_modifier(name, target, use.amount, lasts, owner=_owner(self.gift))
        how_long = f"for {use.rounds} turns" if use.rounds else DURATIONS[lasts]
        turn.tell(f"{signed(use.amount)} {target} {how_long}.")

    def _swaps(self, most: int) -> list[tuple[str, str]]:
        pairs = ((self.old_1, self.new_1.strip()), (self.old_2, self.new_2.strip()))
        swaps = [(old, new) for old, new in pairs[:most] if old and new]
        named = [name for swap in swaps for name in swap]
        if not swaps or len(set(named)) < len(named):
            raise Refusal("Choose what to swap out and what to swap in, each only once.")
        return swaps

    def _swap_skills(self, turn: RunnerTurn, name: str, rank: int) -> None:
        for old, new in self._swaps(2):
            if old not in active_skills(turn.actor, rank) or new not in active_skills(
                turn.actor, 0
            ):
                raise Refusal(f"Swap an active skill at {signed(rank)} for one at +0.")
            turn.add_modifier(name, old, -rank, "removed", _owner(self.gift))
            turn.add_modifier(name, new, rank, "removed", _owner(self.gift))
            turn.tell(f"{new} takes the place of {old}, at {signed(rank)}.")

    def _swap_knowledge(self, turn: RunnerTurn, name: str, most: int) -> None:
        for old, new in self._swaps(most):
            item = found(knowledge_of(turn.actor), old, "That knowledge skill has gone.")
            path = (*turn.actor.details.knowledge.path, item.id, "text")
            label = f"{name}: “{new}” replaces “{old}”"
            turn.change_build(label, [Set(path=path, old=item.text, new=new)])
            turn.tell(f"{label}.")


class Deactivate(Move):
    """It also resists any drain that follows."""

    name = "deactivate"

    gift: Line

    def play(self, turn: RunnerTurn) -> None:
        found(turn.state.active, self.gift, GONE)
        del turn.state.active[self.gift]
        turn.state.drop_modifiers(_owner(self.gift))
        turn.tell(f"Ended {gift_label(turn.actor, self.gift)}")
        if difficulty := use_of(turn.actor, self.gift).drain:
            resist_drain(turn, difficulty, STUN)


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
    return keyed((item.text.strip()[:LONGEST_KEY], item) for item in written)


def bonuses_while_on(actor: RunnerActor, skill: str) -> Iterator[Source]:
    for key in actor.state.active:
        use = use_of(actor, key)
        if use.when and (not use.targets or skill in use.targets):
            yield Source(use.amount, f"{use.when} ({gift_label(actor, key)})")


def run_down(turn: RunnerTurn, period: Period) -> None:
    for key, active in list(turn.state.active.items()):
        use = use_of(turn.actor, key)
        is_last_turn = period == "turn" and active.turns_left == 1
        if period == "turn" and active.turns_left:
            active.turns_left -= 1
        if active.owes_drain or not (is_last_turn or period == use.lasts):
            continue
        turn.state.drop_modifiers(_owner(key))
        if use.drain:
            turn.state.active[key] = Active(owes_drain=True)
            turn.tell(f"{gift_label(turn.actor, key)} is over. Resist its drain.")
        else:
            del turn.state.active[key]


def gift_references(actor: RunnerActor) -> Iterator[References]:
    gifts = References(gift_labels(actor), (("active", KEYS),))
    yield gifts
    yield gifts.prefixed(used_key(""), USED)
    yield gifts.prefixed(_owner(""), OWNERS)


def _owner(gift: str) -> str:
    return f"Activated {gift}"
