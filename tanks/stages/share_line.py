"""A stage as one line of text that survives a chat window.

After its mark comes base32, of: two bytes of length, the stage in our format with zlib, zeros to
fill the last group, and a CRC-32 of all that. Only letters and digits count, in either case, so
wrapping, quoting and words on either side do no harm.
"""

import base64
import re
import zlib
from contextlib import suppress
from itertools import islice

from shared.text.i18n import _
from tanks.stages.grid_text import parse_stage, stage_text
from tanks.stages.source import StageError
from tanks.stages.stage import Stage

_MARK, _VERSION = "bumpstage", "1"
_START = re.compile(rf"(?={_MARK}(\d)([a-z2-7]{{8}}))")
_MOST_STARTS = 100
_MOST_BYTES = 50_000  # unpacked: several times the most intricate stage
_GROUP_BYTES, _GROUP_LETTERS = 5, 8
_FRAME_BYTES = 2 + 4


def share_line(stage: Stage) -> str:
    packed = zlib.compress(stage_text(stage).encode(), level=9)
    data = len(packed).to_bytes(2) + packed + bytes(-(len(packed) + _FRAME_BYTES) % _GROUP_BYTES)
    letters = base64.b32encode(data + zlib.crc32(data).to_bytes(4)).decode().lower()
    return f"{_MARK}{_VERSION}-{letters}"


def shared_stages(text: str, file: str) -> list[Stage]:
    """The stages whose share lines are in the text. Raises `StageError` if all are damaged."""
    letters = _letters(text)
    starts = list(islice(_START.finditer(letters), _MOST_STARTS))
    texts = [_unpacked(letters, start.start(2)) for start in starts if start[1] == _VERSION]
    stages = [parse_stage(found, file) for found in texts if found]
    if stages or not lines_in(text):
        return stages
    if any(start[1] > _VERSION for start in starts):
        raise StageError(file, _("this shared line is damaged, or needs a newer Bumpcade"))
    raise StageError(file, _("the shared line is damaged or cut short; copy all of it again"))


def lines_in(text: str) -> int:
    """How many shared lines begin in it, whole or not."""
    return len(re.findall(rf"{_MARK}\d", _letters(text)))


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "", text.lower())


def _unpacked(letters: str, start: int) -> str | None:
    def decoded(groups: int) -> bytes:
        return base64.b32decode(letters[start : start + groups * _GROUP_LETTERS], casefold=True)

    with suppress(ValueError, zlib.error):
        length = int.from_bytes(decoded(1)[:2])
        data = decoded(-(-(length + _FRAME_BYTES) // _GROUP_BYTES))
        if zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]:
            inflater = zlib.decompressobj()
            text = inflater.decompress(data[2 : 2 + length], _MOST_BYTES).decode()
            return text if inflater.eof else None
    return None
