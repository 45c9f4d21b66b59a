"""The devices at hand: those on the sheet, and those made in play."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from rules.engine.play.actor import by_unique_name, with_unique_names
from rules.socc.derived import Device, Hero
from rules.socc.devices import derive_device
from rules.socc.document import Gadget
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.equipment import Improvement
from rules.socc.play.state import DEVICE_GAUGE, HeroActor, HeroState, MadeGadget

MAX_NAME_LENGTH = 150
"""The longest name in a key, which leaves room for a prefix and a number."""


def unused_name(name: str, taken: Iterable[str]) -> str:
    *_, unused = by_unique_name((other, None) for other in (*taken, name[:MAX_NAME_LENGTH]))
    return unused


def gauge_key(device_key: str) -> str:
    return DEVICE_GAUGE + device_key


def end_modifiers(state: HeroState, device_key: str) -> None:
    """Take away the armor and initiative of a device that is wrecked or given up."""
    state.drop_modifiers(gauge_key(device_key))
    state.drop_modifiers(device_key)


def made_device(hero: Hero, key: str, made: MadeGadget) -> Device:
    picks = zip_longest(made.improvements, made.subjects, made.skills, made.replaced, fillvalue="")
    improvements = [_improvement_pick(hero, *pick) for pick in picks if pick[0]]
    fields = made.model_dump(include={"text", "stunt", "flaws"})
    item = Gadget.model_validate({**fields, "name": key, "improvements": improvements})
    stunt = hero.catalogue.find(Stunt, made.stunt)
    granting = stunt and stunt.model_copy(update={"devices": stunt.devices_in_play})
    return replace(derive_device(hero.catalogue, item), stunt=granting)


def _improvement_pick(
    hero: Hero, name: str, subject: str, skill: str, instead_of: str
) -> dict[str, str]:
    entry = hero.catalogue.find(Improvement, name)
    if entry and entry.subject and entry.subject.any_skill:
        subject = skill or subject
    return {"name": name, "subject": subject, "skill": skill, "instead_of": instead_of}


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
