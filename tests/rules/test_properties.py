"""What must hold for every character of every game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.models import Character
from characters.wizard.progress import WizardProgress
from rules.engine.file import write_document
from rules.engine.operations import Add, Remove, Set, apply
from rules.games import GAMES, evaluate, load_document
from tests.strategies import DOCUMENTS
from tests.support import LEGAL, errors, mostly_slow, options, read_character, sheet_of, take

every_game = pytest.mark.parametrize("game", GAMES)

# In these lists an item's place is itself a choice.
ORDERED = {"pilot", "phases", "companions"}


def things_to_ask_about(value, path=()):
    """Every key, id and item path in a document, which is all that a picker can be about."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield key
            yield from things_to_ask_about(member, (*path, key))
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, dict):
                yield item["id"]
                yield "/".join((*path, item["id"]))
                yield from things_to_ask_about(item, (*path, item["id"]))


def derived_places(details):
    """The slots, lores and advances that the second game offers, chosen or not."""
    if hasattr(details, "pyramid"):
        yield from list(details.pyramid.slots)[::4]
        yield from (lore.ref for lore in details.lores.listed[:2])
        for companion, _ in details.companions:
            yield from list(companion.skills.slots)[:2]
            yield from (advance.ref for advance in companion.advances.values())


def all_options(sheet):
    game = GAMES[sheet.document.game]
    abouts = dict.fromkeys(things_to_ask_about(sheet.document.model_dump()))
    abouts |= dict.fromkeys(derived_places(sheet.details))
    for kind in game.pickers:
        general = options(sheet, kind)
        particular = (o for about in abouts for o in options(sheet, kind, about))
        yield from ((kind, option) for option in general or particular)


def edits_toward(target, blank, path=()):
    """Independent operations that together turn a blank document into `target`."""
    for key, value in target.items():
        here, old = (*path, key), blank.get(key)
        if isinstance(value, dict):
            yield from edits_toward(value, old, here)
        elif (
            value and isinstance(value, list) and isinstance(value[0], dict) and key not in ORDERED
        ):
            yield from (Add(path=here, item=item) for item in value)
        elif value != old:
            yield Set(path=here, old=old, new=value)


def verdict(sheet):
    rules = {(problem.rule, problem.severity) for problem in sheet.blocking}
    return sheet.values, rules, [(budget.key, budget.left) for budget in sheet.budgets]


@every_game
@given(data=st.data())
def test_evaluate_never_raises_and_every_problem_links_to_a_step(game, data):
    document = data.draw(DOCUMENTS[game])
    route = WizardProgress(Character(data=document.model_dump(mode="json")))

    for problem in route.sheet.problems:
        assert problem.message.endswith((".", "?"))
        assert "/build/" in route.fix_url(problem)
    assert route.sheet.refresh.value == route.sheet.values["refresh"]


@every_game
@given(data=st.data())
def test_any_draft_can_be_laid_out(game, data):
    sheet = evaluate(data.draw(DOCUMENTS[game]))

    assert all(each.name for each in (*sheet.skills, *sheet.stunts))
    assert all(section.title for section in sheet.sections)
    assert sheet.gm_summary.tie_break.label


@every_game
@settings(max_examples=40)
@given(data=st.data())
@pytest.mark.slow
def test_any_option_can_be_taken_whatever_state_the_draft_is_in(game, data):
    sheet = evaluate(data.draw(DOCUMENTS[game]))
    offered = [option for _, option in all_options(sheet)]

    for _ in range(5):
        chosen = offered[data.draw(st.integers(0, len(offered) - 1))]
        assert take(sheet, chosen).document.game == game


@every_game
@given(data=st.data())
@pytest.mark.slow
def test_the_order_of_edits_does_not_matter(game, data):
    document, detour = data.draw(DOCUMENTS[game]), data.draw(DOCUMENTS[game])
    blank = load_document({"game": game}).model_dump(mode="json")

    # Build someone else entirely, take it all back, then make the real choices in any order.
    elsewhere = apply(blank, edits_toward(detour.model_dump(mode="json"), blank))
    current = apply(elsewhere.data, elsewhere.inverse).data
    edits = list(edits_toward(document.model_dump(mode="json"), blank))
    for edit in data.draw(st.permutations(edits)):
        current = apply(current, [edit]).data

    assert verdict(evaluate(load_document(current))) == verdict(evaluate(document))


@every_game
@given(data=st.data())
def test_a_saved_file_opens_as_the_same_character(game, data):
    document = data.draw(DOCUMENTS[game])

    assert read_character(write_document(document).encode()) == document


@pytest.mark.parametrize("name", mostly_slow(LEGAL, "troll-samurai", "socc-sorcerer"))
def test_adding_is_dimmed_exactly_when_it_would_break_a_rule(name):
    sheet = sheet_of(name)
    additions = [
        (kind, option)
        for kind, option in all_options(sheet)
        if option.operations and isinstance(option.operations[0], Add) and not option.selected
    ]
    assert additions

    for kind, option in additions:
        assert bool(errors(take(sheet, option))) == bool(option.reasons), (kind, option.label)
        if option.remedy:
            assert errors(take(sheet, option.remedy)) == [], option.remedy.label


def test_undoing_a_removal_puts_the_item_back_in_its_place():
    before = sheet_of("troll-samurai").document.model_dump(mode="json")
    removed = apply(before, [Remove(path=("build", "gear", "2"))])

    assert len(removed.data["build"]["gear"]) == 6
    assert apply(removed.data, removed.inverse).data == before
