"""What changes for a runner at the table."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from rules.engine.document import MAX_LIST, Count, GearKind, ShortText, SignedNumber
from rules.engine.play.actor import Actor
from rules.engine.play.context import MoveContext
from rules.engine.play.state import Keyed, MutableModel, PlayState
from rules.engine.sheet import Sheet
from rules.shadowfate import stats
from rules.shadowfate.derived import Runner
from rules.shadowfate.entries.equipment import Automatic

PHYSICAL, STUN, WEALTH, MATRIX = "Physical", "Stun", "Wealth", "Matrix"
MAX_CASH = 999_999_999
MAX_KEY_LENGTH = 150
START = "start"
"""The key of the starting cash in a ledger that is shown or saved."""

Nuyen = Annotated[int, Field(ge=0, le=MAX_CASH)]
Force = Annotated[int, Field(ge=1, le=10)]
Mode = Literal["AR", "Cold VR", "Hot VR"]
AstralMode = Literal["Perceiving", "Projecting"]


def spirit_gauge(key: str) -> str:
    return f"Spirit: {key}"


class Magazine(MutableModel):
    """The ammunition of a gun that needs reloading, or soon may."""

    is_empty: bool = False
    full_auto_markers: Count = 0


class Recoil(MutableModel):
    markers: list[Automatic] = Field(default=[], max_length=MAX_LIST)
    """The recoil markers, the oldest first."""
    can_be_invoked: bool = False
    """Whether the last shot was a burst."""
    has_fired: bool = False
    """Whether the runner has fired in this turn."""


class Sustained(MutableModel):
    spell: ShortText
    force: Force
    is_on_self: bool = False
    effect: ShortText = ""
    reaches_others: bool = False
    """Whether it has left something on another sheet, or on the scene."""


class Spirit(MutableModel):
    """A spirit that has been summoned, or a sprite that has been compiled."""

    sort: ShortText
    force: Force
    services: Count
    """The services owed. 0 after a failure, until the summoner accepts the cost or lets it go."""
    kind: ShortText = ""
    """The name of the entry that has its stat block, if any."""
    is_sprite: bool = False
    powers: list[ShortText] = Field(default=[], max_length=10)
    is_serving: bool = False
    """Whether it has spent a service on this scene."""

    @property
    def has_resisted(self) -> bool:
        return not (self.services or self.is_serving)


class Preparation(MutableModel):
    """A spell that has been cast into an object, to be set off later."""

    title: ShortText
    spell: ShortText
    """The name of its entry."""
    subject: ShortText = ""
    force: Force
    total: Count
    holder: ShortText = ""
    """Whom its maker has handed it to."""
    is_received: bool = False
    """Whether someone else made it."""


class ActivePower(MutableModel):
    """A power or implant that is switched on."""

    turns_left: Count = 0
    """The turns until it ends. 0 if turns do not end it."""
    owes_drain: bool = False


class Connection(MutableModel):
    """A runner's connection, to the Matrix and to their vehicles."""

    mode: Mode | None = None
    system: SignedNumber = 3
    """The difficulty of the system that they are in, if that is on paper."""
    host: ShortText = ""
    """The key of the scene's host that they are in. Its numbers are the GM's, and stay there."""
    overwatch: Count = 0
    has_converged: bool = False
    is_locked: bool = False
    is_guarded: bool = False
    """Whether Full Matrix Defense applies."""
    is_dumped: bool = False
    """Whether dumpshock is due."""
    jumped_in: ShortText = ""


class Payment(MutableModel):
    place: int
    """Its order in the ledger, which a database need not keep."""
    amount: Annotated[int, Field(ge=-MAX_CASH, le=MAX_CASH)]
    reason: ShortText


class WantedItem(MutableModel):
    """Something to get: the key of a shop item, or else an item of the player's own."""

    item: ShortText = ""
    called: ShortText = ""
    price: Count = 1
    availability: Count = 0
    kind: GearKind = None
    skill: ShortText = ""
    damage: SignedNumber = 0
    ap: SignedNumber = 0
    armor: Count = 0
    text: ShortText = ""

    @property
    def lead_key(self) -> str:
        return self.item or self.called.strip()


