"""Start Adaptive Arena from a checkout. The same as the `adaptive-arena` command."""

import sys

from game.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
