"""The context in which a move is played."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic

from rules.engine.costs import Cost
from rules.engine.document import MAX_LINE
from rules.engine.durations import Duration
from rules.engine.editing import BuildChange
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.numbers import Source
from rules.engine.operations import Operation
from rules.engine.optional_effects import Bonus
from rules.engine.play.actor import Actor, StateT
from rules.engine.play.dice import DiceRoller, DiceSpec
from rules.engine.play.report import MoveReport, Roll, RollAdjustment
from rules.engine.play.scene import Scene, is_foe
from rules.engine.play.state import Hit, Modifier, TemporaryAspect
from rules.engine.play.table import Table
from rules.engine.play.working_table import WorkingTable
from rules.engine.refused import Refused
from rules.engine.sheet import DetailsT
from rules.engine.wording import count, join_and


@dataclass
class BaseContext:
    """The dice and the report of one move, whether it is made on a character or on the scene."""

    working: WorkingTable
    who: str
    """The key of the character or foe that it is about, or `SCENE`."""
    roller: DiceRoller
    ident: str
    """An id unique to this move, from which new things take their keys."""
    invokes: tuple[RollAdjustment, ...] = ()
    report: MoveReport = field(default_factory=MoveReport)
    answers: str = ""
    """The key of the open attack that the move answers, if it does."""
    contexts: dict[str, "BaseContext"] = field(default_factory=dict)
    """The move's contexts by key: the mover's first, then those that `on` has made."""
    _keys_made: int = 0
    _key_prefix: str = ""

    def __post_init__(self) -> None:
        self.contexts[self.who] = self

    @property
    def table(self) -> Table:
        """The table before the move, to read only."""
        return self.working.before

    @property
    def scene(self) -> Scene:
        """This move's copy of the scene, to change. Raises `Refused` outside a campaign."""
        return self.working.scene

    @property
    def usual_throw(self) -> DiceSpec:
        return self.table.playbook.throw(self.table.house_rules)

    @property
    def _movers(self) -> "BaseContext":
        return next(iter(self.contexts.values()))

    @property
    def attack_answered(self) -> str:
        """The key of the open attack that the move answers, in any of its contexts."""
        return self._movers.answers

    def spend_gm_fate_points(self, amount: int) -> None:
        if amount:
            points = self.table.gm_starting_fate_points + self.scene.gm_fate_points
            _refuse_if_short(max(0, points), amount)
            self.scene.gm_fate_points -= amount

    def gain_gm_fate_points(self, amount: int) -> None:
        # Someone may have left since their point was spent, and the GM owes nothing for that.
        least = -self.table.gm_starting_fate_points
        self.scene.gm_fate_points = max(least, self.scene.gm_fate_points) + amount

    def outcome(self, shifts: int) -> str:
        return self.table.playbook.outcome(shifts)

    def on(self, key: str) -> "AnyContext":
        """Return the context in which this move changes someone's state. Raises `Refused`.

        What is told there is shown under their name. Only the mover rolls, or changes a build.
        """
        context = self.contexts.get(key)
        if isinstance(context, MoveContext):
            return context
        actor = self.working.actor(key)
        return MoveContext(
            self.working, key, self.roller, self.ident, contexts=self.contexts, actor=actor
        )

    def note_removal(self, key: str, owner: str = "") -> None:
        """Let whatever kept up a modifier or an aspect end, now that someone has removed it."""
        for subsystem in self.table.playbook.subsystems:
            subsystem.on_removed(self, key, owner)

    def new_key(self) -> str:
        self._movers._keys_made += 1
        return f"{self._movers._key_prefix or self.ident}{self._movers._keys_made}"

    @contextmanager
    def keys_from(self, prefix: str) -> Iterator[None]:
        """Give new things the same keys, whichever move it is that makes them."""
        movers, made = self._movers, self._movers._keys_made
        movers._key_prefix, movers._keys_made = prefix, 0
        yield
        movers._key_prefix, movers._keys_made = "", made

    def announce(self, line: str) -> None:
        """Add a line that everyone at the table reads, whatever they may see of the sheets."""
        self._movers.report.announcements.append(line)

    def tell(self, line: str) -> None:
        """Add a line to the report. The first becomes its title."""
        if self.report.title:
            self.report.lines.append(line)
        else:
            self.report.title = line

    def roll(
        self,
        label: str,
        *sources: Source,
        against: int | None = None,
        cap: Source | None = None,
        throw: DiceSpec | None = None,
        is_own: bool = True,
    ) -> Roll:
        """Roll, and report it. A move's rolls need distinct labels. `is_own` allows invokes."""
        dice = self.roller.throw(label, throw or self.usual_throw)
        invoked = (Source(i.amount, i.label) for i in self.invokes if i.roll == label)
        first, *others = sources or (Source(0, ""),)
        terms = [first, Source(dice.total, "dice")] if first.label else [Source(dice.total, "dice")]
        terms += [source for source in (*others, *invoked) if source.amount]
        if cap and (excess := sum(term.amount for term in terms) - cap.amount) > 0:
            terms.append(Source(-excess, f"past {cap.label}"))
        roll = Roll(
            label=label, dice=dice, sources=tuple(terms), against=against, can_be_invoked=is_own
        )
        if against is not None:
            roll = roll.model_copy(update={"outcome": self.outcome(roll.shifts)})
        self.report.rolls.append(roll)
        return roll


