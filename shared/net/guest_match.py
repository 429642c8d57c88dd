"""A guest's side of a match: it sends its inputs, keeps in step, and compares hashes."""

import zlib
from collections.abc import Callable, Sequence

from shared.mode import Mode
from shared.net.inputs import MOST_IN_A_PACKET
from shared.net.match import DivergenceLog, Match, seats_of
from shared.net.messages import (
    HELD,
    MAX_STATE_BYTES,
    NO_HELP,
    Diverged,
    End,
    Finished,
    Game,
    Handover,
    Help,
    Mend,
    Message,
    NonsenseError,
    Onward,
    Play,
    Stretch,
)
from shared.net.pacing import HostClock
from shared.replay.lines import GZIP_WBITS, parse_line
from shared.replay.model import Keyframe, KeyframeLine
from shared.replay.recorder import Recorder
from shared.replay.seek_cache import SeekCache
from shared.run import Run
from shared.world import TICK, TICK_RATE

_MOST_CHECKS_WAITING = 64
_MOST_ON_A_MEND = 4 * TICK_RATE  # ticks caught up at once
_MOST_AT_THE_END = TICK_RATE // 2  # ticks caught up in one frame


def read_keyframe(packed: bytes) -> Keyframe:
    inflater = zlib.decompressobj(GZIP_WBITS)
    text = inflater.decompress(packed, MAX_STATE_BYTES)
    line = parse_line(text) if inflater.eof else None
    if not isinstance(line, KeyframeLine) or line.state is None:
        raise NonsenseError("a keyframe is not one")
    return Keyframe.of(line)


def resumed_run(mode: Mode, game: Game, keyframes: Sequence[Keyframe]) -> Run:
    ticks = [keyframe.tick for keyframe in keyframes]
    if not ticks or ticks[0] or ticks != sorted(ticks) or ticks[-1] > game.limit:
        raise NonsenseError("the history is out of order")
    world = SeekCache(mode, game.options.players).reach(keyframes[-1])
    run = Run(mode, game.options, seats_of(game), world)
    run.recorder = Recorder(mode, world, keyframes)
    return run


