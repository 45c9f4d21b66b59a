"""A runner's cards, to print and cut out."""

from rules.engine.player_cards import CardKind
from rules.shadowfate.cards.abilities import implant_cards, power_cards, program_cards, stunt_cards
from rules.shadowfate.cards.spells import spell_cards
from rules.shadowfate.cards.weapons import weapon_cards

CARD_KINDS = (
    CardKind("weapons", "Weapons", "Weapon", weapon_cards),
    CardKind("spells", "Spells", "Spell", spell_cards),
    CardKind("powers", "Adept powers", "Power", power_cards),
    CardKind("programs", "Programs", "Program", program_cards),
    CardKind("cyberware", "Cyberware", "Cyberware", implant_cards),
    CardKind("stunts", "Stunts", "Stunt", stunt_cards),
)
