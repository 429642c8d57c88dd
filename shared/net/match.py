"""One match on one machine: what a host's and a guest's have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec

from shared.commands import IDLE, Command
from shared.net.inputs import Inputs
from shared.net.messages import NO_HELP, End, Game, Help, SeatInfo
from shared.net.pacing import input_delay, ticks_owed
from shared.net.rollback import MAX_PREDICTION, Timeline
from shared.net.viewer import Viewer
from shared.party.seats import Seat
from shared.replay.model import Replay
from shared.run import Run
from shared.skill import Skill
from shared.world import TICK, TICK_RATE

Hands = Callable[["Match", int], Sequence[Command]]
"""The commands of this machine's seats for a tick. Each tick is asked for once, in order."""

DivergenceLog = Callable[[int, bytes, bytes], None]
"""Takes the tick, the host's state and the guest's."""

_MOST_OWED = 15  # ticks that a hitch is made up for
_MOST_AT_ONCE = 8
_DELAY_PERIOD = 2 * TICK_RATE  # ticks between looks at the ping
_SLOW_SHARE = 0.04  # of ticks stalled
_SLOW_MEMORY = 3 * TICK_RATE  # ticks


@dataclass
class Figures:
    rollbacks: int = 0
    stalled_ticks: int = 0
    resyncs: int = 0
    seconds: float = 0.0
    """The time played, from each stage's first tick to its last."""


def no_hands(match: "Match", tick: int) -> Sequence[Command]:
    return [IDLE] * len(match.seats)


def game_of(run: Run, limit: int) -> Game:
    """A replay holds no code, so the expert stands in for a bot that is not ours."""
    seats = tuple(
        SeatInfo(seat.name, skill=None if seat.bot is None else seat.skill or Skill.EXPERT)
        for seat in run.seats
    )
    rules, date = run.mode.rules_of(run.options), datetime.now().astimezone()
    return Game(run.id, date, run.mode.id, run.options, rules, seats, limit, run.in_cup)


def seats_of(game: Game) -> list[Seat]:
    return [Seat(seat.name, seat.skill) for seat in game.seats]


class Match:
    def __init__(self, game: Game, run: Run, epoch: int, seats: Sequence[int]) -> None:
        self.game = game
        self.hands: Hands = no_hands
        self.figures = Figures()
        self.delay = 1
        """Ticks from a press to the tick that it is for."""
        self.help = NO_HELP
        """All the help that the host knows of."""
        self.confirmed: list[Callable[[], object]] = []
        """Callbacks for each confirmed tick, and for when a guest is given those it missed."""
        self._viewer: Viewer | None = None
        self._stalling = 0.0
        self._open_stage(run, epoch, seats)

    def _open_stage(self, run: Run, epoch: int, seats: Sequence[int]) -> None:
        self.epoch = epoch
        self.seats = tuple(seats)
        """The seats that are played on this machine."""
        self.inputs = Inputs(run.options.players, run.ticks)
        self._open_timeline(run)
        self.end: End | None = None
        """Set once the stage has been confirmed to its last tick."""
        self.wait: float | None = None
        """Seconds until the clock runs; None while it is stopped."""
        self._owed = 1.0
        self._stepped_at: float | None = None
        self._delay_set_at = -_DELAY_PERIOD
        if self._viewer:
            self._viewer.show(self.timeline.world)

    def _open_timeline(self, run: Run) -> None:
        run.id, run.online, run.in_cup = self.game.id, True, self.game.in_cup
        self.timeline = Timeline(run, self.inputs, self._viewer, self._confirmed)

    @property
    def run(self) -> Run:
        """The confirmed game."""
        return self.timeline.run

    @property
    def finished(self) -> bool:
        return self.end is not None and not self.end.onward

    @property
    def blend(self) -> float:
        """How far the frame lies between the last two ticks."""
        moving = self.wait == 0 and not (self.timeline.held or self.end or self.stalled)
        return min(1.0, self._owed) if moving else 1.0

    @property
    def stalled(self) -> bool:
        return self.timeline.guessed >= MAX_PREDICTION

    @property
    def slow(self) -> bool:
        """The game has been waiting for inputs often enough to be felt."""
        return self._stalling > _SLOW_SHARE

    def watch(self, viewer: Viewer) -> None:
        self._viewer = self.timeline.viewer = viewer
        viewer.show(self.timeline.world)

    def replay(self) -> Replay:
        """The same on every machine that saw the match to its end."""
        replay = self.run.replay()
        header = msgspec.structs.replace(replay.header, date=self.game.date)
        return Replay(header, replay.keyframes)

    def note_help(self, given: Help) -> None:
        """Records that this machine's players had help with their current commands."""
        self._hear_of(given)

    def mark(self, run: Run) -> None:
        """Marks a run of this match with the help that it had had by its tick."""
        run.assisted |= self.help.assisted
        run.stood_in = self.help.bot_from is not None and self.help.bot_from < run.ticks

    def _hear_of(self, given: Help) -> None:
        self.help |= given
        self.mark(self.run)

    def _confirmed(self) -> None:
        self.mark(self.run)
        for listener in self.confirmed:
            listener()

    def _final(self) -> int:
        """How many ticks have inputs that can no longer change."""
        return self.inputs.complete

    def _sample(self, ping: float) -> None:
        """Adds this machine's inputs for the tick that is about to be shown."""
        tick = self.timeline.tick
        if tick - self._delay_set_at >= _DELAY_PERIOD:
            self.delay, self._delay_set_at = input_delay(ping), tick
        while self.seats and (due := len(self.inputs.seats[self.seats[0]])) <= tick + self.delay:
            for seat, command in zip(self.seats, self.hands(self, due), strict=True):
                self.inputs.add(seat, command)

    def _play(self, now: float, seconds: float, ping: float, behind: float = 0) -> bool:
        """Takes in what has arrived, and steps if the clock runs. True if it stepped."""
        timeline, stepped = self.timeline, 0
        self.figures.rollbacks += timeline.correct()
        timeline.confirm(self._final())
        if self.wait != 0:
            return False
        self._owed = min(_MOST_OWED, self._owed + ticks_owed(seconds, behind))
        # The allowance keeps a frame of exactly one tick from rounding down to none.
        while self._owed >= 1 - 1e-6 and stepped < _MOST_AT_ONCE:
            if timeline.over or timeline.tick >= self.game.limit:
                self._owed = 1.0
                break
            self._owed -= 1
            self._stalling += (self.stalled - self._stalling) / _SLOW_MEMORY
            if self.stalled:
                self.figures.stalled_ticks += 1
                continue
            self._sample(ping)
            if not timeline.held:
                since = TICK if self._stepped_at is None else now - self._stepped_at
                self.figures.seconds, self._stepped_at = self.figures.seconds + since, now
            timeline.advance()
            timeline.confirm(self._final())
            stepped += 1
        return stepped > 0
