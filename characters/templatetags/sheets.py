"""Template tags that show what the engine returns."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django import template
from django.http import HttpRequest
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.sheets.links import element_id, entry_url
from rules.engine import numbers, wording
from rules.engine.numbers import Number
from rules.engine.play import condition
from rules.engine.sheet import SkillRating, Tag

register = template.Library()
register.filter("format_number", wording.format_number)
register.filter("signed", wording.signed)
register.filter("join_or", wording.join_or)
register.filter("rung", numbers.rung)
register.filter("boxes_of", condition.boxes_of)
register.filter("slot_statuses", condition.slot_statuses)
register.filter("in_play", condition.in_play)


def explanations_context(request: HttpRequest) -> dict[str, Any]:
    """Start a page's collection of popovers, so that `explanations.html` writes each once."""
    return {"explanations": {}}


@register.simple_tag(takes_context=True)
def explained(context: Context, value: Number | str) -> str:
    """Draw a number as a button that shows its sources."""
    if not isinstance(value, Number):
        return format_html("{}", value)
    button = (
        '<button type="button" class="number" popovertarget="{0}" '
        'aria-label="{1} {2}: explain">{2}</button>'
    )
    return format_html(button, _popover(context, value), value.label, value)


@register.simple_tag(takes_context=True)
def keywords(context: Context, tags: Iterable[Tag]) -> SafeString:
    html = SafeString()
    for tag in tags:
        if tag.text:
            button = '<button type="button" class="keyword" popovertarget="{}">{}</button>'
            html += format_html(button, _popover(context, Tag(tag.headword, tag.text)), tag.label)
        else:
            html += format_html('<span class="keyword">{}</span>', tag.label)
    return html


@register.simple_tag(takes_context=True)
def referenced(context: Context, name: str) -> str:
    """Link a name on the sheet to the rules, if it is the name of an entry."""
    entries = context["sheet"].entries_by_name
    entry = entries.get(name) or entries.get(name.partition(" (")[0])
    if entry is None:
        return format_html("{}", name)
    url = entry_url(context["sheet"].document.game, entry.kind, entry.slug)
    return format_html('<a class="to-rules" href="{}">{}</a>', url, name)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def ladder() -> Iterable[tuple[int, str]]:
    return numbers.LADDER.items()


@register.filter
def in_group(skills: Iterable[SkillRating], group: str) -> list[SkillRating]:
    return [skill for skill in skills if skill.group == group]


@register.filter
def with_adjustments(skills: Iterable[SkillRating]) -> list[SkillRating]:
    return [skill for skill in skills if skill.is_adjusted or skill.bonuses or skill.note]


@register.filter
def best_first(skills: Iterable[SkillRating]) -> list[SkillRating]:
    return sorted(skills, key=lambda skill: -skill.rating.value)


@register.filter
def paired(first: Iterable[object], second: Iterable[object]) -> Iterable[tuple[object, object]]:
    return zip(first, second, strict=False)


@register.filter
def get(mapping: Mapping[object, object], key: object) -> object:
    return mapping.get(key)


@register.filter
def times(amount: int) -> range:
    return range(amount)


def _popover(context: Context, subject: Number | Tag) -> str:
    popover_id = element_id("why", subject)
    context["explanations"][popover_id] = subject
    return popover_id