class Lead(MutableModel):
    """A seller who has been found."""

    wish: WantedItem
    shortfall: Count = 0
    """What a roll to buy it failed by, where the runner may still take it on credit."""


class _SavedCash(BaseModel):
    cash: Annotated[int, Field(ge=-MAX_CASH, le=MAX_CASH)] = 0
    ledger: Keyed[Payment] = {}


def _as_saved(schema: dict[str, Any]) -> None:
    del schema["properties"]["payments"]
    schema["properties"]["cash"] = _SavedCash.model_json_schema()["properties"]["cash"]


class RunnerState(PlayState):
    model_config = ConfigDict(json_schema_extra=_as_saved)
    lasting_fields = ("payments", "preparations")

    magazines: Keyed[Magazine] = {}
    recoil: Recoil = Recoil()
    hazards: Keyed[Count] = {}
    """The markers of what an element has left on the runner."""
    full_defense: Annotated[int, Field(ge=0, le=2)] = 0
    """How many of the runner's turns have to end before their full defense is forgotten."""
    sustained: Keyed[Sustained] = {}
    spirits: Keyed[Spirit] = {}
    preparations: Keyed[Preparation] = {}
    astral: AstralMode | None = None
    active: Keyed[ActivePower] = {}
    shrugged_off: ShortText = ""
    """The slot of the consequence that is put off until the scene ends."""
    link: Connection = Connection()
    array: list[Count] = Field(default=[], max_length=4)
    """The deck's numbers as they have been reassigned."""
    autosofts: Keyed[Annotated[list[ShortText], Field(max_length=2)]] = {}
    """The names of the loaded autosofts, by drone."""
    stowed: Keyed[Literal[True]] = {}
    payments: int = 0
    """The sum of all that has come in and gone out. Cash is this and the starting sum."""
    ledger: Keyed[Payment] = {}
    """The latest payments."""
    is_behind: bool = False
    """Whether the last upkeep was not paid in full."""
    leads: Keyed[Lead] = {}

    @classmethod
    def counters(cls) -> frozenset[tuple[str, ...]]:
        return super().counters() | {("payments",)}

    def applied_to(self, sheet: Sheet[Runner]) -> Sheet[Runner]:
        if not self.payments:
            return sheet
        cash = stats.cash(sheet.details, self.payments)
        return replace(sheet, stat={**sheet.stat, "cash": cash})

    def dormant_gauges(self) -> set[str]:
        # A spirit has boxes only while the house rule for our additions is on.
        return {spirit_gauge(key) for key, spirit in self.spirits.items() if spirit.kind}

    def whole_ledger(self, runner: Runner) -> dict[str, Payment]:
        """Return the ledger, with the starting sum for as long as it reaches back that far."""
        if min((payment.place for payment in self.ledger.values()), default=1) > 1:
            return self.ledger
        start = Payment(place=0, amount=stats.cash(runner).whole, reason="Starting cash")
        return {START: start} | self.ledger

    def to_file(self, sheet: Sheet[Runner]) -> dict[str, Any]:
        cash = stats.cash(sheet.details, self.payments).whole
        data = super().to_file(sheet)
        data.pop("payments", None)
        return data | {"cash": cash, "ledger": _dumped(self.whole_ledger(sheet.details))}

    @classmethod
    def fields_from_file(cls, saved: dict[str, Any], sheet: Sheet[Runner]) -> dict[str, Any]:
        money = _SavedCash.model_validate(saved)
        start = money.ledger.pop(START, None)
        is_untouched = start and start.amount == money.cash and not money.ledger
        payments = 0 if is_untouched else money.cash - stats.cash(sheet.details).whole
        data = {
            key: value
            for key, value in super().fields_from_file(saved, sheet).items()
            if key != "cash"
        }
        return data | {"payments": payments, "ledger": _dumped(money.ledger)}


def _dumped(ledger: dict[str, Payment]) -> dict[str, Any]:
    return {key: payment.model_dump() for key, payment in ledger.items()}


RunnerActor = Actor[Runner, RunnerState]
RunnerContext = MoveContext[Runner, RunnerState]
