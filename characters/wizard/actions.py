"""What a wizard button sends: an edit, and the option that it claims to be."""

import html
import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.utils.safestring import SafeString
from pydantic import BaseModel, Field, model_validator

from characters.models import Edit
from characters.sheets.tags import element_id
from rules.engine.document import Line
from rules.engine.memo import Memo
from rules.engine.operations import Add, Operation
from rules.engine.options import Option

BUTTON_NAME = "do"

# In the ids of added items until `with_fresh_ids`, so that a button can be drawn once and kept.
# It is never sent, so no text of a user's can hold it.
_THIS_DRAWING = secrets.token_hex(8)
_attributes: Memo[SafeString] = Memo(3000)


class Settlement(BaseModel):
    """The answer to a conflict in one text field."""

    field: str
    keep_mine: bool
    theirs: Any = None


class Reversal(BaseModel):
    edit: int = Field(ge=0, lt=2**63)
    offer: Edit.Offer


class Action(BaseModel):
    operations: list[Operation] = Field(default=[], max_length=300)
    option: tuple[str, str, str] | None = None
    """A picker's kind, what it is about, and a key. Refused if that option is dimmed by now."""
    example: tuple[str, str, str] | None = None
    """Like `option`, but it finds a blank field only once the typed texts are saved."""
    mends: str | None = None
    """A problem's anchor. Refused if that problem has gone by now."""
    label: Line | None = None
    """What Undo will call it."""
    reverses: Reversal | None = None
    settles: Settlement | None = None
    anchor: str = Field(default="", pattern=r"^[\w-]*$")
    """Where on the page to come back to, when there is no JavaScript to stay there."""

    @model_validator(mode="after")
    def _adds_carry_ids(self) -> Self:
        adds = (operation for operation in self.operations if isinstance(operation, Add))
        if not all(add.item.get("id") for add in adds):
            raise ValueError("An added item needs an id.")
        return self

    @property
    def value(self) -> str:
        return self.model_dump_json(exclude_none=True)

    @property
    def anyway(self) -> "Action":
        return self.model_copy(update={"option": None})


@dataclass(frozen=True)
class Control:
    """An option as a button."""

    option: Option
    kind: str
    about: str

    @cached_property
    def anchor(self) -> str:
        return element_id("pick", self.kind, self.about, self.option.key)

    @cached_property
    def action(self) -> Action:
        stem = _THIS_DRAWING + self.anchor[-6:]
        numbered = enumerate(self.option.operations)
        return Action(
            operations=[_identified(operation, f"{stem}{n}") for n, operation in numbered],
            option=(self.kind, self.about, self.option.key),
            anchor=self.anchor,
        )

    @property
    def essence(self) -> tuple[object, ...]:
        """All that its button's attributes depend on."""
        option = self.option
        return self.kind, self.about, option.key, option.selected, option.reasons, option.changes

    @property
    def looks(self) -> tuple[object, ...]:
        """All that a page shows of it."""
        option, entry, remedy = self.option, self.option.entry, self.remedy
        about = entry and (type(entry), entry.slug, entry.text, entry.ruling, entry.homebrew)
        words = (option.label, option.note, option.group, option.facts, option.tags)
        return self.essence, words, about, remedy and remedy.looks

    @property
    def attributes(self) -> SafeString:
        """For one of a set of choices. The server refuses it while the option is dimmed."""
        pressed = "true" if self.option.selected else "false"
        title = f' title="{html.escape(self.option.why_not)}"' if self.option.reasons else ""
        return SafeString(f'{self.command_attributes} aria-pressed="{pressed}"{title}')

    @property
    def command_attributes(self) -> SafeString:
        """For a button that does something once, and is not one of a set to choose from."""
        dimmed = SafeString(" data-dimmed" if self.option.reasons else "")
        return _attributes.get(self.essence, lambda: button_attributes(self.action) + dimmed)

    @property
    def example_attributes(self) -> SafeString:
        example = (self.kind, self.about, self.option.key)
        return button_attributes(Action(example=example, anchor=self.anchor))

    @property
    def remedy(self) -> "Control | None":
        remedy = self.option.remedy
        return Control(remedy, self.kind, self.about) if remedy else None

    @property
    def anyway_attributes(self) -> SafeString:
        return button_attributes(self.action.anyway, suffix="-anyway")


def button_attributes(action: Action, suffix: str = "") -> SafeString:
    # A page has hundreds of these, and `format_html` would take most of their time.
    name, value = html.escape(action.anchor + suffix), html.escape(action.value)
    return SafeString(f'id="{name}" name="{BUTTON_NAME}" value="{value}"')


def with_id(operation: Operation) -> Operation:
    """The id is drawn with the page, so sending the same button twice adds one item."""
    return _identified(operation, secrets.token_hex(5))


def with_fresh_ids(page: str) -> str:
    """Call on each drawing of `Control`s, so that the next press of a button adds a second item."""
    return page.replace(_THIS_DRAWING, secrets.token_hex(3))


def _identified(operation: Operation, item_id: str) -> Operation:
    if isinstance(operation, Add):
        return Add(path=operation.path, item=operation.item | {"id": item_id})
    return operation
