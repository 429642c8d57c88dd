"""What is worth the bot's while: an upgrade, a power-up, an enemy, the goal, or its post."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from shared.commands import DIRECTIONS
from shared.rules.geometry import Rect
from tanks.bot.situation import Situation, cells_between
from tanks.kinds import KINDS, Kind
from tanks.rules import routes
from tanks.rules import terrain as ground
from tanks.rules.arsenal import ESCORT_RANGE
from tanks.rules.sight import SeenTank, Sight
from tanks.rules.state import Offer, PowerUp, Prize, Spot
from tanks.rules.terrain import HALF
from tanks.rules.tuning import CELL, MUZZLE, TANK_SIZE

NEAREST_SHOT, FARTHEST_SHOT = 3 * CELL, 8 * CELL  # px between centres, at a tank of the usual size
LEAD_TICKS = 24  # how far ahead of an enemy the bot makes for
ALARM = 14  # cells from the base, within which an enemy comes before a power-up
RECALL = 10  # cells from the base, within which it comes before the goal too
SAFE_SHOVEL_TICKS = 300  # of steel wall left, for the base to look after itself
LEASH = 128  # px from the bottom of the field
TETHER = 96  # px from a base that stands elsewhere
PATIENCE_TICKS = 480  # with no enemy destroyed, before the bot slips the leash
DRIVE_WEIGHT = 0.5  # of a cell between the bot and an enemy, against one between it and the base
PARTNER_COVER = 10  # cells added to an enemy that a partner is nearer to
LOYALTY = 3  # cells by which another enemy must beat the present target
PRIZE_DETOURS = {Prize.STAR: 40, Prize.PISTOL: 40, Prize.HELMET: 20, Prize.BOAT: 20}
"""How many cells the bot will drive for each."""
USUAL_DETOUR, SHORT_DETOUR = 30, 6  # cells: for any other; and while the base is in danger

Taste = Callable[[Sight], list[Offer]]
"""The offers that are worth taking, best first."""
Target = int | PowerUp | Offer | None
"""An enemy's id, something to drive onto, or nothing but its post."""


class Errand(NamedTuple):
    target: Target
    nodes: int
    longest: int = 1 << 16  # nodes that it is worth driving


def errands(now: Situation, present: Target, taste: Taste) -> Iterator[Errand]:
    """All that the bot could go and do, best first."""
    sight = now.sight
    for offer in taste(sight) if sight.offers else ():
        yield Errand(offer, routes.board_of(now.terrain, [(offer.x, offer.y)]))
    truck = next((ally for ally in sight.allies if ally.kind is Kind.TRUCK), None)
    wards = [(truck.x, truck.y)] if truck else now.own_bases
    danger = {enemy.id: _cells_from(now, wards, enemy) for enemy in now.enemies}
    yield from _prizes(now, present, calm=all(cells > ALARM for cells in danger.values()))

    def urgency(enemy: SeenTank) -> float:
        return (
            danger[enemy.id]
            + cells_between(now.me, enemy) * DRIVE_WEIGHT
            + (PARTNER_COVER if _partner_is_nearer(now, enemy.x, enemy.y) else 0)
            - (LOYALTY if enemy.id == present else 0)
        )

    aims = [target for target in now.targets if KINDS[target.kind].fixture]
    foes = sorted((enemy for enemy in now.enemies if not KINDS[enemy.kind].fixture), key=urgency)
    beat = -1 if aims else _beat(now, truck)
    if aims:
        striker = sight.seat >= len(sight.players) / 2 or sight.shovel > SAFE_SHOVEL_TICKS
        aims.sort(key=lambda aim: cells_between(now.me, aim) - LOYALTY * (aim.id == present))
        foes = [foe for foe in foes if danger[foe.id] <= RECALL and not striker][:1] + aims + foes
    for enemy in foes[: 2 + len(aims)]:
        yield Errand(enemy.id, _firing_spots(now, enemy, clear=True) & beat)
        yield Errand(enemy.id, _firing_spots(now, enemy, clear=False) & beat)
    yield from (Errand(None, nodes) for nodes in _posts(now, truck))


def _prizes(now: Situation, present: Target, *, calm: bool) -> Iterator[Errand]:
    prize = now.sight.powerup or (None if now.enemies else now.sight.next_powerup)
    if prize and not _partner_is_nearer(now, prize.x, prize.y):
        calm = calm or now.sight.shovel > SAFE_SHOVEL_TICKS
        around = [(prize.x + x, prize.y + y) for x, y in product((-CELL, 0, CELL), repeat=2)]
        detour = PRIZE_DETOURS.get(prize.kind, USUAL_DETOUR) if calm else SHORT_DETOUR
        # Once under way it goes farther, or it would dither at the limit.
        nodes = routes.board_of(now.terrain, around)
        yield Errand(prize, nodes, detour * (2 if present == prize else 1))


def _beat(now: Situation, truck: SeenTank | None) -> int:
    """Far from what it guards the bot could not get back in time, so it lets enemies come."""
    if truck:
        return _by_the_truck(now, truck) & ~_road_ahead(now, truck)
    if now.quiet > PATIENCE_TICKS or now.sight.clock or not now.own_bases:
        return -1
    if now.at_home:
        return (1 << now.terrain.cell(0, LEASH)) - 1
    return _around(now, now.own_bases, TETHER)


