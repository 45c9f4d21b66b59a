"""Seeds for those who name none."""

import secrets

SHORT_SEEDS = 1_000_000
"""Few enough digits to read out at the table."""


def new_seed() -> int:
    return secrets.randbelow(SHORT_SEEDS)
