"""What rollback shows its world to, and how an event is shown once however often it is re-run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from shared.world import Event

_SHIFT = 4  # ticks by which a corrected input may move an event that is still the same one


class Viewer(Protocol):
    """`shared.ui.field.FieldView` is one, and says what each part is for."""

    unconfirmed: Sequence[Event]

    @property
    def fateful(self) -> frozenset[str]: ...
    def show(self, world: Any) -> None: ...
    def rebind(self, world: Any) -> None: ...
    def follow(self) -> None: ...
    def play_events(self, events: Sequence[Event]) -> None: ...
    def animate(self) -> None: ...


@dataclass(slots=True)
class _Played:
    tick: int
    what: tuple[str, int | None, str | None]
    undone: bool = False


class PlayedEvents:
    """Ids and places are no part of an event's identity, since a correction changes both."""

    def __init__(self) -> None:
        self._played: list[_Played] = []

    def undo_from(self, tick: int) -> None:
        """Those from this tick on are about to happen again, or not."""
        self._played = [played for played in self._played if played.tick >= tick - _SHIFT]
        for played in self._played:
            played.undone |= played.tick >= tick

    def forget_before(self, tick: int) -> None:
        while self._played and self._played[0].tick < tick - _SHIFT:
            del self._played[0]

    def is_new(self, event: Event, tick: int) -> bool:
        what = (event.type, event.seat, event.kind)
        for played in self._played:
            if played.undone and played.what == what and abs(played.tick - tick) <= _SHIFT:
                played.tick, played.undone = tick, False
                return False
        self._played.append(_Played(tick, what))
        return True
