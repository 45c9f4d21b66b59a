"""A campaign with things to print, for the tests of the GM's paper."""

import io
from hashlib import sha256

from django.urls import reverse
from PIL import Image

from campaigns.models import Campaign
from rules.engine.play.foe_entries import FoeEntry
from tests.group import Page

PARTIES = {
    "shadowfate": ("troll-samurai", "dwarf-rigger", "human-decker", "elf-mage"),
    "socc": ("socc-technomancer", "socc-chromed-troll") * 2,
}
HOSTS = {
    "shadowfate": {"name": "Clinic Records", "rating": 5, "countermeasures": ["IC", "Trace"]},
    "socc": {"name": "Clinic Records", "rating": 3, "kind": "Secure", "countermeasures": ["Eject"]},
}


def set_house_rules(group, **rules):
    Campaign.objects.filter(pk=group.campaign.pk).update(rules={"house_rules": rules})


def shipped(group, name, /, **changes):
    catalogue = group.campaign.catalogue
    return catalogue.get(FoeEntry, name).stat_block(catalogue).model_dump(mode="json") | changes


def add_picture(group, size=(1200, 800)):
    Image.linear_gradient("L").resize(size).save(jpeg := io.BytesIO(), "JPEG")
    digest = sha256(jpeg.getvalue()).hexdigest()
    group.campaign.handout_pictures.create(digest=digest, jpeg=jpeg.getvalue())
    return digest


def add_run(group):
    meeting = {
        "title": "The Meet",
        "notes": "Johnson pays half now.\n\nHe will not say who the patient is.",
        "aspects": [{"text": "Loud Music", "is_hidden": False}, {"text": "Johnson Is a Vampire"}],
        "handouts": [{"title": "The Offer", "text": "Bring the file by dawn.\nTell nobody."}],
    }
    clinic = {
        "title": "The Clinic",
        "zones": ["Lobby", "Cold Room"],
        "aspects": [{"text": "Slick Floor", "zone": "Cold Room"}],
        "foes": [
            {"stats": shipped(group, "Corp Guard", count=4), "zone": "Lobby"},
            {"stats": shipped(group, "Night Watchman"), "is_hidden": True},
        ],
        "hosts": [HOSTS[group.campaign.game_slug]],
        "handouts": [{"title": "Floor Plan", "picture": add_picture(group)}],
    }
    data = {"title": "Cold Storage", "notes": "The file is a person.", "scenes": [meeting, clinic]}
    return group.campaign.runs.create(key="cold", data=data)


def in_browser(group, view, *arguments, **query):
    return group.gm.open(view, group.campaign, *arguments, **query, **{"as": "page"})


def pdf(group, view, *arguments, **query):
    url, query = reverse(view, args=[group.campaign.pk, *arguments]), query | {"as": "pdf"}
    response = group.gm.client.get(url, query)
    assert response["Content-Type"] == "application/pdf", Page(group.gm.client, response).text
    return response.content
