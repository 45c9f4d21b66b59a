"""The choices that make a character of Spirits of Chrome & Cyberspace."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.document import (
    Advance,
    Advances,
    AnyCase,
    ByName,
    Count,
    Document,
    GearKind,
    Items,
    LenientModel,
    ListItem,
    LongText,
    Name,
    Pick,
    ShortText,
    SignedNumber,
    StuntPick,
    TextItem,
)

DEFAULT_DEVICE_STUNT = "Personal Gadget"


class HouseRules(LenientModel):
    starting_refresh: Count = Field(
        default=10, title="Starting refresh", description="Each paid stunt takes 1 off it."
    )
    max_stunts: Count = Field(
        default=6, title="Most stunts", description="Negative skills buy one more, free."
    )
    base_stress: Count = Field(
        default=3, title="Base stress", description="The book says both 3 and 5."
    )
    dice: Annotated[Literal["4dF", "d6-d6"], AnyCase] = Field(
        default="4dF",
        title="Dice",
        description="Four Fate dice, or one six-sided die less another.",
    )


class AspectItem(TextItem):
    race: Name = ""
    tradition: bool = False
    tradition_name: ShortText = ""
    """The example tradition that it follows, if the player picked one."""


class PhaseItem(ListItem):
    story: LongText = ""
    aspects: Items[AspectItem] = []


class TakenStunt(StuntPick):
    free_to_change = frozenset({"elements"})

    elements: Items[Pick] = []


class OwnLore(ListItem):
    shorthand = "name"

    name: ShortText = ""
    text: LongText = ""


class ImprovementPick(StuntPick):
    """With `text`, the player's own. It follows none of a stunt's patterns."""

    composed: None = None
    skill: ShortText = ""
    instead_of: ShortText = ""
    interface: bool = False


class Gadget(Pick):
    stunt: Name = DEFAULT_DEVICE_STUNT
    body_part: ShortText = ""
    sample: ShortText = ""
    """The ready-made device that it started as, which a campaign may ban."""
    text: LongText = ""
    improvements: Items[ImprovementPick] = []
    flaws: Items[Pick] = []


class GearPick(Pick):
    """A catalogue weapon or armor or, with a `kind`, the player's own."""

    kind: GearKind = None
    skill: ShortText = ""
    damage: SignedNumber = 0
    armor: Count = 0
    modifiers: Items[Pick] = []
    flaws: Items[Pick] = []


class CompanionItem(Pick):
    stunt: Name = ""
    text: LongText = ""
    advances: ByName[Count] = {}
    skills: ByName[SignedNumber] = {}
    stunts: Items[StuntPick] = []


class Build(LenientModel):
    phases: Items[PhaseItem] = []
    later_aspects: Items[TextItem] = []
    """The aspects that advancement has added."""
    skills: ByName[SignedNumber] = {}
    native_language: ShortText = ""
    languages: Items[TextItem] = []
    stunts: Items[TakenStunt] = []
    lores: ByName[Count] = {}
    own_lores: Items[OwnLore] = []
    cyberware_grade: Name = ""
    gadgets: Items[Gadget] = []
    gear: Items[GearPick] = []
    companions: Items[CompanionItem] = []


class HeroDocument(Document):
    reference_keys = ("stunt", "sample")
    optional_reference_keys = ("race", "tradition_name")
    key_labels = {
        "gear": "gear items",
        "gadgets": "devices",
        "own_lores": "lores",
        "tradition_name": "tradition",
        "interface": "computer interface",
    }

    game: Literal["socc"]
    house_rules: HouseRules = HouseRules()
    build: Build = Build()
    advances: Advances[Advance[Build]] = []
