import pytest
import yaml
from django.core.management import call_command

from rules.app.models import Entry
from rules.engine.catalogue import CatalogueError
from rules.engine.fixtures import fixture_files, load_catalogue
from rules.games import GAMES
from rules.shadowfate.entries import KINDS


def row(kind, name, **data):
    fields = {"game": "shadowfate", "kind": kind, "slug": name.lower(), "name": name}
    return {"model": "rules.entry", "fields": fields | {"text": "Text.", "data": data}}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([row("armor", "Vest", armor="thick", price=1, availability=1)], "row 1"),
        ([row("keyword", "Loud", colour="red")], "colour"),
        ([row("starship", "Falcon")], "has no shadowfate starship"),
        ([row("keyword", "Loud"), row("keyword", "Noisy", aliases=["LOUD"])], "taken by loud"),
        ([row("stunt", "Trick", skill="Juggling")], "no skill is called 'Juggling'"),
        ({"not": "a list"}, "a list of rows"),
    ],
)
def test_a_wrong_fixture_is_refused(tmp_path, rows, message):
    (tmp_path / "shadowfate").mkdir()
    (tmp_path / "shadowfate" / "rows.yaml").write_text(yaml.safe_dump(rows))

    with pytest.raises(CatalogueError, match=message):
        load_catalogue("shadowfate", KINDS, tmp_path)


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_loaddata_gives_the_same_rows_as_migrating(game):
    def keys():
        return set(Entry.objects.filter(game=game).values_list("kind", "slug", "name", "text"))

    mirrored = keys()
    Entry.objects.filter(game=game, kind="skill").delete()
    assert keys() < mirrored

    call_command("loaddata", *(f"{game}/{path.stem}" for path in fixture_files(game)), verbosity=0)

    assert keys() == mirrored
