"""The mana of a place: its level, any storm, and any Aspected Domain. A table's GM sets it."""

from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import Field, ValidationError

from rules.engine.document import ShortText
from rules.engine.frozen import FrozenModel
from rules.engine.play.context import SceneContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer, Panel, PanelItem, choice, number
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import Scene
from rules.engine.play.table import Table
from rules.engine.refused import Refused
from rules.engine.wording import count, signed
from rules.socc.play.state import ManaLevel

DIFFICULTY: dict[ManaLevel, int] = {name: n for n, name in enumerate(get_args(ManaLevel), 1)}
STORMS = {"0": "None", "1": "1 level", "2": "2 levels", "3": "3 levels"}
DOMAINS = range(-3, 4)
_Storm = Annotated[int, Field(ge=0, le=3)]
_Domain = Annotated[int, Field(ge=-3, le=3)]


class ManaHere(FrozenModel):
    level: ManaLevel = "Normal"
    storm: _Storm = 0
    domain: _Domain = 0
    """The levels by which an Aspected Domain raises the mana."""
    domain_for: ShortText = ""
    """The domain's lore or tradition. Empty for a tradition that is not on the list."""

    @property
    def difficulty(self) -> int:
        shifted = DIFFICULTY[self.level] - self.storm - self.domain
        return min(max(DIFFICULTY["Warp"], shifted), DIFFICULTY["Void"])

    def __str__(self) -> str:
        parts = [f"{self.level} ({signed(DIFFICULTY[self.level])})"]
        if self.storm:
            parts.append(f"a storm of {count(self.storm, 'level')}")
        if self.domain:
            levels = (
                f"{count(abs(self.domain), 'level')} {'higher' if self.domain > 0 else 'lower'}"
            )
            parts.append(f"{levels} for {self.domain_for or 'one tradition'}")
        return ", ".join(parts)


def mana_here(scene: Scene) -> ManaHere:
    """Return the scene's mana. It is normal until the GM says otherwise."""
    try:
        return ManaHere.model_validate(scene.conditions)
    except ValidationError:
        return ManaHere()


class SetManaLevel(Move):
    name = "set mana level"
    is_for_gm = True

    level: ManaLevel

    def play(self, context: SceneContext) -> None:
        _set(context, level=self.level)


class SetStormAndDomain(Move):
    name = "set storm and domain"
    is_for_gm = True

    storm: _Storm = 0
    domain: _Domain = 0
    domain_for: ShortText = ""

    def play(self, context: SceneContext) -> None:
        if self.domain_for not in _domain_owners(context.table):
            raise Refused("Choose a lore or a tradition from the list.")
        domain_for = self.domain_for if self.domain else ""
        _set(context, storm=self.storm, domain=self.domain, domain_for=domain_for)


def _set(context: SceneContext, **changes: object) -> None:
    here = mana_here(context.scene).model_copy(update=changes)
    context.scene.conditions = here.model_dump(exclude_defaults=True)
    context.tell(f"The mana here: {here}")


def _domain_owners(table: Table) -> dict[str, str]:
    names = (*table.catalogue.names("lore"), *table.catalogue.names("tradition"))
    return {name: name for name in names} | {"": "Another tradition"}


def _offers(table: Table, here: ManaHere) -> Iterator[Offer]:
    for level in sorted(DIFFICULTY, key=lambda name: abs(DIFFICULTY[name] - DIFFICULTY["Normal"])):
        if level != here.level:
            yield SetManaLevel.offer(f"Set to {level}", title="Mana level", level=level)
    yield SetStormAndDomain.offer(
        "Set a storm or domain",
        choice("storm", "Mana storm", STORMS, str(here.storm)),
        number("domain", "Aspected Domain: levels of mana", DOMAINS, here.domain, signs=True),
        choice("domain_for", "The domain is for", _domain_owners(table), here.domain_for),
    )


def _panels(table: Table, is_gm: bool) -> Iterator[Panel]:
    if is_gm or table.scene.conditions:
        here = mana_here(table.scene)
        offers = tuple(_offers(table, here)) if is_gm else ()
        yield Panel("conditions", "Conditions", (PanelItem("Mana level", offers, text=f"{here}."),))


MANA_LEVEL = Subsystem(scene_moves=(SetManaLevel, SetStormAndDomain), scene_panels=_panels)
