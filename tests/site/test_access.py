"""Nobody reaches another's character, by any route that names one."""

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import User
from characters.models import Character


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif "character_id" in route:
            yield pattern.name


@pytest.mark.parametrize("route", list(routes(get_resolver().url_patterns)))
@pytest.mark.parametrize("visitor", ["anonymous", "another guest"])
def test_a_stranger_gets_404_where_the_owner_gets_in(player, make, route, visitor):
    character = make()
    url = reverse(route, args=[character.id, *(["concept"] if route == "step" else [])])
    form = {"name": "Mine", "was": "Brickhouse", "text:name": "Mine", "was:name": '"Brickhouse"'}
    stranger = Client()
    if visitor != "anonymous":
        stranger.force_login(User.objects.create_user("stranger", is_guest=True))

    statuses = {stranger.get(url).status_code, stranger.post(url, form).status_code}

    assert statuses - {405} == {404}
    assert list(Character.objects.kept().values_list("data", flat=True)) == [character.data]
    assert b"Brickhouse" not in stranger.get(reverse("characters")).content
    assert min(player.get(url).status_code, player.post(url, form).status_code) < 400
