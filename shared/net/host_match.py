"""The host's side of a match: it takes the guests' inputs, makes them final, and passes them on."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from shared.commands import IDLE
from shared.net.inputs import MOST_IN_A_PACKET
from shared.net.match import DivergenceLog, Match
from shared.net.messages import (
    HELD,
    MAX_STATE_BYTES,
    Begin,
    Diverged,
    End,
    Finished,
    Game,
    Handover,
    Help,
    History,
    Mend,
    NonsenseError,
    Onward,
    Play,
    Stretch,
)
from shared.net.pacing import MAX_DELAY
from shared.net.peer import DROP_AFTER, Peer
from shared.net.rollback import MAX_PREDICTION
from shared.party.seats import Seat
from shared.run import Run
from shared.skill import Skill
from shared.world import TICK, Bot

STAND_IN = Seat(bot=Skill.CASUAL)
"""The bot that holds a dropped guest's seat."""

_FURTHEST_AHEAD = 2 * (MAX_PREDICTION + MAX_DELAY)  # ticks past the last complete one
_CHECK_IN_EVERY = 4  # packets
_CAUGHT_UP = 20  # ticks behind, beside the ping
_PATIENCE_AT_THE_END = 15.0  # seconds for a guest to confirm the last tick
_MOST_MENDS, _MEND_PERIOD = 4, 30.0  # in so many seconds


class DivergingError(Exception):
    """A guest's game parts from the host's as fast as it is mended."""


@dataclass
class Follower:
    """A guest that is in the match."""

    peer: Peer
    seats: tuple[int, ...]
    acknowledged: list[int]
    """How many of each seat's inputs it has."""
    seated: bool = True
    """False while it catches up, and a bot plays its seats."""
    told: int = 0
    """How many packets it has been sent."""
    heard: bool = False
    """The guest has been heard from in this stage."""
    finished: bool = False
    overdue: float = 0.0
    """Seconds for which everyone has been waiting for it."""
    mended_at: deque[float] = field(default_factory=lambda: deque(maxlen=_MOST_MENDS))


