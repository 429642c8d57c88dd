"""Turns confirmed ticks into keyframes. It never steps a world: whoever does, tells it."""

from collections.abc import Sequence

from shared.mode import Mode
from shared.replay.model import (
    KEYFRAME_TICKS,
    UNCHECKED,
    Keyframe,
    KeyframeLine,
    Turn,
    check_of,
    spell,
)
from shared.world import World


class Recorder:
    def __init__(self, mode: Mode, world: World, keyframes: Sequence[Keyframe] = ()) -> None:
        """It starts at `world`, which is the state of the last of `keyframes`, if there are any."""
        self._mode, self._players = mode, world.options.players
        self._rules = mode.rules_of(world.options)
        self.ticks = keyframes[-1].tick if keyframes else 0
        """Counted across stages."""
        self.checked = True
        """Whether each tick gets a checksum of its state. A big world records faster without."""
        self.turns: list[Turn] = []
        """The turns since the last keyframe."""
        self._checks = b""  # one for each of those
        self._keyframes = list(keyframes) or [self._keyframe(world)]

    @property
    def last_keyframe(self) -> Keyframe:
        return self._keyframes[-1]

    def record(self, turn: Turn, world: World | None) -> None:
        """`world` is as `turn` left it; None if it raised an error, which the replay leads to."""
        self.turns.append(turn)
        self.ticks += 1
        if world is not None:
            self._checks += check_of(world) if self.checked else UNCHECKED
            if len(self.turns) >= KEYFRAME_TICKS:
                self._add_keyframe(world)

    def jump(self, earlier: World, later: World) -> None:
        """Play goes on in another world: the next stage, or endless play."""
        if self.turns:
            self._add_keyframe(earlier)
        self._rules = self._mode.rules_of(later.options)
        self._add_keyframe(later, jump=True)

    def cut_back_to(self, tick: int) -> None:
        """Forgets all that came after it, which must not include a jump."""
        turns, checks = self.turns, self._checks
        while self.last_keyframe.tick > tick:
            undone = self._keyframes.pop().open()
            turns = list(undone.turns())
            checks = undone.checks if undone.rules == self._rules else b""
        kept = tick - self.last_keyframe.tick
        self.turns, self._checks = turns[:kept], checks[:kept].ljust(kept, UNCHECKED)
        self.ticks = tick

    def keyframes(self, world: World | None) -> tuple[Keyframe, ...]:
        """The recording so far, ending on `world`, as last given to `record`."""
        return (*self._keyframes, self._keyframe(world)) if self.turns else tuple(self._keyframes)

    def _keyframe(self, world: World | None, jump: bool = False) -> Keyframe:
        commands = spell(self.turns, self._players)
        state = None if world is None else world.snapshot()
        return Keyframe.of(
            KeyframeLine(self.ticks, self._rules, commands, state, jump, self._checks)
        )

    def _add_keyframe(self, world: World, jump: bool = False) -> None:
        self._keyframes.append(self._keyframe(world, jump))
        self.turns, self._checks = [], b""
