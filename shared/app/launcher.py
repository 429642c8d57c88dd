"""The first screen: a card for each mode, playing itself."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from math import pi, sin

from resources import palette, sheets
from shared.app.mode_ui import Navigator, Preview
from shared.desktop.actions import Action, Press
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas
from shared.mode import Mode
from shared.profile import Profile
from shared.profile.daily import DailyLog
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

_CARDS_SHOWN = 3
_CARD = Rect(24, 102, 400, 522)
_BENEATH = Rect(24, 50, 1232, 42)
_CARD_PITCH = 416  # px
_PREVIEW_HEIGHT = 352  # px
_LOGO = "bumpcade"
_BUMP_EVERY = 3.0  # seconds
_BUMP_LASTS = 0.3  # seconds, for each letter
_BUMP_HEIGHT = 10  # px


@dataclass(frozen=True)
class _Button:
    label: str
    box: Rect
    do: Callable[[], object]
    mode: Mode | None = None


class Launcher(Screen):
    animated = True

    def __init__(
        self, shell: Shell, profile: Profile, navigator: Navigator, *, live: bool = True
    ) -> None:
        """`live` is off after an error here, which a preview may have caused."""
        super().__init__(shell)
        self._profile, self._navigator, self._live = profile, navigator, live
        self._modes = list(navigator.modes.values())
        self.previews: dict[str, Preview] = {}
        self._suspended: set[str] | None = None
        self._row = self._column = self._first_card = 0
        self._time = 0.0
        self._streak, self._played_today = 0, False
        self._bests: dict[str, str] = {}

    def on_show_view(self) -> None:
        self._look_again = True

    def on_update(self, seconds: float) -> None:
        self._time += seconds
        if self._look_again:
            self._look_again = False
            self._find_suspended_games()
            self._look_at_the_records()
        for mode in self._shown_modes() if self._live else ():
            if mode.id not in self.previews:
                self.previews[mode.id] = self._navigator.ui_of(mode).preview()
                break  # one a frame, so that the launcher answers while they load
            self.previews[mode.id].update(seconds)

    def _find_suspended_games(self) -> None:
        mode = self.focused.mode
        self._suspended = {m.id for m in self._modes if self._profile.replays.suspended(m.id)}
        if mode:
            self._column = [button.mode for button in self._buttons()[0]].index(mode)

    def _look_at_the_records(self) -> None:
        records = self._profile.records
        log = DailyLog(records, self._modes)
        self._streak, self._played_today = log.streak(date.today()), log.played(date.today())
        self._bests = {
            mode.id: mode.describe_score(best.score)
            for mode in self._modes
            if (best := records.best(mode.id))
        }

    @property
    def _daily_label(self) -> str:
        label = f"{'✓' if self._played_today else '★'} " + _("Today's challenge")
        return f"{label} · {self._streak}" if self._streak > 1 else label

    @property
    def focused(self) -> _Button:
        row = self._buttons()[self._row]
        return row[min(self._column, len(row) - 1)]

    def hints(self) -> list[Hint]:
        arrows = (Action.LEFT, Action.UP, Action.DOWN, Action.RIGHT)
        on_quit = self.focused.do == self.shell.window.quit
        return [
            Hint(_("Choose"), caps=[self.shell.devices.prompt(action) for action in arrows]),
            Hint(_("Quit") if on_quit else _("Select"), self._confirm, Action.CONFIRM),
            Hint(_("Full screen"), self.shell.toggle_full_screen, key="f11"),
            Hint(_("Quit"), self._toward_quit, Action.BACK, hidden=on_quit),
        ]

    def press(self, press: Press) -> bool:
        rows, actions = self._buttons(), press.actions
        if step := (Action.RIGHT in actions) - (Action.LEFT in actions):
            self._focus(self._row, (self._column + step) % len(rows[self._row]))
        elif actions & {Action.UP, Action.DOWN}:
            x, other = self.focused.box.centre[0], rows[1 - self._row]
            nearest = min(other, key=lambda button: abs(button.box.centre[0] - x))
            self._focus(1 - self._row, other.index(nearest))
        else:
            return super().press(press)
        return True

    def draw(self, canvas: Canvas) -> None:
        widgets.backdrop(canvas)
        self._draw_logo(canvas)
        rows, focused_mode = self._buttons(), self.focused.mode
        for mode in self._shown_modes():
            self._draw_card(canvas, mode, mode is focused_mode)
            first = [button.mode for button in rows[0]].index(mode)
            self._offer(canvas, self._card(mode), 0, first)
        for row, buttons in enumerate(rows):
            for column, button in enumerate(buttons):
                if button.mode in (None, *self._shown_modes()):
                    focused = (row, column) == (self._row, self._column)
                    widgets.button(canvas, button.box, button.label, focused=focused)
                    self._offer(canvas, button.box, row, column)
        for more, arrow, x, beyond in (
            (self._first_card > 0, "◀", 0, self._first_card - 1),
            (
                self._shown_modes()[-1] is not self._modes[-1],
                "▶",
                1256,
                self._first_card + _CARDS_SHOWN,
            ),
        ):
            if more:
                edge = Rect(x, _CARD.bottom, 24, _CARD.height)
                canvas.text(arrow, edge, palette.GOLD, align="centre")
                column = [button.mode for button in rows[0]].index(self._modes[beyond])
                canvas.hotspot(edge, partial(self._focus, 0, column))

    def _draw_logo(self, canvas: Canvas) -> None:
        """A bump runs along the letters, as through a Newton's cradle."""
        widths = [4 * (sheets.picture(f"ui/logo_{letter}").width - 1) for letter in _LOGO]
        x = (SCREEN.width - sum(widths)) / 2
        for number, (letter, width) in enumerate(zip(_LOGO, widths, strict=True)):
            phase = (self._time % _BUMP_EVERY - 1) / _BUMP_LASTS - number / 4
            lift = _BUMP_HEIGHT * sin(pi * phase) if 0 < phase < 1 else 0
            canvas.picture(f"ui/logo_{letter}", (x + width / 2, 671 + lift), 4)
            x += width

    def _draw_card(self, canvas: Canvas, mode: Mode, focused: bool) -> None:
        card = self._card(mode)
        window = Rect(
            card.left + 8, card.top - 8 - _PREVIEW_HEIGHT, card.width - 16, _PREVIEW_HEIGHT
        )
        # Nothing is painted under a preview: on software rendering every pixel counts.
        canvas.outline(window.inset(-8), palette.INK, 8)
        canvas.outline(window.inset(-6), palette.SLATE, 4)
        widgets.panel(canvas, Rect(card.left, card.bottom, card.width, window.bottom - card.bottom))
        if focused:
            widgets.frame(canvas, card.inset(-2), palette.GOLD, 4)
        if preview := self.previews.get(mode.id):
            with canvas.zoomed((0, 0), 1, clip=window):
                preview.draw(canvas, window)
        heading = Rect(card.left + 18, window.bottom - 46, card.width - 36, 38)
        canvas.text(_(mode.title), heading, palette.GOLD if focused else palette.WHITE, 3)
        if best := self._bests.get(mode.id):
            words = _("Best: {score}").format(score=best)
            canvas.text(words, heading, palette.MINT, align="right")
        pitch = Rect(heading.left, heading.bottom - 52, heading.width, 46)
        widgets.note(canvas, _(mode.pitch), pitch)

    def _shown_modes(self) -> list[Mode]:
        return self._modes[self._first_card : self._first_card + _CARDS_SHOWN]

    def _card(self, mode: Mode) -> Rect:
        return _CARD.moved((self._modes.index(mode) - self._first_card) * _CARD_PITCH, 0)

    def _buttons(self) -> tuple[list[_Button], list[_Button]]:
        on_cards = []
        for mode in self._modes:
            card, choices = self._card(mode), [(_("Play"), self._open)]
            if mode.id in (self._suspended or ()):
                choices = [(_("Continue"), self._continue), (_("New game"), self._open)]
            width = (card.width - 24) / len(choices)
            for place, (label, do) in enumerate(choices):
                box = Rect(card.left + 16 + place * width, card.bottom + 14, width - 8, 42)
                on_cards.append(_Button(label, box, partial(do, mode), mode))
        pages = (
            (self._daily_label, self._challenge),
            (_("Play together"), self._rooms),
            (_("Records"), self._records),
            (_("Medals"), self._medals),
            (_("Replays"), self._replays),
            (_("Settings"), self._settings),
            (_("Quit"), self.shell.window.quit),
        )
        size = 3 if self.shell.settings.large_text else 2
        widths = [typeset.width(label, size) for label, _do in pages]
        margin = (_BENEATH.width + 8 - sum(widths)) // len(pages)
        beneath, left = [], _BENEATH.left
        for (label, go), words in zip(pages, widths, strict=True):
            box = Rect(left, _BENEATH.bottom, words + margin - 8, _BENEATH.height)
            beneath.append(_Button(label, box, go))
            left = box.right + 8
        return on_cards, beneath

    def _offer(self, canvas: Canvas, box: Rect, row: int, column: int) -> None:
        def click() -> None:
            self._row, self._column = row, column
            self._confirm()

        canvas.hotspot(box, click, partial(self._focus, row, column))

    def _focus(self, row: int, column: int) -> None:
        if (row, column) != (self._row, self._column):
            self._row, self._column = row, column
            self.shell.audio.play("ui/move")
        if mode := self.focused.mode:
            index = self._modes.index(mode)
            self._first_card = max(index - _CARDS_SHOWN + 1, min(self._first_card, index))

    def _confirm(self) -> None:
        self.shell.audio.play("ui/confirm")
        self.focused.do()

    def _toward_quit(self) -> None:
        """Backing out of screens one too many times must not close the app."""
        self._focus(1, len(self._buttons()[1]) - 1)

    def _open(self, mode: Mode) -> None:
        self._navigator.ui_of(mode).open()

    def _continue(self, mode: Mode) -> None:
        from shared.app.game_ui import GameUI
        from shared.app.replays.held_games import continue_game

        self._look_again = True
        if isinstance(ui := self._navigator.ui_of(mode), GameUI):
            continue_game(ui)

    # These screens are imported when first wanted, to keep the first frame early.

    def _records(self) -> None:
        self._navigator.records()

    def _challenge(self) -> None:
        from shared.app.challenges.screen import ChallengeScreen

        self.shell.screens.push(ChallengeScreen(self.shell, self._profile.records, self._navigator))

    def _rooms(self) -> None:
        from shared.app.rooms import open_rooms

        open_rooms(self.shell, self._profile, self._navigator)

    def _medals(self) -> None:
        from shared.app.medals import MedalsScreen

        self.shell.screens.push(MedalsScreen(self.shell, self._navigator))

    def _replays(self) -> None:
        from shared.app.replays.listing import ReplayListScreen

        self.shell.screens.push(ReplayListScreen(self.shell, self._profile, self._navigator))

    def _settings(self) -> None:
        from shared.app.pages.settings import SettingsScreen

        self.shell.screens.push(SettingsScreen(self.shell))
