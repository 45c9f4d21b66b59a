"""Setting the scene aside, and resuming or discarding it.

All of the scene waits: its foes, turns, open attacks and compels, and the GM's fate points. No time
passes for the characters, so their stress and any hits that they have yet to absorb stay theirs.
"""

from rules.engine.document import MAX_LINE, ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.archive import MAX_SET_ASIDE, SetAsideScene, archive_key
from rules.engine.play.compels import let_lapse
from rules.engine.play.context import SceneContext
from rules.engine.play.hosts import MAX_HOSTS, Host
from rules.engine.play.loose_ends import finish_open_attacks
from rules.engine.play.move import Move
from rules.engine.play.periods import end_the_scene_for
from rules.engine.play.scene import SCENE, Scene, is_foe
from rules.engine.refused import Refused
from rules.engine.wording import join_and

NOT_SET_ASIDE = "That scene has been resumed already, or discarded."
_NAMES_IN_A_TITLE = 3


class SetSceneAside(Move):
    name = "set scene aside"
    is_for_gm = True

    def play(self, context: SceneContext) -> None:
        if not is_under_way(context.table.scene):
            raise Refused("No scene is under way.")
        context.tell("The scene is set aside")
        change_scene(context, Scene())


class ResumeScene(Move):
    name = "resume scene"
    is_for_gm = True

    key: ShortText

    def play(self, context: SceneContext) -> None:
        waiting = _take(context, self.key)
        context.tell("Back to an earlier scene")
        context.report.gm_lines.append(f"Resumed: {waiting.title}")
        change_scene(context, waiting.scene)


class DiscardScene(Move):
    name = "discard scene"
    is_for_gm = True

    key: ShortText

    def play(self, context: SceneContext) -> None:
        discarded = _take(context, self.key)
        context.tell("An earlier scene is discarded")
        context.report.gm_lines.append(f"Discarded: {discarded.title}")
        let_lapse(context, discarded.scene)
        finish_open_attacks(context, discarded.scene)
        waiting = (each.scene for each in context.working.archive.set_aside.values())
        scenes = [context.table.scene, *waiting]
        for npc in discarded.scene.npcs:
            if not any(npc in scene.npcs for scene in scenes):
                end_the_scene_for(context, npc)
        context.report.is_hidden = all(map(context.table.is_gms, set(context.contexts) - {SCENE}))


def is_under_way(scene: Scene) -> bool:
    """Return whether a scene has anything that would wait with it if it were set aside."""
    if scene.is_in_conflict or scene.contest or scene.challenge:
        return True
    is_set = scene.source or scene.zones or scene.conditions
    has_aspects = scene.aspects or scene.hidden_aspects
    has_opposition = scene.has_opposition or any(map(_is_empty, scene.hosts.values()))
    waits = scene.compels or scene.unfinished_attacks
    return bool(is_set or has_aspects or has_opposition or waits)


def change_scene(context: SceneContext, new: Scene) -> None:
    """Put a scene on the table, and set aside any that is under way there."""
    old = context.scene
    # A hacker's sheet needs the host that they are in, and points that are owed must still arrive.
    new.hosts |= {
        k: host.model_copy(deep=True) for k, host in old.hosts.items() if not _is_empty(host)
    }
    if len(new.hosts) > MAX_HOSTS:
        noun = context.table.playbook.hosts.noun
        raise Refused(f"A scene holds at most {MAX_HOSTS} {noun}s. Let the hackers out first.")
    for who in [who for who in old.fate_points_due if not is_foe(who)]:
        new.fate_points_due[who] = old.fate_points_due.pop(who)
    new.ident = new.ident or context.ident
    if is_under_way(old):
        _set_aside(context, old)
    else:
        new.gm_fate_points += max(0, old.gm_fate_points) + old.gm_fate_points_next
    context.replace_scene(new)


def _set_aside(context: SceneContext, scene: Scene) -> None:
    waiting, source = context.working.archive.set_aside, scene.source
    if len(waiting) >= MAX_SET_ASIDE:
        raise Refused(
            f"At most {MAX_SET_ASIDE} scenes can be set aside. Discard one, or end this scene."
        )
    for host in scene.hosts.values():
        host.state.intruders = {}
    key = archive_key(source.run, source.scene) if source else ""
    # Undoing the end of a scene can bring it back while another playing of it waits.
    if not key or key in waiting:
        key = context.new_key()
    waiting[key] = SetAsideScene(title=_title(scene), scene=scene)
    context.report.gm_lines.append(f"Set aside: {waiting[key].title}")


def _take(context: SceneContext, key: str) -> SetAsideScene:
    waiting = context.working.archive.set_aside
    get_or_refuse(waiting, key, NOT_SET_ASIDE)
    return waiting.pop(key)


def _is_empty(host: Host) -> bool:
    return not host.state.intruders


def _title(scene: Scene) -> str:
    if scene.source:
        return scene.source.title
    names = [
        *(foe.stats.name for foe in scene.foes.values()),
        *(zone.name for zone in scene.zones.values()),
        *(f"“{aspect.text}”" for aspect in scene.aspects.values()),
    ]
    title = f"The scene with {join_and(names[:_NAMES_IN_A_TITLE])}" if names else "A scene"
    return title[:MAX_LINE]
