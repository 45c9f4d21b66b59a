"""Taking a part in the first run of another player's character."""

from collections.abc import Iterator, Mapping

from rules.engine.operations import Set
from rules.engine.options import Option
from rules.engine.sheet import Sheet
from rules.socc.derived import Hero

MAX_QUOTED = 240


def run_options(hero: Hero, about: str, others: Mapping[str, Sheet[Hero]]) -> Iterator[Option]:
    """Yield each first run that is written, to put in the phase whose id is `about`."""
    phase = next((each for each in hero.story.phases if each.item.id == about), None)
    if phase is None or not phase.may_co_star:
        return
    runs = {key: run for key, sheet in others.items() if (run := _first_run(sheet.details))}
    openings = {key: _opening(others[key].name, run) for key, run in runs.items()}
    story = phase.item.story
    # An earlier pick that has not been added to gives way. The player's own words never do.
    kept = story.rstrip()
    for opening in openings.values():
        kept = kept.removesuffix(opening).rstrip()
    for key, opening in openings.items():
        is_picked = opening in story
        filled = Set(path=(*phase.path, "story"), old=story, new=f"{kept}\n\n{opening} ".lstrip())
        edit = () if is_picked else (filled,)
        yield Option(key, others[key].name, edit, selected=is_picked, note=runs[key])


def _first_run(hero: Hero) -> str:
    return next((each.item.story.strip() for each in hero.story.phases if each.is_first_run), "")


def _opening(name: str, run: str) -> str:
    quoted = " ".join(run.split())
    if len(quoted) > MAX_QUOTED:
        quoted = quoted[:MAX_QUOTED].rsplit(" ", 1)[0] + "…"
    return f"{name}’s first run: “{quoted}”\nMy part:"
