"""Money. Null Pointer lives a Middle lifestyle: +2, four wealth boxes and 5,000¥ a month."""

import pytest

from rules.engine.play.playing import read_move
from rules.engine.refused import Refused
from rules.engine.ruleset import Homebrew, RuleSet
from rules.games import catalogue_under, evaluate
from rules.shadowfate.play.cash import ledger_lines
from rules.shadowfate.prices import price_of
from tests.rules.sitting import Sitting
from tests.support import sheet_of

AK, BIKE = "weapon/ak-97", "vehicle/harley-scorpion"  # Prices 3 and 5.


def shopper(variant="basic", marked=(), **changes):
    sitting = Sitting("human-decker", {"shopping": variant}, **changes)
    for box in marked:
        sitting.make({"move": "box", "gauge": "Wealth", "box": box, "marked": True})
    return sitting


def buy(sitting, item, dice=0, **answers):
    return sitting.press("Buy", dice={"Buying": dice}, item=item, **answers)


def gear(sitting):
    return [pick.name for pick in sitting.actor.details.build.gear]


def for_sale(sitting, shelf):
    options = next(sitting.offers("The market")).pick.options()
    return [option.key for option in options if option.group == shelf and not option.reasons]


def test_the_books_prices_and_its_faces_contacts():
    face = sheet_of("human-face").details

    assert [price_of(nuyen) for nuyen in (50, 4000, 100, 101)] == [1, 4, 1, 2]
    assert (face.ranks.of("Contacts"), face.contacts.total.whole) == (2, 8)


def test_the_ledger_gives_reasons_and_a_payment_can_be_undone_after_others():
    sitting = (
        shopper()
        .press("Pay this runner", amount=8000, reason="Docks")
        .press("Spend cash", amount=300)
    )
    assert ledger_lines(sitting.actor) == [
        "−300¥ Expenses",
        "+8,000¥ Pay: Docks",
        "+5,000¥ Starting cash",
    ]

    sitting.undo(0)

    assert sitting.actor.figures() == {"Cash": "4,700¥"}
    with pytest.raises(Refused, match="you have 4,700¥"):
        sitting.press("Spend cash", amount=4701)
    assert sitting.press("Correct the total", "Cash", amount=9).cash == 9


def test_the_ledger_never_fills_up():
    sitting = shopper()
    for day in range(110):
        sitting.make({"move": "cash", "way": "in", "amount": 1, "reason": f"Day {day}"})

    assert (sitting.cash, ledger_lines(sitting.actor)[0]) == (5110, "+1¥ Day 109")


def test_only_the_gm_pays_and_can_pay_the_whole_party():
    sitting = shopper()
    book = sitting.actor.playbook
    payday = next(
        o for o in book.party_offers(sitting.actor.house_rules) if o.label == "Pay everyone"
    )

    assert sitting.send(payday, amount=1000).cash == 6000
    with pytest.raises(Refused, match="Only the GM"):
        read_move(book.moves, {"move": "pay", "amount": 1}, as_gm=False)


@pytest.mark.parametrize(
    ("dice", "owned", "marked"),
    [(2, ["AK-97"], set()), (0, ["AK-97"], {4}), (-1, ["AK-97"], {3, 4}), (-2, [], {1})],
)
def test_basic_buying_by_outcome(dice, owned, marked):
    sitting = buy(shopper(), AK, dice)

    assert (gear(sitting), sitting.state.marked("Wealth")) == (owned, marked)


def test_with_no_box_left_the_roll_is_at_0_and_consequences_pay():
    sitting = buy(shopper(marked=(1, 2, 3, 4)), AK, 3)
    assert list(sitting.state.harms) == ["mildwealth", "moderatewealth"]

    assert "deal is off" in buy(sitting, AK, 3).told
    assert gear(sitting) == ["AK-97"]


def test_the_alternative_needs_no_roll_up_to_the_highest_free_box():
    assert not buy(shopper("alternative", marked=[4]), AK).report.rolls
    assert buy(shopper("alternative", marked=[3, 4]), AK).report.rolls[0].total == 2


@pytest.mark.parametrize(("dice", "hits"), [(3, [("Wealth", 1)]), (4, [])])
def test_the_alternative_costs_1_stress_on_a_tie(dice, hits):
    sitting = buy(shopper("alternative"), BIKE, dice)

    assert (gear(sitting), sitting.hits()) == (["Harley Scorpion"], hits)


def test_a_failure_in_the_alternative_can_be_paid_with_stress_and_a_consequence():
    sitting = buy(shopper("alternative"), BIKE, 1)
    assert gear(sitting) == []

    sitting.press("Buy it on credit")

    assert (gear(sitting), sitting.hits()) == (["Harley Scorpion"], [("Wealth", 2)])
    assert list(sitting.state.harms) == ["mildwealth"]


def test_finding_is_contacts_against_availability_which_has_no_limit_in_play():
    sitting, whip = shopper(), "weapon/monofilament-whip"

    assert not sitting.press("Find a seller", dice={"Contacts": 4}, item=whip).state.leads
    sitting.invoke().press("Buy", "Monofilament", {"Buying": 4})

    assert (gear(sitting), sitting.state.leads) == (["Monofilament Whip"], {})


def test_an_item_of_ones_own_can_be_bought_and_shows_on_the_played_sheet():
    sitting = shopper()
    sitting.press(
        "Buy something not listed", called="Tin Coat", kind="armor", armor=3, is_free=True
    )

    played = evaluate(sitting.actor.base.document)

    assert played.armor.whole == 3
    assert sitting.records[-1].change == "Got Tin Coat"


