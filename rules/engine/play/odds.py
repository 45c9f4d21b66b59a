"""How the foes of a prepared scene compare with the party."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from rules.engine.play.foe_attacks import attacks_of
from rules.engine.play.foe_stats import FoeStats
from rules.engine.play.foes import FoeActor, whole_rating
from rules.engine.play.scene import FOE_PREFIX, Foe, Scene
from rules.engine.play.table import Table
from rules.engine.sheet import Sheet
from rules.engine.wording import signed

_BY_RATING = attrgetter("rating")


@dataclass(frozen=True)
class BestRoll:
    """What someone adds to the dice at best, before stunts and invokes."""

    rating: int
    who: str
    what: str

    @property
    def signed(self) -> str:
        return signed(self.rating)


@dataclass(frozen=True)
class SideStrength:
    attack: BestRoll | None
    """None if nobody on the side attacks outside the Matrix."""
    defense: BestRoll
    """Against a shot or a blow."""


@dataclass(frozen=True)
class SceneOdds:
    foes: SideStrength
    party: SideStrength | None
    """None while the campaign has no player characters."""

    @property
    def verdicts(self) -> list[str]:
        """How each side's best attack stands to the other's best defense."""
        if self.party is None:
            return []
        pairs = (
            ("The foes’", self.foes.attack, "the party’s", self.party.defense),
            ("The party’s", self.party.attack, "the foes’", self.foes.defense),
        )
        return [
            f"{side} attack is {_margin(attack.rating - defense.rating)} {other} defense."
            for side, attack, other, defense in pairs
            if attack
        ]


def party_strength(table: Table, sheets: Sequence[Sheet[Any]]) -> SideStrength | None:
    """Return the party's best rolls as their sheets have them, whatever is going on in play."""
    skills = _dodge_skills(table)
    attacks = (
        BestRoll(attack.whole, sheet.name, attack.label)
        for sheet in sheets
        for attack in sheet.gm_summary.attacks
    )
    defenses = (
        BestRoll(skill.rating.whole, sheet.name, skill.name)
        for sheet in sheets
        for skill in sheet.skills
        if skill.name in skills
    )
    return _best_of(attacks, defenses)


def scene_odds(
    table: Table, foes: Sequence[FoeStats], party: SideStrength | None
) -> SceneOdds | None:
    """Return the odds with every group at its full size, or None for a scene without foes."""
    scene = Scene(foes={f"{FOE_PREFIX}{n}": Foe(stats=stats) for n, stats in enumerate(foes)})
    staged = table.with_scene(scene)
    actors = [staged.actor(key) for key in scene.foes]
    attacks = (roll for actor in actors for roll in _attacks(actor))
    defenses = (_roll(actor, skill, skill) for actor in actors for skill in _dodge_skills(table))
    strength = _best_of(attacks, defenses)
    return SceneOdds(strength, party) if strength else None


def _dodge_skills(table: Table) -> tuple[str, ...]:
    rules = table.playbook.foes.foe_rules if table.playbook.foes else None
    assert rules, "Each game has rules for foes."
    return rules.dodge_skills


def _attacks(actor: FoeActor) -> Iterator[BestRoll]:
    return (_roll(actor, attack.skill, name) for name, attack in attacks_of(actor).items())


def _roll(actor: FoeActor, skill: str, what: str) -> BestRoll:
    stats = actor.details
    who = f"{stats.name} × {stats.count}" if stats.count > 1 else stats.name
    return BestRoll(whole_rating(actor, skill), who, what)


def _best_of(attacks: Iterable[BestRoll], defenses: Iterable[BestRoll]) -> SideStrength | None:
    defense = max(defenses, key=_BY_RATING, default=None)
    return SideStrength(max(attacks, key=_BY_RATING, default=None), defense) if defense else None


def _margin(difference: int) -> str:
    if not difference:
        return "level with"
    return f"{abs(difference)} {'above' if difference > 0 else 'below'}"
