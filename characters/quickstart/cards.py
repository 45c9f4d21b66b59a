"""A character at a glance, for the gallery, the home page and a batch of NPCs."""

from collections import deque
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.urls import reverse

from characters.sheets.masks import Mask, mask_for
from rules.engine.sheet import Sheet, SkillRating
from rules.games import GAMES
from rules.ready_made import hook, ready_made

SKILLS_SHOWN = 4
FEATURED_OF_EACH_GAME = 3


@dataclass(frozen=True)
class CharacterCard:
    sheet: Sheet[Any]
    url: str = ""

    @property
    def hook(self) -> str:
        return hook(self.sheet)

    @property
    def mask(self) -> Mask:
        return mask_for(self.sheet.name)

    @property
    def best_skills(self) -> list[SkillRating]:
        rolled = (skill for skill in self.sheet.skills if not skill.is_resource)
        return sorted(rolled, key=lambda skill: -skill.rating.value)[:SKILLS_SHOWN]


def ready_made_cards(game: str) -> list[CharacterCard]:
    return [
        CharacterCard(sheet, reverse("ready-made-sheet", args=[game, slug]))
        for slug, sheet in ready_made(game).items()
    ]


def featured_cards(day: date) -> list[CharacterCard]:
    """Return a few cards of each game, different ones each day."""
    featured = []
    for game in GAMES:
        cards = deque(ready_made_cards(game))
        cards.rotate(-day.toordinal() * FEATURED_OF_EACH_GAME)
        featured += list(cards)[:FEATURED_OF_EACH_GAME]
    return featured
