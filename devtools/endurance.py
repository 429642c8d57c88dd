"""Long runs that look for broken invariants, exceptions, stuck keys and dead ends."""

import argparse
import tempfile
import time
from pathlib import Path

from devtools.endurance_worlds import CHECKS, endure
from devtools.xvfb import use_private_display


def _shake_the_window(minutes: float, seed: int) -> None:
    use_private_display()
    import pyglet

    from devtools.driver import Driver

    with tempfile.TemporaryDirectory() as home:
        driver = Driver.fresh(Path(home))
        from devtools.endurance_window import Monkey

        monkey, deadline = Monkey(driver, seed), time.monotonic() + 60 * minutes
        stops = set()
        for stop in monkey.visits():
            stops.add(stop)
            if time.monotonic() > deadline:
                break
        driver.app.unload()
    sound = type(pyglet.media.get_audio_driver()).__name__
    print(f"window: {monkey.seen.total():,} events from {len(stops)} starting points, on {sound}")
    print(", ".join(f"{screen} {events}" for screen, events in monkey.seen.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/endurance", description=__doc__)
    parser.add_argument("--ticks", type=int, default=1_000_000, help="for each game")
    parser.add_argument("--minutes", type=float, default=10, help="at the window")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for game in CHECKS if args.ticks else ():
        counts = endure(game, args.ticks, args.seed)
        print(f"{game}: " + ", ".join(f"{n:,} {what}" for what, n in counts.items()), flush=True)
    if args.minutes:
        _shake_the_window(args.minutes, args.seed)


if __name__ == "__main__":
    main()
