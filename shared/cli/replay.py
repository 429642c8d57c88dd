"""`bumpcade replay`."""

import sys
from argparse import Namespace

from shared.cli.sim import print_state
from shared.replay import Playback, read_replay
from shared.replay.model import ReplayError

PARTLY_CHECKED = 3


def run(args: Namespace) -> int:
    try:
        playback = Playback(read_replay(args.file))
        if args.verify:
            playback.verify()
    except ReplayError as problem:
        raise ReplayError(problem.cause, args.file) from problem
    if not args.verify:
        return _watch(playback)
    print_state(playback.world)
    if playback.other_rules:
        why = "This replay was made under other rules"
    elif playback.drifted:
        why = "The physics engine computes this scene differently on this system"
    else:
        return 0
    outcome = "so it was re-anchored at its keyframes, and not every tick could be checked"
    print(f"bumpcade: {why}, {outcome}.", file=sys.stderr)
    return PARTLY_CHECKED


def _watch(playback: Playback) -> int:
    from shared.app.start import run_app

    return run_app(lambda app: app.routes.watch(playback))
