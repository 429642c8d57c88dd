"""All that peers say to each other. Every field is typed and bounded, and checked on the way in.

A message is reliable, and is JSON. A packet is a datagram sent once a tick, and is MessagePack.
"""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from shared.net.transport import MAX_MESSAGE_BYTES
from shared.party.cup import Cup
from shared.replay.model import MAX_TICKS, YEARS
from shared.skill import Skill
from shared.world import MAX_SEATS, Options

PROTOCOL = 2
MAX_PACKET_BYTES = 1150  # what a QUIC datagram holds on any path
MAX_STATE_BYTES = 200_000
MOST_GONE = 8
HELD = 255
"""The value of a packet's `wait` that stops the clock until further notice."""

_A_SEAT_EACH = Meta(max_length=MAX_SEATS)
Count = Annotated[int, Meta(ge=0, lt=2**32)]
Tick = Annotated[int, Meta(ge=0, le=2 * MAX_TICKS)]
Text = Annotated[str, Meta(max_length=80)]
Names = Annotated[tuple[Text, ...], Meta(min_length=1, max_length=MAX_SEATS)]
Seats = Annotated[tuple[Annotated[int, Meta(ge=0, lt=MAX_SEATS)], ...], _A_SEAT_EACH]
State = Annotated[bytes, Meta(max_length=MAX_STATE_BYTES)]


class NonsenseError(Exception):
    """A peer has broken the protocol. It is dropped, and nobody else is."""


