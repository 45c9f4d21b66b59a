"""Someone in the wizard. Each edit makes a character that the server has not seen before."""

import secrets
from itertools import cycle
from typing import Any

from benchmarks.site import stock
from benchmarks.site.visitor import Visitor
from characters.wizard.progress import WizardProgress
from rules.engine.sheet import Sheet
from rules.games import evaluate, load_document


class Builder:
    def __init__(self, port: int, sheet: Sheet[Any]) -> None:
        self.draft = stock.own_character(stock.new_user(), sheet)
        self.visitor = Visitor(port, self.draft.owner)
        self.name = self.draft.data["name"]
        self._first_step = WizardProgress(self.draft).steps[0].slug
        self._lowered = False
        self._skills = cycle(self._spare_skills())
        self._skill = ""

    def rename(self) -> float:
        old, new = self.name, f"Runner {secrets.token_hex(4)}"
        seconds = self.visitor.type_name(self.draft, self._first_step, old, new)
        self.name = new
        return seconds

    def change_rank(self) -> float:
        """Lowers one and puts it back, by turns. Rename in between, or the second is not new."""
        self._skill = self._skill if self._lowered else next(self._skills)
        rank = self.draft.data["build"]["bought"][self._skill]
        old, new = (rank - 1 or None, rank) if self._lowered else (rank, rank - 1 or None)
        self._lowered = not self._lowered
        return self.visitor.edit(self.draft, "ranks", ["build", "bought", self._skill], old, new)

    def open(self, step: str, picker: str = "") -> float:
        query = f"?pick={picker}" if picker else ""
        return self.visitor.ask(f"/characters/{self.draft.id}/build/{step}/{query}")

    def _spare_skills(self) -> list[str]:
        """Those that can be lowered without breaking a rule."""
        data = self.draft.data
        bought = data["build"].get("bought", {})

        def is_legal_lowered(skill: str) -> bool:
            build = data["build"] | {"bought": bought | {skill: bought[skill] - 1}}
            return evaluate(load_document(data | {"build": build})).legal

        return [skill for skill, rank in bought.items() if rank and is_legal_lowered(skill)]
