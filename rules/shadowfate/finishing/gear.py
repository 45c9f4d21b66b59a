"""A weapon for each fighting skill, armor to wear, and the tools of the trade."""

from collections.abc import Iterable

from rules.engine.clashes import Reliance
from rules.engine.effect_kinds import ConditionalEffect
from rules.engine.names import name_key, same_name
from rules.engine.wishes import Wish
from rules.shadowfate.entries.equipment import Armor, Implant, Item, Vehicle, Weapon
from rules.shadowfate.finishing.autofill import MOST_ARMOR, RunnerAutofill
from rules.shadowfate.finishing.entries import Alternatives
from rules.shadowfate.gear import PATH, WEAPON_SKILLS

Thing = Weapon | Armor | Vehicle | Item
KINDS: dict[str, type[Thing]] = {kind.kind: kind for kind in (Weapon, Armor, Vehicle, Item)}
FILLER = "Odds and ends"
LOW_RANK = 1
"""The rank up to which the role's tools come before a second weapon."""


def fill_arms(auto: RunnerAutofill) -> None:
    """Take what the concept asks for, a suit of armor, and a weapon for each good skill."""
    for item in auto.runner.gear.items:
        if item.picked.own:
            auto.write(auto.new_texts(item.picked.path, name=f"Custom {item.kind}"))

    _take_kits(auto, [_asked_things(auto, wish) for wish in auto.wishes.wanted])
    _load_launchers(auto)
    liked = [thing for kit in _kits(auto, *auto.role.gear, *auto.defaults.gear) for thing in kit]
    best, *others = sorted(WEAPON_SKILLS, key=auto.runner.ranks.of, reverse=True)
    _arm(auto, best, liked)
    if not _count_suits(auto):
        suits = sorted(auto.choosable(Armor), key=lambda armor: -armor.armor)
        _take_one(auto, filter(_is_suit, (*liked, *suits)))
    for skill in others:
        if auto.runner.ranks.of(skill) > LOW_RANK:
            _arm(auto, skill, liked)


def fill_gear(auto: RunnerAutofill) -> None:
    """Fill the slots that `fill_arms` left: with the role's tools, then with anyone's."""
    own, common = _kits(auto, *auto.role.gear), _kits(auto, *auto.defaults.gear)
    _take_kits(auto, own)
    for skill in WEAPON_SKILLS:
        _arm(auto, skill, [thing for kit in (*own, *common) for thing in kit])
    _take_kits(auto, sorted(common, key=lambda kit: any(isinstance(t, Weapon) for t in kit)))
    filler = [thing for kit in _kits(auto, FILLER) for thing in kit]
    filler.sort(key=lambda thing: not _helps_a_trained_skill(auto, thing))
    _take_kits(auto, [[thing] for thing in filler])
    _take_kits(auto, _kits(auto, *auto.defaults.spares))


def _asked_things(auto: RunnerAutofill, wish: Wish) -> list[Thing]:
    things = [entry for entry in wish.entries if isinstance(entry, Thing)]
    return [thing for thing in things if auto.choosable(type(thing), [thing.name])]


def _kits(auto: RunnerAutofill, *names: str) -> list[list[Thing]]:
    """Return each kit's contents, best first. A gun that the role's implants work with is best."""
    implants = auto.choosable(Implant, auto.role.implants)
    rules = [rule for implant in implants for rule in auto.clashes.about(implant)]
    is_chromed = auto.runner.ranks.of("Augmentation") > 0
    reliances = [rule for rule in rules if isinstance(rule, Reliance) and is_chromed]

    def implants_served(thing: Thing) -> int:
        return sum(reliance.is_met_by(auto.with_keywords(thing)) for reliance in reliances)

    kits = []
    for kit in auto.choosable(Alternatives, names):
        kind = KINDS[kit.holds]
        best = sorted(auto.mixed(auto.choosable(kind, kit.best)), key=implants_served, reverse=True)
        kits.append([*best, *auto.mixed(auto.choosable(kind, kit.otherwise))])
    return kits


