"""The choices that make a ShadowFate runner."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.engine.document import (
    MAX_LIST,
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
    SubjectPick,
    TextItem,
)
from rules.shadowfate.entries.people import Letter

EXTREME_CONSEQUENCE = "extreme"


def _as_letter(value: Any) -> Any:
    return value.strip().upper() or None if isinstance(value, str) else value


ChosenLetter = Annotated[Letter | None, BeforeValidator(_as_letter)]


class HouseRules(LenientModel):
    starting_refresh: Count = Field(
        default=4, title="Starting refresh", description="Before metatype, archetype and stunts."
    )
    max_stunts: Count = Field(
        default=5, title="Most stunts", description="An Operative may take one more."
    )
    free_stunts: Count = Field(
        default=3, title="Free stunts", description="Each further stunt costs 1 refresh."
    )
    skill_cap: Count = Field(
        default=4, title="Skill cap", description="The highest rank, free ranks included."
    )
    max_availability: Count = Field(
        default=4,
        title="Availability limit",
        description="For gear, implants, vehicles and drones.",
    )
    convert_availability: bool = Field(
        default=True,
        title="Convert availability",
        description=(
            "Sixteen implants, Wired Reflexes and Smartlink among them, print an availability "
            "of 8 to 20 that was never converted from Shadowrun. This divides those by 3."
        ),
    )
    troll_body: Count = Field(
        default=2, title="Troll’s free Body", description="Our copy of the book lost this number."
    )
    troll_cost: Count = Field(
        default=1, title="Troll’s refresh cost", description="Our copy of the book lost this too."
    )
    matrix: Annotated[Literal["standard", "detailed", "basic"], AnyCase] = Field(
        default="standard",
        title="Matrix rules",
        description="Detailed names each action. Basic drops the deck’s four attributes.",
    )
    shopping: Annotated[Literal["basic", "alternative"], AnyCase] = Field(
        default="basic",
        title="Shopping rules",
        description="Basic rolls a wealth box. Alternative rolls Lifestyle above a price limit.",
    )
    fire_modes: bool = Field(
        default=True, title="Fire modes", description="Burst fire and full auto."
    )
    recoil: bool = Field(
        default=True,
        title="Recoil",
        description="Recoil markers, and the keywords that ignore them.",
    )
    ammunition: bool = Field(
        default=True,
        title="Ammunition",
        description="Out-of-ammo checks, capacity, belts and Disposable.",
    )
    damage_types: bool = Field(
        default=True, title="Damage types", description="Acid, Cold, Electricity and Fire."
    )
    other_keywords: bool = Field(
        default=True, title="Other keywords", description="Reach, Laser Sight and the like."
    )
    our_additions: bool = Field(
        default=True,
        title="Our additions",
        description=(
            "What we wrote where the book stops: Technomancers, Enchanting, spirits, astral "
            "space, and more gear, programs, mentors and drones."
        ),
    )


class Priorities(LenientModel):
    metatype: ChosenLetter = None
    attributes: ChosenLetter = None
    skills: ChosenLetter = None
    magic: ChosenLetter = None
    resources: ChosenLetter = None


class Choices(LenientModel):
    human_skill: ShortText = ""
    magic_skill: ShortText = ""
    samurai_skill: ShortText = ""
    operative_skill: ShortText = ""
    operative_resource: ShortText = ""
    face_ranks: list[ShortText] = Field(default=[], max_length=MAX_LIST)


class AspectItem(TextItem):
    codex: bool = False
    mentor: Name = ""
    mentor_text: LongText | None = None
    """What the player's own mentor gives and demands. None for any other aspect."""


class Contact(ListItem):
    shorthand = "name"

    name: ShortText = ""
    aspects: Items[TextItem] = []


class GearPick(Pick):
    """A catalogue item or, with a price and an availability, the player's own."""

    price: Count | None = None
    availability: Count | None = None
    kind: GearKind = None
    damage: SignedNumber = 0
    ap: SignedNumber = 0
    armor: Count = 0
    skill: ShortText = ""
    text: LongText = ""

    @model_validator(mode="after")
    def _check_own_item(self) -> Self:
        described = self.kind or self.damage or self.ap or self.armor or self.skill or self.text
        figures = (self.price, self.availability)
        if None in figures and (described or figures != (None, None)):
            raise ValueError("An item of your own needs both a price and an availability.")
        return self


class ImplantPick(Pick):
    options: Items[Pick] = []


class DeckArray(LenientModel):
    attack: Count | None = None
    sleaze: Count | None = None
    data_processing: Count | None = None
    firewall: Count | None = None


class Deck(LenientModel):
    shorthand = "name"

    name: ShortText = ""
    programs: Items[TextItem] = []
    array: DeckArray = DeckArray()


class Rig(LenientModel):
    console: Name = ""
    vehicle: Name = ""
    drones: Items[Pick] = []
    autosofts: Items[Pick] = []
    programs: Items[TextItem] = []


class Build(LenientModel):
    metatype: Name = ""
    archetype: Name = ""
    priorities: Priorities = Priorities()
    bought: ByName[Count] = {}
    choices: Choices = Choices()
    high_concept: ShortText = ""
    native_language: ShortText = ""
    aspects: Items[AspectItem] = []
    stunts: Items[StuntPick] = []
    contacts: Items[Contact] = []
    knowledge: Items[TextItem] = []
    pilot: Items[TextItem] = []
    gear: Items[GearPick] = []
    cyberware: Items[ImplantPick] = []
    spells: Items[SubjectPick] = []
    powers: Items[SubjectPick] = []
    deck: Deck = Deck()
    rig: Rig = Rig()
    lifestyle_lost: Count = 0
    """How far unpaid upkeep has brought Lifestyle down."""


class RunnerDocument(Document):
    milestones_of_play = frozenset({EXTREME_CONSEQUENCE})
    optional_reference_keys = ("mentor",)
    grouping_keys = ("bought", "choices", "array")
    key_labels = {
        "ap": "AP",
        "gear": "gear items",
        "cyberware": "implants",
        "knowledge": "knowledge skills",
        "pilot": "vehicle groups",
        "mentor": "mentor spirit",
        "mentor_text": "mentor spirit",
        "human_skill": "the Human’s free skill",
        "magic_skill": "the free magic skill",
        "samurai_skill": "the Street Samurai’s free skill",
        "operative_skill": "the Operative’s free skill",
        "operative_resource": "the Operative’s free resource",
        "face_ranks": "the Face’s free ranks",
    }

    game: Literal["shadowfate"]
    house_rules: HouseRules = HouseRules()
    build: Build = Build()
    advances: Advances[Advance[Build]] = []
