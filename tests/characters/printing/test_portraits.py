import io
import random
import struct

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import ExifTags, Image, ImageCms

from characters.models import Character, Portrait
from characters.sheets.pictures import make_portrait
from party.review.status import review_status
from rules.engine.refused import Refused
from rules.files.character import read_character_file
from tests.characters.printing.paper import reader
from tests.group import Page, fresh

ROTATE_CLOCKWISE = 6


def encoded(picture, form="JPEG", **options):
    output = io.BytesIO()
    picture.save(output, form, **options)
    return output.getvalue()


def red(form="PNG"):
    return encoded(Image.new("RGB", (40, 60), "red"), form)


def opened(upload):
    return Image.open(io.BytesIO(make_portrait(upload)))


def upload(client, character, content):
    url = reverse("change-portrait", args=[character.id])
    picture = SimpleUploadedFile("me.png", content)
    return Page(client, client.post(url, {"picture": picture}, follow=True))


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(form):
    sideways = Image.new("RGB", (200, 100), "white")
    sideways.paste("black", (0, 0, 100, 100))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = ROTATE_CLOCKWISE
    exif[ExifTags.Base.Artist] = "Secret Street 12"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = encoded(sideways, form, exif=exif, icc_profile=profile, comment="Secret")

    portrait = opened(photo)

    assert portrait.size == (100, 200)
    assert portrait.getpixel((50, 20))[0] < 30 < portrait.getpixel((50, 180))[0]
    assert b"Secret" not in make_portrait(photo)
    assert not {"exif", "icc_profile", "comment"} & set(portrait.info)


def test_even_noise_is_brought_under_300_kb():
    noise = Image.frombytes("RGB", (900, 900), random.Random(1).randbytes(900 * 900 * 3))

    assert len(make_portrait(encoded(noise, "PNG"))) <= 300_000


@pytest.mark.parametrize(
    ("picture", "grey"),
    [
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), 255),
        (Image.new("I;16", (8, 8), 32768), 128),
        (Image.new("1", (8, 8), 0), 0),
    ],
)
def test_transparent_and_unusual_pictures_keep_their_look(picture, grey):
    assert opened(encoded(picture, "PNG")).getpixel((4, 4)) == (grey, grey, grey)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not a JPEG, PNG, WebP"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG, PNG, WebP"),
        (red("BMP"), "not a JPEG, PNG, WebP"),
        (red("PNG")[:50], "damaged or cut off"),
        (encoded(Image.new("1", (15000, 15000)), "PNG"), "more than 120 megapixels"),
    ],
    ids=["empty", "svg", "bmp", "cut", "huge"],
)
def test_anything_else_is_refused_with_the_reason(content, reason, monkeypatch):
    # WeasyPrint turns this on in the tests' process. The portraits' worker never loads it.
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", False)

    with pytest.raises(Refused, match=reason):
        make_portrait(content)


def test_finish_for_me_shows_the_portrait(player, make):
    character = make("troll-samurai", bought={})
    upload(player, character, red())

    page = player.get(reverse("finish", args=[character.id]), {"seed": 1})

    assert reverse("portrait", args=[character.id]) in page.content.decode()


def test_a_refusal_keeps_the_portrait_that_is_there(player, make):
    character = make()
    upload(player, character, red())
    kept = fresh(character).portrait_id

    too_heavy = upload(player, character, red() + bytes(80 * 1024 * 1024))
    not_a_picture = upload(player, character, b"text")

    assert "larger than 80 MB" in too_heavy.text
    assert "not a JPEG" in not_a_picture.text
    assert fresh(character).portrait_id == kept is not None


def test_a_portrait_is_on_the_sheet_and_in_the_pdf_and_leaves_the_approval_alone(pango, group):
    character = group.approved()

    page = upload(group.owner.client, character, red())

    served = group.fellow.client.get(page.root.find(".//img").get("src"))
    assert Image.open(io.BytesIO(served.content)).size == (40, 60)
    assert served["Cache-Control"] == "private, no-cache"
    content = group.gm.client.get(reverse("pdf", args=[character.id])).content
    assert [image.image.size for image in reader(content).pages[0].images] == [(40, 60)]
    assert review_status(fresh(character)) == "approved"


