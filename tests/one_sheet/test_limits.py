"""Whatever the site writes, it reads back. A limit refuses the addition, and never the file."""

import io
import json
import random
from uuid import uuid4

import pytest
from PIL import Image
from pypdf import PdfWriter

from campaigns.models import Campaign
from characters import milestones
from characters.models import Character, Portrait
from rules.engine.json_text import MEGABYTE
from rules.engine.refused import Refused
from rules.files.character import file_of
from rules.games import evaluate, load_document
from tests.group import fresh
from tests.one_sheet import doing
from tests.support import case


def noisy_portrait(seed):
    """Nearly as large as a stored portrait can be."""
    noise = Image.frombytes("RGB", (560, 560), random.Random(seed).randbytes(560 * 560 * 3))
    jpeg = io.BytesIO()
    noise.save(jpeg, "JPEG", quality=90)
    assert 270_000 < jpeg.tell() < 300_000
    return jpeg.getvalue()


def with_advances(number, **build):
    """A decker who has renamed an aspect at each of many milestones."""
    data = case("human-decker")
    data["advances"] = [
        {"milestones": ["minor"], "build": build | {"aspects": [f"Take {n}", "Second", "Third"]}}
        for n in range(number)
    ]
    return load_document(data)


@pytest.mark.slow
def test_200_characters_with_portraits_move(group):
    for seed in range(200):
        npc = group.add(role="npc")
        Character.objects.filter(pk=npc.pk).update(
            portrait=Portrait.objects.keep(noisy_portrait(seed))
        )

    moved = doing.move_campaign(group)

    assert len(set(moved.characters.values_list("portrait", flat=True)) - {None}) == 200


def test_a_pack_of_many_sheets_is_read(pango):
    """Attachments as a pack has them, without the minute that it takes to lay one out."""
    text = file_of(evaluate(with_advances(1))).text.encode()
    pack, content = PdfWriter(), io.BytesIO()
    pack.add_blank_page(100, 100)
    for number in range(1, 201):
        pack.add_attachment(f"character-{number}.json", text)
        pack.add_attachment(f"character-{number}.jpg", noisy_portrait(number))
    pack.write(content)

    assert content.tell() > 50 * MEGABYTE
    assert len(doing.attached_files(content.getvalue())) == 200


def test_the_1001st_homebrew_entry_is_refused_and_1000_move(group):
    group.brew("item", name="Foam", text="Sticks.")
    group.campaign.refresh_from_db()
    (foam,) = group.campaign.rules["homebrew"]
    slug = foam["fields"]["slug"]
    entries = [
        foam | {"fields": foam["fields"] | {"name": f"Foam {n}", "slug": f"{slug}-{n}"}}
        for n in range(1000)
    ]
    Campaign.objects.update(rules=group.campaign.rules | {"homebrew": entries})

    refusal = group.brew("item", name="One more", text="Too many.")

    assert "1,000" in refusal.text
    assert len(doing.move_campaign(group).rules["homebrew"]) == 1000


def test_the_101st_unspent_milestone_is_refused_and_100_are_saved(group):
    samurai = group.approved()
    award = {"user": group.gm.user, "character_id": samurai.id, "note": ""}
    milestones.award(kinds=["minor"] * 100, token=uuid4(), **award)

    with pytest.raises(Refused, match="100 unspent milestones"):
        milestones.award(kinds=["minor"], token=uuid4(), **award)

    assert len(doing.saved_file(group.owner, samurai).milestones) == 100


@pytest.mark.slow
def test_a_character_of_a_megabyte_is_saved_and_opened(group):
    gear = [{"name": "x", "price": 0, "availability": 0}] * 100
    document = with_advances(220, gear=gear)
    content = json.dumps(file_of(evaluate(document)).data(), separators=(",", ":")).encode()
    assert len(content) > 0.8 * MEGABYTE
    doing.upload(group.owner, content)

    doing.upload(group.fellow, doing.download(group.owner, "download", Character.objects.get()))

    assert len(Character.objects.get(owner=group.fellow.user).document.advances) == 220


@pytest.mark.slow
def test_at_300_advances_a_change_in_play_is_kept(group):
    data = with_advances(300).model_dump(mode="json")
    decker = Character.objects.create(owner=group.owner.user, data=data)

    purchase = doing.loot(group.owner, decker)

    assert doing.gear_of(doing.saved_file(group.owner, decker).sheet) == ["AK-97"]
    assert doing.undo(group.owner, decker, purchase)
    assert doing.gear_of(fresh(decker).sheet) == []
