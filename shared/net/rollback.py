"""Rollback, with no clock and no socket.

There are two worlds. The run's takes only ticks whose inputs are final, and is recorded. The shown
one runs ahead of it on guesses; after a wrong guess it is loaded from the run's and run again.
"""

import zlib
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from shared.net.inputs import Inputs, commands_of
from shared.net.viewer import PlayedEvents, Viewer
from shared.run import Run
from shared.world import Event, Status

MAX_PREDICTION = 12  # ticks
CHECK_EVERY = 30  # confirmed ticks
_CHECKPOINTS_KEPT = 24


class Checkpoint(NamedTuple):
    check: int
    state: bytes


class Timeline:
    """One stage of a run. Its ticks are the run's, which are counted across stages."""

    def __init__(
        self,
        run: Run,
        inputs: Inputs,
        viewer: Viewer | None = None,
        confirmed: Callable[[], object] = lambda: None,
    ) -> None:
        """`confirmed` is called after each tick of the run."""
        self.run, self.inputs, self.viewer, self._confirmed = run, inputs, viewer, confirmed
        self.world = run.mode.restore(run.world.snapshot())
        """The world that is shown, which runs ahead of the run's."""
        self.checkpoints: dict[int, Checkpoint] = {}
        self.held = False
        """The next tick would end the world on a guess, so the shown one waits."""
        self._turns: deque[bytes] = deque()  # as they were shown, from the confirmed tick on
        self._played = PlayedEvents(MAX_PREDICTION)
        self._unconfirmed: list[tuple[int, Event]] = []

    @property
    def tick(self) -> int:
        return self.run.ticks + len(self._turns)

    @property
    def guessed(self) -> int:
        return len(self._turns)

    @property
    def over(self) -> bool:
        return self.run.world.status is not Status.PLAYING

    def advance(self) -> None:
        """Shows one more tick."""
        self._turns.append(self.inputs.turn(self.tick))
        events = self._step(self.tick - 1)
        if events is None:
            self._run_again(self.guessed - 1)
            self.held = True
        if viewer := self._informed_viewer():
            if not self.held:
                viewer.follow()
            viewer.play_events(events or ())
            viewer.animate()

    def correct(self) -> bool:
        """Rolls back if an input has come that is not what was guessed."""
        turns = deque(map(self.inputs.turn, range(self.run.ticks, self.tick)))
        if turns == self._turns:
            return False
        self._turns = turns
        events = self._run_again(self.guessed)
        if viewer := self._informed_viewer():
            viewer.rebind(self.world)
            viewer.play_events(events)
        return True

    def confirm(self, final: int) -> None:
        """Records the shown ticks before `final`. Any wrong guess must have been corrected."""
        run, events = self.run, []
        while self._turns and run.ticks < final and not self.over:
            run.play(commands_of(self._turns.popleft()))
            if run.ticks % CHECK_EVERY == 0:
                self.checkpoint()
            self._confirmed()
            if self.viewer:
                events += [e for e in run.world.events if e.type in self.viewer.fateful]
                if self.over:  # the shown world never ran this tick
                    self._played.undo_from(run.ticks - 1)
                    events += self._unplayed(run.world.events, run.ticks - 1)
        if self.over and self.world.status is Status.PLAYING:
            self._turns.clear()
            self.world.load(run.world.save())
            if self.viewer:
                self.viewer.rebind(self.world)
        self._played.forget_before(run.ticks)
        if viewer := self._informed_viewer():
            viewer.play_events(events)

    def stop_at(self, tick: int) -> None:
        """Confirms up to this tick, whose inputs must all be here, and shows nothing later."""
        self.correct()
        while self.tick < tick and not self.over:
            self.advance()
            self.confirm(tick)
        self.confirm(tick)
        if self._turns:
            self._turns.clear()
            self._run_again(0)
            if viewer := self._informed_viewer():
                viewer.rebind(self.world)

    def checkpoint(self) -> Checkpoint:
        state = self.run.world.packed_state()
        self.checkpoints[self.run.ticks] = checkpoint = Checkpoint(zlib.crc32(state), state)
        if len(self.checkpoints) > _CHECKPOINTS_KEPT:
            del self.checkpoints[min(self.checkpoints)]
        return checkpoint

    def _run_again(self, count: int) -> list[Event]:
        """Resimulates from the confirmed world. Returns the events not yet shown."""
        first = self.run.ticks
        events: list[Event] = []
        self.world.load(self.run.world.save())
        self._played.undo_from(first)
        self._unconfirmed, self.held = [], False
        for done in range(count):
            new = self._step(first + done)
            if new is None:
                self._run_again(done)
                self.held = True
                break
            events += new
        return events

    def _step(self, tick: int) -> Sequence[Event] | None:
        """The events to show at once; None if the tick has ended the world."""
        if self.held:
            return ()
        self.world.step(commands_of(self._turns[tick - self.run.ticks]))
        if self.world.status is not Status.PLAYING:
            return None
        if not self.viewer:
            return ()
        events, fateful = self.world.events, self.viewer.fateful
        self._unconfirmed += [(tick, event) for event in events if event.type in fateful]
        return self._unplayed(events, tick)

    def _unplayed(self, events: Sequence[Event], tick: int) -> list[Event]:
        """The events not yet shown, except fateful ones, which wait for confirmation."""
        assert self.viewer
        fateful, once = self.viewer.fateful, self.viewer.once_per_id
        return [
            event
            for event in events
            if event.type not in fateful
            and self._played.is_new(event, tick, by_id=event.type in once)
        ]

    def _informed_viewer(self) -> Viewer | None:
        if self.viewer:
            self._unconfirmed = [
                (tick, event) for tick, event in self._unconfirmed if tick >= self.run.ticks
            ]
            self.viewer.unconfirmed = [event for _tick, event in self._unconfirmed]
        return self.viewer
