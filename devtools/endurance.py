"""Long runs that look for broken invariants, exceptions, stuck keys and dead ends."""

import argparse
import tempfile
import time
from collections import Counter
from itertools import takewhile
from pathlib import Path

from devtools.endurance_worlds import endure, every_twist, every_variant
from devtools.xvfb import use_private_display


def _shake_the_window(minutes: float, seed: int) -> None:
    use_private_display()
    from devtools.driver import Driver

    deadline, seen, stops = time.monotonic() + 60 * minutes, Counter[str](), set()
    while time.monotonic() < deadline:
        # A new player for each lap: some stops cannot be reached once the records are full.
        with tempfile.TemporaryDirectory() as home:
            driver = Driver.fresh(Path(home))
            from devtools.endurance_window import Monkey

            monkey = Monkey(driver, seed)
            stops |= set(takewhile(lambda _stop: time.monotonic() < deadline, monkey.visits()))
            sound = getattr(driver.app.shell.audio.output, "name", "") or "no sound device"
            driver.app.unload()
        seen, seed = seen + monkey.seen, seed + 1
    print(f"window: {seen.total():,} events from {len(stops)} starting points, on {sound}")
    print(", ".join(f"{screen} {events}" for screen, events in seen.most_common()))


def _play_cups(minutes: int, seed: int) -> None:
    use_private_display()
    from devtools.driver import Driver

    with tempfile.TemporaryDirectory() as home:
        driver = Driver.fresh(Path(home))
        from devtools.endurance_cups import Evening

        evening = Evening(driver, seed)
        for minute, megabytes in enumerate(evening.minutes(minutes), 1):
            if minute % 10 == 0 or minute == minutes:
                print(f"Cups, minute {minute}: {megabytes:.0f} MB, {dict(evening.counts)}")
        driver.app.unload()


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/endurance", description=__doc__)
    parser.add_argument("--ticks", type=int, default=300_000, help="for each variant and twist")
    parser.add_argument("--minutes", type=float, default=10, help="at the window")
    parser.add_argument("--cups", type=int, default=60, help="minutes of them, by the game's clock")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for game, variant in every_variant() + every_twist() if args.ticks else ():
        counts = endure(game, variant, args.ticks, args.seed)
        print(
            f"{game} {variant}: " + ", ".join(f"{n:,} {what}" for what, n in counts.items()),
            flush=True,
        )
    if args.minutes:
        _shake_the_window(args.minutes, args.seed)
    if args.cups:
        _play_cups(args.cups, args.seed)


if __name__ == "__main__":
    main()
