"""What this game adds to the engine's `Autofill`: a persona, and words for the blanks in texts."""

from rules.engine.autofill import Autofill
from rules.engine.catalogue import Catalogue
from rules.engine.finishing import FinishRequest
from rules.socc.derived import Hero
from rules.socc.document import HeroDocument
from rules.socc.finishing.entries import BLANK, WordList
from rules.socc.finishing.role_choice import choose_persona
from rules.socc.sheet import evaluate


class HeroAutofill(Autofill[HeroDocument, Hero]):
    def __init__(self, draft: HeroDocument, catalogue: Catalogue, request: FinishRequest) -> None:
        super().__init__(draft, catalogue, request, evaluate)
        self.persona = choose_persona(self)
        self.role = self.persona.role
        self.words: dict[str, str] = {}
        """Words to use in place of a random one, by the name of the word list."""

    @property
    def hero(self) -> Hero:
        return self.sheet.details

    def word_list(self, name: str) -> list[str]:
        return self.shuffled(self.catalogue.get(WordList, name).words, name)

    def expand(self, text: str) -> str:
        """Return the text with a word in each of its blanks."""
        return BLANK.sub(lambda name: self.words.get(name[1]) or self.word_list(name[1])[0], text)
