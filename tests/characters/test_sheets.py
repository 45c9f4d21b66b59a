import pytest
from django.urls import reverse

from characters.wizard.progress import WizardProgress
from tests.markup import parse, text_of
from tests.support import HOSTILE, LEGAL, mostly_slow


def everything_hostile(value, key=None):
    """Put markup into each text that a player writes."""
    if isinstance(value, dict):
        if "price" in value:
            value = value | {"price": 1, "availability": 1}
        return {name: everything_hostile(member, name) for name, member in value.items()}
    if isinstance(value, list):
        return [everything_hostile(member) for member in value]
    written = ("name", "text", "story", "subject", "description", "high_concept", "body_part")
    return HOSTILE if key in written and isinstance(value, str) else value


def test_a_number_on_the_web_sheet_explains_itself(player, make):
    page = parse(player.get(make().get_absolute_url()))
    button = next(b for b in page.iter("button") if b.get("aria-label") == "Body +5: explain")
    popover = next(e for e in page.iter() if e.get("id") == button.get("popovertarget"))

    assert text_of(popover) == "Body +5 = 3 bought + 2 Troll"


@pytest.mark.parametrize("name", mostly_slow(LEGAL, "troll-samurai", "socc-sorcerer"))
def test_users_text_stays_text_on_every_page(player, make, name):
    character = make(name)
    character.data = everything_hostile(character.data)
    character.save()
    character = type(character).objects.get()
    route = WizardProgress(character)
    urls = [link.url for link in route.links()] + [reverse("characters")]
    urls += [reverse(view, args=[character.id]) for view in ("sheet", "print", "rename")]

    for url in urls:
        page = parse(player.get(url))
        assert page.find(".//img") is None, url
        assert HOSTILE in text_of(page), url
