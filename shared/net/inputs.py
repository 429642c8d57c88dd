"""Every seat's inputs so far: a byte a tick, which is a place in `ALL_COMMANDS`."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from shared.commands import ALL_COMMANDS, Command
from shared.net.messages import NonsenseError, Stretch

MOST_IN_A_PACKET = 240  # ticks of one seat

_CODE_OF = {command: code for code, command in enumerate(ALL_COMMANDS)}
_LONGEST_RUN = 4  # a byte holds a command in six bits, and its run in two
_EXPANDED = [bytes([run // _LONGEST_RUN]) * (1 + run % _LONGEST_RUN) for run in range(256)]


class Inputs:
    def __init__(self, players: int, first: int = 0) -> None:
        """Inputs before tick `first` are never asked for."""
        self.seats = [bytearray(first) for _seat in range(players)]

    @property
    def complete(self) -> int:
        """How many ticks have an input from every seat."""
        return min(map(len, self.seats))

    def add(self, seat: int, command: Command) -> None:
        self.seats[seat].append(_CODE_OF[command])

    def turn(self, tick: int) -> bytes:
        """A seat that has not been heard from is guessed to go on as it was."""
        return bytes([s[tick] if tick < len(s) else s[-1] if s else 0 for s in self.seats])

    def stretch(self, seat: int, first: int, most: int | None = None) -> Stretch:
        codes = self.seats[seat][first : most and first + most]
        runs = bytearray()
        for code, same in groupby(codes):
            for left in range(len(list(same)), 0, -_LONGEST_RUN):
                runs.append(code * _LONGEST_RUN + min(left, _LONGEST_RUN) - 1)
        return Stretch(min(first, len(self.seats[seat])) + len(codes), bytes(runs))

    def stretches(self, firsts: Iterable[int]) -> tuple[Stretch, ...]:
        return tuple(self.stretch(seat, first) for seat, first in enumerate(firsts))

    def acknowledge(self, seat: int) -> Stretch:
        return Stretch(len(self.seats[seat]))

    def take(self, seat: int, stretch: Stretch) -> None:
        """Keeps what is new. An input that is already here never changes."""
        codes = b"".join([_EXPANDED[run] for run in stretch.runs])
        first, known = stretch.end - len(codes), self.seats[seat]
        if first < 0 or max(codes, default=0) >= len(ALL_COMMANDS):
            raise NonsenseError("an input does not exist")
        if first <= len(known):
            known += codes[len(known) - first :]

    def expect_one_each(self, stretches: Sequence[Stretch]) -> None:
        if len(stretches) != len(self.seats):
            raise NonsenseError("the seats are not this match's")


def commands_of(turn: bytes) -> list[Command]:
    return [ALL_COMMANDS[code] for code in turn]
