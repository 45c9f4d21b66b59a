"""What changes for a runner at the table."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.document import MAX_LIST, Count, GearKind, Line, Modifier
from rules.engine.play.actor import Actor
from rules.engine.play.state import Keyed, Part, PlayState
from rules.engine.play.turn import Turn
from rules.engine.sheet import Sheet
from rules.shadowfate.entries.equipment import Automatic
from rules.shadowfate.runner import Runner

PHYSICAL, STUN, WEALTH, MATRIX = "Physical", "Stun", "Wealth", "Matrix"
MOST_CASH = 999_999_999
LONGEST_KEY = 150

Nuyen = Annotated[int, Field(ge=0, le=MOST_CASH)]
Force = Annotated[int, Field(ge=1, le=10)]
Mode = Literal["AR", "Cold VR", "Hot VR"]


class Magazine(Part):
    """Kept only for a gun that needs reloading, or soon may."""

    is_empty: bool = False
    full_auto_markers: Count = 0


class Recoil(Part):
    markers: list[Automatic] = Field(default=[], max_length=MAX_LIST)
    """The oldest first."""
    can_be_invoked: bool = False
    """Whether the last shot was a burst."""
    has_fired: bool = False
    """In this turn."""


class Sustained(Part):
    spell: Line
    force: Force
    is_on_self: bool = False
    effect: Line = ""


class Spirit(Part):
    sort: Line
    force: Force
    services: Count
    """0 after a failure, until the summoner accepts the cost or lets it go."""


class Active(Part):
    """A power or implant that is switched on."""

    turns_left: Count = 0
    """0 if turns do not end it."""
    owes_drain: bool = False


class Link(Part):
    """A runner's connection, to the Matrix and to their machines."""

    mode: Mode | None = None
    system: Modifier = 3
    """The difficulty of the one that they are in."""
    overwatch: Count = 0
    has_converged: bool = False
    is_locked: bool = False
    is_guarded: bool = False
    """By Full Matrix Defense."""
    is_dumped: bool = False
    """Dumpshock is due."""
    jumped_in: Line = ""


class Payment(Part):
    place: int
    """Its order in the ledger, which a database need not keep."""
    amount: Annotated[int, Field(ge=-MOST_CASH, le=MOST_CASH)]
    reason: Line


class Wish(Part):
    """Something to get: the key of a ware, or else an item of the player's own."""

    item: Line = ""
    called: Line = ""
    price: Count = 1
    availability: Count = 0
    kind: GearKind = None
    skill: Line = ""
    damage: Modifier = 0
    ap: Modifier = 0
    armor: Count = 0
    text: Line = ""


class Lead(Part):
    """A seller who has been found."""

    wish: Wish
    shortfall: Count = 0
    """What a roll to buy it failed by, where the runner may still take it on credit."""


class RunnerState(PlayState):
    magazines: Keyed[Magazine] = {}
    recoil: Recoil = Recoil()
    hazards: Keyed[Count] = {}
    """The markers of what an element has left on the runner."""
    sustained: Keyed[Sustained] = {}
    spirits: Keyed[Spirit] = {}
    active: Keyed[Active] = {}
    link: Link = Link()
    array: list[Count] = Field(default=[], max_length=4)
    """The deck's numbers as they have been reassigned."""
    autosofts: Keyed[Annotated[list[Line], Field(max_length=2)]] = {}
    """By drone."""
    stowed: Keyed[Literal[True]] = {}
    cash: Nuyen = 0
    ledger: Keyed[Payment] = {}
    is_behind: bool = False
    """The last upkeep was not paid in full."""
    leads: Keyed[Lead] = {}

    @classmethod
    def counters(cls) -> frozenset[tuple[str, ...]]:
        return super().counters() | {("cash",)}


RunnerActor = Actor[Runner, RunnerState]
RunnerTurn = Turn[Runner, RunnerState]


def begin(sheet: Sheet[Runner]) -> RunnerState:
    cash = sheet.stat["Cash"].whole
    return RunnerState(
        fate_points=max(0, sheet.refresh.whole),
        cash=cash,
        ledger={"start": Payment(place=0, amount=cash, reason="Starting cash")},
    )
