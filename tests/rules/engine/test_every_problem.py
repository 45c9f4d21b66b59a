"""Every kind of problem has a fix that works, or a stated reason to have none."""

import ast

import pytest

from rules.engine.problems import Severity
from rules.games import GAMES
from tests.support import ROOT, advanced, case, draft, sheet_of, take

SORCERER = case("socc-sorcerer")["build"]
EYES, ARM, LEG = "Cybereyes (2 Slots)", "Obvious Full Arm", "Obvious Full Leg"
OWN = {"name": "New trick", "text": "+2 to juggle."}
ELF = {"text": "Tall", "race": "Elf"}

TO_CHOOSE = "Only the player can choose or write it."
FOR_THE_GM = "It is legal, and only tells the GM."
DIMS_ONLY = "It dims an option, and becomes a problem under another code."
WITHOUT_A_FIX = {
    "shadowfate": {
        **dict.fromkeys(["unspent", "same-skill", "own-mentor", "unlisted-subject"], TO_CHOOSE),
        **dict.fromkeys(["heavy-armor", "own-autosoft"], FOR_THE_GM),
        "refresh": DIMS_ONLY,
    },
    "socc": {
        **dict.fromkeys(["unspent", "same-skill", "missing"], TO_CHOOSE),
        **dict.fromkeys(["aspect", "prerequisite", "no-refresh", "unusual-skills"], FOR_THE_GM),
        "heavy-armor": FOR_THE_GM,
    },
}


def runner(archetype="Street Samurai", **build):
    return lambda: draft(metatype="Human", archetype=archetype, **build)


def chromed(*implants, rank=4):
    return runner(bought={"Augmentation": rank}, cyberware=list(implants))


def fitted(host, *options):
    return chromed({"name": host, "options": list(options)})


def adept(*powers):
    return runner("Adept", bought={"Special": 3}, powers=list(powers))


def rigger(**rig):
    return runner("Rigger", bought={"Special": 1}, rig=rig)


def hero(**build):
    return lambda: draft("socc", **build)


def phases(*aspects):
    return hero(phases=[{"aspects": list(each)} for each in aspects])


def gadget(*improvements, stunt="Personal Gadget", **details):
    device = {"name": "Rig", "stunt": stunt, "improvements": list(improvements), **details}
    return hero(stunts=[stunt], gadgets=[device])


def companion(stunt="Contact", times=1, **details):
    return hero(stunts=[stunt], companions=[{"name": "Rex", "stunt": stunt, **details}] * times)


def known(name, **changes):
    return lambda: sheet_of(name, **changes)


def troll_after(milestones, **changes):
    return lambda: advanced("troll-samurai", (milestones, changes))


def sorcerer_after(milestones, **changes):
    return lambda: advanced("socc-sorcerer", (milestones, changes))


