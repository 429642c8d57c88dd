"""What each system must say or do for us. Importing one loads no window library."""

from __future__ import annotations

import locale
import logging
import os
import stat
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image
    from pyglet.input import ControllerManager, Device

_MOST_EVENTS = 64  # between two frames, so that a flood of them cannot stop the picture
_MOST_FAULTS = 100  # in a row, after which the loop itself must be broken

log = logging.getLogger(__name__)


class System(ABC):
    name: str
    """The system's name, as SDL's list of pad layouts spells it."""
    sound: tuple[str, ...]
    """miniaudio's backends, in the order to try them."""
    graphics_advice: str
    library_advice = "Install or unpack Bumpcade again."
    font_advice: str
    sound_advice = ""
    pad_advice = ""
    shows_files = True
    """The player can reach our folders. If not, `save_elsewhere` and `pick_file` move files."""
    has_editor = False
    """Exercises can be written here, with `open_exercise`. If not, they need a terminal."""
    key_caps: Mapping[str, str] = {}
    """What prompts show in place of a key's usual name."""

    def before_arcade(self, *, hidden: bool) -> None:  # noqa: B027
        """`hidden` if the window is only to take a picture with."""

    def hush_sound_libraries(self) -> None:  # noqa: B027
        """Silences the sound libraries, some of which write to stderr with no sound card."""

    @abstractmethod
    def window_support(self, window: Any) -> WindowSupport: ...

    @abstractmethod
    def pad_support(self) -> PadSupport: ...

    @abstractmethod
    def show_dialog(self, title: str, text: str) -> None: ...

    def open_folder(self, folder: Path) -> bool:
        """Shows a folder in the file manager. False if that could not be started."""
        try:
            self._open(folder.absolute())
        except OSError:
            return False
        return True

    @abstractmethod
    def _open(self, folder: Path) -> None: ...

    def save_elsewhere(self, file: Path) -> None:
        """Gives the player a copy, as a browser's download does."""
        raise NotImplementedError

    def pick_file(self) -> None:
        """Asks the player for a file, which then arrives as if it had been dropped."""
        raise NotImplementedError

    def open_exercise(self, name: str) -> None:
        raise NotImplementedError

    def languages(self) -> list[str]:
        """The player's, most wanted first."""
        with suppress(ValueError):
            return [locale.getlocale()[0] or ""]
        return []

    def draws_chinese(self) -> bool:
        from shared.desktop.fonts import chinese_font

        return chinese_font() is not None

    def letter(self, letter: str, em: int, drop: int) -> Image | None:
        """A mask of a letter that our font lacks: `em` px above the baseline and `drop` below."""
        from shared.desktop.fonts import ink_of

        return ink_of(letter, em, drop)

    def is_closed_pipe(self, problem: BaseException) -> bool:
        return isinstance(problem, BrokenPipeError)

    def nobody_reads_errors(self) -> bool:
        """A desktop sends what a built app writes to a journal or to nowhere."""
        with suppress(OSError, ValueError, AttributeError):
            if sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode):
                return False
        return hasattr(sys, "frozen")


class WindowSupport:
    """Mends pyglet's window and loop on one system. As it stands, it serves a window off screen."""

    can_quit = True
    """A page cannot close its own tab."""
    scroll_scale = 1.0
    """Steps for each unit that pyglet reports, with up as positive."""

    def __init__(self, window: Any) -> None:
        self.window = window
        self._faults = 0

    def created(self) -> None:
        """Called once the system's window is made, and again after a change of full screen."""

    def fill_the_screen(self, full: bool) -> bool:
        """True if the system has a full screen of its own, and pyglet's is not to be used."""
        return False

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        """The desktop's size, in the units that a window's size is asked for in."""
        return screen.width / screen.get_scale(), screen.height / screen.get_scale()

    def scroll_position(self, x: float, y: float) -> tuple[float, float]:
        """Where the wheel was turned, in the units of the other mouse events."""
        return x, y

    def characters(self) -> dict[str, str]:
        """What the key in each place types, on the present layout."""
        return {}

    def place_of_code(self, code: int) -> str | None:
        """Version 1.0 stored some keys by a number of the system's."""
        return None

    def take_text(self, wanted: bool) -> None:
        """Input methods are let in only while text is typed, since they eat the keys of play."""

    def forget_held_keys(self) -> None:
        """Keys may have come up unseen."""

    def when_ending(self, save: Callable[[], None]) -> None:
        """`save` is called when the system is about to end the process without asking."""

    def prepare_loop(self) -> None:
        """pyglet serves one event a step, and where vsync blocks there is one step a frame."""
        from pyglet.app import platform_event_loop as loop

        step: Callable[[float | None], object] = loop.step

        def serve_all(timeout: float | None = None) -> None:
            for _event in range(_MOST_EVENTS):
                try:
                    served, self._faults = self.served(step(timeout)), 0
                except Exception:  # Pad drivers run in here. Screens have a guard of their own.
                    served, self._faults = False, self._faults + 1
                    if self._faults > _MOST_FAULTS:
                        raise
                    log.info("An event could not be served", exc_info=True)
                if not served:
                    break
                timeout = 0.0

        vars(loop)["step"] = serve_all

    def served(self, stepped: object) -> bool:
        """Whether a step of the loop that returned this had an event."""
        return bool(stepped)


class PadSupport(ABC):
    has_ports = True
    """False on a system that reports its pads to `Devices` by itself, and not through pyglet."""

    def manager(self) -> ControllerManager:
        from pyglet.input import ControllerManager

        return ControllerManager()

    @abstractmethod
    def joysticks(self) -> Iterable[Device]:
        """Everything with a stick and a button, mapped or not. Asked often, so it must be cheap."""

    def identity(self, device: Device) -> Hashable:
        """The same for every object that pyglet makes for one piece of hardware."""
        return device

    def prepare(self, device: Device) -> None:  # noqa: B027
        """Called before a device is opened."""

    def has_failed(self, device: Device) -> bool:
        return False
