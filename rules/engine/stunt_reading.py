"""Reading a pattern in a stunt that a player wrote freely. The result is only ever offered."""

import re
from dataclasses import dataclass
from typing import Any

from rules.engine.composition import CIRCUMSTANCE_START
from rules.engine.document import MAX_LINE, Composition, KeyPath
from rules.engine.operations import Set
from rules.engine.optional_effects import SkillFinder

Parts = dict[str, Any]

COMPOSABLE = "composable"
"""The code of the hint that offers a reading."""
_MAX_SENTENCE = 2 * MAX_LINE
_MAX_WORDS_IN_A_SKILL = 3
_ACTIONS = {
    "overcome": r"overcome(?: an obstacle| obstacles)?",
    "create an advantage": r"create (?:an )?advantages?",
    "attack": r"attacks?",
    "defend": r"defend|defen[sc]e",
}
_LIMIT = r"once (?:per|an?|each|every) (?:game )?(session|scene|scenario)"
_PLAYER = r"(?:(?:you|I) (?:can |may )?)?"
_COST = rf"{_PLAYER}(?:for|by spending|spend|pay) (a|one|two|[1-9]) (?:fate points?|FP)"
_NUMBERS = {"a": 1, "one": 1, "two": 2}
_INSTEAD = r"(?:instead of|in place of|rather than) "
_NOT_A_VERB = (
    r"(?:the|an?|your|my|one|any|all|(?:every|some|no)(?:one|body|thing)?|it|they|there|you|I)\b"
)


@dataclass(frozen=True)
class StuntReading:
    parts: Composition
    rest: str
    """What the player wrote besides, which stays as text."""

    def edit(self, path: KeyPath, written: str | None) -> tuple[Set, ...]:
        """Return the edit that composes the stunt at `path`, whose text is `written`."""
        return (
            Set(path=(*path, "composed"), new=self.parts.model_dump()),
            Set(path=(*path, "text"), old=written, new=self.rest),
        )


def read_stunt(text: str, find: SkillFinder) -> StuntReading | None:
    """Return the pattern that a stunt's first sentence follows, if it clearly follows one."""
    first, *later = re.split(r"(?<=[.!])\s+|\n\s*", text.strip(), maxsplit=1)
    if len(first) > _MAX_SENTENCE:
        return None
    sentence = " ".join(first.split()).rstrip(".!")
    reason, sentence = _take(r"(because [^,]+), ", sentence)
    terms, sentence = _take_terms(sentence)
    condition, comma, main = sentence.partition(", ")
    if comma and CIRCUMSTANCE_START.match(condition):
        more, main = _take_terms(main)
        terms, sentence = terms | more, f"{main} {condition[0].lower()}{condition[1:]}"
    _, sentence = _take(_PLAYER, sentence)

    parts = _bonus(sentence, find) or _other_skill(sentence, find)
    parts = parts | terms if parts else _deed(sentence, terms)
    if not parts or any(len(str(part)) > MAX_LINE for part in parts.values()):
        return None
    return StuntReading(
        Composition(**parts), " ".join([*later, *([f"{reason}."] if reason else [])])
    )


def _take(pattern: str, text: str) -> tuple[str | None, str]:
    """Return what a text starts with and the rest, or None and all of it if it does not."""
    found = re.match(pattern, text, re.IGNORECASE)
    return (found[found.lastindex or 0], text[found.end() :]) if found else (None, text)


def _take_terms(sentence: str) -> tuple[Parts, str]:
    """Return the limit and the cost at either end of a sentence, and the rest of it."""
    terms: Parts = {}
    for key, pattern in (("limit", _LIMIT), ("fate_points", _COST), ("limit", _LIMIT)):
        value, sentence = _take(rf"{pattern}[,:]? (?:to |and )?", sentence)
        if last := re.search(rf",? \(?{pattern}\)?$", sentence, re.IGNORECASE):
            value, sentence = last[1], sentence[: last.start()]
        if value:
            terms[key] = _NUMBERS.get(value.lower(), value)
    return terms, sentence


def _take_skill(text: str, find: SkillFinder) -> tuple[str | None, str]:
    words = _take(r"(?:your|my) ", text)[1].split(" ")
    for length in range(_MAX_WORDS_IN_A_SKILL, 0, -1):
        if skill := find(" ".join(words[:length])):
            rest = " ".join(words[length:])
            return skill, _take(r"(?:skill )?(?:rolls?|checks?|tests?|skill)(?: made)? ", rest)[1]
    return None, text


def _take_action(text: str, before: str, after: str) -> tuple[str | None, str]:
    for action, words in _ACTIONS.items():
        found, rest = _take(rf"{before}(?:{words})(?: rolls?| actions?)?(?: made)? {after}", text)
        if found:
            return action, rest
    return None, text


def _bonus(sentence: str, find: SkillFinder) -> Parts | None:
    verb = r"(?:(?:get|gain|have|take|add|receive)s? )?(?:a )?"
    found, rest = _take(
        rf"{verb}\+ ?{Composition.BONUS} (?:bonus )?(?:to |on |for |with )?", sentence
    )
    if not found:
        return None
    _, rest = _take(r"any attempts? to |(?:when|whenever) (?:I|you) use ", rest)
    action, rest = _take_action(rest, "", "(?:with|using) ")
    skill, when = _take_skill(rest, find)
    later_action, later = _take_action(when, "(?:to )?", "")
    if not action and CIRCUMSTANCE_START.match(later):
        action, when = later_action, later
    if not (skill and CIRCUMSTANCE_START.match(when)):
        return None
    return {"pattern": "bonus", "skill": skill, "action": action, "when": when}


def _other_skill(sentence: str, find: SkillFinder) -> Parts | None:
    """Read one skill in place of another, or for initiative."""
    verb, rest = _take(r"(?:use|roll) ", sentence)
    skill, rest = _take_skill(rest, find)
    if not (verb and skill):
        return None
    instead, rest = _take(_INSTEAD, rest)
    replaced, rest = _take_skill(rest, find) if instead else (None, rest)
    order = r"(?:for|as|to determine|to set) (?:your |my )?(?:initiative|turn order)\b ?"
    for_initiative, when = _take(order, rest)
    has_circumstance = bool(CIRCUMSTANCE_START.match(when))
    if for_initiative and (has_circumstance or not when):
        return {"pattern": "initiative", "skill": skill, "when": when}
    if replaced in (None, skill) or not has_circumstance:
        return None
    return {"pattern": "substitution", "skill": skill, "instead_of": replaced, "when": when}


def _deed(sentence: str, terms: Parts) -> Parts | None:
    """Read anything else that has a limit or a cost, worded to follow "you can"."""
    if not (terms and sentence):
        return None
    effect = sentence if re.match(r"I\b|\w[A-Z]", sentence) else sentence[0].lower() + sentence[1:]
    effect = re.sub(r"^(?:are|am)\b", "be", effect)
    if re.match(_NOT_A_VERB, effect):
        effect = f"declare that {effect}"
    elif not effect[0].isalpha():
        effect = f"take {effect}"
    parts = {"effect": effect, "fate_points": terms.get("fate_points", 0)}
    return parts | (
        {"pattern": "limited", "per": terms["limit"]} if "limit" in terms else {"pattern": "paid"}
    )
