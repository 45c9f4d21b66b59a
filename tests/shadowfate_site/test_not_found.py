"""A page that is not there names the likely cause and the cure, and gives nothing away."""

import re
from uuid import uuid4

from django.test import Client
from django.urls import reverse


def text_of(response):
    assert response.status_code == 404
    return response.text.partition("<main")[2]


def test_a_revoked_invitation_says_whom_to_ask(group):
    link = reverse("join", args=[group.campaign.invitation])
    group.gm.open("people", group.campaign).press("Revoke the invitation")

    page = text_of(Client().get(link))

    assert "This invitation no longer works" in page
    assert "Ask your GM for a new one" in page
    assert group.campaign.name not in page


def test_a_share_link_that_is_off_says_whom_to_ask(db):
    assert "Ask its player" in text_of(Client().get(reverse("shared-sheet", args=["gone"])))


def test_a_link_in_a_mail_leads_through_the_log_in_and_back(group):
    review, client = reverse("review", args=[group.approved().pk]), Client()
    group.gm.user.set_password("a-password")
    group.gm.user.save()

    page = text_of(client.get(review))
    log_in = re.search(r'href="([^"]+)">Log in<', page)[1]
    arrived = client.post(log_in, {"login": group.gm.user.username, "password": "a-password"})

    assert "Log in to open this" in page
    assert arrived.url == review


def test_it_is_the_same_whether_or_not_the_page_exists(group):
    def page_for(client, campaign_id):
        return text_of(client.get(reverse("campaign", args=[campaign_id]))).replace(
            str(campaign_id), ""
        )

    stranger = Client()
    stranger.force_login(type(group.gm.user).objects.create_user("stranger"))

    for client in (Client(), stranger):
        assert page_for(client, group.campaign.pk) == page_for(client, uuid4())
    assert "logged in as <b>stranger</b>" in page_for(stranger, uuid4())


def test_every_page_shows_the_version(db):
    assert "ShadowFate 1.0.0" in Client().get("/no-such-page/").text
