"""The powers that a character has now, from stunts and working devices."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.engine.document import Pick
from rules.engine.names import same_name
from rules.engine.numbers import Source
from rules.engine.picks import Picked
from rules.engine.refused import Refused
from rules.socc.derived import Device
from rules.socc.entries.powers import Power, PoweredEntry, PowerName
from rules.socc.play.devices import working_devices
from rules.socc.play.state import HeroActor


@dataclass(frozen=True)
class HeldPower:
    power: Power
    entry: PoweredEntry
    subject: str = ""
    ref: str = ""
    """The id of the pick that gives it, which that pick's bonuses share."""

    def helps(self, skill: str) -> bool:
        return not self.power.skills or skill in self.power.skills

    @property
    def source(self) -> Source:
        return Source(self.power.amount, self.entry.name)


@dataclass(frozen=True)
class Powers:
    held: tuple[HeldPower, ...]

    def __contains__(self, name: PowerName) -> bool:
        return bool(self.of(name))

    def of(self, name: PowerName, use: str = "") -> list[HeldPower]:
        """Return the powers of a name. With a `use`, return only those that help such a spell."""
        named = (held for held in self.held if held.power.power == name)
        return [held for held in named if not (use and held.power.uses) or use in held.power.uses]

    def first(self, name: PowerName) -> HeldPower | None:
        return next(iter(self.of(name)), None)

    def require(self, name: PowerName) -> HeldPower:
        """Return the first power of a name, or raise `Refused`."""
        if held := self.first(name):
            return held
        raise Refused("That needs a stunt that is not on the sheet.")

    def sources(self, name: PowerName, use: str = "") -> list[Source]:
        return [held.source for held in self.of(name, use)]

    def amount(self, name: PowerName) -> int:
        return sum(held.power.amount for held in self.of(name))


def powers_in(entries: Iterable[PoweredEntry]) -> Powers:
    distinct = {entry.key: entry for entry in entries}.values()
    return Powers(tuple(held for entry in distinct for held in _held_powers(entry)))


def powers_of(actor: HeroActor, *, with_devices: bool = True) -> Powers:
    """Return a character's powers. An improvement counts once, however many devices have it."""
    devices = working_devices(actor).values() if with_devices else ()
    from_devices = {
        (held.entry.key, held.power, held.subject.casefold()): held
        for device in devices
        for held in device_powers(device).held
    }
    return Powers((*_picked_powers(actor.details.stunts.chosen), *from_devices.values()))


def device_powers(device: Device) -> Powers:
    return Powers(tuple(_picked_powers(device.improvements)))


def _picked_powers(picks: Iterable[Picked[PoweredEntry, Pick]]) -> Iterator[HeldPower]:
    for picked in picks:
        if picked.entry:
            yield from _held_powers(picked.entry, picked.subject, picked.ref)


def _held_powers(entry: PoweredEntry, subject: str = "", ref: str = "") -> Iterator[HeldPower]:
    for power in entry.powers:
        if not power.subject or same_name(power.subject, subject):
            yield HeldPower(power, entry, subject, ref)
