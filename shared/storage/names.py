"""A player's name, in any script."""

import unicodedata

MAX_NAME_LENGTH = 12
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and Indic scripts.


def typeable(text: str) -> str:
    """`text` without control characters, and with every kind of space made the plain one."""
    spaced = (" " if letter.isspace() else letter for letter in unicodedata.normalize("NFC", text))
    return "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS)


def short_name(text: str) -> str:
    """A name from anywhere, as it may be stored and shown."""
    return typeable(text[: 8 * MAX_NAME_LENGTH]).strip()[:MAX_NAME_LENGTH]
