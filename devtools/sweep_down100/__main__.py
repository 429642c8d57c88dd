"""Down 100's long checks. Each prints a table. The exit status is 1 if any misses its target."""

import argparse
import gc
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from devtools.sweep_down100.sweep import Sweep
from down100.rules import tuning
from down100.rules.options import Layout
from shared.cli.options import whole_number
from shared.skill import Skill
from shared.world import MAX_SEATS, Difficulty

ALONE = ("arcade", "adventure")
CHECKS = {  # Each is a function of the module that is named here.
    "mix": "mix",
    **dict.fromkeys(("proof", "bot", "casual"), "alone"),
    **dict.fromkeys(("perks", "heroes", "depths", "builds"), "builds"),
    **dict.fromkeys(("seats", "duels", "lazy", "twists"), "matches"),
}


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


def _run(name: str, sweep: Sweep, args: argparse.Namespace) -> list[bool]:
    """Modules are imported late, since the other checks must work without their variants."""
    check = getattr(import_module(f"{__package__}.{CHECKS[name]}"), name)
    own = {"proof": [args.floor], "seats": [args.players, Skill(args.skill)]}.get(name, [])
    if CHECKS[name] != "alone":
        return [check(sweep, *own)]
    return [check(sweep, variant, *own) for variant in ([args.variant] if args.variant else ALONE)]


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
