"""Where the bot goes: after whichever enemy most endangers the base, or a power-up on the way."""

from collections.abc import Iterator

from shared.commands import DIRECTIONS, IDLE, Command, Direction
from tanks import routes
from tanks import terrain as ground
from tanks.bot import aiming
from tanks.bot.situation import Situation
from tanks.sight import SeenTank
from tanks.state import Prize, Spot
from tanks.terrain import HALF, Terrain
from tanks.tuning import CELL, MUZZLE, TANK_SIZE

REPLAN_TICKS = 12
BRICK_PRICE = 5  # cells of open ground that are worth one of brick
NEAREST_SHOT, FARTHEST_SHOT = 3 * CELL, 8 * CELL  # px between centres
LEAD_TICKS = 24  # how far ahead of an enemy the bot makes for
ALARM = 14  # cells from the base, within which an enemy comes before everything
LOYALTY = 3  # cells by which another enemy must beat the present target
PRIZE_DETOURS = {
    Prize.STAR: 40,
    Prize.GRENADE: 30,
    Prize.CLOCK: 30,
    Prize.SHOVEL: 30,
    Prize.TANK: 30,
    Prize.HELMET: 20,
}
"""How many cells the bot will drive for each."""


class Navigator:
    def __init__(self) -> None:
        self._path: list[Spot] = []
        self._target: int | None = None
        self._planned = -REPLAN_TICKS

    def steer(self, now: Situation) -> Command:
        me = now.me
        if not 0 <= now.sight.tick - self._planned < REPLAN_TICKS:
            self._planned = now.sight.tick
            self._path = self._plan(now)
        while self._path:
            if heading := routes.heading_along(self._path, me.x, me.y):
                return Command(heading, fire=_must_clear(now, heading))
            del self._path[0]
        return self._lie_in_wait(now)

    def _lie_in_wait(self, now: Situation) -> Command:
        """Shoots through any brick between the bot and its target."""
        me = now.me
        for enemy in now.enemies:
            for way in DIRECTIONS if enemy.id == self._target else ():
                ahead, aside = ground.relative(enemy.x - me.x, enemy.y - me.y, way)
                if abs(aside) <= CELL and aiming.can_dig(now, way, within=ahead - TANK_SIZE):
                    return Command(None if way is me.facing else way, fire=True)
        return IDLE

    def _plan(self, now: Situation) -> list[Spot]:
        terrain, me = now.terrain, now.me
        roads = routes.roads(terrain, spared=sum(1 << cell for cell in terrain.base_wall()))
        near = [tank for tank in now.others if _cells_between(me, tank) < 8]
        taken = {cell for tank in near for cell in terrain.under(tank.x, tank.y)}
        avoid = routes.nodes_over(terrain, sum(1 << cell for cell in taken))
        for target, goals, longest in self._errands(now):
            path = roads.path((me.x, me.y), goals, BRICK_PRICE, avoid=avoid, prefer=me.facing)
            if path and len(path) <= longest:
                self._target = target
                return path
        return []

    def _errands(self, now: Situation) -> Iterator[tuple[int | None, int, int]]:
        """What is worth doing, best first: an enemy's id, the nodes to go to, the longest drive."""
        terrain, anywhere = now.terrain, len(now.terrain.cells)
        danger = {enemy.id: _cells_from_base(terrain, enemy) for enemy in now.enemies}
        prize, partner = now.sight.powerup, now.sight.partner
        if prize and not (partner and _nearer(partner, now.me, prize.x, prize.y)):
            calm = min(danger.values(), default=anywhere) > ALARM or now.sight.shovel > 300
            around = [(prize.x + x, prize.y + y) for x in (-8, 0, 8) for y in (-8, 0, 8)]
            yield None, _board(terrain, around), PRIZE_DETOURS[prize.kind] if calm else 6

        def urgency(enemy: SeenTank) -> float:
            covered = partner and _nearer(partner, now.me, enemy.x, enemy.y)
            return (
                danger[enemy.id]
                + _cells_between(now.me, enemy) * 0.5
                + (10 if covered else 0)
                - (LOYALTY if enemy.id == self._target else 0)
            )

        for enemy in sorted(now.enemies, key=urgency)[:2]:
            yield enemy.id, _firing_spots(now, enemy, clear=True), anywhere
            yield enemy.id, _firing_spots(now, enemy, clear=False), anywhere
        x, y = terrain.base
        side = 1 if now.sight.seat else -1
        posts = [(x + side * CELL * dx, y + CELL * dy) for dx in range(5) for dy in range(5, 9)]
        yield None, _board(terrain, posts), anywhere


def _must_clear(now: Situation, heading: Direction) -> bool:
    """Whether to shoot at what is in the way: brick, or a tank unseen under trees."""
    if now.halted > 3 and not now.reload and now.room_to_drive(now.me.x, now.me.y, heading, 1):
        return aiming.is_harmless(now, aiming.Shot.toward(now, heading))
    return aiming.can_dig(now, heading, within=CELL)


def _firing_spots(now: Situation, enemy: SeenTank, *, clear: bool) -> int:
    """The nodes in line with an enemy: near it with a `clear` shot, or else at any distance."""
    terrain = now.terrain
    x, y = routes.spot_of(terrain, routes.node_at(terrain, *now.foresee(enemy, LEAD_TICKS)))
    spots = []
    for way in DIRECTIONS:
        behind, reach = terrain.line_of_fire(x, y, way.turned(2))
        if behind == ground.BASE:
            continue
        _, reach = terrain.line_of_fire(x, y, way)
        farthest = min(reach + MUZZLE, FARTHEST_SHOT) if clear else terrain.width
        distances = range(NEAREST_SHOT, farthest + 1, CELL)
        spots += [(x + way.dx * distance, y + way.dy * distance) for distance in distances]
    return _board(terrain, spots)


def _board(terrain: Terrain, spots: list[Spot]) -> int:
    right, top = terrain.width - HALF, terrain.height - HALF
    return routes.board_of(terrain, ((x, y) for x, y in spots if 0 < x <= right and 0 < y <= top))


def _cells_from_base(terrain: Terrain, enemy: SeenTank) -> float:
    """Less than the true distance for an enemy that can shoot at the base from where it is."""
    across, above = abs(enemy.x - terrain.base[0]), enemy.y - terrain.base[1]
    return (above + across * 0.5) / CELL


def _cells_between(one: SeenTank, other: SeenTank) -> float:
    return (abs(one.x - other.x) + abs(one.y - other.y)) / CELL


def _nearer(one: SeenTank, other: SeenTank, x: int, y: int) -> bool:
    return abs(one.x - x) + abs(one.y - y) < abs(other.x - x) + abs(other.y - y)
