"""What the players may see of a foe or an NPC, and the GM's moves that change it."""

from collections.abc import Iterator
from typing import Literal

from rules.engine.document import ShortText
from rules.engine.play.context import SceneContext
from rules.engine.play.move import Move
from rules.engine.play.offers import Offer
from rules.engine.play.playbook import Subsystem
from rules.engine.play.scene import Revealed
from rules.engine.play.table import LEFT, Table
from rules.engine.refused import Refused
from rules.engine.wording import signed

_PARTS: dict[Literal["boxes", "stats"], str] = {"boxes": "boxes", "stats": "whole stat block"}


def name_in_the_log(context: SceneContext, key: str) -> str:
    """Return the name of someone in the scene. A move that names a hidden foe is hidden too."""
    if key not in context.table.present():
        raise Refused(LEFT)
    context.report.is_hidden |= context.table.is_hidden(key)
    return context.table.name(key)


class HideFoe(Move):
    name = "hide foe"
    is_for_gm = True
    shows_itself = True

    key: ShortText
    is_hidden: bool

    def play(self, context: SceneContext) -> None:
        if self.key not in context.scene.foes:
            raise Refused(LEFT)
        context.scene.foes[self.key].is_hidden = context.report.is_hidden = self.is_hidden
        name = context.table.name(self.key)
        context.tell(f"{name} is hidden" if self.is_hidden else f"{name} comes into view")


class Reveal(Move):
    """A move that shows the players a part of a foe or an NPC, or stops showing it."""

    name = "reveal"
    is_for_gm = True
    shows_itself = True

    key: ShortText
    part: Literal["aspect", "boxes", "stats"]
    aspect: ShortText = ""
    is_shown: bool

    def play(self, context: SceneContext) -> None:
        name, scene = name_in_the_log(context, self.key), context.scene
        if not context.table.is_gms(self.key):
            raise Refused("Only a foe or an NPC has anything to reveal.")
        if self.key not in scene.foes:
            scene.npcs_revealed.setdefault(self.key, Revealed())
        revealed = scene.revealed_of(self.key)
        if self.part == "aspect":
            what = f"aspect “{self.aspect}”"
            self._set_aspect(context.table, revealed)
        else:
            what = _PARTS[self.part]
            setattr(revealed, self.part, self.is_shown)
        context.tell(f"{'Revealed' if self.is_shown else 'Concealed'}: the {what} of {name}")
        context.report.is_hidden |= not self.is_shown

    def _set_aspect(self, table: Table, revealed: Revealed) -> None:
        if self.aspect not in own_aspects(table, self.key):
            raise Refused("They do not have that aspect any more.")
        if self.is_shown:
            revealed.aspects[self.aspect] = True
        else:
            revealed.aspects.pop(self.aspect, None)


def own_aspects(table: Table, key: str) -> list[str]:
    """Return the aspects on someone's sheet or stat block."""
    return list(dict.fromkeys(each.text for each in table.actor(key).sheet.aspects if each.text))


def how_many_stand(table: Table, key: str) -> str:
    """Return how many of a group of foes are left. It is the one figure that anyone can see."""
    foe = table.scene.foe(key)
    if foe is None or (members := foe.state.members(foe.stats)) == 1:
        return ""
    return f"{foe.state.standing(foe.stats)} of {members} left"


def stat_block_facts(table: Table, key: str) -> list[tuple[str, str]]:
    """Return the numbers of a foe or an NPC, each with its label. The GM's notes are left out."""
    sheet, foe = table.actor(key).sheet, table.scene.foe(key)
    trained = sorted((each for each in sheet.skills if each.rank), key=lambda s: -s.rating.value)
    facts = [(skill.name, signed(skill.rating.whole)) for skill in trained]
    if sheet.armor.whole:
        facts.append(("Armor", str(sheet.armor)))
    for attack in foe.stats.attacks if foe else ():
        ap = [f"AP {signed(attack.ap)}"] if attack.ap else []
        details = [attack.skill, f"damage {attack.damage}", *ap, *attack.keywords]
        facts.append((attack.name, ", ".join(details)))
    return [*facts, *(("Stunt", stunt.name) for stunt in sheet.stunts)]


def aspect_offer(table: Table, key: str, aspect: str) -> Offer | None:
    """Return the offer to reveal or conceal an aspect, unless the whole block is revealed."""
    revealed = table.scene.revealed_of(key)
    if revealed.stats:
        return None
    shows = aspect not in revealed.aspects
    fields = {"key": key, "part": "aspect", "aspect": aspect, "is_shown": shows}
    return Offer("Reveal" if shows else "Conceal", {"move": Reveal.name, **fields}, title=aspect)


def revealing_offers(table: Table, key: str) -> Iterator[Offer]:
    """Yield the offers to hide or show a foe, and the boxes or block of a foe or an NPC."""
    name, revealed = table.name(key), table.scene.revealed_of(key)
    if table.scene.foe(key):
        hides = not table.is_hidden(key)
        label = "Hide from the players" if hides else "Show to the players"
        yield HideFoe.offer(label, title=name, key=key, is_hidden=hides)
    for part, words in _PARTS.items():
        shows = not getattr(revealed, part)
        if part == "stats" or not revealed.stats:
            label = f"{'Reveal' if shows else 'Conceal'} the {words}"
            yield Reveal.offer(label, title=name, key=key, part=part, is_shown=shows)


REVEALING = Subsystem(scene_moves=(HideFoe, Reveal))
