"""Down 100's screens, as the app finds them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from down100.rules.world import Down100World
from down100.view import choices as setup
from down100.view.countdown import BRISK, SLOW, Countdown
from down100.view.field import Down100Field
from down100.view.ghost import Ghost
from shared.app.game_ui import GameUI
from shared.errors import BumpcadeError
from shared.i18n import N_, _
from shared.plain import Plain
from shared.replay.file import read_replay
from shared.replay.model import Replay
from shared.run import Run
from shared.seeds import random_seed
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import Difficulty, Options, Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_RIVAL = "rival"  # in a run's notes: the id of the replay that it races
_DIFFICULTIES = {
    Difficulty.EASY: N_("Platforms rise slowly, and most are plain."),
    Difficulty.NORMAL: N_("Faster, with more tricks and spikes."),
    Difficulty.HARD: N_("Too fast to take one platform at a time. Learn to skip."),
}


def _alone(replay: Replay) -> Options:
    """The same shaft, for one player."""
    return replace(replay.header.options, players=1)


class Down100UI(GameUI):
    music = "down100"
    linger = 50
    _chance_seed: int | None = None
    """The seed last dealt at random. Retrying that shaft deals again; any other is kept."""
    _introduced = False
    """The advice before a run has been shown since the app was opened."""
    _rival: Replay | None = None
    """The replay last raced, which may be a file outside the library."""

    def open(self) -> None:
        setup.check_choices(self.shell, self.mode.id)
        super().open()

    def field(self, shell: Shell, world: Down100World) -> Down100Field:
        return Down100Field(shell, world)

    def help(self, variant: str) -> Screen:
        from down100.view.help import Help

        return Help(self.shell)

    def seat_controls(self, variant: str) -> Sequence[tuple[Sequence[str], str]]:
        return [(("left", "right"), _("Move"))]

    def describe_difficulty(self, difficulty: Difficulty, variant: str) -> str:
        return _(_DIFFICULTIES[difficulty])

    def setup_rows(self, choices: Plain) -> list[Row]:
        return setup.setup_rows(self.shell, choices)

    def options(self, choices: Plain, common: Options) -> Options:
        self._chance_seed = common.seed if setup.shaft_choice(choices) == setup.RANDOM else None
        return setup.chosen_options(choices, common)

    def retry_options(self, run: Run) -> Options:
        by_chance = run.options.seed == self._chance_seed
        return self._dealt_again(run.options) if by_chance else run.options

    def start(self, run: Run, *, paused: bool = False) -> GameScreen:
        game = super().start(run, paused=paused)
        # A ghost is a nicety: if its replay will not open, the run goes ahead alone.
        with suppress(BumpcadeError):
            if replay := self._ghost_replay(run):
                cast(Down100Field, game.field).race(Ghost(replay))
        return game

    def began(self, game: GameScreen) -> None:
        world = cast(Down100World, game.run.world)
        # Past floor 100 a hero may be in mid-air, and takes some finding.
        beat = BRISK if self._introduced and not world.tick else SLOW
        if world.status is Status.PLAYING:
            self._introduced = True
            self.shell.screens.push(Countdown(game, world, beat))

    def is_over(self, run: Run) -> bool:
        """A bot that outlives its player has won: the floors that it could add are nobody's."""
        heroes = cast(Down100World, run.world).heroes
        people = [hero for hero in heroes if hero.seat not in run.bots]
        outlived = bool(people) and not any(hero.alive for hero in people)
        return outlived or run.world.status is not Status.PLAYING

    def ended(self, game: GameScreen) -> None:
        from down100.view.ending import Ending

        field = cast(Down100Field, game.field)
        if field.celebration and not field.celebration.over:
            return  # the game screen asks again on the next tick
        if game.run.options.seed == self._chance_seed:
            retry = _("Try a new shaft")
            other = Row(_("This shaft again"), partial(self._same_shaft, game))
        else:
            retry = _("Try again")
            other = Row(_("A new shaft"), lambda: game.restart(self._dealt_again(game.run.options)))
        self.shell.screens.push(Ending(game, field.world, retry, other))

    def ghost_race(self, replay: Replay) -> Callable[[], object]:
        def race() -> None:
            run = Run(self.mode, _alone(replay))
            run.notes[_RIVAL] = replay.header.id
            self._rival, self._chance_seed = replay, None
            self.start(run)

        return race

    def _dealt_again(self, options: Options) -> Options:
        self._chance_seed = random_seed()
        return replace(options, seed=self._chance_seed)

    def _same_shaft(self, game: GameScreen) -> None:
        self._chance_seed = None
        game.restart()

    def _ghost_replay(self, run: Run) -> Replay | None:
        if rival_id := run.notes.get(_RIVAL):
            rival = self._rival if self._rival and self._rival.header.id == rival_id else None
            if not rival and (path := self.profile.replays.find(rival_id)):
                rival = read_replay(path)
            if rival and rival.header.mode == self.mode.id and _alone(rival) == run.options:
                return rival
        if setup.is_on(self.shell.settings.choices(self.mode.id), "ghost"):
            return self.profile.replays.best_on_seed(self.mode.id, run.options)
        return None
