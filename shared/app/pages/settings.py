"""The settings page. A change takes effect at once, and is saved."""

from __future__ import annotations

from functools import partial

from resources import palette
from shared.app.pages.controls import ControlsScreen
from shared.desktop.language import missing_font
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.storage.settings import AUTO, EXTRA_LIVES, SPEEDS, VOLUMES
from shared.text.i18n import CHINESE, ENGLISH, _
from shared.ui import sharing, widgets
from shared.ui.menu import Row, choice_row, switch_row
from shared.ui.menu_screens import MenuScreen
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen

SPEED_STEP = 10  # percent
_PICTURE_HEIGHT = 340  # px


class _PicturedSettings(MenuScreen):
    """Each row has a picture."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.music = shell.tune
        self._settings = shell.settings

    def subtitle(self) -> str:
        if sharing.where(self._settings.path):
            return _("Changes are saved at once, in a file you can edit")
        return _("Changes are saved at once")

    def rows(self) -> list[Row]:
        return [row for _picture, row in self._pictured_rows()]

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
        canvas.picture(f"pages/{self._pictured_rows()[self.menu.index][0]}", stage.centre, 8)
        below = Rect(box.left, box.bottom, box.width, box.height - _PICTURE_HEIGHT - 20)
        super().draw_aside(canvas, below)

    def _pictured_rows(self) -> list[tuple[str, Row]]:
        raise NotImplementedError

    def _set(self, setting: str, value: object) -> None:
        setattr(self._settings, setting, value)
        self.shell.apply_settings()


class AccessScreen(_PicturedSettings):
    def title(self) -> str:
        return _("Accessibility")

    def _pictured_rows(self) -> list[tuple[str, Row]]:
        settings = self._settings
        large_text = switch_row(
            _("Larger text"),
            settings.large_text,
            partial(self._set, "large_text"),
            _("Menus, notes and notices are half as large again, wherever there is room."),
        )
        shake = switch_row(
            _("Shake and flashing"),
            settings.shake,
            partial(self._set, "shake"),
            _("Off keeps the picture still and steady when things are hit."),
        )
        speed = Row(
            _("Game speed"),
            value=f"{settings.speed}%",
            change=self._change_speed,
            note=_(
                "Slow both games down for more time to react. "
                "Slower runs still enter the records, marked with a snail."
            ),
        )
        auto_fire = switch_row(
            _("Auto-fire"),
            settings.auto_fire,
            partial(self._set, "auto_fire"),
            _("Your tank fires by itself at what is ahead. Such runs are marked in the records."),
        )
        lives = choice_row(
            _("Extra lives"),
            {count: f"+{count}" if count else _("Off") for count in EXTRA_LIVES},
            settings.extra_lives,
            partial(self._set, "extra_lives"),
            _("From the next run on, except in Versus. Such runs are marked in the records."),
        )
        mouse = switch_row(
            _("Steer by mouse"),
            settings.mouse_steering,
            partial(self._set, "mouse_steering"),
            _("In Down 100, the first player's hero walks toward the mouse."),
        )
        return [
            *(("letters", large_text), ("burst", shake), ("snail", speed)),
            *(("sights", auto_fire), ("hearts", lives), ("mouse", mouse)),
        ]

    def _change_speed(self, step: int) -> None:
        speed = round(self._settings.speed / SPEED_STEP + step) * SPEED_STEP
        self._set("speed", max(SPEEDS[0], min(SPEEDS[-1], speed)))


class SettingsScreen(_PicturedSettings):
    def title(self) -> str:
        return _("Settings")

    def _pictured_rows(self) -> list[tuple[str, Row]]:
        settings = self._settings
        music = self._volume_row(
            _("Music"), "music_volume", _("The tunes of the launcher and the games.")
        )
        effects = self._volume_row(
            _("Sound effects"), "effects_volume", _("Shots, bumps and the clicks of these menus.")
        )
        full_screen = switch_row(
            _("Full screen"),
            settings.full_screen,
            partial(self._set, "full_screen"),
            _("F11 switches at any time. The window can be any size, too."),
        )
        rumble = switch_row(
            _("Rumble"),
            settings.rumble,
            self._set_rumble,
            _("Gamepads that have a motor shake when you take a hit."),
        )
        no_font = missing_font()
        language = choice_row(
            _("Language"),
            {
                AUTO: _("Automatic"),
                ENGLISH: "English",
                CHINESE: "Chinese" if no_font else "简体中文",
            },
            settings.language,
            partial(self._set, "language"),
            _("Automatic follows your system's language.") + f"\n\n{no_font}".rstrip(),
        )
        name = Row(
            _("Your name"),
            self._ask_name,
            settings.player_name or _("Anonymous"),
            note=_("New records are signed with it."),
        )
        controls = Row(
            _("Controls"),
            lambda: self.shell.screens.push(ControlsScreen(self.shell)),
            "▶",
            note=_("See and change the keys of both players, and the gamepad's buttons."),
        )
        access = Row(
            _("Accessibility"),
            lambda: self.shell.screens.push(AccessScreen(self.shell)),
            "▶",
            note=_("Larger text, a steady picture, a slower game, and help with the controls."),
        )
        transfer = Row(
            _("Export and import"),
            self._transfer,
            "▶",
            note=_("Take everything to another computer or browser, or keep a copy."),
        )
        return [
            *(("music", music), ("speaker", effects), ("screen", full_screen)),
            *(("gamepad", rumble), ("globe", language), ("tag", name)),
            *(("hearts", access), ("keyboard", controls), ("trophy", transfer)),
        ]

    def _transfer(self) -> None:
        from shared.app.pages.transfer import TransferDialog

        self.shell.screens.push(TransferDialog(self.shell))

    def _volume_row(self, label: str, setting: str, note: str) -> Row:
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
