"""Template tags for the wizard's steps. A path is a tuple, or its keys joined by slashes."""

import json
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.sheets.links import element_id, entry_url
from characters.templatetags.sheets import icon
from characters.wizard.buttons import ButtonAction, ConflictAnswer, OptionButton, button_attributes
from characters.wizard.chosen import gist_of
from characters.wizard.page import WizardPage
from characters.wizard.pickers import FILTER, Picker
from characters.wizard.pips import draw_pips
from characters.wizard.progress import problem_anchor
from characters.wizard.saving import field_name
from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.operations import Remove, Set, value_at
from rules.engine.problems import Problem

register = template.Library()
register.filter("anchor", problem_anchor)
register.filter("gist", gist_of)

_MAX_UNFOLDED_CHIPS = 24
_MAX_GIST = 120


@register.filter
def selected_labels(buttons: list[OptionButton]) -> str:
    return ", ".join(button.option.label for button in buttons if button.option.selected)


@register.filter
def dotted(texts: list[str]) -> str:
    return " · ".join(texts)


@register.filter
def same_as(first: object, second: object) -> bool:
    return first is second


@register.simple_tag(takes_context=True)
def options(context: Context, kind: str, about: str = "") -> list[OptionButton]:
    return _page(context).buttons(kind, about)


@register.simple_tag(takes_context=True)
def picker(context: Context, kind: str, about: str = "", *, only: str = "") -> Picker:
    """Return a picker for `parts/picker.html`. `only` narrows it to some kinds of entry."""
    page = _page(context)
    return Picker(kind, about, tuple(only.split()), page.url, page.buttons)


@register.simple_tag(takes_context=True)
def offer(context: Context, picker: Picker, title: str, verb: str) -> str:
    _page(context).offer(picker, title, verb)
    return ""


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """Draw a part early, with `as`, so that what stands before it can depend on it."""
    return content


@register.simple_block_tag(takes_context=True)
def chosen(
    context: Context,
    content: SafeString,
    *keys: KeyPath | str,
    name: str,
    gist: str | None = "",
    blank: bool = False,
    fixed: bool = False,
) -> SafeString:
    """Draw a list item as one line that opens. A `blank` one is open, and a `fixed` one stays."""
    path = _path(*keys)
    attention = _page(context).attention(path, is_blank=blank)
    return format_html(
        '<li class="chosen{}" id="picked-{}"><details{}><summary><b>{}</b> <span>{}</span>'
        '</summary><div class="chosen-body">{}</div></details>{}</li>',
        " faulty" if attention.has_error else " unfinished" if attention.problems else "",
        field_name(path),
        attention.attributes,
        name,
        (gist or "")[:_MAX_GIST],
        content,
        "" if fixed else remove(path, name=name),
    )


@register.simple_tag(takes_context=True)
def filter_value(context: Context, name: str) -> str:
    """Return the value of a filter, which is sent with the form but never saved."""
    return _page(context).parameters.get(f"{FILTER}{name}", "")


@register.simple_tag(takes_context=True)
def pips(context: Context, kind: str, about: str, *, name: str, free: int = 0) -> SafeString:
    return draw_pips(_page(context).buttons(kind, about), name, free)


@register.inclusion_tag("wizard/parts/chips.html", takes_context=True)
def chips(
    context: Context, kind: str, about: str = "", *, label: str, notes: bool = False
) -> dict[str, Any]:
    """Draw a short set of options. The chosen ones stay pressed, and may show their notes."""
    buttons = _page(context).buttons(kind, about)
    return {
        "buttons": buttons,
        "label": label,
        "notes": notes,
        "folds": len(buttons) > _MAX_UNFOLDED_CHIPS,
        "chosen": selected_labels(buttons),
    }


@register.inclusion_tag("wizard/parts/commands.html", takes_context=True)
def commands(context: Context, kind: str, about: str = "", *, icon: str = "plus") -> dict[str, Any]:
    buttons = _page(context).buttons(kind, about)
    reasons = dict.fromkeys(button.option.why_not for button in buttons)
    return {"buttons": buttons, "icon_name": icon, "reasons": list(filter(None, reasons))}