SHADOWFATE = [
    ("unknown/unknown", runner(gear=["Ares Alfa"]), "Use Ares Alpha"),
    ("priorities/missing", runner(), "Use the suggested priorities"),
    ("priorities/missing", runner(priorities={"skills": "A", "magic": "E"}), "Give "),
    ("priorities/repeated", known("letter-used-twice"), "Give "),
    ("priorities/repeated", runner(priorities={"skills": "A", "magic": "A"}), "Give "),
    ("metatype/metatype", known("troll-at-priority-c"), "Swap Metatype and"),
    ("archetype/archetype", known("decker-at-resources-d"), "Swap Resources and"),
    ("archetype/wasted", runner(priorities={"magic": "A"}), "Give Magic the E"),
    (
        "choices/too-many",
        runner("Face", choices={"face_ranks": ["Contacts", "Lifestyle", "Etiquette"]}),
        "Keep only",
    ),
    ("choices/not-allowed", runner(choices={"samurai_skill": "Stealth"}), "Clear this choice"),
    ("choices/repeated", known("face-same-rank-twice"), "Keep only"),
    ("points/overspent", known("troll-samurai", bought={"Stealth": 1}), "Lower Intimidation to +0"),
    ("points/overspent", known("troll-samurai", bought={"Stealth": 3, "Athletics": 3}), "Lower "),
    ("cap/cap", runner(bought={"Stealth": 6}), "Lower Stealth to +4"),
    (
        "cap/cap",
        lambda: draft(
            house_rules={"skill_cap": 0}, metatype="Human", choices={"human_skill": "Stealth"}
        ),
        "Take the Human’s free ranks off Stealth",
    ),
    ("locked/locked", runner(bought={"Sorcery": 2}), "Lower Sorcery to +0"),
    ("pilot/too-many", runner(pilot=["Bikes"]), "Remove Bikes"),
    ("pilot/repeated", runner(pilot=["Bikes", "Bikes"]), "Remove the repeat"),
    ("magic/no-rank", runner("Adept"), "Raise Magic to +1"),
    ("magic/overspent", runner("Mage", spells=["Heal", "Stunbolt", "Fireball"]), "Remove Fireball"),
    ("magic/archetype", runner(spells=["Heal"]), "Remove Heal"),
    ("magic/repeated", runner("Mage", spells=["Heal", "Heal"]), "Remove Heal"),
    ("magic/family", adept("Light Body (1-3)", "Light Body (4-6)"), "Remove Light Body (4-6)"),
    ("magic/subject", adept({"name": "Improved Ability", "subject": "Body"}), "Remove Improved"),
    ("deck/archetype", runner(deck="Erika MCD-1"), "Discard the cyberdeck"),
    ("deck/rating", known("deck-above-rank"), "Switch to the"),
    ("deck/array", known("human-decker", deck={"array": {"attack": 9}}), "Assign the numbers"),
    ("deck/too-many", known("human-decker", deck={"programs": list("ABCDEFGHIJ")}), "Remove"),
    ("rig/archetype", runner(rig={"programs": ["A"]}), "Discard the rig"),
    ("rig/no-rank", runner("Rigger"), "Raise Rigger to +1"),
    ("rig/rating", rigger(console="Maersk Spider"), "Switch to the Scratch-Built Junk"),
    ("rig/price", known("rigger-limousine"), "Give up the vehicle"),
    ("rig/drone", rigger(vehicle="MCT Fly-Spy"), "Give up the vehicle"),
    ("rig/not-a-drone", rigger(drones=[case("dwarf-rigger")["build"]["rig"]["vehicle"]]), "Remove"),
    ("rig/too-many", rigger(drones=["MCT Fly-Spy"] * 2), "Remove MCT Fly-Spy"),
    ("rig/mount", rigger(drones=[{"name": "MCT Fly-Spy", "weapon": "AK-97"}]), "Take the gun off"),
    ("rig/too-many", rigger(programs=["A", "B"]), "Remove B"),
    ("rig/third-autosoft", rigger(autosofts=["Stealth"] * 3), "Remove the repeat"),
    ("cyberware/augmentation", runner("Face", cyberware=["Datajack"]), "Raise Augmentation to +1"),
    ("cyberware/availability", known("wired-reflexes-as-printed"), "Remove Wired Reflexes"),
    ("cyberware/essence", chromed(*[ARM, LEG] * 2, rank=1), "Remove"),
    ("cyberware/needs-host", chromed(EYES, "Image Link"), f"Fit it into {EYES}"),
    ("cyberware/limbs", chromed(ARM, ARM, ARM), f"Remove {ARM}"),
    ("cyberware/repeated", chromed("Datajack", "Datajack"), "Remove Datajack"),
    ("cyberware/grade", chromed("Data Lock 1", "Data Lock 2"), "Remove Data Lock 2"),
    ("cyberware/not-an-option", fitted(EYES, "Datajack"), "Remove Datajack"),
    ("cyberware/wrong-host", fitted(EYES, "Damper"), "Remove Damper"),
    ("cyberware/pair", fitted(LEG, "Hydraulic Jacks (1-3)"), "Remove Hydraulic Jacks"),
    ("cyberware/slots", fitted(EYES, "Ocular Drone", "Low-Light Vision"), "Remove Low-Light"),
    ("gear/price", known("squatter-in-armor"), "Raise Lifestyle"),
    ("gear/slots", runner(gear=["Sap"] * 12), "Remove Sap"),
    ("gear/augmentation", runner("Mage", gear=["Spurs"]), "Raise Augmentation to +1"),
    ("gear/unnamed", runner(gear=[{"price": 1, "availability": 0}]), "Remove the blank one"),
    ("aspects/too-many", runner(aspects=["A", "", "B", "C", "D"]), "Remove D"),
    ("aspects/codex", runner(aspects=["Honor"]), "Make “Honor” your codex"),
    ("aspects/mentor", runner(aspects=[{"text": "A", "mentor": "Bear"}]), "Take the mentor off"),
    ("aspects/second-mentor", runner("Mage", aspects=[{"mentor": "Bear"}] * 2), "Take the mentor"),
    ("aspects/mentor-unwritten", runner("Mage", aspects=[{"mentor": "Bear"}]), "Take the mentor"),
    ("stunts/prerequisite", runner(stunts=["Demon-Slayer"]), "Add Warmaster"),
    ("stunts/repeated", runner(stunts=["Warmaster"] * 2), "Remove the repeat"),
    ("stunts/unwritten", runner(stunts=[{"text": ""}]), "Remove the blank one"),
    ("stunts/too-many", known("six-stunts"), "Remove"),
    ("refresh/too-low", known("refresh-zero"), "Remove"),
    ("contacts/too-many", known("three-contacts-of-two"), "Raise Contacts"),
    ("knowledge/too-many", runner(knowledge=["A", "B", "C"]), "Remove C"),
    ("advancement/milestone", troll_after("epic"), "Take back advance 1"),
    ("advancement/metatype", troll_after("major", metatype="Ork"), "Take back: “Troll” → “Ork”"),
    (
        "advancement/priorities",
        troll_after("major", priorities={"skills": "C", "resources": "D"}),
        "Take back 2 changes",
    ),
    ("advancement/choices", troll_after("minor", aspects=["A", "B", "C"]), "Take back"),
    ("advancement/skill-points", troll_after("minor", bought={"Stealth": 1}), "Take back: Stealth"),
    (
        "advancement/swap-skills",
        troll_after("minor", bought={"Firearms": 2}),
        "Take back: Firearms",
    ),
    (
        "advancement/high-concept",
        lambda: advanced("troll-samurai", *(("minor", {"high_concept": text}) for text in "AB")),
        "Take back: “A” → “B”",
    ),
]

