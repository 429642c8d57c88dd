"""The settings page. A change takes effect at once, and is saved."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from resources import palette
from shared.app.pages.controls import ControlsScreen
from shared.app.pages.transfer import TransferDialog
from shared.desktop.language import missing_font
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.storage.settings import AUTO, EXTRA_LIVES, SPEEDS, VOLUMES
from shared.text.i18n import CHINESE, ENGLISH, _
from shared.ui import sharing, widgets
from shared.ui.menu import Row, choice_row, switch_row
from shared.ui.menu_screens import MenuScreen
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen

SPEED_STEP = 10  # percent
_PICTURE_HEIGHT = 340  # px


class _PicturedSettings(MenuScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.music = shell.tune
        self._settings = shell.settings

    def subtitle(self) -> str:
        if sharing.where(self._settings.path):
            return _("Changes are saved at once, in a file you can edit")
        return _("Changes are saved at once")

    def rows(self) -> list[Row]:
        return list(self._pictured_rows().values())

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        line = Rect(self.LIST.left + 16, self.LIST.bottom + 12, self.LIST.width - 32, 30)
        path = sharing.where(self._settings.path)
        while typeset.width(path) > line.width:  # Its end says more than its start.
            path = "…" + path[2:]
        canvas.text(path, line, palette.STONE)

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        stage = Rect(box.left, box.top - _PICTURE_HEIGHT, box.width, _PICTURE_HEIGHT)
        widgets.plate(canvas, stage, palette.NIGHT)
        canvas.picture(f"pages/{[*self._pictured_rows()][self.menu.index]}", stage.centre, 8)
        below = Rect(box.left, box.bottom, box.width, box.height - _PICTURE_HEIGHT - 20)
        super().draw_aside(canvas, below)

    def _pictured_rows(self) -> dict[str, Row]:
        """The rows, by the names of their pictures."""
        raise NotImplementedError

    def _row(
        self, setting: str, label: str, note: str, names: Mapping[Any, str] | None = None
    ) -> Row:
        """Chooses among the values in `names`, or else switches the setting on and off."""
        now, choose = getattr(self._settings, setting), partial(self._set, setting)
        return (
            choice_row(label, names, now, choose, note)
            if names
            else switch_row(label, now, choose, note)
        )

    def _set(self, setting: str, value: object) -> None:
        setattr(self._settings, setting, value)
        self.shell.apply_settings()


class AccessScreen(_PicturedSettings):
    def title(self) -> str:
        return _("Accessibility")

    def _pictured_rows(self) -> dict[str, Row]:
        return {
            "letters": self._row(
                "large_text",
                _("Larger text"),
                _("Menus, notes and notices are half as large again, wherever there is room."),
            ),
            "burst": self._row(
                "shake",
                _("Shake and flashing"),
                _("Off keeps the picture still and steady when things are hit."),
            ),
            "snail": Row(
                _("Game speed"),
                value=f"{self._settings.speed}%",
                change=self._change_speed,
                note=_(
                    "Slow both games down for more time to react. "
                    "Slower runs still enter the records, marked with a snail."
                ),
            ),
            "sights": self._row(
                "auto_fire",
                _("Auto-fire"),
                _(
                    "Your tank fires by itself at what is ahead. "
                    "Such runs are marked in the records."
                ),
            ),
            "hearts": self._row(
                "extra_lives",
                _("Extra lives"),
                _("From the next run on, except in Versus. Such runs are marked in the records."),
                {count: f"+{count}" if count else _("Off") for count in EXTRA_LIVES},
            ),
            "mouse": self._row(
                "mouse_steering",
                _("Steer by mouse"),
                _("In Down 100, the first player's hero walks toward the mouse."),
            ),
        }

    def _change_speed(self, step: int) -> None:
        speed = round(self._settings.speed / SPEED_STEP + step) * SPEED_STEP
        self._set("speed", max(SPEEDS[0], min(SPEEDS[-1], speed)))


class SettingsScreen(_PicturedSettings):
    def title(self) -> str:
        return _("Settings")

    def _pictured_rows(self) -> dict[str, Row]:
        settings, no_font = self._settings, missing_font()
        chinese = "Chinese" if no_font else "简体中文"
        return {
            "music": self._volume_row(
                "music_volume", _("Music"), _("The tunes of the launcher and the games.")
            ),
            "speaker": self._volume_row(
                "effects_volume",
                _("Sound effects"),
                _("Shots, bumps and the clicks of these menus."),
            ),
            "screen": self._row(
                "full_screen",
                _("Full screen"),
                _("F11 switches at any time. The window can be any size, too."),
            ),
            "gamepad": switch_row(
                _("Rumble"),
                settings.rumble,
                self._set_rumble,
                _("Gamepads that have a motor shake when you take a hit."),
            ),
            "globe": self._row(
                "language",
                _("Language"),
                _("Automatic follows your system's language.") + f"\n\n{no_font}".rstrip(),
                {AUTO: _("Automatic"), ENGLISH: "English", CHINESE: chinese},
            ),
            "tag": Row(
                _("Your name"),
                self._ask_name,
                settings.player_name or _("Anonymous"),
                note=_("New records are signed with it."),
            ),
            "hearts": self._page_row(
                AccessScreen,
                _("Accessibility"),
                _("Larger text, a steady picture, a slower game, and help with the controls."),
            ),
            "keyboard": self._page_row(
                ControlsScreen,
                _("Controls"),
                _("See and change the keys of both players, and the gamepad's buttons."),
            ),
            "trophy": self._page_row(
                TransferDialog,
                _("Export and import"),
                _("Take everything to another computer or browser, or keep a copy."),
            ),
        }

    def _page_row(self, page: Callable[[Shell], Screen], label: str, note: str) -> Row:
        return Row(label, lambda: self.shell.screens.push(page(self.shell)), "▶", note=note)

    def _volume_row(self, setting: str, label: str, note: str) -> Row:
        volume: int = getattr(self._settings, setting)

        def change(step: int) -> None:
            if volume + step in VOLUMES:
                self._set(setting, volume + step)

        return Row(label, change=change, note=note, meter=(volume, VOLUMES[-1]))

    def _set_rumble(self, on: bool) -> None:
        self._set("rumble", on)
        self.shell.devices.rumble(0, 1, strength=0.7, seconds=0.25)

    def _ask_name(self) -> None:
        name, keep = self._settings.player_name, partial(self._set, "player_name")
        self.shell.screens.push(TextEntryScreen(self.shell, _("Your name"), name, keep))
