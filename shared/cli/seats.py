"""`--seat N=WHO`: which seats the bots play."""

from argparse import ArgumentTypeError, Namespace

from shared.errors import UsageError
from shared.seats import Seat
from shared.skill import Skill
from shared.world import MAX_SEATS, Options


def seat_choice(text: str) -> tuple[int, str]:
    """The seat, counted from 0, and who is to play it."""
    number, _sign, who = text.partition("=")
    if number.strip() not in [str(seat + 1) for seat in range(MAX_SEATS)] or not who:
        raise ArgumentTypeError(f"expected N=WHO with N from 1 to {MAX_SEATS}, not {text[:40]!r}")
    return int(number) - 1, who


def chosen_seats(args: Namespace, options: Options) -> list[Seat]:
    """`--bot`, where the command has it, gives the expert every seat that is not named."""
    named: dict[int, Seat] = {}
    for seat, who in args.seat:
        if seat >= options.players:
            raise UsageError(f"There is no seat {seat + 1} with --players {options.players}.")
        if seat in named:
            raise UsageError(f"--seat names seat {seat + 1} twice.")
        named[seat] = _seat_of(who)
    unnamed = Seat(bot=Skill.EXPERT if getattr(args, "bot", False) else None)
    return [named.get(seat, unnamed) for seat in range(options.players)]


def _seat_of(who: str) -> Seat:
    if who.lower() not in tuple(Skill):
        raise UsageError(f"{who[:40]!r} cannot take a seat. Choose from {', '.join(Skill)}.")
    return Seat(bot=Skill(who.lower()))
