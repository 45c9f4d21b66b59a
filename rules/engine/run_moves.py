"""The GM's moves that bring a prepared run to the table: starting a scene, and its handouts."""

from rules.engine.document import ShortText
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.adding_foes import tell_apart
from rules.engine.play.archive import (
    MAX_PLAYED,
    MAX_SHOWN_HANDOUTS,
    PlayedScene,
    ShownHandout,
    archive_key,
)
from rules.engine.play.context import SceneContext
from rules.engine.play.host_moves import AddHost
from rules.engine.play.hosts import Host
from rules.engine.play.move import Move
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import FOE_PREFIX, Foe, Scene, SceneSource, Zone
from rules.engine.play.setting_aside import DiscardScene, ResumeScene, SetSceneAside, change_scene
from rules.engine.play.state import TemporaryAspect
from rules.engine.refused import Refused
from rules.engine.runs import PreparedRun, PreparedScene


class PreparedSceneMove(Move):
    is_for_gm = True

    run: ShortText
    scene: ShortText

    def prepared(self, context: SceneContext) -> PreparedScene:
        data = context.table.characters.run_data(self.run)
        prepared = PreparedRun.model_validate(data).scene(self.scene) if data else None
        if prepared is None:
            raise Refused("That scene has been deleted.")
        return prepared


class StartScene(PreparedSceneMove):
    """Put a prepared scene on the table. Its notes and handouts are still read from its run."""

    name = "start scene"

    def play(self, context: SceneContext) -> None:
        prepared, key = self.prepared(context), archive_key(self.run, self.scene)
        live, archive = context.table.scene.source, context.working.archive
        if live and archive_key(live.run, live.scene) == key:
            raise Refused("That scene is at the table already.")
        if key in archive.set_aside:
            raise Refused("That scene is set aside. Resume it, or discard it to start it afresh.")
        context.tell("A new scene")
        context.report.gm_lines.append(f"Started: {prepared.title}")
        scene = _scene_from(context, prepared)
        scene.source = SceneSource(run=self.run, scene=self.scene, title=prepared.title)
        change_scene(context, scene)
        earlier = archive.played.pop(key, None)
        # Only the marks of deleted scenes can fill it, so the oldest is the one to forget.
        if len(archive.played) >= MAX_PLAYED:
            del archive.played[next(iter(archive.played))]
        archive.played[key] = PlayedScene(times=earlier.times + 1 if earlier else 1)


class ShowHandout(PreparedSceneMove):
    name = "show handout"
    shows_itself = True

    handout: ShortText

    def play(self, context: SceneContext) -> None:
        handouts = {each.id: each for each in self.prepared(context).handouts}
        handout = get_or_refuse(handouts, self.handout, "That handout has been deleted.")
        key, shown = archive_key(self.run, self.scene, handout.id), context.working.archive.handouts
        if key in shown and key in context.scene.handouts:
            raise Refused("The players have that handout already.")
        if key not in shown and len(shown) >= MAX_SHOWN_HANDOUTS:
            raise Refused(
                f"The players can hold {MAX_SHOWN_HANDOUTS} handouts. Take one back in the journal."
            )
        shown[key] = ShownHandout(title=handout.title, text=handout.text, picture=handout.picture)
        context.scene.handouts[key] = True
        # The players' log leaves out the title, which would stay there if it were taken back.
        context.tell("A handout is shown")
        context.report.gm_lines.append(handout.title)


class TakeBackHandout(Move):
    name = "take back handout"
    is_for_gm = True

    key: ShortText

    def play(self, context: SceneContext) -> None:
        shown = context.working.archive.handouts
        handout = get_or_refuse(shown, self.key, "That handout has been taken back already.")
        del shown[self.key]
        context.scene.handouts.pop(self.key, None)
        context.tell("A handout is taken back")
        context.report.gm_lines.append(handout.title)


def _scene_from(context: SceneContext, prepared: PreparedScene) -> Scene:
    zones = {name: context.new_key() for name in prepared.zones}
    scene = Scene(zones={key: Zone(name=name) for name, key in zones.items()})
    # The hidden ones come last, so that no gap in the keys shows that they are there.
    for is_hidden in (False, True):
        for host in (each for each in prepared.hosts if each.is_hidden == is_hidden):
            # A run may come from a file, so its hosts are checked as the table's form checks one.
            written = AddHost(called=host.name, **host.model_dump(exclude={"name"}))
            stats = written.stats(context.table.playbook.hosts)
            scene.hosts[context.new_key()] = Host(stats=stats, is_hidden=is_hidden)
        aspects = scene.hidden_aspects if is_hidden else scene.aspects
        for aspect in (each for each in prepared.aspects if each.is_hidden == is_hidden):
            zone = zones.get(aspect.zone, "")
            aspects[context.new_key()] = TemporaryAspect(text=aspect.text, zone=zone)
        for foe in (each for each in prepared.foes if each.is_hidden == is_hidden):
            key, is_nameless = FOE_PREFIX + context.new_key(), foe.stats.rank == "nameless"
            scene.foes[key] = Foe(stats=foe.stats, defends_itself=is_nameless, is_hidden=is_hidden)
            tell_apart(scene, key)
            if foe.zone:
                scene.places[key] = zones[foe.zone]
    return scene


PREPARED_RUNS = Subsystem(
    scene_moves=(
        StartScene,
        SetSceneAside,
        ResumeScene,
        DiscardScene,
        ShowHandout,
        TakeBackHandout,
    )
)
