import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.models import Character
from characters.wizard.progress import HOUSE_RULES, WizardProgress
from rules.games import GAMES
from tests.characters.wizard.pages import Tab, stored
from tests.markup import parse, text_of
from tests.strategies import DOCUMENTS


def steps(character):
    return {link.step.slug: link.mark for link in WizardProgress(character).links()}


@pytest.mark.parametrize(
    ("name", "special"),
    [
        ("elf-mage", ["magic"]),
        ("human-decker", ["deck", "cyberware"]),
        ("dwarf-rigger", ["rig", "cyberware"]),
        ("human-aspected", []),
        ("human-face", []),
    ],
)
def test_a_step_is_shown_only_when_it_applies(make, name, special):
    expected = ["concept", "priorities", "ranks", *special, "gear", "aspects", "contacts", "review"]

    assert list(steps(make(name))) == expected


def test_steps_are_marked_by_their_problems(make):
    marks = steps(make("squatter-in-armor", aspects=[]))

    assert [marks[step] for step in ("concept", "gear", "aspects", "contacts", "review")] == [
        "done",
        "error",
        "todo",
        "open",
        "error",
    ]


def test_a_draft_resumes_at_its_first_unfinished_step(player, make):
    character = make("samurai-without-codex")

    assert player.get(reverse("build", args=[character.id])).url.endswith("/build/aspects/")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=12)
@given(data=st.data())
def test_every_page_draws_and_every_problem_link_lands_on_its_problem(player, owner, game, data):
    document = data.draw(DOCUMENTS[game])
    character = Character.objects.create(owner=owner, data=document.model_dump(mode="json"))
    route = WizardProgress(character)

    places = []
    for step in (*route.steps, HOUSE_RULES):
        ids = [e.get("id") for e in parse(player.get(route.url(step))).iter() if e.get("id")]
        assert len(ids) == len(set(ids)), step.slug
        places += [f"{route.url(step)}#{element_id}" for element_id in ids]

    assert {route.fix_url(problem) for problem in route.sheet.problems} <= set(places)
    for view in ("sheet", "print"):
        assert player.get(reverse(view, args=[character.id])).status_code == 200


def test_a_change_is_saved_and_logged_with_its_author(player, owner, make):
    character = make()

    Tab(player, character, "concept").type("name", "Wall").press("Ork")

    assert (stored(character).name, stored(character).build.metatype) == ("Wall", "Ork")
    assert [edit.author for edit in character.edits.all()] == [owner, owner]


@pytest.mark.parametrize(
    ("step", "status", "is_saved"), [("no-such-step", 404, False), ("companions", 302, True)]
)
def test_an_edit_sent_to_the_wrong_step_is_never_both_saved_and_refused(
    player, make, step, status, is_saved
):
    character = make("elf-mage")
    tab = Tab(player, character, "concept")
    tab.type("name", "Renamed")

    answer = player.post(reverse("step", args=[character.id, step]), tab.form())

    character.refresh_from_db()
    assert (answer.status_code, character.data["name"] == "Renamed") == (status, is_saved)


def test_an_idle_tab_writes_nothing(player, make):
    character = make(stunts=[{"name": " Spaced ", "text": "\nTwo\r\nlines "}])

    Tab(player, character, "aspects").press()

    assert not character.edits.exists()


def test_a_plain_click_does_not_take_a_dimmed_option_but_take_anyway_does(player, make):
    character = make()

    tab = Tab(player, character, "ranks").press("Stealth 1")

    assert "Skill points: none left" in text_of(tab.by_id("notices"))
    assert "Stealth" not in stored(character).build.bought

    tab.press("Take anyway")

    assert stored(character).build.bought["Stealth"] == 1
    assert "1 skill point too many" in text_of(tab.by_id("rail"))


def test_a_stale_tab_cannot_overspend_by_a_plain_click(player, make):
    character = make(bought={"Intimidation": 0})
    first, second = Tab(player, character, "ranks"), Tab(player, character, "ranks")

    first.press("Stealth 1")
    second.press("Biotech 1")

    assert "Biotech" not in stored(character).build.bought
    assert second.response.status_code == 422


def test_changing_an_earlier_choice_keeps_and_flags_later_picks(player, make):
    character = make("elf-mage")

    Tab(player, character, "concept").press("Face")

    assert len(stored(character).build.spells) == 5
    assert "Fireball: spells need a Mage" in Tab(player, character, "magic").text
    assert steps(Character.objects.get())["magic"] == "error"


