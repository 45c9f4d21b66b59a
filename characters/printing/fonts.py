"""Embedding only the letters that are used, and noticing those that no font has."""

from collections.abc import Mapping
from typing import Any

import uharfbuzz

_SHAPING_TABLES = (b"BASE", b"DSIG", b"GDEF", b"GPOS", b"GSUB", b"JSTF")


def install_subsetter() -> None:
    """Replace WeasyPrint's subsetter, which is very slow without the system's libharfbuzz-subset.

    `Font.subset` is private, so WeasyPrint's version is pinned and a test watches this hook.
    """
    from weasyprint.pdf.fonts import Font

    Font.subset = subset


def subset(font: Any, glyphs: Mapping[int, str], hinting: bool) -> None:
    if not glyphs:  # A font for form fields is kept whole.
        return
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update(set(glyphs))
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _SHAPING_TABLES})
    flags = uharfbuzz.SubsetFlags
    wanted.flags = (
        flags.RETAIN_GIDS
        | flags.PASSTHROUGH_UNRECOGNIZED
        | flags.DESUBROUTINIZE
        | flags.NOTDEF_OUTLINE
        | flags.NO_LAYOUT_CLOSURE
        | (flags.DEFAULT if hinting else flags.NO_HINTING)
    )
    try:
        smaller = wanted.subset(uharfbuzz.Face(font.file_content, font.index))
    except RuntimeError:  # A font that HarfBuzz cannot cut down still prints whole.
        return
    font.file_content, font.index = smaller.blob.data, 0


def missing_letters(document: Any) -> str:
    """Return the letters that no font has. Call once the document is written."""
    codepoints = {codepoint for font in document.fonts.values() for codepoint in font.missing}
    return "".join(map(chr, sorted(codepoints)))
