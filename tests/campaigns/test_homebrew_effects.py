"""The whole vocabulary of effects, in the homebrew form and in files."""

import json
import random

import pytest

from campaigns.models import Campaign
from rules.engine.json_text import UnreadableFile
from rules.engine.play.actions import skill_offer
from rules.engine.refused import Refused
from rules.files.character import read_character_file
from rules.games import GAMES
from tests.campaigns.homebrew import CASES, bring, edit, row, ruleset_of, stored_fields, stunt
from tests.group import Group, fresh
from tests.rules.sitting import Sitting
from tests.support import case, mostly_slow

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("game", mostly_slow(GAMES, "socc"))
KNACK = {"name": "Knack", "text": "Handy.", "skill": "Athletics"}


def playing(group):
    ranks = {"bought" if group.campaign.game_slug == "shadowfate" else "skills": {"Athletics": 3}}
    character = group.add(CASES[group.campaign.game_slug])
    character.data = {"game": group.campaign.game_slug, "build": {"stunts": ["Knack"], **ranks}}
    character.save()
    return Sitting(fresh(character).sheet)


def test_adding_an_effect_keeps_what_is_typed_and_neither_checks_nor_saves(group):
    page = group.gm.open("new-homebrew", group.campaign, "stunt")

    page = page.press("Add: One skill for another", text="Half written")
    page = page.press("Add: Button on the live sheet", **row(0, skill="Athletics"))

    assert (page.status, Campaign.objects.get().rules) == (200, {})
    assert "Half written" in page.text
    assert "required" not in page.text
    page.press("Save", **KNACK, **row(0, other="Stealth", when="on roofs"))
    assert stored_fields()["effects"] == [
        {
            "effect": "substitution",
            "skill": "Athletics",
            "instead_of": ["Stealth"],
            "when": "on roofs",
        }
    ]


@every_game
def test_tiers_actions_substitutions_and_complements_reach_the_dice(game):
    group = Group(game)
    tier = {"target": "skill:Stealth", "is_tier": "on", "actions": ["overcome"]}
    swap = {"skill": "Athletics", "other": "Stealth", "when": "on roofs"}
    group.brew(
        "stunt",
        **KNACK,
        **row(0, **tier, amount=1, when="in rain"),
        **row(1, **tier, amount=3, when="in storms", fate_points=1),
        **row(2, kind="substitution", **swap, amount=-1, per="scene", times=2),
        **row(3, kind="complement", **swap),
    )
    sitting = playing(group)
    points = sitting.state.fate_points

    def total(**answers):
        return sitting.roll("Stealth", 0, **answers).report.rolls[0].total

    assert sitting.actor.bonuses("Stealth")["to overcome in rain (Knack)"].actions == ("overcome",)
    assert total(bonuses=["to overcome in rain (Knack)", "to overcome in storms (Knack)"]) == 3
    assert sitting.state.fate_points == points - 1
    assert total(bonuses=["on roofs (Knack)"]) == 1
    assert [total(instead="Athletics"), total(instead="Athletics")] == [2, 2]
    assert sitting.actor.substitutions("Stealth") == {}


@every_game
def test_a_button_makes_its_test_and_applies_its_results(game):
    group = Group(game)
    results = {"target_0": "Armor", "amount_0": 2, "initiative_skill": "Athletics"}
    results |= {"aspect": "Braced", "free_invokes": 2}
    group.brew(
        "stunt",
        **KNACK,
        **row(0, kind="use", label="Brace", test="Athletics", against=0, per="session", **results),
    )
    sitting = playing(group)

    assert sitting.press("Brace", dice={"Athletics": -4}).state.aspects == {}
    sitting.undo().press("Brace", dice={"Athletics": -3})

    sheet, (aspect,) = sitting.actor.sheet, sitting.state.aspects.values()
    assert (sheet.armor.value, sheet.initiative.value) == (2, 3)
    assert (aspect.text, aspect.free_invokes, sitting.labels("Knack")) == ("Braced", 2, [])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"target": "skill:$any", "amount": 1}, "Say when"),
        ({"target": "skill:Body", "amount": 1, "times": 2}, "Say in what time"),
        ({"kind": "substitution", "skill": "Body", "other": "Body", "when": "x"}, "two different"),
        ({"kind": "complement", "skill": "Body"}, "required"),
        ({"kind": "use", "target_0": "Armor"}, "Say by how much"),
        ({"kind": "use", "against": 0}, "Choose the skill to roll"),
        ({"kind": "use", "test": "$subject"}, "Say what to ask"),
        ({"kind": "use", "fate_points": 10}, "less than or equal to 9"),
    ],
)
def test_an_effect_that_makes_no_sense_is_refused(group, typed, message):
    refused = group.brew("stunt", **KNACK, **row(0, **typed))

    assert (refused.status, Campaign.objects.get().rules) == (422, {})
    assert message in refused.text


