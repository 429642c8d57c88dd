"""What rollback shows its world to, and how an event is shown once however often it is re-run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from shared.world import TICK_RATE, Event

_REMEMBERED = 5 * TICK_RATE  # ticks, for a thing that was taken on a guess and then for real


class Viewer(Protocol):
    """`shared.ui.field.FieldView` is one, and says what each part is for."""

    unconfirmed: Sequence[Event]

    @property
    def fateful(self) -> frozenset[str]: ...
    @property
    def once_per_id(self) -> frozenset[str]: ...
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
    """Most events are known by type, seat and kind, since a correction changes ids and places."""

    def __init__(self, shift: int) -> None:
        """A correction may move an event by up to `shift` ticks."""
        self._shift = shift
        self._played: list[_Played] = []
        self._ids: dict[tuple[str, int | None], int] = {}  # each with its tick

    def undo_from(self, tick: int) -> None:
        """Marks events from this tick on as undone by a rollback."""
        for played in self._played:
            played.undone |= played.tick >= tick

    def forget_before(self, tick: int) -> None:
        self._played = [played for played in self._played if played.tick >= tick - self._shift]
        self._ids = {what: at for what, at in self._ids.items() if at >= tick - _REMEMBERED}

    def is_new(self, event: Event, tick: int, *, by_id: bool) -> bool:
        if by_id:
            new = (event.type, event.id) not in self._ids
            self._ids[event.type, event.id] = tick
            return new
        what = (event.type, event.seat, event.kind)
        undone = (played for played in self._played if played.undone and played.what == what)
        nearest = min(undone, key=lambda played: abs(played.tick - tick), default=None)
        if nearest and abs(nearest.tick - tick) <= self._shift:
            nearest.tick, nearest.undone = tick, False
            return False
        self._played.append(_Played(tick, what))
        return True
