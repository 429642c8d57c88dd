"""Gets from a keyframe to any tick after it, and cheaply when going backwards tick by tick."""

from collections.abc import Sequence

import msgspec

from shared.mode import Mode
from shared.plain import Plain
from shared.replay.lines import MAX_HEADER_BYTES, damaged, too_large
from shared.replay.model import Keyframe, ReplayError, Turn
from shared.rules.schema import NewerDataError
from shared.text.i18n import _
from shared.world import World

_SPACING = 15  # ticks


class SeekCache:
    """Remembers states along the last way that it went, since a rewind asks for it every frame."""

    def __init__(self, mode: Mode, players: int) -> None:
        self._mode, self._players = mode, players
        self._keyframe: Keyframe | None = None
        self._turns: list[Turn] = []
        self._states: list[Plain | None] = []

    def reach(self, keyframe: Keyframe, turns: Sequence[Turn] = ()) -> World:
        """A new world, `turns` after the keyframe."""
        if keyframe is not self._keyframe or list(turns) != self._turns[: len(turns)]:
            self._keyframe, self._turns = keyframe, list(turns)
            self._states = [keyframe.open().state]
        nearest = min(len(turns) // _SPACING, len(self._states) - 1)
        world = self.restore(self._states[nearest])
        for played in range(nearest * _SPACING, len(turns)):
            world.step(turns[played])
            if played + 1 == len(self._states) * _SPACING:
                self._states.append(world.snapshot())
        return world

    def restore(self, state: Plain | None) -> World:
        """The state may be a stranger's."""
        if state is None:
            raise damaged(_("a keyframe is empty"))
        try:
            world = self._mode.restore(state)
        except NewerDataError as problem:
            raise ReplayError(str(problem)) from None
        except Exception as problem:
            raise damaged(problem) from problem
        if world.options.players != self._players:
            raise damaged(_("its header does not match its contents"))
        # Padding would cost time on every seek and, inside the options, on every tick.
        most = MAX_HEADER_BYTES + 2 * len(world.packed_state())
        if _size(state) > most or _size(world.options) > MAX_HEADER_BYTES:
            raise too_large(_("twice what its game would write"))
        return world


def _size(value: object) -> int:
    return len(msgspec.json.encode(value))
