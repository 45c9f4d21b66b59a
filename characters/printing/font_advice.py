"""What to install when a name has letters that no font has."""

import platform
import unicodedata

from characters.printing.pango import INSTALLERS, distribution_families

_LETTERS_SHOWN = 12
_CJK_WORDS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH")
_FIRST_EMOJI = 0x1F000

_FONTS = {"cjk": "Noto Sans CJK", "emoji": "Noto Color Emoji", "other": "Noto Sans"}
# In the order of `_FONTS`.
_PACKAGES = {
    "debian": ("fonts-noto-cjk", "fonts-noto-color-emoji", "fonts-noto-core"),
    "fedora": (
        "google-noto-sans-cjk-fonts",
        "google-noto-color-emoji-fonts",
        "default-fonts-other-sans",
    ),
    "arch": ("noto-fonts-cjk", "noto-fonts-emoji", "noto-fonts"),
    "alpine": ("font-noto-cjk", "font-noto-emoji", "font-noto-all"),
}


def font_advice(letters: str) -> str:
    shown = ", ".join(
        f"{letter} (U+{ord(letter):04X})" if letter.isprintable() else f"U+{ord(letter):04X}"
        for letter in letters[:_LETTERS_SHOWN]
    )
    if len(letters) > _LETTERS_SHOWN:
        shown += f" and {len(letters) - _LETTERS_SHOWN} more"
    return (
        f"No font on the computer that runs ShadowFate has {shown}, which would print as empty "
        f"boxes. {_what_to_install(sorted(set(map(_kind, letters))))}"
    )


def _kind(letter: str) -> str:
    if unicodedata.name(letter, "").startswith(_CJK_WORDS):
        return "cjk"
    is_picture = unicodedata.category(letter) == "So" and ord(letter) >= _FIRST_EMOJI
    return "emoji" if is_picture else "other"


def _what_to_install(kinds: list[str]) -> str:
    for family in distribution_families() if platform.system() == "Linux" else ():
        if family in _PACKAGES:
            packages = dict(zip(_FONTS, _PACKAGES[family], strict=True))
            return f"Run “{INSTALLERS[family]} {' '.join(packages[kind] for kind in kinds)}” there."
    names = " and ".join(_FONTS[kind] for kind in kinds)
    return f"Install {names} for that script there, from https://fonts.google.com/noto."
