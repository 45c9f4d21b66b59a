"""A line drawing of a mask, to stand for a character who has no portrait."""

import hashlib
from dataclasses import dataclass

# SVG paths of the right half. The chin is at 0,26 and the crown at 0,-20.
_FACES = (
    "M0-20h11l7 7v20l-10 19H0",
    "M0-20h15l4 9-3 22-11 15H0",
    "M0-20h8l10 10v26l-7 10H0",
    "M0-20h13l4 4v12l3 4v12l-12 14H0",
    "M0-20l16 5 2 19-6 13L0 26",
)
_EYES = (
    "M0-4h14v5H3L0-1",
    "M3-1l11-5-1 6-8 2z",
    "M4-5h6l3 3v2l-2 2H6L4 0z",
    "M0-5h15l-3 8H5L0-1",
    "M4-3h10v3H4z",
    "M3-5l11 3-2 4H5z",
)
_JAWS = (
    "M0 14h6M2 11v6M6 11v6",
    "M0 8l7 5v7l-3 3M0 14h3M0 18h3",
    "M0 16h4l3-3",
    "M0 12h8M0 16h6M0 20h4",
    "M9 3v8l-4 5H0",
    "M0 7l3 3M0 18l5-2M11 6l-1 6",
)
_CRESTS = (
    "M0-30l3 4v15l-3 3",
    "M19-6h4v12h-4M23-6v-17",
    "M0-29l14 5 10 16 2 24-9 11",
    "M0-26h14l8 9v9M20-8h5V5h-5",
    "M0-28l4 6 6-6 2 8 8-3-2 9",
    "M0-12h13M5-20v8M21-9l5 5v14l-8 9",
    "M0-25h12l3 10h12l-3 4H0",
)


@dataclass(frozen=True)
class Mask:
    face: str
    eyes: str
    trim: str


def mask_for(name: str) -> Mask:
    digest = hashlib.blake2s(name.encode()).digest()
    parts = zip((_FACES, _EYES, _JAWS, _CRESTS), digest, strict=False)
    face, eyes, jaw, crest = (choices[byte % len(choices)] for choices, byte in parts)
    return Mask(face, eyes, jaw + crest)
