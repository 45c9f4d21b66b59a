"""Template tags and filters for paper sheets."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from common.long_words import breakable
from rules.engine.play.actor import AnyActor
from rules.engine.play.condition import boxes_of
from rules.engine.player_cards import CardKind
from rules.engine.sheet import Aspect, Row, Section, SkillRating, Track
from rules.games import GAMES

register = template.Library()

ItemT = TypeVar("ItemT")

# How many wide letters fit in a form field. A PDF viewer cuts off the rest.
_LETTERS_BESIDE_A_LABEL, _LETTERS_IN_A_LINE = 24, 36
_LETTERS_IN_A_NAME = 30  # About one line of a table's first column.


register.filter(breakable)


@register.simple_tag
def heading(title: str) -> SafeString:
    return format_html('<h2><span class="tab">{}</span></h2>', title)


@register.simple_tag(takes_context=True)
def write_in(
    context: Context, *label: object, kind: str = "line", value: object = ""
) -> SafeString:
    """Draw a space to write in: a form field if the sheet is fillable, or else the value."""
    page = context.get("page")
    if page is None or not page.options.fillable:
        if value == "" or kind == "tick":
            return SafeString()
        return format_html(' <span class="pencil {}">{}</span>', kind, breakable(value))
    if kind == "indented" and len(str(value)) > _LETTERS_BESIDE_A_LABEL:
        lines = next((n for n in (2, 4) if len(str(value)) <= n * _LETTERS_IN_A_LINE), 8)
        kind = f"long lines-{lines}"
    title = " ".join(map(str, label))
    attributes = format_html('class="{}" name="{}" title="{}"', kind, page.field_name(), title)
    if kind.startswith(("paragraph", "long")):
        return format_html("<textarea {}>{}</textarea>", attributes, value)
    if kind == "tick":
        return format_html('<input type="checkbox" {}{}>', attributes, " checked" if value else "")
    return format_html('<input type="text" {} value="{}">', attributes, value)


@register.simple_tag(takes_context=True)
def boxes(context: Context, track: Track, owner: str = "") -> SafeString:
    page, name = context["page"], owner or track.label
    actor = page.character.actor
    drawn = []
    for box, is_marked in boxes_of(actor, track):
        style = "box marked" if is_marked and not page.options.fillable else "box"
        drawn.append((style, str(box), write_in(context, name, box, kind="tick", value=is_marked)))
    if last := track.last_box:
        is_out = track.key in actor.state.out
        style = "box last marked" if is_out and not page.options.fillable else "box last"
        drawn.append((style, last, write_in(context, name, last, kind="tick", value=is_out)))
    return format_html_join(" ", '<span class="{}">{}{}</span>', drawn)


@register.filter
def two_columns(items: Sequence[ItemT]) -> list[Sequence[ItemT]]:
    """Split into two even columns. CSS columns would lay the text out several times."""
    lengths = [_height(item) for item in items]
    cut = min(range(len(items) + 1), key=lambda at: max(sum(lengths[:at]), sum(lengths[at:])))
    return [items[: cut or 1], items[cut or 1 :]]


def _height(item: object) -> float:
    return 1 + 0.8 * len(item.bonuses) if isinstance(item, SkillRating) else len(str(item))


@register.filter
def runs_across(row: Row) -> bool:
    """Return whether a row needs its table's whole width, as a program of one's own may."""
    return len(row.name) > _LETTERS_IN_A_NAME and not (row.cells or row.nested)


@register.filter
def names_only(rows: Iterable[Row]) -> bool:
    return not any(row.text or row.cells or row.tags or row.track for row in rows)


@register.filter
def card_kinds(actor: AnyActor) -> list[CardKind]:
    """Return the kinds of card that a character has any of."""
    kinds = GAMES[actor.sheet.document.game].card_kinds
    return [kind for kind in kinds if kind.is_held_by(actor)]


@register.filter
def count_beyond(items: Sequence[object], amount: int) -> int:
    return max(0, len(items) - amount)


@register.filter
def figures_in(row: Row, section: Section) -> str:
    pairs = zip(section.columns, row.cells, strict=False)
    return ", ".join(f"{column} {cell}" for column, cell in pairs if str(cell))


@register.filter
def written(aspects: Iterable[Aspect]) -> list[Aspect]:
    return [aspect for aspect in aspects if aspect.text]


@register.filter
def rated(skills: Iterable[SkillRating]) -> list[SkillRating]:
    return [skill for skill in skills if skill.rating.value]
