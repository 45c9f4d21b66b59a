"""What a button or a form on a live page sends."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import BadRequest
from django.http import QueryDict
from pydantic import BaseModel, Field, ValidationError

from accounts.models import User
from rules.engine.caching import cached_property
from rules.engine.play.offers import Offer

PARTY, UNDO = "party", "undo"
BUTTON_NAME = "do"
INPUT, TICKS, DICE, OFFLINE_DICE = "f:", "m:", "dice:", "offline:"
IDENT_LENGTH = 10
_LIST_SUFFIX = "[]"

compact_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

OfferTest = Callable[[Offer, str], bool]
"""Takes an offer and the key of whoever would make its move."""


class ButtonValue(BaseModel):
    """The JSON in a move's button: the move, and what it is made on."""

    target: str = Field(max_length=40)
    """The key of a character or a foe, `SCENE` or `PARTY`."""
    move: dict[str, Any]
    entry: int | None = Field(default=None, ge=0, lt=2**62)
    """The log entry that it invokes on or undoes."""


@dataclass(frozen=True)
class MoveButton:
    """An offer, as a button or as a link to its form."""

    offer: Offer
    target: str
    entry: int | None = None

    @cached_property
    def value(self) -> str:
        value = {"target": self.target, "entry": self.entry, "move": self.offer.move}
        return compact_json(value)

    @cached_property
    def key(self) -> str:
        return _key(self.value)


@dataclass(frozen=True)
class PostedMove:
    """A move as a browser posted it: who pressed which button, and what its form held."""

    user: User
    button: ButtonValue
    key: str
    token: str
    """A hash of the whole request, so that sending it twice has one effect."""
    answers: dict[str, Any]
    by_hand: dict[str, int]
    by_phone: dict[str, tuple[int, ...]]
    is_hidden: bool

    @property
    def move(self) -> dict[str, Any]:
        return self.answers | self.button.move

    @property
    def name(self) -> str:
        return str(self.button.move.get("move"))

    @property
    def ident(self) -> str:
        """The id for whatever the move creates."""
        return self.token[:IDENT_LENGTH]


def read_posted_move(form: QueryDict, user: User) -> PostedMove:
    value, token = form.get(BUTTON_NAME, ""), form.get("token", "")
    try:
        button = ButtonValue.model_validate_json(value)
        dice = ((key, totals[-1]) for key, totals in form.lists() if key.startswith(DICE))
        by_hand = {key.removeprefix(DICE): int(total) for key, total in dice if total}
        by_phone = {
            key.removeprefix(OFFLINE_DICE): tuple(map(int, faces))
            for key, faces in form.lists()
            if key.startswith(OFFLINE_DICE)
        }
    except (ValidationError, ValueError) as error:
        raise BadRequest("The form is damaged.") from error
    if not re.fullmatch(r"\w{8,64}", token):
        raise BadRequest("The form's token is damaged.")
    answers = _answers(form)
    # Without JavaScript every button on a page has the page's token.
    whole = json.dumps([user.pk, token, value, answers, by_hand], default=str)
    digest = hashlib.blake2s(whole.encode(), digest_size=16).hexdigest()
    is_hidden = "hidden" in form
    return PostedMove(user, button, _key(value), digest, answers, by_hand, by_phone, is_hidden)


def _answers(form: QueryDict) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for key, values in form.lists():
        if key.startswith(TICKS) or (key.startswith(INPUT) and key.endswith(_LIST_SUFFIX)):
            answers[key.partition(":")[2].removesuffix(_LIST_SUFFIX)] = values
        elif key.startswith(INPUT) and values[-1] != "":
            answers[key.removeprefix(INPUT)] = values[-1]
    return answers


def _key(value: str) -> str:
    return hashlib.blake2s(value.encode(errors="replace"), digest_size=6).hexdigest()
