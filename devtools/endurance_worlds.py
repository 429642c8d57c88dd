"""Each game under random commands and bots, with its invariants checked on every tick."""

import random
from collections import Counter
from collections.abc import Callable
from typing import Any

import down100.rules.invariants
import tanks.rules.invariants
from devtools.random_play import random_keys
from shared.mode import installed_modes
from shared.plain import Plain
from shared.run import Run
from shared.world import TICK_RATE, Difficulty, Options, Status
from tanks.stages import CAMPAIGN_LENGTH

CHECKS: dict[str, Callable[[Any], None]] = {
    "down100": down100.rules.invariants.check,
    "tanks": tanks.rules.invariants.check,
}
_LONGEST_RUN = 6 * 60 * TICK_RATE


def _extras(game: str, dice: random.Random) -> Plain:
    if game == "tanks":
        return {"stage": dice.randint(1, CAMPAIGN_LENGTH)}
    switches = {kind: dice.random() < 0.8 for kind in ("belts", "springs", "flips")}
    return {"layout": dice.choice(["fair", "classic"]), **switches}


def endure(game: str, ticks: int, seed: int) -> Counter[str]:
    """Counts the ticks played, and the runs by how they ended."""
    dice, counts = random.Random(seed), Counter[str]()
    keys = [random_keys(dice), random_keys(dice)]
    while counts["ticks"] < ticks:
        players, difficulty = dice.randint(1, 2), dice.choice(list(Difficulty))
        options = Options(dice.randrange(10**6), players, difficulty, _extras(game, dice))
        bots = [seat for seat in range(players) if dice.random() < 0.3]
        run = Run(installed_modes()[game], options, bots)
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
