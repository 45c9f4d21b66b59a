"""Noting all that a part of a page asks, so that a later page can be asked the same.

A part reads nothing but its arguments and a `LivePage`, and that reads nothing but its fields. Here
each field is wrapped, to note every attribute read and method called, with its answer. If all those
answers are the same after a move, so is the part. Nobody has to list what it depends on.
"""

from dataclasses import fields
from functools import partial
from inspect import ismethod
from typing import Any, NamedTuple

from django.db.models import Model
from pydantic import BaseModel

from play.live_page import LivePage
from rules.engine.play.table import TableCharacter


class Question(NamedTuple):
    subject: str
    """The name of one of a `LivePage`'s fields."""
    name: str
    arguments: tuple[object, ...] | None = None
    """None unless it calls a method."""


Answers = dict[Question, object]


class Questioner:
    """It puts questions to one page, each only once."""

    def __init__(self, page: LivePage) -> None:
        self._page = page
        self._known: Answers = {}
        self._compared: dict[tuple[Question, int], bool] = {}

    def ask(self, question: Question) -> object:
        if question not in self._known:
            answer = getattr(getattr(self._page, question.subject), question.name)
            if question.arguments is not None:
                answer = answer(*question.arguments)
            if isinstance(answer, Model):
                raise TypeError(f"{question} gives a row, which stays equal whatever it holds.")
            self._known[question] = answer
        return self._known[question]

    def answers_as_before(self, answers: Answers) -> bool:
        """Ask in the order first asked, since a question may make sense only after the last."""
        return all(self._is_as_before(*pair) for pair in answers.items())

    def noting_in(self, answers: Answers) -> LivePage:
        """Return a copy of the page that has worked nothing out yet, and notes what it asks."""
        wrapped: Any = {each.name: _Noting(self, each.name, answers) for each in fields(LivePage)}
        return LivePage(**wrapped)

    def close(self) -> None:
        """Let go of the page. A part's arguments are remembered, and can lead back to here."""
        del self._page, self._known, self._compared

    def _is_as_before(self, question: Question, before: object) -> bool:
        now, pair = self.ask(question), (question, id(before))
        if now is not before and pair not in self._compared:
            self._compared[pair] = _is_the_same(now, before)
        return now is before or self._compared[pair]


def _is_the_same(now: object, before: object) -> bool:
    if now != before:
        return False
    if isinstance(now, TableCharacter) and isinstance(before, TableCharacter):
        now, before = now.actor.state, before.actor.state
    return now is before or _order_in(now) == _order_in(before)


def _order_in(answer: object) -> object:
    """Return what equality misses: the order of keys, which a removal and its undo change."""
    if isinstance(answer, dict):
        return [(key, _order_in(member)) for key, member in answer.items()]
    return answer.model_dump_json() if isinstance(answer, BaseModel) else None


class _Noting:
    """One of a page's fields, which notes what is read from it."""

    def __init__(self, questioner: Questioner, subject: str, answers: Answers) -> None:
        self._questioner, self._subject, self._answers = questioner, subject, answers

    def __getattr__(self, name: str) -> object:
        question = Question(self._subject, name)
        answer = self._questioner.ask(question)
        if ismethod(answer):
            answer = partial(self._call, name)
        else:
            self._answers[question] = answer
        setattr(self, name, answer)  # So that it is found at once next time.
        return answer

    def _call(self, name: str, *arguments: object) -> object:
        question = Question(self._subject, name, arguments)
        answer = self._answers[question] = self._questioner.ask(question)
        return answer
