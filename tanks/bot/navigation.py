"""Where the bot goes: after whichever enemy most endangers the base, or a power-up on the way."""

from collections.abc import Iterator
from itertools import product

from shared.commands import DIRECTIONS, IDLE, Command, Direction
from tanks.bot import aiming
from tanks.bot.situation import Situation
from tanks.rules import routes
from tanks.rules import terrain as ground
from tanks.rules.sight import SeenTank
from tanks.rules.state import PowerUp, Prize, Spot
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import CELL, MUZZLE, TANK_SIZE

REPLAN_TICKS = 12
BRICK_PRICE = 5  # cells of open ground that are worth one of brick
NEAREST_SHOT, FARTHEST_SHOT = 3 * CELL, 8 * CELL  # px between centres
NEARBY = 8  # cells, within which another tank is driven around
LEAD_TICKS = 24  # how far ahead of an enemy the bot makes for
ALARM = 14  # cells from the base, within which an enemy comes before everything
SAFE_SHOVEL_TICKS = 300  # of steel wall left, for the base to look after itself
LEASH = 128  # px from the bottom of the field
PATIENCE_TICKS = 480  # with no enemy destroyed, before the bot slips the leash
DRIVE_WEIGHT = 0.5  # of a cell between the bot and an enemy, against one between it and the base
PARTNER_COVER = 10  # cells added to an enemy that the partner is nearer to
HALTED_TICKS = 3  # stopped on open ground, before it concludes that a tank is there
LOYALTY = 3  # cells by which another enemy must beat the present target
PRIZE_DETOURS = {
    Prize.STAR: 40,
    Prize.GRENADE: 30,
    Prize.CLOCK: 30,
    Prize.SHOVEL: 30,
    Prize.TANK: 30,
    Prize.HELMET: 20,
    Prize.BOAT: 20,
    Prize.PISTOL: 40,
}
"""How many cells the bot will drive for each."""
SHORT_DETOUR = 6  # cells, while the base is in danger

Target = int | PowerUp | None
"""An enemy's id, a power-up, or nothing but the post in front of the base."""


class Navigator:
    def __init__(self) -> None:
        self._path: list[Spot] = []
        self._target: Target = None
        self._planned = -REPLAN_TICKS

    def steer(self, now: Situation) -> Command:
        me = now.me
        if not 0 <= now.sight.tick - self._planned < REPLAN_TICKS:
            self._planned = now.sight.tick
            self._path = self._plan(now)
        if heading := routes.follow(self._path, me.x, me.y, me.facing):
            return Command(heading, fire=_must_clear(now, heading))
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
        near = [(tank.x, tank.y) for tank in now.others if _cells_between(me, tank) < NEARBY]
        # An enemy at arm's length can fire too soon for any answer, and so can one that appears.
        risky = [(t.x, t.y) for t in now.enemies if t.hits > 1 and (t.x, t.y) in near]
        wide_berth = routes.nodes_by(terrain, [*risky, *now.sight.twinkles], 2 * TANK_SIZE)
        taken = routes.nodes_by(terrain, near)
        for target, goals, longest in self._errands(now):
            for avoid in dict.fromkeys((taken | wide_berth, taken)):
                path = roads.path((me.x, me.y), goals, BRICK_PRICE, avoid=avoid, prefer=me.facing)
                if path and len(path) <= longest:
                    self._target = target
                    return path
        return []

    def _errands(self, now: Situation) -> Iterator[tuple[Target, int, int]]:
        """What is worth doing, best first: its target, the nodes to go to, the longest drive."""
        terrain, anywhere = now.terrain, len(now.terrain.cells)
        danger = {enemy.id: _cells_from_base(terrain, enemy) for enemy in now.enemies}
        prize, partner = now.sight.powerup, now.sight.partner
        if prize and not (partner and _nearer(partner, now.me, prize.x, prize.y)):
            far_off = all(cells > ALARM for cells in danger.values())
            calm = far_off or now.sight.shovel > SAFE_SHOVEL_TICKS
            around = [(prize.x + x, prize.y + y) for x, y in product((-CELL, 0, CELL), repeat=2)]
            detour = PRIZE_DETOURS[prize.kind] if calm else SHORT_DETOUR
            # Once under way it goes farther, or it would dither at the limit.
            yield (
                prize,
                routes.board_of(terrain, around),
                detour * (2 if self._target == prize else 1),
            )

        def urgency(enemy: SeenTank) -> float:
            covered = partner and _nearer(partner, now.me, enemy.x, enemy.y)
            return (
                danger[enemy.id]
                + _cells_between(now.me, enemy) * DRIVE_WEIGHT
                + (PARTNER_COVER if covered else 0)
                - (LOYALTY if enemy.id == self._target else 0)
            )

        # Far from home the bot could not get back in time, so it waits for enemies to come.
        roaming = now.quiet > PATIENCE_TICKS or now.sight.clock
        beat = -1 if roaming else (1 << terrain.cell(0, LEASH)) - 1
        for enemy in sorted(now.enemies, key=urgency)[:2]:
            yield enemy.id, _firing_spots(now, enemy, clear=True) & beat, anywhere
            yield enemy.id, _firing_spots(now, enemy, clear=False) & beat, anywhere
        x, y = terrain.base
        side = 1 if now.sight.seat else -1
        posts = [(x + side * CELL * dx, y + CELL * dy) for dx in range(5) for dy in range(5, 9)]
        yield None, routes.board_of(terrain, posts), anywhere


