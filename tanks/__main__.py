"""`python -m tanks` goes straight into Tank Battle."""

import sys

from shared.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["play", "tanks", *sys.argv[1:]]))