SOCC = [
    ("unknown/unknown", hero(skills={"Gunz": 5}), "Use Guns"),
    ("aspects/phases", phases(*[[]] * 6), "Remove this phase"),
    ("aspects/too-many", phases("ABC"), "Remove C"),
    ("aspects/tag-unwritten", phases([{"race": "Elf", "tradition": True}]), "Untag it"),
    ("race/second", phases([ELF, ELF]), "Untag Elf"),
    ("race/phase", phases(["Born"], [ELF]), "Tag “Born” as Elf"),
    ("pyramid/overfilled", hero(skills={"Guns": 5, "Art": 5}), "Move Art to Great (+4)"),
    (
        "pyramid/overfilled",
        hero(skills={"Guns": 5, "Art": 5, "Might": 5}),
        "Take Guns and Might out",
    ),
    ("pyramid/too-many", hero(languages=["Greek"]), "Remove Greek"),
    ("negative-skills/unfilled", hero(skills={"Art": -1}), "Take Art out"),
    ("negative-skills/negative-skills", hero(skills={"Sorcery": -1}), "Take Sorcery out"),
    ("sorcery/sorcery", known("socc-sorcery-without-tradition"), "Tag “"),
    ("sorcery/no-skill", hero(stunts=["Gather Mana"]), "Remove Gather Mana"),
    ("stunts/too-many", known("socc-seven-stunts"), "Remove"),
    ("stunts/repeated", hero(stunts=["Firewalls"] * 2), "Remove Firewalls"),
    ("stunts/subject", hero(stunts=[{"name": "Eldritch Skill", "subject": "Tea"}]), "Remove"),
    ("stunts/unwritten", hero(stunts=[{"text": ""}]), "Remove the blank one"),
    (
        "stunts/elements",
        hero(stunts=[{"name": "Headquarters", "elements": ["Expert Staff", "Utmost Secrecy"]}]),
        "Remove Utmost Secrecy",
    ),
    ("prerequisite/race", known("socc-massive-human"), "Remove Massive"),
    ("prerequisite/excluded", known("socc-firewalled-technomancer"), "Remove"),
    ("prerequisite/unmet", hero(stunts=["Stealth Mode"]), "Add Technomancer"),
    ("prerequisite/order", known("socc-each-others-prerequisite"), "Remove Architect of Death"),
    ("lores/cap", known("socc-lore-above-sorcery"), "Lower"),
    ("lores/overspent", known("socc-sorcerer", lores={"Reveal": 2}), "Lower Reveal to +1"),
    ("lores/unnamed", hero(own_lores=[""]), "Remove the blank one"),
    ("cyberware/grade", gadget(body_part="Arm"), "Choose Alphaware"),
    ("cyberware/stunt", gadget(stunt="Talisman", body_part="Arm"), "Clear its body part"),
    ("cyberware/interface", known("socc-bioware-smartlink"), "Do without the interface"),
    ("gadgets/stunt", hero(gadgets=["Drone"]), "Take Personal Gadget"),
    (
        "gadgets/takes",
        hero(stunts=["Custom Ride"], gadgets=[{"name": "Car", "stunt": "Custom Ride"}] * 2),
        "Remove Car",
    ),
    ("gadgets/overspent", known("socc-talisman-overfilled"), "Take Talisman again"),
    ("gadgets/overspent", gadget("Armed", stunt="Custom Ride"), "Remove Armed"),
    ("gadgets/kind", gadget("Blessed"), "Remove Blessed"),
    ("gadgets/needs-stunt", gadget("Unbelievable"), "Remove Unbelievable"),
    ("gadgets/flaw", gadget("Damage", "Damage"), "Remove Damage"),
    ("gadgets/weak", gadget(flaws=["Weak"]), "Remove that flaw"),
    ("gadgets/subject", gadget({"name": "Armed", "subject": "gun"}), "Pick Guns"),
    ("gadgets/useless", gadget("Mana Battery", stunt="Talisman"), "Take Gather Mana"),
    ("gadgets/unwritten", gadget({"text": ""}), "Remove the blank one"),
    ("gadgets/unnamed", hero(gear=[{"kind": "armor"}]), "Remove the blank one"),
    ("companions/stunt", companion("Firewalls"), "Remove Rex"),
    ("companions/takes", companion(times=2), "Take Contact again"),
    ("companions/too-many", companion("Compile Sprites", times=2), "Remove Rex"),
    ("companions/quality", known("socc-great-minions"), "Lower Quality to 2"),
    ("companions/stunt-limit", companion(advances={"Stunt": 3}), "Lower Stunt to 2"),
    ("companions/variable-summons-needs", companion(advances={"Variable Summons": 1}), "Raise"),
    ("companions/overspent", companion(advances={"Skilled": 4}), "Lower Skilled to 3"),
    ("companions/training", companion("Animal Companion"), "Raise Skilled to 2"),
    (
        "companions/training",
        companion("Animal Companion", advances={"Communication": 4}),
        "Lower Communication to 2, for Skilled",
    ),
    ("companions/overfilled", companion(skills={"Art": 1, "Guns": 1, "Might": 1}), "Take Guns and"),
    ("companions/must-know", companion("Sucker"), "Give it Resources"),
    ("companions/leads", companion(stunts=["Minions"]), "Remove Minions"),
    ("companions/no-advance", companion(stunts=["Firewalls"]), "Raise Stunt to 1"),
    ("advancement/later-aspects", hero(later_aspects=["A"]), "Remove the later aspects"),
    ("advancement/milestone", sorcerer_after("epic"), "Take back advance 1"),
    (
        "advancement/new-aspects",
        sorcerer_after("session", later_aspects=["A"]),
        "Take back: Added A",
    ),
    (
        "advancement/new-stunts",
        sorcerer_after("session", stunts=[*SORCERER["stunts"], OWN]),
        "Take back: Added New trick",
    ),
    (
        "advancement/stunt-swaps",
        sorcerer_after("advancement", stunts=SORCERER["stunts"][:-1]),
        "Take back: Gave up Astral Sight",
    ),
    (
        "advancement/skill-swaps",
        sorcerer_after("advancement", skills={"Guns": 2, "Stealth": 1}),
        "Take back: Stealth +2 → +1, Guns +1 → +2",
    ),
    (
        "advancement/aspect-swaps",
        sorcerer_after("advancement", phases=SORCERER["phases"][:3]),
        "Take back",
    ),
    ("advancement/race", sorcerer_after("session", phases=SORCERER["phases"][1:]), "Take back"),
    ("advancement/lores", sorcerer_after("session", lores={"Mind": 3}), "Take back: Mind +4 → +3"),
]
EXAMPLES = {"shadowfate": SHADOWFATE, "socc": SOCC}


