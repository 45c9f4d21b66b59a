"""The controls of the live pages, and the parts that are sent only when they have changed."""

import hashlib

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.play.commands import BUTTON_NAME, Control
from characters.play.consoles import Mat
from characters.sheets.blocks import KeyedBlock
from rules.engine.play.offers import Offer, Panel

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


@register.filter
def looks(panel: Panel, mat: Mat | None) -> object:
    """All that is drawn of a panel. What its forms ask is not, until one is opened."""

    def buttons(offers: tuple[Offer, ...]) -> object:
        return [(offer.label, offer.title, offer.move, offer.has_form) for offer in offers]

    def gauge(key: str) -> object:
        actor = mat.actor if mat and key else None
        return actor and (actor.gauges.get(key), actor.state.marked(key), actor.state.out.get(key))

    items = [
        (
            item.title,
            item.status,
            item.facts,
            item.text,
            item.gm_text,
            buttons(item.offers),
            gauge(item.gauge),
        )
        for item in panel.items
    ]
    reader = mat and (mat.rights.value, mat.character.campaign_id)
    return panel.key, panel.title, panel.note, items, buttons(panel.offers), reader


class _Part(KeyedBlock):
    """One element, with `data-stamp="{{ stamp }}"`. The values have to be all that it depends on.

    If the page has that stamp already, a placeholder is sent and none of it is worked out.
    """

    def render(self, context: Context) -> str:
        stamp = hashlib.blake2s(repr(self.key(context)).encode(), digest_size=6).hexdigest()
        if stamp in (context.get("stamps_shown") or ()):
            return SafeString(f'<template data-kept="{stamp}"></template>')
        with context.push(stamp=stamp):
            return self.nodelist.render(context)


register.tag("part", _Part.parse)
