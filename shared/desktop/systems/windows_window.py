"""Windows' side of the window: keys by place, input methods, vsync, and logging off."""

import ctypes
import threading
from collections.abc import Callable
from ctypes import c_int, c_uint32, c_void_p, create_string_buffer, create_unicode_buffer
from typing import Any

from shared.desktop.keyboard import PC_NUMBER_PAD, PC_PLACES, symbol_of
from shared.desktop.systems.base import WindowSupport
from shared.desktop.systems.windows_dll import library

WM_KEYDOWN, WM_KEYUP, WM_CHAR, WM_SYSKEYDOWN, WM_SYSKEYUP = 0x100, 0x101, 0x102, 0x104, 0x105
WM_ENDSESSION = 0x16
VK_PROCESSKEY = 0xE5
_EXTENDED, _WAS_DOWN = 1 << 24, 1 << 30
_KEY_TO_SCAN_CODE, _SCAN_CODE_TO_KEY = 0, 1
_KEEP_DEAD_KEYS = 4  # or asking about one would put an accent on the next letter typed
_DEFAULT_INPUT_METHOD = 0x10
_CONSOLE_CLOSED = 2
_SAVING_TIME = 4.0  # seconds; Windows gives five


class _MeasuredInUnits(str):
    """pyglet copies `len(text)` UTF-16 units to the clipboard, but an emoji takes two."""

    def __len__(self) -> int:
        return len(self.encode("utf-16-le", "surrogatepass")) // 2


class WindowsWindowSupport(WindowSupport):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._user32 = library("user32")
        self._taking_text = False
        self._first_half = ""

    def created(self) -> None:
        window = self.window
        keys = (WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN, WM_SYSKEYUP)
        window._event_handlers.update(dict.fromkeys(keys, self._key))
        window._event_handlers[WM_CHAR] = self._character
        window.set_clipboard_text = self._copy
        # In a window, pyglet switches the driver's vsync off and puts nothing in its place.
        window.context.set_vsync(True)
        self.take_text(self._taking_text)

    def scroll_position(self, x: float, y: float) -> tuple[float, float]:
        return x / self.window.scale, y / self.window.scale

    def characters(self) -> dict[str, str]:
        found, nothing_held = {}, create_string_buffer(256)
        for code, place in PC_PLACES.items():
            text, key = (
                create_unicode_buffer(8),
                self._user32.MapVirtualKeyW(code, _SCAN_CODE_TO_KEY),
            )
            self._user32.ToUnicode(key, code, nothing_held, text, len(text), _KEEP_DEAD_KEYS)
            found[place] = text.value[:1]
        return found

    def place_of_code(self, code: int) -> str | None:
        return PC_PLACES.get(self._user32.MapVirtualKeyW(code, _KEY_TO_SCAN_CODE))

    def take_text(self, wanted: bool) -> None:
        self._taking_text = wanted
        which = _DEFAULT_INPUT_METHOD if wanted else 0
        library("imm32").ImmAssociateContextEx(c_void_p(self.window._hwnd), None, which)

    def when_ending(self, save: Callable[[], None]) -> None:
        def session_ending(_message: int, really: int, _why: int) -> int:
            if really:
                save()
            return 0

        def console_event(event: int) -> bool:
            """Windows calls this on its own thread, and ends the process when it returns."""
            if event == _CONSOLE_CLOSED:
                self.window.quit()
                threading.main_thread().join(_SAVING_TIME)
            return event == _CONSOLE_CLOSED

        self.window._event_handlers[WM_ENDSESSION] = session_ending
        self._console_handler = vars(ctypes)["WINFUNCTYPE"](c_int, c_uint32)(console_event)
        library("kernel32").SetConsoleCtrlHandler(self._console_handler, True)

    def _copy(self, text: str) -> None:
        type(self.window).set_clipboard_text(self.window, _MeasuredInUnits(text))

    def _key(self, message: int, key: int, details: int) -> Any:
        code = details >> 16 & 0xFF
        place = None if details & _EXTENDED else PC_PLACES.get(code) or PC_NUMBER_PAD.get(code)
        released = message in (WM_KEYUP, WM_SYSKEYUP)
        if key == VK_PROCESSKEY and self._taking_text and not released:
            return None  # It was the input method's.
        if place is None:
            return self.window._event_key(message, key, details)
        if released or not details & _WAS_DOWN:
            event = "on_key_release" if released else "on_key_press"
            self.window.dispatch_event(event, symbol_of(place), self.window._get_modifiers(details))
        return None

    def _character(self, message: int, unit: int, details: int) -> Any:
        """A rare Chinese letter comes in two halves, which pyglet passes on one at a time."""
        if 0xD800 <= unit < 0xDC00:
            self._first_half = chr(unit)
            return 0
        halves, self._first_half = self._first_half + chr(unit), ""
        whole = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return self.window._event_char(message, ord(whole[-1]), details)
