"""What a replay is: a header, then keyframes, each with the commands that lead up to it."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from operator import attrgetter
from pathlib import Path
from string import ascii_letters
from typing import Annotated

import msgspec
from msgspec import Meta

from shared.commands import ALL_COMMANDS, Command
from shared.errors import BumpcadeError, UsageError, printable
from shared.mode import Mode
from shared.mods import installed_modes
from shared.party.seats import Seat
from shared.plain import Plain
from shared.skill import Skill
from shared.text.i18n import _
from shared.text.names import short_name
from shared.world import MAX_SEATS, TICK_RATE, Options, Status, World

FORMAT = "bumpcade-replay"
VERSION = 2

KEYFRAME_TICKS = 2 * TICK_RATE
MAX_HOURS = 24
MAX_TICKS = MAX_HOURS * 3600 * TICK_RATE
MAX_GAP_TICKS = 10 * TICK_RATE  # between keyframes, which bounds the work of a seek
UNCHECKED = b"\0"

Turn = Sequence[Command]
"""One tick's commands, one for each seat."""

# The commands fill a to z, which leaves A to Z for those of another button.
_COMMAND_OF = {ascii_letters[place]: command for place, command in enumerate(ALL_COMMANDS)}
_keys = attrgetter(*(field.name for field in fields(Command)))  # far quicker to hash than a Command
_LETTER_OF = {_keys(command): letter for letter, command in _COMMAND_OF.items()}

YEARS = range(1970, 3000)  # what every system's calendar can convert
_Name = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,80}\Z")]
_A_SEAT_EACH = Meta(max_length=MAX_SEATS)
_Count = Annotated[int, Meta(ge=0)]
_Letters = Annotated[str, Meta(pattern=rf"\A[{''.join(_COMMAND_OF)}]*\Z", max_length=MAX_GAP_TICKS)]


class ReplayError(BumpcadeError):
    """A replay or suspended game that cannot be used."""

    def __init__(self, cause: str, path: Path | None = None) -> None:
        super().__init__(f"{printable(str(path))}: {cause}" if path else cause)
        self.cause = cause


class Header(msgspec.Struct, frozen=True, kw_only=True, tag="header"):
    """All that a list of replays needs to know."""

    format: str = FORMAT
    version: int = VERSION
    id: _Name
    mode: _Name
    date: Annotated[datetime, Meta(tz=True)]
    options: Options
    ticks: _Count
    keyframes: _Count
    status: Status
    score: Annotated[int, Meta(ge=-(10**15), le=10**15)]
    bots: Annotated[tuple[_Count, ...], _A_SEAT_EACH] = ()
    names: Annotated[tuple[Annotated[str, Meta(max_length=80)], ...], _A_SEAT_EACH] = ()
    skills: Annotated[tuple[Skill | None, ...], _A_SEAT_EACH] = ()
    results: Annotated[tuple[Status, ...], _A_SEAT_EACH] = ()
    reached: Annotated[int, Meta(ge=0, le=10**9)] = 0
    practice: bool = False
    rewound: bool = False
    taken_over: bool = False
    assisted: bool = False
    in_cup: bool = False
    notes: Plain = {}

    @property
    def is_a_fair_rival(self) -> bool:
        """A person played all of it, so its ghost can stand for their best."""
        return len(self.bots) < self.options.players and not (self.rewound or self.taken_over)

    def seats(self) -> list[Seat]:
        """A replay holds no code, so the expert stands in for a bot that was not ours."""
        names, skills = dict(enumerate(self.names)), dict(enumerate(self.skills))
        return [
            Seat(
                short_name(names.get(seat, "")),
                skills.get(seat) or Skill.EXPERT if seat in self.bots else None,
            )
            for seat in range(self.options.players)
        ]

    def __post_init__(self) -> None:
        if self.date.year not in YEARS:
            raise ValueError("the date is out of range")


class KeyframeLine(msgspec.Struct, frozen=True, omit_defaults=True, tag="keyframe"):
    tick: _Count
    rules: Annotated[str, Meta(max_length=80)]
    commands: Annotated[tuple[_Letters, ...], _A_SEAT_EACH]
    """For each seat, a letter for each tick since the keyframe before."""
    state: Plain | None
    """None where the last of those ticks raised an error."""
    jump: bool = False
    """Play goes on in another world here, such as the next stage."""
    checks: Annotated[bytes, Meta(max_length=MAX_GAP_TICKS)] = b""
    """`check_of` the world after each of those ticks. Any may be `UNCHECKED`, or missing."""

    def turns(self) -> Iterator[Turn]:
        seats = ([_COMMAND_OF[letter] for letter in seat] for seat in self.commands)
        return zip(*seats, strict=True)


def require_variant(mode: Mode, options: Options) -> None:
    try:
        mode.variant(options)
    except UsageError:
        message = _("This is a way to play that this Bumpcade lacks. Update to open it.")
        raise ReplayError(message) from None


def spell(turns: Sequence[Turn], players: int) -> tuple[str, ...]:
    seats = zip(*turns, strict=True) if turns else [()] * players
    return tuple("".join([_LETTER_OF[keys] for keys in map(_keys, seat)]) for seat in seats)


def check_of(world: World) -> bytes:
    """A one-byte checksum of the state: enough to find the tick on which a re-run diverges."""
    return (1 + zlib.crc32(world.packed_state()) % 255).to_bytes()


def pack(line: bytes) -> bytes:
    """One gzip member. Files are these, end to end, so saving never compresses anything twice."""
    return gzip.compress(line, compresslevel=6, mtime=0)


def pack_line(value: Header | KeyframeLine) -> bytes:
    return pack(msgspec.json.encode(value) + b"\n")


class Keyframe(msgspec.Struct, frozen=True, gc=False):
    """A `KeyframeLine` as it is held in memory: still compressed."""

    tick: int
    rules: str
    jump: bool
    packed: bytes

    @classmethod
    def of(cls, line: KeyframeLine, packed: bytes | None = None) -> "Keyframe":
        return cls(line.tick, line.rules, line.jump, packed or pack_line(line))

    def open(self) -> KeyframeLine:
        return msgspec.json.decode(gzip.decompress(self.packed), type=KeyframeLine)


@dataclass(frozen=True)
class Replay:
    header: Header
    keyframes: tuple[Keyframe, ...]
    """The first is at tick 0 and the last at `header.ticks`."""

    def mode(self) -> Mode:
        if self.header.mode not in installed_modes():
            raise ReplayError(
                _("This replay is of the game '{mode}', which is not installed.").format(
                    mode=printable(self.header.mode)
                )
            )
        mode = installed_modes()[self.header.mode]
        require_variant(mode, self.header.options)
        return mode

    def to_bytes(self) -> bytes:
        """Encodes the replay without its notes, which matter only to a suspended game."""
        header = msgspec.structs.replace(self.header, notes={})
        return b"".join([pack_line(header), *(k.packed for k in self.keyframes)])
