"""Builds the sprite sheets and WAVs in `resources/` from their editable sources."""

import argparse
from pathlib import Path

from devtools import art


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/build-assets", description=__doc__)
    parser.add_argument("only", nargs="*", help="sheet names, or `sounds` (default: everything)")
    parser.add_argument("--enlarge", type=Path, metavar="PNG", help="also draw a sheet enlarged")
    parser.add_argument("--prefix", default="", help="enlarge only the names that start so")
    parser.add_argument("--zoom", type=int, default=6)
    args = parser.parse_args()
    for name in args.only or [*art.sheet_names(), "sounds"]:
        if name == "sounds":
            from devtools import sound

            sound.build()
        else:
            art.build(name)
            if args.enlarge:
                art.enlarge(name, args.prefix, args.enlarge, args.zoom)


if __name__ == "__main__":
    main()
