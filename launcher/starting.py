"""Installing the site's packages if they have changed, and running `shadowfate start`."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing

from launcher.environment import CONDA_FILE, PIP_FILE, PROJECT, PrivateEnvironment

FAILED = 2
_SECONDS_TO_WAIT_FOR_ANOTHER_START = 3600


def start(environment: PrivateEnvironment, arguments: Sequence[str]) -> int:
    """Return the exit status. A second start waits for the first's set-up, and changes nothing."""
    with ExitStack() as held:
        setting_up = environment.lock("set-up")
        if setting_up is None:
            print("Another window is setting ShadowFate up. Waiting for it…", flush=True)
            setting_up = environment.lock("set-up", _SECONDS_TO_WAIT_FOR_ANOTHER_START)
        if setting_up is None:
            return FAILED
        with closing(setting_up):
            if in_use := environment.lock("in-use", seconds=1):
                held.enter_context(closing(in_use))
                if not _set_up(environment):
                    return FAILED
        return _run_python(environment, "shadowfate_site", "start", *arguments)


def _set_up(environment: PrivateEnvironment) -> bool:
    environment.note_built_from(CONDA_FILE)
    if environment.was_built_from(PIP_FILE):
        return True
    print("Step 2 of 2: fetching the parts that ShadowFate is made of.", flush=True)
    environment.forget_built_from(PIP_FILE)
    quietly = ["--disable-pip-version-check", "--no-warn-script-location"]
    if _run_python(environment, "pip", "install", *quietly, "--requirement", str(PIP_FILE)):
        print("That failed. Check the internet connection and the free disk space.")
        return False
    environment.note_built_from(PIP_FILE)
    return True


def _run_python(environment: PrivateEnvironment, module: str, *arguments: str) -> int:
    variables = environment.variables(os.environ, sys.platform)
    command = [sys.executable, "-m", module, *arguments]
    with subprocess.Popen(command, cwd=PROJECT, env=variables) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:  # It gets Ctrl+C too, and ends in its own time.
            return process.wait()
