"""A room's code, the keys that it gives, and the secret by which a room knows a computer again.

A code is ten Crockford base-32 characters and a check character.
"""

import hashlib
import hmac
import secrets
from contextlib import suppress
from typing import NamedTuple

from shared.errors import BumpcadeError
from shared.files import write_atomically
from shared.storage.folders import Folders
from shared.text.crockford import ALPHABET, codes_in, spell
from shared.text.i18n import _

LENGTH = 11

_POLYNOMIAL = 0b100101  # x^5 + x^2 + 1
_SCRYPT_COST = 2**15  # about 0.1 s, for us and for each guess of an attacker

_SECRET_BYTES = 32


class CodeError(BumpcadeError):
    """The text cannot be any room's code."""


class Keys(NamedTuple):
    endpoint: bytes
    """The host's secret key, whose public half is the room's address."""
    admission: bytes


def new_code() -> str:
    body = [secrets.randbelow(len(ALPHABET)) for _place in range(LENGTH - 1)]
    return spell([*body, _check_digit(body)])


def read_code(text: str) -> str:
    """The code in `text`, which may be a whole pasted line."""
    parts = codes_in(text)
    fitting = [digits for digits in parts if len(digits) == LENGTH]
    for digits in fitting:
        if -1 not in digits and digits[-1] == _check_digit(digits[:-1]):
            return spell(digits)
    if fitting:
        raise CodeError(_("This code has a typing mistake. Check it with the host."))
    count = min(map(len, parts), key=lambda count: abs(count - LENGTH))
    message = _("A room's code has {length} letters and digits; this has {count}.")
    raise CodeError(message.format(length=LENGTH, count=count))


def keys_of(code: str) -> Keys:
    both = hashlib.scrypt(
        code.encode(), salt=b"bumpcade room", n=_SCRYPT_COST, r=8, p=1, maxmem=2**26, dklen=64
    )
    return Keys(both[:32], both[32:])


def proof(admission: bytes, host: bytes, guest: bytes) -> bytes:
    """Shows that the guest knows the code. It is of no use to any other pair of endpoints."""
    return hmac.digest(admission, host + guest, "sha256")


def _check_digit(body: list[int]) -> int:
    """A checksum in GF(32), which catches any one wrong character and any two that are swapped."""
    check = 0
    for digit in body:
        check = (check ^ digit) << 1
        if check >= len(ALPHABET):
            check ^= _POLYNOMIAL
    return check


def new_secret() -> bytes:
    return secrets.token_bytes(_SECRET_BYTES)


def stored_secret(folders: Folders) -> bytes:
    """Made on first use. Where nothing can be saved, it lasts as long as the caller keeps it."""
    path = folders.data / "seat.key"
    with suppress(OSError):
        if len(secret := path.read_bytes()) == _SECRET_BYTES:
            return secret
    secret = new_secret()
    with suppress(OSError):
        write_atomically(path, secret)
    return secret


def claim_in(room: bytes, secret: bytes) -> bytes:
    """This computer's claim. It differs by room, so no host can reuse it in another."""
    return hmac.digest(secret, room, "sha256")
