import pytest
from django.urls import reverse

from campaigns.models import Campaign
from characters.edits import edit_character
from characters.models import Character, Edit
from characters.quickstart.additions import list_additions
from rules.engine.comparison import compare
from rules.engine.operations import Set
from rules.games import GAMES, load_document
from tests.group import Page, Person, fresh
from tests.support import HOSTILE, document_of, draft, sheet_of

pytestmark = pytest.mark.django_db
ADD = "Add all this"


@pytest.fixture
def carol():
    return Person("carol")


def start(person, document):
    return Character.objects.create(owner=person.user, data=document.model_dump(mode="json"))


def blank(person, game="shadowfate", name="", **build):
    build = dict(GAMES[game].starting_build) | build
    return start(person, load_document({"game": game, "name": name, "build": build}))


def links_on(page):
    return [link.get("href").partition("#")[0] for link in page.root.iter("a")]


def rename(person, character, name):
    change = Set(path=("name",), old=fresh(character).document.name, new=name)
    edit_character(user=person.user, character_id=character.id, operations=[change])


@pytest.mark.parametrize("game", GAMES)
def test_the_preview_changes_nothing_and_applying_it_twice_is_one_edit(carol, game):
    character = blank(carol, game)
    page = carol.open("finish", character, seed=5)
    assert fresh(character).data == character.data

    page.press(ADD)
    landed = page.press(ADD)

    sheet = fresh(character).sheet
    assert sheet.legal
    assert [edit.label for edit in Edit.objects.all()] == ["Finish for me"]
    assert landed.response.wsgi_request.path == reverse("step", args=[character.id, "review"])
    added = [sheet.name, *(a.text for a in sheet.aspects), *(row.name for row in sheet.stunts)]
    assert [words for words in added if words not in page.text] == []


def test_additions_are_worded_plainly_and_explained():
    whole = sheet_of("troll-samurai")
    additions = list_additions(compare(draft(), whole).choices, whole)
    explained = {addition.new_value: addition.detail for addition in additions}

    assert {f"Name: {whole.name}", "Firearms +4"} <= set(explained)
    assert explained[whole.stunts[0].name] == whole.stunts[0].text != ""


def test_a_reload_repeats_a_suggestion_and_a_seed_gives_another(carol):
    character = blank(carol)
    again = [carol.open("finish", character).text for _ in range(2)]
    seeded = [carol.open("finish", character, seed=seed).text for seed in (1, 2)]

    assert again[0] == again[1]
    assert seeded[0] != seeded[1]


def test_a_concept_steers_it_around_the_players_choices(carol):
    character = blank(carol, name=HOSTILE, metatype="Dwarf")
    page = carol.open("finish", character, seed=1, concept="elf decker")
    page.press(ADD)

    assert page.root.find(".//img") is None
    assert (fresh(character).sheet.concept, str(fresh(character))) == ("Dwarf Decker", HOSTILE)


def test_the_first_step_covers_the_name_and_high_concept_and_no_other_step(carol):
    character = blank(carol)
    landed = carol.open("finish", character, step="concept", seed=1).press(ADD)

    document = fresh(character).document
    filled = {
        key for key, value in document.build if value != getattr(character.document.build, key)
    }
    assert filled == {"metatype", "archetype", "high_concept"}
    assert document.name
    assert landed.response.wsgi_request.path == reverse("step", args=[character.id, "concept"])


@pytest.mark.parametrize("name", ["", "Quill"], ids=["a field that it fills", "another field"])
def test_a_draft_that_changed_meanwhile_gets_a_fresh_preview(carol, name):
    character = blank(carol, name=name)
    page = carol.open("finish", character, seed=1)
    rename(carol, character, "Second Thoughts")

    again = page.press(ADD)

    assert "nothing was added" in again.text
    assert fresh(character).document.build == character.document.build
    again.press(ADD)
    assert (str(fresh(character)), fresh(character).sheet.legal) == ("Second Thoughts", True)


def test_a_damaged_form_adds_nothing(carol):
    page = carol.open("finish", blank(carol), step="concept").press(ADD, suggestion="torn")

    assert "The form was damaged" in page.text
    assert not Edit.objects.exists()


def test_choices_in_the_way_are_named_with_a_link_to_their_step(carol):
    character = start(carol, document_of("troll-at-priority-c"))
    page = carol.open("finish", character)
    [error] = character.sheet.with_severity("error")

    assert "In the way" in page.text
    assert error.message in page.text
    [link] = page.root.find(".//ul[@class='problems']").iter("a")
    assert error.message in Page(carol.client, carol.client.get(link.get("href"))).text


def test_a_step_that_is_full_has_nothing_to_add(carol):
    page = carol.open("finish", start(carol, document_of("troll-samurai")), step="priorities")

    assert "Nothing to add" in page.text
    assert ADD not in page.text


def test_a_step_that_waits_for_an_earlier_one_says_so(carol):
    character = blank(carol, metatype="Elf", archetype="Face")
    page = carol.open("finish", character, step="ranks", seed=1)

    assert "An earlier step comes first" in page.text
    assert reverse("step", args=[character.id, "priorities"]) in links_on(page)


def test_it_follows_the_campaigns_rules_and_refuses_a_preview_from_before_they_changed(group):
    character = group.add(stunts=[])
    stale = group.owner.open("finish", character, seed=1)
    Campaign.objects.update(rules={"house_rules": {"max_stunts": 1}})

    again = stale.press(ADD)
    assert fresh(character).document.build.stunts == []

    again.press(ADD)
    assert len(fresh(character).document.build.stunts) == 1


def test_a_waived_error_is_not_in_the_way(group):
    character = group.add("troll-at-priority-c")
    assert "In the way" in group.owner.open("finish", character).text

    group.submit(character, reason="For the story.")
    group.decide(character)

    assert "In the way" not in group.owner.open("finish", character).text


def test_bad_addresses(carol):
    character = blank(carol)

    assert carol.open("finish", character, step="nowhere").status == 404
    assert carol.open("finish", character, step="house-rules").status == 404
    assert "Enter a whole number" in carol.open("finish", character, seed="x").text


def test_only_its_player_may_apply_it(group):
    url, form = group.owner.open("finish", group.add(stunts=[])).request(ADD)

    assert group.gm.client.post(url, form).status_code == 403
    assert Person().client.post(url, form).status_code == 404
    assert not Edit.objects.exists()


def test_one_step_lists_unknown_words_but_not_those_left_for_later_steps(carol):
    page = carol.open("finish", blank(carol), step="aspects", concept="grumpy, with a katana")

    assert "Not understood, so left out: “grumpy”." in page.text
    assert "could not be followed" not in page.text
