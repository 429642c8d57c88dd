"""A short scripted game of each mode, to tell whether two machines compute alike.

Replays and network play depend on that. `python -m shared.net.reference_game` prints `EXPECTED`.
"""

from functools import cache

from shared.commands import ALL_COMMANDS
from shared.mode import Mode, installed_modes
from shared.plain import digest
from shared.rules.rng import Rng
from shared.world import Options, Status

EXPECTED = {"down100": "96dad957bb377187", "tanks": "e5b388b59bbf4dba"}
"""What `reference_hashes` gives on the machines that the games were pinned on."""

_TICKS = 480
_TICKS_A_COMMAND = 20
_PLAYERS = 2
_COMMANDS = 26  # the first of ALL_COMMANDS, to which more may be added


@cache
def reference_hashes() -> dict[str, str]:
    """By mode. It takes about a quarter of a second, once."""
    return {name: _play(installed_modes()[name]) for name in ("down100", "tanks")}


def reference_hash() -> str:
    """One short text for all of `reference_hashes`."""
    return digest(reference_hashes())[:16]


def _play(mode: Mode) -> str:
    script = Rng.seeded(1)
    world = mode.create(Options(seed=1, players=_PLAYERS))
    hashes = []
    for _turn in range(_TICKS // _TICKS_A_COMMAND):
        commands = [ALL_COMMANDS[script.below(_COMMANDS)] for _seat in range(_PLAYERS)]
        for _tick in range(_TICKS_A_COMMAND):
            if world.status is Status.PLAYING:
                world.step(commands)
        hashes.append(world.hash())
    return digest(hashes)[:16]


if __name__ == "__main__":
    print(reference_hashes())
