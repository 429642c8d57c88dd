"""Tank Battle's screens."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from devtools.driver import Driver
from devtools.tour.steps import (
    Stop,
    bots_run,
    game_stops,
    setup,
    show,
    then,
    to_its_end,
    ui_of,
    win,
)
from shared.commands import IDLE
from shared.run import Run
from shared.world import Difficulty, Options, Status
from tanks.twists import TWISTS
from tanks.variants import VARIANTS


def _way(driver: Driver, variant: str, row: str) -> None:
    choices = driver.app.shell.settings.choices("tanks")
    choices["variant"] = variant
    setup(driver, "tanks", row)
    del choices["variant"]  # or every later stop would begin from this way to play


def _played(driver: Driver, until: Callable[[Any], object], players: int, **extras: Any) -> Run:
    options = Options(3, players, extras=extras)
    return bots_run(driver, "tanks", options, lambda world: bool(until(world)))


def _in_play(driver: Driver, until: Callable[[Any], object], players: int, **extras: Any) -> None:
    show(driver, _played(driver, until, players, **extras))


def _curtain(driver: Driver, players: int, **extras: Any) -> None:
    ui_of(driver, "tanks").play(Options(3, players, extras=extras))


def _scoreboard(driver: Driver) -> None:
    over = _played(driver, lambda w: w.status is not Status.PLAYING, 4, variant="versus", kills=1)
    to_its_end(driver, over)


def _twisted(driver: Driver, twist: str) -> None:
    _in_play(driver, lambda world: world.tick >= 260, 4, variant="versus", stage=5, twist=twist)


def _sudden_death(driver: Driver) -> None:
    run = _played(driver, lambda world: world.tick >= 100, 4, variant="versus")
    world: Any = run.world
    world.state.match.frags[:], world.state.match.ends = [9, 4, 9, 7], world.tick
    while not world.state.shells:
        run.step()
    show(driver, run)


def _new_chapter(driver: Driver) -> None:
    from tanks.variants.frontier.chapter_map import NewChapter
    from tanks.view.progress import Progress

    app = driver.app
    progress = Progress(app.profile.records, VARIANTS["frontier"])
    app.screens.push(NewChapter(app.shell, progress, 6, app.screens.pop))


def _survival(
    driver: Driver, field: int, build: str, until: str, players: int = 1, tank: str = ""
) -> None:
    """Plays on from wave 7 with those upgrades at their top level, until an event of that type."""
    from tanks.variants.survival.camp import begin_wave, end_wave
    from tanks.variants.survival.tables import UPGRADES, Upgrade

    run = _played(
        driver, lambda w: w.tick > 60, players, variant="survival", stage=field, tank=tank
    )
    world: Any = run.world
    held = {Upgrade(name): UPGRADES[Upgrade(name)].levels for name in build.split()}
    for player in world.state.players:
        player.upgrades |= held
    world.state.waves.number = 7
    end_wave(world.battle, world.state.waves)
    if until != "wave_cleared":
        world.state.enemy_spots = world.variant.pads(world.battle)  # so that they come close
        begin_wave(world.battle, world.state.waves)
        world.state.spawn_delay = 1
    while world.tick < 900 and not any(event.type == until for event in world.battle.events):
        run.step()
    show(driver, run).field.after_tick()
    driver.ticks(5)


def _run_over(driver: Driver) -> None:
    run = Run(ui_of(driver, "tanks").mode, Options(3, 1, Difficulty.HARD, {"variant": "survival"}))
    while run.world.status is Status.PLAYING:
        run.step([IDLE])
    to_its_end(driver, run)


def _finds(driver: Driver) -> None:
    from shared.app.history.medals import MedalsScreen

    app = driver.app
    app.screens.push(MedalsScreen(app.shell, app.profile, app.routes))
    driver.tap("enter", "up", "up", "up", "right", "right")


_help = partial(_way, row="How to play")
# One for each of Survival's fields: an evolution, its pair, the event to stop at, and a tank.
_EVOLVED = (
    ("arc", " twin rapid", "arc", "ranger"),
    ("compass", " rear ricochet", "shot", "scout"),
    ("railgun", " pierce blast", "railgun", "ranger"),
    ("blizzard", " frost mines", "blizzard", "scout"),
    ("beacon", " turret wall", "beacon", "engineer"),
    ("blades", " plating engine", "blades", "bulldog"),
)
_READY = "twin rapid frost plating pierce rear spare"

_OF_A_VARIANT: dict[str, dict[str, Stop]] = {
    "frontier": {
        "tanks-help-bosses": then(partial(_help, variant="frontier"), *["right"] * 4),
        "tanks-map": partial(_way, variant="frontier", row="Stage select"),
        "tanks-new-chapter": _new_chapter,
        "tanks-boss": partial(
            _in_play, until=lambda world: world.warnings(), players=1, variant="frontier", stage=5
        ),
    },
    "survival": {
        "tanks-fields": partial(_way, variant="survival", row="Field"),
        "tanks-finds": _finds,
        "tanks-run-over": _run_over,
        "tanks-line-up": partial(
            _curtain, players=4, variant="survival", tank="ranger,scout,bulldog,engineer"
        ),
        **{
            f"tanks-{name}": partial(_survival, field=field, build=name + pair, until=on, tank=tank)
            for field, (name, pair, on, tank) in enumerate(_EVOLVED, 1)
        },
        "tanks-evolution": partial(_survival, field=1, build=_READY, until="wave_cleared"),
        "tanks-build": then(
            partial(_survival, field=2, build=f"{_READY} arc", until="wave_cleared"), "escape"
        ),
        "tanks-builds": then(
            partial(_survival, field=4, build=_READY, until="wave_cleared", players=4), "escape"
        ),
        "tanks-help-tanks": then(partial(_help, variant="survival"), "right"),
        "tanks-help-upgrades": then(partial(_help, variant="survival"), *["right"] * 3),
        "tanks-offers": partial(
            _in_play, until=lambda world: world.state.waves.offers, players=2, variant="survival"
        ),
    },
    "versus": {
        "tanks-arenas": partial(_way, variant="versus", row="Arena"),
        "tanks-teams": partial(_curtain, players=4, variant="versus", teams=True),
        "tanks-scoreboard": _scoreboard,
        "tanks-sudden-death": _sudden_death,
        "tanks-help-versus": partial(_help, variant="versus"),
        **{f"tanks-twist-{name}": partial(_twisted, twist=name) for name in TWISTS},
    },
}
STOPS: dict[str, Stop] = {
    **game_stops("tanks"),
    **{
        f"tanks-help-{page}": then(partial(_help, variant="campaign"), *["right"] * (page - 1))
        for page in (2, 3, 4)
    },
    "tanks-curtain": partial(_curtain, players=1),
    "tanks-tally": then(partial(win, game="tanks", stage=1), 3),
    "tanks-ending": then(partial(win, game="tanks", stage=35), 12, "enter", 6),
    "tanks-stage-select": partial(_way, variant="campaign", row="Stage select"),
    **{name: stop for id in VARIANTS for name, stop in _OF_A_VARIANT.get(id, {}).items()},
}
