"""The secret by which a room knows this computer again, whatever its name or way in."""

import hmac
import secrets
from contextlib import suppress

from shared.files import write_atomically
from shared.storage.folders import Folders

_BYTES = 32


def new_secret() -> bytes:
    return secrets.token_bytes(_BYTES)


def stored_secret(folders: Folders) -> bytes:
    """Made on first use. Where nothing can be saved, it lasts as long as the caller keeps it."""
    path = folders.data / "seat.key"
    with suppress(OSError):
        if len(secret := path.read_bytes()) == _BYTES:
            return secret
    secret = new_secret()
    with suppress(OSError):
        write_atomically(path, secret)
    return secret


def claim_in(room: bytes, secret: bytes) -> bytes:
    """This computer's claim. It differs by room, so no host can reuse it in another."""
    return hmac.digest(secret, room, "sha256")
