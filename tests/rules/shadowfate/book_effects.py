"""What each applied entry gives, by ShadowFate's tables and Fate Core's stunts.

The runner has Firearms +3, Etiquette +2, Sorcery +2, Demolitions +2, Outdoors +1, Contacts +1,
Magic +3 and no other rank. Their gun has damage 3 and AP -1.
"""

from tests.rules.shadowfate.effect_checks import (
    ATTACK,
    CREATE,
    DEFEND,
    OVERCOME,
    Adds,
    Button,
    Holds,
    Plays,
    Raises,
    Replaces,
    Says,
)
from tests.rules.shadowfate.giving import aspects_on, attacks_on_a_foe

SOCIAL = "Etiquette, Intimidation, Negotiation"
MELEE, RANGED = "Athletics, Close Combat", "Perception, Reaction"
BY_THE_SENSES = "Athletics, Firearms, Outdoors, Perception, Pilot, Stealth"
PERSUADING = (OVERCOME, CREATE)
AUTOMATIC = -1
"""The pair of runners whose gun also has Full Auto."""


def total(sitting):
    return sitting.report.main_roll.total


def aspects(sitting):
    return [
        (each.text, each.free_invokes, each.is_boost) for each in sitting.state.aspects.values()
    ]


def defend(sitting, how, dice=0, **answers):
    offer = next(each for each in sitting.offers() if each.title == f"Defend {how}")
    return sitting.send(offer, {"Defense": dice}, **answers)


def fire(sitting, label="Fire", **answers):
    return sitting.press(label, dice={"Attack": 0}, **answers)


def severities(sitting):
    return {slot: harm.severity for slot, harm in sitting.state.harms.items()}


def defends_at(how, amount):
    return Plays(lambda s: total(defend(s, how)), amount)


def sees(cause, penalty_left):
    """Of a penalty of -3 on a defense with Perception."""
    answers = {"skill": "Perception", "visibility": cause, "penalty": -3}
    return Plays(lambda s: total(defend(s, "against a shot", **answers)), penalty_left)


def sets_initiative(rating):
    return Plays(lambda s: s.press("Use it for initiative").actor.sheet.initiative.whole, rating)


def gains_a_shift(skill):
    def shifts(sitting, margin):
        against = sitting.actor.rating(skill) - margin
        return sitting.roll(skill, 0, against=against).report.main_roll.shifts

    return Plays(lambda s: [shifts(s, 2), shifts(s, 3)], [2, 4])


def punches(words, after="", **answers):
    return Says("Attack", f"A hit of {words}", {"against": 0} | answers, "Unarmed", after)


def hits(label, words):
    return Says(label, f"A hit of {words}", {"against": 3})


def ammo_checks(burst, full_auto):
    def difficulty(sitting, label):
        rolls = sitting.press(label).report.rolls
        sitting.undo()
        return rolls[1].against if rolls[1:] else None

    expected = [burst, full_auto]
    labels = ("Fire a burst", "Fire full auto")
    return Plays(lambda s: [difficulty(s, label) for label in labels], expected, pair=AUTOMATIC)


def recoil(penalty, **answers):
    """With three markers from full auto."""

    def play(sitting):
        sitting.press("Correct ammo and recoil", recoil_markers=3)
        return total(fire(sitting, **answers)) - 3

    return Plays(play, penalty, pair=AUTOMATIC)


def leaves(*aspect):
    return Plays(lambda s: aspects(fire(s, against=0)), [aspect])


def tie_in_a_race(sitting):
    ticked = ["on a tie in a contest of speed (Pedal to the Metal)"]
    rolls = (
        sitting.roll("Pilot", d, against=0, bonuses=ticked).report.main_roll for d in (-1, 0, 2)
    )
    return [(roll.shifts, roll.outcome) for roll in rolls]


def second_hit(sitting):
    sitting.press("Take a mild consequence").press("Take a hit", shifts=5)
    return sitting.press("Take 2 off with Pain Resistance").hits()


