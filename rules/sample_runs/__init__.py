"""A short run for each game, which a GM can copy into a campaign. Each is a YAML file.

A file is a `PreparedRun`, but that a foe's `stats` name one of the game's foes under `like`, and
give only what differs from it.
"""

from pathlib import Path
from typing import Any

import yaml

from rules.engine.catalogue import Catalogue
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.runs import PreparedRun

FOLDER = Path(__file__).parent


def sample_run(game: str, catalogue: Catalogue) -> PreparedRun:
    data = yaml.safe_load((FOLDER / f"{game}.yaml").read_bytes())
    for scene in data["scenes"]:
        for foe in scene.get("foes", ()):
            foe["stats"] = _whole_stats(foe["stats"], catalogue)
    return PreparedRun.model_validate(data)


def _whole_stats(written: dict[str, Any], catalogue: Catalogue) -> dict[str, Any]:
    changes = {key: value for key, value in written.items() if key != "like"}
    return catalogue.get(FoeEntry, written["like"]).stat_block(catalogue).model_dump() | changes