class GuestMatch(Match):
    def __init__(
        self,
        game: Game,
        run: Run,
        epoch: int,
        seats: Sequence[int],
        send: Callable[[Message], None],
        log: DivergenceLog,
    ) -> None:
        self._send, self._log = send, log
        self._own_help = NO_HELP
        super().__init__(game, run, epoch, seats)

    def _open_stage(self, run: Run, epoch: int, seats: Sequence[int]) -> None:
        super()._open_stage(run, epoch, self._checked(seats))
        self._accepted = self._agreed = run.ticks  # our inputs that the host has; the last match
        self._clock = HostClock()
        self._starts_at: float | None = None
        self._checks: dict[int, int] = {}
        self._ending: End | None = None
        self._reported: Diverged | None = None

    def kept(self) -> Sequence[Keyframe]:
        """The keyframes that are known to be the host's too."""
        keyframes = self.run.recorder.keyframes(self.run.world)
        return [keyframe for keyframe in keyframes if keyframe.tick < self._agreed]

    def note_help(self, given: Help) -> None:
        """The host is told, and marks the match for everyone."""
        self._own_help |= given

    def hear(self, play: Play, sent_at: float) -> None:
        if play.epoch != self.epoch or self._ending:
            return
        self._take(play.seats, play.help)
        self._starts_at = None if play.wait == HELD else sent_at + play.wait * TICK
        if play.wait == 0:
            self._clock.read(play.tick, sent_at)
        elif play.tick > self.timeline.tick + TICK_RATE // 2:
            self._clock.read(play.tick, sent_at)  # there is catching up to do, even in a pause
            self._starts_at = sent_at
        if play.checked > self._agreed and len(self._checks) < _MOST_CHECKS_WAITING:
            self._checks[play.checked] = play.check

    def hear_message(self, message: Handover | End | Onward) -> None:
        if isinstance(message, Onward):
            run = self.run
            options = run.mode.next_options(run.world) if self.end else None
            if options is None:
                raise NonsenseError("no stage follows")
            run.go_on(run.mode.create(options))
            self._open_stage(run, message.epoch, message.yours)
        elif message.epoch == self.epoch:
            self._take(message.inputs, message.help)
            if isinstance(message, End):
                if message.tick > self._final():
                    raise NonsenseError("the end lacks inputs")
                self._ending, self.end = message, None
            else:
                self.seats = self._checked(message.yours)
                lengths = {len(self.inputs.seats[seat]) for seat in self.seats}
                if len(lengths) != 1:
                    raise NonsenseError("the seats were handed over on different ticks")
                (self._accepted,) = lengths

    def mend(self, mend: Mend, run: Run, *, returning: bool) -> None:
        """Goes on in `run`. One that has only diverged keeps its seats, and its inputs."""
        viewer, self._viewer = self._viewer, None  # catching up is neither seen nor heard
        until = min(self.game.limit, run.ticks + _MOST_ON_A_MEND)
        if returning or not self._reported:
            self._open_stage(run, mend.epoch, ())
        else:
            self.figures.resyncs += 1
            self._log(self._reported.tick, mend.state, self._reported.state)
            until, self._agreed = min(until, self.timeline.tick), run.ticks
            self._checks, self._ending, self._reported = {}, None, None
            self._open_timeline(run)
        self._take(mend.inputs, mend.help)
        self._confirmed()
        self.timeline.stop_at(min(until, self._final()))
        if viewer:
            self.watch(viewer)

    def update(self, now: float, seconds: float, ping: float, *, paused: bool) -> bool:
        """True if it stepped."""
        if self._ending:
            self.wait = None
            self._reach(self._ending)
            return False
        stopped = paused or self._starts_at is None
        self.wait = None if stopped else max(0.0, (self._starts_at or now) - now)
        there = self._clock.tick(now, ping)
        here = self.timeline.tick + self._owed + seconds / TICK
        stepped = self._play(now, seconds, ping, 0 if there is None else there - here)
        self._compare()
        return stepped

    def news(self) -> Play:
        seats = tuple(
            self.inputs.stretch(seat, self._accepted, MOST_IN_A_PACKET)
            if seat in self.seats
            else self.inputs.acknowledge(seat)
            for seat in range(len(self.inputs.seats))
        )
        return Play(self.epoch, self.timeline.tick, seats, help=self._own_help)

    def _final(self) -> int:
        complete = self.inputs.complete
        return min(complete, self._accepted) if self.seats else complete

    def _checked(self, seats: Sequence[int]) -> tuple[int, ...]:
        if len(set(seats)) < len(seats) or max(seats, default=0) >= self.game.options.players:
            raise NonsenseError("a seat does not exist")
        return tuple(seats)

    def _take(self, stretches: Sequence[Stretch], given: Help) -> None:
        self._hear_of(given)
        self.inputs.expect_one_each(stretches)
        for seat, stretch in enumerate(stretches):
            if seat not in self.seats:
                self.inputs.take(seat, stretch)
        if self.seats:
            accepted = min(stretches[seat].end for seat in self.seats)
            if accepted > len(self.inputs.seats[self.seats[0]]):
                raise NonsenseError("an input was accepted before it was made")
            self._accepted = max(self._accepted, accepted)

    def _compare(self) -> None:
        timeline = self.timeline
        for tick in [tick for tick in self._checks if tick <= self.run.ticks or timeline.over]:
            check, ours = self._checks.pop(tick), timeline.checkpoints.get(tick)
            if ours and ours.check == check:
                self._agreed = max(self._agreed, tick)
            elif ours or tick > self.run.ticks:
                self._report(tick, (ours or timeline.checkpoint()).state)

    def _reach(self, end: End) -> None:
        if self.end or self._reported:
            return
        timeline = self.timeline
        timeline.stop_at(min(end.tick, timeline.tick + _MOST_AT_THE_END))
        if self.run.ticks < end.tick and not timeline.over:
            return
        ours = timeline.checkpoint()
        if (self.run.ticks, ours.check) == (end.tick, end.check):
            self.end, self._agreed = end, end.tick
            self._send(Finished(self.epoch))
        else:
            self._report(end.tick, ours.state)

    def _report(self, tick: int, state: bytes) -> None:
        if not self._reported:
            self._reported = Diverged(self.epoch, tick, state[:MAX_STATE_BYTES], len(self.kept()))
            self._send(self._reported)