def _must_clear(now: Situation, heading: Direction) -> bool:
    """Whether to shoot at what is in the way: brick, or a tank unseen under trees."""
    if (
        now.halted > HALTED_TICKS
        and not now.reload
        and now.room_to_drive(now.me.x, now.me.y, heading, 1)
    ):
        return aiming.is_harmless(now, aiming.Shot.toward(now, heading))
    return aiming.can_dig(now, heading, within=CELL)


def _firing_spots(now: Situation, enemy: SeenTank, *, clear: bool) -> int:
    """The nodes in line with an enemy: near it with a `clear` shot, or else at any distance."""
    terrain = now.terrain
    x, y = routes.spot_of(terrain, routes.node_at(terrain, *now.foresee(enemy, LEAD_TICKS)))
    nearest = NEAREST_SHOT + (CELL if enemy.hits > 1 else 0)
    spots = []
    for way in DIRECTIONS:
        obstacle, reach = terrain.line_of_fire(x, y, way)
        ahead, aside = ground.relative(terrain.base[0] - x, terrain.base[1] - y, way)
        if clear:
            farthest = min(reach + MUZZLE, FARTHEST_SHOT)
        elif obstacle != ground.BRICK:
            farthest = reach
        else:
            farthest = ahead if ahead > 0 and abs(aside) <= 2 * TANK_SIZE else terrain.width
        if terrain.line_of_fire(x, y, way.turned(2))[0] == ground.BASE:
            farthest = min(farthest, nearest)  # a miss would lose the stage
        if partner := now.sight.partner:
            ahead, aside = ground.relative(partner.x - x, partner.y - y, way)
            if ahead > 0 and abs(aside) <= TANK_SIZE:
                farthest = min(farthest, ahead)
        distances = range(nearest, farthest + 1, CELL)
        spots += [(x + way.dx * distance, y + way.dy * distance) for distance in distances]
    return routes.board_of(terrain, spots)


def _cells_from_base(terrain: Terrain, enemy: SeenTank) -> float:
    """Sideways counts for half: from the bottom rows an enemy can shoot along the wall."""
    across, above = abs(enemy.x - terrain.base[0]), enemy.y - terrain.base[1]
    return (above + across * 0.5) / CELL


def _cells_between(one: SeenTank, other: SeenTank) -> float:
    return (abs(one.x - other.x) + abs(one.y - other.y)) / CELL


def _nearer(one: SeenTank, other: SeenTank, x: int, y: int) -> bool:
    return abs(one.x - x) + abs(one.y - y) < abs(other.x - x) + abs(other.y - y)
