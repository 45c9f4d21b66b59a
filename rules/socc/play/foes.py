"""How this game's foes are played."""

from dataclasses import replace

from rules.engine.catalogue import Catalogue
from rules.engine.effects import NOTHING_TEMPORARY, TemporaryModifiers
from rules.engine.play.basics import BASICS
from rules.engine.play.defending import OPEN_ATTACKS
from rules.engine.play.foe_sheet import FoeDocument, foe_sheet
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.foes import FOES
from rules.engine.play.harm import HARM
from rules.engine.play.periods import PERIODS
from rules.engine.play.playbook import Playbook
from rules.engine.play.scene import FoeState
from rules.engine.sheet import Sheet
from rules.socc.play.charmed_foes import CHARMED_FOES
from rules.socc.play.tangles import TANGLES

_INITIATIVE_SKILLS = ("Alertness",)


def evaluate_foe(
    document: FoeDocument, catalogue: Catalogue, temporary: TemporaryModifiers = NOTHING_TEMPORARY
) -> Sheet[FoeStats]:
    return foe_sheet(document, catalogue, temporary, _INITIATIVE_SKILLS)


def with_foes(playbook: Playbook) -> Playbook:
    """Return the game's playbook with that of its foes, who roll the same dice."""
    foes = replace(
        playbook,
        state_model=FoeState,
        evaluate=evaluate_foe,
        blanks=lambda sheet: (),
        subsystems=(OPEN_ATTACKS, HARM, FOES, BASICS, PERIODS, TANGLES, CHARMED_FOES),
        tabs=(),
        extra_slots=(),
    )
    return replace(playbook, foes=foes)
