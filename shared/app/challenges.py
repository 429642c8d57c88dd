"""Today's challenge: its two runs, the streak, the calendar, and a friend's code."""

from calendar import Calendar
from datetime import date
from functools import partial

from resources import palette
from shared.app.game import share
from shared.app.game_ui import game_ui_of
from shared.app.mode_ui import Navigator
from shared.app.setup import run_with, start_seated
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.party.seats import Seat
from shared.rules.geometry import Rect
from shared.storage import challenge
from shared.storage.daily import DailyLog, daily_options, mark_as_daily
from shared.storage.links import site
from shared.storage.records import Records
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import Confirm, MenuScreen
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen

_PICTURE = Rect(60, 80, 272, 176)
_LONGEST_LINE = 500  # letters of a pasted message that holds a code

_HEAD = 30  # px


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
        note = _("The same run for everyone today. Your best try counts.")
        return [
            *(
                Row(_(game.title), partial(self._play, game), self._best(game) or "—", note=note)
                for game in self._log.games
            ),
            Row(
                _("Share today's result"),
                self._share,
                note=_("Copies your best scores, a strip of emoji for each, and your streak."),
                enabled=self._log.played(self._today),
                for_phones=False,
            ),
            Row(
                _("Enter a code"),
                partial(self._ask_code, ""),
                note=_("Play the very run that a friend did, and beat their score."),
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
        note = self.menu.focused.note if self.menu.focused else ""
        if self.menu.index < len(self._log.games):
            game = self._log.games[self.menu.index]
            ui, options = game_ui_of(self._navigator, game), daily_options(game, self._today)
            variant = game.variants()[game.daily_variant or ""]
            twist = variant.twist_of(options)
            heading = Rect(_PICTURE.left, _PICTURE.top + 14, words.right - _PICTURE.left, 46)
            title = " · ".join(_(each.title) for each in (variant, twist) if each)
            canvas.text(title, heading, palette.GOLD, 3, valign="top", shorten=True)
            widgets.frame(canvas, _PICTURE.inset(-4), palette.INK, 4)
            with canvas.zoomed((0, 0), 1, clip=_PICTURE):
                if twist:
                    ui.draw_twist(canvas, variant.id, options.extras["twist"], _PICTURE)
                else:
                    ui.draw_variant(canvas, variant.id, _PICTURE)
            words = Rect(words.left, words.bottom, words.width, _PICTURE.height)
            note = f"{_(twist.line)}\n\n{note}" if twist else note
        else:
            canvas.picture("pages/challenge", _PICTURE.moved(0, 30).centre, 8)
        widgets.note(canvas, note, words)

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
        return share.score_words(score, assisted=self._log.was_assisted(game, self._today))

    def _play(self, game: Mode) -> None:
        ui = game_ui_of(self._navigator, game)
        run = run_with(ui, daily_options(game, self._today))
        if not run.humans:  # The daily is a person's, even in a party of bots.
            run.seat([Seat(self.shell.settings.player_name)])
        mark_as_daily(run, self._today)
        start_seated(ui, run)

    def _share(self) -> None:
        log, day = self._log, self._today
        lines = [f"{share.daily_heading(day)} · {_streak_words(log.streak(day))}"]
        for game in log.games:
            if best := self._best(game):
                lines += share.daily_lines(game, day, best, log.strip(game, day))
        share.copy(self.shell, [*lines, site()])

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
    mode, options, target, same_rules = challenge.read_code(text, navigator.modes.values())
    ui = game_ui_of(navigator, mode)
    run = run_with(ui, options)
    if mode.daily_variant and options == daily_options(mode, date.today()):
        mark_as_daily(run, date.today())
    if same_rules:
        if target:
            challenge.aim_at(run, target)
        start_seated(ui, run)
        return
    words = _(
        "This code is from another version of Bumpcade, in which {game} plays differently. "
        "You can play its seed, but it will not be your friend's run."
    ).format(game=_((mode.variant(options) or mode).title))
    play = partial(start_seated, ui, run)
    shell.screens.push(Confirm(shell, _("The rules have changed"), words, _("Play anyway"), play))


def _streak_words(days: int) -> str:
    return _("{days}-day streak").format(days=days) if days else _("No streak yet")


def draw_month(canvas: Canvas, box: Rect, log: DailyLog, month: date, today: date) -> None:
    """Each day has a mark for each game that was played on it."""
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    width, height = box.width // 7, (box.height - _HEAD) // len(weeks)
    for column, name in enumerate(_("Mo Tu We Th Fr Sa Su").split()):
        head = Rect(box.left + column * width, box.top - _HEAD, width, _HEAD - 6)
        canvas.text(name, head, palette.ASH, align="centre")
    for row, week in enumerate(weeks):
        for column, day in enumerate(week):
            if day.month == month.month:
                bottom = box.top - _HEAD - (row + 1) * height
                cell = Rect(box.left + column * width, bottom, width, height).inset(2)
                _draw_day(canvas, cell, log, day, today)


def _draw_day(canvas: Canvas, cell: Rect, log: DailyLog, day: date, today: date) -> None:
    played = log.played(day)
    widgets.plate(canvas, cell, palette.PINE if played else palette.NIGHT)
    if day == today:
        widgets.frame(canvas, cell, palette.GOLD)
    colour = palette.STONE if day > today else palette.WHITE if played else palette.ASH
    canvas.label(str(day.day), (cell.left + 7, cell.top - 14), colour, align="left")
    for place, game in enumerate(log.games[:2]):
        if log.best(game, day) is not None:
            at = (cell.right - 38 + 24 * place, cell.bottom + 14)
            canvas.picture(f"pages/daily_{place + 1}", at, 2)
