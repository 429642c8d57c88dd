"""What a stage can ask of the players. A new goal is a subclass, and a row in `GOALS`."""

from itertools import pairwise

from shared.world import TICK_RATE
from tanks.rules import spawning
from tanks.rules.battle import Battle
from tanks.rules.deployment import spot_of, spots_of
from tanks.rules.state import ENEMIES, PLAYERS, SOLID, Kind, Spot, Tank
from tanks.stages import stage as layout


class Goal:
    """The default goal is to destroy every enemy. Under every other, they keep coming."""

    def set_up(self, battle: Battle) -> None:
        """Puts on the field whatever the goal is about."""

    def progress(self, battle: Battle) -> tuple[int, int]:
        return battle.roster_progress()

    def is_met(self, battle: Battle) -> bool:
        return battle.state.spawned == len(battle.state.roster) and not battle.state.on_field

    def failure(self, battle: Battle) -> str | None:
        return None

    def enemy_spots(self, battle: Battle) -> list[Spot]:
        """The spots at which enemies still appear."""
        return battle.state.enemy_spots


class _EndlessGoal(Goal):
    def is_met(self, battle: Battle) -> bool:
        done, total = self.progress(battle)
        return done >= total


class Hold(_EndlessGoal):
    def progress(self, battle: Battle) -> tuple[int, int]:
        total = battle.stage.seconds * TICK_RATE
        return min(battle.state.tick, total), total


class Escort(_EndlessGoal):
    def set_up(self, battle: Battle) -> None:
        start, *battle.state.route = spots_of(battle.stage, battle.stage.route)
        _stand(battle, Kind.TRUCK, start, PLAYERS)

    def progress(self, battle: Battle) -> tuple[int, int]:
        total = _length(spots_of(battle.stage, battle.stage.route))
        truck = [(t.x, t.y) for t in battle.arena.tanks.values() if t.kind is Kind.TRUCK]
        return max(0, total - _length([*truck, *battle.state.route])), total

    def is_met(self, battle: Battle) -> bool:
        if battle.state.route:
            return False
        for truck in battle.living(Kind.TRUCK):
            battle.announce("truck_arrived", truck)
        return True

    def failure(self, battle: Battle) -> str | None:
        return "truck" if battle.state.route and not battle.living(Kind.TRUCK) else None


class Factories(_EndlessGoal):
    def set_up(self, battle: Battle) -> None:
        for spot in self._sites(battle):
            _stand(battle, Kind.FACTORY, spot)

    def progress(self, battle: Battle) -> tuple[int, int]:
        total = len(battle.stage.factories)
        return max(0, total - len(battle.living(Kind.FACTORY))), total

    def enemy_spots(self, battle: Battle) -> list[Spot]:
        """Each spot belongs to the nearest factory, and closes when that falls."""
        sites = self._sites(battle)
        standing = [(factory.x, factory.y) for factory in battle.living(Kind.FACTORY)]
        return [
            spot
            for spot in battle.state.enemy_spots
            if min(sites, key=lambda site: _length([site, spot])) in standing
        ]

    def _sites(self, battle: Battle) -> list[Spot]:
        return [spot_of(battle.stage, point, cells) for point, cells in battle.stage.fixtures]


class Duel(_EndlessGoal):
    def set_up(self, battle: Battle) -> None:
        [(point, cells)] = battle.stage.fixtures
        spawning.bring_on(battle, Kind(battle.stage.boss), spot_of(battle.stage, point, cells))

    def progress(self, battle: Battle) -> tuple[int, int]:
        boss = battle.boss()
        return (boss.full_hits - boss.hits, boss.full_hits) if boss else (1, 1)


def _stand(battle: Battle, kind: Kind, spot: Spot, team: int = ENEMIES) -> Tank:
    """A tank that is there from the start, unless another already is."""
    tank = spawning.bring_on(battle, kind, spot, team)
    if battle.arena.fits(tank, *spot):
        battle.arena.set_phase(tank, SOLID, until=0)
        battle.events.pop()  # it never twinkled
    return tank


def _length(spots: list[Spot]) -> int:
    return sum(abs(x - a) + abs(y - b) for (x, y), (a, b) in pairwise(spots))


GOALS = {
    layout.DESTROY: Goal(),
    layout.HOLD: Hold(),
    layout.ESCORT: Escort(),
    layout.FACTORIES: Factories(),
    layout.BOSS: Duel(),
}
