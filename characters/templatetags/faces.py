"""The template filter that gives a name its mask."""

from django import template

from characters.sheets.masks import mask_for

register = template.Library()
register.filter("mask_for", mask_for)
