"""The editor's test-play: no intro and no record, and one press goes back."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from resources import palette
from shared.app.game.screen import GameFlow, GameScreen
from shared.app.game.share import has_score_to_beat
from shared.app.words import clock_time
from shared.desktop.actions import Action
from shared.run import Run
from shared.text.i18n import _
from shared.ui.screen import Hint
from shared.world import TICK_RATE, Options, Status
from tanks.stages.stage import Clear
from tanks.view import looks
from tanks.view.campaign import world_of


class Outcome(NamedTuple):
    words: str
    colour: palette.Colour
    clear: Clear | None = None
    """The clear to record, if people won with no help."""


def outcome_of(run: Run) -> Outcome:
    world = world_of(run)
    time = clock_time(world.tick, round_up=True)
    if world.status is Status.PLAYING:
        return Outcome(_("Test: stopped at {time}").format(time=time), palette.MIST)
    if world.variant.competitive:
        return Outcome(_("Test: the match took {time}").format(time=time), palette.MINT)
    if world.status is not Status.WON:
        words = _("Test: lost at {time} · {cause}")
        return Outcome(words.format(time=time, cause=looks.cause_of_loss(world)), palette.CORAL)
    if run.assisted or run.with_bot or not has_score_to_beat(run):
        words = _("Test: cleared in {time}, with help, so no time is set")
        return Outcome(words.format(time=time), palette.MINT)
    clear = Clear(-(-world.tick // TICK_RATE), run.options.difficulty)
    return Outcome(_("Test: cleared in {time}").format(time=time), palette.MINT, clear)


class TryOutScreen(GameScreen):
    open_to_phones = False

    def __init__(self, flow: GameFlow, run: Run, report: Callable[[Run], object]) -> None:
        """`report` is given the run when this screen closes."""
        super().__init__(flow, run)
        self.disposable, self._report = True, report

    def closed(self) -> None:
        super().closed()
        if not self.run.crashed:
            self._report(self.run)

    def hints(self) -> list[Hint]:
        others = [hint for hint in super().hints() if hint.action is not Action.PAUSE]
        return [Hint(_("Back to editor"), self.leave, Action.PAUSE), *others]

    def restart(self, options: Options | None = None) -> None:
        self.leave()
        run = Run(self.run.mode, options or self.run.options, self.run.seats)
        self.shell.screens.push(TryOutScreen(self.flow, run, self._report))

    def _badge(self) -> str:
        """A test has no pause to show its controls in, so the way out stays on screen."""
        back = self.hints()[0]
        return f"{_('Test play')} · {'+'.join(self.caps(back))}: {back.label}"
