"""Template tags that draw moves as buttons and links."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from play.buttons import BUTTON_NAME, MoveButton
from rules.engine.play.offers import Offer

register = template.Library()


@register.simple_tag
def button(thing: Offer | MoveButton, target: str = "", style: str = "chip") -> SafeString:
    """Render an offer: a link to its form if it has one, else a button that makes the move."""
    move_button = thing if isinstance(thing, MoveButton) else MoveButton(thing, target)
    offer = move_button.offer
    # A name that is read out has to start with the words that are seen.
    detail = offer.title if offer.title not in ("", offer.label) else ""
    aria = format_html(' aria-label="{}: {}"', offer.label, detail) if detail else ""
    tag = "a" if offer.has_form else "button"
    attributes = link_attributes(move_button) if offer.has_form else button_attributes(move_button)
    return format_html(
        '<{0} class="{1}" {2}{3}>{4}</{0}>', tag, style, attributes, aria, offer.label
    )


@register.simple_tag
def link_attributes(move_button: MoveButton) -> SafeString:
    entry = f"&entry={move_button.entry}" if move_button.entry else ""
    return format_html('href="?open={}{}" data-dock', move_button.key, entry)


@register.simple_tag
def button_attributes(move_button: MoveButton) -> SafeString:
    return format_html('name="{}" value="{}"', BUTTON_NAME, move_button.value)
