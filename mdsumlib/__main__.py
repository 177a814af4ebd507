"""`python -m mdsumlib` is `mdsum`."""

import sys

from mdsumlib.cli import main

if __name__ == "__main__":
    sys.exit(main())
