"""Replay files: written whole, and checked on the way in."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from shared.files import cause, write_atomically
from shared.replay import lines
from shared.replay.lines import Line, cut_short, damaged, foreign, too_large
from shared.replay.model import Header, Keyframe, KeyframeLine, Replay, ReplayError, pack
from shared.text.i18n import _

SUFFIX = ".bumpreplay"
_LEAST_WORK = 1_000  # Reading any line takes as long as this many bytes do.


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """Opens a file of a sane size. Whatever goes wrong with it is told with its name."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise ReplayError(_("This is not a file."))
        if found.st_size > lines.MAX_FILE_BYTES:
            raise too_large(f"{lines.MAX_FILE_BYTES // lines.MB} MB")
        with path.open("rb") as file:
            yield file
    except ReplayError as problem:
        raise type(problem)(problem.cause, path) from None
    except FileNotFoundError:
        raise ReplayError(_("There is no such file. Check the path."), path) from None
    except OSError as problem:
        reason = _("It cannot be read ({reason}).").format(reason=cause(problem))
        raise ReplayError(reason, path) from None


def first_header(source: Iterator[Line]) -> Header:
    first = next(source, None)
    if first is None:
        raise foreign()
    return lines.parse_header(first.text)


def read_header(path: Path) -> Header:
    """Quick, however long the replay is."""
    with opened(path) as file:
        return first_header(lines.read_lines(file))


def read_replay(path: Path, most_bytes: int = lines.MAX_PLAIN_BYTES) -> Replay:
    """`most_bytes`, unpacked, is for a caller that cannot wait for a long one."""
    with opened(path) as file:
        # A first pass that keeps nothing refuses an oversized file before it takes up memory.
        source = lines.read_lines(file)
        header = first_header(source)
        work = count = 0
        for line in source:
            work += max(len(line.text), _LEAST_WORK)
            count += 1
            if work > most_bytes:
                raise too_large(_("{size} MB unpacked").format(size=most_bytes // lines.MB))
        if count < header.keyframes:
            raise cut_short()
        file.seek(0)
        source = lines.read_lines(file)
        next(source)
        keyframes: list[Keyframe] = []
        for line in source:
            parsed = lines.parse_line(line.text)
            if isinstance(parsed, Header):
                if path.suffix != SUFFIX and parsed.id == header.id:
                    raise ReplayError(
                        _("This is a suspended game, not a replay. Choose Continue to open it.")
                    )
                raise damaged(_("it has a second header"))
            add_keyframe(keyframes, parsed, line, header)
        return assemble(header, keyframes)


def add_keyframe(keyframes: list[Keyframe], new: KeyframeLine, line: Line, header: Header) -> None:
    gap = new.tick - (keyframes[-1].tick if keyframes else 0)
    follows = [len(seat) for seat in new.commands] == [gap] * header.options.players
    starts_a_world = new.jump or not keyframes
    if starts_a_world:
        follows = follows and gap == 0 and new.state is not None
    else:
        follows = follows and gap > 0 and (new.state is not None or new.tick == header.ticks)
    if not follows:
        raise damaged(_("tick {tick} is out of place").format(tick=new.tick))
    keyframes.append(Keyframe.of(new, line.packed or pack(line.text + b"\n")))


def assemble(header: Header, keyframes: list[Keyframe]) -> Replay:
    if not keyframes or (len(keyframes), keyframes[-1].tick) != (header.keyframes, header.ticks):
        raise damaged(_("its header does not match its contents"))
    return Replay(header, tuple(keyframes))


def write_replay(path: Path, replay: Replay) -> None:
    """Raises `OSError`, and then leaves what was at `path` as it was."""
    write_atomically(path, replay.to_bytes())
