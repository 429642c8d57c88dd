"""Each variant and twist under random commands and bots, with invariants checked on each tick."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import down100.rules.invariants
import tanks.rules.invariants
from devtools.random_play import random_keys
from shared.errors import BumpcadeError
from shared.mode import Mode, Variant
from shared.mods import installed_modes
from shared.run import Run
from shared.skill import Skill
from shared.world import MAX_SEATS, TICK_RATE, Difficulty, Options, Status

CHECKS: dict[str, Callable[[Any], None]] = {
    "down100": down100.rules.invariants.check,
    "tanks": tanks.rules.invariants.check,
}
_LONGEST_RUN = 6 * 60 * TICK_RATE


def _options(mode: Mode, variant: Variant, twist: str, dice: random.Random) -> Options:
    """Any seats and difficulty, and any switches that the variant takes."""
    while True:
        switches = {n: dice.choice(v) for n, v in mode.switches().items() if dice.random() < 0.6}
        players, difficulty = dice.choice(variant.players), dice.choice(list(Difficulty))
        extras = mode.with_variant(switches | ({"twist": twist} if twist else {}), variant.id)
        options = Options(dice.randrange(10**6), players, difficulty, extras)
        with suppress(BumpcadeError):  # such as a stage that only another variant has
            mode.create(options)
            return options


def endure(game: str, name: str, ticks: int, seed: int) -> Counter[str]:
    """Plays a variant, or a twist in each variant that has it. Counts ticks, and runs by ending."""
    dice, counts = random.Random(seed), Counter[str]()
    keys, mode = [random_keys(dice) for _seat in range(MAX_SEATS)], installed_modes()[game]
    variants = [each for each in mode.variants().values() if name in (each.id, *each.twists)]
    while counts["ticks"] < ticks:
        variant = dice.choice(variants) if variants[1:] else variants[0]
        options = _options(mode, variant, "" if name == variant.id else name, dice)
        bots = {n: dice.choice(list(Skill)) for n in range(options.players) if dice.random() < 0.3}
        run = Run(mode, options, bots)
        limit = min(_LONGEST_RUN, ticks - counts["ticks"])
        try:
            while run.world.status is Status.PLAYING and run.ticks < limit:
                run.step([next(held) for held in keys[: run.humans]])
                CHECKS[game](run.world)
        except Exception as error:
            error.add_note(f"in {game} with {options} and bots in seats {bots}")
            raise
        counts.update({"ticks": run.ticks, run.world.status.value: 1})
    return counts


def every_variant() -> list[tuple[str, str]]:
    return [(game, variant) for game in CHECKS for variant in installed_modes()[game].variants()]


def every_twist() -> list[tuple[str, str]]:
    variants = {game: installed_modes()[game].variants().values() for game in CHECKS}
    return sorted({(game, name) for game in CHECKS for v in variants[game] for name in v.twists})
