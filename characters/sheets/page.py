"""What the templates of the web sheet read."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from characters.sheets.masks import Mask, mask_for
from rules.engine.caching import cached_property
from rules.engine.play.actor import AnyActor
from rules.engine.play.condition import in_play
from rules.engine.play.offers import Gauge, Panel
from rules.engine.play.tabs import FIGHT, GEAR, SKILLS, STORY, Group, deal_groups
from rules.engine.sheet import Section, SkillRating

LOG = "log"
_ALWAYS_SHOWN = (FIGHT, SKILLS, GEAR, STORY)


@dataclass(frozen=True)
class TabPage:
    """One tab, with all that is on it."""

    key: str
    title: str
    groups: list[Group] = field(default_factory=list)
    gauges: list[Gauge] = field(default_factory=list)
    explanations: dict[str, Any] = field(default_factory=dict)
    """Its popovers. Each tab has its own, since a tab can be drawn without the others."""


@dataclass(frozen=True)
class SheetPage:
    """A character's web sheet. Without `panels` it has no controls."""

    actor: AnyActor
    asked_tab: str = ""
    panels: list[Panel] | None = None
    has_log: bool = False
    only_tabs: Container[str] | None = None
    """The keys of the tabs to draw, or None for all."""

    @cached_property
    def tabs(self) -> list[TabPage]:
        sheet, plan = self.actor.sheet, self.actor.playbook.tabs
        sections = [Section("stunts", "Stunts", sheet.stunts), *sheet.sections]
        if self.panels is None:
            sections.append(in_play(self.actor))
        groups = deal_groups(plan, self.panels or (), sections)
        home_of = {gauge: tab.key for tab in plan for gauge in tab.gauges}
        loose = self._loose_gauges(groups)
        tabs = [
            TabPage(
                tab.key,
                tab.title,
                groups[tab.key],
                [
                    gauge
                    for gauge in loose
                    if home_of.get(gauge.kind or gauge.key, FIGHT) == tab.key
                ],
            )
            for tab in plan
        ]
        tabs = [tab for tab in tabs if tab.groups or tab.gauges or tab.key in _ALWAYS_SHOWN]
        return [*tabs, TabPage(LOG, "Log")] if self.has_log else tabs

    @cached_property
    def current_tab(self) -> str:
        return self.asked_tab if any(tab.key == self.asked_tab for tab in self.tabs) else FIGHT

    @property
    def mask(self) -> Mask:
        return mask_for(self.actor.sheet.name)

    @property
    def body_gauges(self) -> list[Gauge]:
        return [gauge for gauge in self.actor.gauges.values() if gauge.is_body]

    @property
    def figures(self) -> dict[str, str]:
        """The values from play, such as mana, that are not among the sheet's numbers."""
        stats = {stat.label for stat in self.actor.sheet.stats}
        return {label: value for label, value in self.actor.figures().items() if label not in stats}

    @property
    def trained_skills(self) -> list[SkillRating]:
        trained = (skill for skill in self.actor.sheet.skills if skill.rank or skill.rating.value)
        return sorted(trained, key=lambda skill: -skill.rating.value)

    @property
    def untrained_skills(self) -> list[SkillRating]:
        skills = self.actor.sheet.skills
        return [skill for skill in skills if not (skill.rank or skill.rating.value)]

    def _loose_gauges(self, groups: dict[str, list[Group]]) -> list[Gauge]:
        """Return the gauges that are neither in the header nor drawn with a thing."""
        things = [thing for dealt in groups.values() for group in dealt for thing in group.things]
        drawn = {thing.gauge for thing in things}
        gauges = self.actor.gauges.values()
        return [gauge for gauge in gauges if not gauge.is_body and gauge.key not in drawn]