def after(label, measure, **answers):
    return lambda sitting: measure(sitting.press(label, **answers))


def initiative(sitting):
    return sitting.actor.sheet.initiative.whole


def casts(words, **answers):
    """At Force 6, with a total of 6 against 2."""
    return Says("Cast", words, {"force": 6, "against": 2} | answers, dice={"Sorcery": 4})


def each(names, *checks):
    return dict.fromkeys(names.split("; "), checks)


STUNTS = {
    "Lead in the Air": [
        Plays(
            lambda s: {text for _, *after in attacks_on_a_foe(s) for text in aspects_on(*after)},
            {"Pinned by fire: difficulty 2 to move in this zone"},
        )
    ],
    "Advanced Ritualist": [Replaces("Arcana", "Athletics, Etiquette", (OVERCOME,), amount=2)],
    "Arcane Expert": [Adds("Arcana", 2, (CREATE,))],
    "Ritualist": [Replaces("Arcana", "Athletics, Etiquette", (OVERCOME,))],
    "Dazing Counter": [
        Plays(lambda s: aspects(defend(s, "in melee", 3, against=0)), [("Target: Dazed", 1, False)])
    ],
    "Hardcore Parkour": [Adds("Athletics", 2, (OVERCOME,))],
    "Grappler": [Adds("Body", 2, (CREATE,))],
    "Take the Blow": [
        Replaces("Body", MELEE, (DEFEND,)),
        Plays(
            lambda s: defend(s, "in melee", skill="Body (Take the Blow)", against=0).hits(),
            [("Physical", 1)],
        ),
    ],
    "Tough as Nails": [
        Plays(
            lambda s: severities(
                s.press("Take a moderate consequence").press("Use Tough as Nails")
            ),
            {"mild": "Mild"},
        )
    ],
    **each("Warmaster; Advanced Warmaster; Demon-Slayer", Adds("Close Combat", 2, (CREATE,))),
    "Backup Weapon": [Button(1)],
    "Heavy Hitter": [punches("2 Stun", against=-3, style_aspect="Reeling")],
    "Killing Stroke": [Button(1, (1, "scene"))],
    "My Blade Strikes True": [Button(0, (1, "scene"))],
    "Riposte": [Says("Parry", "a hit of 2", {"skill": "Close Combat", "against": -3})],
    "Ear to the Ground": [sets_initiative(1)],
    "Rumormonger": [Adds("Contacts", 2, (CREATE,))],
    "The Weight of Reputation": [Replaces("Contacts", "Intimidation", (CREATE,))],
    **each("Better than New!; Savvy Investor; Instant Cover", Button(invokes=1)),
    "Best Foot Forward": [Button(0, (2, "session"), invokes=1)],
    "Child of the Court": [Adds("Etiquette", 2, (OVERCOME,))],
    "Lie Whisperer": [Adds("Etiquette", 2)],
    "Nose for Trouble": [sets_initiative(2)],
    "Popular": [Replaces("Etiquette", "Contacts"), Button(1, invokes=0)],
    "Psychologist": [
        Button(0, (1, "session"), ("Etiquette", difficulty), place=place)
        for place, difficulty in enumerate((2, 3, 4))
    ],
    **each("Scion of the Court; Eavesdropper", Button(invokes=0)),
    "Called Shot": [
        Plays(
            lambda s: (aspects(fire(s, against=2, called_shot="Lame")), s.state.fate_points),
            ([("Target: Lame", 0, False)], 8),
        )
    ],
    "Quick on the Draw": [sets_initiative(3)],
    "Uncanny Accuracy": [Button(0, (1, "scene"), invokes=1)],
    "Armor of Fear": [Replaces("Intimidation", MELEE, (DEFEND,))],
    "Okay, Fine!": [Replaces("Intimidation", "Etiquette", (CREATE,), bonus) for bonus in (0, 2)],
    "The Fight in the Dog": [Replaces("Intimidation", "Body", (OVERCOME,))],
    "I've Read about That!": [Replaces("Knowledge", "Firearms, Biotech", fate_points=1)],
    "Scholar, Healer": [Replaces("Knowledge", "Biotech", (OVERCOME,))],
    "Shield of Reason": [Replaces("Knowledge", "Willpower", (DEFEND,))],
    "Specialist": [Adds("Knowledge", 2)],
    "Money Talks": [Replaces("Lifestyle", "Etiquette, Negotiation", PERSUADING)],
    "Trust Fund Baby": [Button(0, (2, "session"), invokes=1, is_boost=True)],
    **each("Demagogue; Hey, What's That?", Adds("Negotiation", 2, PERSUADING)),
    "Fast Talk": [Adds("Negotiation", 2, (OVERCOME,))],
    "Lies upon Lies": [Adds("Negotiation", 2, (CREATE,))],
    "Mind Games": [Replaces("Negotiation", "Intimidation", (ATTACK,))],
    "One Person, Many Faces": [
        Button(1, invokes=0),
        Replaces("Negotiation", "Etiquette", PERSUADING),
    ],
    "Quick Disguise": [Button(test=("Stealth", None), invokes=1)],
    "Attention to Detail": [Replaces("Perception", "Etiquette", (DEFEND,))],
    "Body Language Reader": [Replaces("Perception", "Etiquette", (CREATE,))],
    "Danger Sense": [sees("Darkness", 0), sees("Thermal smoke", 0)],
    "Reactive Shot": [Replaces("Perception", "Firearms", (ATTACK,))],
    "The Power of Deduction": [Button(1, (1, "scene"), ("Perception", None), invokes=1)],
    "Hard to Shake": [Adds("Pilot", 2, PERSUADING)],
    "Pedal to the Metal": [Plays(tie_in_a_race, [(-1, "Failure"), (1, "Success"), (2, "Success")])],
    "Ramming Speed!": [Says("Take a hit", "A hit of 2 ", {"shifts": 4, "is_ramming": True})],
    "Always a Way Out": [Adds("Stealth", 2, (CREATE,))],
    "Backstab": [Replaces("Stealth", "Close Combat, Firearms", (ATTACK,))],
    "Face in the Crowd": [Adds("Stealth", 2, PERSUADING)],
    "Ninja Vanish": [Button(1, (1, "scene"), invokes=1, is_boost=True)],
    "Slippery Target": [Replaces("Stealth", RANGED, (DEFEND,))],
    "Talk the Talk": [Replaces("Stealth", "Contacts")],
    "You're Never Safe": [Replaces("Stealth", "Intimidation", (CREATE, ATTACK))],
    "Hard Boiled": [
        Plays(
            lambda s: severities(
                s.press("Take a mild consequence").press("Use Hard Boiled").press("End the scene")
            ),
            {"moderate": "Moderate"},
        )
    ],
    "Indomitable": [Adds("Willpower", 2, (DEFEND,))],
    "Strength From Determination": [Replaces("Willpower", "Athletics, Body", (OVERCOME,))],
}

