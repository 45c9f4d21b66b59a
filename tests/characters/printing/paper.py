"""Printing a sheet, and reading the result as Poppler sees it."""

import io
import shutil
import subprocess
from xml.etree import ElementTree

from PIL import Image, ImageChops
from pypdf import PdfReader

from characters.printing.layout import PrintedCharacter, booklet_of
from characters.printing.options import PrintOptions
from characters.printing.pdf_requests import PdfSpec
from tests.support import leave_out

XHTML = "{http://www.w3.org/1999/xhtml}"
DOTS_PER_MM = 2


def printed(*sheets, **choices):
    booklet = booklet_of(
        [PrintedCharacter.unplayed(sheet) for sheet in sheets], PrintOptions(**choices)
    )
    return PdfSpec.of(booklet).render().content


def reader(content):
    return PdfReader(io.BytesIO(content))


def poppler(program, *arguments, content):
    if not shutil.which(program):
        leave_out("Poppler is not installed, so the checks of pages were left out")
    return subprocess.run(
        [program, *arguments], input=content, capture_output=True, check=True
    ).stdout


def words_on_pages(content):
    """For each page, (text, left, top, right, bottom) in points."""
    root = ElementTree.fromstring(poppler("pdftotext", "-bbox", "-", "-", content=content))
    edges = ("xMin", "yMin", "xMax", "yMax")
    return [
        [(word.text, *(float(word.get(edge)) for edge in edges)) for word in page]
        for page in root.iter(f"{XHTML}page")
    ]


def overlaps(words):
    """A word's box includes the space above and below its letters, which lines may share."""
    found = []
    from_the_top = sorted(words, key=lambda word: word[2])
    for place, first in enumerate(from_the_top):
        for second in from_the_top[place + 1 :]:
            if second[2] >= first[4]:
                break
            across = min(first[3], second[3]) - max(first[1], second[1])
            down = min(first[4], second[4]) - second[2]
            if across > 0.5 and down > 0.3 * min(first[4] - first[2], second[4] - second[2]):
                found.append((first[0], second[0]))
    return found


def narrowest_margin_mm(content, folder):
    """The least distance between any ink and any edge of any page."""
    dpi = str(DOTS_PER_MM * 25.4)
    poppler("pdftoppm", "-gray", "-r", dpi, "-", str(folder / "page"), content=content)
    margins = []
    for path in folder.glob("page*"):
        with Image.open(path) as page:
            if ink := ImageChops.invert(page).getbbox():
                margins += [ink[0], ink[1], page.width - ink[2], page.height - ink[3]]
    return min(margins) / DOTS_PER_MM
