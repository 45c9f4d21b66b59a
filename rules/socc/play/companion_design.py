"""The companion builder of the live sheet, for summonings and Variable Summons."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import ShortText
from rules.engine.numbers import rung
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, PanelItem, choice
from rules.engine.play.state import Duration
from rules.engine.problems import Problem, Severity
from rules.engine.refused import Refused
from rules.engine.wording import count, join_and, signed
from rules.socc.companion_limits import check_companion
from rules.socc.entries.abilities import Caller, CompanionGrant, Stunt
from rules.socc.entries.people import Advance
from rules.socc.play.allies import Ally, allies, ally, release, skill_ranks
from rules.socc.play.devices import unused_name
from rules.socc.play.state import Design, HeroActor, HeroContext, Lines

SUMMONED = ("Summonable", "Variable Summons")
_MOST_PICKS = 30


def begin_design(
    context: HeroContext, name: str, source: str, grant: CompanionGrant, lasts: Duration
) -> None:
    taken = {word for key, friend in allies(context.actor).items() for word in (key, friend.label)}
    key = unused_name(name, taken)
    context.state.designs[key] = Design(name=key, source=source, grant=grant, lasts=lasts)


def fixed_key(key: str) -> str:
    """In `state.used`: this companion has come in this adventure, so a new design costs."""
    return f"design of {key}"


class CallOn(Move):
    name = "call on"

    caller: ShortText

    def play(self, context: HeroContext) -> None:
        stunt, caller = get_or_refuse(
            _callers(context.actor), self.caller, "You cannot call on them."
        )
        context.tell(f"{stunt.name}: called on {caller.name.lower()}")
        if fixed_key(stunt.name) in context.state.used:
            context.spend_fate_points()
            context.tell("Another design in this adventure costs a fate point.")
        context.state.used[fixed_key(stunt.name)] = "scenario"
        for key, design in list(context.state.designs.items()):
            if design.source == stunt.name:
                del context.state.designs[key]
                release(context.state, key)
        grant = CompanionGrant.model_validate(caller.model_dump(exclude={"name"}))
        begin_design(context, caller.name, stunt.name, grant, "scenario")


class Redesign(Move):
    name = "redesign"

    key: ShortText

    def play(self, context: HeroContext) -> None:
        state, old = context.state, ally(context.actor, self.key)
        if old.is_draft or not old.has("Variable Summons"):
            raise Refused(f"{old.label} cannot be designed again now.")
        context.tell(f"A new design for {old.label}")
        if _costs_to_redesign(old):
            context.spend_fate_points()
            context.tell("That costs a fate point.")
        design = old.design or _from_the_sheet(old)
        release(state, self.key)
        state.designs[self.key] = design.model_copy(update={"is_draft": True})


class Shape(Move):
    name = "shape a companion"

    key: ShortText
    part: Literal["advances", "skills", "stunts"]
    picks: Lines = []

    def play(self, context: HeroContext) -> None:
        design = _draft(context, self.key)
        named = [pick for pick in self.picks if pick]
        if self.part == "skills" and len(set(named)) < len(named):
            raise Refused("Choose each skill once.")
        setattr(design, self.part, self.picks if self.part == "skills" else named)
        companion = ally(context.actor, self.key).companion
        if self.part == "advances":
            design.stunts = design.stunts[: companion.advances["Stunt"].total]
        design.skills = design.skills[: len(skill_ranks(companion))]
        shaped = ally(context.actor, self.key)
        _refuse_errors(context.actor, shaped)
        context.tell(f"The {self.part} of {shaped.label}: {join_and(named) or 'none'}")


class FinishDesign(Move):
    name = "finish a companion"

    key: ShortText

    def play(self, context: HeroContext) -> None:
        design, friend = _draft(context, self.key), ally(context.actor, self.key)
        _refuse_errors(context.actor, friend)
        design.is_draft = False
        context.state.used[fixed_key(self.key)] = "scenario"
        if design.waits:
            context.tell(f"{friend.label} is ready to be summoned")
        else:
            context.state.summoned[self.key] = True
            context.tell(f"{friend.label} appears")


def described(friend: Ally) -> str:
    companion = friend.companion
    skills = [f"{name} {rating}" for name, rating in companion.skills.ratings]
    advances = [a.advance.name for a in companion.advances_taken if not a.advance.counted]
    lists = (skills, advances, [stunt.name for stunt in companion.stunts])
    return " ".join(f"{', '.join(names)}." for names in lists if names)


def numbers(friend: Ally) -> list[tuple[str, str]]:
    companion = friend.companion
    facts = [("Quality", f"{rung(companion.quality.value)} {companion.quality}")]
    if friend.is_group:
        facts += [("Number", str(companion.count)), ("Boxes each", str(companion.stress))]
    return facts


def draft_item(actor: HeroActor, draft: Ally, *others: Offer) -> PanelItem:
    budget, companion = draft.budget, draft.companion
    advances = [a.name for a in actor.details.catalogue.all(Advance) if a.name not in SUMMONED]
    slots = [f"{rung(rank)} {signed(rank)}" for rank in skill_ranks(companion)]
    offers = [
        _shape_offer(draft, "advances", _numbered("Advance", budget.total.whole), advances),
        _shape_offer(draft, "skills", slots, sorted(actor.skills)),
    ]
    if room := companion.advances["Stunt"].total:
        stunts = actor.details.catalogue.all(Stunt)
        names = sorted(s.name for s in stunts if not (s.companions or s.leads_others))
        offers.append(_shape_offer(draft, "stunts", _numbered("Stunt", room), names))
    offers.append(FinishDesign.offer("Done", title=f"Finish {draft.label}", key=draft.key))
    hints = (
        problem.message.removeprefix(f"{companion.name}: ") for problem in _problems(actor, draft)
    )
    return PanelItem(
        draft.label,
        (*(offer for offer in offers if offer.inputs or offer.label == "Done"), *others),
        (("Advances", f"{budget.spent:g} of {budget.total}"), *numbers(draft)),
        " ".join([described(draft), *hints]),
        "Taking shape",
    )


def redesign_offers(friend: Ally) -> Iterator[Offer]:
    if friend.has("Variable Summons"):
        label = "Redesign, for a fate point" if _costs_to_redesign(friend) else "Redesign"
        yield Redesign.offer(label, title=friend.label, key=friend.key)


def caller_offers(actor: HeroActor) -> Iterator[Offer]:
    for key, (stunt, caller) in _callers(actor).items():
        price = ", for a fate point" if fixed_key(stunt.name) in actor.state.used else ""
        yield CallOn.offer(f"{stunt.name}: {caller.name.lower()}{price}", caller=key)


def _callers(actor: HeroActor) -> dict[str, tuple[Stunt, Caller]]:
    stunts = actor.details.stunts.entries
    return {f"{s.slug} {caller.name}": (s, caller) for s in stunts for caller in s.callers}


def _costs_to_redesign(friend: Ally) -> bool:
    is_free = friend.grant.varies_freely and not friend.is_present
    return not is_free and fixed_key(friend.key) in friend.state.used


def _from_the_sheet(friend: Ally) -> Design:
    """The advances that make it a variable summons stay, and the rest can be chosen again."""
    companion = friend.companion
    kept = [name for name in SUMMONED for _ in range(companion.advances[name].chosen)]
    spare = min(max(0, friend.budget.total.whole - len(kept)), _MOST_PICKS)
    grant = friend.grant.model_copy(update={"free": (*friend.grant.free, *kept), "chosen": spare})
    others = (taken for name, taken in companion.advances.items() if name not in SUMMONED)
    return Design(
        name=friend.label,
        source=companion.stunt.name if companion.stunt else "Variable Summons",
        grant=grant,
        advances=[a.advance.name for a in others for _ in range(a.chosen)][:spare],
        skills=[name for name, _ in companion.skills.ratings],
        stunts=[picked.entry.name for picked in companion.stunts if picked.entry],
        is_on_the_sheet=True,
        lasts="scenario",
    )


def _draft(context: HeroContext, key: str) -> Design:
    friend = ally(context.actor, key)
    if not friend.is_draft:
        raise Refused(f"{friend.label} has its shape already.")
    return context.state.designs[key]


def _problems(actor: HeroActor, draft: Ally) -> list[Problem]:
    return list(check_companion(actor.details, draft.companion, draft.budget))


def _refuse_errors(actor: HeroActor, draft: Ally) -> None:
    if draft.budget.over:
        raise Refused(f"{draft.label} can have {count(draft.budget.total.value, 'advance')}.")
    for problem in _problems(actor, draft):
        if problem.severity is Severity.ERROR:
            raise Refused(problem.message)


def _numbered(noun: str, amount: int) -> list[str]:
    return [f"{noun} {place}" for place in range(1, amount + 1)]


def _shape_offer(draft: Ally, part: str, labels: list[str], names: list[str]) -> Offer:
    chosen = iter(getattr(draft.design, part))
    choices = {"": "None", **{name: name for name in names}}
    inputs = [choice("picks[]", label, choices, next(chosen, "")) for label in labels]
    title = f"The {part} of {draft.label}"
    return Shape.offer(f"Choose {part}", *inputs, title=title, key=draft.key, part=part)
