"""Heroes and foes at one table."""

from rules.engine.play.scene import SCENE
from rules.engine.play.turns import conflict_offers
from tests.rules.fight import Fight
from tests.rules.socc.play.heroes import hero

FIGHTER = {"Guns": 4, "Fists": 3, "Weapons": 3, "Athletics": 2}


def fighter(*stunts, skills=None, **build):
    """Great Guns, Good Fists and Weapons, Fair Athletics and three stress boxes."""
    return hero(FIGHTER | (skills or {}), *stunts, **build)


def table(**sittings):
    return Fight(**{name: sitting.actor.sheet for name, sitting in sittings.items()})


def add_thug(fight, **stats):
    """A foe who defends at +1, with five boxes and three consequences."""
    skills = {"Athletics": 1, "Endurance": 1, "Resolve": 1}
    usual = {"rank": "supporting", "skills": skills, "stress": 5, "consequences": 3}
    return fight.add_foe("Thug", **(usual | stats))


def strike(fight, who, target, dice=0, weapon="Unarmed", **answers):
    targets = target if isinstance(target, list) else [target]
    return fight.press(who, "Attack", on=weapon, dice={"Attack": dice}, targets=targets, **answers)


def amounts(fight, who):
    return [amount for _, amount in fight.hits(who)]


def total(fight, who):
    return fight.last_roll(who)[0].report.rolls[0].total


def aspects(fight, who):
    return [aspect.text for aspect in fight.state(who).aspects.values()]


def harms(fight, who):
    return [harm.severity for harm in fight.state(who).harms.values()]


def mark(fight, who, *boxes):
    for box in boxes:
        fight.make(who, {"move": "box", "gauge": "Stress", "box": box, "marked": True})
    return fight


def add_shipped(fight, slug, **fields):
    """Put one of the game's own foes in the scene, and return its key."""
    fight.make(SCENE, {"move": "add foes", "foe": slug, **fields})
    return list(fight.scene.foes)[-1]


def standing(fight, key):
    foe = fight.scene.foes[key]
    return foe.state.standing(foe.stats)


def put_in_zone(fight, name, *keys):
    fight.make(SCENE, {"move": "add zones", "names": [name]})
    zone = list(fight.scene.zones)[-1]
    return fight.make(SCENE, {"move": "put in zone", "zone": zone, "keys": keys})


def next_turn(fight):
    return fight.send(SCENE, conflict_offers(fight.table)[0])
