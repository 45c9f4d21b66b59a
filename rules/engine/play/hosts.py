"""A host: a computer system that the GM has put in the scene, for hackers to break into."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.engine.document import Count, LenientModel, ShortText
from rules.engine.play.offers import Offer
from rules.engine.play.state import Keyed, MutableModel

MAX_HOSTS = 12
MAX_COUNTERMEASURES = 12

HostRating = Annotated[int, Field(ge=1, le=12)]


class HostStats(LenientModel):
    """All that a GM writes about a host. Play never changes it."""

    name: ShortText
    rating: HostRating
    kind: ShortText = ""
    """One of its game's kinds, if the game has any."""
    countermeasures: Annotated[tuple[ShortText, ...], Field(max_length=MAX_COUNTERMEASURES)] = ()


class Intruder(MutableModel):
    """How far one hacker has got in a host. A game uses the fields that its rules have."""

    has_access: bool = False
    depth: Count = 0
    marks: Count = 0
    failures: Count = 0
    is_pinpointed: bool = False
    is_locked: bool = False
    steps_to_freedom: Count = 0

    @property
    def is_held(self) -> bool:
        """Whether the host keeps them from leaving."""
        return self.is_locked or self.steps_to_freedom > 0


class HostGuard(MutableModel):
    """A live defender inside a host."""

    rating: Count
    damage: Count = 0


class HostState(MutableModel):
    """What play has done to a host, and what the players have learned of it."""

    boxes: Keyed[Literal[True]] = {}
    """The marked boxes, in a game where a hit marks one."""
    damage: Count = 0
    """The damage taken, in a game where it adds up."""
    rating_lost: Count = 0
    is_on_alert: bool = False
    is_besieged: bool = False
    is_crashed: bool = False
    guards: Keyed[HostGuard] = {}
    intruders: Keyed[Intruder] = {}
    """The hackers inside it, by their key at the table."""
    shows_rating: bool = False
    shows_stress: bool = False
    known: Keyed[Literal[True]] = {}
    """The countermeasures that have fired, or that the GM has revealed."""


class Host(MutableModel):
    stats: HostStats
    state: HostState = Field(default_factory=HostState)
    is_hidden: bool = False
    """Whether the players are yet to learn that it is there."""

    @property
    def known_countermeasures(self) -> list[str]:
        return [name for name in self.stats.countermeasures if name in self.state.known]


@dataclass(frozen=True)
class HostRules:
    """What a game's hosts are like."""

    noun: str
    """What the game calls one."""
    rating_word: str
    ratings: Mapping[int, str]
    """The ratings that one can have, with their labels."""
    usual_rating: int
    countermeasures: Mapping[str, str]
    """What each countermeasure does, in a few words."""
    describe_stress: Callable[[Host, bool], str]
    """Returns a host's stress in words, given whether they may show its rating."""
    describe_intruder: Callable[[Intruder], str]
    offers: Callable[[Any, str], Iterable[Offer]]
    """Returns the game's own offers to the GM, given the `Table` and a host's key."""
    let_go: Callable[[Any, str], object]
    """Called with the context of a hacker who is no longer in a host, and that host's key."""
    kinds: tuple[str, ...] = ()
    """Its kinds of host, the usual one first."""


def hosts_that_hold_someone(hosts: Mapping[str, Host]) -> dict[str, Host]:
    """Return the hosts that outlast the scene, each with only the hackers who cannot leave it."""
    lasting = {}
    for key, host in hosts.items():
        if held := {who: each for who, each in host.state.intruders.items() if each.is_held}:
            state = host.state.model_copy(update={"intruders": held})
            lasting[key] = host.model_copy(update={"state": state})
    return lasting
