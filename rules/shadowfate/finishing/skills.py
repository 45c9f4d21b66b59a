"""Placing free ranks and spending points: on what the picks need, then on what the role wants."""

from collections.abc import Mapping
from random import Random

from rules.engine.names import same_name
from rules.engine.picks import resolve
from rules.engine.ruleset import is_forbidden
from rules.engine.wishes import Wishes
from rules.shadowfate.derived import Concept, Question, Ranks, Runner
from rules.shadowfate.entries.abilities import Power, Stunt
from rules.shadowfate.entries.equipment import Vehicle, Weapon
from rules.shadowfate.entries.people import Pool, Skill
from rules.shadowfate.finishing.autofill import with_build
from rules.shadowfate.finishing.entries import Defaults, RunnerRole
from rules.shadowfate.finishing.needs import Needs, at_least
from rules.shadowfate.finishing.role_choice import skills_for_picks
from rules.shadowfate.gear import WEAPON_SKILLS
from rules.shadowfate.magic import POWERS
from rules.shadowfate.ranks import derive_ranks

Wants = Mapping[str, float]

WANT_FOR_A_PICK = 4.5
ASKED_FOR: dict[Pool, float] = {"attributes": 6, "skills": 6, "resources": 5}
UNWANTED = -10
RULED_OUT = -30
FIRST_WEAPON_BONUS = 3
ENOUGH_WILLPOWER, FIRST_REACTION_BONUS = 3, 4
"""A magician who can take drain should next stop acting last in every fight."""
LIFESTYLE_BONUS = {0: 10, 1: 1}
"""A bonus by present rank: a squatter can buy no armor, and Middle buys nearly everything."""


def wants_of(runner: Runner, role: RunnerRole, seed: int, wishes: Wishes) -> Wants:
    """Return a target rank for each skill: the role's, varied by chance, concept and picks."""
    random = Random(f"{seed} wants")
    (defaults,) = runner.catalogue.all(Defaults)
    wants = dict.fromkeys(runner.ranks.by_name, float(UNWANTED))
    wants |= {name: want * random.uniform(0, 1.4) for name, want in defaults.wants.items()}
    wants |= {name: want + random.uniform(-0.8, 0.8) for name, want in role.wants.items()}
    for name in _asked_skills(wishes, role):
        pool = runner.catalogue.get(Skill, name).pool
        wants[name] = max(wants[name], ASKED_FOR[pool])
    wants |= {s.name: RULED_OUT for s in runner.catalogue.all(Skill) if wishes.rejects(s)}
    for name in skills_for_picks(runner):
        wants[name] = max(wants[name], WANT_FOR_A_PICK)
    return wants


def _asked_skills(wishes: Wishes, role: RunnerRole) -> list[str]:
    """Return the skills that a concept names, and those of the things and roles that it names."""
    skills = [skill.name for skill in wishes.asked(Skill)]
    skills += [weapon.skill for weapon in wishes.asked(Weapon)]
    skills += [stunt.skill for stunt in wishes.asked(Stunt)]
    skills += ["Pilot"] if wishes.asked(Vehicle) else []
    return skills + [name for other in wishes.other_roles(role) for name in other.best_skills]


def with_asked_ranks(needs: Needs, concept: Concept, wishes: Wishes) -> Needs:
    """Return the needs, with a first rank in each skill that the concept names."""
    chosen = chosen_ranks(concept)
    names = [skill.name for skill in wishes.asked(Skill) if skill.name not in chosen]
    asked = {name: [rank for rank in needs.get(name, at_least(1)) if rank] for name in names}
    return needs | {name: ranks for name, ranks in asked.items() if ranks}


def answer_questions(concept: Concept, needs: Needs, wants: Wants) -> Concept:
    """Place the free ranks, the archetype's first: they are harder to place, and unlock skills."""
    ranks = derive_ranks(concept)
    for position in reversed(range(len(ranks.questions))):
        question = ranks.questions[position]
        for _ in range(question.choice.count - len(question.answers)):
            answer = _best_answer(concept, ranks, question, needs, wants)
            if answer is None:
                break
            stored = [*question.answers, answer] if question.choice.count > 1 else answer
            choices = concept.build.choices.model_copy(update={question.choice.key: stored})
            concept = with_build(concept, choices=choices)
            ranks = derive_ranks(concept)
            question = ranks.questions[position]
    return concept


def _best_answer(
    concept: Concept, ranks: Ranks, question: Question, needs: Needs, wants: Wants
) -> str | None:
    choice = question.choice
    chosen = chosen_ranks(concept)

    def is_open(name: str) -> bool:
        rank = ranks.by_name[name]
        offered = (
            name in choice.among
            if isinstance(choice.among, tuple)
            else rank.skill.pool == choice.among and rank.unlocked
        )
        return (
            offered
            and rank.skill not in question.skills
            and rank.rank.value + question.amount <= rank.cap.value
            and not is_forbidden(concept.catalogue, rank.skill)
        )

    def merit(name: str) -> tuple[float, ...]:
        rank, enough = ranks.of(name), needs.get(name, at_least(0))
        reached = rank + question.amount
        short = min(question.amount, max(0, enough[0] - rank))
        return (
            choice.unlocks and _depends_on(concept, ranks, needs, name),
            reached in enough or rank not in enough,
            short > 0 and name in chosen,
            short,
            wants[name] - rank,
        )

    return max(filter(is_open, ranks.by_name), key=merit, default=None)


