"""The form on which a device is designed in play."""

from collections.abc import Iterator

from rules.engine.catalogue import Catalogue
from rules.engine.play.offers import Input, choice, switch, text, ticks
from rules.socc.entries.abilities import DeviceGrant
from rules.socc.entries.equipment import Flaw, Improvement
from rules.socc.entries.people import Skill


def design_inputs(catalogue: Catalogue, grant: DeviceGrant, budget: int) -> Iterator[Input]:
    entries = [
        entry
        for entry in catalogue.all(Improvement)
        if entry.only_on in (None, grant.makes) and entry.never_on != grant.makes
        if entry.key not in catalogue.forbidden
    ]
    improvements = {"": "None"} | {
        entry.name: entry.name if entry.cost == 1 else f"{entry.name} (costs {entry.cost})"
        for entry in entries
    }
    skills = {"": "None"} | {skill.name: skill.name for skill in catalogue.all(Skill)}
    targets = skills | {name: name for e in entries if e.skill for name in e.skill.options}
    yield text("called", "Name", required=True)
    for place in range(1, budget + 2):
        # One more than the budget, for the flaw that pays for it.
        is_extra = place > budget
        label = "Extra improvement" if is_extra else f"Improvement {place}"
        title = f"{label}, for the Weak flaw" if is_extra else label
        yield choice("improvements[]", title, improvements, rare=is_extra)
        yield choice("skills[]", f"{label}: its skill", targets, rare=is_extra)
        yield text("subjects[]", f"{label}: its purpose", rare=is_extra)
        yield choice("replaced[]", f"{label}: in place of", skills, rare=True)
    if grant.makes == "artifact":
        yield switch("has_no_past", "No dark past, for a fate point")
    yield text("text", "What it does", rare=True)
    yield ticks("flaws", "Flaws", {flaw.name: flaw.name for flaw in catalogue.all(Flaw)}, rare=True)