GRANTED_STUNTS = {
    "Astral Perception": [Says("Open astral sight", "You see auras")],
    "Astral Projection": [Says("Project", "within 3 hours")],
    "Spell Defense": [Replaces("Sorcery", f"Body, Willpower, {RANGED}", (DEFEND,))],
    "Gunnery": [Plays(lambda s: total(fire(s, is_mounted=True)), 0)],
}

# These are ours, and follow Fate Core's patterns for a stunt.
STUNT_IDEAS = {
    "Decompiling the Resonance": [Adds("Cracking", 2, (OVERCOME,))],
    "Compile Sprites": [Adds("Tasking", 2)],
    "Resonance Reserve": [Adds("Willpower", 2, (DEFEND,))],
    "Stealth Mode": [Adds("Cracking", 2, (OVERCOME,))],
    "Widget Crafting": [Adds("Cracking", 2, (ATTACK,))],
}

POWERS = {
    "Adrenaline Boost": [Button(1), Plays(after("Activate", initiative), 2)],
    "Astral Perception": [Button(1)],
    "Attribute Boost": [Button(1, test=("Magic", 2), invokes=2)],
    "Combat Sense": [
        defends_at("in melee", 1),
        defends_at("against a shot", 1),
        defends_at("against an indirect spell", 0),
    ],
    "Critical Strike": [
        punches("1 Stun"),
        punches("4 Stun", edges=["Surge of power/critical-strike"]),
    ],
    "Danger Sense": [Adds("Perception", 1, (OVERCOME, CREATE, DEFEND))],
    "Enhanced Accuracy": [gains_a_shift("Firearms")],
    "Improved Ability": [Raises({"Close Combat": 1})],
    "Improved Physical Attribute": [Raises({"Body": 1})],
    "Improved Potential": [gains_a_shift("Athletics")],
    "Improved Reflexes": [Raises({"Reaction": 2, "initiative": 2}), Button(1, (1, "turn"))],
    "Killing Hands": [Button(1), punches("1 Physical", "Activate", against=-1)],
    "Kinesics": [defends_at("against a threat", 1), defends_at("against a direct spell", 0)],
    "Light Body (1-3)": [Adds("Athletics", 1, (OVERCOME,))],
    "Light Body (4-6)": [Adds("Athletics", 2, (OVERCOME,))],
    "Missile Parry": [Adds(RANGED, 1, (DEFEND,)), Button(1)],
    "Mystic Armor": [Raises({"armor": 1})],
    "Natural Immunity": [Adds("Body", 1, (DEFEND,))],
    "Pain Resistance": [Plays(second_hit, [("Physical", 3)])],
    "Rapid Healing": [
        Plays(
            lambda s: aspects(s.press("Take a mild consequence").press("Mark as treated")),
            [("Rapid Healing", 1, True)],
        )
    ],
    "Spell Resistance": [
        defends_at("against a direct spell", 1),
        defends_at("against an indirect spell", 1),
        defends_at("against a shot", 0),
    ],
    "Traceless Walk": [Adds("Stealth", 1)],
    "Voice Control": [Adds(SOCIAL, 1, fate_points=1), *map(gains_a_shift, SOCIAL.split(", "))],
    "Wall Running": [Adds("Athletics", 2, (OVERCOME,), 1)],
}

