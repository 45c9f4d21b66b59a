"""Markup, template syntax and a formula go into every text, and must come out as text.

Documents are filled by walking their models, and forms are found by following links. A new text
column that neither reaches fails here until it is reached, or listed as the site's own.
"""

import csv
import io
import json
import re
import zipfile
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from django.apps import apps
from django.db import models
from django.urls import reverse

from accounts.models import User
from campaigns.homebrew.games import homebrew_forms
from campaigns.models import Campaign
from characters.exchange.formats import FORMATS
from characters.models import Character
from party.review.status import review_status
from play.buttons import MoveButton
from rules.engine.play.foe_stats import FoeStats
from rules.engine.runs import PreparedRun
from rules.games import GAMES, load_document
from tests.group import Group, Person, fresh
from tests.markup import parse
from tests.safety.crawling import Markup, assert_strict, crawl, is_html, kind_of_page
from tests.safety.hostile import (
    EVIL,
    MARK,
    USERNAME,
    as_hostile_as_is_legal,
    filled,
    hostile_answers,
)
from tests.support import document_of, pdf_pages

CASES = {"shadowfate": "troll-samurai", "socc": "socc-chromed-troll"}
ONE_STUNT_TOO_MANY = {"max_stunts": 0}
SITES_OWN = {
    *("User.password", "User.first_name", "User.last_name", "Tally.key"),
    *("Campaign.invitation", "Character.share_token", "Portrait.digest", "LogEntry.token"),
    *("PrintJob.key", "PrintJob.request_json", "PrintJob.message", "FinishedPdf.key"),
    *("SentForm.key", "SentForm.browser", "SentForm.ending", "User.name_key", "GmNote.standing"),
    *("Character.portrait_crop", "QueuedMessage.subject", "QueuedMessage.body"),
    *("QueuedMessage.sender", "QueuedMessage.to", "Webhook.path", "Campaign.discord_topics"),
    *("KeptFoe.key", "Run.key", "ArchiveItem.key", "HandoutPicture.digest"),
    *("StandIn.token", "Award.key", "Character.earlier_house_rules"),
    # Made of the engine's messages and the texts of documents, which are covered.
    *("Character.own_homebrew", "WaiverRequest.problem", "GrantedWaiver.problem"),
    *("Revision.reversal", "Revision.rules"),
}
NO_USERS_TEXT = ("rules", "ready-made", "surprise", "about", "open-game", "blank", "account_")
LIVE = ("step", "sheet", "table")
TEXT_FIELD = re.compile(rb'<textarea|<input(?![^>]*type="(hidden|radio|checkbox))')
SLOW = ("pdf", "shared-pdf", "download-pack")


def check(url, response):
    assert response.status_code < 500, url
    assert_strict(url, response)
    assert not re.search(r"[<>{\r\n]", "".join(response.headers.values())), url
    if response.get("Content-Type") == "application/zip":
        archive = zipfile.ZipFile(io.BytesIO(response.content))
        assert not re.search(r"[<>\"]|\.\.", "".join(archive.namelist())), url
    elif is_html(response):
        assert b"EVALUATED" not in response.content, url
        assert [t for t in Markup(response).tags if MARK in (t[0], *t[1])] == [], url


@pytest.fixture
def docks(monkeypatch):
    """The move behind each link to a dock that asks for text. A page has hundreds of docks."""
    moves, key_of = {}, MoveButton.key.func

    def noting(control):
        if any(field.kind in ("text", "paragraph") for field in control.offer.inputs):
            moves[key_of(control)] = control.offer.move["move"]
        return key_of(control)

    monkeypatch.setattr(MoveButton, "key", property(noting))
    return moves


def pages_for(person, starts, docks, skip=()):
    def kind_of(url):
        kind, query = kind_of_page(url), dict(parse_qsl(urlsplit(url).query))
        if "version" in query:
            return kind[0], "of a version"
        return ("dock", docks.get(query["open"])) if "open" in query else kind

    skip = (*NO_USERS_TEXT, *SLOW, *skip)
    for url, response in crawl(person.client, *starts, skip=skip, kind_of=kind_of):
        check(url, response)
        yield url, response


