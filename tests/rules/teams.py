"""Tables of runners who have just the skills that a test needs."""

from tests.rules.fight import Fight
from tests.support import draft


def runners(**skills_by_name):
    sheets = {name: draft("shadowfate", bought=skills) for name, skills in skills_by_name.items()}
    return Fight(**sheets)


def shown(fight, who):
    """All the words that a player is shown of the scene, and in their own alerts."""
    systems = fight.table.playbook.subsystems
    panels = [panel for each in systems for panel in each.scene_panels(fight.table, False)]
    return repr([*panels, *fight.actor(who).alerts()])
