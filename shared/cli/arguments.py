"""Every subcommand and flag. What a command needs is imported only when it runs."""

from argparse import ArgumentParser
from importlib.metadata import version
from pathlib import Path

from shared.cli import rooms
from shared.cli.options import (
    Parser,
    add_modes,
    add_phone_arguments,
    add_seating,
    add_tick_limit,
    containing,
    lazy,
    whole_number,
)
from shared.mods import installed_modes
from shared.party.cup import DEFAULT_ROUNDS, MOST_ROUNDS
from shared.skill import Skill


def build_parser() -> ArgumentParser:
    parser = Parser(
        prog="bumpcade",
        description="Arcade games and a collision playground. With no command, the launcher opens.",
    )
    parser.add_argument("--version", action="version", version=f"bumpcade {version('bumpcade')}")
    parser.set_defaults(run=lambda args: parser.error("a command is required"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    play = commands.add_parser("play", help="go straight into play")
    for mode_parser in add_modes(play, lazy("shared.cli.play"), default_seed=None):
        add_phone_arguments(mode_parser)

    sim = commands.add_parser("sim", help="run a game with no window and print its state as JSON")
    for mode_parser in add_modes(sim, lazy("shared.cli.sim"), default_seed=0):
        _add_sim_arguments(mode_parser)

    contest = commands.add_parser("contest", help="compare bots on the same seeds")
    for mode_parser in add_modes(contest, lazy("shared.cli.contest"), default_seed=0):
        _add_contest_arguments(mode_parser)

    cup = commands.add_parser("cup", help="play the Cup: short rounds of every game, for a table")
    _add_cup_arguments(cup)

    replay = commands.add_parser("replay", help="watch or verify a replay")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument(
        "--verify", action="store_true", help="re-run it with no window and print the final state"
    )
    replay.set_defaults(run=lazy("shared.cli.replay"))

    rooms.add_commands(commands.add_parser)
    for name, words in (("export", "write all saves to one file"), ("import", "merge such a file")):
        transfer = commands.add_parser(name, help=words)
        transfer.add_argument("file", type=Path, metavar="FILE.bumpsave")
        transfer.set_defaults(run=lazy("shared.cli.transfer"), exporting=name == "export")

    doctor = commands.add_parser("doctor", help="report on OpenGL, audio, pads, fonts and folders")
    doctor.set_defaults(run=lazy("shared.cli.doctor"))
    for mode in list(installed_modes().values()):
        with containing(mode):
            mode.add_commands(commands.add_parser)

    return parser


def _add_sim_arguments(parser: ArgumentParser) -> None:
    add_tick_limit(parser)
    driver = parser.add_mutually_exclusive_group()
    driver.add_argument("--input", type=Path, metavar="FILE", help="lines of 'TICKS P1 [P2 ...]'")
    driver.add_argument("--bot", action="store_true", help="give every seat to the bot")
    parser.add_argument("--trace", action="store_true", help="print the state after every tick")
    parser.add_argument("--record", type=Path, metavar="FILE", help="save a replay")
    parser.add_argument("--screenshot", type=Path, metavar="FILE.png", help="draw the last tick")


def _add_cup_arguments(parser: ArgumentParser) -> None:
    add_seating(parser, default_seed=None, fewest=2)
    parser.add_argument(
        "--rounds",
        type=whole_number(1, MOST_ROUNDS),
        default=DEFAULT_ROUNDS,
        metavar="N",
        help="without play-offs (default: %(default)s)",
    )
    parser.add_argument(
        "--headless", action="store_true", help="play between bots, and print the table as JSON"
    )
    add_phone_arguments(parser)
    parser.set_defaults(run=lazy("shared.cli.cup"))


def _add_contest_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("who", nargs="+", metavar="WHO", help=f"{', '.join(Skill)} or FILE.py")
    parser.add_argument(
        "--seeds",
        type=whole_number(1, 100_000),
        default=20,
        metavar="N",
        help="how many, counting up from --seed (default: 20)",
    )
    add_tick_limit(parser)
    parser.add_argument("--json", action="store_true", help="print the results as one line")
    parser.add_argument(
        "--losses",
        type=whole_number(0, 100),
        default=3,
        metavar="N",
        help="how many of each bot's worst losses to save as replays (default: 3)",
    )
    parser.add_argument(
        "--replays",
        type=Path,
        default=Path("contest-replays"),
        metavar="FOLDER",
        help="where to save them (default: contest-replays)",
    )