class HostMatch(Match):
    def __init__(
        self, game: Game, run: Run, epoch: int, seats: Sequence[int], log: DivergenceLog
    ) -> None:
        self.followers: dict[int, Follower] = {}
        """The guests in the match, by link."""
        self._log = log
        self._bots: dict[int, Bot | None] = {}
        super().__init__(game, run, epoch, seats)

    def _open_stage(self, run: Run, epoch: int, seats: Sequence[int]) -> None:
        super()._open_stage(run, epoch, seats)
        self._bots.clear()

    @property
    def everyone_finished(self) -> bool:
        return all(follower.finished for follower in self.followers.values())

    def is_overdue(self, follower: Follower) -> bool:
        return follower.overdue > (_PATIENCE_AT_THE_END if self.end else DROP_AFTER)

    def invite(self, peer: Peer, seats: Sequence[int]) -> None:
        self.followers[peer.link] = Follower(peer, tuple(seats), self._at(self.run.ticks))
        peer.send(Begin(self.game, self.epoch, tuple(seats)))

    def take_back(self, peer: Peer, seats: Sequence[int], kept: int) -> None:
        """A guest returns, with so many keyframes. It gets its seats once it has caught up."""
        follower = Follower(peer, tuple(seats), self._at(self.run.last_keyframe.tick), seated=False)
        self.followers[peer.link] = follower
        self._mend(follower, kept)

    def tell_the_rest(self, peer: Peer, kept: int) -> None:
        """A guest returns after the end, and is given what it missed."""
        self.take_back(peer, (), kept)
        del self.followers[peer.link]

    def release(self, link: int) -> None:
        """A guest has gone. Its seats do what they were guessed to, until a bot has its turn."""
        if follower := self.followers.pop(link, None):
            for seat in follower.seats:
                known = self.inputs.seats[seat]
                known += (known[-1:] or b"\0") * (self.timeline.tick - len(known))

    def go_on(self) -> None:
        """Moves on to the next stage."""
        run = self.run
        options = run.mode.next_options(run.world)
        assert options is not None
        run.go_on(run.mode.create(options))
        self._open_stage(run, self.epoch + 1, self.seats)
        for link, old in self.followers.items():
            fresh = Follower(old.peer, old.seats, self._at(run.ticks), mended_at=old.mended_at)
            self.followers[link] = fresh
            old.peer.send(Onward(self.epoch, old.seats))

    def update(
        self, now: float, seconds: float, ping: float, *, paused: bool, countdown: float
    ) -> bool:
        """`countdown` is the seconds that follow a start or a pause. True if it stepped."""
        seated = [follower for follower in self.followers.values() if follower.seated]
        if self.end or paused or not all(follower.heard for follower in seated):
            self.wait = None
        else:
            self.wait = countdown if self.wait is None else max(0.0, self.wait - seconds)
        stepped = not self.end and self._play(now, seconds, ping)
        for follower in self.followers.values():
            if self._waits_for(follower):
                follower.overdue += min(seconds, 0.1)
        return stepped

    def stop(self, *, onward: bool = False) -> None:
        """Ends the stage on the last tick that any guest can have confirmed."""
        if not self.end:
            self.timeline.stop_at(min(self.inputs.complete, self.game.limit))
        check = self.timeline.checkpoint().check
        self.end = End(self.epoch, self.run.ticks, check, (), self.help, onward)
        for follower in self.followers.values():
            follower.overdue = 0
            self._send_end(follower)

    def hear(self, follower: Follower, play: Play) -> None:
        if play.epoch != self.epoch:
            return
        inputs = self.inputs
        inputs.expect_one_each(play.seats)
        if not follower.heard:
            follower.heard, follower.overdue = True, 0
        if follower.seated and not self.end:
            assisted, bot_from = play.help.assisted, play.help.bot_from
            self._hear_of(Help(assisted, None if bot_from is None else inputs.complete))
        for seat, stretch in enumerate(play.seats):
            if follower.seated and seat in follower.seats:
                self._take(follower, seat, stretch)
            elif stretch.runs or stretch.end > len(inputs.seats[seat]):
                raise NonsenseError("an input is for another's seat")
            else:
                follower.acknowledged[seat] = max(follower.acknowledged[seat], stretch.end)
        behind = self.timeline.tick - play.tick - follower.peer.ping / TICK
        if not (follower.seated or self.end) and behind < _CAUGHT_UP:
            follower.seated = True
            unheard = inputs.stretches(follower.acknowledged)
            follower.peer.send(Handover(self.epoch, follower.seats, unheard, self.help))

    def hear_message(self, follower: Follower, message: Diverged | Finished, now: float) -> None:
        if message.epoch != self.epoch:
            return
        if isinstance(message, Finished):
            follower.finished = self.end is not None
            return
        if len(follower.mended_at) == _MOST_MENDS and now - follower.mended_at[0] < _MEND_PERIOD:
            raise DivergingError
        follower.mended_at.append(now)
        self.figures.resyncs += 1
        checkpoint = self.timeline.checkpoints.get(message.tick)
        state = (checkpoint.state if checkpoint else b"")[:MAX_STATE_BYTES]
        self._log(message.tick, state, message.state)
        self._mend(follower, message.kept, state)

    def news_for(self, follower: Follower) -> Play:
        inputs = self.inputs
        seats = tuple(
            inputs.acknowledge(seat)
            if follower.seated and seat in follower.seats
            else inputs.stretch(seat, first, MOST_IN_A_PACKET)
            for seat, first in enumerate(follower.acknowledged)
        )
        wait = HELD if self.wait is None else min(HELD - 1, round(self.wait / TICK))
        checkpoints = self.timeline.checkpoints
        follower.told += 1
        checked = next(reversed(checkpoints), 0) if follower.told % _CHECK_IN_EVERY == 0 else 0
        check = checkpoints[checked].check if checked else 0
        return Play(self.epoch, self.timeline.tick, seats, wait, checked, check, self.help)

    def _at(self, tick: int) -> list[int]:
        return [tick] * len(self.inputs.seats)

    def _take(self, follower: Follower, seat: int, stretch: Stretch) -> None:
        if stretch.end > self.inputs.complete + _FURTHEST_AHEAD:
            raise NonsenseError("an input is far in the future")
        if not self.end:
            had = self._given_by(follower)
            self.inputs.take(seat, stretch)
            if self._given_by(follower) > had:
                follower.overdue = 0

    def _given_by(self, follower: Follower) -> int:
        return min(len(self.inputs.seats[seat]) for seat in follower.seats)

    def _waits_for(self, follower: Follower) -> bool:
        if self.end:
            return not follower.finished
        if not follower.seated:
            return False
        lacking = self._given_by(follower) <= self.run.ticks < self.timeline.tick
        return not follower.heard or (self.wait == 0 and lacking)

    def _mend(self, follower: Follower, kept: int, state: bytes = b"") -> None:
        keyframes = self.run.recorder.keyframes(self.run.world)
        keyframes = keyframes[: len(keyframes) - bool(self.run.recorder.turns)]
        kept = min(kept, len(keyframes) - 1)
        for keyframe in keyframes[kept:]:
            follower.peer.send(History(keyframe.packed))
        inputs = self.inputs.stretches(self._at(keyframes[-1].tick))
        follower.peer.send(Mend(self.game, self.epoch, kept, inputs, self.help, state))
        if self.end:
            self._send_end(follower)

    def _send_end(self, follower: Follower) -> None:
        assert self.end
        unheard = self.inputs.stretches(
            len(inputs) if follower.seated and seat in follower.seats else first
            for (seat, inputs), first in zip(
                enumerate(self.inputs.seats), follower.acknowledged, strict=True
            )
        )
        follower.peer.send(replace(self.end, inputs=unheard))

    def _sample(self, ping: float) -> None:
        """Adds the bots' inputs too. They run on the host, so they need no input delay."""
        super()._sample(ping)
        taken = {s for f in self.followers.values() if f.seated for s in f.seats} | {*self.seats}
        for seat, known in enumerate(self.inputs.seats):
            if seat in taken:
                self._bots.pop(seat, None)
            elif len(known) <= self.timeline.tick:
                if seat not in self._bots:
                    player = self.run.seats[seat]
                    if not player.bot:
                        self._hear_of(Help(bot_from=len(known)))
                        player = STAND_IN
                    self._bots[seat] = player.brain(self.run.mode, self.run.world.options, seat)
                bot = self._bots[seat]
                self.inputs.add(seat, bot.think(self.timeline.world.observe(seat)) if bot else IDLE)
