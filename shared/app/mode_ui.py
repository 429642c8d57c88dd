"""What a mode's screens offer the app, and what the app offers them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from shared.draw.canvas import Canvas
from shared.mode import Mode
from shared.party.seats import Seat
from shared.rules.geometry import Rect
from shared.storage.profile import Profile
from shared.ui.menu import Row
from shared.ui.shell import Shell
from shared.world import Options, World

if TYPE_CHECKING:
    from shared.replay import Playback


class Preview(Protocol):
    """A mode playing itself, in silence."""

    def update(self, seconds: float) -> None: ...

    def draw(self, canvas: Canvas, box: Rect) -> None:
        """Fill the box, which is at most 384 x 352, and stay inside it."""


class Navigator(Protocol):
    """Opens the screens that modes share, so that no screen imports one that leads back to it."""

    @property
    def modes(self) -> Mapping[str, Mode]: ...

    def ui_of(self, mode: Mode) -> ModeUI: ...

    def uis(self) -> list[ModeUI]: ...

    def setup(self, mode: Mode) -> None: ...

    def party(self, then: Callable[[], object] | None = None) -> None:
        """The party screen. Its Done calls `then`."""

    def rooms(self) -> None: ...

    def history(self, page: int = 0) -> None:
        """The one place for recent games, records and medals, on one of those pages."""

    def records(self, mode_id: str | None = None, options: Options | None = None) -> None:
        """Opens on the table in which a run with these options would stand."""

    def watch(self, playback: Playback) -> None: ...

    def open_replay(self, path: Path | None) -> None:
        """The viewer, or a message that says why not. None is a replay that was not found."""


class ModeUI(ABC):
    shell: Shell
    profile: Profile
    navigator: Navigator

    def __init__(self, mode: Mode) -> None:
        self.mode = mode

    def attach(self, shell: Shell, profile: Profile, navigator: Navigator) -> None:
        """Called once, before anything else."""
        self.shell, self.profile, self.navigator = shell, profile, navigator

    @abstractmethod
    def open(self) -> None:
        """Chosen in the launcher: push the mode's first screen."""

    @abstractmethod
    def play(self, options: Options, seats: Sequence[Seat] = ()) -> None:
        """Straight into play, as `bumpcade play` asks."""

    def play_as_asked(self, args: Namespace, options: Options, seats: Sequence[Seat]) -> None:
        """Override it if the mode's flags say more than its options can hold."""
        self.play(options, seats)

    @abstractmethod
    def preview(self) -> Preview: ...

    @abstractmethod
    def draw_world(self, world: World, canvas: Canvas) -> None:
        """Draws one whole frame of this world, for `sim --screenshot`."""

    def offer(self) -> str:
        """What its card on the launcher offers, in a few words."""
        return ""

    def seat_row(self, place: int) -> Row | None:
        """What the person in this place of the party chooses on their card, such as a hero."""
        return None

    def seat_picture(self, place: int) -> str:
        """The name of a picture of that choice, at most 40 x 40."""
        return ""

    def open_file(self, path: Path) -> bool:
        """A file was dropped on the window. False if it is not this mode's."""
        return False

    def watch(self, playback: Playback) -> bool:
        """Shows a replay in a way of the mode's own. False leaves it to the shared viewer."""
        return False
