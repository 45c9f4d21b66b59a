"""Turning an upload into a stored picture. It runs in a worker: decoding takes so much memory."""

import io
import warnings
from contextlib import suppress
from typing import NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps, JpegImagePlugin, UnidentifiedImageError
from pillow_heif import register_heif_opener

from rules.engine.refused import Refused

register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # The limits below apply instead.

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF")
MAX_UPLOAD_MEGABYTES = 80
MAX_UPLOAD_BYTES = MAX_UPLOAD_MEGABYTES * 1024 * 1024
MAX_MEGAPIXELS = 120
MAX_JPEG_MEGAPIXELS = 400  # Higher, since a JPEG is decoded at an eighth of its size.
MAX_STORED_BYTES = 300_000
MAX_SIDE_PIXELS = 900

_PLAIN_JFIF = ("APP0", 14)
_END_OF_JPEG = b"\xff\xd9"
_QUALITIES = (88, 75, 60, 40, 20)


class PictureLimits(NamedTuple):
    side_pixels: int
    stored_bytes: int


PORTRAIT = PictureLimits(MAX_SIDE_PIXELS, MAX_STORED_BYTES)
HANDOUT = PictureLimits(2_000, 1_000_000)


def make_handout_pictures(uploads: list[bytes]) -> list[bytes]:
    return [make_portrait(upload, HANDOUT) for upload in uploads]


def make_portraits(uploads: list[bytes]) -> list[bytes]:
    return [make_portrait(upload) for upload in uploads]


def make_portrait(upload: bytes, limits: PictureLimits = PORTRAIT) -> bytes:
    """Return an upload as a small, upright JPEG without metadata. Raises `Refused`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(upload), formats=FORMATS)
            is_jpeg = isinstance(picture, JpegImagePlugin.JpegImageFile)
            most = MAX_JPEG_MEGAPIXELS if is_jpeg else MAX_MEGAPIXELS
            if picture.width * picture.height > most * 1_000_000:
                raise Refused(
                    f"The picture has more than {most} megapixels. Make it smaller first."
                )
            if _is_a_portrait_already(picture, upload, limits):
                picture.load()
                return upload
            return _compress(_shrink_and_rotate(picture, limits.side_pixels), limits.stored_bytes)
    except UnidentifiedImageError as error:
        raise Refused(
            "That is not a JPEG, PNG, WebP, HEIC, AVIF or GIF. Save it as one of those."
        ) from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise Refused(
            "The picture is damaged or cut off. Save it again, or choose another."
        ) from error


def _is_a_portrait_already(picture: Image.Image, upload: bytes, limits: PictureLimits) -> bool:
    """Return whether it can be stored as it is, so that re-importing it loses no quality."""
    is_small = len(upload) <= limits.stored_bytes and max(picture.size) <= limits.side_pixels
    segments = [(name, len(content)) for name, content in getattr(picture, "applist", ())]
    has_one_end = upload.find(_END_OF_JPEG) == len(upload) - len(_END_OF_JPEG)
    return is_small and picture.mode == "RGB" and segments == [_PLAIN_JFIF] and has_one_end


def _shrink_and_rotate(picture: Image.Image, side: int) -> Image.Image:
    profile = picture.info.get("icc_profile")
    # Only this one tag is kept, since editors write others that Pillow cannot write back.
    orientation = picture.getexif().get(ExifTags.Base.Orientation)
    picture.draft("RGB", (side, side))
    if picture.mode.startswith("I"):  # Converting 16-bit grey would clip it to white.
        picture = picture.convert("I").point(lambda value: value / 256).convert("L")
    if picture.has_transparency_data:
        picture = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    elif picture.mode not in ("RGB", "CMYK", "L"):
        picture = picture.convert("RGB")
    picture.thumbnail((side, side))
    # A new image has none of the old one's metadata.
    plain = Image.new("RGB", picture.size, "white")
    plain.paste(_to_srgb(picture, profile), mask=picture if picture.mode == "RGBA" else None)
    if isinstance(orientation, int):
        plain.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(plain)


def _to_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert to sRGB, since other colors would be wrong once their profile is gone."""
    with suppress(OSError, ImageCms.PyCMSError):
        if profile:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, source, srgb, outputMode="RGB") or picture
    return picture


def _compress(picture: Image.Image, most_bytes: int) -> bytes:
    for quality in _QUALITIES:
        output = io.BytesIO()
        picture.save(output, "JPEG", quality=quality, optimize=True)
        if output.tell() <= most_bytes:
            return output.getvalue()
    return _compress(picture.reduce(2), most_bytes)
