"""Network play. The friends are on a network in memory, so no stop opens a socket."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from devtools.driver import Driver
from devtools.tour.steps import Stop, then
from shared.text.i18n import _
from shared.world import TICK, Options

if TYPE_CHECKING:
    from devtools.net.party import Party


class Visit:
    """The window is one machine of a party, and they all run frame by frame."""

    def __init__(self, driver: Driver, round_trip: float = 0.04) -> None:
        from devtools.net.memory import MemoryNetwork, Wire
        from devtools.net.party import Party
        from shared.app.rooms.lobby import open_rooms

        self.driver, app = driver, driver.app
        self.party: Party = Party(Wire(round_trip))
        self.network = MemoryNetwork(self.party.wire)
        open_rooms(app.shell, app.profile, app.routes, self.network)

    @property
    def room(self) -> Any:
        return next(screen.room for screen in self.driver.app.screens if hasattr(screen, "room"))

    def until(self, done: Callable[[], object], within: float = 30) -> None:
        deadline = self.party.wire.time + within
        while not done():
            assert self.party.wire.time < deadline, "it never happened"
            self.frame()

    def frame(self) -> None:
        self.party.wait(TICK)
        self.driver.ticks(1)

    def wait(self, seconds: float) -> None:
        end = self.party.wire.time + seconds
        self.until(lambda: self.party.wire.time >= end, seconds + 1)

    def host(self) -> Visit:
        self.driver.choose(_("Host on this network"))
        self.party.join(["Mei"], self.room.code)
        self.wait(0.3)
        return self

    def play(self, game: str = "tanks", ticks: int = 10**6, **extras: object) -> Visit:
        self.room.limit = ticks
        self.room.house = self.room.house._replace(countdown=0.3)
        self.room.choose(self.driver.app.routes.modes[game], Options(3, extras=dict(extras)))
        self.until(lambda: all(room.choice == self.room.choice for room in self.party.rooms))
        for room in (self.room, *self.party.rooms):
            room.set_ready(True)
        self.until(lambda: self.room.match and self.room.match.wait)
        return self

    def pause_and_go(self) -> Visit:
        friend = self.party.rooms[0]
        self.until(lambda: friend.in_match)
        friend.set_pausing(True)
        friend.leave()
        self.wait(0.3)
        return self


def _join(driver: Driver) -> Visit:
    visit = Visit(driver)
    visit.party.open(["Mei"])
    driver.choose(_("Join a room"))
    visit.wait(0.1)
    return visit


def _knocking(driver: Driver) -> None:
    visit = _join(driver)
    driver.tap("enter")
    visit.wait(0.3)


def _knocked_at(driver: Driver) -> None:
    visit = Visit(driver).host()
    visit.party.join(["Bo"], visit.network.rooms()[0])
    visit.wait(0.3)


def _refused(driver: Driver) -> None:
    visit = _join(driver)
    driver.tap("enter")
    visit.wait(0.3)
    visit.party.host.leave()
    visit.wait(0.1)


def _hosting(driver: Driver) -> None:
    Visit(driver).host()


def _playing(driver: Driver, game: str) -> None:
    Visit(driver).host().play(game)


def _cut_off(driver: Driver) -> None:
    visit = _as_a_guest(driver, games=None)
    for room in (visit.party.host, visit.room):
        room.set_ready(True)
    visit.until(lambda: visit.room.in_match)
    visit.network.unplugged = True
    visit.wait(1)
    driver.tap("escape")


def _as_a_guest(driver: Driver, games: dict[str, Any] | None) -> Visit:
    visit = _join(driver)
    host = visit.party.host
    host.choose(driver.app.routes.modes["tanks"], Options(3))
    driver.tap("enter")
    visit.until(lambda: host.door.knocking)
    if games is not None:
        visit.room.machine.modes = games
    host.door.answer(host.door.knocking[0], let_in=True)
    visit.wait(0.4)
    return visit


def _friend_lacks_the_game(driver: Driver) -> None:
    visit = Visit(driver).host()
    visit.party.players[0].machine.modes = {}
    visit.room.choose(*visit.room.choice)
    visit.wait(0.4)


def _result(driver: Driver) -> None:
    visit = Visit(driver).host().play(ticks=10)
    visit.until(lambda: not visit.room.playing)
    driver.tap("escape")
    driver.wait(0.6)


STOPS: dict[str, Stop] = {
    "rooms": Visit,
    "rooms-notice": then(Visit, ">Host on the internet"),
    "rooms-join": _join,
    "rooms-knocking": _knocking,
    "rooms-refused": _refused,
    "rooms-host": _hosting,
    "rooms-seats": then(_hosting, ">Seats"),
    "rooms-knock": _knocked_at,
    "rooms-match": partial(_playing, game="down100"),
    "rooms-pause": then(partial(_playing, game="tanks"), "escape"),
    "rooms-left-paused": lambda driver: Visit(driver).host().play().pause_and_go(),
    "rooms-cut-off": _cut_off,
    "rooms-lacking": partial(_as_a_guest, games={}),
    "rooms-friend-lacking": _friend_lacks_the_game,
    "rooms-result": _result,
}
