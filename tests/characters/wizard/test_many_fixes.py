"""Fixes on a page that has too many problems to try them all."""

from urllib.parse import urljoin

import pytest

from characters.wizard.fixing import MAX_PROBLEMS_TRIED
from rules.engine.game import Game
from tests.characters.wizard.pages import Tab, stored
from tests.group import Page
from tests.markup import text_of

JUNK = [f"Junk {number}" for number in range(40)]


def ask(tab, about):
    """Press "Find a fix" beside the problem that has these words."""
    problem = next(
        item
        for item in tab.by_id("content").iter("li")
        if about in text_of(item) and text_of(item).endswith("Find a fix")
    )
    url = urljoin(tab.url, list(problem.iter("button"))[-1].get("formaction"))
    return Page(tab.client, tab.client.post(url, tab.form(), follow=True))


def test_the_last_of_forty_errors_has_a_fix_and_asking_saves_what_was_typed(player, make):
    character = make(gear=JUNK)
    tab = Tab(player, character, "review").type("name", "Typed first")

    after = ask(tab, "“Junk 39”").press("Remove Junk 39")

    assert after.response.wsgi_request.path == tab.url
    assert [item.name for item in stored(character).build.gear] == JUNK[:-1]
    assert stored(character).name == "Typed first"


@pytest.mark.parametrize(
    "changes", [{"gear": JUNK}, {"gear": [{"price": 1, "availability": 0}] * 40}]
)
def test_a_page_tries_only_a_few_problems_and_offers_to_try_the_rest(
    player, make, monkeypatch, changes
):
    tried, fixes = [], Game.fixes
    monkeypatch.setattr(Game, "fixes", lambda *args, **kw: tried.append(args) or fixes(*args, **kw))
    character = make(**changes)

    verdict = Tab(player, character, "review").by_id("content")

    problems = [item for item in verdict.iter("li") if item.get("class") in ("error", "todo")]
    assert len(problems) >= 40
    assert all(item.find(".//button") is not None for item in problems)
    assert 0 < len(tried) <= MAX_PROBLEMS_TRIED


def test_asking_about_a_problem_that_has_gone_returns_to_the_step(player, make):
    character = make(gear=JUNK)
    tab = Tab(player, character, "review")
    ask(tab, "“Junk 39”").press("Remove Junk 39")

    assert "That problem has changed or gone" in ask(tab, "“Junk 39”").text
