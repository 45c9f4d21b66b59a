"""Template tags that draw moves as buttons and links.

A page has hundreds of those, so they escape each value themselves: `format_html` is much slower.
"""

from html import escape
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from play.buttons import BUTTON_NAME, MoveButton, compact_json
from play.character_panel import CharacterPanel, follows_the_fight
from play.dock import total_choices
from play.live_page import LivePage
from play.page_query import PageQuery
from play.rows import CombatantRow
from rules.engine.play.invoking import InvokeOffer
from rules.engine.play.offers import Offer
from rules.engine.play.tabs import Group

register = template.Library()
register.filter(total_choices)
register.filter(follows_the_fight)


@register.simple_tag(takes_context=True)
def button(
    context: Context, thing: Offer | MoveButton, target: str = "", style: str = "chip"
) -> SafeString:
    """Render an offer: a link to its form if it has one, else a button that makes the move."""
    move_button = thing if isinstance(thing, MoveButton) else MoveButton(thing, target)
    offer = move_button.offer
    label = escape(offer.label)
    # A name that is read out has to start with the words that are seen.
    detail = offer.title if offer.title not in ("", offer.label) else ""
    aria = f' aria-label="{label}: {escape(detail)}"' if detail else ""
    if offer.has_form:
        tag, attributes = "a", link_attributes(context, move_button)
    else:
        tag, attributes = "button", button_attributes(move_button)
    return SafeString(f'<{tag} class="{escape(style)}" {attributes}{aria}>{label}</{tag}>')


@register.simple_tag
def invoke_buttons(buttons: list[MoveButton]) -> SafeString:
    """Render the aspects under a roll, each with its place and price."""
    return SafeString("".join(map(_invoke_button, buttons)))


def _invoke_button(move_button: MoveButton) -> str:
    offer = move_button.offer
    assert isinstance(offer, InvokeOffer)
    style = "chip invoke main" if offer.is_free and not offer.is_folded else "chip invoke"
    words = f'<span>{escape(offer.label)}</span> <span class="note">{escape(offer.note)}</span>'
    return f'<button class="{style}" {button_attributes(move_button)}>{words}</button>'


@register.simple_tag(takes_context=True)
def link_attributes(context: Context, thing: Offer | MoveButton, target: str = "") -> SafeString:
    """Return the attributes of a link to an offer's form. Without JavaScript it keeps the tab."""
    move_button = thing if isinstance(thing, MoveButton) else MoveButton(thing, target)
    entry = f"&entry={move_button.entry}" if move_button.entry else ""
    query: PageQuery = context["page"].query
    tab = f"&{query.to_keep}" if query.to_keep else ""
    # A sheet has one character, and the table's page has many.
    who = "" if query.own_key else f"&of={move_button.target}"
    address = f"?open={move_button.key}{entry}{who}{tab}"
    return SafeString(f'href="{escape(address)}" data-dock')


@register.simple_tag
def button_attributes(move_button: MoveButton) -> SafeString:
    return SafeString(f'name="{BUTTON_NAME}" value="{escape(move_button.value)}"')


@register.simple_tag(takes_context=True)
def row_address(context: Context, key: str) -> str:
    """Return the address of the table with one more row open, or with that row closed again."""
    rows = context["page"].query.open_rows
    rows = [each for each in rows if each != key] if key in rows else [*rows, key]
    return f"?{urlencode({'rows': ','.join(rows)})}#character-{key}"


@register.simple_tag(takes_context=True)
def part(context: Context, *id_words: object, template: str, **arguments: object) -> SafeString:
    """Draw a part of a live page, unless the browser has it as it is.

    The template gets only `page` and the arguments, which must be plain values, and nothing from
    a context processor. It draws one element, whose id is the words joined by hyphens.
    """
    element_id, drawing = "-".join(map(str, id_words)), context["drawing"]
    html: SafeString = drawing.inner(context["this_part"], element_id, template, **arguments)
    return html


@register.filter
def row_of(page: LivePage, key: str) -> CombatantRow:
    return page.row(key)


@register.filter
def panel_of(page: LivePage, key: str) -> CharacterPanel | None:
    return page.panel_of(key)


@register.filter
def as_it_is_now(panel: CharacterPanel, group: Group) -> Group:
    return panel.as_it_is_now(group)


@register.filter
def as_json(value: object) -> str:
    return compact_json(value)
