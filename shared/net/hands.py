"""Commands for a seat with nobody at the keys, from a bot or an input file."""

from collections.abc import Callable, Iterator, Sequence

from shared.commands import IDLE, Command
from shared.net.inputs import commands_of
from shared.net.match import Match
from shared.net.messages import Help
from shared.net.rollback import Timeline
from shared.party.seats import Seat
from shared.replay.model import Turn
from shared.skill import Skill
from shared.world import Bot, Status, World

EXPERT = Seat(bot=Skill.EXPERT)


class BotHands:
    """As a person would, the bot allows for the presses that it has already made."""

    def __init__(self, player: Seat = EXPERT) -> None:
        self._player = player
        self._timeline: Timeline | None = None
        self._bots: dict[int, Bot | None] = {}
        self._foreseen: World
        self._foreseen_for = (0, 0)  # the next tick, and the rollbacks so far

    def __call__(self, match: Match, tick: int) -> Sequence[Command]:
        timeline, mode = match.timeline, match.run.mode
        match.note_help(Help(bot_from=tick))
        if timeline is not self._timeline or self._bots.keys() != set(match.seats):
            self._timeline = timeline
            options = match.run.world.options
            self._bots = {seat: self._player.brain(mode, options, seat) for seat in match.seats}
            self._foreseen, self._foreseen_for = mode.restore(timeline.world.snapshot()), (0, 0)
        world, first = self._foreseen, tick - 1
        if self._foreseen_for != (tick, match.figures.rollbacks) or not tick:
            world.load(timeline.world.save())
            first = timeline.tick
        self._foreseen_for = (tick + 1, match.figures.rollbacks)
        for ahead in range(first, tick):
            if world.status is Status.PLAYING:
                world.step(commands_of(match.inputs.turn(ahead)))
        return [bot.think(world.observe(s)) if bot else IDLE for s, bot in self._bots.items()]


class ScriptedHands:
    """A script's first turn is for each match's first tick, so it plays as it does in `sim`."""

    def __init__(self, script: Callable[[], Iterator[Turn]]) -> None:
        self._script = script
        self._turns, self._next = script(), 0

    def __call__(self, match: Match, tick: int) -> Sequence[Command]:
        if tick < self._next:
            self._turns, self._next = self._script(), 0
        turn: Turn = ()
        while self._next <= tick:
            turn, self._next = next(self._turns, [IDLE]), self._next + 1
        return turn
