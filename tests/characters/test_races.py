from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.test import Client

from tests.characters.wizard.pages import Tab, stored


@pytest.mark.django_db(transaction=True)
def test_edits_sent_at_the_same_moment_all_land(player, make):
    character = make(knowledge=[""] * 12)
    tab = Tab(player, character, "contacts")

    def send(number):
        client = Client()
        client.cookies = player.cookies
        try:
            form = tab.values | {f"text:build/knowledge/{number}/text": f"Topic {number}"}
            return client.post(tab.url, form).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(12) as pool:
        assert set(pool.map(send, range(12))) == {302}

    topics = [item.text for item in stored(character).build.knowledge]
    assert topics == [f"Topic {number}" for number in range(12)]
