"""Several machines in one room on a network in memory, run frame by frame."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from devtools.net.memory import MemoryNetwork, Wire
from shared.commands import ALL_COMMANDS, IDLE, Command
from shared.mode import Mode
from shared.net.guest import GuestRoom
from shared.net.host import HostRoom, House
from shared.net.match import Match
from shared.net.room import Machine, Room, games
from shared.net.transport import Listing, Reach
from shared.world import TICK, Options


class RandomHands:
    """Changes each seat's keys about four times a second, as a busy player does."""

    def __init__(self, seed: int) -> None:
        self._dice = random.Random(seed)
        self._held: dict[int, Command] = {}
        self.delays: set[int] = set()
        """How many ticks ahead of the shown one its presses were asked for."""

    def __call__(self, match: Match, tick: int) -> Sequence[Command]:
        self.delays.add(tick - match.timeline.tick)
        for seat in match.seats:
            if self._dice.random() < 1 / 15:
                self._held[seat] = self._dice.choice(ALL_COMMANDS)
        return [self._held.get(seat, IDLE) for seat in match.seats]


@dataclass(eq=False)
class Player:
    network: MemoryNetwork
    machine: Machine
    room: Any = None
    frame: float = TICK
    """Seconds between its updates."""
    next_frame: float = 0.0
    notices: list[str] = field(default_factory=list)
    logged: list[tuple[int, bytes, bytes]] = field(default_factory=list)


class Party:
    def __init__(self, wire: Wire, modes: Mapping[str, Mode] | None = None) -> None:
        self.wire, self.modes = wire, modes or games()
        self.players: list[Player] = []

    @property
    def host(self) -> HostRoom:
        room: HostRoom = self.players[0].room
        return room

    @property
    def rooms(self) -> list[Room]:
        return [player.room for player in self.players]

    def player(self, names: Sequence[str], **network: Any) -> Player:
        """A machine that is in no room yet."""
        connection = MemoryNetwork(self.wire, **network)
        hands = RandomHands(self.wire.seed * 10 + len(self.players))
        player = Player(connection, Machine(connection, names, self.modes, hands))
        player.machine.notify = player.notices.append
        player.machine.log = lambda *logged: player.logged.append(logged)
        player.next_frame = self.wire.time + self.wire.dice.random() * TICK
        self.players.append(player)
        return player

    def open(
        self, names: Sequence[str] = ("Ada",), reach: Reach | None = None, **house: Any
    ) -> Player:
        player = self.player(names)
        player.room = HostRoom(player.machine, reach or Reach(), House(**house))
        return player

    def join(
        self,
        names: Sequence[str],
        room: str | Listing | None = None,
        reach: Reach | None = None,
        **network: Any,
    ) -> Player:
        player = self.player(names, **network)
        player.room = GuestRoom(player.machine, room or self.host.code, reach or Reach())
        return player

    def kill(self, player: Player) -> None:
        """Ends a room as a killed process would, with no word to the others."""
        player.network.unplugged = True
        self.players.remove(player)

    def restart(self, player: Player, room: str | Listing | None = None) -> Player:
        """The same computer joins afresh."""
        again = self.join(player.machine.names[:1], room)
        again.machine.secret = player.machine.secret
        return again

    def start(self, mode: Mode, options: Options, limit: int) -> None:
        self.until(lambda: all(room.seats for room in self.rooms))
        self.host.limit = limit
        self.host.choose(mode, options)
        self.wait(1)
        self.until(lambda: all(room.choice == (mode, options) for room in self.rooms))
        self.play_again()

    def play_again(self) -> None:
        for room in self.rooms:
            room.set_ready(True)
        self.until(lambda: all(room.playing for room in self.rooms))

    def finish(self, within: float = 60) -> None:
        self.until(lambda: not any(room.playing for room in self.rooms), within)

    def wait(self, seconds: float) -> None:
        end = self.wire.time + seconds
        while self.players and min(player.next_frame for player in self.players) <= end:
            self._frame()
        self.wire.time = end

    def until(self, done: Callable[[], object], within: float = 30) -> float:
        """Returns the seconds that it took."""
        began = self.wire.time
        while not done():
            if self.wire.time - began > within:
                raise TimeoutError(f"not within {within} s: {[r.closed for r in self.rooms]}")
            self._frame()
        return self.wire.time - began

    def _frame(self) -> None:
        player = min(self.players, key=lambda player: player.next_frame)
        self.wire.time = max(self.wire.time, player.next_frame)
        player.next_frame = self.wire.time + player.frame
        player.room.update()
