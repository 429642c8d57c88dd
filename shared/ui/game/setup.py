"""The choices before a game. Play has the focus, so the defaults are one press away."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from resources import palette
from shared.geometry import Rect
from shared.i18n import N_, _
from shared.plain import Plain
from shared.run import Run
from shared.seeds import random_seed
from shared.ui import widgets
from shared.ui.canvas import Canvas
from shared.ui.front import GameFront, Preview
from shared.ui.menu import Row, choice_row, switch_row
from shared.ui.menu_screens import MenuScreen
from shared.world import Difficulty, Options

if TYPE_CHECKING:
    from shared.ui.app import App

ALONE, TWO, WITH_BOT = "one", "two", "bot"
_SEATINGS = {ALONE: N_("One player"), TWO: N_("Two players"), WITH_BOT: N_("You and the bot")}
DIFFICULTY_NAMES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.NORMAL: N_("Normal"),
    Difficulty.HARD: N_("Hard"),
}


def _seating(choices: Plain) -> str:
    return choices["players"] if choices.get("players") in _SEATINGS else ALONE


def _difficulty(choices: Plain) -> Difficulty:
    known = choices.get("difficulty") in DIFFICULTY_NAMES
    return Difficulty(choices["difficulty"]) if known else Difficulty.NORMAL


def chosen_run(app: App, front: GameFront, options: Options | None = None) -> Run:
    """A run with the seats and practice switch last chosen; and all else too, with no `options`."""
    choices = app.settings.choices(front.mode.id)
    options = options or front.options(app, choices, common_options(choices))
    run = Run(front.mode, options, bots=[1] if _seating(choices) == WITH_BOT else [])
    run.practice = choices.get("practice") is True
    return run


def common_options(choices: Plain) -> Options:
    return Options(random_seed(), 1 if _seating(choices) == ALONE else 2, _difficulty(choices))


def start_seated(app: App, front: GameFront, run: Run) -> None:
    """Two people with a pad between them first say who holds what."""
    app.settings.save()
    if run.humans > 1 and app.devices.ports.pads:
        from shared.ui.pages.seats import SeatsScreen

        app.push(SeatsScreen(app, front.seat_controls(), partial(front.start, app, run)))
    else:
        if not app.devices.ports.pads:  # Seats taken beside a pad that has gone no longer hold.
            app.devices.seating.taken = [None, None]
        front.start(app, run)


class SetupScreen(MenuScreen):
    animated = True
    LIST = Rect(widgets.BODY.left, widgets.BODY.bottom, 740, widgets.BODY.height)
    ASIDE = Rect(LIST.right + 20, LIST.bottom, 440, LIST.height)

    def __init__(self, app: App, front: GameFront) -> None:
        super().__init__(app)
        self._front = front
        check = partial(app.settings.check_choice, front.mode.id)
        check("players", ALONE, _SEATINGS)
        check("difficulty", Difficulty.NORMAL.value, DIFFICULTY_NAMES)
        check("practice", False)
        self.choices: Plain = app.settings.choices(front.mode.id)
        self._preview: Preview = front.preview(app)

    def title(self) -> str:
        return _(self._front.mode.title)

    def subtitle(self) -> str:
        mode = self._front.mode
        if not (best := self.app.records.best(mode.id, _difficulty(self.choices))):
            return ""
        return _("Best: {score}").format(score=mode.describe_score(best.score))

    def rows(self) -> list[Row]:
        choices, front = self.choices, self._front
        return [
            Row(_("Play"), self._play, note=_(front.mode.pitch)),
            choice_row(
                _("Players"),
                {value: _(name) for value, name in _SEATINGS.items()},
                _seating(choices),
                partial(choices.__setitem__, "players"),
                _("Two can share the keyboard or use gamepads. The bot can take the second seat."),
            ),
            choice_row(
                _("Difficulty"),
                {level.value: _(name) for level, name in DIFFICULTY_NAMES.items()},
                _difficulty(choices).value,
                partial(choices.__setitem__, "difficulty"),
                front.describe_difficulty(_difficulty(choices)),
            ),
            *front.setup_rows(self.app, choices),
            switch_row(
                _("Practice"),
                choices.get("practice") is True,
                partial(choices.__setitem__, "practice"),
                _("Rewind up to 10 seconds, even after dying. Practice runs set no records."),
            ),
            Row(
                _("How to play"),
                partial(front.show_help, self.app),
                note=_("The rules, in pictures."),
            ),
            Row(_("Records"), self._records, note=_("The best ten runs, and their replays.")),
        ]

    def update(self, seconds: float) -> None:
        self._preview.update(seconds)

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        window = Rect(box.centre[0] - 192, box.top - 360, 384, 352)
        widgets.frame(canvas, window.inset(-4), palette.INK, 4)
        self._preview.draw(canvas, window)
        if row := self.menu.focused:
            below = Rect(window.left, box.bottom, window.width, window.bottom - box.bottom - 24)
            canvas.text(row.note, below, palette.MIST, valign="top")

    def closed(self) -> None:
        self.app.settings.save()

    def _play(self) -> None:
        start_seated(self.app, self._front, chosen_run(self.app, self._front))

    def _records(self) -> None:
        from shared.ui.pages.records import RecordsScreen

        self.app.push(RecordsScreen(self.app, self._front.mode.id, _difficulty(self.choices)))
