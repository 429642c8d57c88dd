"""What a variant gives the screens: its field, poster, help, set-up rows and ending."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from down100.rules.kinds import Kind
from down100.rules.tuning import Graded
from down100.rules.world import Down100World
from down100.view import help, platform_looks
from down100.view.characters import Character, LineUp
from down100.view.choices import Choices
from down100.view.ending import Ending, Retries
from down100.view.field import Down100Field
from down100.view.platform_looks import Moment
from down100.view.themes import THEMES, Theme
from shared.app.game.pause import PauseScreen
from shared.app.game_ui import GameUI, Honours
from shared.draw.canvas import Canvas
from shared.plain import Plain
from shared.run import Run
from shared.text.i18n import _
from shared.ui.help import Page
from shared.ui.menu import Row
from shared.ui.shell import Shell
from shared.world import Options

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen


class VariantScreens:
    """These defaults make a whole game of a variant that has only rules."""

    field_type = Down100Field
    ending_type = Ending
    poster_theme = THEMES[0]
    offered_first = False
    """The launcher offers it, on easy, to someone who has never played."""
    difficulty_notes = Graded("", "", "")
    """What each difficulty changes, marked with `N_`."""

    def __init__(self, ui: GameUI) -> None:
        self.ui = ui

    def field(self, shell: Shell, world: Down100World, line_up: LineUp) -> Down100Field:
        return self.field_type(shell, world, line_up)

    def draw_poster(self, canvas: Canvas, theme: Theme, heroes: LineUp) -> None:
        """Draws the picture by which the variant is chosen, 136 x 88 px, over the theme's wall."""
        platform_looks.draw(canvas, Kind.PLAIN, (68, 24), Moment(), theme)
        canvas.picture(heroes[0].picture("cheer_1"), (68, 40))

    def help_pages(self) -> list[Page]:
        return [help.basics()]

    def controls(self) -> list[tuple[Sequence[str], str]]:
        return [(("left", "right"), _("Move"))]

    def check_choices(self, check: Callable[..., object]) -> None:
        """Passes its own stored choices to `check`, as `Choices.check` does."""

    def setup_rows(self, choices: Choices) -> list[Row]:
        """At most two rows, which stand above the hero's."""
        return []

    def more_rows(self, choices: Choices) -> list[Row]:
        return []

    def extras(self, choices: Choices) -> Plain:
        """The `Options.extras` that its rows come to."""
        return {}

    def preview_options(self, usual: Options) -> Options:
        return usual

    def describe_hero(self, hero: Character) -> str:
        return _("Heroes differ in looks alone.")

    def pause_screen(self, game: GameScreen) -> PauseScreen:
        return PauseScreen(game)

    def is_decided(self, run: Run) -> bool:
        """Live play should stop, though the world could go on."""
        return False

    def retries(self, game: GameScreen, usual: Retries) -> Retries:
        return usual

    def finale_is_playing(self, game: GameScreen) -> None:
        """Called on each tick between the end of the run and its result."""

    def keep_progress(self, run: Run) -> None:
        """See `GameUI.keep_progress`."""

    def honours(self) -> list[Honours]:
        return []

    def unlocked(self) -> list[Character]:
        """The heroes that have been won in this variant. Every variant offers them."""
        return []

    def how_to_unlock(self) -> str:
        """A line on how the next of them is won."""
        return ""