def fill_in_forms(person, pages, done):
    for url, response in pages:
        if not (is_html(response) and TEXT_FIELD.search(response.content)):
            continue
        for form in parse(response).iter("form"):
            texts, answers = hostile_answers(form)
            action = urljoin(url, form.get("action", ""))
            route = kind_of_page(action)[0]
            move = re.findall(r'"move":"([^"]+)', answers.get("do", ""))
            if not texts or (key := (route, texts, *move)) in done:
                continue
            done.add(key)
            if form.get("method") != "post":
                check(action, person.client.get(action, answers, follow=True))
                continue
            live = {"HX-Request": "true", "X-Live": "1"} if route in LIVE else {}
            check(action, person.client.post(action, answers, headers=live))


def columns_without_the_text():
    for label in ("accounts", "campaigns", "characters", "party", "play"):
        for model in apps.get_app_config(label).get_models():
            for field in model._meta.fields:
                is_text = type(field) in (models.CharField, models.TextField, models.JSONField)
                if is_text and not field.choices:
                    values = model.objects.values_list(field.name, flat=True)
                    if not any(MARK in str(value) for value in values):
                        yield f"{model.__name__}.{field.name}"


def brew(group, kind):
    page = group.gm.open("new-homebrew", group.campaign, kind)
    form = next(f for f in page.root.iter("form") if "name" in hostile_answers(f)[0])
    _, answers = hostile_answers(form)
    answers |= {"effects-0-target": "skill:Stealth", "effects-0-amount": 1, "effects-0-when": EVIL}
    answers |= {"effects-1-kind": "use", "effects-1-label": EVIL, "effects-1-aspect": EVIL}
    page = page.press("Save", **answers | {"name": f"{EVIL} {kind}"})
    assert page.status == 200, [e.text for e in page.root.iter() if e.get("class") == "field-error"]


def hostile_table(game):
    """With a character that is approved under a waiver, and one with the text in every field."""
    group = Group(game)
    for person in (group.gm, group.owner):
        User.objects.filter(pk=person.user.pk).update(username=f"{USERNAME}{person.user.pk}")
    for kind in homebrew_forms(game):
        brew(group, kind)
    rules = Campaign.objects.get().rules | {"house_rules": ONE_STUNT_TOO_MANY}
    Campaign.objects.update(rules=rules)
    Campaign.objects.update(aspects={"current_issues": [EVIL]})

    legal, wild = group.add(CASES[game]), group.add(CASES[game])
    legal.data = as_hostile_as_is_legal(document_of(CASES[game]).model_dump(mode="json"))
    legal.share_token = "shared"
    legal.save()
    page = group.owner.open("review", legal)
    page.press("Submit for review", **dict.fromkeys(page.names("textarea"), EVIL))
    group.decide(legal, note=EVIL)
    assert review_status(fresh(legal)) == "approved"

    Character.objects.filter(pk=legal.pk).update(overtaken=EVIL, notice_to_gm=EVIL)
    change = {"label": EVIL, "reversal": [{"path": ["name"], "old": EVIL, "new": EVIL}]}
    legal.unreviewed_changes.create(**change)
    legal.former_notes.create(author=group.gm.user, text=EVIL)
    texts = dict.fromkeys(("title", "text", "gm_text", "rewards"), EVIL)
    group.campaign.journal.create(session=1, **texts)
    absent = User.objects.create_user("absent", stands_in_for=EVIL, is_active=False)
    group.campaign.stand_ins.create(user=absent, token="awaited")
    group.campaign.kept_foes.create(key="evil", data=filled(FoeStats))
    for part, more in (("handouts", {"text": EVIL}), ("set_aside", {"scene": {}})):
        group.campaign.archive_items.create(part=part, key="evil", data={"title": EVIL} | more)
    group.campaign.runs.create(key="evil", data=filled(PreparedRun))

    everything = filled(GAMES[game].document_model) | {"house_rules": {}}
    wild.data = load_document(everything).model_dump(mode="json")
    state = GAMES[game].playbook.state_model
    wild.play_state = state.model_validate(filled(state)).model_dump(mode="json")
    wild.save()
    return group, legal, wild


