"""What a room asks of the network. Nothing here blocks: what happens is collected by `poll`."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

from shared.errors import BumpcadeError
from shared.text.i18n import _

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


def split_address(text: str) -> tuple[str, int]:
    """HOST:PORT, with an IPv6 host in brackets. A space will do for the colon, as on a pad."""
    try:
        parts = urlsplit("//" + ":".join(text.replace("：", ":").replace("。", ".").split()))
        if parts.hostname and parts.port and not (parts.path or parts.username):
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise BumpcadeError(_("An address is a host and a port, such as 192.168.1.20:40000."))


def read_relay(text: str) -> str:
    """A bare host name means HTTPS."""
    url = text.strip() if "//" in text else f"https://{text.strip()}"
    try:
        parts = urlsplit(url)
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
            and " " not in url
        ):
            return url
    except ValueError:
        pass
    raise BumpcadeError(_("A relay is named by its URL, such as https://relay.example.org."))


def with_own_relay(reach: Reach, relay: str) -> Reach:
    """The relay in the player's settings takes the place of the public ones."""
    return (
        reach._replace(public=False, relay=read_relay(relay)) if reach.public and relay else reach
    )


def internet_notice(reach: Reach) -> str:
    """What the player agrees to before iroh starts."""
    if reach.relay:
        servers = _("Your relay sees your IP address and may pass your game along, unread.")
    else:
        servers = _(
            "The free servers of number 0, the makers of iroh, see your IP address and may pass "
            "your game along, unread. They promise nothing, and none is in mainland China."
        )
    anyway = _(
        "Your router is asked to forward a port to this computer, and may do so for two hours, "
        "even after you leave. If your DNS fails, Cloudflare, Google and Quad9 are asked."
    )
    return f"{servers}\n\n{anyway}"
