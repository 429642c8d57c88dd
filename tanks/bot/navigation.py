"""How the bot gets to where it wants to be: off any mark first, and then on its best errand."""

from shared.commands import DIRECTIONS, IDLE, Command, Direction
from tanks.bot import aiming
from tanks.bot.errands import Target, Taste, errands
from tanks.bot.situation import Situation, cells_between
from tanks.rules import routes
from tanks.rules.arsenal import MINE_SIZE
from tanks.rules.state import Spot
from tanks.rules.terrain import HALF, relative
from tanks.rules.tuning import CELL, HIT_RANGE, TANK_SIZE

REPLAN_TICKS = 12
BRICK_PRICE = 5  # cells of open ground that are worth one of brick
NEARBY = 8  # cells, within which another tank is driven around
HALTED_TICKS = 3  # stopped on open ground, before it concludes that a tank is there
MINE_RANGE = 28  # px, within which a mine in its way is shot


class Navigator:
    def __init__(self, taste: Taste) -> None:
        self._taste = taste
        self._path: list[Spot] = []
        self._target: Target = None
        self._planned = -REPLAN_TICKS
        self._marks = 0

    def steer(self, now: Situation, slack: int = 0) -> Command:
        """`slack` is how many px from a node will do, for a driver who cannot stop on one."""
        me, marks = now.me, len(now.marks)
        if not 0 <= now.sight.tick - self._planned < REPLAN_TICKS or marks > self._marks:
            self._planned = now.sight.tick
            self._path = self._plan(now)
        self._marks = marks
        if heading := routes.follow(self._path, me.x, me.y, me.facing, slack):
            if _is_mined(now, heading):
                safe = aiming.is_harmless(now, aiming.Shot.toward(now, heading), MINE_RANGE)
                return Command(None if heading is me.facing else heading, fire=safe)
            return Command(heading, fire=_must_clear(now, heading))
        return self._lie_in_wait(now)

    def _lie_in_wait(self, now: Situation) -> Command:
        """Shoots through any brick between the bot and its target."""
        me = now.me
        for enemy in now.targets:
            for way in DIRECTIONS if enemy.id == self._target else ():
                ahead, aside = relative(enemy.x - me.x, enemy.y - me.y, way)
                half = enemy.size // 2
                if abs(aside) <= half and aiming.can_dig(now, way, within=ahead - half - HALF):
                    return Command(None if way is me.facing else way, fire=True)
        return IDLE

    def _plan(self, now: Situation) -> list[Spot]:
        terrain, me = now.terrain, now.me
        roads = routes.roads(terrain, sum(1 << cell for cell in now.own_wall()), me.afloat)
        taken = marked = 0
        # An enemy at arm's length can fire too soon for any answer, and so can one that appears.
        wary = routes.nodes_by(terrain, now.sight.twinkles, 2 * TANK_SIZE)
        for tank in now.others:
            if cells_between(me, tank) < NEARBY or tank.size > TANK_SIZE:
                taken |= routes.nodes_by(terrain, [(tank.x, tank.y)], tank.size)
                risky = tank.hits > 1 or now.wariness.stand_off
                if risky and tank.team != me.team and tank.size == TANK_SIZE:
                    wary |= routes.nodes_by(terrain, [(tank.x, tank.y)], 2 * TANK_SIZE)
        wary |= routes.nodes_by(terrain, [(mine.x, mine.y) for mine in now.mines], MINE_SIZE)
        for mark in now.marks:
            marked |= routes.nodes_in(terrain, mark.inset(-2 * now.wariness.margin))

        def way_to(goals: int, avoid: int) -> list[Spot] | None:
            return roads.path((me.x, me.y), goals, BRICK_PRICE, avoid=avoid, prefer=me.facing)

        if now.on_a_mark():
            safe = (1 << len(terrain.cells)) - 1 & ~marked
            return way_to(safe, taken | wary) or way_to(safe, taken) or []
        for target, goals, longest in errands(now, self._target, self._taste):
            for avoid in dict.fromkeys((taken | wary, taken)) if goals else ():
                path = way_to(goals & ~marked, avoid | marked)
                if path and len(path) <= longest:
                    self._target = target
                    return path
        return []


def _is_mined(now: Situation, heading: Direction) -> bool:
    for mine in now.mines:
        x, y = now.after_turn(heading)
        ahead, aside = relative(mine.x - x, mine.y - y, heading)
        if HALF < ahead < MINE_RANGE and abs(aside) < HIT_RANGE:
            return True
    return False


def _must_clear(now: Situation, heading: Direction) -> bool:
    """Whether to shoot at what is in the way: brick, or a tank unseen under trees."""
    if (
        now.halted > HALTED_TICKS
        and not now.reload
        and now.room_to_drive(now.me.x, now.me.y, heading, 1)
    ):
        return aiming.is_harmless(now, aiming.Shot.toward(now, heading))
    return aiming.can_dig(now, heading, within=CELL)
