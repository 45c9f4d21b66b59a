"""`python -m shadowfate_site` is the `shadowfate` command, for a copy that is not installed."""

import sys

from shadowfate_site.cli import main

sys.exit(main())