LOW_LIGHT = [Adds(BY_THE_SENSES, 1, (OVERCOME,)), sees("Darkness", -2), sees("Glare", -3)]
THERMOGRAPHIC = [
    Adds(BY_THE_SENSES, 2, (OVERCOME,)),
    sees("Darkness", -1),
    sees("Smoke or fog", -1),
    sees("Thermal smoke", -3),
]
STRENGTH = Adds("Athletics, Body", 1, (OVERCOME,))


def jumps(bonus):
    return Plays(after("Activate", lambda s: total(s.roll("Athletics", 0))), bonus)


def skillwires(rank):
    def play(sitting):
        old = {1: "Outdoors", 2: "Demolitions"}[rank]
        sitting.press("Activate", dice={"Lifestyle": 1}, old_1=old, new_1="Biotech")
        return sitting.actor.rating(old), sitting.actor.rating("Biotech"), sitting.state.fate_points

    return Plays(play, (0, rank, 8))


IMPLANTS = {
    "Commlink": [Adds("Cracking", 1, (DEFEND,))],
    "Control Rig": [Adds("Pilot", 1), Adds("Pilot", 1, (OVERCOME,))],
    **each(
        "Olfactory Booster 1; Taste Booster; Vision Enhancement; Audio Enhancement",
        Adds("Perception", 1),
    ),
    "Olfactory Booster 2": [Adds("Perception", 2), Button(1)],
    "Skilljack 1": [Raises({"knowledge": 2})],
    "Skilljack 2": [Raises({"knowledge": 4})],
    "Ultrasound Sensor": [
        Adds("Perception", 1),
        Button(1),
        sees("Thermal smoke", -3),
        Plays(after("Activate", sees("Thermal smoke", 0).play), 0),
    ],
    "Voice Modulator": [Adds(SOCIAL, 1), Adds("Electronics, Stealth", 2, (OVERCOME,), 1)],
    "Flare Compensation": [Adds(BY_THE_SENSES, 2, (OVERCOME,)), sees("Glare", -1)],
    "Low-Light Vision": LOW_LIGHT,
    "Ocular Drone": [Button(1), Plays(after("Activate", lambda s: total(fire(s))), 1)],
    **each(
        "Retinal Duplication 1; Retinal Duplication 2",
        Adds("Electronics, Stealth", 2, (OVERCOME,), 1),
    ),
    "Smartlink": [Adds("Firearms", 1), Adds("Firearms", 1, (OVERCOME,))],
    "Thermographic Vision": THERMOGRAPHIC,
    "Vision Magnification": [
        Adds(BY_THE_SENSES, 2, (OVERCOME,)),
        Plays(lambda s: total(fire(s, range_penalty=-3)), 2),
    ],
    "Balance Augmenter": [Adds("Athletics", 2, (OVERCOME,), 1)],
    "Damper": [Adds(BY_THE_SENSES, 2, (OVERCOME,))],
    "Spatial Recognizer": [Button(1)],
    "Aluminum Bone Lacing": [
        Raises({"Body": 1}),
        punches("1 Stun"),
        punches("1 Physical", "Activate"),
    ],
    **each("Dermal Plating 1; Limb Armor", Raises({"armor": 1})),
    "Dermal Plating 2": [Raises({"armor": 2})],
    "Internal Air Tank": [Adds("Body", 2, (DEFEND,))],
    "Muscle Replacement 1": [Raises({"Athletics": 1}), punches("1 Stun")],
    "Muscle Replacement 2": [Raises({"Athletics": 2}), punches("2 Stun")],
    "Reaction Enhancers": [Raises({"Reaction": 1}), Plays(after("Activate", initiative), 2)],
    "Skillwires 1": [skillwires(1)],
    "Skillwires 2": [skillwires(2)],
    "Smuggling Compartment": [Adds("Stealth", 2, (DEFEND,))],
    "Wired Reflexes 2": [Raises({"Reaction": 2, "initiative": 2}), Button(1, (1, "turn"))],
    "Limb Agility": [Adds(MELEE, 1)],
    "Limb Strength": [Adds("Athletics", 1), punches("1 Stun", edges=["cyberware/limb-strength"])],
    "Cyberarm Gyromount": [Button(invokes=0), recoil(-2)],
    "Hydraulic Jacks (1-3)": [Button(1), jumps(1)],
    "Hydraulic Jacks (4-6)": [Button(1), jumps(2)],
    **each("Synthetic Hand/Foot; Synthetic Skull", Holds(1)),
    **each("Cybereyes (2 Slots); Cyberears (2 Slots); Obvious Hand/Foot; Obvious Skull", Holds(2)),
    **each("Synthetic Lower Arm; Synthetic Lower Leg; Synthetic Torso", Holds(2)),
    "Synthetic Full Arm": [Holds(3)],
    **each("Cybereyes (4 Slots); Cyberears (4 Slots); Synthetic Full Leg", Holds(4)),
    **each("Obvious Lower Arm; Obvious Lower Leg; Obvious Torso", Holds(4)),
    "Obvious Full Arm": [Holds(5)],
    "Obvious Full Leg": [Holds(7)],
}

