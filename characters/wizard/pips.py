"""A row of numbered buttons for a rank. A step has over a hundred, too many for a template."""

from html import escape

from django.utils.safestring import SafeString

from characters.wizard.buttons import OptionButton


def draw_pips(buttons: list[OptionButton], name: str, free: int) -> SafeString:
    """Draw options numbered from `free` upward, filled as far as the chosen one."""
    bought = next((place for place, button in enumerate(buttons) if button.option.selected), 0)
    label = escape(name)
    pips = ['<span class="pip free" title="Free"></span>'] * free
    for place, button in enumerate(buttons):
        look = "pip"
        if place == 0 and free:
            look = "pip free"
        elif 0 < place <= bought:
            look = "pip filled"
        number = escape(button.option.key)
        attributes = f'class="{look}" {button.attributes} aria-label="{label} {number}"'
        pips.append(f"<button {attributes}>{number}</button>")
    return SafeString(f'<div class="pips" role="group" aria-label="{label}">{"".join(pips)}</div>')
