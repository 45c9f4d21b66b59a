"""What the milestone screen offers: only what was earned, and each change can be taken back."""

import pytest

from rules.games import GAMES
from tests.support import LEGAL, advanced, case, errors, mostly_slow, option, options, take

TROLL = case("troll-samurai")["build"]
SCARRED = ("extreme", {"aspects": [*TROLL["aspects"][:2], "One lung"]})
MINOR = ["Swap two ranks", "Take a new stunt", "Exchange a stunt", "Rename an aspect"]


def offered(sheet):
    return {benefit.title: benefit for benefit in GAMES[sheet.document.game].benefits(sheet)}


def spending(name, milestones):
    return advanced(name, (milestones, {}))


def labels(sheet, kind, about=""):
    return [each.label for each in options(sheet, kind, about)]


@pytest.mark.parametrize(
    ("name", "milestones", "titles"),
    [
        ("troll-samurai", "minor", MINOR),
        ("troll-samurai", "significant", ["Raise a skill", *MINOR]),
        ("troll-samurai", "major", ["Raise a skill", *MINOR, "Rename your high concept"]),
        ("troll-samurai", "extreme", []),
        ("socc-sorcerer", "session", ["Swap two skills", "Exchange a stunt", "Swap an aspect"]),
        ("socc-sorcerer", "advancement", ["Write a new aspect"]),
        ("socc-sorcerer", "advancement " * 3, ["Write a new aspect", "Take a new stunt"]),
    ],
)
def test_each_milestone_offers_what_it_gives(name, milestones, titles):
    assert list(offered(spending(name, milestones))) == titles


def test_what_is_spent_is_no_longer_offered():
    sheet = spending("troll-samurai", "significant")

    raised = take(sheet, option(sheet, "raise_rank", "Stealth"))
    swapped = take(raised, option(raised, "swap_ranks", "Intimidation", "Close Combat"))

    assert list(offered(raised)) == MINOR
    assert list(offered(swapped)) == []
    assert swapped.legal
    assert labels(swapped, "raise_rank") == labels(swapped, "swap_ranks") == []


def test_a_stunt_says_what_it_costs():
    def cost(milestones):
        return offered(spending("troll-samurai", milestones))["Take a new stunt"].cost

    assert (cost("minor"), cost("major")) == ("1 choice and 1 refresh", "1 refresh")


def test_only_a_major_milestone_offers_a_rank_past_the_cap():
    significant, major = (spending("troll-samurai", kind) for kind in ("significant", "major"))

    assert "Firearms" not in labels(significant, "raise_rank")
    assert option(major, "raise_rank", "Firearms").note == "+4 → +5"
    assert "Sorcery" not in labels(major, "raise_rank")


def test_a_swap_stays_in_its_pool_or_within_one_rung():
    troll, sorcerer = spending("troll-samurai", "minor"), spending("socc-sorcerer", "session")

    assert labels(troll, "swap_ranks", "Reaction") == ["Willpower"]
    assert labels(sorcerer, "swap_ranks", "Resolve") == ["Alertness", "Sorcery"]
    assert "Fists" in labels(sorcerer, "swap_ranks", "Guns")
    assert "Sorcery" not in labels(spending("socc-technomancer", "session"), "swap_ranks", "Guns")


def test_new_chrome_takes_magic_at_its_cap_and_asks_which_spell_goes():
    sheet = spending("elf-mage", "significant")

    chromed = take(sheet, option(sheet, "raise_rank", "Augmentation"))
    settled = take(chromed, option(chromed, "give_up_magic", "Give up Fireball"))

    assert next(iter(offered(chromed))) == "Give up a spell"
    assert (settled.details.ranks.of("Special"), settled.legal) == (3, True)
    assert "Swap two ranks" in offered(settled)


def test_a_major_milestone_renames_an_extreme_consequence_for_nothing():
    benefits = offered(advanced("troll-samurai", SCARRED, ("major", {})))

    (wording,) = benefits["Rename your extreme consequence"].wordings
    assert wording.path == ("build", "aspects", "2", "text")
    assert len(benefits["Rename an aspect"].wordings) == 2
    assert list(offered(advanced("troll-samurai", SCARRED, ("minor", {})))) == MINOR


def test_lores_follow_the_points_that_a_swap_moves():
    sheet = spending("socc-sorcerer", "session")

    more = take(sheet, option(sheet, "swap_ranks", "Mysteries", "Alertness"))
    fewer = take(sheet, option(sheet, "swap_ranks", "Stealth", "Mysteries"))

    assert "Raise a lore" in offered(more)
    assert "Mind" not in labels(more, "lore_step")
    assert take(more, option(more, "lore_step", "Life")).legal
    assert "Lower a lore" in offered(fewer)
    assert labels(fewer, "lore_step") == ["Mind", "Gateways", "Reveal"]
    assert take(fewer, option(fewer, "lore_step", "Reveal")).legal


@pytest.mark.parametrize("name", mostly_slow(LEGAL, "elf-mage"))
def test_all_that_is_offered_was_earned_and_can_be_taken_back(name):
    sheet = spending(name, "session" if name.startswith("socc") else "significant")
    kinds = ("raise_rank", "give_up_stunt", "give_up_magic")
    choices = [each for kind in kinds for each in options(sheet, kind)]
    for first in labels(sheet, "swap_ranks"):
        partners = options(sheet, "swap_ranks", first)
        choices += [partners[0], partners[-1]]

    assert choices
    for choice in choices:
        after = take(sheet, choice)
        (change,) = options(after, "take_back")
        assert errors(after, "advancement") == [], change.label
        assert take(after, change).document == sheet.document, change.label
