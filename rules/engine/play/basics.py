"""The moves of any Fate character: skills, fate points, modifiers and notes."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.engine.document import LongText, ShortText, SignedNumber
from rules.engine.durations import DURATIONS, Duration
from rules.engine.effect_kinds import ALL_ROLLS, ARMOR, INITIATIVE
from rules.engine.play.actions import RollSkill
from rules.engine.play.actor import AnyActor, by_unique_name, get_or_refuse
from rules.engine.play.context import AnyContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, choice, number, text
from rules.engine.play.playbook import Subsystem, UnwrittenText
from rules.engine.play.rolling import SITUATIONS
from rules.engine.refused import Refused
from rules.engine.wording import count, signed

GONE = "That has gone already."
_CHOSEN_DURATIONS = {key: label.capitalize() for key, label in DURATIONS.items() if key != "good"}


def _require_text(value: str) -> str:
    if not value.strip():
        raise ValueError("Write something here.")
    return value.strip()


NonBlankText = Annotated[ShortText, AfterValidator(_require_text)]


class ChangeFatePoints(Move):
    name = "fate points"

    by: SignedNumber
    why: ShortText = ""

    def play(self, context: AnyContext) -> None:
        if self.by < 0:
            context.spend_fate_points(-self.by)
        else:
            context.gain_fate_points(self.by)
        points = count(abs(self.by), "fate point")
        reason = f": {self.why}" if self.why else ""
        context.tell(f"{'Spent' if self.by < 0 else 'Gained'} {points}{reason}")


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


def duration_input(*, rare: bool = False) -> Input:
    return choice("lasts", "How long it lasts", _CHOSEN_DURATIONS, "scene", rare=rare)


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
        duration_input(),
    )
    return Panel("modifiers", "Bonuses and penalties", tuple(items), (add,))


def _fill_offer(key: str, blank: UnwrittenText) -> Offer:
    label = f"Fill in {blank.label[:1].lower()}{blank.label[1:]}"
    return FillBlank.offer(label, text("text", blank.label, required=True), blank=key)


def _panels(actor: AnyActor) -> Iterator[Panel]:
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
        AddModifier,
        RemoveModifier,
        FillBlank,
        WriteNotes,
    ),
    panels=_panels,
    party_offers=lambda rules: [ChangeFatePoints.offer("Give everyone a fate point", by=1)],
)
