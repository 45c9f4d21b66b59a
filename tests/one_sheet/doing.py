"""What people do to a character, each as the request that their page would send."""

import json
import secrets

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Campaign
from characters.exchange import pdf_files
from rules.files.character import read_character_file
from tests.group import Page, fresh
from tests.markup import text_of
from tests.rules.sitting import untouched_answers

RIFLE = "weapon/ak-97"


def send_move(person, character, move, entry=None, target=None, dice=None, **answers):
    address = {"target": target or character.id.hex, "move": move, "entry": entry}
    form = {"do": json.dumps(address), "token": secrets.token_hex(8)}
    form |= {f"f:{name}": value for name, value in answers.items()}
    form |= {f"dice:{label}": total for label, total in (dice or {}).items()}
    return person.client.post(reverse("sheet", args=[character.id]), form)


def offer_of(character, label, on=""):
    actor = fresh(character).actor
    holders = (each for panel in actor.panels() for each in (*panel.items, panel))
    offers = (offer for holder in holders if holder.title.startswith(on) for offer in holder.offers)
    return next(offer for offer in offers if offer.label == label)


def play(person, character, label, on="", dice=None, **answers):
    """Press a button of the live sheet. Returns the id of its entry in the log."""
    offer = offer_of(character, label, on)
    for asked in offer.inputs:
        values = {text: value for value, text in asked.choices}
        if asked.name in answers:
            answers[asked.name] = values.get(answers[asked.name], answers[asked.name])
    answers = untouched_answers(offer) | answers
    response = send_move(person, character, dict(offer.move), dice=dice, **answers)
    assert response.status_code == 302, Page(person.client, response).text[-600:]
    return int(response.url.rpartition("=")[2])


def mark(person, character, track, box):
    gauge = next(each for each in fresh(character).actor.gauges.values() if each.label == track)
    move = {"move": "box", "gauge": gauge.key, "box": box, "marked": True}
    assert send_move(person, character, move).status_code == 302


def undo(person, character, entry):
    """Returns whether it was undone."""
    return send_move(person, character, {"move": "undo"}, entry, "scene").status_code == 302


def loot(person, character, item=RIFLE):
    return play(person, character, "Buy", item=item, is_free="1")


def buy_on_credit(person, character):
    """A tie at price 3 costs two boxes. With only one left, the other is a debt."""
    for box in (2, 3, 4):
        mark(person, character, "Wealth", box)
    return play(person, character, "Buy", item=RIFLE, dice={"Buying": 2})


def lose(person, character, thing):
    return play(person, character, "Lose something", thing=thing)


def award(group, character, kind):
    page = group.gm.open("party-milestones", group.campaign)
    return page.press("Award it", kind=kind, to=character.id.hex)


def set_rules(group, answers=None, **values):
    page = group.gm.open("house-rules", group.campaign).press("Save house rules", **values)
    return confirm(page, answers)


def confirm(page, answers=None):
    """Go through a rule change's preview, if it has one."""
    if "Nothing has changed yet" not in page.text:
        return page
    return page.press("Make the change", **dict.fromkeys(page.names("input", "answer:"), answers))


def edit_homebrew(group, name):
    group.campaign.refresh_from_db()
    brew = next(each for each in group.campaign.rules["homebrew"] if each["fields"]["name"] == name)
    return group.gm.open("homebrew", group.campaign, brew["kind"], brew["fields"]["slug"])


def take_back(group, character):
    number = fresh(character).approved.number
    return group.gm.open("review", character).press(f"Take back the approval of revision {number}")


def download(person, route, thing, **query):
    response = person.client.get(reverse(route, args=[getattr(thing, "pk", thing)]), query)
    assert response.status_code == 200
    return response.getvalue()


def upload(person, content, route="upload"):
    form = {"file": SimpleUploadedFile("saved", content), "token": secrets.token_hex(16)}
    return Page(person.client, person.client.post(reverse(route), form, follow=True))


def claim(person, campaign, name):
    """Open the link that a moved campaign has for someone."""
    token = campaign.stand_ins.get(user__stands_in_for=name).token
    return person.open("join", token).press(f"Join as {person.user}")


def gear_of(sheet):
    return [item["name"] for item in sheet.document.as_it_stands()["build"]["gear"]]


def saved_file(person, character):
    return read_character_file(download(person, "download", character))


def attached_files(pdf):
    return pdf_files.characters_in(pdf_files.read_attached_characters(pdf))


def move_campaign(group, gm=None):
    """Save a campaign and open the file. Returns the new campaign."""
    content = download(group.gm, "download-campaign", group.campaign)
    return open_campaign(gm or group.gm, content)


def open_campaign(gm, content):
    page = upload(gm, content, "upload-campaign")
    assert " is here, with " in page.text, page.text
    return Campaign.objects.latest("created_at")


def buttons(page):
    return [text_of(button) for button in page.root.iter("button")]