def test_implants_obey_augmentation_points_and_slots():
    sitting = shopper()  # 0.75 of 1 Augmentation point is taken.
    assert "cyberware/wired-reflexes-2" not in for_sale(sitting, "Implants")

    buy(sitting, "cyberware/cybereyes-2-slots", is_free=True)
    buy(sitting, "cyberware/ocular-drone in Cybereyes (2 Slots)", is_free=True)

    with pytest.raises(Refused, match="none left"):
        buy(sitting, "cyberware/commlink")
    with pytest.raises(Refused, match="0 free"):
        buy(sitting, "cyberware/smartlink in Cybereyes (2 Slots)")


def test_a_deck_can_be_changed_for_another_of_its_rating():
    sitting = shopper(bought={"Special": 2}, deck={"name": "Renraku Tsurugi"})

    assert list(for_sale(sitting, "Decks and consoles")) == ["cyberdeck/novatech-navigator"]
    buy(sitting, "cyberdeck/novatech-navigator", is_free=True)
    assert sitting.actor.details.deck.model.name == "Novatech Navigator"


def test_homebrew_is_for_sale_and_what_is_barred_is_not():
    fields = {"slug": "rain-coat", "name": "Rain Coat", "text": "Dry.", "armor": 3}
    brew = Homebrew(kind="armor", fields=fields | {"price": 1, "availability": 0})
    sheet = sheet_of("human-decker")
    today = catalogue_under("shadowfate", RuleSet(bans=(AK, "keyword/forbidden"), homebrew=(brew,)))
    sitting = Sitting(evaluate(sheet.document, today))

    assert buy(sitting, "armor/rain-coat").actor.sheet.armor.whole == 3
    assert {AK, "weapon/ares-alpha"} & set(for_sale(sitting, "Guns")) == set()
    with pytest.raises(Refused, match="not for sale"):
        buy(sitting, AK)


def test_trading_down_is_free_level_takes_a_roll_and_up_is_refused():
    sitting = shopper(gear=["AK-97"])

    with pytest.raises(Refused, match="worth as much"):
        sitting.press("Trade an item", item=BIKE)
    assert gear(sitting.press("Trade an item", dice={"Haggling": -1}, item="weapon/katana")) == [
        "AK-97"
    ]
    assert gear(sitting.press("Trade an item", dice={"Haggling": 0}, item="weapon/katana")) == [
        "Katana"
    ]
    assert gear(sitting.press("Trade an item", item="weapon/knife")) == ["Knife"]
    assert not sitting.report.rolls


def test_what_is_lost_leaves_the_sheet():
    sitting = Sitting("troll-samurai").press("Lose something", thing="Armor Jacket")
    sitting.press("Lose something", thing="Doc Halloran (contact)")

    assert sitting.actor.sheet.armor.whole == 3
    assert sitting.actor.details.build.contacts == []


@pytest.mark.parametrize(("dice", "invokes"), [(-1, []), (1, [1]), (3, [2])])
def test_gear_on_hand_is_an_advantage_for_the_scene(dice, invokes):
    sitting = shopper().press(
        "Roll to have it with me", dice={"Lifestyle": dice}, called="Flash", price=2
    )

    assert [aspect.free_invokes for aspect in sitting.state.aspects.values()] == invokes
    assert not sitting.press("End the scene").state.aspects


def test_upkeep_pays_whole_months_and_a_troll_pays_double():
    troll = (
        Sitting("troll-samurai").press("Pay this runner", amount=7000).press("Pay upkeep", months=3)
    )

    assert (troll.cash, list(troll.state.harms)) == (1000, ["mildwealth"])


def test_wealth_boxes_clear_between_sessions_only_for_those_who_keep_up():
    assert not shopper(marked=[4]).press("Pay upkeep").press("End the session").state.marks

    behind = shopper(marked=[4]).press("Pay upkeep", months=2).press("End the session")
    assert behind.state.marked("Wealth") == {4}

    with pytest.raises(Refused, match="That takes 5,000¥"):
        behind.press("Pay off the debt")
    behind.press("Pay this runner", amount=6000).press("Pay off the debt").press("End the session")
    assert (behind.cash, behind.state.harms, behind.state.marks) == (1000, {}, {})


def test_a_fourth_unpaid_month_drops_the_lifestyle_and_clears_only_debts():
    sitting = shopper().press("Take a mild consequence", text="Cut").press("Pay upkeep", months=4)
    assert sitting.actor.details.lifestyle.name == "Middle"

    sitting.press("Pay upkeep")

    assert (sitting.actor.details.lifestyle.name, sitting.cash) == ("Low", 4000)
    assert (sitting.actor.gauge("Wealth").boxes, list(sitting.state.harms)) == (2, ["mild"])


def test_the_fall_ends_on_the_streets():
    sitting = shopper()

    falls = [
        (
            sitting.press("Pay upkeep", months=24).actor.details.lifestyle.name,
            sitting.cash,
        )
        for _ in range(4)
    ]

    assert falls == [("Low", 4000), ("Squatter", 1000), ("Streets", 0), ("Streets", 0)]
    assert sitting.actor.rating("Lifestyle") == -1


def test_finding_and_trading_offer_something_from_the_catalogue():
    sitting = shopper(gear=["AK-97"])

    assert "(Synth)Leather" in sitting.press("Find a seller").told
    assert "(Synth)Leather" in sitting.press("Trade an item").told