def check_exports(client, character):
    for name in FORMATS:
        url = reverse("export", args=[character.pk, name])
        check(url, response := client.get(url))
        text = response.content.decode()
        assert MARK in text.replace("\\", "")
        assert "EVALUATED" not in text
        if name == "markdown":
            assert not re.search(rf"(?<!\\)(<{MARK}|\[a\]\()", text)
        else:
            strings = re.findall(r'"(?:[^"\\]|\\.)*"', json.dumps(json.loads(text)))
            assert [each for each in strings if "<p>" in each and f"<{MARK}" in each] == []


def check_pdf(client, url, **query):
    check(url, response := client.get(url, query, follow=True))
    if response["Content-Type"] != "application/pdf":  # A pack comes by way of its progress page.
        check(url, response := client.get(url, query))
    text = "".join(pdf_pages(response.content)).replace(" ", "").lower()
    assert f"<{MARK}>" in text
    assert "evaluated" not in text


def check_gms_paper(client, campaign):
    run = reverse("print-run", args=[campaign, "paper"])
    scene = {"title": EVIL, "notes": EVIL, "zones": [EVIL], "aspects": [{"text": EVIL}]}
    scene["foes"] = [{"stats": filled(FoeStats), "zone": EVIL}]
    scene["hosts"] = [{"name": EVIL, "rating": 3, "kind": EVIL, "countermeasures": [EVIL]}]
    scene["handouts"] = [{"title": EVIL, "text": EVIL}]
    data = {"title": EVIL, "notes": EVIL, "scenes": [scene]}
    Campaign.objects.get(pk=campaign).runs.create(key="paper", data=data)
    for url, query in [
        (reverse("print-screen", args=[campaign]), {}),
        (reverse("print-foes", args=[campaign]), {"from": ["kept", "scene"]}),
        *((run, {"what": what}) for what in ("booklet", "cards", "handouts")),
    ]:
        check(url, response := client.get(url, query | {"as": "page"}))
        assert f"&lt;{MARK}" in response.content.decode().replace("\u200b", ""), url


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_text_stays_text_everywhere(game, pango, docks):
    group, legal, wild = hostile_table(game)
    campaign, done = group.campaign.pk, set()
    starts = [reverse("campaign", args=[campaign]), reverse("shared-sheet", args=["shared"]), "/"]
    for character in (legal, wild):
        check_exports(group.owner.client, character)
    check_pdf(group.owner.client, reverse("pdf", args=[wild.pk]), fillable=1)

    fill_in_forms(group.owner, pages_for(group.owner, starts, docks), done)
    fill_in_forms(group.gm, pages_for(group.gm, starts, docks, skip=("export", "print")), done)
    assert {"sheet", "table", "step", "comment", "milestones"} <= {key[0] for key in done}
    assert {"foes", "new-foe", "kept-foe"} <= {key[0] for key in done}
    assert {"runs", "edit-run", "edit-run-scene", "run-aspect"} <= {key[0] for key in done}
    assert {"run-foes", "run-stat-block", "run-host", "run-handout"} <= {key[0] for key in done}
    assert {"journal", "journal-entry", "wrap-up"} <= {key[0] for key in done}
    gear = group.owner.open("step", wild, "gear")
    labels = (button.get("aria-label", "") for button in gear.root.iter("button"))
    check("gear", gear.press(next(x for x in labels if x.startswith(f"Remove {EVIL}"))).response)
    assert list(pages_for(group.gm, starts, {}))
    invitation = reverse("join", args=[group.campaign.invitation])
    for link in (invitation, reverse("join", args=["awaited"])):
        check(link, Person().client.get(link))
    check("out", group.owner.open("review", wild).press("Take out of the campaign").response)
    check("history", group.owner.open("history", wild).response)

    assert set(columns_without_the_text()) - SITES_OWN == set()
    check_exports(group.owner.client, Character.objects.get(pk=legal.pk))
    check_pdf(group.gm.client, reverse("download-pack", args=[campaign]), reference=1)
    check_gms_paper(group.gm.client, campaign)
    sheet = group.gm.client.get(reverse("party-csv", args=[campaign])).content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(sheet)) for cell in row if MARK in cell]
    assert cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
