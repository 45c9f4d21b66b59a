"""The runner with which `manage.py test` runs pytest."""

import subprocess
import sys
from collections.abc import Sequence
from typing import Any


class PytestRunner:
    def __init__(self, *, failfast: bool = False, **options: Any) -> None:
        self.flags = ["--exitfirst"] if failfast else []

    def run_tests(self, test_labels: Sequence[str], **options: Any) -> int:
        # A process of its own, since this one has already loaded the site's real settings.
        command = [sys.executable, "-m", "pytest", "--ds=tests.settings", *self.flags, *test_labels]
        return subprocess.run(command, check=False).returncode
