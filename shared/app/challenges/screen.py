"""Today's challenge: its two runs, the streak, the calendar, and a friend's code."""

from datetime import date
from functools import partial

from resources import palette
from shared.app.challenges.calendar import draw_month
from shared.app.game_ui import game_ui_of
from shared.app.mode_ui import Navigator
from shared.app.setup import run_with, start_seated
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.players.seats import Seat
from shared.profile import challenge
from shared.profile.daily import DailyLog, daily_options, mark_as_daily
from shared.profile.links import site
from shared.rules.geometry import Rect
from shared.storage.records import Records
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import MenuScreen, Message
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen

_PICTURE = Rect(60, 80, 272, 176)
_LONGEST_LINE = 200  # letters of a pasted line that holds a code


class ChallengeScreen(MenuScreen):
    open_to_phones = True

    def __init__(self, shell: Shell, records: Records, navigator: Navigator) -> None:
        super().__init__(shell)
        self._navigator = navigator
        self._log = DailyLog(records, navigator.modes.values())
        self._today = date.today()
        self._months_back = 0

    def on_update(self, seconds: float) -> None:
        if date.today() != self._today:
            self._today = date.today()
            self.shell.redraw()

    def title(self) -> str:
        return _("Today's challenge")

    def subtitle(self) -> str:
        return self._today.isoformat()

    def rows(self) -> list[Row]:
        note = _("The same run for everyone today. Try as often as you like: your best counts.")
        return [
            *(
                Row(_(game.title), partial(self._play, game), self._best(game) or "—", note=note)
                for game in self._log.games
            ),
            Row(
                _("Share today's result"),
                self._share,
                note=_("Copies a line of text with your best scores and your streak."),
                enabled=self._log.played(self._today),
                for_phones=False,
            ),
            Row(
                _("Enter a code"),
                partial(self._ask_code, ""),
                note=_("Play the very run that a friend did. Each result has its code."),
            ),
            Row(
                _("Calendar"),
                value=f"{self._month:%Y-%m}",
                change=self._turn_month,
                note=_("The days on which you played."),
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        words = Rect(_PICTURE.right + 20, _PICTURE.bottom, 290, _PICTURE.height + 60)
        if self.menu.index < len(self._log.games):
            game = self._log.games[self.menu.index]
            variant = game.variants()[game.daily_variant or ""]
            heading = Rect(_PICTURE.left, _PICTURE.top + 14, _PICTURE.width, 46)
            canvas.text(_(variant.title), heading, palette.GOLD, 3, valign="top")
            widgets.frame(canvas, _PICTURE.inset(-4), palette.INK, 4)
            with canvas.zoomed((0, 0), 1, clip=_PICTURE):
                game_ui_of(self._navigator, game).draw_variant(canvas, variant.id, _PICTURE)
        else:
            canvas.picture("pages/challenge", _PICTURE.moved(0, 30).centre, 8)
        widgets.note(canvas, self.menu.focused.note if self.menu.focused else "", words)

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        streak = self._log.streak(self._today)
        head = Rect(box.left + 84, box.top - 84, box.width - 84, 84)
        flame = "pages/flame" if self._log.played(self._today) else "pages/flame_out"
        canvas.picture(flame, (box.left + 36, head.centre[1]), 5)
        canvas.text(_streak_words(streak), head.inset(0, 4), palette.GOLD, 4, valign="top")
        if self._log.played(self._today):
            advice = _("A new challenge comes at midnight.")
        else:
            advice = _("Play today to keep it going.") if streak else _("Play today to start one.")
        canvas.text(advice, head.inset(0, 4), palette.ASH, valign="bottom")
        month = Rect(box.left, box.bottom, box.width, box.height - 104)
        draw_month(canvas, month, self._log, self._month, self._today)

    @property
    def _month(self) -> date:
        year, month = divmod(self._today.year * 12 + self._today.month - 1 - self._months_back, 12)
        return date(year, month + 1, 1)

    def _turn_month(self, step: int) -> None:
        self._months_back = min(max(0, self._months_back - step), 12 * 50)

    def _best(self, game: Mode) -> str:
        best = self._log.best(game, self._today)
        if best is None:
            return ""
        score = game.score_text(daily_options(game, self._today), best)
        assisted = self._log.was_assisted(game, self._today)
        return _("{score} (assisted)").format(score=score) if assisted else score

    def _play(self, game: Mode) -> None:
        ui = game_ui_of(self._navigator, game)
        run = run_with(ui, daily_options(game, self._today))
        if not run.humans:  # The daily is a person's, even in a party of bots.
            run.seat([Seat(self.shell.settings.player_name)])
        mark_as_daily(run, self._today)
        start_seated(ui, run)

    def _share(self) -> None:
        parts = [_("Bumpcade daily {date}").format(date=self._today.isoformat())]
        parts += [f"{_(g.title)}: {best}" for g in self._log.games if (best := self._best(g))]
        line = " · ".join([*parts, _streak_words(self._log.streak(self._today))])
        self.shell.window.set_clipboard_text(f"{line} {site()}".strip())
        self.shell.screens.push(Message(self.shell, _("Copied"), line))

    def _ask_code(self, typed: str) -> None:
        entry = TextEntryScreen(self.shell, _("Challenge code"), typed, self._enter, _LONGEST_LINE)
        self.shell.screens.push(entry)

    def _enter(self, text: str) -> None:
        if not text.strip():
            return
        try:
            play_code(self.shell, self._navigator, text)
        except BumpcadeError as problem:
            self.shell.audio.play("ui/error")
            self._ask_code(text)
            self.shell.notify(str(problem))


def play_code(shell: Shell, navigator: Navigator, text: str) -> None:
    """Raises `BumpcadeError` if the text holds no code that can be played here."""
    mode, options = challenge.read_code(text, navigator.modes.values())
    ui = game_ui_of(navigator, mode)
    run = run_with(ui, options)
    start_seated(ui, run)


def _streak_words(days: int) -> str:
    return _("{days}-day streak").format(days=days) if days else _("No streak yet")
