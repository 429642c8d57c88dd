"""Refuses states that are padded out with data which their game never wrote."""

import msgspec

from shared.mode import installed_modes
from shared.replay import lines
from shared.replay.lines import Line, too_large
from shared.replay.model import Header, KeyframeLine
from shared.replay.seek_cache import SeekCache
from shared.text.i18n import _

_SLACK = 30_000  # bytes: any line may be this long
_LEAST_LINE = 1_000  # bytes: reading any line takes as long as this many do


class Scales:
    """A long line is weighed against what its world would write, which then sets the next limit.

    So a big world is restored only a few times however long its replay is.
    """

    def __init__(self, header: Header) -> None:
        self._header = header
        self._allowed = _SLACK
        self.total = 0
        """The work of reading the lines so far, in bytes."""

    def weigh(self, line: Line) -> None:
        size = len(line.text)
        self.total += max(size, _LEAST_LINE)
        if size > self._allowed:
            self._allowed = max(self._allowed, _SLACK + 2 * self._true_size(line))
            if size > self._allowed:
                raise too_large(_("twice what its game would write"))

    def _true_size(self, line: Line) -> int:
        parsed, mode = lines.parse_line(line.text), installed_modes().get(self._header.mode)
        if mode is None:  # it is refused before any of it is played
            return lines.MAX_LINE_BYTES
        if not isinstance(parsed, KeyframeLine):
            return lines.MAX_HEADER_BYTES // 2
        world = SeekCache(mode, self._header.options.players).restore(parsed.state)
        # A world carries its options as they came, with whatever is in them.
        if len(msgspec.json.encode(world.options)) > lines.MAX_HEADER_BYTES:
            return 0
        return len(world.packed_state())
