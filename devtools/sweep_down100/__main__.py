"""Down 100's long checks. Each prints a table. The exit status is 1 if any misses its target."""

import argparse
import gc
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from typing import Any

from devtools.sweep_down100 import alone
from devtools.sweep_down100.sweep import Sweep
from down100.rules import tuning
from down100.rules.options import Layout
from shared.cli.options import whole_number
from shared.skill import Skill
from shared.world import MAX_SEATS, Difficulty

CHECKS = (
    "mix",
    "proof",
    "bot",
    "casual",
    "perks",
    "heroes",
    "depths",
    "builds",
    "seats",
    "duels",
    "lazy",
    "twists",
)
ALONE = ("arcade", "adventure")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/sweep-down100", description=__doc__)
    positive = whole_number(1, 10**6)
    parser.add_argument("check", nargs="?", choices=CHECKS, help="default: all")
    parser.add_argument("--variant", choices=ALONE, help="of proof, bot and casual (default: both)")
    parser.add_argument("--difficulty", choices=list(map(str, Difficulty)), help="default: each")
    parser.add_argument("--seeds", type=positive, help="default: each check's own number")
    parser.add_argument("--first-seed", type=whole_number(0, 10**9), default=0)
    parser.add_argument("--floor", type=positive, default=tuning.GOAL_FLOOR, help="of the proof")
    parser.add_argument("--layout", choices=list(map(str, Layout)), default="fair")
    parser.add_argument("--players", type=whole_number(2, MAX_SEATS), help="of seats")
    parser.add_argument("--skill", choices=list(map(str, Skill)), default="casual", help="of seats")
    parser.add_argument("--jobs", type=positive, help="processes (default: one for each core)")
    return parser.parse_args()


def _checks_in(name: str) -> Any:
    """Each of these modules imports one variant, and the other checks must work without it."""
    return import_module(f"{__package__}.{name}")


def _run(check: str, sweep: Sweep, args: argparse.Namespace) -> list[bool]:
    variants = [args.variant] if args.variant else ALONE
    casual = {"arcade": alone.casual_in_arcade, "adventure": alone.casual_in_adventure}
    checks: dict[str, Callable[[], list[bool]]] = {
        "mix": lambda: [_checks_in("mix").mix(sweep)],
        "proof": lambda: [alone.proof(sweep, variant, args.floor) for variant in variants],
        "bot": lambda: [alone.expert(sweep, variant) for variant in variants],
        "casual": lambda: [casual[variant](sweep) for variant in variants],
        "perks": lambda: [_checks_in("builds").perks(sweep)],
        "heroes": lambda: [_checks_in("builds").heroes(sweep)],
        "depths": lambda: [_checks_in("builds").depths(sweep)],
        "builds": lambda: [_checks_in("builds").builds(sweep)],
        "seats": lambda: [_checks_in("matches").seats(sweep, args.players, Skill(args.skill))],
        "duels": lambda: [_checks_in("matches").duels(sweep)],
        "lazy": lambda: [_checks_in("matches").lazy(sweep)],
        "twists": lambda: [_checks_in("matches").twists(sweep)],
    }
    return checks[check]()


def main() -> int:
    args = _arguments()
    difficulties = [Difficulty(args.difficulty)] if args.difficulty else list(Difficulty)
    # Unfrozen, a full collection walks every imported module, and is timed as the bot's thought.
    with ProcessPoolExecutor(args.jobs, initializer=gc.freeze) as pool:
        sweep = Sweep(pool, args.seeds, args.first_seed, difficulties, {"layout": args.layout})
        results = [all(_run(check, sweep, args)) for check in CHECKS if args.check in (None, check)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
