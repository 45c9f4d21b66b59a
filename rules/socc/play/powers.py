"""The powers that a character has now, from stunts and working devices."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.engine.names import same_name
from rules.engine.numbers import Source
from rules.socc.derived import Device
from rules.socc.entries.powers import Empowered, Power, PowerName
from rules.socc.play.devices import working_devices
from rules.socc.play.state import HeroActor


@dataclass(frozen=True)
class Held:
    power: Power
    entry: Empowered
    subject: str = ""

    @property
    def source(self) -> Source:
        return Source(self.power.amount, self.entry.name)


@dataclass(frozen=True)
class Powers:
    held: tuple[Held, ...]

    def __contains__(self, name: PowerName) -> bool:
        return bool(self.of(name))

    def of(self, name: PowerName, use: str = "") -> list[Held]:
        """With a `use`, only those that help such a spell."""
        named = (each for each in self.held if each.power.power == name)
        return [each for each in named if not (use and each.power.uses) or use in each.power.uses]

    def sources(self, name: PowerName, use: str = "") -> list[Source]:
        return [each.source for each in self.of(name, use)]

    def amount(self, name: PowerName) -> int:
        return sum(each.power.amount for each in self.of(name))


def powers_in(entries: Iterable[Empowered]) -> Powers:
    distinct = {entry.key: entry for entry in entries}.values()
    return Powers(tuple(held for entry in distinct for held in _held(entry)))


def powers_of(actor: HeroActor, *, with_devices: bool = True) -> Powers:
    """An improvement counts once, however many devices have it."""
    stunts = actor.details.stunts.chosen
    held = [each for pick in stunts if pick.entry for each in _held(pick.entry, pick.subject)]
    devices = working_devices(actor).values() if with_devices else ()
    fitted = {
        (each.entry.key, each.power, each.subject.casefold()): each
        for device in devices
        for each in device_powers(device).held
    }
    return Powers((*held, *fitted.values()))


def device_powers(device: Device) -> Powers:
    picks = device.improvements
    return Powers(tuple(each for p in picks if p.entry for each in _held(p.entry, p.subject)))


def _held(entry: Empowered, subject: str = "") -> Iterator[Held]:
    for power in entry.powers:
        if not power.subject or same_name(power.subject, subject):
            yield Held(power, entry, subject)
