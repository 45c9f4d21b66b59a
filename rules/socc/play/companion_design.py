"""The companion builder of the live sheet, for summonings and Variable Summons."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import ShortText
from rules.engine.durations import Duration
from rules.engine.numbers import rung
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, PanelItem, choice
from rules.engine.problems import Severity
from rules.engine.refused import Refused
from rules.engine.wording import count, join_and, signed
from rules.socc.companion_limits import check_companion
from rules.socc.entries.abilities import Caller, CompanionGrant, Stunt
from rules.socc.entries.people import Advance
from rules.socc.play.allies import LiveCompanion, allies, get_ally, release
from rules.socc.play.devices import unused_name
from rules.socc.play.state import Design, HeroActor, HeroContext, Lines

SUMMON_ADVANCES = ("Summonable", "Variable Summons")
_MAX_PICKS = 30


def begin_design(
    context: HeroContext, name: str, source: str, grant: CompanionGrant, lasts: Duration
) -> None:
    taken = {word for key, ally in allies(context.actor).items() for word in (key, ally.label)}
    key = unused_name(name, taken)
    context.state.designs[key] = Design(name=key, source=source, grant=grant, lasts=lasts)


def design_used_key(key: str) -> str:
    """Return the key in `state.used` that makes a companion's next design cost a fate point."""
    return f"design of {key}"


class CallOn(Move):
    name = "call on"

    caller: ShortText

    def play(self, context: HeroContext) -> None:
        callers = _callers(context.actor)
        stunt, caller = get_or_refuse(callers, self.caller, "You cannot call on them.")
        context.tell(f"{stunt.name}: called on {caller.name.lower()}")
        if design_used_key(stunt.name) in context.state.used:
            context.spend_fate_points()
            context.tell("Another design in this adventure costs a fate point.")
        context.state.used[design_used_key(stunt.name)] = "scenario"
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
        state, old = context.state, get_ally(context.actor, self.key)
        if old.is_draft or not old.has("Variable Summons"):
            raise Refused(f"{old.label} cannot be designed again now.")
        context.tell(f"A new design for {old.label}")
        if _costs_to_redesign(old):
            context.spend_fate_points()
            context.tell("That costs a fate point.")
        design = old.design or _design_from_sheet(old)
        release(state, self.key)
        state.designs[self.key] = design.model_copy(update={"is_draft": True})


class ChoosePart(Move):
    name = "shape a companion"

    key: ShortText
    part: Literal["advances", "skills", "stunts"]
    picks: Lines = []

    def play(self, context: HeroContext) -> None:
        design = _get_draft(context, self.key)
        named = [pick for pick in self.picks if pick]
        if self.part == "skills" and len(set(named)) < len(named):
            raise Refused("Choose each skill once.")
        setattr(design, self.part, self.picks if self.part == "skills" else named)
        companion = get_ally(context.actor, self.key).companion
        if self.part == "advances":
            design.stunts = design.stunts[: companion.advances["Stunt"].total]
        design.skills = design.skills[: len(companion.skills.slot_ranks)]
        changed = get_ally(context.actor, self.key)
        _refuse_errors(context.actor, changed)
        context.tell(f"The {self.part} of {changed.label}: {join_and(named) or 'none'}")


class FinishDesign(Move):
    name = "finish a companion"

    key: ShortText

    def play(self, context: HeroContext) -> None:
        design, ally = _get_draft(context, self.key), get_ally(context.actor, self.key)
        _refuse_errors(context.actor, ally)
        design.is_draft = False
        context.state.used[design_used_key(self.key)] = "scenario"
        if design.is_kept:
            context.tell(f"{ally.label} is ready to be summoned")
        else:
            context.state.summoned[self.key] = True
            context.tell(f"{ally.label} appears")


MOVES = (CallOn, Redesign, ChoosePart, FinishDesign)


def summary(ally: LiveCompanion) -> str:
    companion = ally.companion
    skills = [f"{name} {rating}" for name, rating in companion.skills.ratings]
    advances = [a.advance.name for a in companion.advances_taken if not a.advance.counted]
    lists = (skills, advances, [stunt.name for stunt in companion.stunts])
    return " ".join(f"{', '.join(names)}." for names in lists if names)


def facts_of(ally: LiveCompanion) -> list[tuple[str, str]]:
    companion = ally.companion
    facts = [("Quality", f"{rung(companion.quality.value)} {companion.quality}")]
    if ally.is_group:
        facts += [("Number", str(companion.count)), ("Boxes each", str(companion.stress))]
    return facts


