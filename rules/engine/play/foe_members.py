"""The members of a group of foes: their boxes, and how a hit runs through them."""

from collections.abc import Sequence

from rules.engine.play.foes import STRESS, FoeActor, FoeContext, announce_if_seen, rules_of
from rules.engine.wording import count, join_and

Marks = list[int]
"""One member's marked boxes."""

_NUMBER_WORDS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def marks_of_members(actor: FoeActor) -> list[Marks]:
    """Return the marked boxes of each member who is standing, from the front."""
    standing, boxes = actor.state.standing(actor.details), range(1, actor.details.stress + 1)
    known = [actor.state.marked(STRESS), *map(set, actor.state.marks_behind)]
    hurt = [[box for box in boxes if box in marked] for marked in known[:standing]]
    return hurt + [[] for _ in range(standing - len(hurt))]


def keep_members(context: FoeContext, standing: Sequence[Marks], fallen: int) -> None:
    """Make these the foe's members, with the worst hurt in front. With none, it is taken out."""
    state = context.state
    front, *behind = sorted(standing, key=sum, reverse=True) or [[]]
    state.clear(STRESS)
    for box in front:
        state.mark(STRESS, box)
    state.marks_behind = [marks for marks in behind if marks]
    state.joined = len(standing) + fallen - context.actor.details.count
    state.fallen = fallen if standing else fallen - 1
    if not standing:
        state.out[STRESS] = "Taken out"


def fallen_members(actor: FoeActor) -> int:
    return actor.state.members(actor.details) - actor.state.standing(actor.details)


def spread_hit(context: FoeContext, amount: int, *, is_area: bool = False) -> int:
    """Deal a hit to one member after another, or to them all, and return what is left of it."""
    actor, left, standing = context.actor, amount, []
    before = marks_of_members(actor)
    for marks in before:
        if left:
            free = [box for box in range(1, actor.details.stress + 1) if box not in marks]
            result = rules_of(actor).hit_member(free, left)
            left = amount if is_area else result.overflow
            if not result.boxes:
                continue
            marks = sorted([*marks, *result.boxes])
        standing.append(marks)
    fell = len(before) - len(standing)
    keep_members(context, standing, fallen_members(actor) + fell)
    if any(standing):
        context.tell(describe_marks(standing))
    if fell:
        announce_falls(context, fell)
    return 0 if is_area else left


def announce_falls(context: FoeContext, fell: int) -> None:
    """Tell the table that some of a foe's members, or the foe itself, have just been taken out."""
    state, stats = context.state, context.actor.details
    left, name = state.standing(stats), stats.name.removeprefix("The ")
    fall = f"of the {name} {'falls' if fell == 1 else 'fall'}."
    if state.members(stats) == 1:
        line = f"{stats.name} is taken out."
    elif left:
        remain = f"{_in_words(left).capitalize()} {'is' if left == 1 else 'are'} left."
        line = f"{_in_words(fell).capitalize()} {fall} {remain}"
    else:
        line = f"The last {fall}" if fell == 1 else f"The last {_in_words(fell)} {fall}"
    announce_if_seen(context, line)


def describe_marks(members: Sequence[Marks]) -> str:
    """Return who is hurt in a few words, such as "Marked: box 1 on 3 members."."""
    hurt = [tuple(marks) for marks in members if marks]
    parts = (
        f"{'box' if len(marks) == 1 else 'boxes'} {join_and(map(str, marks))}"
        + (f" on {count(hurt.count(marks), 'member')}" if len(members) > 1 else "")
        for marks in dict.fromkeys(hurt)
    )
    return f"Marked: {'; '.join(parts)}." if hurt else ""


def _in_words(number: int) -> str:
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else str(number)
