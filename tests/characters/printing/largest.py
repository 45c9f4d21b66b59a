"""Characters with every list full and nearly all the text that one may hold."""

from itertools import cycle, islice

from rules.engine.document import MAX_LINE, MAX_LIST, MAX_LONG_TEXT
from rules.games import GAMES, evaluate, load_document
from tests.support import case


class Writer:
    """Writes texts that start and end in a word found nowhere else."""

    def __init__(self):
        self.marks = []

    def mark(self):
        self.marks.append(f"q{len(self.marks)}z")
        return self.marks[-1]

    def text(self, length, filler="Wim mum "):
        start, end = self.mark(), self.mark()
        room = length - len(start) - len(end) - 2
        return f"{start} {(filler * length)[:room]} {end}"

    def widest_line(self):
        return self.text(MAX_LINE, "W" * 28 + " ")

    def many(self, make, *first):
        return [*first, *(make() for _ in range(MAX_LIST - len(first)))]

    def own_stunts(self):
        longest = {"name": self.widest_line(), "text": self.text(MAX_LONG_TEXT)}
        return self.many(lambda: {"name": self.mark(), "text": self.text(100)}, longest)


def names(game, kind, amount=MAX_LIST):
    entries = (entry.name for entry in GAMES[game].catalogue if entry.kind == kind)
    return list(islice(cycle(entries), amount))


def runner(write):
    def own_weapon():
        figures = {"price": 99, "availability": 99, "damage": -99, "ap": -99}
        return {"name": write.mark(), "text": write.text(40), "kind": "weapon", **figures}

    build = case("human-decker")["build"]
    return build | {
        "bought": dict.fromkeys(names("shadowfate", "skill"), 99),
        "high_concept": write.widest_line(),
        "native_language": write.widest_line(),
        "aspects": write.many(lambda: write.text(100), write.widest_line()),
        "stunts": write.own_stunts(),
        "contacts": write.many(lambda: {"name": write.mark(), "aspects": [write.text(100)]}),
        "knowledge": write.many(lambda: write.text(60), write.widest_line()),
        "pilot": write.many(write.mark),
        "gear": write.many(own_weapon, *names("shadowfate", "weapon", 50)),
        "cyberware": names("shadowfate", "cyberware"),
        "spells": names("shadowfate", "spell"),
        "powers": names("shadowfate", "power"),
        "deck": build["deck"] | {"programs": write.many(write.mark)},
        # A Decker has no console, so only the drones of a rig are on the sheet.
        "rig": {"drones": names("shadowfate", "vehicle")},
    }


def hero(write):
    def phase(length):
        return {"story": write.text(length), "aspects": [write.widest_line(), write.text(200)]}

    def gadget():
        improvement = {"name": write.mark(), "text": write.text(50)}
        return {"name": write.mark(), "text": write.text(50), "improvements": [improvement]}

    def companion():
        stunt = {"name": write.mark(), "text": write.text(30)}
        return {"name": write.mark(), "stunt": "Minions", "text": write.text(50), "stunts": [stunt]}

    lores = write.many(lambda: {"name": write.mark(), "text": write.text(80)})
    return case("socc-sorcerer")["build"] | {
        "phases": [phase(MAX_LONG_TEXT) for _ in range(5)],
        "native_language": write.widest_line(),
        "languages": write.many(write.mark),
        "stunts": write.own_stunts(),
        "own_lores": lores,
        "lores": {lore["name"]: 99 for lore in lores},
        "gadgets": write.many(gadget),
        "gear": write.many(lambda: {"name": write.mark(), "kind": "weapon", "damage": 99}),
        "companions": write.many(companion),
    }


def largest(game):
    """The sheet, and the words that must be on it."""
    write = Writer()
    data = {
        "game": game,
        "name": write.widest_line(),
        "description": write.text(MAX_LONG_TEXT),
        "build": {"shadowfate": runner, "socc": hero}[game](write),
    }
    return evaluate(load_document(data)), write.marks
