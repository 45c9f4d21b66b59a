"""An entry's effects as a list of forms, to which a button adds one of any kind."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from campaigns.homebrew.effects.base import ADD, EffectForm, EffectTargets, Values
from campaigns.homebrew.effects.rolls import BonusForm, ComplementForm, SubstitutionForm
from campaigns.homebrew.effects.uses import UseForm

MAX_EFFECTS = 12

_FORMS: dict[str, type[EffectForm]] = {
    form.key: form for form in (BonusForm, SubstitutionForm, ComplementForm, UseForm)
}
_FIELD_NAME = re.compile(r"effects-([0-9]{1,3})-")


class EffectList:
    """The forms of the stored effects, or of those that were sent, and of any that is added."""

    kinds = tuple(_FORMS.values())

    def __init__(self, data: Any, stored: Sequence[Values], targets: EffectTargets) -> None:
        self._stored, self._targets = stored, targets
        self._limit = max(MAX_EFFECTS, len(stored))
        if data is None:
            self.forms = [self._form(None, place, _form_for(e)) for place, e in enumerate(stored)]
        else:
            self.forms = [self._sent_form(data, place) for place in self._places_in(data)]
        self.is_adding = data is not None and ADD in data
        if self.is_adding and data[ADD] in _FORMS and self.has_room:
            self.forms.append(self._form(None, len(self.forms), _FORMS[data[ADD]], is_new=True))

    def __iter__(self) -> Iterator[EffectForm]:
        return iter(self.forms)

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def has_room(self) -> bool:
        return len(self.forms) < self._limit

    def is_valid(self) -> bool:
        return not any(form.errors for form in self.forms)

    def effects(self) -> list[dict[str, Any]]:
        return [effect for form in self.forms if (effect := form.effect())]

    def _places_in(self, data: Any) -> range:
        sent = (int(found[1]) + 1 for name in data if (found := _FIELD_NAME.match(name)))
        return range(min(self._limit, max(sent, default=0)))

    def _sent_form(self, data: Any, place: int) -> EffectForm:
        return self._form(data, place, _FORMS.get(data.get(f"effects-{place}-kind"), BonusForm))

    def _form(
        self, data: Any, place: int, form: type[EffectForm], *, is_new: bool = False
    ) -> EffectForm:
        # Another GM may have put an effect of another kind in this place meanwhile.
        stored = self._stored[place] if place < len(self._stored) and not is_new else {}
        stored = stored if stored and _form_for(stored) is form else {}
        return form(data, prefix=f"effects-{place}", stored=stored, targets=self._targets)


def _form_for(effect: Values) -> type[EffectForm]:
    return _FORMS.get(effect["effect"], BonusForm)
