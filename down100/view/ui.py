"""Down 100's screens, as the app finds them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from down100.rules.variant import ShaftVariant
from down100.rules.world import Down100World
from down100.view.characters import CHARACTERS, Character
from down100.view.choices import RANDOM, Choices
from down100.view.countdown import BRISK, SLOW, STEADY, Countdown
from down100.view.ending import Retries
from down100.view.field import Down100Field
from down100.view.ghost import Ghost
from down100.view.scenery import draw_close_up
from down100.view.screens import VariantScreens
from down100.view.themes import theme_of
from down100.view.twists import draw_picture
from shared.app.game_ui import GameUI, Honours
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.party.seats import Seat
from shared.plain import Plain
from shared.replay.file import read_replay
from shared.replay.model import Replay
from shared.rules.geometry import Rect
from shared.rules.rng import random_seed
from shared.run import Run
from shared.text.i18n import N_, _
from shared.ui.help import HelpScreen
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import Difficulty, Options

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_RIVAL = "rival"  # in a run's notes: the id of the replay that it races

_COUNTED = {
    "floor": N_("Floors descended"),
    "land": N_("Landings"),
    "pickup": N_("Pick-ups"),
    "hurt": N_("Hurts"),
}


def _alone(replay: Replay) -> Options:
    """The same shaft, for one player."""
    return replace(replay.header.options, players=1)


def _field_of(game: GameScreen) -> Down100Field:
    return cast(Down100Field, game.field)


class Down100UI(GameUI):
    music = "down100"
    linger = 50
    counted_for_all = frozenset({"floor"})
    _chance_seed: int | None = None
    """The seed last dealt at random. Retrying that shaft deals again; any other is kept."""
    _introduced = False
    """The advice before a run has been shown since the app was opened."""
    _rival: Replay | None = None
    """The replay last raced, which may be a file outside the library."""

    def __init__(self, mode: Mode) -> None:
        super().__init__(mode)
        own = (each for variant in self._variants.values() for each in variant.counted.items())
        self.counted = _COUNTED | dict(own)

    def screens_of(self, variant: str) -> VariantScreens:
        own: type[VariantScreens] | None = self._variants[variant].screens()
        return (own or VariantScreens)(self)

    def open(self) -> None:
        check = partial(self.shell.settings.check_choice, self.mode.id)
        Choices.check(check)
        for screens in self._all_screens():
            screens.check_choices(check)
        super().open()

    def field(self, shell: Shell, world: Down100World) -> Down100Field:
        return self.screens_of(world.variant.id).field(shell, world, self._choices().line_up)

    def help(self, variant: str) -> Screen:
        screens = self.screens_of(variant)
        return HelpScreen(self.shell, screens.help_pages(), screens.controls())

    def draw_variant(self, canvas: Canvas, variant: str, box: Rect) -> None:
        screens = self.screens_of(variant)
        draw_close_up(canvas, box, screens.poster_theme)
        with canvas.zoomed((box.left, box.bottom), 2, clip=box):
            screens.draw_poster(canvas, screens.poster_theme, self._choices().line_up)

    def draw_twist(self, canvas: Canvas, variant: str, twist: str, box: Rect) -> None:
        draw_picture(canvas, twist, box, self._choices().line_up[0])

    def music_of(self, world: Down100World) -> str:
        return theme_of(world).tune

    def honours(self) -> list[Honours]:
        return [group for screens in self._all_screens() for group in screens.honours()]

    def keep_progress(self, run: Run) -> None:
        self.screens_of(self.mode.variant_id(run.options)).keep_progress(run)

    def first_choices(self) -> Mapping[str, str]:
        gentle = [name for name in self.mode.variants() if self.screens_of(name).offered_first]
        return {"variant": gentle[0], "difficulty": Difficulty.EASY.value} if gentle else {}

    def seat_row(self, place: int) -> Row:
        return self._choices().hero_row(place, self._hero_note)

    def seat_picture(self, place: int) -> str:
        return self._choices().heroes[place].picture("cheer_1")

    def seat_controls(self, variant: str) -> Sequence[tuple[Sequence[str], str]]:
        return self.screens_of(variant).controls()

    def describe_difficulty(self, difficulty: Difficulty, variant: str) -> str:
        note = self.screens_of(variant).difficulty_notes.on(difficulty)
        return note and _(note)

    def setup_rows(self, choices: Plain) -> list[Row]:
        chosen = self._choices(choices)
        own = self.screens_of(self.chosen_variant()).setup_rows(chosen)
        party = self.shell.devices.party
        return own if party.gathered else [*own, self.seat_row(party.order[0])]

    def more_rows(self, choices: Plain) -> list[Row]:
        chosen, variant = self._choices(choices), self.chosen_variant()
        ghost = [] if self._variants[variant].competitive else [chosen.ghost_row()]
        return [chosen.shaft_row(), *ghost, *self.screens_of(variant).more_rows(chosen)]

    def options(self, choices: Plain, common: Options) -> Options:
        chosen = self._choices(choices)
        self._chance_seed = common.seed if chosen.shaft == RANDOM else None
        extras = self.screens_of(self.mode.variant_id(common)).extras(chosen)
        seed = common.seed if chosen.shaft == RANDOM else chosen.seed
        return replace(common, seed=seed, extras=extras | common.extras)

    def preview_options(self, variant: str) -> Options:
        return self.screens_of(variant).preview_options(super().preview_options(variant))

    def retry_options(self, run: Run) -> Options:
        afresh = self._is_match(run.options) or run.options.seed == self._chance_seed
        return self._dealt_again(run.options) if afresh else run.options

    def start(self, run: Run, *, paused: bool = False) -> GameScreen:
        game = super().start(run, paused=paused)
        # A ghost is a nicety: if its replay will not open, the run goes ahead alone.
        with suppress(BumpcadeError):
            if replay := self._ghost_replay(run):
                _field_of(game).race(Ghost(replay))
        return game

    def began(self, game: GameScreen) -> None:
        # Past floor 100 a hero may be in mid-air, and takes some finding.
        self._count_in(game, BRISK if self._introduced and not game.run.world.tick else SLOW)

    def paused(self, game: GameScreen) -> None:
        self.shell.screens.push(self.screens_of(game.variant).pause_screen(game))

    def resumed(self, game: GameScreen) -> None:
        self._count_in(game, STEADY)

    def is_over(self, run: Run) -> bool:
        screens = self.screens_of(cast(Down100World, run.world).variant.id)
        return super().is_over(run) or screens.is_decided(run)

    def ended(self, game: GameScreen) -> None:
        field = _field_of(game)
        screens = self.screens_of(field.world.variant.id)
        if field.finished:
            retries = screens.retries(game, self._retries(game))
            self.shell.screens.push(screens.ending_type(game, field, retries))
        else:
            screens.finale_is_playing(game)

    def ghost_race(self, replay: Replay) -> Callable[[], object] | None:
        def race() -> None:
            run = Run(self.mode, _alone(replay), [Seat(self.shell.devices.party.names()[0])])
            run.notes[_RIVAL] = replay.header.id
            self._rival, self._chance_seed = replay, None
            self.start(run)

        return None if self._is_match(replay.header.options) else race

    @property
    def _variants(self) -> Mapping[str, ShaftVariant]:
        return cast(Mapping[str, ShaftVariant], self.mode.variants())

    def _all_screens(self) -> list[VariantScreens]:
        return [self.screens_of(variant) for variant in self._variants]

    def _is_match(self, options: Options) -> bool:
        return self._variants[self.mode.variant_id(options)].competitive

    def _choices(self, stored: Plain | None = None) -> Choices:
        stored = self.shell.settings.choices(self.mode.id) if stored is None else stored
        won = [hero for screens in self._all_screens() for hero in screens.unlocked()]
        return Choices(self.shell, stored, [c for c in CHARACTERS if not c.medals or c in won])

    def _hero_note(self, hero: Character) -> str:
        about = self.screens_of(self.chosen_variant()).describe_hero(hero)
        hints = [screens.how_to_unlock() for screens in self._all_screens()]
        return "\n".join(filter(None, [about, *hints]))

    def _count_in(self, game: GameScreen, beat: float) -> None:
        field = _field_of(game)
        if not (self.is_over(game.run) or field.world.variant.is_still(field.world)):
            self._introduced = True
            self.shell.screens.push(Countdown(game, field, beat))

    def _retries(self, game: GameScreen) -> Retries:
        options = game.run.options
        if self._is_match(options):
            return Retries(_("Rematch"))
        if game.daily:
            return Retries(_("Try again"))
        if options.seed == self._chance_seed:
            retry = _("Try a new shaft")
            other = Row(_("This shaft again"), partial(self._same_shaft, game))
        else:
            retry = _("Try again")
            other = Row(_("A new shaft"), lambda: game.restart(self._dealt_again(options)))
        return Retries(retry, after=[other])

    def _dealt_again(self, options: Options) -> Options:
        self._chance_seed = random_seed()
        return replace(options, seed=self._chance_seed)

    def _same_shaft(self, game: GameScreen) -> None:
        self._chance_seed = None
        game.restart()

    def _ghost_replay(self, run: Run) -> Replay | None:
        if self._is_match(run.options):
            return None
        if rival_id := run.notes.get(_RIVAL):
            rival = self._rival if self._rival and self._rival.header.id == rival_id else None
            if not rival and (path := self.profile.replays.find(rival_id)):
                rival = read_replay(path)
            if rival and rival.header.mode == self.mode.id and _alone(rival) == run.options:
                return rival
        if self._choices().is_on("ghost"):
            return self.profile.replays.best_on_seed(self.mode.id, run.options)
        return None