KEYWORDS = {
    "Bioscan": [Plays(lambda s: "0 of 3 boxes marked" in next(attacks_on_a_foe(s))[1].told, True)],
    "Shotgun": [
        Plays(lambda s: "Fire at the zone" in [label for label, *_ in attacks_on_a_foe(s)], True)
    ],
    "Acid": [leaves("Target: Acid Burn", 1, True)],
    "Belted Ammo": [ammo_checks(None, None)],
    "Burst Fire": [hits("Fire a burst", "6 Physical")],
    "Cold": [leaves("Target: Brittle Armor", 1, True)],
    "Disposable": [Says("Fire", "It is spent")],
    "Electricity": [hits("Fire", "3 Stun"), leaves("Target: Stunned", 1, True)],
    "Expensive Lifestyle": [Raises({"upkeep": 500})],
    "Fire": [leaves("Target: On Fire", 0, False)],
    "Full Auto": [hits("Fire full auto", "8 Physical"), ammo_checks(2, 5), recoil(-6)],
    "Grenade Launcher": [
        Plays(
            lambda s: fire(s, "Fire a grenade").report.main_roll.sources[0].label, "Heavy Weapons"
        )
    ],
    "High Capacity": [ammo_checks(1, 3)],
    "Intimidating": [Adds("Intimidation", 1, (OVERCOME, CREATE, ATTACK))],
    "Laser Sight": [Adds("Firearms", 1, (CREATE,))],
    "Low Capacity": [ammo_checks(3, None)],
    "Low Recoil": [recoil(-4)],
    "Melee": [Plays(lambda s: total(fire(s, "Strike in melee")), 0)],
    "Reach": [Adds("Close Combat", 1, (ATTACK, DEFEND))],
    "Very Low Recoil": [recoil(-2)],
    "Scope": [Plays(lambda s: total(fire(s, range_penalty=-3)), 3)],
    "Smart": [Plays(lambda s: total(fire(s)), 4)],
    "Tripod": [recoil(-2, is_braced=True), Button(test=("Athletics", 4))],
}

