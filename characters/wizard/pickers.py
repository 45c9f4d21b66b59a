"""Searching and filtering a long list of options."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from characters.wizard.buttons import OptionButton
from rules.engine.names import name_key
from rules.engine.options import Option

FILTER = "find:"
FIRST_PAGE = 120


def filters_in(parameters: Mapping[str, object]) -> dict[str, str]:
    return {key: str(text) for key, text in parameters.items() if key.startswith(FILTER) and text}


@dataclass(frozen=True)
class Picker:
    name: str
    """The prefix of its filters' parameters and its elements' ids."""
    buttons: list[OptionButton]
    filters: Mapping[str, str]

    @property
    def query(self) -> str:
        return self.filters.get(f"{FILTER}{self.name}", "")

    @property
    def group(self) -> str:
        return self.filters.get(f"{FILTER}{self.name}:group", "")

    @property
    def available_only(self) -> bool:
        return f"{FILTER}{self.name}:reach" in self.filters

    @property
    def filtered(self) -> bool:
        return bool(self.query or self.group or self.available_only)

    @property
    def groups(self) -> list[str]:
        options = (button.option for button in self.buttons)
        return sorted({group for o in options for group in (o.group, *o.also_in) if group})

    @property
    def shows_all(self) -> bool:
        return f"{FILTER}{self.name}:all" in self.filters

    @property
    def is_long(self) -> bool:
        return len(self.matching) > FIRST_PAGE

    @property
    def shown(self) -> list[OptionButton]:
        return self.matching if self.shows_all else self.matching[:FIRST_PAGE]

    @cached_property
    def matching(self) -> list[OptionButton]:
        """The buttons that match: by name before those that only mention it, and homebrew first."""
        matching = [button for button in self.buttons if self._matches(button.option)]
        query = name_key(self.query)

        def rank(button: OptionButton) -> tuple[bool, bool]:
            entry = button.option.entry
            is_named = not query or query in name_key(button.option.label)
            return not is_named, not (entry and entry.homebrew)

        return sorted(matching, key=rank)

    def _matches(self, option: Option) -> bool:
        if self.group and self.group not in (option.group, *option.also_in):
            return False
        if self.available_only and option.reasons and not option.remedy:
            return False
        if not self.query:
            return True
        texts = [option.label, option.group, option.note, *(tag.label for tag in option.tags)]
        if entry := option.entry:
            texts += ["homebrew" if entry.homebrew else "", entry.text, *entry.aliases]
        searched = [name_key(text) for text in texts]
        return all(any(name_key(word) in text for text in searched) for word in self.query.split())
