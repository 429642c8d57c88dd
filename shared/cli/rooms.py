"""`bumpcade host` and `bumpcade join`: their flags, and the room in a window."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shared.cli.options import DEFAULT_TICKS, SEED_LIMIT, add_modes, chosen_game, whole_number
from shared.errors import BumpcadeError, UsageError
from shared.net.permission import allow_sockets
from shared.net.transport import read_relay, split_address

if TYPE_CHECKING:
    from shared.app.app import App
    from shared.app.rooms.lobby import Lobby
    from shared.net.transport import Reach

_HEADLESS_ONLY = ("bot", "input", "record", "ticks", "keep_playing")


def add_commands(add_parser: Callable[..., Any]) -> None:
    host = add_parser("host", help="open a room, for friends on other computers to join")
    for parser in add_modes(host, _host, default_seed=None):
        parser.add_argument(
            "--port", type=whole_number(1, 65535), metavar="N", help="UDP (default: any)"
        )
        _add_shared_arguments(parser)
        parser.add_argument(
            "--ticks",
            type=whole_number(0, SEED_LIMIT),
            metavar="N",
            help=f"headless: stop after this many, at 60 a second (default: {DEFAULT_TICKS})",
        )
        parser.add_argument(
            "--keep-playing",
            action="store_true",
            help="headless: stage after stage and match after match, until --ticks",
        )

    join = add_parser("join", help="join a room by its code")
    join.add_argument("code", metavar="CODE")
    join.add_argument("--address", metavar="HOST:PORT", help="where the LAN does not list rooms")
    _add_shared_arguments(join)
    join.set_defaults(run=_join)


def _add_shared_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--internet", action="store_true", help="beyond the LAN, through iroh's public relays"
    )
    parser.add_argument("--relay", metavar="URL", help="beyond the LAN, through this relay alone")
    parser.add_argument("--headless", action="store_true", help="no window; print JSON")
    hands = parser.add_mutually_exclusive_group()
    hands.add_argument("--bot", action="store_true", help="headless: the bot plays this seat")
    hands.add_argument("--input", type=Path, metavar="FILE", help="headless: lines of 'TICKS P1'")
    parser.add_argument("--record", type=Path, metavar="FILE", help="headless: save the replay")


def _host(args: Namespace) -> int:
    from shared.cli.options import named_seats
    from shared.net.room import games
    from shared.party.seats import seat_for

    reach = _reach(args)
    mode, options = chosen_game(args)
    if mode.id not in games():
        raise UsageError(f"{mode.title} is not a game to host. Choose from {', '.join(games())}.")
    mode.create(options)  # so that unusable options are reported before a room opens
    bots = {seat: seat_for(who) for seat, who in named_seats(args, options).items()}
    if 0 in bots and not args.headless:
        raise UsageError("Seat 1 is the host's. With --headless, a bot may play it.")
    if args.headless:
        from shared.cli.rooms_headless import host

        return host(args, reach, mode, options, bots)
    return _in_a_window(lambda lobby: lobby.host(reach, (mode, options), bots))


def _join(args: Namespace) -> int:
    from shared.net.codes import read_code

    reach = _reach(args)
    code = _usable(read_code, args.code)
    if args.headless:
        from shared.cli.rooms_headless import join

        return join(args, reach, code)
    return _in_a_window(lambda lobby: lobby.join(code, reach))


def _reach(args: Namespace) -> Reach:
    from shared.net.transport import Reach

    for flag in _HEADLESS_ONLY:
        if not args.headless and getattr(args, flag, None) not in (None, False):
            raise UsageError(f"--{flag.replace('_', '-')} needs --headless.")
    if address := getattr(args, "address", None):
        _usable(split_address, address)
    allow_sockets()
    return Reach(
        public=args.internet and not args.relay,
        relay=_usable(read_relay, args.relay) if args.relay else "",
        port=getattr(args, "port", None) or 0,
        addresses=(address,) if address else (),
    )


def _usable(read: Callable[[str], Any], text: str) -> Any:
    try:
        return read(text)
    except BumpcadeError as problem:
        raise UsageError(str(problem)) from None


def _in_a_window(enter: Callable[[Lobby], None]) -> int:
    from shared.app.start import run_app
    from shared.net.sockets import RealNetwork

    network = RealNetwork()

    def first(app: App) -> None:
        from shared.app.rooms.lobby import Lobby

        enter(Lobby(app.shell, app.profile, app.routes, network))

    return run_app(first)