class Stretch(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Some of one seat's inputs. With no runs, it acknowledges those before `end`."""

    end: Tick
    runs: Annotated[bytes, Meta(max_length=20_000)] = b""


Stretches = Annotated[tuple[Stretch, ...], _A_SEAT_EACH]


class Help(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What marks a match's record. It travels with inputs, so no tick is confirmed without it."""

    assisted: bool = False
    bot_from: Tick | None = None
    """The first tick on which a bot played a person's seat."""

    def __or__(self, other: "Help") -> "Help":
        ticks = [tick for tick in (self.bot_from, other.bot_from) if tick is not None]
        both = Help(self.assisted or other.assisted, min(ticks, default=None))
        return self if both == self else both


NO_HELP = Help()


class Play(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A packet's news of the match."""

    epoch: Count
    """Counts the stages played in this room, so that a late packet is not taken for the next's."""
    tick: Tick
    seats: Stretches
    wait: Annotated[int, Meta(ge=0, le=HELD)] = 0
    """From the host: ticks until its clock runs."""
    checked: Tick = 0
    """From the host: the latest tick with a hash, and then that hash."""
    check: Count = 0
    help: Help = NO_HELP


class Packet(Struct, frozen=True, array_like=True, omit_defaults=True):
    number: Count
    echo: Count
    """The latest number heard, and then how many milliseconds ago."""
    echo_age: Count
    play: Play | None = None


class Reason(StrEnum):
    """Why a link is closed, or why a guest cannot play the game that was chosen."""

    LEFT = "left"
    WRONG_CODE = "wrong code"
    NOT_LET_IN = "not let in"
    NO_ANSWER = "no answer"
    SENT_AWAY = "sent away"
    FULL = "full"
    OTHER_VERSION = "other version"
    OTHER_ARITHMETIC = "other arithmetic"
    NO_SUCH_GAME = "no such game"
    OTHER_RULES = "other rules"
    NONSENSE = "nonsense"
    CANNOT_PLAY = "cannot play"
    TOO_SLOW = "too slow"
    DROPPED = "dropped"


class Edition(Struct, frozen=True):
    """What must be the same on two machines for them to share a room."""

    protocol: Count = PROTOCOL
    rules: Text = ""
    arithmetic: Text = ""
    """Both are empty. Protocol 1 needs them there to tell that this is another version."""


class Fingerprint(Struct, frozen=True):
    """What must be the same on two machines for them to play one game."""

    rules: Text
    arithmetic: Text
    """The hash of a short scripted game."""


class SeatInfo(Struct, frozen=True, omit_defaults=True):
    name: Text = ""
    member: Count | None = None
    """The machine that it is played on; the host's is 0. None for a bot."""
    skill: Skill | None = None
    ready: bool = False
    ping: Count = 0
    """Milliseconds, to the host and back."""
    relayed: bool = False
    pausing: bool = False
    silent: bool = False
    """The others are waiting for it."""
    away: bool = False
    """A bot holds it."""
    lacks_game: bool = False
    """Its machine cannot play the game that was chosen."""


class Game(Struct, frozen=True):
    """A match, as it began."""

    id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,80}\Z")]
    date: Annotated[datetime, Meta(tz=True)]
    mode: Text
    options: Options
    rules: Text
    seats: Annotated[tuple[SeatInfo, ...], _A_SEAT_EACH]
    limit: Tick
    in_cup: bool = False

    def __post_init__(self) -> None:
        if self.date.year not in YEARS:
            raise ValueError("the date is out of range")


class Message(Struct, frozen=True, tag=True):
    pass


class Hello(Message, frozen=True):
    """This and `Bye` only gain optional fields, so any two versions can tell that they differ."""

    edition: Edition
    names: Names
    proof: Annotated[bytes, Meta(max_length=32)] = b""
    """Proves that the guest knows the room's code. Without a proof, the guest knocks."""
    match: Text = ""
    """The match that it dropped out of, and then how many of its keyframes it has."""
    kept: Count = 0
    claim: Annotated[bytes, Meta(max_length=32)] = b""
    """The same whenever this computer comes to this room, and nobody else can make it."""
    attended: bool = True
    """A person is at this machine."""


class Bye(Message, frozen=True):
    reason: Reason


# From a guest


class Sit(Message, frozen=True):
    names: Names


class Ready(Message, frozen=True):
    on: bool
    choice: Count = 0
    """The number of the `Choice` that it answers."""


class Lacks(Message, frozen=True):
    """The guest cannot play the game of this `Choice`."""

    choice: Count


class Pause(Message, frozen=True):
    on: bool
    own_only: bool = False
    """Sent on reconnecting, with no key pressed. It lifts no pause that another has left."""


class Diverged(Message, frozen=True):
    epoch: Count
    tick: Tick
    state: State
    kept: Count


class Finished(Message, frozen=True):
    epoch: Count


# From the host


class Knocking(Message, frozen=True):
    """The host has been asked."""


class Roster(Message, frozen=True, omit_defaults=True):
    you: Count
    seats: Annotated[tuple[SeatInfo | None, ...], _A_SEAT_EACH]
    playing: bool
    left_paused_by: Annotated[tuple[Text, ...], _A_SEAT_EACH] = ()
    """Those who paused and then went. The pause holds until anyone who is there resumes."""
    gone: Annotated[tuple[tuple[Count, Reason], ...], Meta(max_length=MOST_GONE)] = ()
    """The latest machines to go, and why."""
    attended: bool = True
    """A person is at the host. Otherwise any guest may resume for everyone."""


class Choice(Message, frozen=True):
    number: Count
    mode: Text
    options: Options
    fingerprint: Fingerprint
    cup: Cup | None = None
    """The Cup of which this is the next round."""
    ended_cup: Cup | None = None
    """The Cup that the last round ended."""


class Unpause(Message, frozen=True):
    """The host has resumed for everyone. A guest may ask it of a host that nobody attends."""


class Begin(Message, frozen=True):
    game: Game
    epoch: Count
    yours: Seats


class History(Message, frozen=True):
    """One keyframe of the host's replay, compressed. A `Mend` follows the last."""

    keyframe: Annotated[bytes, Meta(max_length=MAX_STATE_BYTES)]


class Mend(Message, frozen=True):
    """Go on from `kept` keyframes of your own, then the history just sent, then these inputs."""

    game: Game
    epoch: Count
    kept: Count
    inputs: Stretches
    help: Help
    state: State = b""
    """The host's, on the tick that diverged."""


class Handover(Message, frozen=True):
    """The bot has played your seats up to the end of these inputs."""

    epoch: Count
    yours: Seats
    inputs: Stretches
    help: Help


class End(Message, frozen=True):
    epoch: Count
    tick: Tick
    check: Count
    inputs: Stretches
    help: Help
    onward: bool
    """Another stage follows."""


class Onward(Message, frozen=True):
    epoch: Count
    yours: Seats


_MESSAGE = msgspec.json.Decoder(
    Hello | Bye | Sit | Ready | Lacks | Pause | Diverged | Finished | Knocking | Roster | Choice
    | Unpause | Begin | History | Mend | Handover | End | Onward
)  # fmt: skip
_PACKET = msgspec.msgpack.Decoder(Packet)
_UNREADABLE = (msgspec.DecodeError, ValueError, OverflowError, RecursionError)

write_message = msgspec.json.Encoder().encode
write_packet = msgspec.msgpack.Encoder().encode


def read_message(data: bytes) -> Message:
    if len(data) > MAX_MESSAGE_BYTES:
        raise NonsenseError("a message is too long")
    try:
        message: Message = _MESSAGE.decode(data)
    except _UNREADABLE as problem:
        raise NonsenseError(str(problem)) from None
    return message


def read_packet(data: bytes) -> Packet:
    if len(data) > MAX_PACKET_BYTES:
        raise NonsenseError("a packet is too long")
    try:
        return _PACKET.decode(data)
    except _UNREADABLE as problem:
        raise NonsenseError(str(problem)) from None
