import pytest

from tests.rules.socc.play.heroes import SIX_SIDED, hacker, hero, item, refused, rolled


def run(*stunts, kind="Open", guards=(), **build):
    """Against a Great system."""
    details = {"system": "Tower", "kind": kind, "quality": 4, "countermeasures": list(guards)}
    return hacker(*stunts, **build).press("Hack a system", **details)


def hack(sitting, label, own=0, system=0, by="", **answers):
    return sitting.press(label, on=by, dice={"Computers": own, "System": system}, **answers)


def total(sitting):
    return rolled(sitting, "Computers").total


def fragility(sitting):
    return {aspect.text: aspect.is_boost for aspect in sitting.state.aspects.values()}


def test_sams_run():
    sam = run(kind="Secure", phases=[{"aspects": ["L33T Computer Skillz"]}])
    leet = {"roll": 1, "aspect": "L33T Computer Skillz"}

    hack(sam, "Gain access")
    assert (sam.state.run.has_access, sam.state.run.depth) == (True, 0)

    hack(sam, "Sneak toward the core", 1, -1)
    assert (total(sam), sam.state.run.depth) == (6, 3)

    hack(sam, "Sneak toward the core", -2, 2)
    assert (total(sam), rolled(sam, "System").total) == (4, 6)
    sam.invoke(**leet)
    assert (sam.state.run.depth, item(sam, "Tower").status) == (3, "Unnoticed")

    hack(sam, "Sneak toward the core", 2, 0)
    assert (total(sam), dict(item(sam, "Tower").facts)["Depth"]) == (7, "Core")

    hack(sam, "Manipulate the system", 1, 1, "Ghosting", words="Strobing Lights")
    assert fragility(sam) == {"Strobing Lights": True}

    hack(sam, "Manipulate the system", -2, 4, "Ghosting", words="It's raining in here!").invoke(
        **leet
    )
    assert (sam.hits(), sam.labels("Ghosting")) == ([("Stress", 3)], [])
    sam.press("Mark box 3")

    hack(sam, "Manipulate the system", 2, 0, "ICEbreaking", words="It's raining in here!").press(
        "Jack out"
    )
    assert fragility(sam) == {"Strobing Lights": True, "It's raining in here!": False}
    assert (sam.state.run, sam.state.marked("Stress"), sam.state.fate_points) == (None, {3}, 8)


def test_only_someone_with_computers_has_the_panel():
    assert "hacking" not in hero({"Guns": 5}).panels


@pytest.mark.parametrize(
    ("kind", "first"),
    [("Open", "Sneak toward the core"), ("Secure", "Gain access"), ("Closed", "Gain access")],
)
def test_access_comes_first_and_the_core_before_its_data(kind, first):
    assert run(kind=kind).labels("Ghosting") == [first]
    with refused("cannot be done now"):
        run(kind=kind).make({"move": "hack", "action": "steal", "approach": "Ghosting"})


def test_spin_helps_the_next_roll_only():
    sitting = hack(run(), "Sneak toward the core", 2)
    assert [
        total(hack(sitting, "Sneak toward the core", 0, 2)),
        total(hack(sitting, "Sneak toward the core")),
    ] == [6, 5]


def test_a_first_failure_alerts_and_a_second_pinpoints():
    sitting = hack(run(guards=["Eject"]), "Sneak toward the core", -2)
    assert (item(sitting, "Tower").status, sitting.hits()) == ("On alert", [])

    hack(sitting, "Sneak toward the core")

    assert (total(sitting), sitting.hits()) == (3, [("Stress", 1)])
    assert item(sitting, "Tower").status == "Pinpointed"


def test_stealth_mode_helps_to_ghost_in_and_ignores_the_alert():
    sitting = hack(run("Stealth Mode"), "Sneak toward the core", -3)
    assert total(hack(sitting, "Sneak toward the core", 4)) == 10
    assert (
        total(hack(sitting.press("Correct the numbers"), "Scan the system")) == 6
    )  # With spin, and not Stealth Mode.
    assert hack(sitting, "Scan the system", -2).state.run.is_pinpointed


def test_scanning_and_stealing_give_one_for_each_shift():
    sitting = run().press("Correct the numbers", depth=6)
    assert "2 facts" in hack(sitting, "Scan the system", 1).told
    assert "with 2 files" in hack(sitting, "Steal data", 1).press("Jack out").told


def test_searching_is_limited_by_computers():
    sitting = hero({"Investigation": 4, "Computers": 2}).press("Hack a system")
    sitting.press("Correct the numbers", depth=9, has_access=True).press(
        "Search for data", dice={"Investigation": 0}
    )
    assert rolled(sitting, "Investigation").total == 3


def test_icebreaking_wears_down_the_defenses_and_ends_ghosting():
    sitting = hack(run("Widget Crafting"), "Break the ICE", 3)
    assert (sitting.state.run.damage, sitting.state.run.depth) == (5, 0)
    assert (sitting.labels("Ghosting"), sitting.labels("ICE")) == (
        [],
        ["Break the ICE", "Crash the system"],
    )

    hack(sitting, "Break the ICE", -2)

    assert sitting.labels("ICE") == ["Steal data", "Manipulate the system", "Crash the system"]
    assert hack(sitting, "Steal data", -4).hits() == [("Stress", 2)]


