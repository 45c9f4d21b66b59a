"""The stunts on the live sheet, and using whatever has a button of its own."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.document import ShortText, SignedNumber
from rules.engine.durations import DURATIONS
from rules.engine.effect_kinds import ALL_ROLLS, ARMOR, INITIATIVE
from rules.engine.optional_effects import Use
from rules.engine.play.actor import AnyActor, by_unique_name, get_or_refuse, with_unique_names
from rules.engine.play.context import AnyContext
from rules.engine.play.offers import Input, Offer, Panel, PanelItem, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.references import OWNERS, USED, KeyNames
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.refused import Refused
from rules.engine.sheet import Row
from rules.engine.wording import capitalized, count, signed

_INITIATIVE_SKILL = "another skill for initiative"


class UseStunt(RollingMove):
    name = "use stunt"

    stunt: ShortText
    against: SignedNumber | None = None
    aspect: ShortText = ""

    def play(self, context: AnyContext) -> None:
        use = get_or_refuse(_uses(context.actor), self.stunt, "That has gone already.")
        context.tell(f"Used {use.source.label}")
        context.tell(use.source.text)
        context.pay(use.cost, use.source.label)
        if use.effect.test and not self._passes_test(context, use):
            return
        _apply_changes(context, use)
        if use.effect.initiative_skill:
            _set_initiative(context, use)
        if use.effect.aspect:
            self._create_aspect(context, use)

    def _passes_test(self, context: AnyContext, use: Use) -> bool:
        skill = _skill(context.actor, use, use.effect.test)
        against = self.against if use.effect.against is None else use.effect.against
        if against is not None and use.effect.above:
            against += context.actor.rating(use.effect.above)
        roll = context.roll_skill(skill, *self.prepare_roll(context, skill), against=against)
        return against is None or roll.shifts >= 0

    def _create_aspect(self, context: AnyContext, use: Use) -> None:
        words, is_boost = self.aspect.strip() or use.effect.aspect, use.effect.is_boost
        context.add_aspect(words, 1 if is_boost else use.effect.free_invokes, boost=is_boost)
        context.tell(f"New {'boost' if is_boost else 'aspect'}: “{words}”")


def _uses(actor: AnyActor) -> dict[str, Use]:
    return by_unique_name((use.source.ref, use) for use in actor.optional_effects.uses)


def _sheet_name(actor: AnyActor, use: Use, target: str) -> str | None:
    """Return the sheet's name for a skill that a use names, if the character can roll it."""
    skill = actor.optional_effects.find(use.source.named(target))
    return skill if skill in actor.skills else None


def _skill(actor: AnyActor, use: Use, target: str) -> str:
    if skill := _sheet_name(actor, use, target):
        return skill
    raise Refused(f"{use.source.label} needs a skill that is not on the sheet.")


def _apply_changes(context: AnyContext, use: Use) -> None:
    if use.effect.changes:
        # Using it again renews its changes, and does not double them.
        context.state.drop_modifiers(use.source.ref)
    for change in use.effect.changes:
        target = change.target
        if target not in (INITIATIVE, ARMOR, ALL_ROLLS):
            target = _skill(context.actor, use, target)
        context.add_modifier(use.source.label, target, change.amount, change.lasts, use.source.ref)
        context.tell(f"{signed(change.amount)} {target} {DURATIONS[change.lasts]}.")


def _set_initiative(context: AnyContext, use: Use) -> None:
    actor = context.actor
    skill = _skill(actor, use, use.effect.initiative_skill)
    usual = actor.sheet.initiative.sources[0]
    context.state.drop_modifiers(_INITIATIVE_SKILL)
    difference = actor.rating(skill) - int(usual.amount)
    label = f"{skill} in place of {usual.label}"
    context.add_modifier(label, INITIATIVE, difference, "scene", _INITIATIVE_SKILL)
    context.tell(f"Initiative is set by {label} for the scene.")


def _offer(actor: AnyActor, key: str, use: Use) -> Offer:
    effect = use.effect
    inputs: list[Input] = [text("aspect", "Aspect", effect.aspect)] if effect.aspect else []
    throws = {}
    if effect.test and (skill := _sheet_name(actor, use, effect.test)):
        inputs += [opposition()] if effect.against is None else []
        inputs += rolling_inputs(actor, skill)
        throws = {skill: actor.playbook.throw(actor.house_rules)}
    points = f" ({count(effect.fate_points, 'fate point')})" if effect.fate_points else ""
    return UseStunt.offer(
        effect.label + points,
        *inputs,
        throws=throws,
        title=use.source.label,
        note=capitalized(str(use.cost)),
        stunt=key,
    )


def _item(actor: AnyActor, row: Row, uses: dict[str, Use]) -> PanelItem:
    offers = (
        _offer(actor, key, use)
        for key, use in uses.items()
        if use.source.ref in row.refs and not use.cost.is_used_up(actor.state.used)
    )
    return PanelItem(row.name, tuple(offers), text=row.text, status=_status(actor, row))


def _status(actor: AnyActor, row: Row) -> str:
    limits = actor.optional_effects.limits
    costs = [limits[ref] for ref in row.refs if ref in limits]
    left = sum(len(cost.keys_left(actor.state.used)) for cost in costs)
    if left == sum(len(cost.keys) for cost in costs):
        return ""
    return f"{left} left this {costs[0].per}" if left else f"Used this {costs[0].per}"


def _panels(actor: AnyActor) -> Iterator[Panel]:
    uses, stunts = _uses(actor), actor.sheet.stunts
    listed = {ref for row in stunts for ref in row.refs}
    sources = {use.source.ref: use.source for use in uses.values() if use.source.ref not in listed}
    if stunts:
        yield Panel("stunts", "Stunts", tuple(_item(actor, row, uses) for row in stunts))
    others = tuple(
        replace(_item(actor, Row(source.label, text=source.text, refs=(ref,)), uses), ref=ref)
        for ref, source in sources.items()
    )
    if others:
        yield Panel("abilities", "Other abilities", others)


def _references(actor: AnyActor) -> Iterator[KeyNames]:
    effects = actor.optional_effects
    labels = {source.ref: source.label for source in effects.sources}
    limited = {key: labels[ref] for ref, cost in effects.limits.items() for key in cost.keys}
    yield KeyNames(with_unique_names(limited), (USED,))
    owners = {use.source.ref: use.source.label for use in effects.uses if use.effect.changes}
    yield KeyNames(with_unique_names(owners), (OWNERS,))


STUNTS = Subsystem(moves=(UseStunt,), panels=_panels, references=_references)
