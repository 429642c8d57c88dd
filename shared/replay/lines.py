"""Reads gzip-compressed JSON lines from a stranger, within fixed limits of time and memory."""

import codecs
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import msgspec

from shared.errors import printable
from shared.replay.model import (
    FORMAT,
    MAX_HOURS,
    MAX_TICKS,
    VERSION,
    Header,
    KeyframeLine,
    ReplayError,
)
from shared.text.i18n import _

MB = 1_000_000
MAX_FILE_BYTES = 100 * MB
MAX_PLAIN_BYTES = 250 * MB  # after decompression
MAX_LINE_BYTES = 2 * MB
MAX_HEADER_BYTES = 50_000  # ours come to 10,000 with the most intricate stage
MAX_LINES = 120_000

GZIP_MAGIC = b"\x1f\x8b\x08"
GZIP_WBITS = 31
_READ_BYTES = 8192
_INFLATE_BYTES = 256 * 1024

_LINE = msgspec.json.Decoder(Header | KeyframeLine)
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class BrokenReplayError(ReplayError):
    """Cut, damaged or foreign: no version of Bumpcade could read it."""


class Line(NamedTuple):
    text: bytes
    packed: bytes | None
    """Its gzip member, if it has one to itself."""


class _Label(msgspec.Struct):
    """What every version of the format starts with."""

    format: str
    version: int


def foreign() -> BrokenReplayError:
    return BrokenReplayError(_("This is not a Bumpcade replay."))


def cut_short() -> BrokenReplayError:
    return BrokenReplayError(_("This replay is cut short. Copy or download it again."))


def damaged(detail: object) -> BrokenReplayError:
    message = _("This replay is damaged ({detail}). Try another copy.")
    return BrokenReplayError(message.format(detail=printable(str(detail)[:120])))


def too_large(limit: str) -> ReplayError:
    return ReplayError(_("This replay is too large: the limit is {limit}.").format(limit=limit))


def _inflate(file: BinaryIO) -> Iterator[tuple[bytes, bytes | None]]:
    """Pieces of the decompressed stream; a piece that is a whole member comes with that member."""
    data = file.read(_READ_BYTES)
    if not data:
        raise BrokenReplayError(_("This file is empty."))
    if data.removeprefix(codecs.BOM_UTF8).startswith(b"{") and FORMAT.encode() in data:
        while data:  # already unpacked, by a browser or to be read
            yield data.replace(b"\r", b"\n"), None
            data = file.read(_INFLATE_BYTES)
    elif not GZIP_MAGIC.startswith(data[: len(GZIP_MAGIC)]):
        raise foreign()
    while data:
        inflater = zlib.decompressobj(GZIP_WBITS)
        whole, plain, packed = True, b"", b""
        while not inflater.eof:
            data = data or file.read(_READ_BYTES)
            try:
                piece = inflater.decompress(data, _INFLATE_BYTES)
            except zlib.error:
                raise damaged(_("its data fails its checks")) from None
            if not (data or piece or inflater.eof):
                raise cut_short()
            rest = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
            plain, packed, data = plain + piece, packed + data[: len(data) - len(rest)], rest
            # A small member is held back until its checksum has been seen.
            if inflater.eof or max(len(plain), len(packed)) >= _INFLATE_BYTES:
                yield plain, packed if whole and inflater.eof else None
                whole, plain, packed = False, b"", b""
        data += file.read(max(0, _READ_BYTES - len(data)))


def read_lines(file: BinaryIO) -> Iterator[Line]:
    size = lines = members = 0
    partial = b""
    for piece, member in _inflate(file):
        size += len(piece)
        members += member is not None
        if size > MAX_PLAIN_BYTES:
            raise too_large(_("{size} MB unpacked").format(size=MAX_PLAIN_BYTES // MB))
        alone = not partial
        *complete, partial = (partial + piece).split(b"\n")
        lines += len(complete)
        if max(lines, members) > MAX_LINES:
            raise too_large(_("{count} lines").format(count=f"{MAX_LINES:,}"))
        if max(map(len, (partial, *complete[:1]))) > MAX_LINE_BYTES:
            raise too_large(_("{size} MB a line").format(size=MAX_LINE_BYTES // MB))
        alone = alone and len(complete) == 1 and not partial
        for text in complete:
            if text.strip():
                yield Line(text, member if alone else None)
    if partial.strip():
        yield Line(partial, None)


def parse_header(text: bytes) -> Header:
    """The version is read first, since a newer header may be laid out in any way."""
    text = text.removeprefix(codecs.BOM_UTF8)
    try:
        label = msgspec.json.decode(text, type=_Label)
    except _UNREADABLE:
        raise foreign() from None
    if label.format != FORMAT:
        raise ReplayError(foreign().cause)  # sound, and some other program's
    if label.version < 1:
        raise foreign()
    if label.version > VERSION:
        raise ReplayError(_("This replay is from a newer Bumpcade. Update to open it."))
    if len(text) > MAX_HEADER_BYTES:
        raise too_large(_("{size} KB for its header").format(size=MAX_HEADER_BYTES // 1000))
    header = parse_line(text)
    if not isinstance(header, Header):
        raise foreign()
    if header.ticks > MAX_TICKS:
        raise too_large(_("{hours} hours of play").format(hours=MAX_HOURS))
    return header


def parse_line(text: bytes) -> Header | KeyframeLine:
    try:
        line: Header | KeyframeLine = _LINE.decode(text)
    except _UNREADABLE as problem:
        raise damaged(problem) from None
    return line