# Four shifts. Force 6 gives a direct spell weapon rating 3, and an indirect one 2 with AP -2.
SPELLS = {
    **each("Acid Stream; Toxic Wave; Flamethrower; Fireball", casts("of 5 Physical", armor=3)),
    **each("Punch; Clout; Blast; Lightning Bolt; Ball Lightning", casts("of 5 Stun", armor=3)),
    **each("Death Touch; Mana Bolt; Mana Ball", casts("A hit of 7 Physical", armor=3)),
    **each("Shatter; Powerbolt; Powerball", casts("A hit of 7 Physical", armor=3)),
    **each("Knockout; Stunbolt; Stunball", casts("A hit of 7 Stun", armor=3)),
    **each("Agony; Mass Agony", casts("A hit of 7 Physical and Stun")),
    **each("Analyze Device; Analyze Magic; Analyze Truth", casts("“Magic Analysis”", resistance=2)),
    **each("Clairaudience; Clairvoyance; Mindlink; Detox; Levitate", casts("with 4 shifts")),
    "Magic Fingers": [
        Plays(
            lambda s: total(
                s.press("Cast", dice={"Sorcery": 0}, force=2).press(
                    "Roll a skill", dice={"Skill": 4}, skill="Firearms"
                )
            ),
            2,
        )
    ],
    "Combat Sense": [casts("+4 Initiative")],
    **each(
        "Detect Enemies; Detect Enemies, Extended; Detect Individual; Detect Life; "
        "Detect Life, Extended; Detect [Life Form]; Detect [Life Form], Extended; Detect Magic; "
        "Detect Magic, Extended; Detect [Object]; Mind Probe",
        casts("the full picture"),
    ),
    "Decrease [Attribute]": [casts("−4 Reaction")],
    "Increase [Attribute]": [casts("+2 Body")],
    "Increase Reflexes": [casts("+2 Reaction")],
    "Heal": [casts("one step milder", consequence="Mild")],
    "Resist Pain": [casts("cannot be compelled", consequence="Severe")],
    **{
        name: [casts(f"“{name}”, with 2 free invokes")]
        for name in each(
            "Antidote; Oxygenate; Prophylaxis; Confusion; Mass Confusion; Chaos; Chaotic World; "
            "Entertainment; Trid Entertainment; Mass Animate; Light; Shadow"
        )
    },
    "Cure Disease": [casts("“Magic Cure”")],
    "Stabilize": [casts("“Stabilized”")],
    **each("Bugs; Swarm", casts("“Bugs!”")),
    "Animate": [casts("“Animated”")],
    "Ignite": [casts("“On Fire”")],
    **each(
        "Invisibility; Improved Invisibility; Mask; Physical Mask; Phantasm; Trid Phantasm; Hush; "
        "Silence; Stealth",
        casts("Perception sees through it at difficulty 4"),
    ),
    **each(
        "Control Actions; Mob Control; Control Thoughts; Mob Mind; Influence",
        casts("overcome at difficulty 4"),
    ),
    **each("Ice Sheet; Mana Barrier; Physical Barrier", casts("overcome at difficulty 6")),
    "Armor": [casts("+2 Armor")],
    "Fling": [casts("A hit of 6 Physical")],
    "Poltergeist": [casts("A hit of 2 Stun")],
}


