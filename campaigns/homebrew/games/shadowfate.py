from collections.abc import Mapping
from typing import Any, ClassVar, get_args

from django import forms

from campaigns.homebrew.fields import (
    EntryChoice,
    EntryChoices,
    as_choices,
    number,
    one_of,
    quarters,
    switch,
    ticks,
)
from campaigns.homebrew.forms import EntryForm, WithSubject
from common.forms import PlainTextField
from rules.engine.entries import CatalogueEntry
from rules.shadowfate.entries.abilities import (
    Element,
    Mentor,
    Power,
    Spell,
    SpellKeyword,
    Stunt,
    Working,
)
from rules.shadowfate.entries.equipment import (
    Armor,
    Automatic,
    Host,
    Implant,
    Item,
    Keyword,
    Limb,
    MountSize,
    RoundType,
    Vehicle,
    Weapon,
)
from rules.shadowfate.entries.people import METATYPE_CHOICE, Letter, Metatype, Skill
from rules.shadowfate.entries.powers import AstralPower


def _values_of(model: Any, field: str) -> tuple[str, ...]:
    return get_args(model.model_fields[field].annotation)


def _activation() -> forms.ChoiceField:
    choices = [
        ("", "Nothing"),
        ("1 FP", "A fate point"),
        ("(1 FP)", "A fate point, for part of it"),
    ]
    return forms.ChoiceField(label="Using it costs", choices=choices, required=False)


class ShadowFateForm(EntryForm):
    stats = {
        "armor": "Armor",
        "initiative": "Initiative",
        "knowledge": "Knowledge skills allowed",
        "melee_damage": "Close Combat damage",
        "unarmed_damage": "Unarmed damage",
        "mild_stun": "Extra mild consequences for Stun",
    }


class ActivatedForm(ShadowFateForm):
    """A form for a power or an implant, with what activating it does on the live sheet."""

    optional_parts = {**EntryForm.optional_parts, "use": "amount"}

    use__amount = number("Activating it gives", low=-9, high=9, required=False)
    use__targets = EntryChoice(Skill, label="To", required=False, help_text="Blank for any roll.")
    use__lasts = forms.ChoiceField(
        label="For",
        choices=[
            ("roll", "The next roll"),
            ("scene", "The scene"),
            ("removed", "Until ended"),
            ("", "An instant"),
        ],
        required=False,
    )

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        initial = super().initial_from(fields)
        initial.setdefault("use__lasts", "" if "use" in fields else "roll")
        return initial | {"use__targets": next(iter(initial.get("use__targets", ())), "")}

    def entry_fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        fields = super().entry_fields(values)
        if skill := fields.get("use", {}).get("targets"):
            fields["use"]["targets"] = [skill]
        return fields


class GearForm(ShadowFateForm):
    shares_names_with: ClassVar[tuple[type[CatalogueEntry], ...]] = (Weapon, Armor, Vehicle, Item)

    price = number(initial=2)
    availability = number(initial=1)
    keywords = EntryChoices(Keyword)


class StuntForm(WithSubject, ShadowFateForm):
    model, noun = Stunt, "stunt"

    skill = EntryChoice(Skill)
    requires = EntryChoice(Stunt, label="Needs the stunt", required=False)


class WeaponForm(GearForm):
    model, noun = Weapon, "weapon"

    type = PlainTextField(help_text="Such as “Heavy pistol”.")
    group = one_of(_values_of(Weapon, "group"), label="Listed under")
    skill = EntryChoice(Skill, label="Attacks with")
    damage = number(initial=2)
    ap = number("AP", low=-20, initial=0, help_text="Negative is better.")
    stun = switch("It does Stun damage")
    needs_augmentation = switch("It needs Augmentation 1")
    slowest_mode = one_of(get_args(Automatic), label="It fires no slower than", required=False)
    launcher = switch("The round that is loaded sets its damage")
    loads = one_of(get_args(RoundType), label="As a launcher, it takes only a", required=False)
    round_type = one_of(get_args(RoundType), label="A launcher can fire it as a", required=False)


class ArmorForm(GearForm):
    model, noun = Armor, "armor"

    armor = number("Armor rating", initial=2)
    helmet = switch("It adds to a suit, as a helmet does")


class VehicleForm(GearForm):
    model, noun = Vehicle, "vehicle or drone"

    stress = number("Stress boxes", initial=3)
    armor = number(initial=2)
    drone = switch("It is a drone")
    mount = one_of(get_args(MountSize), label="A drone’s weapon mount", required=False)


class ItemForm(GearForm):
    model, noun = Item, "other gear"


