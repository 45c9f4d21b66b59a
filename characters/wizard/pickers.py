"""The wizard's pickers: a button on a step, and the list that it opens."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from characters.pickers import PARAMETERS, PickerList
from characters.sheets.links import element_id
from characters.wizard.buttons import OptionButton
from rules.engine.caching import cached_property

PICK = "pick"
"""The parameter that names the open picker."""
OPEN = "open"
"""The parameter that holds a path. The chosen things that contain it are drawn open."""
FILTER = "find:"
"""The prefix of a parameter that changes what a step shows, and is never saved."""


def view_parameters(*sources: Mapping[str, object]) -> dict[str, str]:
    """Return the parameters that say what a step shows. A later source overrides an earlier."""
    merged = {name: str(value) for source in sources for name, value in source.items()}
    return {
        name: value
        for name, value in merged.items()
        if value and (name in (PICK, OPEN, *PARAMETERS) or name.startswith(FILTER))
    }


@dataclass(frozen=True)
class Picker:
    """A list that a step offers. Its options are not worked out until they are read."""

    kind: str
    about: str
    only: tuple[str, ...]
    """The kinds of entry that it is narrowed to, if any."""
    step_url: str
    get_buttons: Callable[[str, str], list[OptionButton]]

    @cached_property
    def name(self) -> str:
        name = "-".join((self.kind, *self.only))
        return element_id(name, self.about) if self.about else name

    @property
    def url(self) -> str:
        return f"{self.step_url}?{urlencode({PICK: self.name})}"

    @property
    def close_url(self) -> str:
        query = f"?{urlencode({OPEN: f'{self.about}/'})}" if self.about else ""
        return f"{self.step_url}{query}#open-{self.name}"

    @cached_property
    def buttons(self) -> list[OptionButton]:
        return [
            button
            for button in self.get_buttons(self.kind, self.about)
            if not self.only or (button.option.entry and button.option.entry.kind in self.only)
        ]


@dataclass(frozen=True)
class OpenPicker:
    picker: Picker
    title: str
    verb: str
    """What a row's button does, if only one row can be chosen."""
    list: PickerList[OptionButton]
