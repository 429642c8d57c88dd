"""What a phone's page and the computer say to each other, as JSON. `page/link.js` mirrors it."""

from enum import IntEnum
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

MAX_BYTES = 1024

Button = Literal["dpup", "dpdown", "dpleft", "dpright", "a", "b", "start"]
BUTTONS: tuple[Button, ...] = get_args(Button)
Token = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
Text = Annotated[str, Meta(max_length=100)]


class _Said(Struct, tag=str.lower, forbid_unknown_fields=True):
    pass


class Hello(_Said):
    """A page's first message."""

    token: Token
    """Made up by the page, and kept over a reload. It is what holds a seat."""
    earlier: Token | None = None
    """The token of this browser's last tab, since scanning the code again opens a new one."""
    name: Text = ""


class Buttons(_Said):
    """The whole state, sent at each change and ten times a second, so that silence can be told."""

    held: Annotated[tuple[Button, ...], Meta(max_length=len(BUTTONS))]
    """The buttons that are down, in the order of pressing."""
    presses: dict[Button, Annotated[int, Meta(ge=0)]]
    """How often each was pressed since this connection opened."""


class Name(_Said):
    name: Text


class Seated(_Said):
    """What the page shows. It is repeated, so that the page can tell a dead connection too."""

    seat: int
    name: str
    colour: str
    steering: bool
    """False while the computer shows a screen that is not for phones."""


class Rumble(_Said):
    ms: int


class Parting(IntEnum):
    """The codes with which the computer closes a WebSocket."""

    ENDED = 1001
    NONSENSE = 1008
    SILENT = 4000
    """The only one after which the page connects again by itself."""
    REMOVED = 4001
    LEFT = 4002
    FULL = 4003
    MOVED = 4004
    OLD_SECRET = 4005


FromPhone = Hello | Buttons | Name
read = msgspec.json.Decoder(FromPhone).decode
