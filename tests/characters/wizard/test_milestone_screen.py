"""Spending a milestone on its own screen, without JavaScript."""

from django.urls import reverse

from characters.models import Character
from tests.characters.wizard.pages import Tab, stored
from tests.group import Page, fresh
from tests.markup import text_of
from tests.support import HOSTILE, advanced, case, read_character

ASPECT = "build/aspects/1/text"


def spend(client, character, *kinds):
    page = Page(client, client.get(reverse("milestones", args=[character.id])))
    for kind in kinds:
        page = page.press("Award it", kind=kind)
    page.press("Spend them" if kinds[1:] else "Spend it")
    return Tab(client, character, "advancement")


def titles(tab):
    return [text_of(fold.find("summary/b")) for fold in tab.by_id("benefits").findall("details")]


def undo(tab):
    button = tab.by_id("undo")
    form = tab.values | {button.get("name"): button.get("value")}
    tab.show(tab.client.post(tab.url, form, follow=True))


def finish(tab):
    button = tab.by_id("done")
    return tab.client.post(button.get("formaction"), tab.form(text_of(button)), follow=True)


def test_a_milestone_goes_from_the_screen_through_review_to_print_and_file(group):
    runner = group.approved()
    awarding = group.gm.open("party-milestones", group.campaign)
    awarding.press("Award it", kind="significant", note="The Renraku job")
    group.owner.open("milestones", runner).press("Spend it")
    tab = Tab(group.owner.client, runner, "advancement")
    assert "The Renraku job 1 choice to spend 1 skill point to spend" in tab.text

    tab.press("Stealth +0 → +1").type(ASPECT, "Owes the Yakuza")
    assert text_of(tab.by_id("done")) == "Submit to the GM"
    Page(tab.client, finish(tab)).press("Submit for review")

    review = group.gm.open("review", runner).text
    assert "Stealth +0 → +1" in review
    assert "“Too big for this city” → “Owes the Yakuza”" in review
    assert "Owes the Yakuza" not in group.owner.open("print", runner).text
    group.decide(runner)
    assert "Owes the Yakuza" in group.owner.open("print", runner).text
    saved = read_character(tab.client.get(reverse("download", args=[runner.id])).content)
    reopened = Character.objects.create(owner=runner.owner, data=saved.model_dump(mode="json"))
    again = Tab(tab.client, reopened, "advancement")
    assert reopened.sheet.legal
    assert "Stealth +0 → +1" in text_of(again.by_id("changed"))
    assert (text_of(again.by_id("allowances")), text_of(again.by_id("done"))) == (
        "All spent",
        "Done",
    )


def test_a_swap_is_two_taps_and_one_step_to_take_back_or_undo(player, make):
    character = make()
    tab = spend(player, character, "minor")
    change = "Close Combat +3 → +1, Intimidation +1 → +3"

    tab.press("Close Combat +3").press("Swap with Intimidation, +1 → +3")
    assert (titles(tab), change in tab.text) == ([], True)

    tab.press(f"Take back: {change}")
    assert stored(character).open_advance.replaced == {}
    undo(tab)
    assert fresh(character).actor.rating("Intimidation") == 3


def test_an_exchange_asks_for_the_new_stunt_and_then_for_its_words(player, make):
    character = make("socc-sorcerer")
    tab = spend(player, character, "session")
    assert "Write your own stunt" not in tab.text

    tab.press("Give up Astral Sight")
    assert titles(tab)[0] == "Take a stunt in place of Astral Sight"
    tab.press("Write your own stunt")
    path = f"build/stunts/{stored(character).builds()[-1].stunts[-1].id}"
    tab.type(f"{path}/name", HOSTILE).type(f"{path}/text", "+2 to juggle.").press()

    assert titles(tab) == ["Fill in the details", "Swap two skills", "Swap an aspect"]
    assert fresh(character).sheet.legal
    assert not [image for image in tab.root.iter("img") if image.get("src") == "x"]


def test_a_new_aspect_adds_refresh_and_done_leads_to_the_sheet(player, make):
    character = make("socc-sorcerer")
    tab = spend(player, character, "advancement").press("Add a new aspect")
    (aspect,) = stored(character).builds()[-1].later_aspects

    response = finish(tab.type(f"build/later_aspects/{aspect.id}/text", "Hunted"))

    assert response.redirect_chain == [(character.get_absolute_url(), 302)]
    assert "Refresh 5 → 6" in Tab(player, character, "advancement").text


def test_done_keeps_a_text_that_another_tab_has_changed(player, make):
    character = make()
    stale = spend(player, character, "minor")
    Tab(player, character, "advancement").type(ASPECT, "Theirs").press()

    stale.show(finish(stale.type(ASPECT, "Mine")))

    assert stale.response.status_code == 422
    assert stale.by_id("benefit-aspect").get("open") is not None
    assert stale.values[f"text:{ASPECT}"] == "Mine"
    stale.press("Keep mine")
    assert stored(character).builds()[-1].aspects[1].text == "Mine"


def test_a_stale_tab_cannot_spend_a_point_twice(player, make):
    character = make()
    stale = spend(player, character, "significant")
    Tab(player, character, "advancement").press("Stealth +0 → +1")

    stale.press("Athletics +0 → +1")

    assert "Something changed before that click arrived" in stale.text
    assert fresh(character).actor.rating("Athletics") == 0


def test_renaming_too_much_is_an_error_with_a_fix(player, make):
    character = make()
    tab = spend(player, character, "minor").type(ASPECT, "A").type("build/aspects/2/text", "B")

    assert "That takes 2 choices" in text_of(tab.press().by_id("to-settle"))
    tab.press("Take back: “Too big for this city” → “A”")

    assert tab.by_id("to-settle") is None
    assert fresh(character).sheet.legal


def test_what_a_raise_needs_is_asked_here_and_what_it_allows_is_linked(player, make):
    character = make()
    tab = spend(player, character, "significant", "significant")

    tab.press("Pilot +0 → +1")
    assert titles(tab)[0] == "Choose a vehicle group"
    tab.press("Another group").press("Contacts +1 → +2")
    (group,) = stored(character).builds()[-1].pilot
    tab.type(f"build/pilot/{group.id}/text", "Hovercraft").press()

    assert fresh(character).sheet.legal
    (link,) = tab.by_id("opened-up").iter("a")
    assert (text_of(link), "/build/contacts/" in link.get("href")) == (
        "Room for 5 more contacts.",
        True,
    )


def test_the_milestones_page_leads_back_to_what_is_left(player, make):
    character = make()
    spend(player, character, "significant").press("Stealth +0 → +1")

    page = Page(player, player.get(reverse("milestones", args=[character.id])))

    assert "Left from last time 1 choice to spend. Go on spending" in page.text


def test_an_error_in_a_final_advance_does_not_stop_the_next(player, owner):
    lores = case("socc-sorcerer")["build"]["lores"] | {"Mind": 3, "Reveal": 2}
    sheet = advanced("socc-sorcerer", ("session", {"lores": lores}), ("session", {}))
    character = Character.objects.create(owner=owner, data=sheet.document.model_dump(mode="json"))

    tab = spend(player, character, "advancement")

    assert len(stored(character).advances) == 3
    tab.press("Take back advances 1 to 3, to spend again")
    assert fresh(character).sheet.legal
