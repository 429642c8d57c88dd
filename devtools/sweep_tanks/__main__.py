import sys
from argparse import ArgumentParser
from collections.abc import Callable

from devtools import sweep_tanks
from devtools.sweep_tanks import campaign, frontier, survival, versus
from devtools.sweep_tanks.games import Sweep
from shared.skill import Skill

SWEEPS: dict[str, Callable[[Sweep], bool]] = {
    "solo": campaign.solo,
    "pair": campaign.pair,
    "brains": campaign.brains,
    "frontier": frontier.slope,
    "first-chapter": frontier.first_chapter,
    "survival": survival.lasting,
    "opening": survival.opening,
    "choices": survival.choices,
    "versus": versus.free_for_all,
    "teams": versus.teams,
    "skill": versus.skill,
    "lazy": versus.lazy,
    "twists": versus.twists,
}


def main() -> int:
    parser = ArgumentParser(prog="scripts/sweep-tanks", description=sweep_tanks.__doc__)
    parser.add_argument("--only", choices=SWEEPS, nargs="+", help="run just these sweeps")
    parser.add_argument("--seeds", type=int, help="in place of each sweep's usual number")
    parser.add_argument("--first-seed", type=int, default=0, help="default: 0")
    parser.add_argument("--check", action="store_true", help="check invariants on every tick")
    args = parser.parse_args()
    if args.seeds is not None and args.seeds < 1:
        parser.error("--seeds must be at least 1")

    sweep, missed = Sweep(args.seeds, args.check, args.first_seed), []
    for name in args.only or SWEEPS:
        if not SWEEPS[name](sweep):
            missed.append(name)
        sys.stdout.flush()
    thinking = sweep.thinking / max(1, sweep.thoughts)
    own_goals = sweep.mishaps[Skill.EXPERT, "base"]
    print(
        f"In {sweep.ticks:,} ticks the expert stunned its partner "
        f"{sweep.mishaps[Skill.EXPERT, 'partner']} times and destroyed its own base {own_goals} "
        f"times; casual destroyed its own base {sweep.mishaps[Skill.CASUAL, 'base']} times. "
        f"Looking and thinking took {thinking * 1000:.3f} ms a bot a tick."
    )
    if missed:
        print("Targets missed:", *missed)
    return 1 if missed or own_goals else 0


if __name__ == "__main__":
    sys.exit(main())
