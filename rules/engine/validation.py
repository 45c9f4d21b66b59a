"""Pydantic's errors, in words that a player can act on."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_MESSAGES = {
    "bool_parsing": "This must be true or false.",
    "bool_type": "This must be true or false.",
    "dict_type": "This must be an object, in { }.",
    "extra_forbidden": "This key is not part of the format. Check its spelling.",
    "int_from_float": "This must be a whole number.",
    "int_parsing": "This must be a whole number.",
    "int_parsing_size": "This number is far too large.",
    "int_type": "This must be a whole number.",
    "list_type": "This must be a list, in [ ].",
    "missing": "This is missing.",
    "model_type": "This must be an object, in { }.",
    "string_type": "This must be text.",
    "string_unicode": "This text holds a broken character. Retype it.",
    "tuple_type": "This must be a list, in [ ].",
}


def describe_error(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "string_too_long":
            limit, length = context["max_length"], len(error["input"])
            return f"This is {length:,} characters long; the limit is {limit:,}. Shorten it."
        case "too_short" if error["input"] == "":
            return "This must not be empty."
        case "too_long":
            return f"This list holds at most {context['max_length']} entries. Remove one first."
        case "greater_than_equal":
            return f"This must be {context['ge']} or more."
        case "less_than_equal":
            return f"This must be {context['le']} or less."
        case "literal_error":
            return f"This must be {context['expected']}."
        case "value_error":
            return str(context["error"])
    return _MESSAGES.get(error["type"], f"{error['msg']}.")


def describe_first_error(error: ValidationError) -> str:
    """Return the first error after its field's name, if it has one."""
    first = error.errors()[0]
    field = str(first["loc"][0]).replace("_", " ").capitalize() if first["loc"] else ""
    return f"{field}: {describe_error(first)}" if field else describe_error(first)


def locate_error(error: ErrorDetails) -> str:
    """Write an error's place as `build.gear[2].price`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in error["loc"])
    return "".join(steps).lstrip(".")
