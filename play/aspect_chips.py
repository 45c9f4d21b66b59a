"""The aspects on the rows and in the zones, each as the button that uses it."""

from dataclasses import dataclass

from play.buttons import MoveButton, OfferTest
from rules.engine.play.aspect_offers import ShownAspect, shown_aspects
from rules.engine.play.aspects_in_play import is_public
from rules.engine.play.table import Table


@dataclass(frozen=True)
class AspectChip:
    shown: ShownAspect
    is_secret: bool
    """Whether it is of the GM's side, and the players have yet to see it."""
    button: MoveButton | None
    """What a tap does, if the reader can do anything with it."""

    @property
    def text(self) -> str:
        harm = self.shown.aspect.harm
        return f"{harm.severity}: {harm.text or 'not named yet'}" if harm else self.shown.text

    @property
    def is_from_play(self) -> bool:
        return self.shown.aspect.kind != "character"


@dataclass(frozen=True)
class AspectReader:
    """The side from which a page sees aspects."""

    is_gm: bool
    allows: OfferTest
    own: str = ""
    """The key of whoever's latest roll a tap is for. Empty for any roll of the GM's side."""

    def chips(self, table: Table, bearer: str, zone: str = "") -> list[AspectChip]:
        """Return the aspects on someone, or on `SCENE` in one zone or none."""
        shown = shown_aspects(table, bearer, is_gm=self.is_gm, own=self.own, zone=zone)
        return [AspectChip(each, self._is_secret(table, each), self._tap(each)) for each in shown]

    def _tap(self, shown: ShownAspect) -> MoveButton | None:
        """With no roll to invoke on, a GM's tap compels. A player's would mostly be a slip."""
        offers = shown.offers if self.is_gm else shown.offers[:1]
        return next((MoveButton(*each) for each in offers if self.allows(*each)), None)

    def _is_secret(self, table: Table, shown: ShownAspect) -> bool:
        aspect = shown.aspect
        can_be = self.is_gm and aspect.kind == "character" and table.is_gms(aspect.bearer)
        return can_be and not is_public(table, aspect)