def _posts(now: Situation, truck: SeenTank | None) -> Iterator[int]:
    terrain = now.terrain
    if truck:
        # In a lane too narrow to let the truck by, it keeps ahead.
        near = _by_the_truck(now, truck)
        yield near & ~_road_ahead(now, truck)
        yield near & ~_around(now, [(truck.x, truck.y)], 3 * CELL)
    elif now.at_home:
        x, y = terrain.base
        side = 1 if now.sight.seat % 2 else -1
        posts = [(x + side * CELL * dx, y + CELL * dy) for dx in range(5) for dy in range(5, 9)]
        yield routes.board_of(terrain, posts)
    elif len(now.own_bases) == 1:
        yield _around(now, now.own_bases, 5 * CELL)
    else:
        # With nothing in sight it looks about, a corner of the middle at a time.
        way = DIRECTIONS[(now.sight.tick // PATIENCE_TICKS + now.sight.seat) % 4]
        xs, ys = zip(*now.own_bases or [(terrain.width // 2, terrain.height // 2)], strict=True)
        reach = 0 if now.own_bases else 5 * CELL
        middle = (sum(xs) // len(xs) + way.dx * reach, sum(ys) // len(ys) + way.dy * reach)
        yield _around(now, [middle], 2 * CELL)


def _around(now: Situation, spots: list[Spot], reach: int) -> int:
    """The nodes that are about so many px from any of `spots`, or nearer."""
    nodes = 0
    for x, y in spots:
        side = 2 * (reach - CELL) + CELL
        nodes |= routes.nodes_in(now.terrain, Rect.around(x, y, side, side))
    return nodes


def _by_the_truck(now: Situation, truck: SeenTank) -> int:
    return _around(now, [(truck.x, truck.y)], ESCORT_RANGE - 2 * CELL)


def _road_ahead(now: Situation, truck: SeenTank) -> int:
    nodes, (x, y) = 0, (truck.x, truck.y)
    for a, b in now.sight.route[:2]:
        leg = Rect(min(x, a), min(y, b), abs(x - a), abs(y - b))
        nodes |= routes.nodes_in(now.terrain, leg.inset(-HALF))
        x, y = a, b
    return nodes


def _firing_spots(now: Situation, enemy: SeenTank, *, clear: bool) -> int:
    """The nodes in line with an enemy's weak sides: near with a `clear` shot, or however far."""
    terrain, bulk = now.terrain, enemy.size // 2 - HALF
    middle = routes.spot_of(terrain, routes.node_at(terrain, *now.foresee(enemy, LEAD_TICKS)))
    nearest = NEAREST_SHOT + bulk + (CELL if enemy.hits > 1 else 0) + now.wariness.stand_off
    # A base stops the line of fire that is traced from it, so start at its side.
    rim = HALF if terrain.letter(*middle) == ground.LETTERS[ground.BASE] else 0
    spots = []
    for way, lane in product(now.weak_sides(enemy) or DIRECTIONS, range(-bulk, bulk + 1, CELL)):
        x, y = middle[0] + way.dy * lane, middle[1] + way.dx * lane
        obstacle, reach = terrain.line_of_fire(x + way.dx * rim, y + way.dy * rim, way)
        if clear:
            farthest = min(reach + rim + MUZZLE, FARTHEST_SHOT + 4 * bulk + now.wariness.stand_off)
        elif obstacle != ground.BRICK:
            farthest = reach
        else:
            farthest = terrain.width
            for a, b in now.own_bases:
                ahead, aside = ground.relative(a - x, b - y, way)
                if ahead > 0 and abs(aside) <= 2 * TANK_SIZE:
                    farthest = ahead
        if not clear and rim:
            farthest = min(farthest, nearest)  # or it would wait behind steel
        behind = terrain.line_of_fire(x, y, way.turned(2))[0]
        if behind == ground.BASE and not now.sight.rules.safe_base:
            farthest = min(farthest, nearest)  # a miss would lose the stage
        for partner in now.endangered:
            ahead, aside = ground.relative(partner.x - x, partner.y - y, way)
            if ahead > 0 and abs(aside) <= TANK_SIZE:
                farthest = min(farthest, ahead)
        distances = range(nearest, farthest + 1, CELL)
        spots += [(x + way.dx * distance, y + way.dy * distance) for distance in distances]
    return routes.board_of(terrain, spots)


def _cells_from(now: Situation, wards: list[Spot], enemy: SeenTank) -> float:
    """How far an enemy is from doing harm. With nothing to guard, none is near."""
    if now.at_home and wards == now.own_bases:
        # Sideways counts for half: from the bottom rows an enemy can shoot along the wall.
        x, y = wards[0]
        return (enemy.y - y + abs(enemy.x - x) * 0.5) / CELL
    gaps = (sorted((abs(enemy.x - x), abs(enemy.y - y))) for x, y in wards)
    return min(((short + long * 0.75) / CELL for short, long in gaps), default=ALARM + 1)


def _partner_is_nearer(now: Situation, x: int, y: int) -> bool:
    own = abs(now.me.x - x) + abs(now.me.y - y)
    return any(abs(p.x - x) + abs(p.y - y) < own for p in now.sight.partners)
