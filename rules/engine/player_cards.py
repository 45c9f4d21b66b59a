"""What goes on a player's cards: one weapon, spell or stunt each, with the owner's numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.engine.costs import Cost
from rules.engine.effect_kinds import OptionalEffect, RatingEffect, StatEffect
from rules.engine.effects import EffectSource
from rules.engine.optional_effects import Bonus
from rules.engine.play.actor import AnyActor
from rules.engine.sheet import Row, Tag
from rules.engine.wording import capitalized, signed


@dataclass(frozen=True)
class CardFigure:
    """A number to read at a glance."""

    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class CardTerm:
    """A few words in bold, and what they mean."""

    lead: str
    text: str = ""


@dataclass(frozen=True)
class CardBoxes:
    """Boxes to tick, such as one for each use in a scene."""

    label: str
    amount: int


@dataclass(frozen=True)
class PlayerCard:
    name: str
    note: str = ""
    figures: tuple[CardFigure, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Rows of short values, each after its label. The first row is the heading."""
    cost: str = ""
    boxes: tuple[CardBoxes, ...] = ()
    text: str = ""
    terms: tuple[CardTerm, ...] = ()


@dataclass(frozen=True)
class CardKind:
    key: str
    title: str
    label: str
    """What one card of the kind is called."""
    make: Callable[[AnyActor], Iterator[PlayerCard]]

    def is_held_by(self, actor: AnyActor) -> bool:
        return any(self.make(actor))

    def cards_of(self, actor: AnyActor) -> list[PlayerCard]:
        """Return the character's cards. Two things that are the same share one."""
        return list(dict.fromkeys(self.make(actor)))


def section_rows(actor: AnyActor, key: str) -> tuple[Row, ...]:
    section = actor.sheet.section.get(key)
    return section.rows if section else ()


def with_nested(rows: Iterable[Row]) -> list[list[Row]]:
    """Group each row with the rows that are nested under it."""
    groups: list[list[Row]] = []
    for row in rows:
        if row.nested:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def join_notes(*notes: str) -> str:
    return " · ".join(filter(None, notes))


def keyword_terms(tags: Iterable[Tag]) -> Iterator[CardTerm]:
    return (CardTerm(f"{tag.label}.", tag.text) for tag in dict.fromkeys(tags))


def part_terms(parts: Iterable[Row]) -> Iterator[CardTerm]:
    for part in parts:
        yield CardTerm(f"{part.name} ({part.note})." if part.note else f"{part.name}.", part.text)


def bonus_terms(bonuses: Iterable[Bonus]) -> Iterator[CardTerm]:
    for bonus in bonuses:
        cost = f": {bonus.cost}" if bonus.cost else ""
        yield CardTerm(signed(bonus.amount), f"{bonus.label}{cost}.")


def attack_bonuses_of(actor: AnyActor, skill: str) -> Iterator[Bonus]:
    """Yield the bonuses to a skill that its owner may choose to add to an attack."""
    for bonus in actor.optional_effects.bonuses(skill):
        if not bonus.is_automatic and (not bonus.actions or "attack" in bonus.actions):
            yield bonus


def rating_figure(actor: AnyActor, skill: str, note: str = "") -> CardFigure:
    return CardFigure(skill, signed(actor.rating(skill)), note)


def card_of_rows(
    actor: AnyActor, rows: Sequence[Row], *, refs: Iterable[str] = (), skill: str = ""
) -> PlayerCard:
    """Return the card of a row and those nested under it, with what their effects come to.

    `refs` are more ids of its effects. `skill` is shown if the effects name none.
    """
    row, *parts = rows
    own = {*refs, *(ref for each in rows for ref in each.refs)}
    sources = [source for source in actor.optional_effects.sources if source.ref in own]
    figures = [*_roll_figures(actor, own), *_counted_figures(actor, sources)]
    if not figures and skill in actor.skills:
        figures = [rating_figure(actor, skill, "your rating")]
    is_narrative = actor.sheet.is_applied(row) is False and not parts
    return PlayerCard(
        row.name,
        join_notes(capitalized(row.note), "Narrative: play it out with your GM" * is_narrative),
        tuple(dict.fromkeys(figures)),
        cost=_fate_point_cost(sources),
        boxes=_uses(actor, sources),
        text=row.text,
        terms=(*part_terms(parts), *keyword_terms(tag for each in rows for tag in each.tags)),
    )


def boxes_for(cost: Cost) -> tuple[CardBoxes, ...]:
    return (CardBoxes(f"Uses per {cost.per}", len(cost.keys)),) if cost.keys else ()


def _roll_figures(actor: AnyActor, refs: set[str]) -> Iterator[CardFigure]:
    effects = actor.optional_effects
    for skill in actor.skills:
        if bonuses := [bonus for bonus in effects.bonuses(skill) if bonus.ref in refs]:
            yield _with_bonuses(actor, skill, bonuses)
    for swap in effects.substitutions:
        if swap.ref in refs:
            rating = signed(actor.rating(swap.skill) + swap.amount)
            replaced = swap.instead_of[0] if len(swap.instead_of) == 1 else "other skills"
            yield CardFigure(swap.skill, rating, f"for {replaced}")
    for use in effects.uses:
        if use.source.ref in refs and (named := use.effect.test or use.effect.initiative_skill):
            against = "" if use.effect.against is None else f"against {use.effect.against}"
            if (rolled := effects.find(use.source.named(named))) in actor.skills:
                yield rating_figure(actor, rolled, against)


def _with_bonuses(actor: AnyActor, skill: str, bonuses: Sequence[Bonus]) -> CardFigure:
    """Return the roll with its bonus. Several have no one total, nor one that waits for dice."""
    first, *others = bonuses
    if others or first.only_on:
        return rating_figure(actor, skill, "before bonuses")
    rating = actor.rating(skill)
    note = f"{signed(rating)} and {signed(first.amount)}"
    return CardFigure(skill, signed(rating + first.amount), note)


def _counted_figures(actor: AnyActor, sources: Iterable[EffectSource]) -> Iterator[CardFigure]:
    """Yield the numbers that the sources have changed for good."""
    for source in sources:
        for effect in source.effects:
            if isinstance(effect, RatingEffect):
                if (
                    skill := actor.optional_effects.find(source.named(effect.skill))
                ) in actor.skills:
                    yield rating_figure(actor, skill, f"{signed(effect.amount)} counted")
            elif isinstance(effect, StatEffect) and (stat := actor.sheet.stat.get(effect.stat)):
                yield CardFigure(stat.label, str(stat), f"{signed(effect.amount)} counted")


def _fate_point_cost(sources: Iterable[EffectSource]) -> str:
    effects = [effect for source in sources for effect in source.effects]
    prices = {e.fate_points if isinstance(e, OptionalEffect) else 0 for e in effects}
    if not any(prices):
        return ""
    return str(Cost(max(prices))) + (", for part of it" if len(prices) > 1 else "")


def _uses(actor: AnyActor, sources: Iterable[EffectSource]) -> tuple[CardBoxes, ...]:
    """Return a box for each use. Each take of a stunt has uses of its own."""
    limits, amounts = actor.optional_effects.limits, dict[str, int]()
    for ref in dict.fromkeys(source.ref for source in sources):
        for boxes in boxes_for(limits.get(ref, Cost())):
            amounts[boxes.label] = amounts.get(boxes.label, 0) + boxes.amount
    return tuple(CardBoxes(label, amount) for label, amount in amounts.items())
