"""Input files for `bumpcade sim`: lines of `TICKS P1 [P2 ...]`."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat, zip_longest
from pathlib import Path
from typing import NamedTuple

from shared.commands import CONTROLS, HeldControls
from shared.errors import BumpcadeError, printable
from shared.replay.model import Turn
from shared.world import MAX_SEATS

MAX_MEGABYTES = 32
NOTHING = "-"
EXAMPLE = "A line is 'TICKS P1 [P2 ...]', such as '30 up+fire left' or '60 -'."


class Hold(NamedTuple):
    line: int
    ticks: int
    seats: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class InputFile:
    holds: list[Hold]

    def first_line_for(self, seat: int) -> int | None:
        return next((hold.line for hold in self.holds if any(hold.seats[seat : seat + 1])), None)

    def turns(self, players: int) -> Iterator[Turn]:
        """As on a keyboard, a key that stays down from the line before is the earlier press."""
        hands = [HeldControls() for _seat in range(players)]
        for hold in self.holds:
            if hold.ticks == 0:
                continue
            for hand, keys in zip_longest(hands, hold.seats[:players]):
                for key in set(CONTROLS).difference(keys or ()):
                    hand.release(key)
                for key in keys or ():
                    hand.press(key, key)
            yield from repeat([hand.take() for hand in hands], hold.ticks)


def read_input_file(path: Path) -> InputFile:
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 1_000_000 + 1)
    except OSError as problem:
        raise BumpcadeError(f"Cannot read {name}: {problem.strerror}. Check the path.") from None
    if len(data) > MAX_MEGABYTES * 1_000_000:
        raise BumpcadeError(f"{name} is over {MAX_MEGABYTES} MB, too large for an input file.")
    holds = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", _decode(data)), start=1):
        # NFKC turns the full-width digits and signs of a Chinese keyboard into plain ones.
        text = unicodedata.normalize("NFKC", line).partition("#")[0].lower()
        if words := "+".join(part.strip() for part in text.split("+")).split():
            try:
                holds.append(_parse(number, words))
            except ValueError as problem:
                raise BumpcadeError(f"{name}, line {number}: {problem}\n{EXAMPLE}") from None
    return InputFile(holds)


def _decode(data: bytes) -> str:
    """Only comments can hold more than ASCII, so an unknown encoding does no harm."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    return data.decode("utf-8-sig", errors="replace")


def _parse(number: int, words: list[str]) -> Hold:
    ticks, *seats = words
    if not re.fullmatch(r"[0-9]{1,18}", ticks):
        raise ValueError(f"expected a number of ticks, not {ticks[:20]!r}.")
    if not 1 <= len(seats) <= MAX_SEATS:
        raise ValueError(f"expected 1 to {MAX_SEATS} seats after the ticks, not {len(seats)}.")
    held = tuple(() if seat == NOTHING else tuple(seat.split("+")) for seat in seats)
    for key in (key for keys in held for key in keys):
        if key not in CONTROLS:
            raise ValueError(f"unknown key {key[:20]!r}; the keys are {', '.join(CONTROLS)}.")
    return Hold(number, int(ticks), held)
