"""A room's reach as a player sees it: typed addresses and relays, and the internet's notice."""

from urllib.parse import urlsplit

from shared.errors import BumpcadeError
from shared.net.transport import Reach
from shared.text.i18n import _


class AddressError(BumpcadeError):
    pass


def split_address(text: str) -> tuple[str, int]:
    """HOST:PORT, with an IPv6 host in brackets. A space will do for the colon, as on a pad."""
    try:
        parts = urlsplit("//" + ":".join(text.replace("：", ":").replace("。", ".").split()))
        if parts.hostname and parts.port and not (parts.path or parts.username):
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise AddressError(_("An address is a host and a port, such as 192.168.1.20:40000."))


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
    raise AddressError(_("A relay is named by its URL, such as https://relay.example.org."))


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
