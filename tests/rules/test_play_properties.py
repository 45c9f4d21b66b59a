"""Whatever a player presses, in whatever order. The moves are found on the sheet itself."""

import json
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from rules.engine.play.actions import skill_offer
from rules.engine.play.basics import fate_point_offers
from rules.engine.play.compel_panels import COMPELS
from rules.engine.play.condition import in_play
from rules.engine.play.dice import FOUR_FATE_DICE, DiceSpec
from rules.engine.play.harm import ComeBack, box_offers
from rules.engine.play.records import MoveRecord
from rules.engine.refused import Refused
from rules.engine.ruleset import newly_blocking
from rules.files.play import play_data
from rules.games import GAMES, evaluate, load_document
from rules.playing import actor_of
from rules.ready_made import ready_made
from tests.rules.sitting import Sitting, choices_of
from tests.rules.socc.play.heroes import with_every_power
from tests.support import HOSTILE, LEGAL, draft, mostly_slow, sheet_of

STEPS = 120
NEED_A_TABLE = {
    *(move.name for move in COMPELS.moves),
    *("help", "decline help", "contest roll", "contest advantage", "task roll"),
    *("end own turn", "go to zone", "invoke on the latest roll", "follow up"),
    *("answer attack", "forgo defense", "ignore attack", "resist as an object"),
    *("defend with a skill", "defend with a spell", "defend a thing", "defend an icon"),
    *("defend a companion or device", "defend in vr", "attack in vr", "matrix attack"),
    *("sprite attack", "treat a friend", "ease for a friend", "give a hit to minions"),
    *("enter a system", "search a system", "lift a lockout as the gm"),
    *("probe a style", "force a switch", "tighten a hold", "enthrall"),
    *("shield a friend", "worsen a wound"),
}
"""The moves that a character who plays alone is never offered."""
VARIANTS = {
    "shadowfate": [{"matrix": "detailed", "shopping": "alternative"}, {"matrix": "basic"}],
    "socc": [{"dice": "d6-d6"}],
}
SHEETS = {name: sheet_of(name) for name in LEGAL} | with_every_power()
SHEETS["tough-adept"] = sheet_of(
    "ork-adept",
    stunts=["Tough as Nails", "Hard Boiled", "Heavy Hitter", "Riposte", "Called Shot"],
    powers=["Pain Resistance", "Voice Control", "Combat Sense"],
    gear=["Ares Alpha"],
)
for game in GAMES:
    SHEETS[f"blank-{game}"] = draft(game)
    for place, (slug, sheet) in enumerate(ready_made(game).items()):
        rules = VARIANTS[game][place % len(VARIANTS[game])]
        SHEETS[slug] = evaluate(load_document(sheet.document.model_dump() | {"house_rules": rules}))


def offer_groups(actor):
    boxes = [offer for key in actor.gauges for _, _, offer in box_offers(actor, key)]
    returns = [ComeBack.offer("Back", gauge=key) for key in actor.state.out]
    groups = [panel.all_offers for panel in actor.panels()]
    groups += [[skill_offer(actor, skill) for skill in actor.skills], fate_point_offers()]
    groups += [boxes, returns, actor.playbook.party_offers(actor.house_rules)]
    return [group for group in groups if group]


def any_answers(offer, chance):
    answers = {}
    for asked in offer.inputs:
        values = [value for value, _ in choices_of(asked)]
        if asked.name.endswith("[]"):
            answer = chance.choice(values or [HOSTILE, "Ж" * 200])
            answers.setdefault(asked.name[:-2], []).append(answer)
        elif asked.kind == "ticks":
            answers[asked.name] = chance.sample(values, chance.randint(0, min(2, len(values))))
        elif asked.kind in ("choice", "pick"):
            answers[asked.name] = chance.choice([asked.value, chance.choice(values)]) or values[0]
        elif asked.kind == "switch":
            answers[asked.name] = chance.choice(["", "1"])
        elif asked.kind == "whole number":
            answers[asked.name] = chance.choice(["0", "1", "3", "2500", "900000"])
        else:
            answers[asked.name] = chance.choice([asked.value, HOSTILE, "Ж" * 200])
    return {name: value for name, value in answers.items() if value != ""}


