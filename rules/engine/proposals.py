"""Proposals: the changes to an approved character that its GM has not yet approved."""

from rules.engine.document import Document, DocumentT
from rules.engine.edit_labels import patch_label
from rules.engine.patches import Patch, Patched, apply_patches, patches_between


def differs(current: Document, proposal: Document) -> bool:
    """Return whether there is anything to propose. Private notes are never part of it.

    Nor is a change that no sheet would show, such as removing what play has since lost.
    """
    if _as_shown(current) == _as_shown(proposal):
        return False
    return any(patch.path != ("notes",) for patch in patches_between(current, proposal))


def rebased(proposal: DocumentT, was: DocumentT, now: DocumentT) -> Patched[DocumentT]:
    """Return a proposal as it stands once play has changed the character under it.

    Raises pydantic's `ValidationError` if the two together pass a limit.
    """
    return apply_patches(now, patches_between(was, proposal))


def in_words(overtaken: list[Patch], document: Document) -> str:
    """Return labels for the patches that were left out. `document` must have their paths."""
    return "; ".join(dict.fromkeys(patch_label(document, patch) for patch in overtaken))


def _as_shown(document: Document) -> tuple[object, ...]:
    texts = document.name, document.description
    return *texts, document.house_rules, document.builds()[-1], list(document.milestones)