def draft_item(actor: HeroActor, draft: LiveCompanion, *others: Offer) -> PanelItem:
    budget, companion, catalogue = draft.budget, draft.companion, actor.details.catalogue
    advances = [a.name for a in catalogue.all(Advance) if a.name not in SUMMON_ADVANCES]
    slots = [f"{rung(rank)} {signed(rank)}" for rank in companion.skills.slot_ranks]
    offers = [
        _part_offer(draft, "advances", _numbered("Advance", budget.total.whole), advances),
        _part_offer(draft, "skills", slots, sorted(actor.skills)),
    ]
    if room := companion.advances["Stunt"].total:
        names = sorted(s.name for s in catalogue.all(Stunt) if not (s.companions or s.leads_others))
        offers.append(_part_offer(draft, "stunts", _numbered("Stunt", room), names))
    done = FinishDesign.offer("Finish the design", title=draft.label, key=draft.key)
    problems = check_companion(actor.details, companion, budget)
    hints = (problem.message.removeprefix(f"{companion.name}: ") for problem in problems)
    return PanelItem(
        draft.label,
        (*(offer for offer in offers if offer.inputs), done, *others),
        (("Advances", f"{budget.spent:g} of {budget.total}"), *facts_of(draft)),
        " ".join([summary(draft), *hints]),
        "Being designed",
    )


def redesign_offers(ally: LiveCompanion) -> Iterator[Offer]:
    if ally.has("Variable Summons"):
        label = "Redesign, for a fate point" if _costs_to_redesign(ally) else "Redesign"
        yield Redesign.offer(label, title=ally.label, key=ally.key)


def caller_offers(actor: HeroActor) -> Iterator[Offer]:
    for key, (stunt, caller) in _callers(actor).items():
        price = ", for a fate point" if design_used_key(stunt.name) in actor.state.used else ""
        yield CallOn.offer(f"Call on {caller.name.lower()}{price}", title=stunt.name, caller=key)


def _callers(actor: HeroActor) -> dict[str, tuple[Stunt, Caller]]:
    stunts = actor.details.stunts.entries
    return {f"{s.slug} {caller.name}": (s, caller) for s in stunts for caller in s.callers}


def _costs_to_redesign(ally: LiveCompanion) -> bool:
    is_free = ally.grant.varies_freely and not ally.is_present
    return not is_free and design_used_key(ally.key) in ally.state.used


def _design_from_sheet(ally: LiveCompanion) -> Design:
    """Return a design for a sheet's companion. Only its summoning advances are fixed."""
    companion = ally.companion
    kept = [name for name in SUMMON_ADVANCES for _ in range(companion.advances[name].chosen)]
    spare = min(max(0, ally.budget.total.whole - len(kept)), _MAX_PICKS)
    grant = ally.grant.model_copy(update={"free": (*ally.grant.free, *kept), "chosen": spare})
    others = (taken for name, taken in companion.advances.items() if name not in SUMMON_ADVANCES)
    return Design(
        name=ally.label,
        source=companion.stunt.name if companion.stunt else "Variable Summons",
        grant=grant,
        advances=[a.advance.name for a in others for _ in range(a.chosen)][:spare],
        skills=[name for name, _ in companion.skills.ratings],
        stunts=[picked.entry.name for picked in companion.stunts if picked.entry],
        is_on_the_sheet=True,
        lasts="scenario",
    )


def _get_draft(context: HeroContext, key: str) -> Design:
    ally = get_ally(context.actor, key)
    if not ally.is_draft:
        raise Refused(f"{ally.label} is finished already.")
    return context.state.designs[key]


def _refuse_errors(actor: HeroActor, draft: LiveCompanion) -> None:
    if draft.budget.over:
        raise Refused(f"{draft.label} can have {count(draft.budget.total.value, 'advance')}.")
    for problem in check_companion(actor.details, draft.companion, draft.budget):
        if problem.severity is Severity.ERROR:
            raise Refused(problem.message)


def _numbered(noun: str, amount: int) -> list[str]:
    return [f"{noun} {place}" for place in range(1, amount + 1)]


def _part_offer(draft: LiveCompanion, part: str, labels: list[str], names: list[str]) -> Offer:
    chosen = iter(getattr(draft.design, part))
    choices = {"": "None", **{name: name for name in names}}
    inputs = [choice("picks[]", label, choices, next(chosen, "")) for label in labels]
    title = f"The {part} of {draft.label}"
    return ChoosePart.offer(f"Choose {part}", *inputs, title=title, key=draft.key, part=part)
