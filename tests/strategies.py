"""Any document that the schemas accept: mostly real names, in any combination, and some junk."""

from hypothesis import strategies as st

from rules.games import GAMES, load_document
from rules.socc.entries.abilities import Stunt

text = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=8)
small = st.integers(0, 5) | st.integers(0, 99)


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def few(elements, most=5):
    return st.lists(elements, max_size=most)


def names(game, *kinds):
    real = st.sampled_from([entry.name for entry in GAMES[game].catalogue if entry.kind in kinds])
    return st.integers(0, 9).flatmap(lambda roll: text if roll == 9 else real)


def ranks(keys, values, most=10):
    real = keys.filter(str.isascii).map(str.title).filter(lambda name: name[:1].isalpha())
    pairs = st.lists(st.tuples(real, values), max_size=most, unique_by=_letters)
    return pairs.map(dict)


def _letters(pair):
    return "".join(filter(str.isalnum, pair[0].lower()))


def with_name(name, **details):
    return name | st.fixed_dictionaries({"name": name}, optional=details)


def composed_stunts(skill):
    parts = some(
        pattern=st.sampled_from(["bonus", "substitution", "initiative", "limited", "paid"]),
        limit=st.sampled_from(["scene", "scenario"]),
        fate_points=st.integers(0, 2),
        skill=skill,
        action=st.sampled_from(["attack", "defend"]),
        instead_of=skill,
        when=text,
        effect=text,
    )
    return st.fixed_dictionaries({"name": text, "composed": parts}, optional={"text": text})


def shadowfate_documents():
    def named(*kinds):
        return names("shadowfate", *kinds)

    skill, letter = named("skill"), st.sampled_from("ABCDE")
    own_item = st.fixed_dictionaries(
        {"name": text, "price": small, "availability": small},
        optional={"kind": st.sampled_from(["weapon", "armor"]), "armor": small, "skill": skill},
    )
    build = st.fixed_dictionaries(
        {"metatype": named("metatype"), "archetype": named("archetype")},
        optional={
            "priorities": some(
                metatype=letter, attributes=letter, skills=letter, magic=letter, resources=letter
            ),
            "bought": ranks(skill, small),
            "choices": some(
                human_skill=skill,
                magic_skill=skill,
                samurai_skill=skill,
                operative_skill=skill,
                operative_resource=skill,
                face_ranks=few(skill, 2),
            ),
            "aspects": few(some(text=text, codex=st.booleans(), mentor=named("mentor"))),
            "stunts": few(with_name(named("stunt"), text=text) | composed_stunts(skill), 7),
            "contacts": few(some(name=text, aspects=few(text, 3))),
            "knowledge": few(text),
            "pilot": few(named("vehicle_group")),
            "gear": few(named("weapon", "armor", "vehicle") | own_item, 10),
            "cyberware": few(with_name(named("cyberware"), options=few(named("cyberware")))),
            "spells": few(with_name(named("spell"), subject=skill)),
            "powers": few(with_name(named("power"), subject=skill)),
            "deck": some(
                name=named("cyberdeck"),
                programs=few(text | named("program")),
                array=some(attack=small, sleaze=small),
            ),
            "rig": some(
                console=named("console"),
                vehicle=named("vehicle"),
                drones=few(named("vehicle")),
                autosofts=few(named("autosoft")),
                programs=few(text),
            ),
        },
    )
    house_rules = some(
        starting_refresh=small,
        max_stunts=small,
        free_stunts=small,
        skill_cap=small,
        max_availability=small,
        convert_availability=st.booleans(),
        troll_body=small,
        troll_cost=small,
        our_additions=st.booleans(),
    )
    return _documents("shadowfate", build, house_rules)


def socc_documents():
    def named(*kinds):
        return names("socc", *kinds)

    def those(granting):
        stunts = GAMES["socc"].catalogue.all(Stunt)
        return st.sampled_from([stunt.name for stunt in stunts if getattr(stunt, granting)])

    skill, rank = named("skill"), st.integers(-3, 6)
    any_stunt = named("stunt") | those("devices") | those("companions") | those("boosts")
    stunt = with_name(any_stunt, subject=skill) | some(name=text, text=text)
    headquarters = st.fixed_dictionaries(
        {"name": st.just("Headquarters"), "elements": few(st.just("Expert Staff") | text, 2)}
    )
    improvement = with_name(named("improvement"), subject=skill, interface=st.booleans())
    aspect = some(
        text=text, race=named("race"), tradition=st.booleans(), tradition_name=named("tradition")
    )
    build = some(
        phases=few(some(story=text, aspects=few(aspect, 3)), 6),
        skills=ranks(skill, rank, 20),
        languages=few(text),
        stunts=few(stunt | headquarters | composed_stunts(skill), 8),
        lores=ranks(named("lore"), small, 5),
        own_lores=few(some(name=named("lore"), text=text), 2),
        cyberware_grade=named("grade"),
        gadgets=few(
            some(
                name=text,
                stunt=those("devices") | any_stunt,
                body_part=text,
                improvements=few(improvement | some(name=text, text=text)),
                flaws=few(named("flaw"), 2),
            ),
            3,
        ),
        gear=few(
            with_name(
                named("weapon", "armor"),
                kind=st.sampled_from(["weapon", "armor"]),
                skill=skill,
                armor=small,
                modifiers=few(named("weapon_modifier"), 2),
                flaws=few(named("flaw"), 2),
            )
        ),
        companions=few(
            some(
                name=text,
                stunt=those("companions") | any_stunt,
                advances=ranks(named("advance"), st.integers(0, 5), 4),
                skills=ranks(skill, rank, 4),
                stunts=few(stunt | composed_stunts(skill), 2),
            ),
            3,
        ),
    )
    return _documents(
        "socc", build, some(starting_refresh=small, max_stunts=small, base_stress=small)
    )


def _documents(game, build, house_rules):
    parts = {"game": st.just(game), "name": text, "build": build, "house_rules": house_rules}
    return st.fixed_dictionaries(parts).map(load_document)


DOCUMENTS = {"shadowfate": shadowfate_documents(), "socc": socc_documents()}
