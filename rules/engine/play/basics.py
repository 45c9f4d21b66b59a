"""The moves of any Fate character: skills, fate points, aspects, modifiers and notes."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.engine.document import Count, LongText, ShortText, SignedNumber
from rules.engine.durations import DURATIONS, Duration
from rules.engine.effect_kinds import ALL_ROLLS, ARMOR, INITIATIVE
from rules.engine.play.actor import AnyActor, by_unique_name, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, number, switch, text
from rules.engine.play.playbook import Subsystem, UnwrittenText
from rules.engine.play.rolling import SITUATIONS, RollingMove, opposition, rolling_inputs
from rules.engine.refused import Refused
from rules.engine.wording import count, signed

GONE = "That has gone already."
_CHOSEN_DURATIONS = {key: label.capitalize() for key, label in DURATIONS.items() if key != "good"}


def _require_text(value: str) -> str:
    if not value.strip():
        raise ValueError("Write something here.")
    return value.strip()


NonBlankText = Annotated[ShortText, AfterValidator(_require_text)]


class RollSkill(RollingMove):
    name = "roll"

    skill: ShortText
    against: SignedNumber | None = None

    def play(self, context: AnyContext) -> None:
        extras = self.prepare_roll(context, self.skill)
        stand_in = context.stand_ins.get(self.skill)
        context.tell(f"{stand_in}, for {self.skill}" if stand_in else self.skill)
        context.roll_skill(self.skill, *extras, against=self.against)


class ChangeFatePoints(Move):
    name = "fate points"

    by: SignedNumber
    why: ShortText = ""

    def play(self, context: AnyContext) -> None:
        if self.by < 0:
            context.spend_fate_points(-self.by)
        else:
            context.state.fate_points += self.by
        points = count(abs(self.by), "fate point")
        reason = f": {self.why}" if self.why else ""
        context.tell(f"{'Spent' if self.by < 0 else 'Gained'} {points}{reason}")


class AddAspect(Move):
    name = "add aspect"

    text: NonBlankText
    free_invokes: Count = 0
    is_boost: bool = False
    lasts: Duration = "scene"

    def play(self, context: AnyContext) -> None:
        invokes = 1 if self.is_boost else self.free_invokes
        context.add_aspect(self.text, invokes, boost=self.is_boost, lasts=self.lasts)
        context.tell(f"New {'boost' if self.is_boost else 'aspect'}: “{self.text}”")


class ChangeFreeInvokes(Move):
    name = "free invokes"

    key: ShortText
    by: Literal[-1, 1]

    def play(self, context: AnyContext) -> None:
        aspect = get_or_refuse(context.state.aspects, self.key, GONE)
        if aspect.free_invokes + self.by < 0:
            raise Refused(f"“{aspect.text}” has no free invoke left.")
        aspect.free_invokes += self.by
        if aspect.is_boost and not aspect.free_invokes:
            del context.state.aspects[self.key]
        context.tell(f"{'Used' if self.by < 0 else 'Gained'} a free invoke on “{aspect.text}”")


class RemoveAspect(Move):
    name = "remove aspect"

    key: ShortText

    def play(self, context: AnyContext) -> None:
        context.tell(f"Removed “{get_or_refuse(context.state.aspects, self.key, GONE).text}”")
        del context.state.aspects[self.key]
        context.note_removal(self.key)


class AddModifier(Move):
    name = "add modifier"

    label: NonBlankText
    target: ShortText
    amount: SignedNumber
    lasts: Duration = "scene"

    def play(self, context: AnyContext) -> None:
        if self.target not in _targets(context.actor):
            raise Refused(f"{self.target} is not on the sheet.")
        context.add_modifier(self.label, self.target, self.amount, self.lasts)
        context.tell(f"{self.label}: {signed(self.amount)} {self.target} {DURATIONS[self.lasts]}")


class RemoveModifier(Move):
    name = "remove modifier"

    key: ShortText

    def play(self, context: AnyContext) -> None:
        modifier = get_or_refuse(context.state.modifiers, self.key, GONE)
        del context.state.modifiers[self.key]
        context.tell(f"Ended {modifier.label} ({signed(modifier.amount)} {modifier.target})")
        context.note_removal(self.key, modifier.owner)


class FillBlank(Move):
    name = "fill in"

    blank: ShortText
    text: NonBlankText

    def play(self, context: AnyContext) -> None:
        blanks = _blanks(context.actor)
        blank = get_or_refuse(blanks, self.blank, "That has been filled in already.")
        context.tell(f"{blank.label}: “{self.text}”")
        filling = blank.fill(self.text, context.new_key())
        context.change_build(context.report.title, [filling], fills_a_blank=True)


class WriteNotes(Move):
    name = "notes"

    was: LongText = Field(default="", title="What the form loaded")
    text: LongText = ""

    def play(self, context: AnyContext) -> None:
        if context.state.notes not in (self.was, self.text):
            raise Refused(f"Someone changed the notes meanwhile, to: “{context.state.notes}”")
        context.state.notes = self.text
        context.tell("Wrote in the notes")


def skill_offer(actor: AnyActor, skill: str) -> Offer:
    rated = actor.skills[skill]
    return RollSkill.offer(
        "Roll",
        opposition(),
        *rolling_inputs(actor, skill, fits=lambda bonus: True),
        throws={skill: actor.playbook.throw(actor.house_rules)},
        title=f"{skill} {rated.rating}",
        note=f"= {rated.rating.arithmetic}" if rated.is_adjusted else "",
        skill=skill,
    )


def fate_point_offers() -> tuple[Offer, Offer]:
    return (
        ChangeFatePoints.offer("Spend a fate point", by=-1),
        ChangeFatePoints.offer("Gain a fate point", by=1),
    )


def _targets(actor: AnyActor) -> list[str]:
    return [ALL_ROLLS, INITIATIVE, ARMOR, *actor.skills]


def _blanks(actor: AnyActor) -> dict[str, UnwrittenText]:
    blanks = actor.playbook.blanks(actor.sheet)
    return by_unique_name((blank.label[:150], blank) for blank in blanks)


def _duration_input(*, rare: bool = False) -> Input:
    return choice("lasts", "How long it lasts", _CHOSEN_DURATIONS, "scene", rare=rare)


def _aspects_panel(actor: AnyActor) -> Panel:
    items = [PanelItem(aspect.text) for aspect in actor.sheet.aspects if aspect.text]
    for key, aspect in actor.state.aspects.items():
        title = f"“{aspect.text}”"
        use = ChangeFreeInvokes.offer("Use a free invoke", title=title, key=key, by=-1)
        more = ChangeFreeInvokes.offer("Add a free invoke", title=title, key=key, by=1)
        offers = [use] if aspect.free_invokes else []
        offers += [] if aspect.is_boost else [more]
        offers.append(RemoveAspect.offer("Remove", title=title, key=key))
        status = "Boost" if aspect.is_boost else count(aspect.free_invokes, "free invoke")
        status += f", {DURATIONS[aspect.lasts]}"
        items.append(PanelItem(aspect.text, tuple(offers), status=status))
    add = AddAspect.offer(
        "Add an aspect or boost",
        text("text", "Aspect", required=True),
        number("free_invokes", "Free invokes", range(5), 1),
        _duration_input(rare=True),
        switch("is_boost", "It is a boost, gone after one free invoke"),
    )
    return Panel("aspects", "Aspects", tuple(items), (add,))


def _modifiers_panel(actor: AnyActor) -> Panel:
    items = (
        PanelItem(
            f"{signed(modifier.amount)} {modifier.target}",
            (RemoveModifier.offer("Remove", title=modifier.label, key=key),),
            text=f"{modifier.label}, {DURATIONS[modifier.lasts]}",
        )
        for key, modifier in actor.state.modifiers.items()
    )
    add = AddModifier.offer(
        "Add a bonus or penalty",
        text("label", "What causes it", required=True),
        choice("target", "Applies to", _targets(actor)),
        number("amount", "Amount", SITUATIONS, 1, signs=True),
        _duration_input(),
    )
    return Panel("modifiers", "Bonuses and penalties", tuple(items), (add,))


def _fill_offer(key: str, blank: UnwrittenText) -> Offer:
    label = f"Fill in {blank.label[:1].lower()}{blank.label[1:]}"
    return FillBlank.offer(label, text("text", blank.label, required=True), blank=key)


def _panels(actor: AnyActor) -> Iterator[Panel]:
    yield _aspects_panel(actor)
    yield _modifiers_panel(actor)
    if blanks := _blanks(actor):
        offers = tuple(_fill_offer(*pair) for pair in blanks.items())
        note = "You left these blank. Fill one in when the story calls for it."
        yield Panel("blanks", "Still to fill in", offers=offers, note=note)
    notes = actor.state.notes
    field = Input("text", "Notes", "paragraph", value=notes)
    write = WriteNotes.offer("Write notes", field, was=notes)
    yield Panel("notes", "Notes", (PanelItem("", text=notes),) if notes else (), (write,))


BASICS = Subsystem(
    moves=(
        RollSkill,
        ChangeFatePoints,
        AddAspect,
        ChangeFreeInvokes,
        RemoveAspect,
        AddModifier,
        RemoveModifier,
        FillBlank,
        WriteNotes,
    ),
    panels=_panels,
    party_offers=lambda rules: [ChangeFatePoints.offer("Give everyone a fate point", by=1)],
)
