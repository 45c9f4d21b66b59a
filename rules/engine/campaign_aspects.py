"""A campaign's own aspects, which outlast every scene."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.engine.document import LenientModel, ShortText

MAX_OF_A_KIND = 5


def _written(texts: list[str]) -> list[str]:
    return [text.strip() for text in texts if text.strip()]


_Texts = Annotated[list[ShortText], Field(max_length=MAX_OF_A_KIND), AfterValidator(_written)]


class CampaignAspects(LenientModel):
    """The issues and other aspects that a GM has written for the whole campaign."""

    current_issues: _Texts = []
    impending_issues: _Texts = []
    others: _Texts = []

    @property
    def labelled(self) -> list[tuple[str, str]]:
        """Each aspect's words, with what kind it is."""
        return [
            *((text, "Current issue") for text in self.current_issues),
            *((text, "Impending issue") for text in self.impending_issues),
            *((text, "Aspect") for text in self.others),
        ]
