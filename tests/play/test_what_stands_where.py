"""Which tab a button or a row of boxes stands on, and which ticks a form folds away."""

import pytest

from characters.sheets.page import SheetPage
from rules.engine.play.actions import skill_offer
from rules.games import GAMES
from rules.playing import actor_of
from rules.ready_made import ready_made
from tests.markup import text_of
from tests.play.pages import follow, part
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import hacker, sorcerer


def tabs_of(actor):
    return SheetPage(actor, panels=actor.panels()).tabs


def lines_named(sitting, name):
    """The tab, buttons and status of each line with this name."""
    return [
        (tab.key, [offer.label for offer in thing.offers], thing.item and thing.item.status)
        for tab in tabs_of(sitting.actor)
        for group in tab.groups
        for thing in group.things
        if thing.name == name
    ]


def test_an_items_button_is_on_its_own_line_until_it_is_used():
    sitting = Sitting(gear=["Smoke Grenades"])
    assert lines_named(sitting, "Smoke Grenades") == [("gear", ["Throw one"], "")]

    sitting.press("Throw one")

    assert lines_named(sitting, "Smoke Grenades") == [("gear", [], "Used this scene")]
    assert "abilities" not in [g.key for tab in tabs_of(sitting.actor) for g in tab.groups]


def test_a_programs_button_is_with_the_deck():
    sitting = Sitting("human-decker", deck={"name": "Sony CIY-720", "programs": ["Overclock"]})

    assert lines_named(sitting, "Overclock") == [("matrix", ["Overclock"], "")]


def test_a_reserve_is_on_the_tab_where_it_is_spent():
    def gauges(sitting):
        return [(tab.key, gauge.label) for tab in tabs_of(sitting.actor) for gauge in tab.gauges]

    assert gauges(sorcerer("Gather Mana", talisman=["Mana Battery"])) == [("magic", "Mana Battery")]
    assert gauges(hacker("Resonance Reserve")) == [("matrix", "Resonance")]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_tab_of_a_ready_made_lists_a_thing_twice(game):
    for sheet in ready_made(game).values():
        for tab in tabs_of(actor_of(sheet)):
            things = [thing for group in tab.groups for thing in group.things]
            names = [thing.name for thing in things if not (thing.row and thing.row.nested)]
            assert sorted(names) == sorted(set(names))


def test_a_bonus_to_any_skill_is_folded_and_a_skills_own_is_in_view():
    offer = skill_offer(Sitting("troll-samurai").actor, "Body")

    (asked,) = (each for each in offer.inputs if each.name == "bonuses")
    assert "+1 to overcome by strength (Troll)" in dict(asked.choices_in_view).values()
    assert "+2 to overcome glare (Flare Compensation)" in dict(asked.folded_choices).values()


def test_the_form_draws_folded_ticks_inside_a_closed_fold(group):
    page = follow(group.owner.open("sheet", group.add()), "Body")

    fold = page.root.find(".//*[@id='dock']//details")
    assert fold.get("open") is None
    assert "Bonuses to any skill" in text_of(fold)
    assert "glare" in text_of(fold)
    assert "by strength" not in text_of(fold)
    assert "by strength" in part(page, "dock")
