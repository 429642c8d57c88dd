"""One played run, over any number of stages: its world, who sits in each seat, its recorder."""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from shared.commands import IDLE, Command
from shared.errors import BadValueError
from shared.mode import Mode
from shared.party.seats import Bots, Seat, seats_for
from shared.plain import Plain, to_plain
from shared.replay.model import Header, Keyframe, Replay, Turn
from shared.replay.playback import Playback
from shared.replay.recorder import Recorder
from shared.replay.seek_cache import SeekCache
from shared.text.names import short_name
from shared.world import TICK_RATE, Options, World

REWIND_TICKS = 10 * TICK_RATE


class Run:
    """`world` is another object after `go_on` and `rewind`: do not keep it."""

    def __init__(
        self, mode: Mode, options: Options, bots: Bots = (), world: World | None = None
    ) -> None:
        if not hasattr(mode, "create"):
            raise BadValueError(f"A run needs a mode, such as bumpcade.TANKS, not {mode!r}.")
        if not isinstance(options, Options):
            raise BadValueError(f"A run needs Options, not {options!r}.")
        self.mode = mode
        self.options = options
        """The options that the run began with. A later stage's are `world.options`."""
        self.world = mode.create(options) if world is None else world
        self.id = f"{mode.id}-{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(3).hex()}"
        self.practice = self.rewound = self.taken_over = self.in_cup = False
        self.assisted = bool(options.extras.get("extra_lives"))
        self.online = False
        """The run is a room's match, which cannot be suspended."""
        self.stood_in = False
        """A bot has played a person's seat, as it does online for one who has dropped out."""
        self.notes: Plain = {}
        """The view's own data, which is kept through a suspension."""
        self.crashed = False
        """The last tick raised an error, so the world cannot be trusted."""
        self.recorder = Recorder(mode, self.world)
        self._seek_cache = SeekCache(mode, options.players)
        self._earliest = 0  # how far back a rewind may go
        self.seat(seats_for(options.players, bots))

    @classmethod
    def continuing(
        cls, mode: Mode, header: Header, keyframes: Sequence[Keyframe], turns: Sequence[Turn] = ()
    ) -> "Run":
        """Goes on from the last of `keyframes` and then `turns`, under a new id."""
        world = SeekCache(mode, header.options.players).reach(keyframes[-1])
        run = cls(mode, header.options, header.seats(), world)
        run.practice, run.rewound = header.practice, header.rewound
        run.taken_over, run.assisted = header.taken_over, header.assisted
        run.in_cup, run.notes = header.in_cup, to_plain(header.notes)
        run.recorder = Recorder(mode, world, keyframes)
        for turn in turns:
            run.play(turn)
        stage_start = max((keyframe.tick for keyframe in keyframes if keyframe.jump), default=0)
        run._earliest = max(stage_start, run.ticks - REWIND_TICKS)
        return run

    @classmethod
    def taking_over(cls, playback: Playback) -> "Run":
        """A new run that goes on from the tick being watched. It never enters the records."""
        run = cls.continuing(playback.mode, playback.replay.header, *playback.so_far())
        run.taken_over = True
        run.in_cup = False
        run.notes = {}  # a stranger's notes could name any folder
        if not run.humans:
            run.seat((Seat(), *run.seats[1:]))
        return run

    @property
    def ticks(self) -> int:
        """Counted across stages."""
        return self.recorder.ticks

    @property
    def last_keyframe(self) -> Keyframe:
        return self.recorder.last_keyframe

    @property
    def humans(self) -> int:
        return len(self.people)

    @property
    def with_bot(self) -> bool:
        return bool(self.bots) or self.stood_in

    @property
    def counts_for_records(self) -> bool:
        unaided = not (self.practice or self.rewound or self.taken_over)
        return self.humans > 0 and unaided and self.mode.is_ranked(self.options)

    @property
    def rewindable_ticks(self) -> int:
        return min(self.ticks - self._earliest, REWIND_TICKS)

    def seat(self, seats: Sequence[Seat]) -> None:
        """Our bots start afresh, with no plans left over from another time or world."""
        self.seats = tuple(replace(seat, name=short_name(seat.name)) for seat in seats)
        self.bots = tuple(number for number, seat in enumerate(seats) if seat.bot is not None)
        self.people = tuple(number for number, seat in enumerate(seats) if seat.bot is None)
        self._brains = {n: self.seats[n].brain(self.mode, self.world.options, n) for n in self.bots}

    def give_seats_to_bots(self, bots: Bots) -> None:
        self.seat(seats_for(self.options.players, bots))

    def step(self, human_commands: Sequence[Command] = ()) -> None:
        """One tick. It takes a command for each seat that is not a bot's, in seat order."""
        if isinstance(human_commands, Command):
            raise BadValueError("step takes a list of commands, one for each person: [command].")
        turn = list(human_commands)
        if len(turn) != len(self.people):
            raise BadValueError(f"{self.humans} commands expected, not {len(turn)}")
        for seat, brain in self._brains.items():
            turn.insert(seat, brain.think(self.world.observe(seat)) if brain else IDLE)
        self.play(turn)

    def play(self, turn: Turn) -> None:
        """One confirmed tick, with a command for every seat. No bot is asked."""
        for command in turn:
            if not isinstance(command, Command):
                raise BadValueError(f"Each seat needs a Command, not {command!r}.")
        try:
            self.world.step(turn)
        except BaseException:
            self.crashed = True
            self.recorder.record(turn, None)
            raise
        self.recorder.record(turn, self.world)

    def go_on(self, world: World) -> None:
        """Continues in another world: the next stage, or endless play. A rewind stops here."""
        self.recorder.jump(self.world, world)
        self.world, self._earliest = world, self.ticks
        self.seat(self.seats)

    def rewind(self, ticks: int) -> bool:
        """Goes back that far, or as far as is allowed. False if it could not move."""
        self._earliest = max(self._earliest, self.ticks - REWIND_TICKS)
        target = max(self._earliest, self.ticks - ticks)
        if target >= self.ticks:
            return False
        self.recorder.cut_back_to(target)
        self.world = self._seek_cache.reach(self.last_keyframe, self.recorder.turns)
        self.seat(self.seats)
        self.rewound = True
        return True

    def replay(self) -> Replay:
        """The run so far. It is cheap, and safe to call after `step` has raised."""
        keyframes = self.recorder.keyframes(None if self.crashed else self.world)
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
            names=tuple(seat.name for seat in self.seats),
            skills=tuple(seat.skill for seat in self.seats),
            results=tuple(result.status for result in self.world.seat_results()),
            reached=self.world.reached,
            practice=self.practice,
            rewound=self.rewound,
            taken_over=self.taken_over,
            assisted=self.assisted,
            in_cup=self.in_cup,
            notes=to_plain(self.notes),
        )
        return Replay(header, keyframes)