@register.inclusion_tag("wizard/parts/field.html", takes_context=True)
def field(
    context: Context,
    *keys: KeyPath | str,
    label: str,
    hint: str = "",
    example: str = "",
    rows: int = 0,
    among: str = "",
) -> dict[str, Any]:
    """Draw a text field or, with `among`, a drop-down list of that picker's options."""
    page, path = _page(context), _path(*keys)
    name, stored = field_name(path), value_at(page.data, path)
    unsaved = page.result.unsaved.get(name)
    parts = {
        "id": element_id("field", name),
        "name": name,
        "label": label,
        "hint": hint,
        "example": example,
        "rows": rows,
        "is_number": isinstance(stored, int),
        "value": unsaved.typed if unsaved else "" if stored is None else stored,
        "loaded": json.dumps(unsaved.loaded if unsaved else stored, ensure_ascii=False),
        "unsaved": unsaved,
    }
    if among:
        names = [button.option.label for button in page.buttons(among, name)]
        parts["choices"] = list(dict.fromkeys(["", *names, parts["value"]]))
    if unsaved and unsaved.conflict:
        for key, keep_mine in (("keep_mine", True), ("use_theirs", False)):
            answer = ConflictAnswer(field=name, keep_mine=keep_mine, theirs=stored)
            action = ButtonAction(conflict_answer=answer, anchor=parts["id"])
            parts[key] = button_attributes(action, suffix=f"-{key}")
    return parts


@register.simple_tag
def remove(*keys: KeyPath | str, name: str) -> SafeString:
    path = _path(*keys)
    action = ButtonAction(operations=[Remove(path=path)], anchor=element_id("remove", path))
    button = '<button class="icon-button remove" {} aria-label="Remove {}">{}</button>'
    return format_html(button, button_attributes(action), name, icon("close"))


@register.simple_tag(takes_context=True)
def store(context: Context, *keys: KeyPath | str, value: object) -> SafeString:
    """Return the attributes of a button that sets a value which no rule constrains."""
    path = _path(*keys)
    change = Set(path=path, old=value_at(_page(context).data, path), new=value)
    action = ButtonAction(operations=[change], anchor=element_id("set", path, value))
    return button_attributes(action)


@register.simple_tag(takes_context=True)
def problems(context: Context, *keys: KeyPath | str) -> str:
    """Draw the problems at or under a path that the page has not shown yet."""
    page = _page(context)
    if taken := page.take_problems(_path(*keys)):
        return render_to_string("wizard/parts/problems.html", {"page": page, "problems": taken})
    return ""


@register.inclusion_tag("wizard/parts/fixes.html", takes_context=True)
def fixes(context: Context, problem: Problem, place: str) -> dict[str, Any]:
    return {"buttons": _page(context).fixes.buttons(problem, place)}


@register.inclusion_tag("wizard/parts/examples.html", takes_context=True)
def examples(context: Context, kind: str, about: str = "") -> dict[str, Any]:
    """Draw questions to write from, each with example answers to take."""
    return {"buttons": _page(context).buttons(kind, about)}


@register.simple_tag(takes_context=True)
def rules_link(context: Context, entry: CatalogueEntry | None) -> str:
    """Link to an entry's rules, if it has any, in a tab so that nothing typed is left behind."""
    if entry is None or entry.homebrew or not entry.in_reference:
        return ""
    url = entry_url(_page(context).character.game.slug, entry.kind, entry.slug)
    return format_html('<a href="{}" target="_blank">{} in the rules</a>', url, entry.name)


@register.simple_tag(takes_context=True)
def fix_url(context: Context, problem: Problem) -> str:
    return _page(context).progress.fix_url(problem)


def _page(context: Context) -> WizardPage:
    page: WizardPage = context["page"]
    return page


def _path(*keys: KeyPath | str) -> KeyPath:
    parts = (key.split("/") if isinstance(key, str) else key for key in keys)
    return tuple(str(name) for part in parts for name in part)