CHANGES = [{"target": "Armor", "amount": amount, "lasts": "turn"} for amount in (1, 2, 3, 40)]
EFFECTS = [
    {
        "effect": "conditional",
        "skills": ["Stealth", "$any"],
        "amount": 30,
        "when": "",
        "no_stack": "sneak",
        "automatic": True,
    },
    {"effect": "use", "changes": CHANGES, "against": 0, "times": 3},
    {"effect": "substitution", "skill": "$any", "instead_of": ["$subject"], "when": "at night"},
    {"effect": "complement", "skill": "athletics", "skills": ["Stealth"], "when": "on roofs"},
    {"effect": "stat", "stat": "mild_stun", "amount": 0},
    {"effect": "rating", "skill": "Stealth", "amount": -1},
]
BASICS = {"slug": "odd", "name": "Odd", "text": "Odd.", "ruling": "Mine.", "effects": EFFECTS}
FROM_FILES = {
    "stunt": ("shadowfate", {"skill": "stealth", "subject": {"label": "Hue", "options": ["Red"]}}),
    "weapon": (
        "shadowfate",
        {
            "type": "Gun",
            "group": "Pistols",
            "skill": "firearms",
            "damage": 40,
            "ap": 0,
            "price": 30,
            "availability": 1,
            "keywords": ["Shiny"],
        },
    ),
    "power": (
        "shadowfate",
        {
            "cost": 0.3,
            "activation": "2 FP",
            "use": {"targets": ["Initiative", "Armor"], "amount": 1, "rounds": 3},
        },
    ),
    "metatype": (
        "shadowfate",
        {
            "letters": ["E"],
            "gives": ["Wings"],
            "free_ranks": [{"skill": "Body", "amount": {"A": 1}}],
        },
    ),
    "socc stunt": (
        "socc",
        {
            "origin": "revised",
            "races": ["elf"],
            "requires": [{"needs": "aspect", "about": "of rank"}],
            "powers": [{"power": "specialist", "lores": ["Fire"]}, {"power": "parry"}],
        },
    ),
    "socc sample_device": (
        "socc",
        {"body_part": "Arm", "improvements": [{"name": "Craftsmanship", "subject": "Might"}]},
    ),
}


@pytest.mark.parametrize("name", mostly_slow(FROM_FILES, "stunt"))
def test_homebrew_from_a_file_keeps_all_that_the_gm_does_not_change(name):
    game, fields = FROM_FILES[name]
    group = Group(game)
    bring(group, {"kind": name.split()[-1], **BASICS, **fields})
    brought = stored_fields()

    assert edit(group).press("Save").status == 200
    assert stored_fields() == brought

    edit(group).press(
        "Save", text="Even.", **row(0, when="at dusk"), **row(1, label="Go"), **row(5, remove="on")
    )
    first, second, *others, _ = brought["effects"]
    effects = [first | {"when": "at dusk"}, second | {"label": "Go"}, *others]
    assert stored_fields() == brought | {"text": "Even.", "effects": effects}


def test_a_condition_names_the_actions_that_are_ticked_now(group):
    group.brew(
        "stunt",
        **KNACK,
        **row(0, target="skill:Body", amount=1, when="in rain", actions=["attack"]),
    )

    edit(group).press("Save", **row(0, actions=["overcome", "defend"]))

    assert stored_fields()["effects"][0]["when"] == "to overcome or defend in rain"


