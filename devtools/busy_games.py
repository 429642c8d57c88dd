"""A busy four-player game of each variant, for the benchmarks."""

from shared.world import Difficulty, Options

_HARD = Difficulty.HARD

BUSY_GAMES = {
    "down100": {
        "arcade": Options(2026, 4, _HARD),
        "adventure": Options(2026, 4, _HARD, {"variant": "adventure", "zone": 2}),
        "versus": Options(2026, 4, _HARD, {"variant": "versus", "rounds": 5}),
    },
    "tanks": {
        "campaign": Options(3, 4, extras={"stage": 30}),
        "frontier": Options(3, 4, extras={"variant": "frontier", "stage": 13}),
        "survival": Options(3, 4, _HARD, {"variant": "survival"}),
        "versus": Options(3, 4, extras={"variant": "versus", "kills": 20}),
    },
}
