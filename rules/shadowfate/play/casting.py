"""Casting a spell: Force, the roll, its effect, and then drain."""

from collections.abc import Sequence

from rules.engine.document import MAX_LINE, ShortText
from rules.engine.numbers import Source
from rules.engine.play.actor import get_or_refuse
from rules.engine.play.attacking import open_attack
from rules.engine.play.defending import Incoming, resolve
from rules.engine.play.intruding import conceal_opposition
from rules.engine.play.report import Roll
from rules.engine.play.targets import Target
from rules.engine.refused import Refused
from rules.shadowfate.play import drain
from rules.shadowfate.play.astral import astral_mode
from rules.shadowfate.play.blows import open_blow
from rules.shadowfate.play.damage import style_bonus
from rules.shadowfate.play.known_spells import DAMAGING, KnownSpell, spells_of
from rules.shadowfate.play.rolls import without_modifiers
from rules.shadowfate.play.spell_aiming import AimedSpell, SpellTargets
from rules.shadowfate.play.spell_attacks import SPELL, DrainDue, SpellAttack
from rules.shadowfate.play.spell_effects import Casting, damage_of, has_fixed_damage, take_effect
from rules.shadowfate.play.spell_traces import imagined_by
from rules.shadowfate.play.state import STUN, Force, RunnerActor, RunnerContext, Sustained
from rules.shadowfate.play.sustaining import sustain

SORCERY = "Sorcery"
SPELL_GONE = "That spell is not on the sheet any more."


class Cast(AimedSpell):
    name = "cast"

    spell: ShortText
    force: Force
    lets_go: bool = False

    def play(self, context: RunnerContext) -> None:
        actor = context.actor
        spell = get_or_refuse(spells_of(actor), self.spell, SPELL_GONE)
        if refusal := why_not_cast(actor, spell):
            raise Refused(refusal)
        whom = self.aim(context, spell, self.force)
        context.tell(f"{spell.name} at Force {self.force}{whom.words}")
        is_resisted = bool(whom.opponents and spell.defense_skills)
        roll = self._roll_at_targets(context) if is_resisted else self._roll(context, spell, whom)
        is_sustained = spell.has("Sustained") and not self.lets_go
        casting = self.casting(context, spell, self.force, roll, whom, is_sustained=is_sustained)
        if is_resisted:
            unresisted = drain.roll_drain(context, self.force + spell.entry.drain)
            due = DrainDue(unresisted=unresisted, is_stun=drain.track_of(actor, self.force) == STUN)
            send_spell(context, self, casting, whom.opponents, due)
            context.tell("You take any drain once every target has answered.")
            return
        if (effect := apply_spell(context, casting, whom)) and is_sustained:
            kept = Sustained(
                spell=spell.name,
                force=self.force,
                is_on_self=whom.is_self,
                effect=(f"On {whom.friend.name}: {effect}" if whom.friend else effect)[:MAX_LINE],
                reaches_others=bool(whom.friend or (spell.is_area and actor.scene)),
            )
            sustain(context, casting.key, kept)
        cost = Source(int(casting.pays_cost and spell.does == "detect"), "for the impression")
        drain.resist_drain_after(context, roll, self.force, spell.entry.drain, cost)

    @property
    def _limit(self) -> Source:
        return Source(self.force, f"Force {self.force}")

    def _roll(self, context: RunnerContext, spell: KnownSpell, whom: SpellTargets) -> Roll:
        with without_modifiers(context, drain.SUSTAIN) as penalty:
            difficulty = self.difficulty(context, spell, whom, penalty)
            extras = self.prepare_roll(context, SORCERY)
            roll = context.roll_skill(SORCERY, *extras, against=difficulty.whole, cap=self._limit)
        if whom.hides_difficulty(context, spell):
            conceal_opposition(context, roll)
        elif len(difficulty.sources) > 1 or penalty:
            context.tell(f"Difficulty {difficulty} = {difficulty.arithmetic}.")
        return roll

    def _roll_at_targets(self, context: RunnerContext) -> Roll:
        with without_modifiers(context, drain.SUSTAIN) as penalty:
            extras = self.prepare_roll(context, SORCERY)
            roll = context.roll_skill(SORCERY, *extras, cap=self._limit)
        if penalty:
            # Sustained spells raise the difficulty, so they count after Force has capped the roll.
            sources = (*roll.sources, Source(penalty, "for sustained spells"))
            roll = context.report.rolls[-1] = roll.model_copy(update={"sources": sources})
        return roll


def send_spell(
    context: RunnerContext,
    move: AimedSpell,
    casting: Casting,
    targets: Sequence[Target],
    due: DrainDue | None = None,
) -> None:
    """Ask each target to resist a spell."""
    spell = casting.spell
    blow = damage_of(spell, casting.force).as_blow(
        is_fixed=has_fixed_damage(spell),
        meets_armor=has_fixed_damage(spell),
        hits_both_tracks=spell.does == "agony",
        origin=imagined_by(casting.key) if spell.does == "agony" else "",
        takes_boost=move.takes_boost and not has_fixed_damage(spell),
    )
    details = SpellAttack(
        name=spell.name,
        key=casting.key,
        force=casting.force,
        does=spell.does,
        lasts=casting.lasts,
        is_sustained=casting.is_sustained,
        is_mana=spell.has("Mana"),
        minds_essence=spell.has("Essence"),
        style_bonus=0 if casting.is_prepared else style_bonus(context, SORCERY),
        blow=blow if spell.does in DAMAGING else None,
        aspect=spell.entry.aspect or spell.name,
        ignites=spell.entry.element == "Fire",
        number=spell.number,
        accepts_cost=move.accepts_cost and spell.does in ("detect", "probe"),
        drain=due,
    )
    open_attack(
        context,
        casting.roll,
        targets,
        rules=SPELL,
        skills=spell.defense_skills,
        details=details,
        kind="indirect spell" if spell.has("Indirect") else "direct spell",
        is_area=spell.is_area,
    )


def apply_spell(context: RunnerContext, casting: Casting, whom: SpellTargets) -> str:
    """Apply a spell that nobody at the table resists. Return what there is to sustain."""
    effect = take_effect(context, casting)
    if effect and whom.opponents:
        _hit_unopposed(context, casting, whom.opponents)
    return effect


def _hit_unopposed(context: RunnerContext, casting: Casting, targets: Sequence[Target]) -> None:
    """Deal a spell's fixed damage as an attack that is answered at once, with no roll."""
    blow = damage_of(casting.spell, casting.force).as_blow(is_fixed=True, meets_armor=True)
    open_blow(context, casting.roll, targets, blow, "direct spell", is_area=casting.spell.is_area)
    attack = context.scene.attacks[context.ident]
    for target in targets:
        resolve(context.on(target.who), Incoming(context.ident, attack, target.key), attack.total)


def why_not_cast(actor: RunnerActor, spell: KnownSpell) -> str:
    """Return why the runner cannot cast a spell of theirs now, or "" if they can."""
    if SORCERY not in actor.skills:
        return "Without Sorcery, you cast a spell only as a preparation."
    if astral_mode(actor) == "Projecting" and not spell.has("Mana"):
        return "While you project, you cast only Mana spells."
    return ""
