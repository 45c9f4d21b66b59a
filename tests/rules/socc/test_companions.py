import pytest

from tests.support import draft, errors, found, option, options


def companion(stunt, advances=None, **details):
    return {"name": "Pal", "stunt": stunt, "advances": advances or {}} | details


def party(stunts, *companions):
    return draft("socc", stunts=stunts, companions=list(companions))


def codes(sheet):
    return [problem.removeprefix("companions/") for problem in errors(sheet, "companions")]


@pytest.mark.parametrize(
    ("stunt", "free", "chosen"),
    [
        ("Minions", {"Strength in Numbers"}, 3),
        ("Animal Companion", set(), 4),
        ("Contact", {"Independent"}, 3),
        ("Gambling Buddy", {"Independent", "Skilled"}, 2),
        ("Spirit Companion", {"Summonable"}, 3),
        ("Compile Sprites", {"Summonable"}, 3),
        ("Lieutenant", {"Quality", "Independent", "Skilled"}, 1),
        ("Network of Contacts", {"Summonable", "Variable Summons"}, 2),
        ("Sucker", {"Quality", "Skilled"}, 2),
        ("Trusted Employee", {"Quality", "Independent"}, 3),
    ],
)
def test_each_stunt_gives_its_advances(stunt, free, chosen):
    ((made, budget),) = party([stunt], companion(stunt)).details.companions

    assert {taken.advance.name for taken in made.advances_taken} == free
    assert budget.total.value == chosen
    assert codes(party([stunt], companion(stunt, {"Skilled": chosen}))) == []
    assert codes(party([stunt], companion(stunt, {"Skilled": chosen + 1}))) == ["overspent"]


@pytest.mark.parametrize(
    ("stunts", "spent", "legal"),
    [
        (["Contact"] * 2, [6], True),
        (["Contact"] * 2, [3, 3], True),
        (["Contact"] * 2, [4, 2], False),
        (["Contact"] * 3, [5, 4], True),
        (["Contact"] * 3, [5, 5], False),
        (["Contact", "Contact", "Close Contacts"], [3, 6], True),
        (["Sucker", "Big Sucker"], [3], True),
        (["Sucker", "Big Sucker"], [4], False),
    ],
)
def test_spare_takes_are_spread_over_that_stunts_companions(stunts, spent, legal):
    sheet = party(stunts, *(companion(stunts[0], {"Communication": amount}) for amount in spent))

    assert (codes(sheet) == []) == legal


@pytest.mark.parametrize(
    ("stunts", "companions", "expected"),
    [
        ([], [companion("Contact")], ["takes"]),
        (["Acrobat"], [companion("Acrobat")], ["stunt"]),
        (["Compile Sprites"] * 2, [companion("Compile Sprites")] * 2, ["too-many"]),
        (["Contact"] * 2, [companion("Contact", {"Quality": 4})], ["quality"]),
        (["Contact"], [companion("Contact", {"Independent": 1})], ["independent-limit"]),
        (["Contact"], [companion("Contact", {"Stunt": 3})], ["stunt-limit"]),
        (["Contact"], [companion("Contact", {"Variable Summons": 1})], ["variable-summons-needs"]),
        (["Contact"], [companion("Contact", stunts=["Acrobat"])], ["no-advance"]),
        (["Contact"], [companion("Contact", {"Stunt": 1}, stunts=["Acrobat"])], []),
        (["Contact"], [companion("Contact", {"Stunt": 1}, stunts=["Minions"])], ["leads"]),
        (["Contact"], [companion("Contact", skills={"Guns": 2})], ["overfilled"]),
        (["Animal Companion"], [companion("Animal Companion", {"Communication": 3})], []),
        (
            ["Animal Companion"],
            [companion("Animal Companion", {"Communication": 3, "Skilled": 1})],
            ["training"],
        ),
    ],
)
def test_what_a_companion_may_have(stunts, companions, expected):
    assert codes(party(stunts, *companions)) == expected


@pytest.mark.parametrize(
    ("advances", "quality", "stress", "count", "slots"),
    [
        ({}, 1, 2, 1, [1]),
        ({"Quality": 3}, 4, 5, 1, [4, 3, 2, 1]),
        ({"Quality": 2, "Skilled": 2}, 3, 4, 1, [3] * 2 + [2] * 3 + [1] * 3),
        ({"Quality": 3, "Skilled": 4}, 4, 5, 1, [4] * 2 + [3] * 3 + [2] * 4 + [1] * 5),
        ({"Quality": 1, "Strength in Numbers": 1}, 2, 2, 3, [2, 1]),
        ({"Strength in Numbers": 3}, 1, 1, 9, [1]),
    ],
)
def test_a_companions_numbers(advances, quality, stress, count, slots):
    (values,) = party(["Contact"], companion("Contact", advances)).values["companions"]

    assert values == {"quality": quality, "stress": stress, "count": count, "skill_slots": slots}


def test_a_skill_that_the_stunt_demands_is_a_hint():
    assert "companions/must-know" in found(party(["Sucker"], companion("Sucker")), "hint")


def test_the_builder_dims_what_would_break_a_limit():
    sheet = party(["Minions"] * 2, companion("Minions", {"Quality": 2, "Skilled": 2}))
    quality = "build/companions/0/advances/Quality"

    assert option(sheet, "advance", "3", quality).why_not == "A group has quality +3 at most."
    assert option(sheet, "advance", "1", quality).reasons == ()
    assert "spent on another" in options(sheet, "companion")[0].why_not
