import pytest

from campaigns.models import Campaign
from characters.models import Character
from rules.finishing import generate
from rules.games import GAMES
from tests.group import Group

pytestmark = pytest.mark.django_db
ADD = "Add to the campaign"


def batch(group, **query):
    return group.gm.open("generate-npcs", group.campaign, **{"seed": 10, "count": 2} | query)


def names_on(page):
    return [heading.text for heading in page.root.iter("h3")]


@pytest.mark.parametrize("game", GAMES)
def test_the_previewed_batch_is_added_once_and_players_do_not_see_it(game):
    group = Group(game)
    page = batch(group)
    assert not Character.objects.exists()

    page.press(ADD)
    page.press(ADD)

    npcs = group.campaign.characters.order_by("created_at")
    assert [npc.document.name for npc in npcs] == names_on(page)
    assert [(npc.role, npc.sheet.legal) for npc in npcs] == [("npc", True)] * 2
    assert names_on(page)[0] not in group.owner.open("campaign", group.campaign).text


def test_only_those_ticked_are_added(group):
    page = batch(group)

    assert "Tick at least one" in page.press(ADD, keep=[]).text
    page.press(ADD, keep=["11", "99"])
    assert Character.objects.get().document.name == names_on(page)[1]


def test_they_obey_house_rules_and_bans(group):
    unhindered = generate("shadowfate", 10, "street samurai").sheet
    weapon = next(entry for entry, _ in unhindered.gm_summary.uses if entry.kind == "weapon")
    rules = {"house_rules": {"max_stunts": 1}, "bans": [weapon.key]}
    Campaign.objects.update(rules=rules)

    batch(group, count=1, concept="street samurai").press(ADD)

    npc = Character.objects.get()
    assert npc.sheet.legal
    assert len(npc.document.build.stunts) == 1 < len(unhindered.document.build.stunts)
    assert weapon not in [entry for entry, _ in npc.sheet.gm_summary.uses]


def test_a_preview_from_before_a_rule_change_adds_nobody(group):
    page = batch(group)
    group.ban("Club")

    assert "rules changed after that preview" in page.press(ADD).text
    assert not Character.objects.exists()


def test_a_batch_has_a_limit(group):
    page = batch(group, count=13)

    assert page.status == 422
    assert "less than or equal to 12" in page.text


def test_a_player_may_neither_look_nor_add(group):
    url, form = batch(group).request(ADD)

    assert group.owner.client.get(url).status_code == 403
    assert group.owner.client.post(url, form).status_code == 403


def test_words_that_were_not_understood_are_listed_once(group):
    assert batch(group, concept="grumpy troll").text.count("so left out: “grumpy”.") == 1
