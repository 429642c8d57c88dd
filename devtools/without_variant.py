"""Deletes each variant in turn from a copy of the checkout, and runs tests on what is left.

A variant goes with its folder, its row and its tests' folder. With no arguments for pytest, every
test is collected, and one is run: it plays each of the other variants in the real window.
"""

import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from shared.mods import installed_modes

ROOT = Path(__file__).parents[1]
_QUICK = ["-k", "test_every_variant_is_reached_from_the_launcher_and_played"]
_NOT_COPIED = shutil.ignore_patterns(".git", ".venv*", ".*_cache", "dist", "build", "node_modules")


def delete(copy: Path, game: str, variant: str) -> None:
    for folder in (f"{game}/variants/{variant}", f"tests/{game}/{variant}"):
        shutil.rmtree(copy / folder)
    table, row = copy / game / "variants" / "__init__.py", variant.capitalize()
    lines = table.read_text("utf-8").splitlines(keepends=True)
    table.write_text("".join(line for line in lines if row not in line), "utf-8")


def passes_without(variants: Sequence[str], pytest_arguments: Sequence[str]) -> bool:
    with TemporaryDirectory() as work:
        copy = shutil.copytree(ROOT, Path(work, "checkout"), ignore=_NOT_COPIED)
        for name in variants:
            delete(copy, *name.split("/"))
        # The copy must come before the installed checkout, in the tests' own processes too.
        path = os.pathsep.join(filter(None, (str(copy), os.environ.get("PYTHONPATH"))))
        command = [sys.executable, "-m", "pytest", "-q", *pytest_arguments]
        return not subprocess.call(command, cwd=copy, env=os.environ | {"PYTHONPATH": path})


def main() -> None:
    modes = installed_modes()
    every = [f"{game}/{name}" for game in ("down100", "tanks") for name in modes[game].variants()]
    parser = ArgumentParser(description=__doc__, epilog="Other arguments are pytest's.")
    parser.add_argument("--only", choices=every, action="append", help="default: every variant")
    parser.add_argument("--together", action="store_true", help="delete them all at once")
    args, for_pytest = parser.parse_known_args()
    names, failed = args.only or every, list[str]()
    for variants in [names] if args.together else [[name] for name in names]:
        print(f"Without {', '.join(variants)}:", flush=True)
        if not passes_without(variants, for_pytest or _QUICK):
            failed += variants
    if failed:
        sys.exit(f"Something leans on {', '.join(failed)}.")


if __name__ == "__main__":
    main()
