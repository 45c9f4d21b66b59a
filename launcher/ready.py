"""Exits with 0 if micromamba has nothing to do, which is why later starts need no network."""

import sys
from pathlib import Path

from launcher.environment import CONDA_FILE, PIP_FILE, PrivateEnvironment


def is_ready(environment: PrivateEnvironment) -> bool:
    """An environment that a running site uses is left as it is, whatever has changed."""
    if environment.was_built_from(CONDA_FILE):
        return True
    if unused := environment.lock("in-use"):
        # Micromamba may be stopped halfway, or bring another Python, which has no packages.
        environment.forget_built_from(CONDA_FILE)
        environment.forget_built_from(PIP_FILE)
        unused.close()
    return not unused


if __name__ == "__main__":
    sys.exit(0 if is_ready(PrivateEnvironment(Path(sys.prefix))) else 1)
