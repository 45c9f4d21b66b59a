"""Who is in a conflict, and who acts next."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from rules.engine.play.actor import AnyActor
from rules.engine.play.table import Table


@dataclass(frozen=True)
class Combatant:
    key: str
    initiative: int


def initiative_of(actor: AnyActor, *, is_social: bool) -> int:
    if not is_social:
        return actor.sheet.initiative.whole
    stat = actor.sheet.stat.get("social_initiative")
    return actor.rating(actor.playbook.initiative.social) if stat is None else stat.whole


def initiative_order(table: Table) -> list[Combatant]:
    """Return everyone in the scene, the quickest first and the bystanders last."""
    scene, skills = table.scene, table.playbook.initiative
    speeds = {
        key: initiative_of(table.actor(key), is_social=scene.is_social) for key in table.present()
    }
    how_many = Counter(speeds.values())
    tie_breaks = skills.social_ties if scene.is_social else skills.physical_ties

    def place(key: str) -> tuple[int, ...]:
        # Ratings are slow to work out, so only those who are tied are asked for theirs.
        if how_many[speeds[key]] == 1:
            return key in scene.bystanders, -speeds[key]
        actor = table.actor(key)
        loses = not skills.wins_ties(actor, scene.is_social)
        ratings = (-actor.rating(skill) for skill in tie_breaks)
        return key in scene.bystanders, -speeds[key], loses, *ratings

    return [Combatant(key, speeds[key]) for key in sorted(speeds, key=place)]


def able_to_act(table: Table) -> list[str]:
    """Return the keys of those who take turns and are not out, the quickest first."""
    keys = (each.key for each in initiative_order(table) if each.key not in table.scene.bystanders)
    return [key for key in keys if not (table.actor(key).way_out or table.scene.leader_of(key))]


def who_has_acted(table: Table) -> list[str]:
    """Return the keys of those whose turn in this round is over."""
    scene = table.scene
    if scene.turn_number or not scene.acting:
        return list(scene.acted)
    # A scene that was stored without the list has come down the order as far as whoever acts.
    keys = (each.key for each in initiative_order(table))
    return list(takewhile(lambda key: key != scene.acting, keys))


def next_to_act(table: Table) -> tuple[str, int] | None:
    """Return who follows the present turn and in which round, or None if nobody can act."""
    scene, able = table.scene, able_to_act(table)
    done = {*who_has_acted(table), scene.acting}
    if scene.is_in_conflict and (waiting := [key for key in able if key not in done]):
        return waiting[0], scene.round
    return (able[0], scene.round + 1) if able else None
