"""What we added to the book's lists: that each entry works, is marked, and can be switched off."""

import re

import pytest

from characters.exchange.formats.listings import export_lists
from rules.engine.ruleset import Homebrew, RuleSet
from rules.finishing import generate
from rules.games import GAMES, evaluate_under
from rules.playing import actor_of
from rules.shadowfate.entries.abilities import Mentor
from rules.shadowfate.entries.equipment import Autosoft, Item, Program, Vehicle, Weapon
from rules.shadowfate.play.shop_items import stock
from tests.rules.sitting import Sitting
from tests.support import document_of, errors, mostly_slow, option, options, sheet_of, take

GAME = GAMES["shadowfate"]
CATALOGUE = GAME.catalogue
OFF = {"our_additions": False}
KINDS = (Item, Program, Mentor, Autosoft)
ENTRIES = {entry.key: entry for kind in KINDS for entry in CATALOGUE.all(kind)}
ARMED = {"name": "GM-Nissan Doberman", "weapon": "AK-97"}


def holder(kind, *names):
    """A character who can roll all that entries of this kind name, and has only these of them."""
    if kind is Item:
        return Sitting("elf-mage", gear=list(names))
    if kind is Mentor:
        return Sitting("elf-mage", aspects=[{"text": "A", "mentor": name} for name in names])
    software = {"autosofts": [], "programs": [], f"{kind.kind}s": list(names)}
    return Sitting("dwarf-rigger", rig=software | {"drones": [ARMED]})


def offered(sitting):
    """Each bonus, substitution and button on offer, and each roll that a drone can make."""
    actor, found = sitting.actor, set()
    for skill in (*actor.skills, "Firewall"):
        found |= {(skill, bonus.amount, bonus.when) for bonus in actor.bonuses(skill).values()}
        found |= {(skill, swap.skill) for swap in actor.substitutions(skill).values()}
    found |= {(offer.title, offer.label) for offer in sitting.offers() if "stunt" in offer.move}
    for item in sitting.panels["vehicles"].items if actor.details.rig.drones else ():
        tasks = (asked for offer in item.offers for asked in offer.inputs if asked.name == "task")
        found |= {*item.facts, *(choice for asked in tasks for choice in asked.choices)}
    return found


def outcomes(sitting):
    """The numbers from a bad run in the Matrix, on which programs act unasked."""
    sitting.press("Jack in", mode="Cold VR")
    for dice in (4, -4):
        sitting.press("Hack by force", dice={"Cracking": dice}, purpose="Attack", system=3)
        yield sitting.report.lines[-2:], sitting.state.link.overwatch
    sitting.press("Defend in the Matrix", dice={"Firewall": -4}, system=5, has_biofeedback="1")
    yield sitting.hits()
    yield (
        sitting.press("Get link-locked").press("Jack out", dice={"Breaking free": -4}).report.rolls
    )
    yield sitting.press("Get dumped", dice={"Dumpshock": 0}).report.rolls
    yield sitting.actor.sheet.section["rig"].note


QUICK = "item/medkit item/lighter program/shell mentor/snake autosoft/evasion"


@pytest.mark.parametrize("key", mostly_slow(ENTRIES, *QUICK.split()))
def test_each_entry_changes_a_number_or_an_offer_unless_it_is_narrative(key):
    entry = ENTRIES[key]
    having, lacking = holder(type(entry), entry.name), holder(type(entry))

    gained = offered(having) - offered(lacking)

    assert bool(gained or getattr(entry, "boosts", None)) != entry.narrative
    assert len(gained) >= len(entry.effects)
    if getattr(entry, "boosts", None) and not gained:
        assert list(outcomes(having)) != list(outcomes(lacking))
    words = getattr(entry, "advantage", entry.text)
    promised = set(re.findall(r"\+(\d) ([A-Z]\w+)", words))
    given = {(str(each[1]), each[0].split()[0]) for each in gained}
    assert promised <= given


def test_a_narrative_entry_promises_no_number_and_any_other_has_data():
    for entry in ENTRIES.values():
        data = [getattr(entry, field, None) for field in ("effects", "boosts", "defends", "task")]
        assert any(data) != entry.narrative, entry.name
        assert not (entry.narrative and re.search(r"\d|[Oo]nce per", entry.text)), entry.name


