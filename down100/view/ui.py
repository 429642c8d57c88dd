"""Down 100's screens, as the app finds them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from down100.rules.match import Phase
from down100.rules.world import Down100World
from down100.view.choices import ADVENTURE, ARCADE, RANDOM, VERSUS, Choices, check_choices
from down100.view.countdown import BRISK, SLOW, STEADY, Countdown
from down100.view.ending import Ending, Retries, Skippable
from down100.view.field import Down100Field
from down100.view.ghost import Ghost
from down100.view.posters import draw_poster
from down100.view.progress import Progress
from down100.view.themes import ZONES, theme_of
from shared.app.game_ui import GameUI, Honours
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.plain import Plain
from shared.players.seats import Seat
from shared.replay.file import read_replay
from shared.replay.model import Replay
from shared.rules.geometry import Rect
from shared.rules.rng import random_seed
from shared.run import Run
from shared.text.i18n import N_, _
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import MAX_SEATS, Difficulty, Options, Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_RIVAL = "rival"  # in a run's notes: the id of the replay that it races
_DIFFICULTIES = {
    ARCADE: (
        N_("Platforms rise slowly, and most are plain."),
        N_("Faster, with more tricks and spikes."),
        N_("Too fast to take one platform at a time. Learn to skip."),
    ),
    ADVENTURE: (
        N_("A gentle pace, and a net: a fall costs life, then puts you back."),
        N_("A brisker pace, and no net."),
        N_("Fast from the first floor, with little room for a slip."),
    ),
    VERSUS: (
        N_("Each round starts slowly."),
        N_("Each round starts at a fair pace."),
        N_("Fast from the first second. Rounds are short."),
    ),
}


def _alone(replay: Replay) -> Options:
    """The same shaft, for one player."""
    return replace(replay.header.options, players=1)


def _field_of(game: GameScreen) -> Down100Field:
    return cast(Down100Field, game.field)


class Down100UI(GameUI):
    music = "down100"
    linger = 50
    counted: ClassVar[Mapping[str, str]] = {
        "floor": N_("Floors descended"),
        "land": N_("Landings"),
        "gem": N_("Gems"),
        "pickup": N_("Pick-ups"),
        "shove": N_("Shoves"),
        "hurt": N_("Hurts"),
    }
    counted_for_all = frozenset({"floor"})
    _chance_seed: int | None = None
    """The seed last dealt at random. Retrying that shaft deals again; any other is kept."""
    _introduced = False
    """The advice before a run has been shown since the app was opened."""
    _rival: Replay | None = None
    """The replay last raced, which may be a file outside the library."""

    @property
    def progress(self) -> Progress:
        return Progress(self.profile.records)

    def open(self) -> None:
        check_choices(self.shell, self.mode.id)
        super().open()

    def field(self, shell: Shell, world: Down100World) -> Down100Field:
        return Down100Field(shell, world, self._choices().line_up, self.progress.keep)

    def help(self, variant: str) -> Screen:
        from down100.view.help import how_to_play

        return how_to_play(self.shell, variant, self.seat_controls(variant))

    def draw_variant(self, canvas: Canvas, variant: str, box: Rect) -> None:
        draw_poster(canvas, variant, box, self._choices().line_up)

    def music_of(self, world: Down100World) -> str:
        return theme_of(world).tune

    def honours(self) -> list[Honours]:
        return self.progress.honours()

    def keep_progress(self, run: Run) -> None:
        for hero in self.progress.keep(run, cast(Down100World, run.world)):
            self.shell.notify(f"{_('A new hero!')} {_(hero.name)}")

    def seat_controls(self, variant: str) -> Sequence[tuple[Sequence[str], str]]:
        move = (("left", "right"), _("Move"))
        return [move, (("fire",), _("Shove"))] if variant == VERSUS else [move]

    def describe_difficulty(self, difficulty: Difficulty, variant: str) -> str:
        return _(_DIFFICULTIES[variant][list(Difficulty).index(difficulty)])

    def setup_rows(self, choices: Plain) -> list[Row]:
        return self._choices(choices).setup_rows()

    def more_rows(self, choices: Plain) -> list[Row]:
        return self._choices(choices).more_rows()

    def options(self, choices: Plain, common: Options) -> Options:
        chosen = Choices(self.shell, choices, self.mode.variant_id(common), self.progress)
        self._chance_seed = common.seed if chosen.shaft == RANDOM else None
        return chosen.options(common)

    def preview_options(self, variant: str) -> Options:
        options = super().preview_options(variant)
        if variant == ADVENTURE:  # below the first zone, which looks like Arcade
            zone = 1 + options.seed % (len(ZONES) - 1)
            return replace(options, extras=options.extras | {"zone": zone})
        return replace(options, players=MAX_SEATS) if variant == VERSUS else options

    def retry_options(self, run: Run) -> Options:
        rematch = self.mode.variant_id(run.options) == VERSUS
        afresh = rematch or run.options.seed == self._chance_seed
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

    def resumed(self, game: GameScreen) -> None:
        self._count_in(game, STEADY)

    def is_over(self, run: Run) -> bool:
        """In Arcade, bots that outlive the people have won: the floors to come are nobody's."""
        world = cast(Down100World, run.world)
        people = [hero for hero in world.heroes if hero.seat not in run.bots]
        outlived = bool(people) and not any(hero.alive for hero in people)
        return world.status is not Status.PLAYING or (outlived and world.variant.id == ARCADE)

    def ended(self, game: GameScreen) -> None:
        field = _field_of(game)
        if field.finished:
            self.shell.screens.push(Ending(game, field, self._retries(game)))
        elif field.world.quest:
            self.shell.screens.push(Skippable(game, field))

    def ghost_race(self, replay: Replay) -> Callable[[], object] | None:
        def race() -> None:
            run = Run(self.mode, _alone(replay), [Seat(self.shell.settings.seat_name(0))])
            run.notes[_RIVAL] = replay.header.id
            self._rival, self._chance_seed = replay, None
            self.start(run)

        return None if self.mode.variant_id(replay.header.options) == VERSUS else race

    def _choices(self, stored: Plain | None = None) -> Choices:
        stored = self.shell.settings.choices(self.mode.id) if stored is None else stored
        return Choices(self.shell, stored, self.chosen_variant(), self.progress)

    def _count_in(self, game: GameScreen, beat: float) -> None:
        match = _field_of(game).world.match
        if not self.is_over(game.run) and (not match or match.phase is Phase.PLAY):
            self._introduced = True
            self.shell.screens.push(Countdown(game, _field_of(game), beat))

    def _retries(self, game: GameScreen) -> Retries:
        options, world = game.run.options, _field_of(game).world
        if world.match:
            return Retries(_("Rematch"))
        if game.daily:
            return Retries(_("Try again"))
        zone = min(_field_of(game).zone_reached, self.progress.checkpoint)
        if world.status is Status.LOST and zone > options.extras.get("zone", 0):
            label = _("Go on from {zone}").format(zone=_(ZONES[zone].name))
            return Retries(_("Start again"), [Row(label, partial(self._restart_in, zone, game))])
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

    def _restart_in(self, zone: int, game: GameScreen) -> None:
        options = self.retry_options(game.run)
        game.restart(replace(options, extras=options.extras | {"zone": zone}))

    def _same_shaft(self, game: GameScreen) -> None:
        self._chance_seed = None
        game.restart()

    def _ghost_replay(self, run: Run) -> Replay | None:
        if self.mode.variant_id(run.options) == VERSUS:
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
