"""Random seeds, for when the user gives none."""

import secrets

SHORT_SEEDS = 1_000_000
"""The upper bound of a seed, which keeps it short enough to read out."""


def new_seed() -> int:
    return secrets.randbelow(SHORT_SEEDS)
