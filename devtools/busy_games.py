"""A busy four-player game of each variant, and the heaviest scenes, for the benchmarks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from shared.mods import installed_modes
from shared.run import Run
from shared.world import Difficulty, Options, Status, World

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


def _played(game: str, options: Options, until: Callable[[Any], object]) -> World:
    run = Run(installed_modes()[game], options, range(options.players))
    while not until(run.world):
        if run.world.status is not Status.PLAYING:
            raise SystemExit(f"The game with {options} ends too soon. Choose another.")
        run.step()
    return run.world


def _guardian() -> World:
    extras = {"variant": "adventure", "zone": 4, "extra_lives": 5}
    return _played("down100", Options(7, 4, _HARD, extras), lambda w: w.state.quest.guardian)


def _late_survival() -> World:
    """Wave 25, with three evolutions in each of four tanks."""
    from tanks.variants.survival.camp import begin_wave
    from tanks.variants.survival.tables import EVOLUTIONS, UPGRADES

    world: Any = _played("tanks", BUSY_GAMES["tanks"]["survival"], lambda w: w.tick > 60)
    for seat, player in enumerate(world.state.players):
        for evolution in EVOLUTIONS[seat % 2 :: 2]:
            for name in (*UPGRADES[evolution].needs, evolution):
                player.upgrades[name] = UPGRADES[name].levels
    world.state.waves.number = 24
    begin_wave(world.battle, world.state.waves)
    run = Run(installed_modes()["tanks"], world.options, range(4), world)
    for _tick in range(600):
        run.step()
    return run.world


def twisted(game: str, twist: str) -> World:
    """Plays ten seconds of a match with this twist."""
    options = BUSY_GAMES[game]["versus"]
    options = replace(options, extras=options.extras | {"twist": twist})
    return _played(game, options, lambda world: world.tick >= 600)


HEAVY_SCENES: dict[str, dict[str, Callable[[], World]]] = {
    "down100": {"guardian": _guardian, "darkness": partial(twisted, "down100", "dark")},
    "tanks": {"late survival": _late_survival, "darkness": partial(twisted, "tanks", "darkness")},
}
"""Each makes a world at the scene's start."""
