"""A player's name, in any script."""

import re
import unicodedata
from itertools import accumulate

MAX_NAME_LENGTH = 12
# Invisible, but part of the spelling in Persian and Indic scripts, and of flags such as Scotland's.
_JOINER = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


def typeable(text: str) -> str:
    """`text` without control characters, and with every kind of space made the plain one."""
    spaced = (" " if letter.isspace() else letter for letter in unicodedata.normalize("NFC", text))
    return "".join(letter for letter in spaced if letter.isprintable() or _JOINER.match(letter))


def short_name(text: str) -> str:
    """A name from anywhere, as it may be stored and shown."""
    return cut(typeable(text[: 8 * MAX_NAME_LENGTH]).strip(), MAX_NAME_LENGTH)


def breaks(text: str) -> list[int]:
    """Where `text` can be divided without splitting a flag, an emoji or an accented letter."""
    if text.isascii():
        return list(range(len(text) + 1))
    from grapheme import grapheme_lengths

    return list(accumulate(grapheme_lengths(text), initial=0))


def cut(text: str, length: int) -> str:
    """Keeps as many whole graphemes as fit in that many code points."""
    if len(text) <= length:
        return text
    return text[: max(place for place in breaks(text[: length + 1]) if place <= length)]
