"""The sentence that a composed stunt makes."""

import re

from rules.engine.document import Composition
from rules.engine.names import same_name
from rules.engine.wording import capitalized

BLANK = "…"
CIRCUMSTANCE_START = re.compile(
    r"(when|whenever|while|where|if|unless|until|once|after|before|during|against|among|as"
    r"|at|by|for|from|in|inside|near|on|outside|to|under|with|within|without)\b",
    re.IGNORECASE,
)


def sentence_of(parts: Composition) -> str:
    terms = [f"once per {parts.once_per}"] if parts.once_per else []
    if points := parts.cost_in_fate_points:
        terms.append("for a fate point" if points == 1 else f"for {points} fate points")
    return _end_sentence(capitalized(", ".join([*terms, _benefit(parts)])))


def _benefit(parts: Composition) -> str:
    skill, replaced = parts.skill.strip() or BLANK, parts.instead_of.strip() or BLANK
    if parts.pattern == "bonus":
        action = f"{parts.action} with " if parts.action else ""
        return f"+{parts.BONUS} to {action}{skill} {circumstance(parts)}"
    if parts.pattern == "substitution":
        return f"use {skill} in place of {replaced} {circumstance(parts)}"
    if parts.pattern == "initiative":
        when = f" {circumstance(parts)}" if parts.when.strip() else ""
        return f"use {skill} for initiative{when}"
    effect = re.sub(r"^you (can|may)\s+", "", _clause(parts.effect), flags=re.IGNORECASE)
    return f"you can {effect}"


def circumstance(parts: Composition) -> str:
    """Return the stunt's condition: "in the rain", or "when you are outnumbered"."""
    clause = _clause(parts.when)
    return clause if CIRCUMSTANCE_START.match(clause) else f"when {clause}"


def occasion(parts: Composition) -> str:
    """Return when a bonus applies, worded to follow the skill."""
    return f"to {parts.action} {circumstance(parts)}" if parts.action else circumstance(parts)


def _clause(typed: str) -> str:
    """Return typed text as a clause. Phones capitalize the first word, so lower a common one."""
    clause = typed.strip().rstrip(".").rstrip() or BLANK
    if CIRCUMSTANCE_START.match(clause) or re.match(r"(Your?|The|An?)\b", clause):
        return clause[0].lower() + clause[1:]
    return clause


def _end_sentence(text: str) -> str:
    return text if text.endswith((BLANK, "!", "?")) else f"{text}."


def fill_defaults(parts: Composition, best_skill: str) -> Composition:
    """Return the parts with a modest default in each blank that the pattern needs."""
    skill = parts.skill.strip() or best_skill
    if same_name(skill, parts.instead_of):
        skill = "Athletics" if same_name(skill, "Stealth") else "Stealth"
    fillers = {"effect": f"reroll one {best_skill} roll"}
    if parts.pattern == "initiative":
        fillers = {"skill": skill}
    elif parts.skills:
        fillers = {"skill": skill, "when": "when you have had time to prepare"}
    if parts.pattern == "substitution":
        fillers["instead_of"] = "Athletics" if same_name(skill, "Stealth") else "Stealth"
    blanks = {key: text for key, text in fillers.items() if not getattr(parts, key).strip()}
    return parts.model_copy(update=blanks)
