"""What a player sees of the rest of the party while building."""

from dataclasses import dataclass

from characters.models import Character
from rules.engine.caching import cached_property
from rules.engine.options import Option
from rules.engine.party import best_skills, skills_lacking
from rules.engine.sheet import SkillRating

SKILLS_SHOWN = 3


@dataclass(frozen=True)
class Crewmate:
    character: Character

    @property
    def first_aspect(self) -> str:
        """The first aspect that says more than the concept does."""
        sheet = self.character.sheet
        texts = (aspect.text.strip() for aspect in sheet.aspects)
        return next((text for text in texts if text not in ("", sheet.concept)), "")

    @property
    def best_skills(self) -> list[SkillRating]:
        return best_skills(self.character.sheet, SKILLS_SHOWN)


class Crew:
    """The rest of a character's party, as their current sheets have them. Loaded on demand."""

    def __init__(self, character: Character) -> None:
        self._character = character

    @property
    def is_open(self) -> bool:
        """Whether the character has a party whose sheets it may draw on."""
        campaign = self._character.campaign
        return (
            bool(campaign and campaign.open_sheets) and self._character.role != Character.Role.NPC
        )

    @cached_property
    def mates(self) -> list[Crewmate]:
        campaign = self._character.campaign
        if campaign is None or not self.is_open:
            return []
        party = campaign.characters.not_deleted().filter(
            role=Character.Role.PLAYER, standing=Character.Standing.ACTIVE
        )
        others = party.exclude(pk=self._character.pk).for_display().order_by("created_at")
        return [Crewmate(character) for character in others]

    @property
    def lacking(self) -> list[str]:
        """The skills that none of the others has."""
        return skills_lacking([mate.character.sheet for mate in self.mates])

    def options(self, about: str) -> list[Option]:
        """Return what a part of the build can take from the other players' characters."""
        own = self._character
        theirs = (mate.character for mate in self.mates if mate.character.owner_id != own.owner_id)
        sheets = {character.id.hex: character.sheet for character in theirs}
        return list(own.game.crew_options(own.draft_sheet.details, about, sheets))
