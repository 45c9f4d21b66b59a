"""What a generated character costs, in evaluations of that character.

Run `python -m benchmarks.generating`. It fails if a character is illegal or the target is missed.
"""

import argparse
import gc
import sys
from statistics import median
from time import process_time

from rules.finishing import generate
from rules.games import GAMES, evaluate

CHARACTERS = 1_000
TARGET = 50
EVALUATIONS = 3


def measure(game: str, seed: int) -> tuple[bool, float]:
    """Whether the character is legal, and its cost. Processor time ignores other programs."""
    start = process_time()
    sheet = generate(game, seed).sheet
    generated = process_time()
    for _ in range(EVALUATIONS):
        evaluate(sheet.document)
    one_evaluation = (process_time() - generated) / EVALUATIONS
    return sheet.legal, (generated - start) / one_evaluation


def report(game: str, characters: int) -> bool:
    # The first character pays for loading the catalogue.
    generate(game, 0)
    results = []
    for seed in range(characters):
        # A collection would be charged to whichever character it happened to interrupt.
        gc.disable()
        results.append(measure(game, seed))
        gc.enable()
    legal = sum(is_legal for is_legal, _ in results)
    costs = [cost for _, cost in results]
    print(
        f"{game}: {legal:,} of {characters:,} legal. Evaluations for each: "
        f"median {median(costs):.1f}, most {max(costs):.1f} (target: at most {TARGET})."
    )
    return legal == characters and max(costs) <= TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="measure only this game")
    parser.add_argument("--count", type=int, default=CHARACTERS, help="characters for each game")
    arguments = parser.parse_args()
    passed = [report(game, arguments.count) for game in GAMES if arguments.game in (None, game)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
