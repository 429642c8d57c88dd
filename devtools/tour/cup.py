"""The Cup, at one computer and in a room."""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING

from devtools.driver import Driver
from devtools.tour.rooms import Visit
from devtools.tour.steps import Stop, bots_run, show, then
from shared.cli.cup import play_round
from shared.mods import installed_modes
from shared.party.cup import Cup
from shared.party.seats import Seat
from shared.skill import Skill
from shared.world import Options, World

if TYPE_CHECKING:
    from shared.app.cup.at_home import HomeCup

_BOTS = [Seat(bot=skill) for skill in (Skill.CASUAL, Skill.NOVICE, Skill.EXPERT, Skill.CASUAL)]
_ROUNDS = 3


@cache
def _cup_after(rounds: int) -> Cup:
    """Plays so many rounds of a Cup that has three, and then any play-offs."""
    if not rounds:
        return Cup.new(installed_modes(), len(_BOTS), 7, _ROUNDS)
    cup = _cup_after(rounds - 1)
    return cup if cup.over else play_round(cup, _BOTS)


def table(driver: Driver, rounds: int = 0) -> HomeCup:
    from shared.app.cup.at_home import HomeCup

    app = driver.app
    screen = HomeCup(app.shell, app.profile, app.routes, seats=[Seat("Mei"), *_BOTS[1:]])
    screen.show(_cup_after(rounds))
    app.screens.push(screen)
    return screen


def _podium(driver: Driver) -> None:
    table(driver).crown(_cup_after(2 * _ROUNDS))


def _slow_motion(driver: Driver, game: str, shortest: dict[str, int]) -> None:
    def decided(world: World) -> bool:
        return any(event.type == "decider" for event in world.events)

    run = bots_run(driver, game, Options(7, 2, extras={"variant": "versus", **shortest}), decided)
    show(driver, run).slow_motion.notice(run)
    driver.wait(2.2)


def _room(driver: Driver) -> None:
    visit = Visit(driver).host()
    visit.room.choose_cup(Cup.new(installed_modes(), 2, 7))
    visit.wait(0.3)


STOPS: dict[str, Stop] = {
    "cup-first-round": then(lambda driver: None, "c"),
    "cup-table": then(lambda driver: table(driver, 2), 2.5),
    "cup-round": then(table, "enter", 6),
    "cup-pause": then(table, "enter", 6, "escape"),
    **{
        f"cup-slow-{name}": partial(_slow_motion, game=game, shortest=shortest)
        for name, game, shortest in (
            ("shaft", "down100", {"rounds": 1}),
            ("tanks", "tanks", {"kills": 2}),
        )
        if "versus" in installed_modes()[game].variants()
    },
    "cup-podium": then(_podium, 7),
    "cup-room": _room,
    "cup-room-table": then(_room, "enter", "enter"),
}
