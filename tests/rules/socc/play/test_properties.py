"""The live sheet's properties again, pressing this game's own panels so as to reach every move."""

import random
from contextlib import suppress

import pytest

from rules.engine.refused import Refused
from rules.games import GAMES
from rules.playing import actor_of
from rules.socc.play.companion_fights import DefendThing
from rules.socc.play.consequences import CONSEQUENCES
from rules.socc.play.defense_spells import DEFENSE_SPELLS
from rules.socc.play.foes_minions import LEADING_MINIONS
from rules.socc.play.follow_ups import FOLLOW_UPS
from rules.socc.play.tactics import TACTICS
from rules.socc.play.tangles import TANGLES
from rules.socc.play.threats import THREATS
from rules.socc.play.vr_combat import VR_COMBAT
from tests.rules.sitting import Sitting
from tests.rules.socc.play.heroes import SIX_SIDED, with_every_power
from tests.rules.test_play_properties import any_answers, assert_possible
from tests.support import draft

AT_A_TABLE = (DEFENSE_SPELLS, FOLLOW_UPS, LEADING_MINIONS, TACTICS, TANGLES, THREATS, VR_COMBAT)
IN_THE_GMS_SYSTEM = {"enter a system", "lift a lockout as the gm"}
STEPS, MAX_ROUNDS = 150, 8
BLANK = draft("socc")
PANELS = {
    "mage": ("hits", "sorcery", "healing", "companions", "stress"),
    "technomancer": ("hits", "hacking", "companions"),
    "decker": ("hits", "hacking", "gadgets"),
    "survivor": (
        "hits",
        "spin",
        "stress",
        "fight",
        "recovery",
        "best-dice",
        "theory",
        "consequences",
    ),
    "boss": ("hits", "spin", "stress", "fight", "companions", "explosives"),
}


def press(sitting, keys, chance, tried):
    """Prefers moves that have been made least, and leaves most of a form as it is."""
    if not sitting.state.fate_points:
        sitting.make({"move": "fate points", "by": 3})
        return
    panels = sitting.panels
    keys = ["time"] if chance.random() < 0.04 else [key for key in keys if key in panels]
    offers = [offer for key in keys for offer in panels[key].all_offers]
    weights = [1 / (1 + tried.count(offer.label)) for offer in offers]
    (offer,) = chance.choices(offers, weights)
    tried.append(offer.label)
    required = {each.name for each in offer.inputs if each.is_required}
    answers = any_answers(offer, chance)
    sitting.send(
        offer, **{k: v for k, v in answers.items() if k in required or chance.random() < 0.5}
    )
    assert {roll.label for roll in sitting.report.rolls} <= set(offer.throws)


def assert_possible_here(sitting):
    state = sitting.state
    assert not (state.mana and not state.mana.turns_left)
    assert state.attached not in state.away
    if run := state.run:
        assert max(run.depth, run.damage) <= run.quality + 2
        assert run.quality_lost < run.quality


def play_and_undo(sheet, keys, chance):
    """Returns the names of the moves that were made."""
    sitting, tried, states = Sitting(sheet), [], []
    if "hacking" in keys:
        # Random play is seldom ejected.
        sitting.state.lockouts["Old Tower"] = True
    for step in range(STEPS):
        before = sitting.state.model_copy(deep=True)
        with suppress(Refused):
            press(sitting, keys, chance, tried)
            states.append(before)
        assert_possible_here(sitting)
        if step % 10 == 0:
            assert_possible(sitting, sheet)
            # All that the state names may have gone from the sheet.
            stripped = actor_of(BLANK, sitting.state.model_dump(mode="json"))
            assert stripped.panels()
    made = {record.move["move"] for record in sitting.records}
    for before in reversed(states):
        assert sitting.undo().state == before
    return made


@pytest.mark.slow
def test_every_move_keeps_the_state_possible_and_can_be_undone():
    moves = GAMES["socc"].playbook.moves.items()
    unmade = {name for name, move in moves if move.__module__.startswith("rules.socc")}
    # These are left to the properties that both games share.
    unmade -= {move.name for move in CONSEQUENCES.moves}
    # These need someone else at the table, and are tested there.
    unmade -= {move.name for system in AT_A_TABLE for move in system.moves} | {DefendThing.name}
    unmade -= IN_THE_GMS_SYSTEM
    chance = random.Random(1)

    for rounds in range(1, MAX_ROUNDS + 1):
        for name, sheet in with_every_power(None if rounds % 2 else SIX_SIDED).items():
            unmade -= play_and_undo(sheet, PANELS[name], chance)
        if rounds > 1 and not unmade:
            break

    assert unmade == set()
