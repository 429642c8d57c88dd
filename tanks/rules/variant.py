"""The hooks by which a way to play sets up a battle, feeds it and judges it."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import lru_cache

from shared.errors import UsageError
from shared.mode import Variant
from shared.world import Event, Options, SeatResult, Status
from tanks.rules.battle import Battle, Rules
from tanks.rules.extras import Extras
from tanks.rules.state import Spot
from tanks.stages import Stage, parse_stage

_parsed = lru_cache(maxsize=4)(parse_stage)


class TankVariant(Variant):
    """It keeps nothing of its own: all that changes in play is in the battle's `State`."""

    rules: Rules
    stages: int
    """How many it ships."""

    @abstractmethod
    def shipped_stage(self, number: int) -> Stage: ...

    def stage(self, number: int) -> Stage:
        """Its name and hint are in English: show them through `_()`."""
        if not 1 <= number <= self.stages:
            known = f"1 to {self.stages}" if self.stages > 1 else "only 1"
            raise UsageError(f"There is no stage {number}; the {self.id} variant has {known}.")
        return self.shipped_stage(number)

    def stage_of(self, options: Options) -> Stage:
        extras = Extras.of(options)
        return self.stage(extras.stage) if extras.stage_text is None else _parsed(extras.stage_text)

    @abstractmethod
    def set_up(self, battle: Battle) -> None:
        """Finishes a battle that has its terrain and players, but no tank and no roster."""

    def spawn(self, battle: Battle) -> None:
        """Brings on whatever is due. It is called at tick 0, and then late in every tick."""

    def respawn_spot(self, battle: Battle, seat: int) -> Spot:
        return battle.state.player_spots[seat]

    @abstractmethod
    def judge(self, battle: Battle) -> None:
        """Ends the battle if it is over, last in every tick."""

    def progress(self, battle: Battle) -> tuple[int, int]:
        """How much of the goal is done, and out of how much."""
        return battle.roster_progress()

    def reached(self, battle: Battle) -> int:
        return battle.extras.stage

    @abstractmethod
    def describe_reached(self, reached: int) -> str: ...

    def score(self, battle: Battle) -> int:
        return sum(player.score for player in battle.state.players)

    def seat_results(self, battle: Battle) -> list[SeatResult]:
        """Partners win together. One with no life left is out until then."""
        status = battle.state.status
        return [
            SeatResult(status if p.lives or status is Status.WON else Status.LOST, p.score, p.team)
            for p in battle.state.players
        ]

    def problems(self, battle: Battle) -> Iterator[str]:
        """What this variant's own rules could not go on from, in a stranger's state."""
        yield from ()

    def is_ranked(self, options: Options) -> bool:
        """A player's own stage may hold any number of enemies."""
        extras = options.extras
        own, safe = extras.get("stage_text") is not None, extras.get("safe_base")
        return not (self.competitive or own or safe)


def lose(battle: Battle, cause: str) -> None:
    battle.state.status = Status.LOST
    battle.events.append(Event("lost", kind=cause))


def defeat(battle: Battle) -> str | None:
    """Why the players have lost together, if they have."""
    if not battle.state.base_stands:
        return "base"
    for player in battle.state.players:
        if player.lives:
            return None
    return "lives"
