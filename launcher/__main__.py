import sys
from pathlib import Path

from launcher.environment import Environment
from launcher.starting import start

sys.exit(start(Environment(Path(sys.prefix)), sys.argv[1:]))
