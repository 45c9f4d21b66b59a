"""The members of a campaign file's lists. People go by their names, and characters by a key."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field

from rules.engine.campaign_aspects import CampaignAspects
from rules.engine.document import AnyCase, KeyPath, LenientModel, LongText, ShortText
from rules.engine.patches import Patch
from rules.engine.play.records import MoveRecord

MAX_JOURNAL_ENTRIES = 5_000

# The site joins some texts together, so these may be longer than any that is typed.
JoinedText = Annotated[str, Field(max_length=500_000)]
Key = Annotated[str, Field(pattern=r"^[a-z0-9]{0,32}$")]
Serial = Annotated[int, Field(ge=1, le=10**9)]
Username = Annotated[ShortText, Field(max_length=150)]


class SavedSettings(LenientModel):
    name: Annotated[ShortText, Field(min_length=1)]
    pitch: LongText = ""
    gm_notes: LongText = ""
    open_sheets: bool = True
    aspects: CampaignAspects = CampaignAspects()


class SavedPerson(LenientModel):
    name: Annotated[Username, Field(min_length=1)]
    is_gm: bool = False


class SavedProblem(LenientModel):
    rule: ShortText
    code: JoinedText
    path: KeyPath
    message: JoinedText
    amount: float = 1
    subject: JoinedText = ""


class SavedWaiver(LenientModel):
    problem: SavedProblem
    reason: JoinedText
    state: Literal["asked", "granted", "refused"] = "granted"


class Authored(LenientModel):
    author: Username = ""
    """The author's name, or "" if their account has gone."""
    made_at: AwareDatetime


class SavedAward(Authored):
    key: Key
    """The id of the milestone, once an advance has it."""
    kind: Annotated[str, Field(max_length=50)]
    note: JoinedText = ""
    is_of_this_campaign: bool = True


class SavedCharacter(LenientModel):
    key: Key = ""
    role: Annotated[Literal["pc", "pregen", "npc"], AnyCase] = "pc"
    standing: Annotated[Literal["active", "retired", "dead"], AnyCase] = "active"
    standing_is_gms: bool = False
    """Whether a GM set it, so that the player cannot change it."""
    player: Username = ""
    gm_notes: JoinedText = ""
    joined_at: AwareDatetime | None = None
    approved: Serial | None = None
    submission: Serial | None = None
    """The numbers of its approved revision, and of the last that was submitted."""
    overtaken: JoinedText = ""
    own_house_rules: dict[str, Any] | None = None
    waivers: list[SavedWaiver] = []
    awards: list[SavedAward] | None = None
    """Its awards. None counts each of the file's milestones as awarded in this campaign."""
    file: dict[str, Any]


class OfCharacter(Authored):
    character: Key


class SavedRevision(OfCharacter):
    number: Serial
    choices: dict[str, Any]
    rules: dict[str, Any]
    message: JoinedText = ""
    state: Literal["submitted", "approved", "changes", "withdrawn", "kept", "taken_back"]
    decided_by: Username = ""
    decided_at: AwareDatetime | None = None
    decision_note: JoinedText = ""
    reversal: list[Patch] = []
    waivers: list[SavedWaiver] = []


class SavedComment(OfCharacter):
    step: Annotated[str, Field(pattern=r"^[\w-]{0,50}$")]
    text: JoinedText
    from_gm: bool
    read: bool = False


class SavedEvent(OfCharacter):
    text: JoinedText


class SavedEditSession(OfCharacter):
    before: dict[str, Any]
    """The choices when it began."""
    in_play: bool = False
    label: JoinedText = ""


class SavedMove(Authored):
    number: Annotated[int, Field(ge=1)]
    character: Key = ""
    """The character's key, or "" for a move on the scene."""
    token: Key
    record: MoveRecord
    follows: int | None = None
    state: Literal["stands", "invoked", "undone"] = "stands"
    undone_by: Username = ""
    is_hidden: bool = False
    was_open: bool = False


class SavedChange(OfCharacter):
    label: JoinedText
    reversal: list[Patch]
    move: int | None = None
    """The number of the move that made it."""


class SavedJournalEntry(Authored):
    session: Serial | None = None
    """The number of the session that it ends, or None for a note."""
    played_on: date | None = None
    title: ShortText = ""
    text: LongText = ""
    gm_text: LongText = ""
    rewards: LongText = ""
