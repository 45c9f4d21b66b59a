"""The table's page as the order of play, and what a player sees of a fight."""

import pytest
from django.urls import reverse

from play.models import SceneState
from rules.engine.play.foe_stats import FoeAttack, FoeStats, FoeStunt
from rules.engine.play.scene import Foe, Scene, Zone
from tests.group import Page, fresh
from tests.markup import text_of
from tests.play.pages import do, follow, part, request_for, tap
from tests.shadowfate_site.test_query_counts import queries

WARDEN = FoeStats(
    name="Warden",
    rank="main",
    initiative=47,
    aspects=("Owes the Yakuza", "Bad Knee"),
    skills={"Demolitions": 5},
    stress=7,
    consequences=1,
    attacks=(FoeAttack(name="Monowhip", skill="Close Combat"),),
    stunts=(FoeStunt(name="Dead Man Switch"),),
    notes="Betrays them at dawn",
)
OF_THE_BLOCK = ["Initiative 47", "Demolitions +5", "Monowhip", "Dead Man Switch"]
SECRETS = [*WARDEN.aspects, 'aria-label="Stress"', *OF_THE_BLOCK[2:], WARDEN.notes]


@pytest.fixture
def runner(group):
    return group.add()


def set_scene(group, **fields):
    data = Scene(**fields).model_dump(mode="json")
    SceneState.objects.update_or_create(campaign=group.campaign, defaults={"data": data})


def table(person, group, **query):
    return person.open("table", group.campaign, **query)


def all_a_player_gets(group, runner):
    """The whole source of their table, their sheet and an attack's form."""
    sheet = group.owner.open("sheet", runner)
    pages = (table(group.owner, group, rows="foe-w"), sheet, follow(sheet, "Fire"))
    return " ".join(page.response.content.decode() for page in pages)


def seen(group, runner, words):
    source = all_a_player_gets(group, runner)
    return [word for word in words if word in source]


def open_rows(page):
    ids = (element.get("id", "") for element in page.root.iter("div"))
    return [each.removesuffix("-body") for each in ids if each.endswith("-body")]


@pytest.mark.slow
def test_players_see_of_a_foe_only_what_is_revealed_or_was_done_to_it(group, runner):
    set_scene(group, foes={"foe-w": Foe(stats=WARDEN)})
    page = tap(table(group.gm, group), "Start a conflict")
    assert seen(group, runner, ["Warden", *SECRETS]) == ["Warden"]
    assert ">47<" not in all_a_player_gets(group, runner)
    assert "47" not in part(table(group.owner, group), "character-foe-w")

    page = do(page, "Add an aspect or boost", f_text="Pinned Down")
    page = tap(tap(page, "Reveal: Bad Knee"), "Reveal the boxes")
    assert seen(group, runner, ["Pinned Down", *SECRETS]) == ["Pinned Down", *SECRETS[1:3]]

    page = tap(page, "Reveal the whole stat block")
    row = part(table(group.owner, group), "character-foe-w").replace("Demolitions", "Demolitions ")
    assert [words for words in OF_THE_BLOCK if words not in row] == []
    assert seen(group, runner, SECRETS) == SECRETS[:-1]

    tap(tap(page, "Conceal the whole stat block"), "Conceal the boxes")
    assert seen(group, runner, SECRETS) == ["Bad Knee"]


@pytest.mark.slow
def test_a_hidden_foe_is_named_nowhere_whatever_the_gm_does_with_it(group, runner):
    zones = {"z": Zone(name="Roof")}
    set_scene(group, foes={"foe-w": Foe(stats=WARDEN, is_hidden=True)}, zones=zones)
    page = table(group.gm, group, rows="foe-w")
    steps = [
        "Start a conflict",
        "Move to Roof: Warden",
        "Reveal: Bad Knee",
        "Next turn",
        "Next turn",
    ]
    steps += ["Leave the conflict: Warden", "Join the conflict: Warden", "Act now: Warden"]

    for label in steps:
        page = tap(page, label)
    assert "Warden’s turn" in part(page, "turn-bar")
    assert "The GM’s turn" in part(table(group.owner, group), "turn-bar")
    assert "The GM’s turn · round 2" in part(group.owner.open("sheet", runner), "now")
    assert seen(group, runner, ["Warden", "character-foe-w", "Bad Knee"]) == []

    tap(page, "Remove from the scene")
    assert seen(group, runner, ["Warden", "Bad Knee"]) == []