def test_the_lists_have_their_sizes_and_all_of_them_is_ours():
    ours = {kind: sum(e.is_ours for e in CATALOGUE.all(kind)) for kind in (*KINDS, Weapon, Vehicle)}

    assert ours == {Item: 41, Program: 24, Mentor: 12, Autosoft: 0, Weapon: 8, Vehicle: 9}


def test_only_the_best_piece_of_gear_counts():
    sitting = holder(Item, "Medkit", "Trauma Patches")
    bonuses = [bonus.label for bonus in sitting.actor.optional_effects.bonuses("Biotech")]

    roll = sitting.roll("Biotech", 0, bonuses=bonuses).report.rolls[0]

    assert (len(bonuses), roll.total) == (2, sitting.actor.rating("Biotech") + 2)
    still_offered = {bonus.source for bonus in sitting.actor.bonuses("Biotech").values()}
    assert still_offered & {"Medkit", "Trauma Patches"} == {"Medkit"}


def test_smoke_can_be_thrown_once_in_a_scene():
    sitting = holder(Item, "Smoke Grenades").press("Throw one")

    assert [(a.text, a.free_invokes) for a in sitting.state.aspects.values()] == [
        ("Thick Smoke", 1)
    ]
    assert "Throw one" not in sitting.labels()


HOLDERS = {
    "item/lockpicks": ("elf-mage", {"gear": ["Lockpicks"]}),
    "weapon/gas-grenade": ("elf-mage", {"gear": ["Gas Grenade"]}),
    "mentor/bear": ("elf-mage", {"aspects": [{"text": "A", "mentor": "Bear"}, "B", "C"]}),
    "program/sneak": ("human-decker", {"deck": {"programs": ["sneak"]}}),
    "program/swarm": ("dwarf-rigger", {"rig": {"programs": ["Swarm"]}}),
    "vehicle/steel-lynx": ("dwarf-rigger", {"rig": {"drones": ["Steel Lynx"]}}),
}


@pytest.mark.parametrize("key", HOLDERS)
def test_an_addition_is_marked_and_with_the_switch_off_is_an_error_with_two_fixes(key):
    name, changes = HOLDERS[key]
    allowed, sheet = sheet_of(name, **changes), sheet_of(name, OFF, **changes)

    (row,) = (row for section in allowed.sections for row in section.rows if row.is_ours)
    assert row.name == CATALOGUE.named(*key.split("/")).name
    assert row.note.casefold().endswith("ours")
    assert (errors(allowed), errors(sheet)) == ([], [f"banned/{key}"])
    fixes = GAME.fixes(sheet, sheet.blocking[0])
    assert [fix.label.split()[0] for fix in fixes] == ["Switch", "Remove"]
    assert all(take(sheet, fix).legal for fix in fixes)
    assert len(GAME.fixes(sheet, sheet.blocking[0], may_set_house_rules=False)) == 1


@pytest.mark.parametrize(
    ("name", "picker", "about"),
    [
        ("elf-mage", "gear", ""),
        ("elf-mage", "mentor", "0"),
        ("human-decker", "program", ""),
        ("dwarf-rigger", "rig_program", ""),
        ("dwarf-rigger", "drone", ""),
    ],
)
def test_pickers_offer_our_additions_only_with_the_switch_on(name, picker, about):
    def has_ours(rules):
        return any(
            o.entry and o.entry.is_ours for o in options(sheet_of(name, rules), picker, about)
        )

    assert (has_ours({}), has_ours(OFF)) == (True, False)


def test_the_shop_sells_our_additions_only_with_the_switch_on():
    on, off = (stock(actor_of(sheet_of("elf-mage", rules))) for rules in ({}, OFF))

    assert set(on) - set(off) == {e.key for e in CATALOGUE if e.is_ours and hasattr(e, "price")}
    assert {"item/medkit", "item/commlink", "item/fake-sin"} <= set(on)


