from characters.models.award import Award
from characters.models.character import Character, CharacterQuerySet
from characters.models.portrait import Portrait
from characters.models.print_job import FinishedPdf, PrintJob
from characters.models.records import CharacterRecord, Edit, Event, FormerNote
from characters.models.revision import Revision
from characters.models.waiver import GrantedWaiver, WaiverRequest

__all__ = [
    "Award",
    "Character",
    "CharacterQuerySet",
    "CharacterRecord",
    "Edit",
    "Event",
    "FinishedPdf",
    "FormerNote",
    "GrantedWaiver",
    "Portrait",
    "PrintJob",
    "Revision",
    "WaiverRequest",
]
