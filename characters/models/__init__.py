from characters.models.character import Character, CharacterQuerySet
from characters.models.play import Award, PlayEntry, TableState, UnreviewedChange
from characters.models.portrait import Portrait
from characters.models.print_job import PrintJob
from characters.models.records import Comment, Edit, Event, FormerNote, GmNote
from characters.models.revision import Revision
from characters.models.waiver import GrantedWaiver, WaiverRequest

__all__ = [
    "Award",
    "Character",
    "CharacterQuerySet",
    "Comment",
    "Edit",
    "Event",
    "FormerNote",
    "GmNote",
    "GrantedWaiver",
    "PlayEntry",
    "Portrait",
    "PrintJob",
    "Revision",
    "TableState",
    "UnreviewedChange",
    "WaiverRequest",
]