def press_something(sitting, chance, wanted=()):
    """Returns the name of the move, if one was made. It leans toward the `wanted` ones."""
    rolls = sitting.report.rolls if sitting.records else []
    own = [place for place, roll in enumerate(rolls) if roll.can_be_invoked]
    try:
        if own and chance.random() < 0.3:
            label = chance.choice(["Invoke for +2", "Invoke to reroll", "Change the total"])
            sitting.invoke(label, chance.choice(own))
            return "invoke"
        groups = offer_groups(sitting.actor)
        rare = [offer for group in groups for offer in group if offer.move["move"] in wanted]
        offer = chance.choice(rare if rare and chance.random() < 0.3 else chance.choice(groups))
        dice = {label: chance.choice(throw.totals) for label, throw in offer.throws.items()}
        sitting.make(any_answers(offer, chance) | dict(offer.move), chance.choice([dice, None]))
    except Refused:
        return None
    unasked = {roll.label for roll in sitting.report.rolls} - set(offer.throws)
    assert not unasked, f"{offer.label} makes a roll that cannot be rolled by hand"
    return offer.move["move"]


def words_shown(sitting):
    actor = sitting.actor
    offers = [offer for group in offer_groups(actor) for offer in group]
    items = [item for panel in sitting.panels.values() for item in panel.items]
    return repr(
        [
            sitting.records and sitting.report,
            [(each.label, each.title, each.note) for each in offers],
            [(i.label, [label for _, label in i.choices]) for each in offers for i in each.inputs],
            [(each.title, each.text, each.status, each.facts) for each in items],
            [(row.name, row.text, row.note) for row in in_play(actor).rows],
            [gauge.label for gauge in actor.gauges.values()],
            actor.figures(),
            {k: v for k, v in play_data(actor).items() if k != "modifiers"},
        ]
    )


def assert_possible(sitting, sheet):
    actor, state = sitting.actor, sitting.state
    assert state.fate_points >= 0
    for key, boxes in state.marks.items():
        assert boxes
        assert {int(box) for box in boxes} <= set(range(1, actor.gauges[key].boxes + 1))
    assert all(hit.amount > 0 and hit.gauge in actor.gauges for hit in state.hits.values())
    assert all(aspect.free_invokes or not aspect.is_boost for aspect in state.aspects.values())
    assert [p.message for p in newly_blocking(sheet, actor.sheet)] == [], "play never breaks a rule"
    assert re.findall(".{60}build/.{30}", words_shown(sitting)) == [], (
        "an id is shown in place of a name"
    )
    # It is the same once it has been stored and read again.
    reloaded = actor_of(
        evaluate(load_document(actor.base.document.model_dump())),
        json.loads(state.model_dump_json()),
    )
    assert (reloaded.state, reloaded.sheet.skills) == (state, actor.sheet.skills)


@pytest.mark.parametrize("name", mostly_slow(SHEETS, "troll-samurai", "elf-mage", "socc-sorcerer"))
def test_undoing_every_move_restores_every_state(name):
    sitting, chance = Sitting(SHEETS[name]), random.Random(name)
    states = []
    for _ in range(STEPS):
        before = sitting.state.model_copy(deep=True), sitting.actor.base.document
        if press_something(sitting, chance):
            states.append(before)
            sitting.records[-1] = MoveRecord.model_validate_json(
                sitting.records[-1].model_dump_json()
            )
            assert sitting.report.title
        else:
            assert (sitting.state, sitting.actor.base.document) == before
    assert len(states) > STEPS / 2

    for before in reversed(states):
        assert (sitting.undo().state, sitting.actor.base.document) == before


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_moves_or_undos_in_any_order_make_an_impossible_state(game):
    made, moves = set(), set(GAMES[game].playbook.moves)
    moves -= NEED_A_TABLE
    for name, sheet in SHEETS.items():
        if sheet.document.game != game:
            continue
        sitting, chance = Sitting(sheet), random.Random(f"mixed {name}")
        for _ in range(STEPS):
            if sitting.records and chance.random() < 0.15:
                with suppress(Refused):
                    sitting.undo(chance.randrange(len(sitting.records)))
            else:
                made.add(press_something(sitting, chance, moves - made))
            assert_possible(sitting, sheet)

    assert len(made & moves) >= 0.8 * len(moves), " | ".join(sorted(moves - made))


@pytest.mark.parametrize(
    ("throw", "ways"),
    [
        (FOUR_FATE_DICE, [1, 4, 10, 16, 19, 16, 10, 4, 1]),
        (DiceSpec(count=3), [1, 3, 6, 7, 6, 3, 1]),
        (DiceSpec("d6-d6"), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]),
    ],
    ids=str,
)
def test_the_dice_fall_as_real_ones_do(throw, ways):
    chance, throws = random.Random(7), 20_000

    counts = Counter(throw.by(lambda sides: chance.randint(1, sides)).total for _ in range(throws))

    expected = [throws * each / sum(ways) for each in ways]
    misfit = sum((counts[t] - e) ** 2 / e for t, e in zip(throw.totals, expected, strict=True))
    assert misfit < 22.46  # Chi-squared at p = 0.001, for the fewest degrees of freedom here.
