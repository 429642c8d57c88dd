"""One played run, over any number of stages: its world, its bots and its recording."""

import os
from collections.abc import Sequence
from datetime import datetime

from shared.commands import IDLE, Command
from shared.mode import Mode
from shared.plain import Plain, to_plain
from shared.replay.model import (
    KEYFRAME_TICKS,
    UNCHECKED,
    Header,
    Keyframe,
    KeyframeLine,
    Replay,
    Turn,
    check_of,
    spell,
)
from shared.replay.waypoints import Waypoints
from shared.world import TICK_RATE, Options, World

REWIND_TICKS = 10 * TICK_RATE


class Run:
    """`world` is another object after `go_on` and `rewind`: do not keep it."""

    def __init__(
        self, mode: Mode, options: Options, bots: Sequence[int] = (), world: World | None = None
    ) -> None:
        """`bots` are the seats that the mode's bot plays."""
        self.mode = mode
        self.options = options
        """As the run began. A later stage's are `world.options`."""
        self.world = mode.create(options) if world is None else world
        self.id = f"{mode.id}-{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(3).hex()}"
        self.ticks = 0
        """Counted across stages."""
        self.practice = self.rewound = self.taken_over = self.assisted = False
        self.notes: Plain = {}
        """The view's own data, which is kept through a suspension."""
        self.checked = True
        """Each tick is recorded with a check of its state. Off, a big world steps faster."""
        self._rules = mode.rules_version()
        self._waypoints = Waypoints(mode, options.players)
        self._turns: list[Turn] = []  # since the last keyframe
        self._checks = b""  # one for each of those
        self._earliest = 0  # how far back a rewind may go
        self.crashed = False
        """The last tick raised an error, so the world cannot be trusted."""
        self._keyframes = [self._keyframe()]
        self.give_seats_to_bots(bots)

    @classmethod
    def continuing(
        cls, mode: Mode, header: Header, keyframes: Sequence[Keyframe], turns: Sequence[Turn] = ()
    ) -> "Run":
        """Goes on from the last of `keyframes` and then `turns`, under a new id."""
        world = Waypoints(mode, header.options.players).reach(keyframes[-1])
        run = cls(mode, header.options, header.bots, world)
        run.practice, run.rewound = header.practice, header.rewound
        run.taken_over, run.assisted = header.taken_over, header.assisted
        run.notes = to_plain(header.notes)
        run._keyframes, run.ticks = list(keyframes), keyframes[-1].tick
        for turn in turns:
            run._play(turn)
        stage_start = max((keyframe.tick for keyframe in keyframes if keyframe.jump), default=0)
        run._earliest = max(stage_start, run.ticks - REWIND_TICKS)
        return run

    @property
    def humans(self) -> int:
        return self.options.players - len(self.bots)

    @property
    def counts_for_records(self) -> bool:
        unaided = not (self.practice or self.rewound or self.taken_over)
        return self.humans > 0 and unaided and self.mode.is_ranked(self.options)

    @property
    def rewindable_ticks(self) -> int:
        return min(self.ticks - self._earliest, REWIND_TICKS)

    @property
    def last_keyframe(self) -> Keyframe:
        return self._keyframes[-1]

    def give_seats_to_bots(self, seats: Sequence[int]) -> None:
        """The bots start afresh, with no plans left over from another time or world."""
        self.bots = tuple(seat for seat in range(self.options.players) if seat in seats)
        self._brains = {seat: self.mode.bot(self.world.options, seat) for seat in self.bots}

    def step(self, human_commands: Sequence[Command] = ()) -> None:
        """One tick. It takes a command for each seat that is not a bot's, in seat order."""
        turn = list(human_commands)
        for seat, brain in self._brains.items():
            turn.insert(seat, brain.think(self.world.observe(seat)) if brain else IDLE)
        if len(turn) != self.options.players:
            raise ValueError(f"{self.humans} commands expected, not {len(human_commands)}")
        self._play(turn)

    def go_on(self, world: World) -> None:
        """Continues in another world: the next stage, or endless play. A rewind stops here."""
        if self._turns:
            self._add_keyframe()
        self.world = world
        self._add_keyframe(jump=True)
        self._earliest = self.ticks
        self.give_seats_to_bots(self.bots)

    def rewind(self, ticks: int) -> bool:
        """Goes back that far, or as far as is allowed. False if it could not move."""
        self._earliest = max(self._earliest, self.ticks - REWIND_TICKS)
        target = max(self._earliest, self.ticks - ticks)
        if target >= self.ticks:
            return False
        turns, checks = self._turns, self._checks
        while self.last_keyframe.tick > target:
            undone = self._keyframes.pop().open()
            turns = list(undone.turns())
            checks = undone.checks if undone.rules == self._rules else b""
        kept = target - self.last_keyframe.tick
        self._turns, self._checks = turns[:kept], checks[:kept].ljust(kept, UNCHECKED)
        self.ticks = target
        self.world = self._waypoints.reach(self.last_keyframe, self._turns)
        self.give_seats_to_bots(self.bots)
        self.rewound = True
        return True

    def replay(self) -> Replay:
        """The run so far. It is cheap, and safe to call after `step` has raised."""
        keyframes = self._keyframes
        if self._turns:
            keyframes = [*keyframes, self._keyframe()]
        header = Header(
            id=self.id,
            mode=self.mode.id,
            date=datetime.now().astimezone(),
            options=self.options,
            ticks=self.ticks,
            keyframes=len(keyframes),
            status=self.world.status,
            score=self.world.score,
            bots=self.bots,
            practice=self.practice,
            rewound=self.rewound,
            taken_over=self.taken_over,
            assisted=self.assisted,
            notes=to_plain(self.notes),
        )
        return Replay(header, tuple(keyframes))

    def _play(self, turn: Turn) -> None:
        # Recorded first, so that the replay of a tick that raises leads to the same error.
        self._turns.append(turn)
        self.ticks += 1
        try:
            self.world.step(turn)
            self._checks += check_of(self.world) if self.checked else UNCHECKED
            if len(self._turns) >= KEYFRAME_TICKS:
                self._add_keyframe()
        except BaseException:
            self.crashed = True
            raise

    def _keyframe(self, jump: bool = False) -> Keyframe:
        commands = spell(self._turns, self.options.players)
        state = None if self.crashed else self.world.snapshot()
        return Keyframe.of(
            KeyframeLine(self.ticks, self._rules, commands, state, jump, self._checks)
        )

    def _add_keyframe(self, jump: bool = False) -> None:
        self._keyframes.append(self._keyframe(jump))
        self._turns, self._checks = [], b""
