"""A short scripted game of each mode, to tell whether two machines compute alike.

Replays and network play depend on that. `python -m shared.net.reference_game` prints `EXPECTED`.
"""

from functools import cache

from shared.commands import ALL_COMMANDS
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.mods import installed_modes
from shared.net.messages import Fingerprint
from shared.plain import digest
from shared.rules.rng import Rng
from shared.world import Options, Status

EXPECTED = {"down100": "96dad957bb377187", "tanks": "e5b388b59bbf4dba"}
"""What `reference_hashes` gives on the machines that the games were pinned on."""

_TICKS = 480
_TICKS_A_COMMAND = 20
_PLAYERS = 2
_COMMANDS = 26  # the first of ALL_COMMANDS, to which more may be added


def reference_hashes() -> dict[str, str]:
    """Each mode's hash. The first call takes about a quarter of a second."""
    modes = [installed_modes()[name] for name in EXPECTED]
    return {mode.id: _play(mode, mode.variant_id(Options())) for mode in modes}


def reference_hash() -> str:
    """One short text for all of `reference_hashes`."""
    return digest(reference_hashes())[:16]


def fingerprint(mode: Mode, options: Options) -> Fingerprint:
    """Covers this one variant, so that what else is installed or changed does not matter."""
    try:
        return Fingerprint(mode.rules_of(options), _play(mode, mode.variant_id(options)))
    except BumpcadeError:  # the host is told what is wrong when the match would start
        return Fingerprint("", "")


@cache
def _play(mode: Mode, variant: str) -> str:
    script = Rng.seeded(1)
    players = min(mode.variants()[variant].players, key=lambda count: abs(count - _PLAYERS))
    world = mode.create(Options(1, players, extras=mode.with_variant({}, variant)))
    hashes = []
    for _turn in range(_TICKS // _TICKS_A_COMMAND):
        commands = [ALL_COMMANDS[script.below(_COMMANDS)] for _seat in range(players)]
        for _tick in range(_TICKS_A_COMMAND):
            if world.status is Status.PLAYING:
                world.step(commands)
        hashes.append(world.hash())
    return digest(hashes)[:16]


if __name__ == "__main__":
    print(reference_hashes())
