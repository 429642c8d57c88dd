"""Plays one game for a sweep, and keeps the totals of all of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from time import process_time
from typing import NamedTuple

from devtools.matches import will_be_seen
from shared.skill import Skill
from shared.world import TICK_RATE, Bot, Options, Status
from tanks.mode import MODE
from tanks.rules import invariants
from tanks.rules.world import TankWorld

MINUTE = 60 * TICK_RATE


class Game(NamedTuple):
    end: str  # won, done, stalled, or why it was lost: base, lives or truck
    deaths: int
    ticks: int
    reached: int
    winners: list[int]

    @property
    def won(self) -> bool:
        return self.end == "won"


@dataclass
class Sweep:
    seeds: int | None
    """In place of each sweep's usual number."""
    checked: bool
    first_seed: int = 0
    ticks: int = 0
    thoughts: int = 0
    thinking: float = 0  # seconds of CPU
    mishaps: Counter[tuple[Skill, str]] = field(default_factory=Counter)

    def tries(self, usual: int) -> range:
        return range(self.first_seed, self.first_seed + (self.seeds or usual))

    def play(
        self,
        options: Options,
        skill: Skill,
        limit: int = 10 * MINUTE,
        watch: Callable[[TankWorld], object] | None = None,
        bot: Bot | None = None,
    ) -> Game:
        """`watch` sees each tick on which something happened, and ends the game by returning true.

        `bot` plays alone, in place of the usual one of that skill.
        """
        world, end, deaths = MODE.create(options), "stalled", 0
        bots = [bot or MODE.bot_of(skill, options, seat) for seat in range(options.players)]
        while world.status is Status.PLAYING and world.tick < limit:
            start = process_time()
            look = world.observe if will_be_seen(skill, world.tick) else lambda _seat: None
            commands = [each.think(look(seat)) for seat, each in enumerate(bots) if each]
            self.thinking += process_time() - start
            world.step(commands)
            if self.checked:
                invariants.check(world)
            for event in world.events:
                deaths += event.type == "player_explode"
                self.mishaps[skill, "partner"] += event.type == "stun"
                own_goal = event.type == "base_explode" and event.seat is not None
                self.mishaps[skill, "base"] += own_goal and not world.variant.competitive
                end = str(event.kind) if event.type == "lost" else end
            if watch and world.events and watch(world):
                break
        self.ticks += world.tick
        self.thoughts += world.tick * len(bots)
        if world.status in (Status.WON, Status.DONE):
            end = world.status.value
        return Game(end, deaths, world.tick, world.reached, world.winners())


def report_wins(heading: str, games: Sequence[Game]) -> float:
    """Returns the share that were won."""
    ends, count = Counter(game.end for game in games), len(games)
    wins = ends.pop("won", 0)
    losses = ", ".join(f"{end} {times}" for end, times in sorted(ends.items())) or "none"
    print(
        f"{heading} won {wins} of {count} ({wins / count:.0%}); lost by: {losses}; "
        f"{sum(game.deaths for game in games) / count:.2f} lives lost a game"
    )
    return wins / count


def falls(shares: Sequence[float]) -> bool:
    return all(easier > harder for easier, harder in pairwise(shares))
