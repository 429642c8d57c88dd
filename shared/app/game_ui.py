"""What a game's screens offer the app."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from shared.app.game.end import EndScreen
from shared.app.game.pause import PauseScreen
from shared.app.game.preview import BotPreview
from shared.app.game.results import TICKS, lifetime
from shared.app.game.screen import GameScreen
from shared.app.mode_ui import ModeUI, Navigator, Preview
from shared.app.words import DIFFICULTY_NAMES
from shared.commands import Command
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.party.seats import Seat, seat_names
from shared.plain import Plain
from shared.rules.geometry import Rect
from shared.rules.rng import random_seed
from shared.run import Run
from shared.text.i18n import _
from shared.ui.field import FieldView, Hud
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import Difficulty, Options, Status, World


class Honour(NamedTuple):
    """A medal or an unlock. Its words are already translated."""

    name: str
    how: str
    """How it is won."""
    picture: str
    """The name of its picture, which is at most 32 x 32 px."""
    won: bool


class Honours(NamedTuple):
    heading: str
    items: Sequence[Honour]


class GameUI(ModeUI):
    """A game. Set-up, pause, X-ray, rewind, saving, records and replays come with it."""

    music: str | None = None
    linger = 60
    """Ticks for which the field's effects play on between the world's end and `ended`."""
    preview_head_start = 0
    """Ticks that a preview plays unseen, with its seats idle, so as to open in mid-action."""
    preview_hold = 1
    """Ticks for which a preview's bots hold each command. More spares a slow machine."""
    counted: Mapping[str, str] = MappingProxyType({})
    """For the lifetime figures: a label for each type of event that counts for its seat."""
    counted_for_all: ClassVar[frozenset[str]] = frozenset()
    """The events that count even with no seat. Any other event with no seat is an enemy's."""

    @abstractmethod
    def field(self, shell: Shell, world: Any) -> FieldView[Any]: ...

    def help(self, variant: str) -> Screen | None:
        """How to play."""
        return None

    def draw_variant(self, canvas: Canvas, variant: str, box: Rect) -> None:
        """Draws this way to play's poster, in a box of 272 x 176. The default is its first tick."""
        if variant not in self._posters:
            self._posters[variant] = self._still(self.mode.create(self.preview_options(variant)))
        field = self._posters[variant]
        width, height = field.size
        zoom = max(box.width / width, box.height / height)
        place = Rect.around(*box.centre, width * zoom, height * zoom)
        with canvas.zoomed((place.left, place.bottom), zoom, clip=box):
            field.draw_field(canvas, 1.0)

    def draw_twist(self, canvas: Canvas, variant: str, twist: str, box: Rect) -> None:
        """Draws the picture that explains a twist, in a box of a poster's size."""
        self.draw_variant(canvas, variant, box)

    @cached_property
    def _posters(self) -> dict[str, FieldView[Any]]:
        return {}

    def music_of(self, world: Any) -> str | None:
        """The tune for live play and replays, which may change with the zone or a boss."""
        return self.music

    def auto_fire(self, observation: Any, command: Command) -> bool:
        """Whether a player who has auto-fire on should fire along with this command."""
        return False

    def honours(self) -> list[Honours]:
        """Its medals and unlocks, for the page that lists them."""
        return []

    def keep_progress(self, run: Run) -> None:
        """Stores the medals, checkpoints and cleared stages that the run has earned so far.

        A room calls it after each confirmed tick, and may call it twice for one.
        """

    def chosen_variant(self) -> str:
        """The id of the variant that was last chosen in the set-up."""
        variants = self.mode.variants()
        chosen = self.shell.settings.choices(self.mode.id).get("variant")
        return str(chosen) if chosen in variants else next(iter(variants), "")

    def first_choices(self) -> Mapping[str, str]:
        """What the set-up offers someone who has never played, where that is not its default."""
        return {}

    def offer(self) -> str:
        choices, records = self.shell.settings.choices(self.mode.id), self.profile.records
        if not (choices or lifetime(records, self.mode.id, TICKS) or records.best(self.mode.id)):
            choices.update(self.first_choices())
        variants = self.mode.variants()
        level = DIFFICULTY_NAMES[chosen_difficulty(choices)]
        return f"{_(variants[self.chosen_variant()].title)} · {_(level)}" * (len(variants) > 1)

    def describe_difficulty(self, difficulty: Difficulty, variant: str) -> str:
        """What it changes, for the set-up screen."""
        return ""

    def seat_controls(self, variant: str) -> Sequence[tuple[Sequence[str], str]]:
        """Which of `commands.CONTROLS` the game uses, each group with what it does."""
        return [(("up", "left", "down", "right"), _("Move")), (("fire",), _("Fire"))]

    def setup_rows(self, choices: Plain) -> list[Row]:
        """At most three rows for `chosen_variant`. What they put in `choices` is remembered.

        `choices` comes from a file that people edit, so trust none of its values.
        """
        return []

    def more_rows(self, choices: Plain) -> list[Row]:
        """Rows like `setup_rows`, for the rare options that are one level down."""
        return []

    def options(self, choices: Plain, common: Options) -> Options:
        """Adds those choices to `common`, which has players, difficulty, variant and seed."""
        return common

    def retry_options(self, run: Run) -> Options:
        return run.options

    def preview_options(self, variant: str) -> Options:
        """A good game for the launcher's card to show."""
        players = self.mode.variants()[variant].players[0]
        return Options(random_seed(), players, extras=self.mode.with_variant({}, variant))

    def began(self, game: GameScreen) -> None:
        """A world is on screen, before its first tick: the moment to push an intro."""

    def ticked(self, run: Run) -> None:
        """A run at this machine has had a tick: the moment to keep what is earned in mid-play."""

    def paused(self, game: GameScreen) -> None:
        self.shell.screens.push(PauseScreen(game))

    def resumed(self, game: GameScreen) -> None:
        """The pause is over: the moment to push a count."""

    def is_over(self, run: Run) -> bool:
        """Whether live play should stop, which may be before the world does."""
        return run.world.status is not Status.PLAYING

    def ended(self, game: GameScreen) -> None:
        """The run is over. Push an `EndScreen`, or something that calls `game.go_on`.

        It is called on every tick until something has been pushed.
        """
        run, variant = game.run, self.mode.variant(game.run.options)
        title = _("You win!") if run.world.status is Status.WON else _("Game over")
        if variant and variant.competitive and (winners := run.world.winners()):
            names = seat_names(run.seats)
            title = _("{name} wins!").format(name=" & ".join(names[seat] for seat in winners))
        self.shell.screens.push(EndScreen(game, title))

    def ghost_race(self, replay: Any) -> Callable[[], object] | None:
        """What starts a race against this replay's ghost, if the game has ghosts."""
        return None

    def open(self) -> None:
        self.navigator.setup(self.mode)

    def show_help(self, variant: str) -> None:
        if page := self.help(variant):
            self.shell.screens.push(page)

    def play(
        self, options: Options, seats: Sequence[Seat] = (), notes: Plain | None = None
    ) -> None:
        names = map(self.shell.settings.seat_name, range(options.players))
        named = [
            seat if seat.bot or seat.name else Seat(name)
            for name, seat in zip(names, seats or [Seat()] * options.players, strict=True)
        ]
        run = Run(self.mode, options, named)
        run.notes |= notes or {}
        self.start(run)

    def start(self, run: Run, *, paused: bool = False) -> GameScreen:
        """Pushes a game screen for a new, resumed or taken-over run."""
        game = GameScreen(self, run)
        self.shell.screens.push(game)
        game.begin(paused=paused)
        return game

    def preview(self) -> Preview:
        return BotPreview(
            self, partial(self.preview_options, self.chosen_variant()), self.preview_head_start
        )

    def draw_world(self, world: World, canvas: Canvas) -> None:
        self._still(world).draw(canvas, 1.0, Hud())

    def _still(self, world: World) -> FieldView[Any]:
        field = self.field(self.shell, world)
        field.silent = True
        field.show(world)
        return field


def chosen_difficulty(choices: Plain) -> Difficulty:
    known = choices.get("difficulty") in DIFFICULTY_NAMES
    return Difficulty(choices["difficulty"]) if known else Difficulty.NORMAL


def game_ui_of(navigator: Navigator, mode: Mode) -> GameUI:
    ui = navigator.ui_of(mode)
    if not isinstance(ui, GameUI):
        raise BumpcadeError(_("This is not a game's replay: it can be verified, not watched."))
    return ui
