"""Tables for the tests of aspects, advantages and compels."""

from dataclasses import replace

from rules.engine.play.aspect_offers import shown_aspects
from rules.engine.play.scene import SCENE, Revealed
from rules.engine.play.table import GivenCharacters
from tests.rules.fight import Fight

ADVANTAGE = "create an advantage"
TOO_BIG, EXPELLED = "Too big for this city", "Expelled, with honours"
NO_UNIFORM = "Trusts no uniform"


def runners():
    """The troll has Firearms 4 and 2 fate points. The elf has Perception 3."""
    return Fight(troll="troll-samurai", elf="elf-mage")


def heroes():
    """Each has Resolve 5, Alertness 4, Rapport 3, Athletics 2, Guns 1 and 5 fate points."""
    return Fight(ann="socc-sorcerer", bo="socc-sorcerer")


def change_characters(fight, *keys, **fields):
    characters = fight.table.characters.characters
    changed = {key: replace(characters[key], **fields) for key in keys}
    fight.table = replace(fight.table, characters=GivenCharacters(characters | changed))
    return fight


def change_foe(fight, key, **fields):
    fight.set_scene(foes=fight.scene.foes | {key: fight.scene.foes[key].model_copy(update=fields)})


def reveal(fight, key, text):
    change_foe(fight, key, revealed=Revealed(aspects={text: True}))


def add_to_the_scene(fight, text, **fields):
    return fight.make(SCENE, {"move": "scene aspect", "text": text, **fields})


def shown(fight, bearer, zone=""):
    """What the GM is shown on someone or something: each aspect's status, by its words."""
    aspects = shown_aspects(fight.table, bearer, is_gm=True, zone=zone)
    return {each.text: each.status for each in aspects if each.status or each.aspect.entries}


def key_of(fight, bearer, text):
    aspects = shown_aspects(fight.table, bearer, is_gm=True)
    return next(each.aspect.key for each in aspects if each.text == text)


def points(fight, *keys):
    return [fight.actor(key).fate_points for key in keys]


def total(fight, who):
    return fight.last_roll(who)[0].report.main_roll.total


def next_turn(fight):
    return fight.make(SCENE, {"move": "next turn", "after": fight.scene.acting})


def next_round(fight):
    now = fight.scene.round
    while fight.scene.round == now:
        next_turn(fight)
    return fight
