"""A tiny game, so that tests of the recording are quick and do not depend on any real rules."""

from dataclasses import dataclass

from shared.commands import ALL_COMMANDS
from shared.mode import Mode
from shared.plain import from_plain, to_plain
from shared.rules.rng import Rng
from shared.run import Run
from shared.world import Options, Status, World


@dataclass
class ToyWorld(World):
    options: Options
    rng: Rng
    tick: int = 0
    total: int = 0
    status: Status = Status.PLAYING

    def __post_init__(self):
        self.events = []

    def step(self, commands):
        if self.status is not Status.PLAYING:
            return
        self.tick += 1
        if self.tick == self.options.extras.get("breaks_at"):
            raise ZeroDivisionError("the toy broke")
        for seat, command in enumerate(commands, start=1):
            self.total += seat * ALL_COMMANDS.index(command) * self.rng.below(9)
        if self.tick == self.options.extras.get("dies_at"):
            self.status = Status.LOST

    def snapshot(self):
        return to_plain(self)

    def report(self):
        return {"total": self.total}

    @property
    def score(self):
        return self.total


class ToyBot:
    def think(self, observation):
        return ALL_COMMANDS[(observation["total"] + 1) % len(ALL_COMMANDS)]


class ToyMode(Mode):
    id = title = pitch = "toy"

    def create(self, options):
        return ToyWorld(options, Rng.seeded(options.seed))

    def restore(self, state):
        return from_plain(state, ToyWorld)

    def bot(self, options, seat):
        return ToyBot()

    def front(self):
        raise NotImplementedError


TOY = ToyMode()


def play(run, ticks, each_tick=lambda run: None):
    """Commands that depend on the tick alone, so that two runs can be compared."""
    for _ in range(ticks):
        held = run.ticks // 7
        run.step([ALL_COMMANDS[(held * 5 + seat) % 26] for seat in range(run.humans)])
        each_tick(run)
    return run


def toy_run(ticks, seed=1, players=1, bots=(), **extras):
    return play(Run(TOY, Options(seed, players, extras=extras), bots), ticks)