def test_a_picture_is_kept_only_while_a_character_has_it(player, make):
    first, second = make(), make()
    for character in (first, second):
        upload(player, character, red())

    player.post(reverse("change-portrait", args=[first.id]), {"remove": ""})
    assert (fresh(first).portrait, Portrait.objects.count()) == (None, 1)

    Character.objects.all().delete()
    assert not Portrait.objects.exists()


@pytest.mark.parametrize("form", ["HEIF", "AVIF", "GIF"])
def test_what_phones_and_the_web_save_is_taken(form):
    picture = opened(red(form))

    assert picture.size == (40, 60)
    assert picture.getpixel((20, 30)) == pytest.approx((255, 0, 0), abs=8)


def test_a_photo_of_48_megapixels_is_taken():
    assert opened(encoded(Image.new("L", (8000, 6000), 90))).size == (900, 675)


def test_a_tag_of_the_wrong_type_does_not_stop_a_photo_being_turned():
    def tag(number, kind, amount, value):
        return struct.pack("<HHI4s", number, kind, amount, value)

    turned = tag(ExifTags.Base.Orientation, 3, 1, struct.pack("<H", ROTATE_CLOCKWISE))
    resolution_as_text = tag(ExifTags.Base.XResolution, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + turned + resolution_as_text + bytes(4)

    assert opened(encoded(Image.new("RGB", (60, 40)), exif=exif)).size == (40, 60)


def test_a_print_shops_colors_go_through_their_profile():
    """By this profile, cyan ink prints mid-grey."""
    cyan = Image.new("CMYK", (40, 60), (255, 0, 0, 0))

    picture = opened(encoded(cyan, icc_profile=grey_ink_profile()))

    assert picture.getpixel((20, 30)) == pytest.approx((119, 119, 119), abs=6)


def grey_ink_profile():
    ramp, one, zero = bytes(range(256)), struct.pack(">i", 0x10000), bytes(4)
    identity = b"".join(one if place % 4 == 0 else zero for place in range(9))
    # In Lab, for each mix of the four inks: white paper, black where there is black ink, else grey.
    mixes = (bytes([0 if mix % 2 else 128 if mix else 255, 128, 128]) for mix in range(2**4))
    group = b"mft1" + zero + bytes([4, 3, 2, 0]) + identity
    group += ramp * 4 + b"".join(mixes) + ramp * 3
    tags = struct.pack(">I4sII", 1, b"A2B0", 144, len(group))
    header = struct.pack(">I4xI12s12x4s", 144 + len(group), 0x02100000, b"scnrCMYKLab ", b"acsp")
    return header.ljust(128, b"\0") + tags + group


def test_the_chosen_part_of_a_portrait_is_printed_and_saved(player, make, pango):
    character = make()
    figure = Image.new("RGB", (100, 500), "white")
    figure.paste("red", (0, 0, 100, 60))
    figure.paste("blue", (0, 440, 100, 500))
    page = upload(player, character, encoded(figure, "PNG"))

    def colors_on_paper():
        pdf = player.get(reverse("pdf", args=[character.id])).content
        pixels = pypdfium2.PdfDocument(pdf)[0].render().to_pil().convert("RGB").getcolors(10**6)
        strong = [
            color for amount, color in pixels if amount > 300 and max(color) - min(color) > 200
        ]
        return {"red" if red > blue else "blue" for red, _, blue in strong}

    assert colors_on_paper() == {"red"}
    page.press("Show part 5 of 5")
    assert colors_on_paper() == {"blue"}
    saved = player.get(reverse("download", args=[character.id])).content
    assert read_character_file(saved).portrait_crop == "end"