def test_the_preview_shows_a_changed_cost(group):
    bring(group, stunt("shadowfate", effects=[{"effect": "use"}]))
    group.add(stunts=["Knack"])

    preview = edit(group).press("Save", **row(0, fate_points=1))

    assert "→ A button, “Use it” (1 fate point)" in preview.text
    preview.press("Make the change")
    assert stored_fields()["effects"] == [{"effect": "use", "fate_points": 1}]


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ({"effect": "wish"}, r"effects\[0\]"),
        ({"effect": "use", "label": " "}, "label: This must not be empty"),
        ({"effect": "use", "test": "$any"}, "test: This must be one skill"),
        ({"effect": "use", "test": "Juggling"}, "no skill is called 'Juggling'"),
        ({"effect": "use", "changes": [{"target": "", "amount": 1}]}, "A target is a skill"),
        ({"effect": "use", "times": 0}, "times: This must be 1 or more"),
        ({"effect": "complement", "skill": "Armor", "skills": ["Body"], "when": ""}, "only skills"),
    ],
)
def test_a_file_says_what_is_wrong_with_an_effect(effect, message):
    with pytest.raises(UnreadableFile, match=message):
        ruleset_of("shadowfate", stunt("shadowfate", effects=[effect]))


def odd_effect(dice):
    def skill():
        return dice.choice(
            ["Stealth", "athletics", "Sorcery", "$any", "$subject"] * 3 + ["Armor", ""]
        )

    def amount():
        return dice.choice([-99, -1, 0, 2, 99])

    offered = {
        "when": dice.choice(["", "x" * 200]),
        "actions": dice.sample(["attack", "defend"], 1),
    }
    change = {"target": dice.choice([skill(), "All rolls", "Initiative"]), "amount": amount()}
    changes = [change | {"lasts": dice.choice(["roll", "turn", "good"])}] * dice.choice([0, 1, 100])
    use = {"test": dice.choice(["", skill()]), "against": dice.choice([None, amount()])}
    use |= {"initiative_skill": dice.choice(["", skill()]), "aspect": dice.choice(["", "x" * 200])}
    cost = {"fate_points": dice.choice([0, 0, 9]), "per": dice.choice([None, "turn"]), "times": 9}
    return dice.choice(
        [
            {"effect": "rating", "skill": skill(), "amount": amount()},
            {"effect": "conditional", "skills": [skill()], "amount": amount(), **offered, **cost},
            {"effect": "complement", "skill": skill(), "skills": [skill()], **offered, **cost},
            {
                "effect": "substitution",
                "skill": skill(),
                "instead_of": [skill()],
                **offered,
                **cost,
            },
            {"effect": "use", "changes": changes, "is_boost": dice.random() < 0.5, **use, **cost},
        ]
    )


@pytest.mark.parametrize("seed", mostly_slow(range(8), 0))
@every_game
def test_any_mixture_of_fields_is_refused_in_words_or_can_be_played(game, seed):
    dice, moves = random.Random(seed), 0
    for _ in range(12):
        data, name = case(CASES[game]), dice.choice(["Knack", "K" * 200])
        data["build"]["stunts"] = [{"name": name, "subject": dice.choice(["", "Stealth", "Armor"])}]
        data["homebrew"] = [stunt(game, name, effects=[odd_effect(dice), odd_effect(dice)])]
        try:
            sheet = read_character_file(json.dumps(data).encode()).sheet
        except UnreadableFile:
            continue
        sitting = Sitting(sheet)
        swaps = list(sitting.actor.substitutions("Stealth"))
        ticked = {"bonuses": list(sitting.actor.bonuses("Stealth")), "instead": "".join(swaps[:1])}
        roll = skill_offer(sitting.actor, "Stealth")
        for offer, answers in [*((each, {}) for each in sitting.offers(name)), (roll, ticked)]:
            try:
                assert sitting.send(offer, **answers).saved
                moves += 1
            except Refused as refusal:
                assert str(refusal)  # noqa: PT017
    assert moves
