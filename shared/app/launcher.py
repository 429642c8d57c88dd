"""The first screen: a card for each mode, playing itself, and who is in the party."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from datetime import date
from functools import partial
from math import pi, sin
from typing import NamedTuple

from resources import palette, sheets
from shared.app.mode_ui import Navigator, Preview
from shared.app.party.joining import draw_chip, join_hint, portrait
from shared.desktop.actions import ARROWS, Action, Pointer, Press
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas, remembered
from shared.mode import Mode
from shared.rules.geometry import Rect
from shared.storage.daily import DailyLog
from shared.storage.profile import Profile
from shared.storage.replays import CUP
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu_screens import Confirm
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

_CARDS_SHOWN = 3
_CARD = Rect(24, 102, 400, 522)
_BENEATH = Rect(24, 50, 1232, 42)
_CARD_PITCH = 416  # px
_PREVIEW_HEIGHT = 352  # px
_CHIPS = tuple(Rect(left, 646, 188, 52) for left in (24, 220, 872, 1068))
_RESTS_AFTER = 10.0  # seconds without input
_RESTING_FRAME = 1 / 25  # seconds between pictures after that
_FURNITURE_LIFE = 0.1  # seconds between two drawings of the cards, buttons and hints
_LOGO = "bumpcade"
_BUMP_EVERY = 3.0  # seconds
_BUMP_LASTS = 0.3  # seconds, for each letter
_BUMP_HEIGHT = 10  # px


class _Button(NamedTuple):
    label: str
    box: Rect
    do: Callable[[], object]
    mode: Mode | None = None


def _window_of(card: Rect) -> Rect:
    return Rect(card.left + 8, card.top - 8 - _PREVIEW_HEIGHT, card.width - 16, _PREVIEW_HEIGHT)


@remembered
def _draw_surround(
    canvas: Canvas, card: Rect, title: str, pitch: str, best: str | None, focused: bool
) -> None:
    """Nothing is painted under the preview: on software rendering every pixel counts."""
    window = _window_of(card)
    canvas.outline(window.inset(-8), palette.INK, 8)
    canvas.outline(window.inset(-6), palette.SLATE, 4)
    widgets.panel(canvas, Rect(card.left, card.bottom, card.width, window.bottom - card.bottom))
    if focused:
        widgets.frame(canvas, card.inset(-2), palette.GOLD, 4)
    heading = Rect(card.left + 18, window.bottom - 46, card.width - 36, 38)
    canvas.text(title, heading, palette.GOLD if focused else palette.WHITE, 3)
    if best:
        canvas.text(_("Best: {score}").format(score=best), heading, palette.MINT, align="right")
    widgets.note(canvas, pitch, Rect(heading.left, heading.bottom - 52, heading.width, 46))


class Launcher(Screen):
    open_to_phones = True
    animated = joinable = True

    def __init__(
        self, shell: Shell, profile: Profile, navigator: Navigator, *, live: bool = True
    ) -> None:
        """`live` is off after an error here, which a preview may have caused."""
        super().__init__(shell)
        self._profile, self._navigator, self._live = profile, navigator, live
        self._modes = list(navigator.modes.values())
        self._party = shell.devices.party
        self.previews: dict[str, Preview] = {}
        self._offers: dict[str, str] = {}
        self._suspended: set[str] = set()
        self._row = self._column = self._first_card = 0
        self._time = self._touched = 0.0
        self._moved: dict[str, float] = {}  # when each preview last moved
        self._pictured: dict[str, float] = {}  # as `_moved`, but a frame behind
        self._streak, self._played_today = 0, False
        self._bests: dict[str, str] = {}

    def _pages(self) -> list[tuple[str, Callable[[], object]]]:
        """The buttons beneath the cards. With the cards, there are at most eight things."""
        daily = f"{'✓' if self._played_today else '★'} " + _("Today's challenge")
        return [
            (_("Continue the Cup") if CUP in self._suspended else _("The Cup"), self._cup),
            (_("Play together"), self._navigator.party),
            (f"{daily} · {self._streak}" if self._streak > 1 else daily, self._challenge),
            (_("Records"), self._navigator.history),
            (_("Settings"), self._settings),
        ]

    def on_show_view(self) -> None:
        self._look_again, self._steered = True, False
        self._touched = self._time

    def point(self, pointer: Pointer) -> None:
        self._touched = self._time

    def on_update(self, seconds: float) -> None:
        """Live games are costly, so on each frame one moves, and the one before it is drawn.

        Left alone, frames come slowly, and all of them move on each.
        """
        self._time += seconds
        self._catch_up()
        self.animated = self._time - self._touched < _RESTS_AFTER
        ids = [mode.id for mode in self._shown_modes() if mode.id in self.previews]
        waiting = sorted((self._moved[id], id) for id in ids)
        if self.animated or (waiting and self._time - waiting[-1][0] >= _RESTING_FRAME):
            before = self._moved.copy()
            for since, id in waiting[:1] if self.animated else waiting:
                self.previews[id].update(self._time - since)
                self._moved[id] = self._time
            self._pictured = before if self.animated else self._moved.copy()
            self.shell.redraw()

    def _catch_up(self) -> None:
        """Waits until the launcher is on top, so that `bumpcade play` pays for no preview."""
        if self._look_again:
            self._look_again = False
            self._look_at_the_records()
            self._look_at_the_offers()
        if self._party.gathered and not self._steered:
            # From the middle card, no way to play either game is over four presses away.
            self._row, self._column, self._first_card = 0, min(1, len(self._modes) - 1), 0
        for mode in self._shown_modes() if self._live else ():
            if mode.id not in self.previews:
                self.previews[mode.id] = self._navigator.ui_of(mode).preview()
                self._moved[mode.id] = self._time

    def _look_at_the_offers(self) -> None:
        for mode in self._modes if self._live else ():
            offer = self._navigator.ui_of(mode).offer()
            if offer != self._offers.get(mode.id):
                self._offers[mode.id] = offer
                self.previews.pop(mode.id, None)

    def _look_at_the_records(self) -> None:
        records = self._profile.records
        log = DailyLog(records, self._modes)
        self._streak, self._played_today = log.streak(date.today()), log.played(date.today())
        self._suspended = {*filter(self._profile.replays.suspended, [*self._navigator.modes, CUP])}
        self._bests = {
            mode.id: mode.describe_score(best.score)
            for mode in self._modes
            if (best := records.best(mode.id))
        }

    @property
    def focused(self) -> _Button:
        return self._buttons()[self._row][self._column]

    def hints(self) -> list[Hint]:
        leave = Hint(_("Quit"), self._ask_to_quit, Action.BACK)
        return [
            Hint(_("Choose"), ways=ARROWS),
            Hint(_("Select"), self._confirm, Action.CONFIRM),
            Hint(_("The Cup"), self._cup, key="c", button="start", hidden=not self._party.gathered),
            join_hint(self.shell),
            Hint(_("Full screen"), self.shell.toggle_full_screen, key="f11"),
            *([leave] if self.shell.window.support.can_quit else []),
        ]

    def press(self, press: Press) -> bool:
        self._touched = self._time
        self._catch_up()
        rows, actions = self._buttons(), press.actions
        if step := press.across:
            self._focus(self._row, (self._column + step) % len(rows[self._row]))
        elif actions & {Action.UP, Action.DOWN}:
            x, other = self.focused.box.centre[0], rows[1 - self._row]
            nearest = min(other, key=lambda button: abs(button.box.centre[0] - x))
            self._focus(1 - self._row, other.index(nearest))
        else:
            return super().press(press)
        return True

    def draw(self, canvas: Canvas) -> None:
        if self.shell.screens.top is self:
            self._catch_up()
        canvas.kept(self._version("furniture"), partial(self._draw_furniture, canvas))
        self._draw_logo(canvas)
        for mode in self._shown_modes():
            if preview := self.previews.get(mode.id):
                window = _window_of(self._card(mode))
                with canvas.zoomed((0, 0), 1, clip=window):
                    version = id(preview), self._pictured.get(mode.id)
                    canvas.kept(version, partial(preview.draw, canvas, window))

    def draw_hints(self, canvas: Canvas) -> None:
        canvas.kept(self._version("hints"), partial(super().draw_hints, canvas))

    def _version(self, part: str) -> Hashable:
        """The focus shows at once. Anything else waits for a turn of the last, lightest preview."""
        turn = self._pictured.get(self._shown_modes()[-1].id, self._time)
        focus = self._row, self._column, self._first_card
        return self, part, focus, turn // _FURNITURE_LIFE

    def _draw_furniture(self, canvas: Canvas) -> None:
        widgets.backdrop(canvas)
        self._draw_party(canvas)
        shown = self._shown_modes()
        for row, buttons in enumerate(self._buttons()):
            for column, button in enumerate(buttons):
                focused = (row, column) == (self._row, self._column)
                if button.mode and button.mode in shown:
                    self._draw_card(canvas, button.mode, focused)
                    self._offer(canvas, self._card(button.mode), row, column)
                if button.mode in (None, *shown):
                    widgets.button(canvas, button.box, button.label, focused=focused)
                    self._offer(canvas, button.box, row, column)
        for arrow, x, step in (("◀", 0, -1), ("▶", 1256, _CARDS_SHOWN)):
            if 0 <= (beyond := self._first_card + step) < len(self._modes):
                edge = Rect(x, _CARD.bottom, 24, _CARD.height)
                canvas.text(arrow, edge, palette.GOLD, align="centre")
                canvas.hotspot(edge, partial(self._focus, 0, beyond))

    def _draw_party(self, canvas: Canvas) -> None:
        """Someone who is playing alone sees none of it."""
        if any(member.device or member.bot for member in self._party.members):
            uis = [self._navigator.ui_of(mode) for mode in self._modes if self._live]
            for member in self._party.members:
                box = _CHIPS[member.place]
                draw_chip(canvas, box, self._party, member, portrait(member, uis))
                canvas.hotspot(box, self._navigator.party)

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
        card, best = self._card(mode), self._bests.get(mode.id)
        _draw_surround(canvas, card, _(mode.title), _(mode.pitch), best, focused)

    def _shown_modes(self) -> list[Mode]:
        return self._modes[self._first_card : self._first_card + _CARDS_SHOWN]

    def _card(self, mode: Mode) -> Rect:
        return _CARD.moved((self._modes.index(mode) - self._first_card) * _CARD_PITCH, 0)

    def _buttons(self) -> tuple[list[_Button], list[_Button]]:
        on_cards = []
        for mode in self._modes:
            card, offer = self._card(mode), self._offers.get(mode.id)
            label = f"▶ {offer}" if offer else _("Play")
            if mode.id in self._suspended and not self._party.gathered:
                label = _("Continue")
            box = Rect(card.left + 16, card.bottom + 14, card.width - 32, 42)
            on_cards.append(_Button(label, box, partial(self._open, mode), mode))
        pages = self._pages()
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
        self._steered = True
        if (row, column) != (self._row, self._column):
            self._row, self._column = row, column
            self.shell.audio.play("ui/move")
        if self.focused.mode:
            self._first_card = max(column - _CARDS_SHOWN + 1, min(self._first_card, column))

    def _confirm(self) -> None:
        self.shell.audio.play("ui/confirm")
        self.focused.do()

    def _ask_to_quit(self) -> None:
        """Backing out of screens one too many times must not close the app."""
        shell = self.shell
        question = Confirm(shell, _("Quit Bumpcade?"), "", _("Quit"), shell.window.quit)
        question.menu.index = 1  # Nothing is lost by it.
        shell.screens.push(question)

    def _open(self, mode: Mode) -> None:
        self._navigator.ui_of(mode).open()

    # These screens are imported when first wanted, to keep the first frame early.

    def _cup(self) -> None:
        from shared.app.cup.at_home import continue_or_start

        continue_or_start(self.shell, self._profile, self._navigator)

    def _challenge(self) -> None:
        from shared.app.challenges import ChallengeScreen

        self.shell.screens.push(ChallengeScreen(self.shell, self._profile.records, self._navigator))

    def _settings(self) -> None:
        from shared.app.pages.settings import SettingsScreen

        self.shell.screens.push(SettingsScreen(self.shell))
