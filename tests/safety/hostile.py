"""Putting one nasty text wherever a model or a form takes text."""

from copy import deepcopy
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.games import evaluate, load_document
from tests.group import fields_of

MARK = "x-evil"
EVIL = (
    f"=1+1\"' {MARK}='></textarea></title><{MARK}>"
    "{{'EVAL'|add:'UATED'}}{%debug%}[a](javascript:b)"
)
USERNAME = f"@SUM+1-{MARK}"


def filled(annotation):
    """A value of this type with `EVIL` in every text, and one member in every collection."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return filled(arguments[0])
    if origin in (Union, UnionType):
        return filled(next(each for each in arguments if each is not NoneType))
    if origin is Literal:
        return arguments[0]
    if origin is dict:
        return {filled(arguments[0]): filled(arguments[1])}
    if origin:
        return [filled(arguments[0])]
    if annotation is not Any and issubclass(annotation, BaseModel):
        return {
            name: value
            for name, field in annotation.model_fields.items()
            if _fits(field, value := filled(field.annotation)) or _is_a_code(name, value)
        }
    return {str: EVIL, Any: EVIL, int: 1, float: 1, bool: False, NoneType: None}[annotation]


def _fits(field, value):
    try:
        TypeAdapter(field.rebuild_annotation()).validate_python(value)
    except ValidationError:
        return False
    return True


def _is_a_code(name, value):
    """Only a single value may be left at its default: a collection would hide texts within it."""
    assert not isinstance(value, list | dict), f"Teach `filled` to make a valid {name}."
    return False


def as_hostile_as_is_legal(data):
    """A legal character, with `EVIL` added to each text that the rules leave free."""
    data = deepcopy(data)
    for holder, key in list(_texts(data)):
        was = holder[key]
        holder[key] = f"{EVIL} {was}".strip()
        try:
            is_legal = evaluate(load_document(data)).legal
        except ValueError:
            is_legal = False
        if not is_legal:
            holder[key] = was
    return data


def _texts(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if isinstance(value, dict | list):
            yield from _texts(value)
        elif isinstance(value, str) and key not in ("id", "game"):
            yield holder, key


def hostile_answers(form):
    """The names of a form's text fields, and what its first button sends with `EVIL` in each."""
    values, texts = fields_of(form), []
    for field in form.iter():
        name, kind = field.get("name"), field.get("type", "text")
        is_text = field.tag == "textarea" or (field.tag == "input" and kind in ("text", "search"))
        if name and is_text and not field.get("inputmode"):
            texts.append(name)
        elif field.tag == "select" and not values[name] and field.get("required") is not None:
            values[name] = list(field.iter("option"))[-1].get("value")
        elif kind == "radio":
            values.setdefault(name, field.get("value"))
        elif kind == "number" and not values.get(name) and field.get("required") is not None:
            values[name] = field.get("min", "1")
    button = next((b for b in form.iter("button") if b.get("type") != "button"), {})
    pressed = {button.get("name"): button.get("value", "")} if button.get("name") else {}
    return tuple(texts), values | pressed | dict.fromkeys(texts, EVIL)