def test_sending_the_same_button_twice_adds_one_item(player, make):
    character = make(gear=[])
    tab = Tab(player, character, "gear")

    form = tab.form("Add Katana")

    statuses = [player.post(tab.url, form).status_code for _ in range(2)]

    assert statuses == [302, 302]
    assert [item.name for item in stored(character).build.gear] == ["Katana"]


def test_the_same_button_on_a_page_drawn_again_adds_a_second_item(player, make):
    character = make(gear=[])
    tabs = [Tab(player, character, "gear") for _ in range(2)]

    for tab in tabs:
        tab.press("Add Katana")

    assert [item.name for item in stored(character).build.gear] == ["Katana", "Katana"]


def test_two_tabs_editing_different_fields_both_count(player, make):
    character = make()
    first, second = Tab(player, character, "review"), Tab(player, character, "review")

    first.type("name", "Wall").press()
    second.type("notes", "Owes Wu").press()

    assert (stored(character).name, stored(character).notes) == ("Wall", "Owes Wu")


@pytest.mark.parametrize(("answer", "kept"), [("Keep mine", "Tower"), ("Use that", "Wall")])
def test_two_tabs_editing_one_field_show_both_and_let_the_player_choose(player, make, answer, kept):
    character = make()
    first, second = Tab(player, character, "concept"), Tab(player, character, "concept")
    first.type("name", "Wall").press()

    second.type("name", "Tower").press().press()

    assert "Another tab changed this to: Wall" in second.text
    assert (second.values["text:name"], stored(character).name) == ("Tower", "Wall")

    second.press(answer)

    assert (second.values["text:name"], stored(character).name) == (kept, kept)


def test_text_typed_into_something_removed_elsewhere_is_handed_back(player, make):
    character = make()
    first, second = Tab(player, character, "aspects"), Tab(player, character, "aspects")
    first.press("Remove Rain Walker")

    second.type("build/stunts/0/text", "An hour of careful wording").press()

    assert "An hour of careful wording" in text_of(second.by_id("notices"))


def test_text_past_its_limit_is_refused_beside_the_field_and_nothing_typed_is_lost(player, make):
    character = make()
    tab = Tab(player, character, "review")

    tab.type("name", "x" * 201).type("description", "y" * 5000).press()

    assert tab.values["text:name"] == "x" * 201
    assert "This is 201 characters long; the limit is 200" in tab.text
    assert (stored(character).name, stored(character).description) == ("Brickhouse", "y" * 5000)


def test_a_full_list_refuses_another_entry(player, make):
    character = make(knowledge=["x"] * 100)

    tab = Tab(player, character, "contacts").press("Add a knowledge skill or language")

    assert "at most 100 entries" in tab.press("Take anyway").text


def test_house_rules_are_set_checked_and_printed(player, make):
    character = make()
    tab = Tab(player, character, "house-rules")

    tab.type("house_rules/starting_refresh", " +6").type("house_rules/skill_cap", "4,5").press(
        "Off"
    )

    assert "This must be a whole number" in tab.text
    assert tab.values["text:house_rules/skill_cap"] == "4,5"
    printed = text_of(parse(player.get(reverse("print", args=[character.id]))))
    assert "Starting refresh: 6 (default 4). Convert availability: off." in printed
    assert "Skill cap" not in printed


def test_a_live_reply_shows_what_a_reload_would(player, make):
    character = make()

    live = Tab(player, character, "concept").press("Human", headers={"HX-Request": "true"})

    assert b"<html" not in live.response.content
    assert text_of(live.by_id("rail")) == text_of(Tab(player, character, "concept").by_id("rail"))
    assert "4 to start + 1 Human − 1 Street Samurai" in live.text


@pytest.mark.parametrize(
    "form",
    [
        {"do": "{"},
        {"do": '{"operations": [{"op": "add", "path": ["build", "gear"], "item": {}}]}'},
        {"text:name": "No loaded value"},
        {"do": '{"operations": [{"op": "set", "path": ["format"], "old": 1, "new": 2}]}'},
        {"do": '{"operations": [{"op": "set", "path": ["name", "x"], "new": 1}]}'},
        {"text:build/gear": "x", "was:build/gear": "null"},
    ],
)
def test_a_damaged_request_changes_nothing(player, make, form):
    character = make()

    response = player.post(reverse("step", args=[character.id, "gear"]), form)

    assert response.status_code in (400, 422)
    assert stored(character) == character.document