@pytest.mark.parametrize("concept", mostly_slow(["rigger", "decker", "mage", "samurai"], "rigger"))
def test_the_generator_takes_none_with_the_switch_off(concept):
    for seed in range(3):
        sheet = generate("shadowfate", seed, concept, RuleSet(house_rules=OFF)).sheet

        assert sheet.legal
        assert not any(entry.is_ours for entry, _ in sheet.gm_summary.uses)


def test_a_ban_outlasts_the_switch():
    document = document_of("elf-mage", OFF, gear=["Medkit"])
    sheet = evaluate_under(document, RuleSet(bans=("item/medkit",)))

    assert [fix.label for fix in GAME.fixes(sheet, sheet.blocking[0])] == ["Remove Medkit"]


def test_what_players_and_gms_wrote_under_these_names_is_still_theirs():
    fields = {"slug": "x", "name": "Gas Grenade", "text": "A dud.", "price": 1, "availability": 0}
    own = {"name": "Medkit", "price": 1, "availability": 0}
    aspects = [{"text": "A", "mentor": "Boar"}, "B", "C"]
    document = document_of("elf-mage", OFF, gear=["Gas Grenade", own], aspects=aspects)

    sheet = evaluate_under(document, RuleSet(homebrew=(Homebrew(kind="item", fields=fields),)))

    assert sheet.legal
    assert [(row.name, row.is_ours) for row in sheet.section["gear"].rows] == [
        ("Gas Grenade", False),
        ("Medkit", False),
    ]


def test_a_picked_program_is_stored_as_its_name_and_taken_once():
    sheet = sheet_of("human-decker", deck={"programs": []})

    sheet = take(sheet, option(sheet, "program", "Sneak"))

    (stored,) = sheet.document.model_dump()["build"]["deck"]["programs"]
    assert stored == {"id": stored["id"], "text": "Sneak"}
    assert option(sheet, "program", "Sneak").reasons == ("A second copy adds nothing",)


@pytest.mark.parametrize(
    ("drone", "gun", "rules", "expected"),
    [
        ("GM-Nissan Doberman", "Ares Alpha", {}, []),
        ("Steel Lynx", "Stoner-Ares M202", {}, []),
        ("GM-Nissan Doberman", "Ingram Valiant", {}, ["rig/mount"]),
        ("Steel Lynx", "Katana", {}, ["rig/mount"]),
        ("Steel Lynx", "Fragmentation Rocket", {}, ["rig/mount"]),
        ("MCT Fly-Spy", "AK-97", {}, ["rig/mount"]),
        ("GM-Nissan Doberman", "AK-97", OFF, ["rig/mount"]),
        ("GM-Nissan Doberman", "Ares Desert Strike", {}, ["rig/price"]),
        ("Steel Lynx", "RPK HMG", {}, ["rig/availability"]),
        ("Steel Lynx", "Zap gun", {}, ["unknown/unknown"]),
    ],
)
def test_what_a_mount_holds(drone, gun, rules, expected):
    sheet = sheet_of("dwarf-rigger", rules, rig={"drones": [{"name": drone, "weapon": gun}]})

    assert errors(sheet) == expected
    for problem in sheet.blocking:
        mended = take(sheet, GAME.fixes(sheet, problem)[0])
        assert mended.legal
        assert [pick.name for pick in mended.details.rig.drones] == [drone]


def test_a_banned_gun_is_banned_on_a_mount_too():
    document = document_of("dwarf-rigger", rig={"drones": [ARMED]})

    assert errors(evaluate_under(document, RuleSet(bans=("weapon/ak-97",)))) == [
        "banned/weapon/ak-97"
    ]


def test_exports_carry_the_mark():
    lists, _ = export_lists(holder(Item, "Lighter").actor)

    facts = {item.name: item.facts for listed in lists for item in listed.items}
    assert facts["Lighter"] == ("Ours",)


def test_homebrew_takes_the_place_of_an_addition_of_its_name():
    fields = {"slug": "kit", "name": "Medkit", "text": "The GM's.", "price": 1, "availability": 1}
    ruleset = RuleSet(homebrew=(Homebrew(kind="item", fields=fields),))

    sheet = evaluate_under(sheet_of("troll-samurai").document, ruleset)

    medkits = [item for item in sheet.catalogue.all(Item) if item.name == "Medkit"]
    assert [item.text for item in medkits] == ["The GM's."]
