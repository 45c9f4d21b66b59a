import pytest
from django.utils import timezone

from characters.edits import edit_character
from characters.models import Character
from rules.engine.operations import Add, Remove, Set
from tests.characters.wizard.pages import Tab, stored
from tests.markup import text_of


def offered(tab):
    return text_of(tab.by_id("undo")), text_of(tab.by_id("redo"))


def undo(tab):
    return tab.press(offered(tab)[0])


def redo(tab):
    return tab.press(offered(tab)[1])


def test_undo_and_redo_walk_through_every_step_across_reloads(player, make):
    character = make()
    states = [stored(character)]
    for label in ("Ork", "Elf", "Face"):
        Tab(player, character, "concept").press(label)
        states.append(stored(character))

    assert offered(Tab(player, character, "gear")) == ("Undo Set archetype to Face", "Redo")
    for state in reversed(states[:-1]):
        undo(Tab(player, character, "concept"))
        assert stored(character) == state
    assert offered(Tab(player, character, "gear")) == ("Undo", "Redo Set metatype to Ork")
    for state in states[1:]:
        redo(Tab(player, character, "concept"))
        assert stored(character) == state


def test_a_new_edit_clears_redo(player, make):
    tab = undo(Tab(player, make(), "concept").press("Ork")).press("Elf")

    assert offered(tab) == ("Undo Set metatype to Elf", "Redo")


def test_a_run_of_typing_in_one_field_is_one_step(player, make):
    character = make()
    before, tab = stored(character), Tab(player, character, "review")
    for path, text in [("name", "W"), ("name", "Wall"), ("notes", "a"), ("notes", "ab")]:
        tab.type(path, text).press()

    undo(tab)
    assert (stored(character).name, stored(character).notes) == ("Wall", "")
    undo(tab)
    assert stored(character) == before
    redo(tab)
    assert stored(character).name == "Wall"


def test_a_repeated_request_undoes_once(player, make):
    character = make()
    tab = Tab(player, character, "concept").press("Ork").press("Elf")
    form = tab.form(offered(tab)[0])

    player.post(tab.url, form)
    player.post(tab.url, form)

    assert stored(character).build.metatype == "Ork"


def test_undo_leaves_another_tabs_later_change_alone(player, make):
    character = make()
    first = Tab(player, character, "concept").press("Ork")
    second = Tab(player, character, "concept").press("Elf")

    undo(first)

    assert stored(character).build.metatype == "Elf"
    assert "That has changed since" in text_of(first.by_id("notices"))
    undo(undo(second))
    assert stored(character).build.metatype == "Troll"


def test_undoing_an_addition_does_not_take_what_another_tab_wrote_in_it(player, make):
    character = make(contacts=[])
    first = Tab(player, character, "contacts").press("Add a contact")
    name = f"build/contacts/{stored(character).build.contacts[0].id}/name"
    Tab(player, character, "contacts").type(name, "Wu").press()

    undo(first)

    assert stored(character).build.contacts[0].name == "Wu"


def test_text_sent_along_with_an_undo_is_kept(player, make):
    character = make()

    undo(Tab(player, character, "concept").press("Ork").type("name", "Wall"))

    assert (stored(character).name, stored(character).build.metatype) == ("Wall", "Troll")


def test_a_large_edit_is_one_step_even_if_validation_tidied_it(player, owner, make):
    character = make()
    before = stored(character)
    operations = [
        Set(path=("name",), old=before.name, new="Two\nlines"),
        Set(path=("build", "deck"), old=before.build.deck.model_dump(), new="A deck"),
        Add(path=("build", "knowledge"), item={"id": "new", "text": "Gangs"}),
        Remove(path=("build", "gear", "1")),
    ]
    edit_character(user=owner, character_id=character.id, operations=operations, label="Finish")
    after = stored(character)

    tab = Tab(player, character, "concept").press("Undo Finish")
    assert stored(character) == before
    redo(tab)
    assert stored(character) == after


@pytest.mark.parametrize(("step", "where"), [("gear", True), ("concept", False)])
def test_the_player_is_told_when_it_was_on_another_step(player, make, step, where):
    character = make()
    Tab(player, character, "concept").press("Ork")

    tab = undo(Tab(player, character, step))

    assert "Undone: set metatype to Ork." in tab.text
    assert ("That is on the Concept step." in tab.text) == where


def test_a_step_that_can_never_be_undone_does_not_bar_those_before_it(player, make):
    character = make()
    tab = Tab(player, character, "concept").press("Ork").type("name", "Wall").press()
    renamed = stored(character).model_dump(mode="json") | {"name": "Unlogged"}
    Character.objects.filter(pk=character.pk).update(data=renamed)

    undo(undo(tab))

    assert (stored(character).name, stored(character).build.metatype) == ("Unlogged", "Troll")


def test_undo_stops_at_a_hand_over(player, make):
    character = make()
    tab = Tab(player, character, "review").type("notes", "Secret").press().press("Undo Edit notes")
    Character.objects.filter(pk=character.pk).update(handed_at=timezone.now())

    redo(tab)

    assert stored(character).notes == ""
    assert offered(tab) == ("Undo", "Redo")
