"""Crockford's base 32, in which room codes and challenge codes are written to be read aloud."""

import re
import unicodedata
from collections.abc import Iterable

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

_GROUP = 4  # letters between dashes
_LONGEST_LINE = 2_000
# Look-alikes, the dashes that word processors put in, and the invisible breaks of chat windows.
_AS_MEANT = str.maketrans("OIL‐‒–—―−", "011------", "\u00ad\u200b\u200c\u200d\u2060\ufeff")
_WORD = re.compile(r"[0-9A-Z]+(?:-+[0-9A-Z]+)*")
_PHRASE_END = re.compile(r"[^0-9A-Z\s-]|\bC0DE(?: 1S)?\b")


def spell(digits: Iterable[int]) -> str:
    return "".join(ALPHABET[digit] for digit in digits)


def grouped(code: str) -> str:
    """The code as it is shown, with dashes."""
    return "-".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP))


def codes_in(text: str) -> list[list[int]]:
    """The digits of each part of a pasted line that may be a code. The first is the whole line.

    A letter outside the alphabet is -1. The caller's checksum tells the code from the words.
    """
    text = unicodedata.normalize("NFKC", text[:_LONGEST_LINE]).upper().translate(_AS_MEANT)
    words = sorted(_WORD.findall(text), key=lambda word: "-" not in word)
    parts = (text, *words, *_PHRASE_END.split(text))
    return [[ALPHABET.find(letter) for letter in part if letter.isalnum()] for part in parts]
