"""`host --headless` and `join --headless`: a room with no window, played in real time."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial

from shared.cli.input_file import read_input_file
from shared.cli.interrupts import held_interrupts
from shared.cli.options import DEFAULT_TICKS
from shared.cli.outputs import check_outputs, record
from shared.errors import BumpcadeError, printable
from shared.mode import Mode
from shared.net.guest import GuestRoom
from shared.net.hands import BotHands, ScriptedHands
from shared.net.host import HostRoom, House
from shared.net.match import Match, no_hands
from shared.net.room import Machine, Room
from shared.net.sockets import RealNetwork
from shared.net.transport import News, Reach, internet_notice, with_own_relay
from shared.party.seats import Seat
from shared.replay.model import MAX_TICKS
from shared.storage.folders import Folders
from shared.storage.settings import Settings
from shared.world import TICK, Options

_RETURN_WITHIN = 20.0  # seconds; nobody is there to give up on a host that has gone for good
_COUNT, _INTERLUDE = 0.5, 1.0  # seconds


def host(
    args: Namespace, reach: Reach, mode: Mode, options: Options, bots: Mapping[int, Seat]
) -> int:
    machine, reach = _machine(args, reach)
    if 0 in bots:  # the host's own seat
        machine.hands, bots = BotHands(bots[0]), {n: bot for n, bot in bots.items() if n}
    seats = args.players or max(options.players, 2)
    interlude = _INTERLUDE if args.keep_playing else None
    room = HostRoom(machine, reach, House(seats, seats, False, _COUNT, interlude), bots)
    room.choose(mode, options)
    room.limit = min(MAX_TICKS, DEFAULT_TICKS if args.ticks is None else args.ticks)
    session = _Session(room, args)
    with session:
        session.serve(until=lambda: News.LISTENING in room.news)
        if room.closed is None:
            print(json.dumps({"code": room.code, "port": room.transport.port}), flush=True)
        while session.play_a_match():
            assert room.match
            room.limit -= room.match.run.ticks
            if not (args.keep_playing and room.limit > 0):
                break
    return 0


def join(args: Namespace, reach: Reach, code: str) -> int:
    machine, reach = _machine(args, reach)
    session = _Session(GuestRoom(machine, code, reach, _RETURN_WITHIN), args)
    with session:
        while session.play_a_match():
            pass
    return 0


def _machine(args: Namespace, reach: Reach) -> tuple[Machine, Reach]:
    check_outputs(args)
    folders = Folders.find()
    settings = Settings.load(folders, _say)
    hands = BotHands() if args.bot else no_hands
    if args.input:
        hands = ScriptedHands(partial(read_input_file(args.input).turns, 1))
    machine = Machine(RealNetwork(), [settings.seat_name(0)], hands=hands, notify=_say)
    machine.attended = False
    machine.keep_files_in(folders)
    reach = with_own_relay(reach, settings.relay)
    if reach.internet:
        _say(" ".join(internet_notice(reach).split()))
    return machine, reach


def _say(text: str) -> None:
    print(f"bumpcade: {printable(text)}", file=sys.stderr, flush=True)


class _Session:
    """However it ends, the last match is printed and recorded as far as it was confirmed."""

    def __init__(self, room: Room, args: Namespace) -> None:
        self._room, self._record = room, args.record
        self._reported: Match | None = None
        self._path = (0, False)  # the last ping and route that were known
        self._interrupts = held_interrupts()

    def __enter__(self) -> None:
        self._interrupted = self._interrupts.__enter__()

    def __exit__(self, kind: type[BaseException] | None, *_error: object) -> None:
        room = self._room
        room.leave()
        self._report()
        self._interrupts.__exit__(None, None, None)
        if kind is None and room.closed and not (room.match and room.match.finished):
            raise BumpcadeError(room.closed)

    def play_a_match(self) -> bool:
        """False once the room has closed."""
        room = self._room

        def is_over() -> bool:
            if not (room.ready or room.playing) and room.choice:
                room.set_ready(True)
            return room.match is not self._reported and not room.in_match

        if not self.serve(until=is_over):
            return False
        self._report()
        return True

    def serve(self, until: Callable[[], bool]) -> bool:
        room, due = self._room, time.perf_counter()
        while not until():
            if room.closed is not None or self._interrupted():
                return False
            room.update()
            if room.ping:
                relayed = any(seat and seat.relayed for seat in room.seats)
                self._path = round(1000 * room.ping), relayed
            due = max(due + TICK, time.perf_counter())
            time.sleep(max(0.0, due - time.perf_counter()))
        return True

    def _report(self) -> None:
        match = self._room.match
        if match and match is not self._reported:
            self._reported = match
            net = asdict(match.figures) | {
                "seconds": round(match.figures.seconds, 3),
                "ticks": match.run.ticks,
                "input_delay": match.delay,
                "ping_ms": self._path[0],
                "relayed": self._path[1],
            }
            try:
                if self._record:
                    record(match.replay(), self._record)
            finally:
                print(json.dumps(match.run.world.summary() | {"net": net}), flush=True)
