"""Plain data: what a world's state turns into, to be hashed, stored and checked on the way back."""

import hashlib
import json
from typing import Any, TypeVar

import msgspec

from shared.errors import BumpcadeError

Plain = dict[str, Any]
T = TypeVar("T")


class BadDataError(BumpcadeError):
    """Plain data that does not describe what it claims to."""


def to_plain(value: object) -> Plain:
    """A deep copy of a dataclass or Struct, made of JSON's types alone."""
    plain: Plain = msgspec.json.decode(msgspec.json.encode(value))
    return plain


def from_plain(data: object, kind: type[T]) -> T:
    """Builds `kind` from `data`, checking every type and every `msgspec.Meta` bound."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as problem:
        raise BadDataError(str(problem)) from None


def digest(data: object) -> str:
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
