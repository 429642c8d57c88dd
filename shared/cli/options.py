"""The options that the commands which play a game share: the game, its seats, and phones."""

from __future__ import annotations

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

from shared.errors import UsageError, printable
from shared.mode import Mode
from shared.mods import installed, installed_modes, left_out_line
from shared.party.seats import Seat, seat_for
from shared.rules.rng import random_seed
from shared.skill import Skill
from shared.world import MAX_SEATS, Difficulty, Options

if TYPE_CHECKING:
    from shared.app.app import App

DEFAULT_TICKS = 36_000
SEED_LIMIT = 2**63


class Parser(ArgumentParser):
    flags_follow = ""
    """The word that must come before any flag but `--help`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings | {"allow_abbrev": False})

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """The innermost command complains, so the advice names the help with its flags."""
        if self.flags_follow and args and args[0].startswith("--") and args[0] != "--help":
            self.error(f"expected {self.flags_follow} before {args[0]}")
        known, unknown = super().parse_known_args(args, namespace)
        if unknown:
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return known, unknown

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{printable(message)}\nSee '{self.prog} --help'.")


def chosen_game(args: Namespace) -> tuple[Mode, Options]:
    mode: Mode = args.mode
    seed = random_seed() if args.seed is None else args.seed
    extras = mode.extras(args)
    if name := getattr(args, "variant", None):
        extras = mode.with_variant(extras, name)
    if twist := getattr(args, "twist", None):
        extras |= {"twist": twist}
    variant = mode.variant(Options(extras=extras))
    fewest = max([variant.players[0] if variant else 1, *(seat + 1 for seat, _who in args.seat)])
    return mode, Options(seed, args.players or fewest, Difficulty(args.difficulty), extras)


def lazy(module: str) -> Callable[[Namespace], int]:
    return lambda args: import_module(module).run(args)


@contextmanager
def containing(mode: Mode) -> Iterator[None]:
    """A mod whose flags or commands cannot be added is left out, and the rest go on."""
    try:
        yield
    except Exception as problem:
        if mode.id not in installed().mods:
            raise
        installed().mods.remove(mode.id)
        del installed().modes[mode.id]
        installed().left_out.append(left_out_line(mode.id, problem))


def add_modes(
    command: Parser, run: Callable[[Namespace], int], default_seed: int | None
) -> list[Parser]:
    modes = installed_modes()
    command.flags_follow = "|".join(modes)
    command.epilog = f"For the options, see '{command.prog} MODE --help'."
    choices = command.add_subparsers(title="modes", required=True, metavar="|".join(modes))
    parsers = []
    for mode in list(modes.values()):
        parser = choices.add_parser(mode.id, help=mode.title, description=mode.pitch)
        add_seating(parser, default_seed)
        if variants := list(mode.variants()):
            parser.add_argument(
                "--variant", type=str.lower, choices=variants, help=f"default: {variants[0]}"
            )
        if twists := {name: None for each in mode.variants().values() for name in each.twists}:
            parser.add_argument("--twist", type=str.lower, choices=[*twists], help="default: none")
        parser.add_argument(
            "--difficulty",
            type=str.lower,
            choices=[difficulty.value for difficulty in Difficulty],
            default=Difficulty.NORMAL.value,
            help="default: normal",
        )
        with containing(mode):
            mode.add_arguments(parser)
        parser.set_defaults(mode=mode, run=run)
        parsers.append(parser)
    return parsers


def add_seating(parser: ArgumentParser, default_seed: int | None, fewest: int = 1) -> None:
    parser.add_argument(
        "--seed",
        type=whole_number(-SEED_LIMIT, 2 * SEED_LIMIT - 1),
        default=default_seed,
        metavar="N",
        help=f"default: {'random' if default_seed is None else default_seed}",
    )
    parser.add_argument(
        "--players",
        type=int,
        choices=range(fewest, MAX_SEATS + 1),
        help="default: the fewest",
    )
    parser.add_argument(
        "--seat",
        type=seat_choice,
        action="append",
        default=[],
        metavar="N=WHO",
        help=f"give seat N, from 1, to a bot: {', '.join(Skill)} or FILE.py",
    )


def add_tick_limit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--ticks",
        type=whole_number(0, SEED_LIMIT),
        default=DEFAULT_TICKS,
        metavar="N",
        help=f"stop after this many, at 60 a second (default: {DEFAULT_TICKS})",
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise ArgumentTypeError(f"expected a whole number, not {text[:40]!r}") from None
        if number < least:
            raise ArgumentTypeError(f"the least allowed is {least}")
        if number > most:
            raise ArgumentTypeError(f"the most allowed is {most}")
        return number

    return parse


def seat_choice(text: str) -> tuple[int, str]:
    """The seat, counted from 0, and who is to play it."""
    number, _sign, who = text.partition("=")
    if number.strip() not in [str(seat + 1) for seat in range(MAX_SEATS)] or not who:
        raise ArgumentTypeError(f"expected N=WHO with N from 1 to {MAX_SEATS}, not {text[:40]!r}")
    return int(number) - 1, who


def named_seats(args: Namespace, options: Options) -> dict[int, str]:
    named: dict[int, str] = {}
    for seat, who in args.seat:
        if seat >= options.players:
            raise UsageError(f"There is no seat {seat + 1} with --players {options.players}.")
        if seat in named:
            raise UsageError(f"--seat names seat {seat + 1} twice.")
        named[seat] = who
    return named


def chosen_seats(args: Namespace, options: Options) -> list[Seat]:
    """`--bot`, where the command has it, gives the expert every seat that is not named."""
    named = named_seats(args, options)
    unnamed = Seat(bot=Skill.EXPERT if getattr(args, "bot", False) else None)
    return [seat_for(named[seat]) if seat in named else unnamed for seat in range(options.players)]


def add_phone_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--phones", action="store_true", help="first let phones join as pads; prints their URL"
    )
    parser.add_argument(
        "--port", type=whole_number(1, 65535), metavar="N", help="TCP, for --phones (default: any)"
    )


def wants_phones(args: Namespace) -> bool:
    if args.port and not args.phones:
        raise UsageError("--port needs --phones.")
    return bool(args.phones)


def gather_phones(app: App, port: int | None, then: Callable[[], object]) -> None:
    print(json.dumps({"url": app.routes.phones.open(port or 0).url}), flush=True)
    app.routes.party(then)
