"""How characters work together in this game, and what wins a contest."""

from rules.engine.play.playbook import TeamRules
from rules.socc.play.allies import group_bonus

_MIGHT = "Might"


def _bonus(skill: str, helpers: int) -> int:
    """Return the bonus for the size of the group, or 1 for each pair of hands with Might."""
    return helpers if skill == _MIGHT else group_bonus(1 + helpers)


TEAM_RULES = TeamRules(
    bonus=_bonus,
    open_to_all=(_MIGHT,),
    usual_victories=1,
    tie="A tie: both succeed, or else they roll again.",
    style_gives_a_boost=False,
)
