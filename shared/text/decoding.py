"""Turns the bytes of a file that a person saved into text."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

# A text as short as one name defeats statistics, so the encodings that fit are ranked.
# Latin-1 fits any bytes, and UTF-16 with no mark nearly any.
_RANKS = {
    **{"utf_32": 0, "utf_16": 1, "gb2312": 2, "cp1252": 3, "gb18030": 4},
    **{"latin_1": 5, "utf_16_le": 6, "utf_16_be": 6},
}
_UNLIKE_ACCENTS = re.compile(rb"[\x80-\xff]{3}")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """Never fails: what is not text comes back as nonsense, for its reader to refuse."""
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\0" not in data:  # so most launches never load the library
        with suppress(UnicodeError):
            return Decoded(data.decode(), "utf_8")
    from charset_normalizer import CharsetMatch, from_bytes

    ranks = _RANKS | {"gb18030": 2} if _UNLIKE_ACCENTS.search(data) else _RANKS

    def doubt(match: CharsetMatch) -> tuple[bool, int, float]:
        return "\0" in str(match), min(ranks[n] for n in match.could_be_from_charset), match.chaos

    fitting = from_bytes(data, cp_isolation=[*ranks], threshold=1e9, preemptive_behaviour=False)
    best = min(fitting, key=doubt)
    return Decoded(str(best).removeprefix("\ufeff"), best.encoding)