class ImplantForm(ActivatedForm, GearForm):
    model, noun = Implant, "cyberware"
    shares_names_with = ()

    category = PlainTextField(label="Listed under", initial="Bodyware")
    essence = quarters("Augmentation points")
    activation = _activation()
    family = PlainTextField(required=False, help_text="A body takes only one implant of a family.")
    hosts = one_of(get_args(Host), label="It holds options for", required=False)
    slots = number("Its slots for them", required=False)
    limb = one_of(get_args(Limb), label="It replaces", required=False)
    fits = one_of(get_args(Host), label="Or it is an option for", required=False)
    uses = number("Slots that it uses there", required=False)

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if values.get("fits") and (values.get("hosts") or values.get("limb")):
            self.add_error("fits", "An option cannot also hold options or replace a limb.")
        elif values.get("fits") and values.get("essence"):
            self.add_error("essence", "An option takes its host’s slots, not points. Make this 0.")
        return values


class SpellForm(WithSubject, ShadowFateForm):
    model, noun = Spell, "spell"

    category = one_of(_values_of(Spell, "category"))
    drain = number("Drain modifier", low=-9, high=9, initial=0)
    keywords = EntryChoices(SpellKeyword)
    does = one_of(
        get_args(Working),
        label="On the live sheet",
        required=False,
        help_text="If blank, Direct and Indirect spells deal damage, and others count shifts.",
    )
    resisted_by = PlainTextField(
        required=False, help_text="Such as “Willpower”, or “object resistance”."
    )
    aspect = PlainTextField(label="The aspect that it creates", required=False)
    attribute = EntryChoice(Skill, label="What it raises or lowers", required=False)
    element = one_of(get_args(Element), required=False)
    stun = switch("It does Stun damage")

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        is_named = values.get("attribute") or values.get("subject__label")
        if values.get("does") in ("raise", "lower") and not is_named:
            self.add_error("attribute", "Choose one, or have the player name it.")
        return values


class PowerForm(WithSubject, ActivatedForm):
    model, noun = Power, "adept power"

    cost = quarters("Power points")
    activation = _activation()
    family = PlainTextField(required=False, help_text="Powers of one family exclude each other.")
    astral = one_of(get_args(AstralPower), label="In astral space it gives", required=False)


class MentorForm(ShadowFateForm):
    model, noun = Mentor, "mentor spirit"

    advantage = PlainTextField(rows=2)
    disadvantage = PlainTextField(rows=2)


class MetatypeForm(ShadowFateForm):
    model, noun = Metatype, "metatype"

    text = PlainTextField(rows=3, label="What they are like")
    letters = ticks(
        "Metatype priorities that allow it",
        as_choices(get_args(Letter)),
        required=True,
        initial=["A", "B", "C"],
    )
    refresh = number("Change to refresh", low=-3, high=3, initial=0, help_text="An Ork’s is −1.")
    first_skill = EntryChoice(Skill, label="Free ranks in", required=False)
    first_ranks = number("How many", low=1, high=4, initial=1)
    second_skill = EntryChoice(Skill, label="More free ranks in", required=False)
    second_ranks = number("How many of those", low=1, high=4, initial=1)
    chosen_ranks = number("Free ranks in a skill that the player picks", high=4, initial=0)
    upkeep_factor = number("Upkeep is multiplied by", low=1, high=9, initial=1)
    higher_caps = EntryChoices(Skill, label="May go one past the cap in")
    keywords = EntryChoices(Keyword)

    def initial_from(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        initial = super().initial_from(fields)
        grants = [grant for grant in fields.get("free_ranks", ()) if _is_plain(grant)]
        for grant in grants:
            if grant.get("choice"):
                initial["chosen_ranks"] = grant.get("amount", 1)
        fixed = (grant for grant in grants if grant.get("skill"))
        for place, grant in zip(("first", "second"), fixed, strict=False):
            initial |= {f"{place}_skill": grant["skill"], f"{place}_ranks": grant.get("amount", 1)}
        return initial

    def entry_fields(self, values: Mapping[str, Any]) -> dict[str, Any]:
        fields = super().entry_fields(values)
        grants: list[dict[str, Any]] = []
        for place in ("first", "second"):
            skill, amount = fields.pop(f"{place}_skill", ""), fields.pop(f"{place}_ranks")
            grants += [{"skill": skill, "amount": amount}] if skill else []
        if amount := fields.pop("chosen_ranks"):
            choice = {"key": METATYPE_CHOICE, "label": "A skill of your choice", "among": "skills"}
            grants.append({"choice": choice, "amount": amount})
        # A file can give more free ranks than this form has room for.
        stored = self.stored.get("free_ranks", ())
        grants += [grant for grant in stored if _is_plain(grant) and grant.get("skill")][2:]
        return fields | {"free_ranks": grants + [g for g in stored if not _is_plain(g)]}


def _is_plain(grant: Mapping[str, Any]) -> bool:
    """Return whether free ranks are a fixed number, which no priority or house rule changes."""
    return isinstance(grant.get("amount", 1), int) and not grant.get("house_rule")


FORMS = (
    StuntForm,
    WeaponForm,
    ArmorForm,
    VehicleForm,
    ItemForm,
    ImplantForm,
    SpellForm,
    PowerForm,
    MentorForm,
    MetatypeForm,
)
