"""The secret by which a room knows this computer again, whatever its name or way in."""

import hmac
import secrets
from contextlib import suppress

from shared.storage.files import write_atomically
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
    """Each room is shown another, so no host can take this computer's seat elsewhere."""
    return hmac.digest(secret, room, "sha256")
