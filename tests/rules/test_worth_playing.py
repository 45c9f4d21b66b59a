"""Generated and ready-made characters vary, waste no pick, and have stunts that the dice know."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from rules.engine.catalogue import Catalogue
from rules.engine.clashes import is_idle
from rules.engine.effect_kinds import SubstitutionEffect
from rules.engine.finishing import FinishRequest, Role
from rules.finishing import generate
from rules.games import GAMES
from rules.ready_made import ready_made
from rules.socc.finishing.entries import Heritage

every_game = pytest.mark.parametrize("game", GAMES)
BATCHES = pytest.mark.parametrize(
    "seeds",
    [range(7, 21), pytest.param(range(995, 1115), marks=pytest.mark.slow)],
    ids=["few", "many"],
)
# By the books' text, each pair cancels or repeats itself.
WASTED_PAIRS = {
    "shadowfate": [
        ("Control Rig", "Datajack"),
        ("Troll", "Thermographic Vision"),
        ("Dwarf", "Thermographic Vision"),
        ("Elf", "Low-Light Vision"),
        ("Ork", "Low-Light Vision"),
        ("Wired Reflexes 2", "Reaction Enhancers"),
        ("Wired Reflexes 2", "Quick on the Draw"),
        ("Improved Reflexes", "Increase Reflexes"),
        ("Smuggling Compartment", "Large Smuggling Compartment"),
        ("Damper", "Select Sound Filter"),
        ("Grapple Gun", "Climbing Gear"),
        ("Vision Magnification", "Binoculars"),
        ("Killing Hands", "Shock Gloves"),
        ("Enhanced Accuracy", "Improved Potential"),
        ("Cyberdeck", "Commlink"),
    ],
    "socc": [
        ("Resist Magic", "Sorcery"),
        ("Alphaware", "Sorcery"),
        ("Thermographic Vision", "Night eyes"),
        ("Massive", "Chameleon skin"),
        ("Omegaware", "Tailored pheromones"),
        ("Subtle Caster", "Subtle Casting"),
        ("Human Spider", "Grapple arm"),
        ("Armored suit", "Light armor"),
    ],
}
FOR_A_FIGHT = {
    *("Wired Reflexes 2", "Reaction Enhancers", "Aluminum Bone Lacing", "Dermal Plating 1"),
    *("Muscle Replacement 1", "Smartlink", "Cyberarm Gyromount"),
    *("Limb Armor", "Limb Agility", "Limb Strength"),
}


@cache
def sheet_of(game, seed, concept=""):
    return generate(game, seed, concept).sheet


def everyone(game, seeds):
    return [*(sheet_of(game, seed) for seed in seeds), *ready_made(game).values()]


def role_of(sheet):
    if sheet.document.game == "shadowfate":
        return sheet.document.build.archetype
    who = sheet.document.description.partition(" with ")[0]
    return who.split(maxsplit=2)[2]


def assert_no_wasted_pair(sheet):
    build, game = sheet.document.build, sheet.document.game
    used = (entry for entry, _ in sheet.gm_summary.uses)
    had = {entry.name for entry in used if entry.kind not in ("skill", "item")}
    had |= {pick.name for pick in (*build.gear, *getattr(build, "gadgets", ()))}
    had |= {"Sorcery"} & set(getattr(build, "skills", ()))
    assert [pair for pair in WASTED_PAIRS[game] if had.issuperset(pair)] == [], sheet.name


def only_text(build, catalogue):
    """Return the stunts that the dice do not know."""
    found = []
    for holder in (build, *getattr(build, "companions", ())):
        own = [pick for pick in holder.stunts if pick.composed or pick.text is not None]
        found += [pick.name for pick in own if not pick.composed or pick.composed.missing]
        taken = [catalogue.named("stunt", pick.name) for pick in holder.stunts if pick not in own]
        found += [stunt.name for stunt in taken if stunt.narrative]
    return found


@every_game
@BATCHES
def test_no_batch_of_twelve_repeats_a_first_name_or_has_a_role_three_times(game, seeds):
    sheets = [sheet_of(game, seed) for seed in seeds]
    for start in range(len(sheets) - 11):
        batch = sheets[start : start + 12]

        assert len({sheet.name.split()[0] for sheet in batch}) == 12
        assert max(Counter(map(role_of, batch)).values()) <= 2


@every_game
@pytest.mark.slow
@pytest.mark.parametrize("concept", ["troll", "not a mage", "without magic"])
def test_a_batch_of_ten_is_as_varied_with_a_concept_that_leaves_room(game, concept):
    batch = [sheet_of(game, seed, concept) for seed in range(33, 43)]

    assert len({sheet.name.split()[0] for sheet in batch}) == 10
    assert max(Counter(map(role_of, batch)).values()) <= 2


def test_heritages_have_enough_first_names_for_a_batch_and_share_none():
    lists = [set(heritage.given_names) for heritage in GAMES["socc"].catalogue.all(Heritage)]

    assert min(map(len, lists)) >= 12
    assert all(first.isdisjoint(second) for first, second in combinations(lists, 2))


@every_game
@BATCHES
def test_no_pick_cancels_or_repeats_another(game, seeds):
    for sheet in everyone(game, seeds):
        assert_no_wasted_pair(sheet)


@pytest.mark.parametrize(
    ("game", "concept"),
    [
        ("socc", "dwarf adept"),
        ("socc", "dwarf security guard"),
        ("shadowfate", "troll getaway driver"),
    ],
)
@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 20), marks=pytest.mark.slow)])
def test_nor_where_it_is_likeliest(game, concept, seeds):
    for seed in seeds:
        assert_no_wasted_pair(sheet_of(game, seed, concept))


@BATCHES
def test_no_limb_is_empty_and_no_implant_lacks_what_it_works_with(seeds):
    for sheet in everyone("shadowfate", seeds):
        hosts = [each for each in sheet.details.chrome.installed if each.picked.entry.hosts]
        had = {entry.name for entry, _ in sheet.gm_summary.uses}

        assert all(host.options for host in hosts), sheet.name
        assert "Smart" in had or "Smartlink" not in had
        assert "Full Auto" in had or "Cyberarm Gyromount" not in had
        assert sheet.armor.value <= 7


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 40), marks=pytest.mark.slow)])
def test_most_of_a_samurai_s_chrome_helps_in_a_fight(seeds):
    sheets = [sheet_of("shadowfate", seed, "street samurai") for seed in seeds]
    for sheet in (*sheets, ready_made("shadowfate")["lollipop"]):
        idle = [
            implant
            for implant in sheet.details.chrome.installed
            if FOR_A_FIGHT.isdisjoint(pick.name for pick in (implant.picked, *implant.options))
        ]
        points = sheet.details.ranks.of("Augmentation")

        assert points >= 2
        assert sum(implant.points for implant in idle) <= points / 3, sheet.name


@every_game
@BATCHES
def test_the_dice_know_every_stunt(game, seeds):
    for sheet in everyone(game, seeds):
        assert only_text(sheet.document.build, sheet.catalogue) == [], sheet.name


@cache
def half_narrative(game):
    """Return the catalogue with a random half of its stunts marked as narrative."""
    dice = Random(game)
    return Catalogue(
        entry.model_copy(update={"narrative": dice.random() < 0.5})
        if entry.kind == "stunt"
        else entry
        for entry in GAMES[game].catalogue
    )


def made_from(catalogue, game, concept):
    request = FinishRequest(0, concept)
    return GAMES[game].finish(GAMES[game].new_document(), catalogue, request).build


@every_game
@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.slow)])
def test_a_narrative_stunt_is_skipped_and_so_is_one_that_needs_it(game, step):
    catalogue = half_narrative(game)
    for role in catalogue.all(Role)[::step]:
        build = made_from(catalogue, game, role.name)

        assert len(build.stunts) >= 3
        assert only_text(build, catalogue) == [], role.name


@every_game
def test_a_narrative_stunt_is_taken_when_asked_for(game):
    catalogue = half_narrative(game)
    stunts = (entry for entry in catalogue if entry.kind == "stunt" and entry.narrative)
    stunt = next(each for each in stunts if each.skill == "Stealth" and not each.requires)

    assert stunt.name in [pick.name for pick in made_from(catalogue, game, stunt.name).stunts]


@pytest.mark.parametrize(
    ("might", "actions", "expected"), [(2, (), True), (3, (), False), (3, ("defend",), True)]
)
def test_a_stunt_is_idle_if_its_skill_is_no_better_than_the_usual_one(might, actions, expected):
    swap = SubstitutionEffect(
        effect="substitution",
        skill="Might",
        instead_of=("Fists", "Athletics"),
        when="up close",
        actions=actions,
    )
    stunt = (
        GAMES["socc"].catalogue.named("stunt", "Wrestler").model_copy(update={"effects": (swap,)})
    )
    ranks = {"Might": might, "Fists": 2, "Athletics": 4}

    assert is_idle(stunt, ranks.__getitem__, initiative=0) is expected
