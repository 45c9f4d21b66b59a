from collections.abc import Mapping
from typing import Any, get_args

from django import forms

from campaigns.homebrew.fields import (
    EntryChoice,
    EntryChoices,
    as_choices,
    number,
    one_of,
    switch,
    ticks,
)
from campaigns.homebrew.forms import EntryForm, WithSubject
from common.forms import PlainTextField
from rules.engine.names import same_name
from rules.socc.entries.abilities import Stunt
from rules.socc.entries.equipment import Armor, DeviceKind, Fuel, Improvement, SampleDevice, Weapon
from rules.socc.entries.people import Advance, Lore, Race, Size, Skill
from rules.socc.entries.powers import LorePower, OwnPower, SpellUse, WeaponPower


class SoccForm(EntryForm):
    stats = {
        "armor": "Armor",
        "armor_penalty": "Armor penalty",
        "initiative": "Initiative",
        "languages": "Languages allowed",
        "lore_points": "Lore points",
        "social_initiative": "Social initiative",
        "stress": "Stress boxes",
    }


def any_of(label: str, names: Any) -> forms.MultipleChoiceField:
    return ticks(label, as_choices(sorted(get_args(names))))


def power_choice(*literals: Any) -> forms.ChoiceField:
    return one_of(
        sorted(name for literal in literals for name in get_args(literal)),
        label="Power on the live sheet",
        required=False,
        help_text="It then works in play as the book’s entry with that power does.",
    )


def power_amount() -> forms.IntegerField:
    return number("That power’s number, if it has one", low=1, high=9, required=False)


class PowerEntryForm(SoccForm):
    """A form whose `power__` fields make the entry's one power."""

    optional_parts = {"subject": "label", "power": "power"}

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        return super().initial_from({**fields, "power": next(iter(fields.get("powers", ())), {})})

    def entry_fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        fields = super().entry_fields(values)
        # A file can give an entry more powers than this form shows, and more details of one.
        first, *others = self.stored.get("powers") or [{}]
        power = fields.pop("power", {})
        if power and power["power"] == first.get("power"):
            power |= {key: first[key] for key in first if f"power__{key}" not in self.fields}
        powers = [power, *others] if power else others
        return fields | ({"powers": powers} if powers else {})


class SoccStuntForm(WithSubject, PowerEntryForm):
    model, noun = Stunt, "stunt"
    optional_parts = {
        "subject": "label",
        "consequence": "severity",
        "reserve": "name",
        "devices": "makes",
        "companions": "chosen",
        "power": "power",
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
    consequence__only = PlainTextField(label="That consequence is only for", required=False)
    reserve__name = PlainTextField(label="Name of a reserve that it gives", required=False)
    reserve__points = number("Points in that reserve", low=1, initial=3)
    reserve__fuels = one_of(get_args(Fuel), label="That reserve is spent on", required=False)
    devices__makes = one_of(
        ("gadget", "talisman", "artifact"), label="Makes a device", required=False
    )
    devices__improvements = number("Improvements for that device", initial=3)
    companions__chosen = number("Gives a companion, with this many advances", required=False)
    companions__free = EntryChoices(Advance, label="The companion’s free advances")
    size = EntryChoice(Size, label="Changes size to", required=False)
    initiative_skill = EntryChoice(Skill, label="May set initiative by", required=False)
    power__power = power_choice(OwnPower)
    power__amount = power_amount()
    power__uses = any_of("As a specialist, or to empower spells, it helps only", SpellUse)

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        needs = {need["needs"]: need for need in fields.get("requires", ())}
        return super().initial_from(fields) | {
            "needs_stunt": needs.get("stunt", {}).get("names", [""])[0],
            "needs_others": needs.get("others", {}).get("count"),
            "needs_rank": needs.get("skill", {}).get("rank"),
            "excludes_stunt": next(iter(fields.get("excludes", ())), ""),
        }

    def entry_fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        fields = super().entry_fields(values)
        stored = self.stored.get("requires", ())
        requires = [need for need in stored if need["needs"] in ("aspect", "element")]
        if name := fields.pop("needs_stunt", None):
            requires.append({"needs": "stunt", "names": [name]})
        if others := fields.pop("needs_others", None):
            requires.append({"needs": "others", "skill": fields.get("skill"), "count": others})
        if rank := fields.pop("needs_rank", None):
            requires.append({"needs": "skill", "skill": fields.get("skill"), "rank": rank})
        excludes = list(filter(None, [fields.pop("excludes_stunt", None)]))
        return fields | {"origin": "new", "requires": requires, "excludes": excludes}


class SoccWeaponForm(PowerEntryForm):
    model, noun = Weapon, "weapon"
    shares_names_with = (Armor,)

    skill = EntryChoice(Skill, label="Attacks with")
    damage = number(low=-5, initial=0)
    power__power = power_choice(WeaponPower)
    power__amount = power_amount()


class SoccArmorForm(SoccForm):
    model, noun = Armor, "armor"
    shares_names_with = (Weapon,)

    armor = number("Armor rating", initial=1)


class ImprovementForm(WithSubject, PowerEntryForm):
    model, noun = Improvement, "improvement"

    cost = number(initial=1)
    only_on = one_of(get_args(DeviceKind), label="Only on", required=False)
    needs_stunt = EntryChoice(Stunt, label="Needs the stunt", required=False)
    once = switch("Once on a device")
    damage = number("Bonus damage", initial=0)
    power__power = power_choice(OwnPower, WeaponPower)
    power__amount = power_amount()
    power__uses = any_of("To empower spells, it helps only", SpellUse)

    def entry_fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        fields = super().entry_fields(values)
        return fields | {"group": fields.get("only_on", "gadget").title()}


class CyberwareForm(SoccForm):
    """A ready-made device. Its effects are those of its improvements."""

    model, noun = SampleDevice, "cyberware"
    has_effects = False

    body_part = PlainTextField()
    improvements = EntryChoices(Improvement)
    interface = switch("It interfaces with computers, so Bioware cannot have it")

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        fitted = fields.get("improvements", ())
        return dict(fields) | {
            "improvements": [improvement["name"] for improvement in fitted],
            "interface": any(improvement.get("interface") for improvement in fitted),
        }

    def entry_fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        fields = super().entry_fields(values)
        interface = fields.pop("interface")
        stored = {each["name"]: each for each in self.stored.get("improvements", ())}
        fitted = [
            stored.get(name, {}) | {"name": name, "interface": interface}
            for name in fields["improvements"]
        ]
        return fields | {"improvements": fitted}


class LoreForm(PowerEntryForm):
    model, noun = Lore, "lore"

    power__power = power_choice(LorePower)


class RaceForm(SoccForm):
    model, noun = Race, "race"

    text = PlainTextField(rows=3, label="What they are like")
    invoke = PlainTextField(label="Invoke it to", help_text="Such as “Slip through a gap.”")
    compel = PlainTextField(
        label="Compel it when", help_text="Such as “Nobody takes you seriously.”"
    )

    def clean_name(self) -> str:
        name = super().clean_name()
        if same_name(name, "Human"):
            raise forms.ValidationError("That name is taken: anyone without a race is human.")
        return name


FORMS = (
    SoccStuntForm,
    SoccWeaponForm,
    SoccArmorForm,
    CyberwareForm,
    ImprovementForm,
    LoreForm,
    RaceForm,
)
