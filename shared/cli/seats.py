"""`--seat N=WHO`: which seats the bots play."""

from argparse import ArgumentTypeError, Namespace

from shared.errors import UsageError
from shared.party.seats import Seat, seat_for
from shared.skill import Skill
from shared.world import MAX_SEATS, Options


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
