"""What a mode's view offers the app."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from shared.geometry import Rect
from shared.i18n import _
from shared.mode import Mode
from shared.plain import Plain
from shared.run import Run
from shared.seeds import random_seed
from shared.ui.canvas import Canvas
from shared.ui.field import FieldView, Hud
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.world import Difficulty, Options, Status, World

if TYPE_CHECKING:
    from shared.ui.app import App
    from shared.ui.game.screen import GameScreen


class Preview(Protocol):
    """A mode playing itself, in silence."""

    def update(self, seconds: float) -> None: ...

    def draw(self, canvas: Canvas, box: Rect) -> None:
        """Fill the box, which is about 384 x 352, and stay inside it."""


class Front(ABC):
    def __init__(self, mode: Mode) -> None:
        self.mode = mode

    @abstractmethod
    def open(self, app: App) -> None:
        """Chosen in the launcher: push the mode's first screen."""

    @abstractmethod
    def play(self, app: App, options: Options) -> None:
        """Straight into play, as `bumpcade play` asks."""

    @abstractmethod
    def preview(self, app: App) -> Preview: ...

    @abstractmethod
    def draw_world(self, app: App, world: World, canvas: Canvas) -> None:
        """One whole frame of this world, for `sim --screenshot`."""

    def open_file(self, app: App, path: Path) -> bool:
        """A file was dropped on the window. False if it is not this mode's."""
        return False


class GameFront(Front):
    """A game. Set-up, pause, X-ray, rewind, saving, records and replays come with it."""

    music: str | None = None
    linger = 60
    """Ticks for which the field's effects play on between the world's end and `ended`."""
    preview_head_start = 0
    """Ticks that a preview plays unseen, with its seats idle, so as to open in mid-action."""

    @abstractmethod
    def field(self, app: App, world: Any) -> FieldView[Any]: ...

    def help(self, app: App) -> Screen | None:
        """How to play."""
        return None

    def describe_difficulty(self, difficulty: Difficulty) -> str:
        """What it changes, for the set-up screen."""
        return ""

    def seat_controls(self) -> Sequence[tuple[Sequence[str], str]]:
        """Which of `commands.CONTROLS` the game uses, each group with what it does."""
        return [(("up", "left", "down", "right"), _("Move")), (("fire",), _("Fire"))]

    def setup_rows(self, app: App, choices: Plain) -> list[Row]:
        """The game's own rows on the set-up screen. What they put in `choices` is remembered.

        `choices` comes from a file that people edit, so trust none of its values.
        """
        return []

    def options(self, app: App, choices: Plain, common: Options) -> Options:
        """Adds those choices to `common`, which has players, difficulty and a random seed."""
        return common

    def retry_options(self, app: App, run: Run) -> Options:
        return run.options

    def preview_options(self) -> Options:
        return Options(seed=random_seed())

    def began(self, game: GameScreen) -> None:
        """A world is on screen, before its first tick: the moment to push an intro."""

    def is_over(self, run: Run) -> bool:
        """Whether live play should stop, which may be before the world does."""
        return run.world.status is not Status.PLAYING

    def ended(self, game: GameScreen) -> None:
        """The run is over. Push an `EndScreen`, or something that calls `game.go_on`.

        It is called on every tick until something has been pushed.
        """
        from shared.ui.game.end import EndScreen

        won = game.run.world.status is Status.WON
        game.app.push(EndScreen(game, _("You win!") if won else _("Game over")))

    def ghost_race(self, app: App, replay: Any) -> Callable[[], object] | None:
        """What starts a race against this replay's ghost, if the game has ghosts."""
        return None

    def open(self, app: App) -> None:
        from shared.ui.game.setup import SetupScreen

        app.push(SetupScreen(app, self))

    def show_help(self, app: App) -> None:
        if page := self.help(app):
            app.push(page)

    def play(self, app: App, options: Options) -> None:
        self.start(app, Run(self.mode, options))

    def start(self, app: App, run: Run, *, paused: bool = False) -> GameScreen:
        """Pushes a game screen for a new, resumed or taken-over run."""
        from shared.ui.game.screen import GameScreen

        game = GameScreen(app, self, run)
        app.push(game)
        game.begin(paused=paused)
        return game

    def preview(self, app: App) -> Preview:
        from shared.ui.game.preview import BotPreview

        return BotPreview(app, self)

    def draw_world(self, app: App, world: World, canvas: Canvas) -> None:
        field = self.field(app, world)
        field.silent = True
        field.show(world)
        field.draw(canvas, 1.0, Hud())