@pytest.mark.parametrize(
    ("kind", "make_sheet", "label"),
    [
        pytest.param(*example, id=f"{game} {example[0]}")
        for game, examples in EXAMPLES.items()
        for example in examples
    ],
)
def test_the_obvious_fix_is_offered_and_removes_its_problem(kind, make_sheet, label):
    sheet = make_sheet()
    problem = next(p for p in sheet.problems if f"{p.rule}/{p.code}" == kind)

    fixes = GAMES[sheet.document.game].fixes(sheet, problem)

    wanted = [fix for fix in fixes if fix.label.startswith(label)]
    assert wanted, [fix.label for fix in fixes]
    assert problem not in take(sheet, wanted[0]).problems


def codes_in(game):
    """Return each code that the game's rules, or the engine's, give a problem or a fault."""
    codes = set()
    for path in (*(ROOT / "rules/engine").glob("*.py"), *(ROOT / "rules" / game).glob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
                if called in ("Fault", "allowance", *Severity):
                    codes.add(node.args[0].value)
    return codes | {"unspent", "cap"}


@pytest.mark.parametrize("game", GAMES)
def test_every_code_has_an_example_above_or_a_reason_to_have_no_fix(game):
    with_a_fix = {kind.partition("/")[2] for kind, _, _ in EXAMPLES[game]}

    assert codes_in(game) - with_a_fix == set(WITHOUT_A_FIX[game])
