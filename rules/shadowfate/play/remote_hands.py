"""Using a skill through a sustained spell, whose Force caps the roll."""

from collections.abc import Iterator

from rules.engine.document import ShortText, SignedNumber
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.move import Move
from rules.engine.play.offers import Panel, PanelItem, choice
from rules.engine.play.playbook import Subsystem
from rules.engine.play.rolling import opposition, situation_input
from rules.shadowfate.entries.abilities import Spell
from rules.shadowfate.play.rolls import throws
from rules.shadowfate.play.state import RunnerActor, RunnerContext, Sustained

ROLL = "Skill"


class RollThroughSpell(Move):
    name = "roll through spell"

    spell: ShortText
    skill: ShortText
    against: SignedNumber | None = None
    situation: SignedNumber = 0

    def play(self, context: RunnerContext) -> None:
        kept = get_or_refuse(_spells(context.actor), self.spell, "You no longer sustain that.")
        context.tell(f"{self.skill}, through {kept.spell}")
        situation = Source(self.situation, "for the situation")
        limit = Source(kept.force, f"Force {kept.force}")
        context.roll_skill(self.skill, situation, label=ROLL, against=self.against, cap=limit)


def _spells(actor: RunnerActor) -> dict[str, Sustained]:
    return {
        key: kept
        for key, kept in actor.state.sustained.items()
        if (spell := actor.sheet.catalogue.find(Spell, kept.spell)) and spell.caps_skills
    }


def _item(actor: RunnerActor, key: str, kept: Sustained) -> PanelItem:
    skills = {
        name: f"{name} {skill.rating}"
        for name, skill in actor.skills.items()
        if not skill.is_resource
    }
    roll = RollThroughSpell.offer(
        "Roll a skill",
        choice("skill", "Skill to roll", skills),
        opposition(),
        situation_input(),
        throws=throws(ROLL),
        title=kept.spell,
        spell=key,
    )
    return PanelItem(kept.spell, (roll,), (("At most", f"+{kept.force}"),))


def _panels(actor: RunnerActor) -> Iterator[Panel]:
    if items := tuple(_item(actor, *pair) for pair in _spells(actor).items()):
        yield Panel("remote-hands", "Skills at a distance", items)


REMOTE_HANDS = Subsystem(moves=(RollThroughSpell,), panels=_panels)
