"""What the stops are made of."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from devtools.driver import Driver
from shared.commands import IDLE, Command
from shared.party.seats import Seat
from shared.run import Run
from shared.text.i18n import _
from shared.world import Difficulty, Options, Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

Stop = Callable[[Driver], object]

SHAFT = Options(seed=2026, players=2)
BATTLE = Options(seed=3, players=2, extras={"stage": 14})
_OPTIONS = {"down100": SHAFT, "tanks": BATTLE}


def ui_of(driver: Driver, mode_id: str) -> Any:
    return driver.app.routes.ui_of(driver.app.routes.modes[mode_id])


def bots_run(driver: Driver, game: str, options: Options, until: Callable[[Any], bool]) -> Run:
    """The bot plays every seat until the world is as wanted, or is over."""
    run = Run(driver.app.routes.modes[game], options, range(options.players))
    run.recorder.checked = False
    while run.world.status is Status.PLAYING and not until(run.world):
        run.step()
    return run


def show(driver: Driver, run: Run) -> GameScreen:
    """Live play of a run that is under way, as if it had been played from its start."""
    game: GameScreen = ui_of(driver, run.mode.id).start(run, paused=True)
    driver.app.screens.pop_to(game)
    return game


def mid_game(driver: Driver, game: str) -> Run:
    return bots_run(driver, game, _OPTIONS[game], lambda world: world.tick >= 600)


def play(driver: Driver, game: str) -> None:
    """Shows a game ten seconds in, with the keyboard in the first seat and a bot in the second."""
    run = mid_game(driver, game)
    run.give_seats_to_bots([1])
    run.practice = game == "down100"
    show(driver, run)


def to_its_end(driver: Driver, run: Run) -> None:
    game = show(driver, run)
    while driver.app.screens.top is game:
        driver.ticks(10)
    driver.wait(0.6)


def lost_run(driver: Driver, game: str) -> Run:
    run = Run(
        driver.app.routes.modes[game],
        replace(_OPTIONS[game], players=1, difficulty=Difficulty.HARD),
    )
    run.seat([Seat(driver.app.shell.settings.seat_name(0))])
    run.step([Command(fire=True)])  # An idle player is not asked to sign the record.
    while run.world.status is Status.PLAYING:
        run.step([IDLE])
    return run


def lose(driver: Driver, game: str) -> None:
    to_its_end(driver, lost_run(driver, game))


def win(driver: Driver, game: str, **extras: int) -> None:
    for seed in range(20):
        options = Options(seed, 1 + (game == "tanks"), Difficulty.EASY, dict(extras))
        run = bots_run(driver, game, options, lambda _world: False)
        if run.world.status is Status.WON:
            to_its_end(driver, run)
            return
    raise AssertionError(f"the bot cannot win {game} with {extras}")


def setup(driver: Driver, game: str, row: str = "") -> None:
    ui_of(driver, game).open()
    menu: Any = getattr(driver.app.screens.top, "menu", None)
    if row and _(row) not in [each.label for each in menu.rows()]:
        driver.choose(_("More options"))
    if row:
        driver.choose(_(row))


def _replays(driver: Driver, game: str) -> None:
    from shared.app.history.recent import RecentScreen

    driver.app.profile.replays.keep(mid_game(driver, game), None)
    driver.app.profile.replays.wait()
    driver.app.screens.push(RecentScreen(driver.app.shell, driver.app.profile, driver.app.routes))


def watch(driver: Driver, game: str) -> None:
    from shared.replay import Playback

    driver.app.routes.watch(Playback(mid_game(driver, game).replay()))
    driver.wait(1)


def then(stop: Stop, *steps: str | float) -> Stop:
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


def game_stops(game: str) -> dict[str, Stop]:
    playing, helping = partial(play, game=game), partial(setup, game=game, row="How to play")
    stops: dict[str, Stop] = {
        "setup": partial(setup, game=game),
        "help": helping,
        "play": playing,
        "xray": then(playing, "f3"),
        "pause": then(playing, "escape"),
        "lost": then(partial(lose, game=game), 3),
        "replays": partial(_replays, game=game),
        "viewer": partial(watch, game=game),
    }
    return {f"{game}-{name}": stop for name, stop in stops.items()}
