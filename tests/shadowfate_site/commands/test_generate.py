import json
import sys

import pytest

from characters.models import Character
from rules.engine.file import write_document
from rules.games import GAMES
from shadowfate_site.cli import main
from tests.group import Person
from tests.shadowfate_site.commands.running import MAIN, run

WITHOUT_DJANGO = [sys.executable, "-c", "import sys; sys.modules['django'] = None; " + MAIN]


def generate(folder, *arguments):
    return main(["generate", "--game", "shadowfate", "-o", str(folder), *arguments])


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_it_needs_no_site_and_writes_the_runner_that_the_site_gives(tmp_path, game):
    options = ["--game", game, "--seed", 41, "--count", 2, "--concept", "ork", "-o", "new/crew"]
    result = run(tmp_path, "generate", *options, command=WITHOUT_DJANGO)
    Person().open("surprise-sheet", game, seed=42, concept="ork").press("Keep this runner")

    assert (result.returncode, result.stderr) == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == ["new"]
    first, second = sorted((tmp_path / "new/crew").iterdir())
    assert (first.name, second.name) == (f"{game}-41.json", f"{game}-42.json")
    kept = write_document(Character.objects.get().document)
    assert json.loads(second.read_bytes()) == json.loads(kept)
    assert first.read_bytes() != second.read_bytes()
    assert main(["check", str(first), str(second)]) == 0


def test_it_overwrites_only_when_asked(tmp_path, capsys):
    mine = tmp_path / "shadowfate-2.json"
    mine.write_text("mine")

    assert generate(tmp_path, "--seed", "1", "--count", "2") == 2
    assert "--force" in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")

    assert generate(tmp_path, "--seed", "2", "--force") == 0
    assert main(["check", str(mine)]) == 0


def test_without_a_seed_the_files_name_gives_the_one_chosen(tmp_path):
    generate(tmp_path / "first")
    [path] = (tmp_path / "first").iterdir()
    generate(tmp_path / "again", "--seed", path.stem.removeprefix("shadowfate-"))

    assert (tmp_path / "again" / path.name).read_bytes() == path.read_bytes()


def test_a_file_in_the_folders_place_is_reported(tmp_path, capsys):
    (tmp_path / "crew").touch()

    assert generate(tmp_path / "crew") == 2
    assert "crew: cannot be written" in capsys.readouterr().err


@pytest.mark.parametrize("bad", [("--count", "0"), ("--seed", "lucky"), ("--game", "chess")])
def test_bad_arguments_write_nothing(tmp_path, capsys, bad):
    with pytest.raises(SystemExit, match="2"):
        generate(tmp_path / "crew", *bad)

    assert bad[0] in capsys.readouterr().err
    assert not (tmp_path / "crew").exists()


def test_words_that_were_not_understood_are_reported_once(tmp_path, capsys):
    assert generate(tmp_path, "--seed", "1", "--count", "2", "--concept", "grumpy troll") == 0

    printed = capsys.readouterr()
    assert printed.err == "Not understood, so left out: “grumpy”.\n"
    assert printed.out.count("Troll") == 2
