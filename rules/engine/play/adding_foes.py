"""The GM's moves that put foes in the scene, and change their stat blocks there."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from rules.engine.document import Count, ShortText, SignedNumber
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.basics import NonBlankText
from rules.engine.play.context import SceneContext
from rules.engine.play.foe_editing import MAX_STEPS, named_apart, scaled
from rules.engine.play.foe_entries import FoeEntry
from rules.engine.play.foe_stats import MAX_STRESS, USUAL_STRESS, FoeAttack, FoeStats
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, number, switch, text
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import OPPOSITION
from rules.engine.play.scene import FOE_PREFIX, MAX_FOES, Foe, Scene
from rules.engine.play.table import LEFT, Table
from rules.engine.refused import Refused

NOT_KEPT = "That foe is not kept any more."
_QUICK_COUNTS = range(1, 21)


class FoeArrival(Move):
    """The base of the moves that add foes."""

    is_for_gm = True

    count: Annotated[Count, Field(ge=1)] = 1
    is_hidden: bool = False

    def add(self, context: SceneContext, stats: FoeStats) -> None:
        """Add nameless foes as one group, and any others one by one."""
        scene, is_nameless = context.scene, stats.rank == "nameless"
        groups, size = (1, self.count) if is_nameless else (self.count, 1)
        if len(scene.foes) + groups > MAX_FOES:
            raise Refused(f"A scene holds {MAX_FOES} foes or groups. Remove some first.")
        for _ in range(groups):
            key = FOE_PREFIX + context.new_key()
            group = stats.model_copy(update={"count": size})
            scene.foes[key] = Foe(stats=group, defends_itself=is_nameless, is_hidden=self.is_hidden)
            tell_apart(scene, key)
            joins = "waits, hidden" if self.is_hidden else "joins the scene"
            context.tell(f"{scene.foes[key].stats.name} {joins}")
        if size > 1:
            context.report.gm_lines.append(f"There are {size} of them.")
        context.report.is_hidden = self.is_hidden


class AddFoes(FoeArrival):
    """Add one of the game's foes, or one that the campaign keeps."""

    name = "add foes"

    foe: ShortText
    """An entry's slug, or a kept foe's key."""
    is_kept: bool = False
    steps: Annotated[int, Field(ge=-MAX_STEPS, le=MAX_STEPS)] = 0
    force: Count | None = None

    def play(self, context: SceneContext) -> None:
        stats = stats_to_add(context.table, self.foe, self.force, is_kept=self.is_kept)
        self.add(context, scaled(stats, self.steps))


def stats_to_add(table: Table, foe: str, force: int | None, *, is_kept: bool) -> FoeStats:
    """Return the stat block with an entry's slug, or a kept foe's key. Raises `Refused`."""
    if is_kept:
        if stats := table.characters.kept_foe(foe):
            return stats
        raise Refused(NOT_KEPT)
    entry = table.catalogue.find(FoeEntry, foe)
    if entry is None:
        raise Refused("This game has no such foe.")
    if force is not None and force not in entry.forces:
        raise Refused(f"{entry.name} cannot have Force {force}.")
    return entry.stat_block(table.catalogue, force)


class AddQuickFoe(FoeArrival):
    """Add a nameless foe who fights at one rating. Each game's subclass says with what."""

    name = "add extra"
    defenses: ClassVar[tuple[str, ...]]
    attacks: ClassVar[tuple[FoeAttack, ...]]

    who: NonBlankText
    rating: SignedNumber = 1
    stress: Annotated[Count, Field(le=MAX_STRESS)] = USUAL_STRESS
    initiative: SignedNumber | None = None

    def play(self, context: SceneContext) -> None:
        skills = (*(attack.skill for attack in self.attacks), *self.defenses)
        stats = FoeStats(
            name=self.who,
            skills=dict.fromkeys(skills, self.rating),
            stress=self.stress,
            initiative=self.initiative,
            attacks=self.attacks,
        )
        self.add(context, stats)


class EditFoe(Move):
    name = "edit foe"
    is_for_gm = True

    key: ShortText
    stats: FoeStats

    def play(self, context: SceneContext) -> None:
        foe = get_or_refuse(context.scene.foes, self.key, LEFT)
        if self.stats.rank != foe.stats.rank:
            foe.defends_itself = self.stats.rank == "nameless"
        is_renamed = self.stats.name != foe.stats.name
        foe.stats = self.stats
        if is_renamed:
            tell_apart(context.scene, self.key)
        context.tell(f"Changed the stat block of {foe.stats.name}")
        context.report.is_hidden = True


def tell_apart(scene: Scene, key: str) -> None:
    """Number a foe whose name is taken. A hidden namesake gives way, or the number betrays it."""
    foe = scene.foes[key]
    others = [other for other_key, other in scene.foes.items() if other_key != key]
    rivals = (other for other in others if foe.is_hidden or not other.is_hidden)
    foe.stats = named_apart(foe.stats, (other.stats.name for other in rivals))
    for other in others:
        if other.stats.name == foe.stats.name:
            other.stats = named_apart(other.stats, (f.stats.name for f in scene.foes.values()))


def adding_foes(quick_foe: type[AddQuickFoe]) -> Subsystem:
    """Return a game's subsystem for adding foes."""
    offer = quick_foe.offer(
        "Add a quick foe",
        text("who", "Name", required=True),
        number("rating", "Rating", OPPOSITION, 1, signs=True),
        number("count", "How many", _QUICK_COUNTS, 1),
        number("stress", "Stress boxes", range(MAX_STRESS + 1), USUAL_STRESS),
        switch("is_hidden", "Hidden from the players"),
        number("initiative", "Initiative", OPPOSITION, unknown="Its rating", rare=True),
        note="It attacks and defends at its rating.",
    )

    def panels(table: Table, is_gm: bool) -> Iterator[Panel]:
        if is_gm:
            yield Panel("add-foes", "Foes", offers=(offer,))

    return Subsystem(scene_moves=(AddFoes, quick_foe, EditFoe), scene_panels=panels)
