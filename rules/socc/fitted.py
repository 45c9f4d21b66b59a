"""An improvement on a device, with the skills or the lore that the player picked for it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.catalogue import Catalogue
from rules.engine.document import KeyPath
from rules.engine.entries import PickSubject
from rules.engine.names import same_name
from rules.engine.picks import Picked, resolve
from rules.socc.document import Gadget, ImprovementPick
from rules.socc.entries.equipment import Improvement, SampleDevice
from rules.socc.entries.people import Skill

BONUS_DAMAGE, BONUS_ARMOR = "Bonus damage", "Bonus armor"
"""What a narrow bonus can add to, besides a skill or initiative."""


@dataclass(frozen=True)
class Fitted(Picked[Improvement, ImprovementPick]):
    skill: str = ""
    """The skill that it is for, as its list spells it. Empty if none on the list is picked."""
    instead_of: str = ""

    @property
    def skills_text(self) -> str:
        """Its skills in words, unless its name shows them already."""
        if self.skill and self.instead_of:
            return f"{self.skill} in place of {self.instead_of}"
        return "" if same_name(self.skill, self.subject) else self.skill


def fit_improvements(catalogue: Catalogue, item: Gadget, path: KeyPath) -> Iterator[Fitted]:
    for picked in resolve(catalogue, Improvement, item.improvements, path):
        entry, pick, skill, instead_of = picked.entry, picked.pick, "", ""
        if entry and entry.skill:
            skill = _on_the_list(catalogue, entry.skill, pick.skill or pick.subject)
            skill = skill or ("" if pick.skill else _skill_in_sample(catalogue, item, pick))
        elif entry and entry.subject and entry.subject.any_skill:
            skill = _on_the_list(catalogue, entry.subject, pick.subject)
        if entry and entry.instead_of:
            instead_of = _on_the_list(catalogue, entry.instead_of, pick.instead_of)
        yield Fitted(pick, entry, picked.path, picked.own, skill, instead_of)


def listed_names(catalogue: Catalogue, choice: PickSubject) -> list[str]:
    skills = catalogue.all(Skill) if choice.any_skill else []
    return [*choice.options, *(skill.name for skill in skills)]


def _on_the_list(catalogue: Catalogue, choice: PickSubject, name: str) -> str:
    if choice.any_skill and (skill := catalogue.find(Skill, name)):
        return skill.name
    return next((option for option in choice.options if same_name(option, name)), "")


def _skill_in_sample(catalogue: Catalogue, item: Gadget, pick: ImprovementPick) -> str:
    """Return the skill that the same improvement has in the sample that a device started as."""
    sample = catalogue.find(SampleDevice, item.sample)
    for part in sample.improvements if sample else ():
        if same_name(part.name, pick.name) and same_name(part.subject, pick.subject):
            return part.skill
    return ""
