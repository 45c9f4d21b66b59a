"""Each game's homebrew forms."""

from campaigns.homebrew.forms import EntryForm
from campaigns.homebrew.games import shadowfate, socc

_FORMS_BY_GAME = {"shadowfate": shadowfate.FORMS, "socc": socc.FORMS}


def homebrew_forms(game: str) -> dict[str, type[EntryForm]]:
    """Return a game's forms, by the kind of entry that each writes."""
    return {form.model.kind: form for form in _FORMS_BY_GAME[game]}
