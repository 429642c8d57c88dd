"""Windows."""

from __future__ import annotations

import errno
import locale
import os
import sys
from pathlib import Path
from typing import Any

from shared.desktop.systems.base import PadSupport, System, WindowSupport
from shared.desktop.systems.windows_dll import library

_ERROR_ICON = 0x10


class Windows(System):
    name = "Windows"
    sound = ("WASAPI", "DSOUND", "WINMM")
    graphics_advice = (
        "Install the graphics driver from Intel, AMD or NVIDIA. Remote Desktop and virtual "
        "machines often have none."
    )
    font_advice = "Install Microsoft YaHei or Noto Sans CJK SC."

    def window_support(self, window: Any) -> WindowSupport:
        from shared.desktop.systems.windows_window import WindowsWindowSupport

        return WindowsWindowSupport(window)

    def pad_support(self) -> PadSupport:
        from shared.desktop.systems.windows_pads import WindowsPads

        return WindowsPads()

    def show_dialog(self, title: str, text: str) -> None:
        library("user32").MessageBoxW(None, text, title, _ERROR_ICON)

    def _open(self, folder: Path) -> None:
        vars(os)["startfile"](folder)

    def languages(self) -> list[str]:
        return [locale.windows_locale.get(library("kernel32").GetUserDefaultUILanguage(), "")]

    def is_closed_pipe(self, problem: BaseException) -> bool:
        """Windows calls it an invalid argument. A bad path is too, but names its file."""
        if isinstance(problem, OSError) and problem.errno == errno.EINVAL:
            return problem.filename is None
        return super().is_closed_pipe(problem)

    def nobody_reads_errors(self) -> bool:
        return sys.stderr is None
