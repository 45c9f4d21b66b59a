"""The controls of the live pages."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.play.commands import BUTTON_NAME, Control
from rules.engine.play.offers import Offer

register = template.Library()


@register.simple_tag
def control(thing: Offer | Control, target: str = "", style: str = "chip") -> SafeString:
    """A link to the offer's form if it has one, and otherwise a button that makes the move."""
    drawn = thing if isinstance(thing, Control) else Control(thing, target)
    offer = drawn.offer
    # A name that is read out has to start with the words that are seen.
    detail = offer.title if offer.title not in ("", offer.label) else ""
    named = format_html(' aria-label="{}: {}"', offer.label, detail) if detail else ""
    if offer.has_form:
        return format_html('<a class="{}" {}{}>{}</a>', style, opens(drawn), named, offer.label)
    return format_html(
        '<button class="{}" {}{}>{}</button>', style, sends(drawn), named, offer.label
    )


@register.simple_tag
def opens(drawn: Control) -> SafeString:
    entry = f"&entry={drawn.entry}" if drawn.entry else ""
    return format_html('href="?open={}{}" data-dock', drawn.key, entry)


@register.simple_tag
def sends(drawn: Control) -> SafeString:
    return format_html('name="{}" value="{}"', BUTTON_NAME, drawn.value)
