"""What this game adds to the engine's `Autofill`: a persona, and words for the blanks in texts."""

from collections.abc import Iterator

from rules.engine.autofill import Autofill
from rules.engine.catalogue import Catalogue
from rules.engine.clashes import Held
from rules.engine.dealing import deal
from rules.engine.finishing import FinishRequest
from rules.engine.picks import entries_of
from rules.engine.wishes import read_wishes
from rules.socc.derived import Hero
from rules.socc.document import HeroDocument
from rules.socc.finishing.entries import BLANK, CONCEPT_KINDS, Blueprint, WordList
from rules.socc.finishing.role_choice import choose_persona
from rules.socc.sheet import evaluate


class HeroAutofill(Autofill[HeroDocument, Hero]):
    def __init__(self, draft: HeroDocument, catalogue: Catalogue, request: FinishRequest) -> None:
        wishes = read_wishes(request.concept, catalogue, CONCEPT_KINDS)
        super().__init__(draft, catalogue, request, wishes, evaluate)
        self.persona = choose_persona(self)
        self.role = self.persona.role
        self.words: dict[str, str] = {}
        """Words to use in place of a random one, by the name of the word list."""

    @property
    def hero(self) -> Hero:
        return self.sheet.details

    def holdings(self) -> Iterator[Held]:
        """Yield what the character has so far, without what their companions have."""
        hero = self.hero
        for rank, skills in hero.pyramid.placed.items():
            yield from (Held(skill, rank=rank) for skill in skills)
        yield from (Held(p.entry, p.subject) for p in hero.stunts.chosen if p.entry)
        yield from map(Held, entries_of(item.picked for item in hero.gear))
        if hero.workshop.grade:
            yield Held(hero.workshop.grade)
        for device in hero.workshop.devices:
            yield from map(Held, entries_of(device.improvements))
            yield from map(Held, self.allowed(Blueprint, [device.name]))

    def word_list(self, name: str) -> list[str]:
        return self.shuffled(self.catalogue.get(WordList, name).words, name)

    def expand(self, text: str) -> str:
        """Return the text with a word in each of its blanks."""
        return BLANK.sub(lambda name: self.words.get(name[1]) or self._word(name[1]), text)

    def _word(self, name: str) -> str:
        return deal(self.catalogue.get(WordList, name).words, self.request.seed, name)
