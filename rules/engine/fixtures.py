"""Reading the Django fixtures without Django, and validating what `loaddata` would not."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import ValidationError

from rules.engine.catalogue import Catalogue, CatalogueError
from rules.engine.entries import CatalogueEntry
from rules.engine.frozen import FrozenModel

# A wheel carries the fixtures inside the package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).resolve().parent.parent
FIXTURES_DIR = (_PACKAGE if (_PACKAGE / "fixtures").is_dir() else _PACKAGE.parent) / "fixtures"

_SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Fields(FrozenModel):
    game: str
    kind: str
    slug: str
    name: str
    text: str
    data: dict[str, Any] = {}


class _Row(FrozenModel):
    model: Literal["rules.entry"]
    fields: _Fields


def fixture_files(game: str, root: Path = FIXTURES_DIR) -> list[Path]:
    return sorted((root / game).glob("*.yaml"), key=lambda path: path.stem)


def load_catalogue(
    game: str, kinds: Iterable[type[CatalogueEntry]], root: Path = FIXTURES_DIR
) -> Catalogue:
    models = {model.kind: model for model in kinds}
    return Catalogue(
        entry for path in fixture_files(game, root) for entry in _read_entries(path, game, models)
    )


def _read_entries(
    path: Path, game: str, models: dict[str, type[CatalogueEntry]]
) -> Iterator[CatalogueEntry]:
    try:
        rows = yaml.load(path.read_bytes(), Loader=_SafeLoader)
    except yaml.YAMLError as error:
        raise CatalogueError(f"{path.name}: {error}") from error
    if not isinstance(rows, list):
        raise CatalogueError(f"{path.name}: a fixture is a list of rows.")

    for number, row in enumerate(rows, start=1):
        where = f"{path.name}, row {number}"
        try:
            fields = _Row.model_validate(row).fields
            if fields.game != game or fields.kind not in models:
                raise CatalogueError(f"{where}: {game} has no {fields.game} {fields.kind}.")
            common = fields.model_dump(include={"slug", "name", "text"})
            yield models[fields.kind].model_validate(fields.data | common)
        except ValidationError as error:
            raise CatalogueError(f"{where}: {error}") from error
