"""Help for the parts of a character that are words."""

from rules.engine.entries import Entry


class Prompt(Entry):
    kind = "prompt"
    plural = "Writing prompts"
    can_be_banned = False
    in_reference = False
