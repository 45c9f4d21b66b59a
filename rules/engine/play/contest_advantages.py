"""Creating an advantage before one's roll in a contest, at the risk of losing that roll."""

from rules.engine.document import ShortText, SignedNumber
from rules.engine.play.actor import AnyActor
from rules.engine.play.advantages import AdvantagePlan, gain_advantage, resolve_advantage
from rules.engine.play.attacking import open_attack
from rules.engine.play.basics import NonBlankText
from rules.engine.play.contest_rolls import ContestMove, count_roll, settle_advantages
from rules.engine.play.contest_state import Contest, CountedRoll
from rules.engine.play.context import AnyContext
from rules.engine.play.defending import Incoming
from rules.engine.play.offers import Aim, Offer, on_paper, text
from rules.engine.play.playbook import AttackRules
from rules.engine.play.rolling import RollingMove, opposition, rolling_inputs
from rules.engine.play.scene import SCENE
from rules.engine.play.skill_offers import skill_input
from rules.engine.play.targets import AimedMove
from rules.engine.refused import Refused

_RULES = "contest advantage"
_ROLL = "Advantage"
_USUAL_DIFFICULTY = 2


class TryAdvantageFirst(ContestMove, AimedMove, RollingMove):
    name = "contest advantage"

    skill: ShortText
    text: NonBlankText
    against: SignedNumber = _USUAL_DIFFICULTY

    def play(self, context: AnyContext) -> None:
        contest = self.contest(context)
        self.side_yet_to_roll(context)
        if context.who in contest.exchange.advantages:
            raise Refused("You have tried that in this exchange already.")
        targets = self.chosen_targets(context)
        if any(target.part for target in targets):
            raise Refused("Choose a person.")
        contest.exchange.advantages[context.who] = context.ident
        context.tell(f"Creating “{self.text}” with {self.skill}")
        extras = self.prepare_roll(context, self.skill)
        against = None if targets else self.against
        roll = context.roll_skill(self.skill, *extras, label=_ROLL, against=against)
        plan = AdvantagePlan(bearer=targets[0].who if targets else SCENE, text=self.text)
        if not targets:
            gain_advantage(context, plan, roll.shifts)
            if roll.shifts < 0:
                _forfeit(context, context.who, context.ident)
            return
        # They defend with the same skill, or with the one that they are racing with.
        theirs = contest.side_of(targets[0].who)
        skills = dict.fromkeys(filter(None, (self.skill, theirs and contest.sides[theirs].skill)))
        open_attack(context, roll, targets, rules=_RULES, skills=list(skills), details=plan)


def advantage_offer(actor: AnyActor, contest: Contest, skill: str) -> Offer | None:
    if actor.key in contest.exchange.advantages:
        return None
    return TryAdvantageFirst.offer(
        "Create an advantage first",
        text("text", "Aspect", required=True),
        skill_input(actor, skill),
        on_paper(opposition("Difficulty", optional=False, usual=_USUAL_DIFFICULTY)),
        *rolling_inputs(actor, skill, "create an advantage"),
        throws={_ROLL: actor.playbook.throw(actor.house_rules)},
        note="If you fail, you lose your part in this exchange.",
        aim=Aim("On whom", nobody="The scene, against a difficulty", needs_an_actor=True),
        stage=contest.stage,
    )


def _resolve(context: AnyContext, incoming: Incoming, shifts: int) -> None:
    resolve_advantage(context, incoming, shifts)
    if shifts < 0:
        _forfeit(context, incoming.attack.by, incoming.key)


def _forfeit(context: AnyContext, by: str, ident: str) -> None:
    """Take a helper's help from their side, or a lead's roll, unless the exchange has moved on."""
    contest = context.scene.contest
    side = contest.side_of(by) if contest else None
    if contest is None or side is None or contest.exchange.advantages.get(by) != ident:
        return
    name = context.table.public_name(by)
    if contest.is_lead(by):
        context.announce(f"{name} fails to create an advantage, which forfeits the roll.")
        settle_advantages(contest, contest.sides[side].members.keys() - {by})
        count_roll(context, contest, side, CountedRoll())
    else:
        contest.exchange.sitting_out[by] = True
        context.announce(f"{name} fails to create an advantage, and cannot help in this exchange.")


ATTACK_RULES = {_RULES: AttackRules(_resolve)}
