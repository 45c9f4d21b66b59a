"""Searching and filtering a long list of options."""

from collections.abc import Mapping
from dataclasses import dataclass

from characters.wizard.actions import Control
from rules.engine.names import name_key
from rules.engine.options import Option

FILTER = "find:"


def filters_in(parameters: Mapping[str, object]) -> dict[str, str]:
    return {
        key: str(value) for key, value in parameters.items() if key.startswith(FILTER) and value
    }


@dataclass(frozen=True)
class Picker:
    name: str
    """Prefixes its filters' parameters and its elements' ids."""
    controls: list[Control]
    filters: Mapping[str, str]

    @property
    def query(self) -> str:
        return self.filters.get(f"{FILTER}{self.name}", "")

    @property
    def group(self) -> str:
        return self.filters.get(f"{FILTER}{self.name}:group", "")

    @property
    def within_reach_only(self) -> bool:
        return f"{FILTER}{self.name}:reach" in self.filters

    @property
    def filtered(self) -> bool:
        return bool(self.query or self.group or self.within_reach_only)

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(c.option.group for c in self.controls if c.option.group))

    @property
    def shown(self) -> list[Control]:
        """Those named by the search come before those that only mention it."""
        matching = [control for control in self.controls if self._matches(control.option)]
        query = name_key(self.query)
        return sorted(matching, key=lambda control: query not in name_key(control.option.label))

    def _matches(self, option: Option) -> bool:
        if self.group and option.group != self.group:
            return False
        if self.within_reach_only and option.reasons:
            return False
        if not self.query:
            return True
        texts = [option.label, option.group, option.note, *(tag.label for tag in option.tags)]
        if option.entry:
            texts += [option.entry.text, *option.entry.aliases]
        searched = [name_key(text) for text in texts]
        return all(any(name_key(word) in text for text in searched) for word in self.query.split())
