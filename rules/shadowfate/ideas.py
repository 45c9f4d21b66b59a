"""Questions and examples for a runner's aspects and contacts."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.document import KeyPath
from rules.engine.operations import Add
from rules.engine.options import Option
from rules.engine.prompts import Prompt, Topic, example_options, prompts_for
from rules.shadowfate.background import ASPECTS_PER_CONTACT
from rules.shadowfate.derived import Runner


def high_concept_ideas(runner: Runner, about: str) -> Iterator[Option]:
    field: dict[KeyPath, str] = {("build", "high_concept"): runner.build.high_concept}
    return example_options(_prompts(runner, "high_concept"), field)


def aspect_ideas(runner: Runner, about: str) -> Iterator[Option]:
    fields = {(*aspect.path, "text"): aspect.item.text for aspect in runner.aspects}
    return example_options(_prompts(runner, "aspect"), fields)


def contact_ideas(runner: Runner, about: str) -> Iterator[Option]:
    """Yield example contacts. Each names an unnamed contact, or else adds one if there is room."""
    path = runner.contacts.path
    names = {(*path, contact.id, "name"): contact.name for contact in runner.build.contacts}
    for option in example_options(_prompts(runner, "contact"), names):
        if not (option.operations or option.selected) and runner.contacts.left > 0:
            contact = {"name": option.label, "aspects": [""] * ASPECTS_PER_CONTACT}
            option = replace(option, operations=(Add(path=path, item=contact),))
        yield option


def contact_aspect_ideas(runner: Runner, about: str) -> Iterator[Option]:
    """Yield example aspects for the contact `about`, while it has a blank one."""
    contacts = runner.build.contacts
    used = [aspect.text for contact in contacts for aspect in contact.aspects]
    for contact in contacts:
        if contact.id == about and not all(aspect.text.strip() for aspect in contact.aspects):
            path = (*runner.contacts.path, about, "aspects")
            fields = {(*path, aspect.id, "text"): aspect.text for aspect in contact.aspects}
            yield from example_options(_prompts(runner, "contact_aspect"), fields, used)


def _prompts(runner: Runner, topic: Topic) -> list[Prompt]:
    return prompts_for(runner.catalogue, topic, runner.concept.templates)