def _depends_on(concept: Concept, ranks: Ranks, needs: Needs, name: str) -> bool:
    return (
        ranks.of(name) > 0
        or needs.get(name, [0])[0] > 0
        or same_name(concept.build.choices.human_skill, name)
        or (name == "Sorcery" and bool(concept.build.spells))
    )


def chosen_ranks(concept: Concept) -> dict[str, str]:
    """Return the skills whose ranks the player has set, each with the spelling that they used."""
    found = ((concept.catalogue.find(Skill, name), name) for name in concept.build.bought)
    return {skill.name: name for skill, name in found if skill}


class RankBuyer:
    """Buys ranks on top of a draft's own, never past a cap or a pool."""

    def __init__(self, concept: Concept, needs: Needs, wants: Wants) -> None:
        self._concept = concept
        self._ranks = derive_ranks(concept)
        self._wants = wants
        self._chosen = chosen_ranks(concept)
        self._added = dict.fromkeys(self._ranks.by_name, 0)
        self._left = {pool: budget.left for pool, budget in self._ranks.pools.items()}
        self._open = [
            name
            for name, rank in self._ranks.by_name.items()
            if rank.unlocked and not is_forbidden(concept.catalogue, rank.skill)
        ]
        self._needs = needs | self._needs_for_blank_subjects(needs)

    @property
    def bought(self) -> dict[str, int]:
        bought = dict(self._concept.build.bought)
        for name, added in self._added.items():
            if added:
                spelling = self._chosen.get(name, name)
                bought[spelling] = bought.get(spelling, 0) + added
        return bought

    @property
    def raised(self) -> int:
        """How many ranks went on top of those that the player chose."""
        return sum(self._added[name] for name in self._chosen)

    @property
    def unmet(self) -> list[str]:
        return [name for name, enough in self._needs.items() if self._rank(name) not in enough]

    def points_needed(self, pool: Pool) -> float:
        steps = (self._step(name) for name in self.unmet if self._pool(name) == pool)
        return self._ranks.pools[pool].spent + sum(steps)

    def meet_needs(self) -> None:
        for name in self.unmet:
            if name in self._open and self._can_raise(name):
                self._raise(name)

    def spend_the_rest(self) -> None:
        untouched = [name for name in self._open if name not in self._chosen]
        for names in (untouched, list(self._open)):
            while names:
                name = max(names, key=self._demand)
                if self._can_raise(name):
                    self._raise(name)
                else:
                    names.remove(name)

    def _demand(self, name: str) -> float:
        rank = self._rank(name)
        demand = self._wants[name] - rank
        if name == "Lifestyle":
            return demand + LIFESTYLE_BONUS.get(rank, -1)
        if name == "Reaction" and not rank and self._rank("Willpower") >= ENOUGH_WILLPOWER:
            return demand + FIRST_REACTION_BONUS
        if name in WEAPON_SKILLS and not any(map(self._rank, WEAPON_SKILLS)):
            return demand + FIRST_WEAPON_BONUS
        return demand

    def _rank(self, name: str) -> int:
        return self._ranks.of(name) + self._added[name]

    def _pool(self, name: str) -> Pool:
        return self._ranks.by_name[name].skill.pool

    def _step(self, name: str) -> int:
        """Return the distance to the next rank that meets the skill's need, or 0 if none does."""
        rank = self._rank(name)
        higher = (other for other in self._needs.get(name, [rank + 1]) if other > rank)
        return next(higher, rank) - rank

    def _headroom(self, name: str) -> float:
        headroom = self._ranks.by_name[name].cap.value - self._rank(name)
        if self._concept.has_special("Magic"):
            # Each rank of Augmentation takes one from the cap on Magic.
            if name == "Special":
                return headroom - self._added["Augmentation"]
            if name == "Augmentation":
                return min(headroom, self._headroom("Special"))
        return headroom

    def _can_raise(self, name: str) -> bool:
        left = self._left[self._pool(name)]
        return left > 0 and 0 < self._step(name) <= min(left, self._headroom(name))

    def _raise(self, name: str) -> None:
        step = self._step(name)
        self._added[name] += step
        self._left[self._pool(name)] -= step

    def _needs_for_blank_subjects(self, needs: Needs) -> Needs:
        """Return a minimum rank in some skill for each power that has yet to name its skill."""
        concept = self._concept
        powers = resolve(concept.catalogue, Power, concept.build.powers, POWERS)
        found: Needs = {}
        for power in powers:
            subject = power.entry.subject if power.entry else None
            if power.subject or subject is None or not subject.min_rank:
                continue
            taken = [other.subject for other in powers if other.entry is power.entry]
            costs = {
                name: (short, short > 0 and name in self._chosen, -self._wants[name])
                for name in self._open
                if self._pool(name) == "skills"
                and not any(same_name(name, other) for other in (*taken, *found))
                for short in [max(0, subject.min_rank - self._rank(name))]
            }
            if costs:
                name = min(costs, key=costs.__getitem__)
                found[name] = at_least(max(subject.min_rank, needs.get(name, [0])[0]))
        return found
