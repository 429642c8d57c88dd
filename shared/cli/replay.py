"""`bumpcade replay`."""

import sys
from argparse import Namespace

from shared.cli.sim import print_state
from shared.replay import Playback, read_replay
from shared.replay.model import ReplayError


def run(args: Namespace) -> int:
    try:
        playback = Playback(read_replay(args.file))
        if args.verify:
            playback.verify()
    except ReplayError as problem:
        raise ReplayError(problem.cause, args.file) from problem
    if not args.verify:
        return _watch(playback)
    if playback.other_rules:
        print(
            "bumpcade: This replay was made under other rules, so it was re-anchored at its "
            "keyframes to reach its recorded result.",
            file=sys.stderr,
        )
    elif playback.drifted:
        print(
            "bumpcade: The physics engine computes this scene differently from one system to "
            "another, so the recording was re-anchored at its keyframes.",
            file=sys.stderr,
        )
    print_state(playback.world)
    return 0


def _watch(playback: Playback) -> int:
    from shared.app.start import run_app

    return run_app(lambda app: app.routes.watch(playback))
