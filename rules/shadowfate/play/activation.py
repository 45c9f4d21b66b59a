"""Switching adept powers and implants on and off."""

from collections.abc import Iterator

from rules.engine.document import ShortText, TextItem
from rules.engine.durations import DURATIONS, Period
from rules.engine.effect_kinds import ALL_ROLLS
from rules.engine.operations import Set
from rules.engine.optional_effects import Bonus
from rules.engine.play.actor import by_unique_name, get_or_refuse
from rules.engine.play.basics import GONE
from rules.engine.play.move import Move
from rules.engine.play.references import KEYS, OWNERS, USED, KeyNames
from rules.engine.refused import Refused
from rules.engine.wording import signed
from rules.shadowfate.entries.powers import PowerOrImplant, PowerUse
from rules.shadowfate.play.drain import resist_drain
from rules.shadowfate.play.powers import active_uses, power_label, power_labels, powers_of
from rules.shadowfate.play.rolls import create_advantage
from rules.shadowfate.play.state import (
    MAX_KEY_LENGTH,
    STUN,
    ActivePower,
    RunnerActor,
    RunnerContext,
)


class Activate(Move):
    name = "activate"

    gift: ShortText
    target: ShortText = ""
    old_1: ShortText = ""
    new_1: ShortText = ""
    old_2: ShortText = ""
    new_2: ShortText = ""

    def play(self, context: RunnerContext) -> None:
        powers = usable_powers(context.actor)
        power = get_or_refuse(powers, self.gift, "That is not on the sheet any more.")
        use, name = power.use or PowerUse(), power_label(context.actor, self.gift)
        is_waiting = any(m.owner == _owner(self.gift) for m in context.state.modifiers.values())
        if is_waiting or self.gift in context.state.active:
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
            context.tell(power.text)
        if use.once_a_turn:
            context.state.used[used_key(self.gift)] = "turn"
        if use.lasts in ("scene", "removed"):
            context.state.active[self.gift] = ActivePower(turns_left=use.rounds)

    def _add_modifier(self, context: RunnerContext, name: str, use: PowerUse) -> None:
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
        trained, untrained = active_skills(context.actor, rank), active_skills(context.actor, 0)
        for old, new in self._swaps(2):
            if old not in trained or new not in untrained:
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
    """Switch a power or implant off, and resist any drain that follows."""

    name = "deactivate"

    gift: ShortText

    def play(self, context: RunnerContext) -> None:
        get_or_refuse(context.state.active, self.gift, GONE)
        del context.state.active[self.gift]
        context.state.drop_modifiers(_owner(self.gift))
        context.tell(f"Ended {power_label(context.actor, self.gift)}")
        if difficulty := use_of(context.actor, self.gift).drain:
            resist_drain(context, difficulty, STUN)


def usable_powers(actor: RunnerActor) -> dict[str, PowerOrImplant]:
    return {key: power for key, power in powers_of(actor).items() if power.use}


def use_of(actor: RunnerActor, key: str) -> PowerUse:
    power = powers_of(actor).get(key)
    return (power and power.use) or PowerUse()


def used_key(key: str) -> str:
    return f"Use of {key}"


def active_skills(actor: RunnerActor, rank: int) -> list[str]:
    skills = (r for r in actor.details.ranks.by_name.values() if r.skill.type == "Active")
    return [skill.label for skill in skills if skill.unlocked and skill.rank.whole == rank]


def knowledge_of(actor: RunnerActor) -> dict[str, TextItem]:
    written = (item for item in actor.details.build.knowledge if item.text.strip())
    return by_unique_name((item.text.strip()[:MAX_KEY_LENGTH], item) for item in written)


def bonuses_while_on(actor: RunnerActor, skill: str) -> Iterator[Bonus]:
    for key, use in active_uses(actor).items():
        if use.when and (not use.targets or skill in use.targets):
            yield Bonus(use.amount, use.when, power_label(actor, key))


def expire_powers(context: RunnerContext, period: Period) -> None:
    for key, active in list(context.state.active.items()):
        use = use_of(context.actor, key)
        is_last_turn = period == "turn" and active.turns_left == 1
        if period == "turn" and active.turns_left:
            active.turns_left -= 1
        if not active.owes_drain and (is_last_turn or period == use.lasts):
            end_power(context, key)


def end_power(context: RunnerContext, key: str) -> None:
    """End a power that is on. Any drain waits for the player to resist it."""
    context.state.drop_modifiers(_owner(key))
    if use_of(context.actor, key).drain:
        context.state.active[key] = ActivePower(owes_drain=True)
        context.tell(f"{power_label(context.actor, key)} is over. Resist its drain.")
    else:
        del context.state.active[key]
        context.tell(f"{power_label(context.actor, key)} is over.")


def power_references(actor: RunnerActor) -> Iterator[KeyNames]:
    powers = KeyNames(power_labels(actor), (("active", KEYS),))
    yield powers
    yield powers.prefixed(used_key(""), USED)
    yield powers.prefixed(_owner(""), OWNERS)


def _owner(key: str) -> str:
    return f"Activated {key}"
