"""`python -m down100` goes straight into play."""

import sys

from shared.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["play", "down100", *sys.argv[1:]]))
