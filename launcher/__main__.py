import sys
from pathlib import Path

from launcher.environment import PrivateEnvironment
from launcher.starting import start

sys.exit(start(PrivateEnvironment(Path(sys.prefix)), sys.argv[1:]))