def test_crashing_lowers_the_quality_and_brings_all_the_ic():
    sitting = hack(run().press("Correct the numbers", depth=6), "Crash the system", 1)
    assert sitting.labels("ICE") == ["Break the ICE", "Crash the system"]

    hack(sitting, "Crash the system", -1)

    assert (rolled(sitting, "System").total, sitting.state.run) == (2, None)


@pytest.mark.parametrize(("dice", "halved"), [(-3, False), (-4, True)])
def test_black_ic_halves_consequences_with_spin(dice, halved):
    (hit,) = hack(run(guards=["Black IC"]), "Break the ICE", dice).state.hits.values()
    assert (hit.amount, hit.halves_consequences) == (-dice - 1, halved)


def test_eject_locks_the_hacker_out_until_a_reset():
    sitting = hack(
        run(guards=["Eject"]).press("Correct the numbers", files=2), "Sneak toward the core", -4
    )

    assert (sitting.state.run, "corrupting" in sitting.told) == (None, True)
    with refused("locked out"):
        sitting.press("Hack a system", system="tower")
    assert sitting.press("Lift the lockout").press("Hack a system", system="Tower").state.run


def trapped(*stunts):
    return hack(run(*stunts, guards=["Trace and Trap"]), "Break the ICE", -4).press("Mark box 3")


def test_a_trap_has_to_be_fought_out_of():
    sitting = hack(trapped().press("End the scene"), "Fight your way out", 4)
    with refused("trapped"):
        sitting.make({"move": "jack out"})
    assert hack(sitting, "Fight your way out", -1).press("Jack out").state.run is None


def test_crashing_a_system_while_trapped_kills_all_but_the_firewalled():
    assert hack(trapped(), "Crash the system", 3).actor.way_out == "Dead"

    spared = hack(trapped("Firewalls"), "Crash the system", 3)
    assert (spared.actor.way_out, list(spared.state.harms)) == ("", ["severe"])


def in_vr(sitting, amount, *slots):
    (key,) = sitting.press("Take a hit", margin=amount, origin="hacking").state.hits
    return sitting.make({"move": "absorb", "hit": key, "slots": slots})


def test_firewalls_ease_each_hacking_consequence_once_on_jacking_out():
    sitting = in_vr(run("Firewalls"), 12, "mild", "moderate", "severe")
    assert len(sitting.state.harms) == 3

    sitting.press("Jack out").press("Hack a system").press("Jack out")

    assert (set(sitting.state.harms), sitting.state.marked("Stress")) == ({"mild", "moderate"}, {1})


def test_firewalls_need_the_lower_slot_free_and_leave_other_wounds():
    sitting = in_vr(run("Firewalls").press("Take a mild consequence"), 4, "moderate").press(
        "Jack out"
    )
    assert set(sitting.state.harms) == {"mild", "moderate"}
    assert set(in_vr(run(), 4, "moderate").press("Jack out").state.harms) == {"moderate"}


def test_firewalls_work_on_the_hit_that_ejected():
    sitting = hack(run("Firewalls", guards=["Eject"]), "Sneak toward the core", -4).press(
        "Absorb with a moderate consequence"
    )
    assert list(sitting.state.harms) == ["mild"]


@pytest.mark.parametrize(
    ("stunts", "way_out", "harms"), [([], "Taken out", []), (["Firewalls"], "", ["severe"])]
)
def test_being_taken_out_in_vr(stunts, way_out, harms):
    sitting = hack(run(*stunts), "Break the ICE", -4, 4).press("Be taken out")
    assert (sitting.actor.way_out, list(sitting.state.harms)) == (way_out, harms)
    assert sitting.state.run is None


def test_decompiling_and_resonance_set_dice():
    sitting = run("Technomancer", "Resonance Reserve")

    hack(
        sitting,
        "Sneak toward the core",
        2,
        sacrifice="Mild",
        consequence="Talks in binary",
        reserve=1,
    )

    assert (total(sitting), sitting.marked("Resonance")) == (7, {1})
    assert sitting.state.harms["mild"].text == "Talks in binary"
    sitting.press("Jack out").press("Roll", on="A quick task", dice={"Computers": 2}, reserve=2)
    assert total(sitting) == 7


def test_decompiling_with_six_sided_dice():
    dice = {"Plus die": 3, "Minus die": 2, "System": 0}
    sitting = run("Technomancer", rules=SIX_SIDED).press(
        "Sneak toward the core", dice=dice, sacrifice="Minus die"
    )
    assert (sitting.state.run.depth, sitting.hits()) == (4, [("Stress", 2)])


@pytest.mark.parametrize(("dice", "status", "left"), [(0, "Unnoticed", 0), (-1, "Pinpointed", 1)])
def test_an_iceman_sounds_the_alarm_unless_crashed_at_once(dice, status, left):
    sitting = hack(run().press("Add an ICeman", quality=2), "Fight", dice, -1)
    assert (item(sitting, "Tower").status, len(sitting.state.run.icemen)) == (status, left)
