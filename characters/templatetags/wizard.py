"""The parts that step templates are made of. A path is a tuple, or its steps joined by slashes."""

import json
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.sheets.links import element_id, entry_url
from characters.wizard.buttons import ButtonAction, ConflictAnswer, OptionButton, button_attributes
from characters.wizard.page import WizardPage
from characters.wizard.pickers import FILTER, Picker
from characters.wizard.progress import problem_anchor
from characters.wizard.saving import field_name
from rules.engine.document import KeyPath
from rules.engine.entries import CatalogueEntry
from rules.engine.operations import Remove, Set, value_at
from rules.engine.problems import Problem

register = template.Library()
register.filter("anchor", problem_anchor)

_MOST_UNFOLDED_CHIPS = 24


@register.simple_tag(takes_context=True)
def options(context: Context, kind: str, about: str = "") -> list[OptionButton]:
    return _page(context).controls(kind, about)


@register.simple_tag(takes_context=True)
def picker(context: Context, kind: str, about: str = "") -> Picker:
    page = _page(context)
    return Picker(
        element_id(kind, about) if about else kind, page.controls(kind, about), page.filters
    )


@register.simple_tag(takes_context=True)
def filter_value(context: Context, name: str) -> str:
    """Something that the player is only looking at, which travels with the form unsaved."""
    return _page(context).filters.get(f"{FILTER}{name}", "")


@register.inclusion_tag("wizard/parts/pips.html", takes_context=True)
def pips(context: Context, kind: str, about: str, *, name: str, free: int = 0) -> dict[str, Any]:
    """Draw options numbered from `free` upward, filled as far as the chosen one."""
    controls = _page(context).controls(kind, about)
    bought = next((place for place, c in enumerate(controls) if c.option.selected), 0)
    return {"controls": controls, "name": name, "free": range(free), "bought": bought}


@register.inclusion_tag("wizard/parts/chips.html", takes_context=True)
def chips(
    context: Context, kind: str, about: str = "", *, label: str, notes: bool = False
) -> dict[str, Any]:
    """A short set of options, of which the chosen ones stay pressed and may show their notes."""
    controls = _page(context).controls(kind, about)
    return {
        "explanations": context["explanations"],
        "controls": controls,
        "label": label,
        "notes": notes,
        "folds": len(controls) > _MOST_UNFOLDED_CHIPS,
        "chosen": ", ".join(c.option.label for c in controls if c.option.selected),
    }


@register.inclusion_tag("wizard/parts/commands.html", takes_context=True)
def commands(context: Context, kind: str, about: str = "", *, icon: str = "plus") -> dict[str, Any]:
    controls = _page(context).controls(kind, about)
    reasons = dict.fromkeys(control.option.why_not for control in controls)
    return {"controls": controls, "icon_name": icon, "reasons": list(filter(None, reasons))}


@register.inclusion_tag("wizard/parts/field.html", takes_context=True)
def field(
    context: Context,
    *steps: KeyPath | str,
    label: str,
    hint: str = "",
    example: str = "",
    rows: int = 0,
    among: str = "",
) -> dict[str, Any]:
    """A text. With `among`, a drop-down list of that picker's options."""
    page, path = _page(context), _path(*steps)
    name, stored = field_name(path), value_at(page.data, path)
    unsaved = page.outcome.unsaved.get(name)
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
        names = [control.option.label for control in page.controls(among, name)]
        parts["choices"] = list(dict.fromkeys(["", *names, parts["value"]]))
    if unsaved and unsaved.conflict:
        for key, keep_mine in (("keep_mine", True), ("use_theirs", False)):
            settlement = ConflictAnswer(field=name, keep_mine=keep_mine, theirs=stored)
            action = ButtonAction(settles=settlement, anchor=parts["id"])
            parts[key] = button_attributes(action, suffix=f"-{key}")
    return parts


@register.inclusion_tag("wizard/parts/remove.html")
def remove(*steps: KeyPath | str, name: str) -> dict[str, Any]:
    path = _path(*steps)
    action = ButtonAction(operations=[Remove(path=path)], anchor=element_id("remove", path))
    return {"attributes": button_attributes(action), "name": name}


@register.simple_tag(takes_context=True)
def store(context: Context, *steps: KeyPath | str, value: object) -> SafeString:
    """The attributes of a button that sets a value which no rule constrains."""
    path = _path(*steps)
    change = Set(path=path, old=value_at(_page(context).data, path), new=value)
    return button_attributes(
        ButtonAction(operations=[change], anchor=element_id("set", path, value))
    )


@register.simple_tag(takes_context=True)
def problems(context: Context, *steps: KeyPath | str) -> str:
    """The problems at or under a path that the page has not shown yet."""
    page = _page(context)
    if taken := page.take_problems(_path(*steps)):
        return render_to_string("wizard/parts/problems.html", {"page": page, "problems": taken})
    return ""


@register.inclusion_tag("wizard/parts/fixes.html", takes_context=True)
def fixes(context: Context, problem: Problem, place: str) -> dict[str, Any]:
    return {"buttons": _page(context).fixes.buttons(problem, place)}


@register.inclusion_tag("wizard/parts/examples.html", takes_context=True)
def examples(context: Context, kind: str, about: str = "") -> dict[str, Any]:
    """Questions to write from, each with answers that can be taken."""
    return {"controls": _page(context).controls(kind, about)}


@register.simple_tag(takes_context=True)
def referenced(context: Context, entry: CatalogueEntry | None, text: str) -> str:
    """Link a name to its entry. The link opens a tab, so that nothing typed is left behind."""
    if entry is None or entry.homebrew or not entry.in_reference:
        return format_html("{}", text)
    url = entry_url(_page(context).character.game.slug, entry.kind, entry.slug)
    return format_html('<a class="reference" href="{}" target="_blank">{}</a>', url, text)


@register.simple_tag(takes_context=True)
def fix_url(context: Context, problem: Problem) -> str:
    return _page(context).progress.fix_url(problem)


def _page(context: Context) -> WizardPage:
    page: WizardPage = context["page"]
    return page


def _path(*steps: KeyPath | str) -> KeyPath:
    parts = (step.split("/") if isinstance(step, str) else step for step in steps)
    return tuple(str(name) for part in parts for name in part)
