"""The wizard's buttons, and what each sends to the server."""

import secrets
from dataclasses import dataclass
from html import escape
from typing import Any, Self

from django.utils.safestring import SafeString
from pydantic import BaseModel, Field, model_validator
from pydantic_core import to_json

from characters.models import Edit
from characters.sheets.links import element_id
from rules.engine.caching import cached_property
from rules.engine.document import ShortText
from rules.engine.operations import Add, Operation
from rules.engine.options import Option

BUTTON_NAME = "do"


class ConflictAnswer(BaseModel):
    """The answer to a conflict in one text field."""

    field: str
    keep_mine: bool
    theirs: Any = None


class UndoRequest(BaseModel):
    edit: int = Field(ge=0, lt=2**63)
    offer: Edit.Offer


class ButtonAction(BaseModel):
    """What a button asks for. It is sent as JSON, in the button's value."""

    operations: list[Operation] = Field(default=[], max_length=300)
    option: tuple[str, str, str] | None = None
    """The option pressed: its picker's kind, `about` and key. Refused if it is dimmed by now."""
    example: tuple[str, str, str] | None = None
    """The example pressed, named like `option`. It fills a field still blank after saving."""
    from_crew: tuple[str, str] | None = None
    """The `about` and key of one of the crew's options. Its edit is worked out after saving."""
    fixes_problem: str | None = None
    """The anchor of the problem to fix. Refused if that problem has gone by now."""
    label: ShortText | None = None
    """What Undo will call it."""
    undo_request: UndoRequest | None = None
    conflict_answer: ConflictAnswer | None = None
    anchor: str = Field(default="", pattern=r"^[\w-]*$")
    """Where on the page to come back to, when there is no JavaScript to stay there."""

    @model_validator(mode="after")
    def _adds_carry_ids(self) -> Self:
        for operation in self.operations:
            if operation.op == "add" and not operation.item.get("id"):
                raise ValueError("An added item needs an id.")
        return self

    @property
    def value(self) -> str:
        return self.model_dump_json(exclude_none=True)

    @property
    def anyway(self) -> "ButtonAction":
        return self.model_copy(update={"option": None})


@dataclass(frozen=True)
class OptionButton:
    option: Option
    kind: str
    about: str

    @cached_property
    def anchor(self) -> str:
        return element_id("pick", self.kind, self.about, self.option.key)

    @property
    def action(self) -> ButtonAction:
        return ButtonAction(**self._fields_of_the_action())

    def _fields_of_the_action(self) -> dict[str, Any]:
        return {
            "operations": list(map(with_id, self.option.operations)),
            "option": (self.kind, self.about, self.option.key),
            "anchor": self.anchor,
        }

    @property
    def attributes(self) -> SafeString:
        """The HTML attributes for one of a set of choices."""
        pressed = "true" if self.option.selected else "false"
        title = f' title="{escape(self.option.why_not)}"' if self.option.reasons else ""
        return SafeString(f'{self.command_attributes} aria-pressed="{pressed}"{title}')

    @property
    def command_attributes(self) -> SafeString:
        """The HTML attributes for a button that does something once, and never stays pressed."""
        dimmed = " data-dimmed" if self.option.reasons else ""
        # A step has up to 200 of these, and the action is validated when it comes back.
        value = to_json(self._fields_of_the_action(), exclude_none=True).decode()
        return SafeString(f"{_attributes(self.anchor, value)}{dimmed}")

    @property
    def example_attributes(self) -> SafeString:
        example = (self.kind, self.about, self.option.key)
        return button_attributes(ButtonAction(example=example, anchor=self.anchor))

    @property
    def remedy(self) -> "OptionButton | None":
        remedy = self.option.remedy
        return OptionButton(remedy, self.kind, self.about) if remedy else None

    @property
    def anyway_attributes(self) -> SafeString:
        return button_attributes(self.action.anyway, suffix="-anyway")


def button_attributes(action: ButtonAction, suffix: str = "") -> SafeString:
    return SafeString(_attributes(escape(action.anchor + suffix), action.value))


def _attributes(button_id: str, json: str) -> str:
    # `format_html` would take a fifth of a step's time. In single quotes, the JSON's own quotes
    # need no escaping.
    value = escape(json, quote=False).replace("'", "&#39;")
    return f'id="{button_id}" name="{BUTTON_NAME}" value=\'{value}\''


def with_id(operation: Operation) -> Operation:
    """Give an added item its id when the page is drawn, so that a button sent twice adds one."""
    if operation.op == "add":
        return Add(path=operation.path, item=operation.item | {"id": secrets.token_hex(5)})
    return operation
