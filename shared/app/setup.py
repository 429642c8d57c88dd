"""The choices before a game. Play has the focus, so the defaults are one press away."""

from __future__ import annotations

from functools import partial

from resources import palette
from shared.app.game_ui import GameUI
from shared.app.mode_ui import Preview
from shared.app.words import DIFFICULTY_NAMES
from shared.draw.canvas import Canvas
from shared.geometry import Rect
from shared.i18n import N_, _
from shared.plain import Plain
from shared.run import Run
from shared.seeds import random_seed
from shared.ui import widgets
from shared.ui.menu import Row, choice_row, switch_row
from shared.ui.menu_screens import MenuScreen
from shared.world import Difficulty, Options

ALONE, TWO, WITH_BOT = "one", "two", "bot"
_SEATINGS = {ALONE: N_("One player"), TWO: N_("Two players"), WITH_BOT: N_("You and the bot")}


def _seating(choices: Plain) -> str:
    return choices["players"] if choices.get("players") in _SEATINGS else ALONE


def _difficulty(choices: Plain) -> Difficulty:
    known = choices.get("difficulty") in DIFFICULTY_NAMES
    return Difficulty(choices["difficulty"]) if known else Difficulty.NORMAL


def chosen_run(ui: GameUI, options: Options | None = None) -> Run:
    """A run with the seats and practice switch last chosen; and all else too, with no `options`."""
    choices = ui.shell.settings.choices(ui.mode.id)
    options = options or ui.options(choices, common_options(choices))
    run = Run(ui.mode, options, bots=[1] if _seating(choices) == WITH_BOT else [])
    run.practice = choices.get("practice") is True
    return run


def common_options(choices: Plain) -> Options:
    return Options(random_seed(), 1 if _seating(choices) == ALONE else 2, _difficulty(choices))


def start_seated(ui: GameUI, run: Run) -> None:
    """Two people with a pad between them first say who holds what."""
    shell = ui.shell
    shell.settings.save()
    if run.humans > 1 and shell.devices.ports.pads:
        from shared.app.pages.seats import SeatsScreen

        shell.screens.push(
            SeatsScreen(
                shell, ui.seat_controls(ui.mode.variant_id(run.options)), partial(ui.start, run)
            )
        )
    else:
        if not shell.devices.ports.pads:  # Seats taken beside a pad that has gone no longer hold.
            shell.devices.seating.taken = [None, None]
        ui.start(run)


class SetupScreen(MenuScreen):
    animated = True
    LIST = Rect(widgets.BODY.left, widgets.BODY.bottom, 740, widgets.BODY.height)
    ASIDE = Rect(LIST.right + 20, LIST.bottom, 440, LIST.height)

    def __init__(self, ui: GameUI) -> None:
        shell = ui.shell
        super().__init__(shell)
        self._ui = ui
        check = partial(shell.settings.check_choice, ui.mode.id)
        check("players", ALONE, _SEATINGS)
        check("difficulty", Difficulty.NORMAL.value, DIFFICULTY_NAMES)
        check("practice", False)
        self.choices: Plain = shell.settings.choices(ui.mode.id)
        self._preview: Preview = ui.preview()

    def title(self) -> str:
        return _(self._ui.mode.title)

    def subtitle(self) -> str:
        mode = self._ui.mode
        if not (best := self._ui.profile.records.best(mode.id, _difficulty(self.choices))):
            return ""
        return _("Best: {score}").format(score=mode.describe_score(best.score))

    def rows(self) -> list[Row]:
        choices, ui = self.choices, self._ui
        return [
            Row(_("Play"), self._play, note=_(ui.mode.pitch)),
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
                ui.describe_difficulty(_difficulty(choices), ui.chosen_variant()),
            ),
            *ui.setup_rows(choices),
            *ui.more_rows(choices),
            switch_row(
                _("Practice"),
                choices.get("practice") is True,
                partial(choices.__setitem__, "practice"),
                _("Rewind up to 10 seconds, even after dying. Practice runs set no records."),
            ),
            Row(
                _("How to play"),
                partial(ui.show_help, ui.chosen_variant()),
                note=_("The rules, in pictures."),
            ),
            Row(_("Records"), self._records, note=_("The best ten runs, and their replays.")),
        ]

    def on_update(self, seconds: float) -> None:
        self._preview.update(seconds)

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        window = Rect(box.centre[0] - 192, box.top - 360, 384, 352)
        widgets.frame(canvas, window.inset(-4), palette.INK, 4)
        self._preview.draw(canvas, window)
        if row := self.menu.focused:
            below = Rect(window.left, box.bottom, window.width, window.bottom - box.bottom - 24)
            canvas.text(row.note, below, palette.MIST, valign="top")

    def closed(self) -> None:
        self.shell.settings.save()

    def _play(self) -> None:
        start_seated(self._ui, chosen_run(self._ui))

    def _records(self) -> None:
        self._ui.navigator.records(self._ui.mode.id, common_options(self.choices))