def resisted_by(sitting):
    return dict(sitting.panels["spells"].items[0].facts)["Resisted by"]


def sustained(sitting):
    return total(sitting.press("Cast", dice={"Sorcery": 4, "Drain": 4}).roll("Firearms", 0))


SPELL_KEYWORDS = {
    "Direct": [casts("A hit of 7 Stun", armor=3)],
    "Indirect": [casts("A hit of 5 Stun", armor=3), Plays(resisted_by, "Reaction or Perception")],
    "Elemental": [casts("On Fire")],
    "Mana": [Plays(resisted_by, "Willpower")],
    "Physical": [Plays(resisted_by, "Body"), casts("A hit of 5 Stun", resistance=4)],
    "Sustained": [Plays(sustained, 2)],
    "Essence": [casts("Difficulty 5", augmentation=3)],
}

METATYPES = {
    "Human": [Raises({"refresh": 1})],
    "Elf": [Raises({"initiative": 1}), Adds(SOCIAL, 1, (OVERCOME,)), *LOW_LIGHT],
    "Dwarf": [Raises({"refresh": -1, "Body": 1, "extra_mild_stun": 1}), STRENGTH, *THERMOGRAPHIC],
    "Ork": [Raises({"refresh": -1, "Body": 2}), STRENGTH, *LOW_LIGHT],
    "Troll": [
        Raises({"refresh": -1, "Body": 2, "armor": 1, "upkeep": 500}),
        STRENGTH,
        Adds("Close Combat", 1, (ATTACK, DEFEND)),
        *THERMOGRAPHIC,
    ],
}


def free_stunts(sitting):
    return sitting.actor.details.stunts.free


ARCHETYPES = {
    "Street Samurai": [Raises({"refresh": -1, "Augmentation": 1})],
    "Face": [Raises({"refresh": 0, "contacts": 1})],
    "Operative": [Raises({"refresh": 0}), Plays(free_stunts, 4)],
    "Decker": [Raises({"refresh": -1, "Special": 1})],
    "Rigger": [Raises({"refresh": -1, "Augmentation": 1, "Pilot": 1})],
    **each("Mage; Aspected Mage", Raises({"refresh": -1, "Special": 1})),
    **each("Adept; Mystic Adept", Raises({"refresh": -1, "magic_pool": 4})),
    "Technomancer": [Raises({"refresh": -1}), Plays(lambda s: "Tasking" in s.actor.skills, True)],
}

BOOK = {
    "stunt": STUNTS,
    "granted_stunt": GRANTED_STUNTS,
    "stunt_idea": STUNT_IDEAS,
    "power": POWERS,
    "cyberware": IMPLANTS,
    "keyword": KEYWORDS,
    "spell": SPELLS,
    "spell_keyword": SPELL_KEYWORDS,
    "metatype": METATYPES,
    "archetype": ARCHETYPES,
}
