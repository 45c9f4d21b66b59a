"""Where each of the scene's panels goes on a live page."""

from dataclasses import dataclass

from rules.engine.play.offers import Offer, Panel

_ASPECTS, _GM_FATE, _CONDITIONS = "scene", "gm-fate", "conditions"
_UNDER_WAY = ("contest", "challenge")


@dataclass(frozen=True)
class FoldedPanel:
    """A panel that is one line until it is opened."""

    panel: Panel

    @property
    def gist(self) -> str:
        items = self.panel.items
        if self.panel.key == _ASPECTS:
            return "change or remove" if items else ""
        if self.panel.key == _CONDITIONS:
            return ", ".join(
                f"{item.title}: {item.status or item.text or 'none'}" for item in items
            )
        return ", ".join(filter(None, (words for i in items for words in (i.title, i.status))))


@dataclass(frozen=True)
class ScenePanels:
    """The scene's panels, sorted by how often they are needed."""

    panels: list[Panel]
    is_on_a_sheet: bool

    @property
    def under_way(self) -> list[Panel]:
        """A contest or a challenge, which comes before everything else."""
        return [panel for panel in self.panels if panel.key in _UNDER_WAY]

    @property
    def in_view(self) -> list[Panel]:
        elsewhere = (*_UNDER_WAY, _ASPECTS, _GM_FATE, _CONDITIONS)
        return [panel for panel in self.panels if panel.items and panel.key not in elsewhere]

    @property
    def folded(self) -> list[FoldedPanel]:
        """A sheet adds a scene aspect from its fold, and leaves the GM's points to the table."""
        keys = (_ASPECTS, _CONDITIONS) if self.is_on_a_sheet else (_ASPECTS, _CONDITIONS, _GM_FATE)
        panels = (panel for panel in self.panels if panel.key in keys)
        return [FoldedPanel(panel) for panel in panels if panel.items or self.is_on_a_sheet]

    @property
    def add_aspect_offers(self) -> list[Offer]:
        return [offer for panel in self.panels if panel.key == _ASPECTS for offer in panel.offers]

    @property
    def other_offers(self) -> list[Offer]:
        """The offers of the panels that have nothing to show yet, such as "Start a contest"."""
        empty = (each for each in self.panels if not each.items)
        rest = (each for each in empty if each.key not in (*_UNDER_WAY, _ASPECTS))
        return [offer for panel in rest for offer in panel.offers]
