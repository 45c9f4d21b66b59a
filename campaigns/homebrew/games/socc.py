from collections.abc import Mapping
from typing import Any, get_args

from campaigns.forms import Text
from campaigns.homebrew.forms import (
    EntryChoice,
    EntryChoices,
    EntryForm,
    WithSubject,
    number,
    one_of,
    switch,
)
from rules.socc.entries.equipment import Armor, DeviceKind, Improvement, SampleDevice, Weapon
from rules.socc.entries.people import Advance, Lore, Race, Size, Skill
from rules.socc.entries.stunts import Stunt


class SoccForm(EntryForm):
    stats = {
        "armor": "Armor",
        "armor_penalty": "Armor penalty",
        "initiative": "Initiative",
        "languages": "Languages allowed",
        "lore_points": "Lore points",
        "stress": "Stress boxes",
    }


class StuntForm(WithSubject, SoccForm):
    model, noun = Stunt, "stunt"
    optional_parts = {
        "subject": "label",
        "consequence": "severity",
        "reserve": "name",
        "devices": "makes",
        "companions": "chosen",
    }

    skill = EntryChoice(Skill, label="Listed under")
    races = EntryChoices(Race, label="Only for")
    repeatable = switch("It can be taken again")
    needs_stunt = EntryChoice(Stunt, label="Needs the stunt", required=False)
    needs_others = number("Needs this many other stunts of its skill", high=5, required=False)
    needs_rank = number("Needs its skill at", high=5, required=False)
    excludes_stunt = EntryChoice(Stunt, label="Cannot be taken with", required=False)
    consequence__severity = one_of(
        ("mild", "moderate", "severe"), label="Extra consequence", required=False
    )
    consequence__only = Text(label="That consequence is only for", required=False)
    reserve__name = Text(label="Name of a reserve that it gives", required=False)
    reserve__points = number("Points in that reserve", low=1, initial=3)
    devices__makes = one_of(
        ("gadget", "talisman", "artifact"), label="Makes a device", required=False
    )
    devices__improvements = number("Improvements for that device", initial=3)
    companions__chosen = number("Gives a companion, with this many advances", required=False)
    companions__free = EntryChoices(Advance, label="The companion’s free advances")
    size = EntryChoice(Size, label="Changes size to", required=False)
    initiative_skill = EntryChoice(Skill, label="May set initiative by", required=False)

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        needs = {need["needs"]: need for need in fields.get("requires", ())}
        return super().initial_from(fields) | {
            "needs_stunt": needs.get("stunt", {}).get("names", [""])[0],
            "needs_others": needs.get("others", {}).get("count"),
            "needs_rank": needs.get("skill", {}).get("rank"),
            "excludes_stunt": next(iter(fields.get("excludes", ())), ""),
        }

    def entry_fields(self) -> dict[str, Any]:
        fields = super().entry_fields()
        requires: list[dict[str, Any]] = []
        if name := fields.pop("needs_stunt", None):
            requires.append({"needs": "stunt", "names": [name]})
        if others := fields.pop("needs_others", None):
            requires.append({"needs": "others", "skill": fields["skill"], "count": others})
        if rank := fields.pop("needs_rank", None):
            requires.append({"needs": "skill", "skill": fields["skill"], "rank": rank})
        excludes = list(filter(None, [fields.pop("excludes_stunt", None)]))
        return fields | {"origin": "new", "requires": requires, "excludes": excludes}


class WeaponForm(SoccForm):
    model, noun = Weapon, "weapon"
    shares_names_with = (Armor,)

    skill = EntryChoice(Skill, label="Attacks with")
    damage = number(low=-5, initial=0)


class ArmorForm(SoccForm):
    model, noun = Armor, "armor"
    shares_names_with = (Weapon,)

    armor = number("Armor rating", initial=1)


class ImprovementForm(WithSubject, SoccForm):
    model, noun = Improvement, "improvement"

    cost = number(initial=1)
    only_on = one_of(get_args(DeviceKind), label="Only on", required=False)
    needs_stunt = EntryChoice(Stunt, label="Needs the stunt", required=False)
    once = switch("Once on a device")
    damage = number("Bonus damage", initial=0)

    def entry_fields(self) -> dict[str, Any]:
        fields = super().entry_fields()
        return fields | {"group": fields.get("only_on", "gadget").title()}


class CyberwareForm(SoccForm):
    """A ready-made device. Its effects are those of its improvements."""

    model, noun = SampleDevice, "cyberware"
    has_effects = False

    body_part = Text()
    improvements = EntryChoices(Improvement)
    interface = switch("It interfaces with computers, so Bioware cannot have it")

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        fitted = fields.get("improvements", ())
        return dict(fields) | {
            "improvements": [improvement["name"] for improvement in fitted],
            "interface": any(improvement["interface"] for improvement in fitted),
        }

    def entry_fields(self) -> dict[str, Any]:
        fields = super().entry_fields()
        interface = fields.pop("interface")
        fitted = [{"name": name, "interface": interface} for name in fields["improvements"]]
        return fields | {"improvements": fitted}


class LoreForm(SoccForm):
    model, noun = Lore, "lore"


FORMS = (StuntForm, WeaponForm, ArmorForm, CyberwareForm, ImprovementForm, LoreForm)
