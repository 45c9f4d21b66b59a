"""The devices at hand: those on the sheet, and those made in play."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.play.actor import by_unique_name, with_unique_names
from rules.socc.derived import Device, Hero
from rules.socc.devices import derive_device
from rules.socc.document import Gadget
from rules.socc.entries.abilities import Stunt
from rules.socc.play.state import HeroActor, MadeGadget

MAX_NAME_LENGTH = 150
"""The longest name in a key, which leaves room for a prefix and a number."""


def unused_name(name: str, taken: Iterable[str]) -> str:
    *_, unused = by_unique_name((other, None) for other in (*taken, name[:MAX_NAME_LENGTH]))
    return unused


def gauge_key(device_key: str) -> str:
    return f"device {device_key}"


def made_device(hero: Hero, key: str, made: MadeGadget) -> Device:
    pairs = zip(made.improvements, made.subjects, strict=False)
    improvements = [{"name": name, "subject": subject} for name, subject in pairs]
    fields = made.model_dump(include={"text", "stunt", "flaws"})
    item = Gadget.model_validate({**fields, "name": key, "improvements": improvements})
    stunt = hero.catalogue.find(Stunt, made.stunt)
    granting = stunt and stunt.model_copy(update={"devices": stunt.devices_in_play})
    return replace(derive_device(hero.catalogue, item), stunt=granting)


def all_devices(actor: HeroActor) -> dict[str, Device]:
    """Return the devices by key. One that was made in play is keyed by its name."""
    hero = actor.details
    built = {device.ref: device for device in hero.workshop.devices}
    return built | {key: made_device(hero, key, made) for key, made in actor.state.gadgets.items()}


def device_labels(actor: HeroActor) -> dict[str, str]:
    """Return the devices' names by key, with duplicates numbered."""
    built = {device.ref: device.name[:MAX_NAME_LENGTH] for device in actor.details.workshop.devices}
    return with_unique_names(built | {key: key for key in actor.state.gadgets})


def working_devices(actor: HeroActor) -> dict[str, Device]:
    out = actor.state.out
    return {key: d for key, d in all_devices(actor).items() if gauge_key(key) not in out}