@dataclass
class SceneContext(BaseContext):
    """The context of a move that is made on the scene."""

    def replace_scene(self, scene: Scene) -> None:
        self.working.copied_scene = scene


@dataclass
class MoveContext(BaseContext, Generic[DetailsT, StateT]):
    """What a character's move reads and changes: the actor, the dice and the report."""

    actor: Actor[DetailsT, StateT] = field(kw_only=True)
    """The actor, with this move's own copy of the state and the sheet from before the move."""
    changes: list[BuildChange] = field(kw_only=True, default_factory=list)
    stand_ins: dict[str, str] = field(kw_only=True, default_factory=dict)
    """The skills that this move rolls in place of others, by the skill that each replaces."""
    result_bonuses: dict[str, list[Bonus]] = field(kw_only=True, default_factory=dict)
    """The ticked bonuses that wait for the result of a skill's roll, by skill."""
    circumstances: tuple[Source, ...] | None = field(kw_only=True, default=None)
    """What the subsystems added to the move's first roll. It is given when a move is made again."""

    @property
    def state(self) -> StateT:
        return self.actor.state

    def roll_skill(
        self,
        skill: str,
        *extras: Source,
        label: str = "",
        against: int | None = None,
        cap: Source | None = None,
        throw: DiceSpec | None = None,
        base: Source | None = None,
    ) -> Roll:
        """Roll a skill with every modifier, using up those that were for the next roll.

        `base` stands in for the skill's rating, as a spell's level does.
        """
        rolled = self.stand_ins.get(skill, skill)
        rating = base or Source(self.actor.skill(rolled).rating.value, rolled)
        spent = self._spend_next_roll_modifiers(rolled)
        chosen = (*spent, *self._spend_help(rolled), *extras)
        sources = [rating, *self._added_to_roll(skill, rolled, chosen)]
        dice = self.roller.throw(label or skill, throw or self.usual_throw)
        for subsystem in self.actor.playbook.subsystems:
            sources += subsystem.added_for_dice(self.state, dice)
            sources += subsystem.on_roll(self, label or skill, dice)
        roll = self.roll(label or skill, *sources, against=against, cap=cap, throw=throw)
        if against is not None:
            roll = self._with_result_bonuses(roll, skill, rolled)
        for subsystem in self.actor.playbook.subsystems:
            subsystem.on_rolled(self, skill, roll)
        return roll

    def spend_fate_points(self, amount: int = 1) -> None:
        if is_foe(self.who):
            self.spend_gm_fate_points(amount)
        else:
            _refuse_if_short(self.state.fate_points, amount)
            self.state.fate_points -= amount

    def gain_fate_points(self, amount: int = 1) -> None:
        if is_foe(self.who):
            self.gain_gm_fate_points(amount)
        else:
            self.state.fate_points += amount

    def pay(self, cost: Cost, name: str) -> None:
        """Spend the fate points and the use that an effect costs, or raise `Refused`."""
        if cost.is_used_up(self.state.used):
            raise Refused(f"{name} has been used this {cost.per}.")
        self.spend_fate_points(cost.fate_points)
        if cost.per:
            self.state.used[cost.keys_left(self.state.used)[0]] = cost.per
        if cost:
            self.report.lines.append(f"{name}: {cost}.")

    def add_modifier(
        self, label: str, target: str, amount: int, lasts: Duration, owner: str = ""
    ) -> None:
        self.state.modifiers[self.new_key()] = Modifier(
            label=label[:MAX_LINE], target=target, amount=amount, lasts=lasts, owner=owner
        )

    def add_aspect(
        self, text: str, free_invokes: int = 0, *, boost: bool = False, lasts: Duration = "scene"
    ) -> None:
        self.state.aspects[self.new_key()] = TemporaryAspect(
            text=text[:MAX_LINE],
            free_invokes=free_invokes,
            is_boost=boost,
            lasts=lasts,
            attack=self.attack_answered,
        )

    def add_hit(
        self, amount: int, gauge: str, source: str, *, origin: str = "", halved: bool = False
    ) -> None:
        """Add a hit for the player to absorb. `amount` is what is left after armor."""
        if amount > 0:
            self.state.hits[self.new_key()] = Hit(
                amount=amount,
                gauge=self.actor.gauge(gauge).key,
                source=source[:MAX_LINE],
                origin=origin,
                halves_consequences=halved,
            )

    def change_build(
        self,
        label: str,
        operations: Iterable[Operation],
        milestone: str = "",
        *,
        fills_a_blank: bool = False,
    ) -> None:
        """Make a lasting change to the character's choices, once the move is over."""
        change = BuildChange(self.new_key(), label, list(operations), milestone, fills_a_blank)
        self.changes.append(change)

    def _added_to_roll(self, skill: str, rolled: str, chosen: Sequence[Source]) -> list[Source]:
        """Return what is added to a roll. For the first, the scene counts as it was at first."""
        added = self.actor.added_to_roll(skill, rolled, chosen)
        if any(roll.can_be_invoked for roll in self.report.rolls):
            return added
        given = [*self.actor.on_all_rolls, *chosen]
        if self.circumstances is None:
            self.circumstances = tuple(source for source in added if source not in given)
            return added
        return [*(source for source in added if source in given), *self.circumstances]

    def _with_result_bonuses(self, roll: Roll, skill: str, rolled: str) -> Roll:
        """Return the latest roll with the bonuses that its result earns, and report it so."""
        unasked = (b for b in self.actor.optional_effects.bonuses(rolled) if b.is_never_asked)
        bonuses = (*self.result_bonuses.pop(skill, ()), *unasked)
        result = "style" if roll.has_style else "tie" if roll.shifts == 0 else ""
        if earned := [Source(b.amount, b.label) for b in bonuses if b.only_on == result]:
            roll = roll.model_copy(update={"sources": (*roll.sources, *earned)})
            roll = roll.model_copy(update={"outcome": self.outcome(roll.shifts)})
            self.report.rolls[-1] = roll
        return roll

    def _spend_help(self, skill: str) -> list[Source]:
        """Use up the help that was given with a skill, and return what it adds."""
        given = self.state.helpers
        helpers = [given.pop(key) for key in list(given) if given[key].skill == skill]
        if not helpers:
            return []
        bonus = self.actor.playbook.team_rules.bonus(skill, sum(each.count for each in helpers))
        return [Source(bonus, f"with help from {join_and(each.name for each in helpers)}")]

    def _spend_next_roll_modifiers(self, skill: str) -> list[Source]:
        """Remove next-roll modifiers, and return those that the skill's rating does not include."""
        spent = []
        for key, modifier in list(self.state.modifiers.items()):
            if modifier.lasts == "roll" and modifier.target in (skill, ALL_ROLLS):
                del self.state.modifiers[key]
                if modifier.target == ALL_ROLLS:
                    spent.append(Source(modifier.amount, modifier.label))
        return spent


def _refuse_if_short(points: int, amount: int) -> None:
    if points < amount:
        raise Refused(f"That takes {count(amount, 'fate point')}, and you have {points or 'none'}.")


AnyContext = MoveContext[Any, Any]
