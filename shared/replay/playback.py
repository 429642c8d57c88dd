"""Plays a replay through a real world, checking it against each keyframe."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from shared.errors import printable
from shared.mode import Mode
from shared.plain import Plain, digest
from shared.replay.model import UNCHECKED, Keyframe, Replay, ReplayError, Turn, check_of
from shared.replay.seek_cache import SeekCache
from shared.text.i18n import _
from shared.world import World


class Playback:
    """`world` is another object after a seek, a new stage or a re-anchoring: do not keep it.

    Any method raises `ReplayError` if the replay turns out to be unplayable.
    """

    world: World
    tick: int
    """Counted across stages."""

    def __init__(self, replay: Replay, mode: Mode | None = None) -> None:
        self.replay = replay
        self.mode = mode or replay.mode()
        self.length = replay.header.ticks
        self.other_rules = False
        """Some of what has been reached was played under other rules, or on another edition."""
        self.drifted = False
        """A keyframe has differed from the world, which was then replaced by it."""
        self._seek_cache = SeekCache(self.mode, replay.header.options.players)
        self._anchor(self._keyframe_before(0))

    @property
    def finished(self) -> bool:
        return self.tick >= self.length

    def step(self) -> None:
        """Plays one tick. Does nothing once finished."""
        if self.finished:
            return
        if self.replay.keyframes[self._index + 1].jump:
            self._anchor(self._keyframe_before(self.tick))
        self._play_turn()
        if self._played == len(self._turns):
            self._arrive()
        last = len(self.replay.keyframes) - 1
        if self.finished and self.replay.keyframes[last].jump:  # on the doorstep of a new stage
            self._anchor(last)

    def seek(self, tick: int) -> None:
        """Costs one restore and at most the ticks between two keyframes."""
        tick = max(0, min(tick, self.length))
        index = self._keyframe_before(tick)
        if tick == self.length and self.replay.keyframes[index].open().state is None:
            index -= 1
        if index != self._index or tick < self.tick:
            self._anchor(index, tick - self.replay.keyframes[index].tick)
        while self.tick < tick:
            self.step()

    def verify(self) -> None:
        """Plays it all, from a new world. Under today's rules every tick must match.

        A world that is not portable may differ, and then `drifted` says so.
        """
        self._anchor(0)
        if self._under_our_rules(self.replay.keyframes[0]):
            fresh = self.mode.create(self.replay.header.options)
            if fresh.hash() != self.world.hash():
                raise self._mismatch()
            self.world = fresh
        portable = self.mode.is_portable(self.replay.header.options)
        for keyframe in self.replay.keyframes[1:]:
            if keyframe.jump:
                self._verify_jump(keyframe)
            else:
                self._verify_turns(strict=portable and self._under_our_rules(keyframe))
        # Other rules may score the same state in another way.
        if self._under_our_rules(self.replay.keyframes[-1]) and not self._ends_as_claimed():
            raise self._mismatch()

    def so_far(self) -> tuple[Sequence[Keyframe], Sequence[Turn]]:
        """The recording up to this tick: its keyframes, and the turns since the last of them."""
        return self.replay.keyframes[: self._index + 1], self._turns[: self._played]

    def _ends_as_claimed(self) -> bool:
        """A version 1 header has no `reached` or `results`."""
        header, world = self.replay.header, self.world
        results = tuple(result.status for result in world.seat_results())
        return (
            (header.status, header.score) == (world.status, world.score)
            and header.reached in (0, world.reached)
            and header.results in ((), results)
        )

    def _verify_jump(self, keyframe: Keyframe) -> None:
        earlier = self.world
        self._anchor(self._index + 1)
        strict = self._under_our_rules(keyframe)
        with self._playing():
            if strict and not self.mode.follows(earlier, self.world):
                raise self._mismatch()

    def _verify_turns(self, strict: bool) -> None:
        """Plays on to the next keyframe."""
        checks = self._next.checks if strict else b""
        for played in range(len(self._turns)):
            self._play_turn()
            check = checks[played : played + 1] or UNCHECKED
            if check != UNCHECKED and check != check_of(self.world):
                if self._is_todays_layout(self._next.state):
                    raise self._mismatch()
                checks = b""  # they hash the layout, so only the keyframes can be compared
        if not self._arrive() and strict:
            raise self._mismatch()

    def _under_our_rules(self, keyframe: Keyframe) -> bool:
        """`keyframe` is of the present world's stage."""
        return keyframe.rules == self._rules

    def _mismatch(self) -> ReplayError:
        cause = "It was edited, or made on a machine that computes differently."
        return ReplayError(
            f"The replay does not match its recording, first seen at tick {self.tick}.\n"
            f"{cause} It can still be watched."
        )

    def _is_todays_layout(self, state: Plain | None) -> bool:
        return state is None or digest(state) == self._seek_cache.restore(state).hash()

    def _keyframe_before(self, tick: int) -> int:
        """The last one at or before `tick`."""
        return bisect_right(self.replay.keyframes, tick, key=lambda keyframe: keyframe.tick) - 1

    @contextmanager
    def _playing(self) -> Iterator[None]:
        try:
            yield
        except ReplayError:
            raise
        except Exception as problem:
            message = _("This replay stops with an error after tick {tick}: {error}")
            error = printable(f"{type(problem).__name__}: {problem}"[:200])
            raise ReplayError(message.format(tick=self.tick, error=error)) from problem

    def _anchor(self, index: int, ticks_on: int = 0) -> None:
        self._leave(index)
        with self._playing():
            turns = self._turns[:ticks_on]
            self.world = self._seek_cache.reach(self.replay.keyframes[index], turns)
            self._rules = self.mode.rules_of(self.world.options)
        self._note_rules(index)
        self._played = ticks_on
        self.tick += ticks_on

    def _note_rules(self, index: int) -> None:
        """Looks at the keyframes on either side of the present tick."""
        here, *ahead = self.replay.keyframes[index : index + 2]
        near = [here, *(keyframe for keyframe in ahead if not keyframe.jump)]
        self.other_rules |= not all(map(self._under_our_rules, near))

    def _leave(self, index: int) -> None:
        """Takes up the commands that lead from keyframe `index` to the next."""
        keyframes = self.replay.keyframes
        self._index, self._played, self.tick = index, 0, keyframes[index].tick
        self._turns: list[Turn] = []
        if index + 1 < len(keyframes):
            self._next = keyframes[index + 1].open()
            self._turns = list(self._next.turns())

    def _play_turn(self) -> None:
        with self._playing():
            self.world.step(self._turns[self._played])
        self._played += 1
        self.tick += 1

    def _arrive(self) -> bool:
        """Whether the world matches the keyframe that it has reached. If not, it is replaced."""
        state = self._next.state
        if state is None:  # the run crashed here, and the fault has since been mended
            return True
        with self._playing():
            ours = self.world.hash()
            # A state in an older layout is compared once it has been upgraded.
            matches = digest(state) == ours or self._seek_cache.restore(state).hash() == ours
        if matches:
            self._leave(self._index + 1)
            self._note_rules(self._index)
        else:
            self.drifted = True
            self._anchor(self._index + 1)
        return matches
