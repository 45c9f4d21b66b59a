"""Turning an upload into a portrait. It runs in a worker, since decoding takes so much memory."""

import io
import warnings
from dataclasses import dataclass

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

FORMATS = ("JPEG", "PNG", "WEBP")
MOST_UPLOAD_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 40_000_000
MOST_STORED_BYTES = 300_000
LONGEST_SIDE = 900

_PLAIN_JFIF = ("APP0", 14)
_END_OF_JPEG = b"\xff\xd9"
_QUALITIES = (88, 75, 60, 40, 20)
_TOO_MANY_PIXELS = "The picture has more than 40 megapixels. Make it smaller first."


@dataclass(frozen=True)
class Refusal:
    reason: str


def make_portraits(uploads: list[bytes]) -> list[bytes | Refusal]:
    return [make_portrait(upload) for upload in uploads]


def make_portrait(upload: bytes) -> bytes | Refusal:
    """An upright JPEG with nothing in it but the picture."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(upload), formats=FORMATS)
            if picture.width * picture.height > MOST_PIXELS:
                return Refusal(_TOO_MANY_PIXELS)
            if _is_a_portrait_already(picture, upload):
                picture.load()
                return upload
            return _compress(_small_and_upright(picture))
    except UnidentifiedImageError:
        return Refusal("That is not a JPEG, PNG or WebP picture. Save it as one of those.")
    except Image.DecompressionBombError:
        return Refusal(_TOO_MANY_PIXELS)
    except (OSError, SyntaxError, ValueError):
        return Refusal("The picture is damaged or cut off. Save it again, or choose another.")


def _is_a_portrait_already(picture: Image.Image, upload: bytes) -> bool:
    """So that one which travels in a character file loses nothing on each trip."""
    is_small = len(upload) <= MOST_STORED_BYTES and max(picture.size) <= LONGEST_SIDE
    segments = [(name, len(content)) for name, content in getattr(picture, "applist", ())]
    has_one_end = upload.find(_END_OF_JPEG) == len(upload) - len(_END_OF_JPEG)
    return is_small and picture.mode == "RGB" and segments == [_PLAIN_JFIF] and has_one_end


def _small_and_upright(picture: Image.Image) -> Image.Image:
    profile = picture.info.get("icc_profile")
    picture.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # Converting 16-bit grey would clip it to white.
        picture = picture.convert("I").point(lambda value: value / 256).convert("L")
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    # A new image has none of the old one's metadata.
    plain = Image.new("RGB", picture.size, "white")
    plain.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    return _in_srgb(plain, profile) if profile else plain


def _in_srgb(picture: Image.Image, profile: bytes) -> Image.Image:
    """Phones use wider colors, which would look dull once their profile is gone."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        ImageCms.profileToProfile(picture, source, ImageCms.createProfile("sRGB"), inPlace=True)
    except (OSError, ImageCms.PyCMSError):
        return picture
    picture.info.clear()
    return picture


def _compress(picture: Image.Image) -> bytes:
    for quality in _QUALITIES:
        output = io.BytesIO()
        picture.save(output, "JPEG", quality=quality, optimize=True)
        if output.tell() <= MOST_STORED_BYTES:
            return output.getvalue()
    return _compress(picture.reduce(2))
