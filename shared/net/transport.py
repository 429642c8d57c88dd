"""What a room asks of the network. Nothing here blocks: what happens is collected by `poll`."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

MAX_MESSAGE_BYTES = 1_000_000
MAX_LINKS = 16  # of one host, strangers included


class Reach(NamedTuple):
    """Where a room is to be found. By default, on the LAN alone and with no server."""

    public: bool = False
    """Whether to use iroh's public relays and address lookup."""
    relay: str = ""
    """The URL of a relay of the player's own, which is then the only server used."""
    port: int = 0
    """The host's UDP port; 0 for any. In internet play it is the one that iroh uses."""
    addresses: tuple[str, ...] = ()
    """Where a guest expects the host, as HOST:PORT."""

    @property
    def internet(self) -> bool:
        return self.public or bool(self.relay)


class Listing(NamedTuple):
    """A room as the LAN announces it. All of it may be a stranger's."""

    room: bytes
    name: str
    addresses: tuple[str, ...]
    other_version: bool = False
    """Its transport is not this version's, so it cannot even be greeted."""


class Opened(NamedTuple):
    link: int
    identity: bytes
    """The peer's public key, which the encryption has proved."""


class Received(NamedTuple):
    link: int
    data: bytes
    reliable: bool
    at: float


class Closed(NamedTuple):
    link: int


class News(Enum):
    LISTENING = auto()
    CANNOT_LISTEN = auto()
    RELAY_UNREACHABLE = auto()
    RELAY_REACHED = auto()
    SEEN_ON_LAN = auto()
    """The room that is being dialled announces itself."""
    OTHER_VERSION = auto()
    """The room is on the LAN, but its transport is another version's."""


Happening = Opened | Received | Closed | News


class Transport(Protocol):
    """One endpoint. A link is one encrypted connection of it, and its number is never reused."""

    identity: bytes
    port: int
    """A host's on the LAN, known after `News.LISTENING`."""
    addresses: Sequence[str]
    """A host's own on the LAN, as HOST:PORT, kept current. The default route's is first."""

    def poll(self) -> Sequence[Happening]: ...

    def dial(self, room: bytes) -> None:
        """Keeps trying until a link has opened."""

    def send_message(self, link: int, data: bytes) -> None:
        """Arrives once and in order."""

    def send_packet(self, link: int, data: bytes) -> None:
        """May be lost, late or doubled."""

    def is_relayed(self, link: int) -> bool: ...

    def hang_up(self, link: int) -> None:
        """The messages already sent get a moment to arrive."""

    def close(self) -> None:
        """Hangs up every link, and stops listening."""


class Browser(Protocol):
    def rooms(self) -> Sequence[Listing]: ...

    def close(self) -> None: ...


class Network(Protocol):
    def now(self) -> float:
        """Seconds, on the clock that `Received.at` is read from."""

    def identity_of(self, secret: bytes) -> bytes: ...

    def listen(self, secret: bytes, name: str, reach: Reach) -> Transport:
        """A host's endpoint, announced on the LAN under `name`."""

    def dialler(self, reach: Reach) -> Transport:
        """A guest's endpoint, which accepts no links."""

    def browse(self) -> Browser: ...
