"""`python -m demos` opens the playground."""

import sys

from shared.cli.main import main

sys.exit(main(["play", "demos", *sys.argv[1:]]))
