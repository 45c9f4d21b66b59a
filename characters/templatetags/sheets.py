"""Template tags that show what the engine returns."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.sheets.links import element_id, entry_url
from rules.engine import effect_wording, numbers, wording
from rules.engine.numbers import Number
from rules.engine.play import condition
from rules.engine.sheet import Row, Sheet, SkillRating, Tag

register = template.Library()
register.filter("format_number", wording.format_number)
register.filter("signed", wording.signed)
register.filter("join_or", wording.join_or)
register.filter("describe_effect", effect_wording.describe_effect)
register.filter("describe_handling", effect_wording.describe_handling)
register.filter("rung", numbers.rung)
register.filter("gauge_boxes", condition.gauge_boxes)
register.filter("boxes_of", condition.boxes_of)
register.filter("slot_statuses", condition.slot_statuses)
register.filter("in_play", condition.in_play)


register.simple_tag(element_id)


def explanations_context(request: HttpRequest) -> dict[str, Any]:
    """Start a page's collection of popovers, so that `explanations.html` writes each once."""
    return {"explanations": {}}


@register.simple_tag
def new_explanations() -> dict[str, Any]:
    """Start another collection, for a part of a page that is drawn apart from the rest."""
    return {}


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
            text = f"{tag.text} {effect_wording.describe_handling(tag.is_applied)}".rstrip()
            html += format_html(button, _popover(context, Tag(tag.headword, text)), tag.label)
        else:
            html += format_html('<span class="keyword">{}</span>', tag.label)
    return html


@register.simple_tag(takes_context=True)
def referenced(context: Context, name: str) -> str:
    """Link a name on the sheet to the rules, if it is the name of an entry."""
    url = _rules_url(context["sheet"], name)
    return format_html('<a class="to-rules" href="{}">{}</a>' if url else "{1}", url, name)


@register.simple_tag(takes_context=True)
def rules_link_by_name(context: Context, name: str) -> str:
    """Draw a link to the rules of a name on the sheet, or nothing if it is no entry's."""
    url = _rules_url(context["sheet"], name)
    link = '<a class="to-rules" href="{}">{} in the rules</a>'
    return format_html(link, url, name) if url else ""


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def ladder() -> Iterable[tuple[int, str]]:
    return numbers.LADDER.items()


@register.filter
def applied_on(row: Row | None, sheet: Sheet[Any]) -> bool | None:
    return sheet.is_applied(row) if row and row.refs else None


@register.filter
def in_group(skills: Iterable[SkillRating], group: str) -> list[SkillRating]:
    return [skill for skill in skills if skill.group == group]


@register.filter
def with_adjustments(skills: Iterable[SkillRating]) -> list[SkillRating]:
    return [skill for skill in skills if skill.is_adjusted or skill.bonuses or skill.note]


@register.filter
def with_notes(skills: Iterable[SkillRating]) -> list[SkillRating]:
    return [skill for skill in skills if skill.bonuses or skill.note]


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


def _rules_url(sheet: Sheet[Any], name: str) -> str:
    entry = sheet.entries_by_name.get(name) or sheet.entries_by_name.get(name.partition(" (")[0])
    return entry_url(sheet.document.game, entry.kind, entry.slug) if entry else ""


def _popover(context: Context, subject: Number | Tag) -> str:
    popover_id = element_id("why", context.get("popover_scope"), subject)
    context["explanations"][popover_id] = subject
    return popover_id


@register.simple_tag
def site_version() -> str:
    return settings.VERSION
