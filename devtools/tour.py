"""A way to reach every screen, for whatever must visit them all: tests, benchmarks, pictures.

Each stop starts from the launcher.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from demos.catalogue import NAMES
from devtools.driver import Driver
from shared.commands import IDLE
from shared.i18n import _
from shared.run import Run
from shared.storage.records import Record
from shared.world import Difficulty, Options, Status

if TYPE_CHECKING:
    from shared.ui.game.screen import GameScreen

Stop = Callable[[Driver], object]

SHAFT = Options(seed=2026, players=2)
BATTLE = Options(seed=3, players=2, extras={"stage": 14})
_OPTIONS = {"down100": SHAFT, "tanks": BATTLE}


def _front(driver: Driver, mode_id: str) -> Any:
    return driver.app.front(driver.app.modes[mode_id])


def bots_run(driver: Driver, game: str, options: Options, until: Callable[[Any], bool]) -> Run:
    """The bot plays every seat until the world is as wanted, or is over."""
    run = Run(driver.app.modes[game], options, range(options.players))
    while run.world.status is Status.PLAYING and not until(run.world):
        run.step()
    return run


def show(driver: Driver, run: Run) -> GameScreen:
    """Live play of a run that is under way, as if it had been played from its start."""
    game: GameScreen = _front(driver, run.mode.id).start(driver.app, run, paused=True)
    driver.app.pop_to(game)
    return game


def _mid_game(driver: Driver, game: str) -> Run:
    return bots_run(driver, game, _OPTIONS[game], lambda world: world.tick >= 600)


def play(driver: Driver, game: str) -> None:
    """Ten seconds in, with the keyboard in the first seat and the bot in the second."""
    run = _mid_game(driver, game)
    run.give_seats_to_bots([1])
    run.practice = game == "down100"
    show(driver, run)


def _to_its_end(driver: Driver, run: Run) -> None:
    game = show(driver, run)
    while driver.app.top is game:
        driver.ticks(10)
    driver.wait(0.5)


def _lose(driver: Driver, game: str) -> None:
    run = Run(
        driver.app.modes[game], replace(_OPTIONS[game], players=1, difficulty=Difficulty.HARD)
    )
    while run.world.status is Status.PLAYING:
        run.step([IDLE])
    _to_its_end(driver, run)


def _lose_unsigned(driver: Driver) -> None:
    driver.app.settings.player_name = ""
    _lose(driver, "down100")


def _win(driver: Driver, game: str, **extras: int) -> None:
    for seed in range(20):
        options = Options(seed, 1 + (game == "tanks"), Difficulty.EASY, dict(extras))
        run = bots_run(driver, game, options, lambda _world: False)
        if run.world.status is Status.WON:
            _to_its_end(driver, run)
            return
    raise AssertionError(f"the bot cannot win {game} with {extras}")


def _setup(driver: Driver, game: str, row: str = "") -> None:
    _front(driver, game).open(driver.app)
    if row:
        driver.choose(_(row))


def _records(driver: Driver) -> None:
    from shared.ui.pages.records import RecordsScreen

    for place, name in enumerate(["WWWWWWWWWWWW", "小明", "", "Zoë"]):
        record = Record("down100", "normal", 120 - 31 * place, name, assisted=place == 1)
        driver.app.records.add(record)
    driver.app.push(RecordsScreen(driver.app))


def _replays(driver: Driver, game: str) -> None:
    from shared.ui.replays.listing import ReplayListScreen

    driver.app.replays.keep(_mid_game(driver, game), None)
    driver.app.replays.wait()
    driver.app.push(ReplayListScreen(driver.app))


def _held_games(driver: Driver) -> None:
    from shared.ui.replays.held_games import continue_game

    for stage in (1, 35):
        options = replace(BATTLE, extras={"stage": stage})
        driver.app.replays.suspend(bots_run(driver, "tanks", options, lambda w: w.tick >= 300))
    continue_game(driver.app, _front(driver, "tanks"))


def _watch(driver: Driver, game: str) -> None:
    from shared.replay import Playback
    from shared.ui.replays.viewer import watch

    watch(driver.app, Playback(_mid_game(driver, game).replay()))
    driver.wait(1)


def _settings(driver: Driver) -> None:
    from shared.ui.pages.settings import SettingsScreen

    driver.app.push(SettingsScreen(driver.app))


def _controls(driver: Driver) -> None:
    from shared.ui.pages.controls import ControlsScreen

    driver.app.push(ControlsScreen(driver.app))


def _seats(driver: Driver) -> None:
    from shared.ui.pages.seats import SeatsScreen

    driver.app.push(SeatsScreen(driver.app, _front(driver, "tanks").seat_controls(), lambda: None))


def _enemy_list(driver: Driver) -> None:
    from tanks.view.editor.enemies import EnemiesScreen

    _front(driver, "tanks").edit(driver.app)
    editor: Any = driver.app.top
    driver.app.push(EnemiesScreen(driver.app, editor.document))


def _test_play(driver: Driver) -> None:
    from tanks.stages import campaign_stage

    _front(driver, "tanks").test_play(driver.app, campaign_stage(5))


def _message(driver: Driver) -> None:
    driver.app.open_file(driver.home / "no such file")


def scene(driver: Driver, name: str) -> None:
    _front(driver, "demos").play(driver.app, Options(extras={"scene": name}))


def _scene_replay(driver: Driver) -> None:
    from shared.replay import Playback
    from shared.ui.replays.viewer import watch

    run = Run(driver.app.modes["demos"], Options(extras={"scene": "sandbox"}))
    for _tick in range(600):
        run.step([IDLE])
    watch(driver.app, Playback(run.replay()))


def _then(stop: Stop, *steps: str | float) -> Stop:
    """A step is a key to tap, seconds to wait, or ">" and the label of a row to choose."""

    def go(driver: Driver) -> None:
        stop(driver)
        for step in steps:
            if not isinstance(step, str):
                driver.wait(step)
            elif step.startswith(">"):
                driver.choose(_(step[1:]))
            else:
                driver.tap(step)

    return go


def _game_stops(game: str) -> dict[str, Stop]:
    playing, helping = partial(play, game=game), partial(_setup, game=game, row="How to play")
    stops: dict[str, Stop] = {
        "setup": partial(_setup, game=game),
        "help": helping,
        "play": playing,
        "xray": _then(playing, "f3"),
        "pause": _then(playing, "escape"),
        "lost": _then(partial(_lose, game=game), 3),
        "replays": partial(_replays, game=game),
        "viewer": partial(_watch, game=game),
    }
    return {f"{game}-{name}": stop for name, stop in stops.items()}


_shaft_won = partial(_win, game="down100")
_replay_menu = _then(partial(_watch, game="down100"), "tab")

STOPS: dict[str, Stop] = {
    "launcher": lambda driver: driver.wait(0.2),
    **_game_stops("down100"),
    "down100-won": _shaft_won,
    "down100-endless": _then(_shaft_won, "enter", 0.5),
    "restart": _then(partial(play, game="down100"), "escape", ">Restart"),
    "held-games": _held_games,
    "name": _then(_lose_unsigned, ">Sign the record"),
    **_game_stops("tanks"),
    **{
        f"tanks-help-{page}": _then(
            partial(_setup, game="tanks", row="How to play"), *["right"] * (page - 1)
        )
        for page in (2, 3, 4)
    },
    "tanks-curtain": _then(partial(_setup, game="tanks", row="Play"), 1),
    "tanks-tally": _then(partial(_win, game="tanks", stage=1), 3),
    "tanks-ending": _then(partial(_win, game="tanks", stage=35), 12, "enter", 6),
    "tanks-stage-select": partial(_setup, game="tanks", row="Stage select"),
    "tanks-my-stages": partial(_setup, game="tanks", row="My stages"),
    "editor": partial(_setup, game="tanks", row="Stage editor"),
    "editor-enemies": _enemy_list,
    "editor-trial": _test_play,
    "viewer-menu": _replay_menu,
    "viewer-gif": _then(_replay_menu, ">Save the last seconds as a GIF"),
    "records": _records,
    "settings": _settings,
    "controls": _controls,
    "seats": _seats,
    "message": _message,
    "scenes": partial(_setup, game="demos"),
    **{f"scene-{name}": partial(scene, name=name) for name in NAMES},
    "scenes-replay": _scene_replay,
    "source": _then(partial(scene, name="circles"), "c"),
}
