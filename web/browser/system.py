"""The browser as one more system, beside Linux, Windows and macOS."""

import json
from pathlib import Path
from typing import Any

from PIL import Image

from shared.desktop.systems.base import PadSupport, System, WindowSupport
from web.browser.keys import place_of
from web.browser.page import Page


class Browser(System):
    name = "Browser"
    sound = ()
    shows_files = False
    has_editor = True
    graphics_advice = font_advice = ""

    def __init__(self, page: Page) -> None:
        self._page = page

    def window_support(self, window: Any) -> WindowSupport:
        return _Tab(window, self._page)

    def pad_support(self) -> PadSupport:
        return _PolledByThePage()

    def show_dialog(self, title: str, text: str) -> None:
        self._page.alert(f"{title}\n\n{text}")

    def _open(self, folder: Path) -> None:
        raise OSError("a browser shows no folders")

    def save_elsewhere(self, file: Path) -> None:
        self._page.saveFile(file.name, file.read_bytes())

    def pick_file(self) -> None:
        self._page.pickFile()

    def open_exercise(self, name: str) -> None:
        self._page.goTo(f"#exercise={name}")

    def languages(self) -> list[str]:
        return self._page.languages.split(",")

    def draws_chinese(self) -> bool:
        return True

    def letter(self, letter: str, em: int, drop: int) -> Image.Image:
        ink = self._page.letter(letter, em, drop).to_bytes()
        return Image.frombytes("L", (len(ink) // (em + drop), em + drop), ink)


class _PolledByThePage(PadSupport):
    has_ports = False

    def joysticks(self) -> list[Any]:
        return []


class _Tab(WindowSupport):
    can_quit = False

    def __init__(self, window: Any, page: Page) -> None:
        super().__init__(window)
        self._page = page

    def desktop_size(self, screen: Any) -> tuple[float, float]:
        return 4096, 4096  # Room for the whole picture, which the page then scales.

    def fill_the_screen(self, full: bool) -> bool:
        self._page.fillTheScreen(full)
        return True

    def characters(self) -> dict[str, str]:
        typed: dict[str, str] = json.loads(self._page.characters())
        return {place: letter for code, letter in typed.items() if (place := place_of(code))}

    def take_text(self, wanted: bool) -> None:
        self._page.takeText(wanted)
