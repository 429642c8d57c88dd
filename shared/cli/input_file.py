"""Input files for `bumpcade sim`: lines of `TICKS P1 [P2 ...]`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice, repeat, zip_longest
from pathlib import Path
from typing import NamedTuple

from shared.commands import CONTROLS, HeldControls
from shared.errors import BumpcadeError, printable
from shared.replay.model import Turn
from shared.text.decoding import decode
from shared.world import MAX_SEATS

MAX_MEGABYTES = 32
NOTHING = "-"
EXAMPLE = "A line is 'TICKS P1 [P2 ...]', such as '30 up+fire left' or '60 -'."
_CHECKED_AHEAD = 5_000  # lines
_LONGEST_LINE = 1_000
_LINE = re.compile(r"([^\r\n]*)(?:\r{0,2}\n|\r|\Z)")
# A word processor's dashes, and the mark with which DOS ends a file.
_AS_MEANT = str.maketrans("‐–—−\x1a", "---- ")


class Hold(NamedTuple):
    line: int
    ticks: int
    seats: tuple[tuple[str, ...], ...]


class InputFile(NamedTuple):
    name: str
    text: str

    def holds(self) -> Iterator[Hold]:
        """A line is parsed when it is reached."""
        for number, line in enumerate(_LINE.finditer(self.text), start=1):
            # NFKC turns the full-width digits and signs of a Chinese keyboard into plain ones.
            text = unicodedata.normalize("NFKC", line[1].strip()[:_LONGEST_LINE])
            text = text.partition("#")[0].lower().translate(_AS_MEANT)
            if words := "+".join(part.strip() for part in text.split("+")).split():
                try:
                    yield _parse(number, words)
                except ValueError as why:
                    raise BumpcadeError(f"{self.name}, line {number}: {why}\n{EXAMPLE}") from None

    def turns(self, players: int) -> Iterator[Turn]:
        return turns_of(self.holds(), players)


def read_input_file(path: Path) -> InputFile:
    """A slip in its first lines is reported now, and a later one when play reaches it."""
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 1_000_000 + 1)
    except OSError as problem:
        raise BumpcadeError(f"Cannot read {name}: {problem.strerror}. Check the path.") from None
    if len(data) > MAX_MEGABYTES * 1_000_000:
        raise BumpcadeError(f"{name} is over {MAX_MEGABYTES} MB, too large for an input file.")
    script = InputFile(name, decode(data).text)
    list(islice(script.holds(), _CHECKED_AHEAD))
    return script


def turns_of(holds: Iterable[Hold], players: int) -> Iterator[Turn]:
    """As on a keyboard, a key that stays down from the line before is the earlier press."""
    hands = [HeldControls() for _seat in range(players)]
    for hold in holds:
        if hold.ticks == 0:
            continue
        for hand, keys in zip_longest(hands, hold.seats[:players]):
            for key in set(CONTROLS).difference(keys or ()):
                hand.release(key)
            for key in keys or ():
                hand.press(key, key)
        yield from repeat([hand.take() for hand in hands], hold.ticks)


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
