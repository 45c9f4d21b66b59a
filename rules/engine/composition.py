"""The sentence that a composed stunt makes."""

import re

from rules.engine.document import Composition
from rules.engine.names import same_name

BLANK = "…"
_OPENS_A_CIRCUMSTANCE = re.compile(
    r"(when|whenever|while|where|if|unless|until|once|after|before|during|against|among|as"
    r"|at|by|for|from|in|inside|near|on|outside|to|under|with|within|without)\b",
    re.IGNORECASE,
)


def sentence_of(parts: Composition) -> str:
    skill, replaced = parts.skill.strip() or BLANK, parts.instead_of.strip() or BLANK
    if parts.pattern == "bonus":
        action = f"{parts.action} with " if parts.action else ""
        return _closed(f"+{parts.BONUS} to {action}{skill} {circumstance(parts)}")
    if parts.pattern == "substitution":
        return _closed(f"Use {skill} in place of {replaced} {circumstance(parts)}")
    effect = re.sub(r"^you (can|may)\s+", "", _clause(parts.effect), flags=re.IGNORECASE)
    return _closed(f"Once per {parts.per}, you can {effect}")


def circumstance(parts: Composition) -> str:
    """Leave "in the rain" as it is, and give "you are outnumbered" its "when"."""
    clause = _clause(parts.when)
    return clause if _OPENS_A_CIRCUMSTANCE.match(clause) else f"when {clause}"


def occasion(parts: Composition) -> str:
    """When a bonus counts, as it reads beside the skill."""
    return f"to {parts.action} {circumstance(parts)}" if parts.action else circumstance(parts)


def _clause(typed: str) -> str:
    """Phones capitalize a field's first word, so an opening word that is no name is lowered."""
    clause = typed.strip().rstrip(".").rstrip() or BLANK
    if _OPENS_A_CIRCUMSTANCE.match(clause) or re.match(r"(Your?|The|An?)\b", clause):
        return clause[0].lower() + clause[1:]
    return clause


def _closed(text: str) -> str:
    return text if text.endswith((BLANK, "!", "?")) else f"{text}."


def completed(parts: Composition, best_skill: str) -> Composition:
    """With something modest in each part that its pattern needs and the player left blank."""
    skill = parts.skill.strip() or best_skill
    if same_name(skill, parts.instead_of):
        skill = "Athletics" if same_name(skill, "Stealth") else "Stealth"
    fillers = {"effect": f"reroll one {best_skill} roll"}
    if parts.pattern != "limited":
        fillers = {"skill": skill, "when": "when you have had time to prepare"}
    if parts.pattern == "substitution":
        fillers["instead_of"] = "Athletics" if same_name(skill, "Stealth") else "Stealth"
    blanks = {key: text for key, text in fillers.items() if not getattr(parts, key).strip()}
    return parts.model_copy(update=blanks)
