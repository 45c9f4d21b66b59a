"""Writing prompts for aspects, contacts and stories: questions, with example answers."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalogue import Catalogue
from rules.engine.document import KeyPath, ShortText
from rules.engine.entries import CatalogueEntry
from rules.engine.names import name_key
from rules.engine.operations import Set
from rules.engine.options import Option

Topic = Literal["high_concept", "aspect", "contact", "contact_aspect", "story"]


class Prompt(CatalogueEntry):
    """A question for the player, with example answers."""

    kind = "prompt"
    plural = "Writing prompts"
    can_be_banned = False
    in_reference = False

    topic: Topic
    fits: tuple[Annotated[str, Field(pattern=r"^\w+/[\w-]+$")], ...] = ()
    """Keys of entries, such as "metatype/troll". It is shown only where all of them apply."""
    examples: tuple[ShortText, ...] = Field(min_length=1)

    def references(self) -> Iterator[tuple[str, str]]:
        for key in self.fits:
            kind, _, slug = key.partition("/")
            yield kind, slug


def prompts_for(
    catalogue: Catalogue, topic: Topic, traits: Iterable[CatalogueEntry | None]
) -> list[Prompt]:
    """Return the prompts that fit a character's traits, the closest fit first."""
    keys = {trait.key for trait in traits if trait}
    fitting = (p for p in catalogue.all(Prompt) if p.topic == topic and keys.issuperset(p.fits))
    return sorted(fitting, key=lambda prompt: -len(prompt.fits))


def example_options(
    prompts: Iterable[Prompt], fields: Mapping[KeyPath, str], used: Collection[str] = ()
) -> Iterator[Option]:
    """Yield an option for each example. It fills the first blank one of `fields`, if any."""
    blank = next((path for path, text in fields.items() if not text.strip()), None)
    written = {name_key(text) for text in (*fields.values(), *used)}
    for prompt in prompts:
        for number, example in enumerate(prompt.examples):
            taken = name_key(example) in written
            fill = (Set(path=blank, old=fields[blank], new=example),) if blank and not taken else ()
            key = f"{prompt.slug}-{number}"
            yield Option(key, example, fill, selected=taken, group=prompt.text)
