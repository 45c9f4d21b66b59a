"""`shadowfate serve`, with the baseline's route added."""

import sys

from django.conf import settings
from django.core.signals import request_started

from shadowfate_site.cli import main


def _add_the_baseline(**details: object) -> None:
    settings.ROOT_URLCONF = "benchmarks.site.baseline"


if __name__ == "__main__":
    request_started.connect(_add_the_baseline)
    sys.exit(main(["serve", "--port", "0"]))
