"""A room's code: ten Crockford base-32 characters and a check character, and the keys it gives."""

import hashlib
import hmac
import secrets
import unicodedata
from typing import NamedTuple

from shared.errors import BumpcadeError
from shared.text.i18n import _

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 11

_LOOKALIKES = str.maketrans("OIL", "011", "-_.‐‑–—")
_POLYNOMIAL = 0b100101  # x^5 + x^2 + 1
_SCRYPT_COST = 2**15  # about 0.1 s, for us and for each guess of an attacker


class CodeError(BumpcadeError):
    """It cannot be any room's code."""


class Keys(NamedTuple):
    endpoint: bytes
    """The host's secret key, whose public half is the room's address."""
    admission: bytes


def new_code() -> str:
    body = "".join(secrets.choice(ALPHABET) for _place in range(LENGTH - 1))
    return body + _check_character(body)


def read_code(text: str) -> str:
    """The code in `text`, whatever its case, spaces and dashes."""
    code = "".join(unicodedata.normalize("NFKC", text[:200]).upper().split()).translate(_LOOKALIKES)
    if len(code) != LENGTH:
        message = _("A room's code has {length} letters and digits; this has {count}.")
        raise CodeError(message.format(length=LENGTH, count=len(code)))
    if not set(code) <= set(ALPHABET) or code[-1] != _check_character(code[:-1]):
        raise CodeError(_("This code has a typing mistake. Check it with the host."))
    return code


def grouped(code: str) -> str:
    """As it is shown and read aloud."""
    return f"{code[:4]}-{code[4:8]}-{code[8:]}"


def keys_of(code: str) -> Keys:
    both = hashlib.scrypt(
        code.encode(), salt=b"bumpcade room", n=_SCRYPT_COST, r=8, p=1, maxmem=2**26, dklen=64
    )
    return Keys(both[:32], both[32:])


def proof(admission: bytes, host: bytes, guest: bytes) -> bytes:
    """Shows that the guest knows the code. It is of no use to any other pair of endpoints."""
    return hmac.digest(admission, host + guest, "sha256")


def _check_character(body: str) -> str:
    """A checksum in GF(32), which catches any one wrong character and any two that are swapped."""
    check = 0
    for character in body:
        check = (check ^ ALPHABET.index(character)) << 1
        if check >= len(ALPHABET):
            check ^= _POLYNOMIAL
    return ALPHABET[check]