@pytest.mark.slow
def test_an_npcs_aspects_are_revealed_one_by_one(group, runner):
    npc = group.add("elf-mage", role="npc")
    set_scene(group, npcs={npc.id.hex: True})
    words = ["Zoë Ashgrove", "Every locked door is an insult", "Elf Mage"]
    assert seen(group, runner, words) == words[:1]

    tap(table(group.gm, group, rows=npc.id.hex), f"Reveal: {words[1]}")

    assert seen(group, runner, words) == words[:2]


def test_a_player_cannot_make_the_gms_moves(group, runner):
    set_scene(group, foes={"foe-w": Foe(stats=WARDEN)}, zones={"z": Zone(name="Roof")})
    page, before = table(group.gm, group, rows="foe-w"), SceneState.objects.get().scene

    for label in ("Start a conflict", "Reveal the boxes", "Move to Roof"):
        refusal = Page(group.owner.client, group.owner.client.post(*request_for(page, label)))
        assert "Only the GM can do that" in part(refusal, "dock")
    assert SceneState.objects.get().scene == before


def test_whoever_acts_is_open_and_any_other_row_opens_and_stays_open(group, runner):
    set_scene(group, foes={"foe-w": Foe(stats=WARDEN)})
    page = tap(table(group.gm, group), "Start a conflict")
    assert open_rows(page) == ["foe-w"]

    opener = page.root.find(f".//a[@data-row='{runner.id.hex}']").get("href")
    url = reverse("table", args=[group.campaign.pk]) + opener
    page = tap(Page(group.gm.client, group.gm.client.get(url)), "Stun 1")

    assert open_rows(page) == ["foe-w", runner.id.hex]
    assert "Ares Predator" in part(page, f"{runner.id.hex}-body")


@pytest.mark.slow
def test_a_player_has_buttons_on_their_own_row_alone_and_moves_and_ends_their_turn(group, runner):
    other = group.add("elf-mage", owner=group.fellow)
    set_scene(group, zones={"z": Zone(name="Roof")})
    tap(table(group.gm, group), "Start a conflict")
    page = table(group.owner, group, rows=other.id.hex)
    others_row = page.root.find(f".//li[@id='character-{other.id.hex}']")
    assert open_rows(page) == [runner.id.hex]
    assert {button.get("disabled") for button in others_row.iter("button")} == {""}

    page = tap(tap(group.owner.open("sheet", runner), "Move here"), "End my turn")

    assert "Roof Brickhouse" in part(page, "panel-zones")
    assert "Zoë Ashgrove’s turn" in part(page, "now")


@pytest.mark.slow
def test_each_side_sees_how_an_attack_stands_and_the_gm_can_answer_it(group, runner):
    elf = group.add("elf-mage", owner=group.fellow)
    aimed = {"f:targets[]": elf.id.hex, "dice:Attack": "4"}
    form = follow(group.owner.open("sheet", runner), "Fire")
    url, data = request_for(form, "Fire")
    page = Page(form.client, form.client.post(url, data | aimed, follow=True))
    assert "Waiting for Zoë Ashgrove Invoke" in part(page, "now")
    attacked = group.fellow.open("sheet", elf)
    primary = attacked.root.find(".//*[@id='alerts']//button[@class='button primary']")
    assert text_of(primary) == "Defend: Perception +3"
    assert "+8 Legendary" in part(attacked, "alerts")

    gms = table(group.gm, group)
    assert open_rows(gms) == []
    tap(gms, "Do not defend")

    page = group.owner.open("sheet", runner)
    assert "Zoë Ashgrove defended with +0: a hit" in part(page, "now")
    exchange = part(follow(page, "Invoke"), "dock")
    assert "Against Zoë Ashgrove" in exchange
    assert "No defense against Brickhouse" in exchange
    assert len(fresh(elf).actor.state.hits) == 1


@pytest.mark.slow
def test_more_foes_and_runners_in_a_conflict_cost_no_more_queries(group, runner):
    def counts(foes):
        many = {f"foe-{number}": Foe(stats=WARDEN) for number in range(foes)}
        set_scene(group, foes=many, zones={"z": Zone(name="Roof")}, round=1, acting="foe-0")
        urls = reverse("table", args=[group.campaign.pk]), runner.get_absolute_url()
        return [queries(who.client.get, url) for url in urls for who in (group.gm, group.owner)]

    group.add("elf-mage", owner=group.fellow)
    few = counts(1)
    for name in ("human-face", "ork-adept"):
        group.add(name, owner=group.fellow)

    assert counts(6) == few