def _take_kits(auto: RunnerAutofill, kits: list[list[Thing]]) -> None:
    for kit in kits:
        if not _has_one_of(auto, kit):
            _take_one(auto, (thing for thing in kit if _is_useful(auto, thing)))


def _arm(auto: RunnerAutofill, skill: str, liked: list[Thing]) -> None:
    carried = (auto.catalogue.find(Weapon, pick.name) or pick for pick in auto.build.gear)
    armed = (item for item in carried if not _is_a_round(item))
    if not auto.runner.ranks.of(skill) or any(same_name(item.skill, skill) for item in armed):
        return
    harmful = (weapon for weapon in auto.choosable(Weapon) if weapon.damage)
    weapons = (thing for thing in (*liked, *harmful) if isinstance(thing, Weapon))
    _take_one(auto, (each for each in weapons if each.skill == skill and not _is_a_round(each)))


def _is_a_round(thing: object) -> bool:
    return isinstance(thing, Weapon) and thing.round_type is not None


def _load_launchers(auto: RunnerAutofill) -> None:
    """Take a grenade or rocket for each launcher that has none."""
    for weapon in auto.allowed(Weapon, [pick.name for pick in auto.build.gear]):
        if weapon.launcher:
            rounds = filter(_is_a_round, auto.choosable(Weapon))
            fitting = [each for each in rounds if weapon.loads in (None, each.round_type)]
            if not _has_one_of(auto, fitting):
                _take_one(auto, auto.mixed(fitting))


def _has_one_of(auto: RunnerAutofill, things: Iterable[Thing]) -> bool:
    carried = {name_key(pick.name) for pick in auto.build.gear}
    return any(name_key(thing.name) in carried for thing in things)


def _skills_helped(thing: Thing) -> list[str]:
    bonuses = (effect for effect in thing.effects if isinstance(effect, ConditionalEffect))
    return [skill for bonus in bonuses for skill in bonus.skills]


def _helps_a_trained_skill(auto: RunnerAutofill, thing: Thing) -> bool:
    if skills := _skills_helped(thing):
        return any(auto.rating(skill) > LOW_RANK for skill in skills)
    return not thing.narrative


def _is_suit(thing: Thing | None) -> bool:
    return isinstance(thing, Armor) and thing.armor > 0 and not thing.helmet


def _count_suits(auto: RunnerAutofill) -> int:
    return sum(
        pick.kind == "armor" or _is_suit(auto.catalogue.find(Armor, pick.name))
        for pick in auto.build.gear
    )


def _is_useful(auto: RunnerAutofill, thing: Thing) -> bool:
    runner = auto.runner
    if isinstance(thing, Weapon):
        return runner.ranks.of(thing.skill) > 0
    if isinstance(thing, Vehicle):
        return runner.ranks.of("Pilot") > 0
    if isinstance(thing, Armor) and thing.helmet:
        return auto.armor() < MOST_ARMOR
    if isinstance(thing, Item) and (skills := _skills_helped(thing)):
        ranks = (runner.ranks.by_name.get(skill) for skill in skills)
        return auto.wishes.asks_for(thing) or any(rank is None or rank.unlocked for rank in ranks)
    if _is_suit(thing):
        # A second suit is worth a slot only if that slot holds nothing else.
        return sum(slot.rule.holds == "armor" for slot in runner.gear.slots) > _count_suits(auto)
    return True


def _take_one(auto: RunnerAutofill, things: Iterable[Thing]) -> None:
    slots = auto.runner.gear.slots
    unknown = len(auto.runner.gear.items) - auto.runner.gear.budget.spent
    if len(auto.build.gear) - unknown >= len(slots):
        return
    dearest = max(slot.price for slot in slots)
    for thing in things:
        is_candidate = thing.price <= dearest and auto.suits(thing)
        if is_candidate and auto.add(PATH, name=thing.name):
            return
