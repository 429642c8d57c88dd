"""Where a tank can get to, and the cheapest way there.

A node is a tank's place on the 8 px grid, numbered as its bottom-left cell. A whole wavefront of
nodes is one board (see `terrain`), so a search takes a few shifts a step, however wide it is.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from shared.commands import Direction
from shared.rules.geometry import Rect
from tanks.rules import terrain as ground
from tanks.rules.state import Spot
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import CELL, TANK_SIZE

_STEEL_AND_WALLS = (ground.STEEL, ground.BASE, ground.EDGE)


def node_at(terrain: Terrain, x: int, y: int) -> int:
    """The nearest node. A tank that stands free could also stand there."""
    return (y + CELL // 2) // CELL * terrain.stride + (x + CELL // 2) // CELL


def spot_of(terrain: Terrain, node: int) -> Spot:
    row, column = divmod(node, terrain.stride)
    return column * CELL, row * CELL


def board_of(terrain: Terrain, spots: Iterable[Spot]) -> int:
    """The nodes nearest `spots`, leaving out any that are off the field."""
    inside = ((x, y) for x, y in spots if 0 < x < terrain.width and 0 < y < terrain.height)
    return sum({1 << node_at(terrain, x, y) for x, y in inside})


def spots_in(terrain: Terrain, board: int) -> Iterator[Spot]:
    bits = enumerate(reversed(f"{board:b}"))
    return (spot_of(terrain, node) for node, bit in bits if bit == "1")


def _nodes_over(terrain: Terrain, cells: int) -> int:
    """The nodes at which a tank would overlap any of a board of cells."""
    cells |= cells >> 1
    return cells | cells >> terrain.stride


def nodes_by(terrain: Terrain, spots: Iterable[Spot], size: int = TANK_SIZE) -> int:
    """The nodes at which a tank would overlap a square around any of `spots`."""
    cells = {cell for spot in spots for cell in terrain.under(*spot, size)}
    return _nodes_over(terrain, sum(1 << cell for cell in cells))


def nodes_in(terrain: Terrain, rect: Rect) -> int:
    """The nodes at which a tank would overlap a rect."""
    left, bottom = max(int(rect.left), 0), max(int(rect.bottom), 0)
    right, top = min(int(rect.right), terrain.width), min(int(rect.top), terrain.height)
    if left >= right or bottom >= top:
        return 0
    columns, rows = (right - 1) // CELL - left // CELL + 1, (top - 1) // CELL - bottom // CELL + 1
    block = ground.footprint(columns, rows, terrain.stride)
    return _nodes_over(terrain, block << terrain.cell(left, bottom))


def _room(terrain: Terrain, *, digging: bool, afloat: bool = False) -> int:
    """The nodes where a tank fits; with `digging`, once it has shot the brick away."""
    everywhere = (1 << len(terrain.cells)) - 1
    stops = (*(() if digging else ground.BRICKS), *(() if afloat else (ground.WATER,)))
    return everywhere & ~_nodes_over(terrain, terrain.board((*stops, *_STEEL_AND_WALLS)))


def reachable(
    terrain: Terrain, spots: Iterable[Spot], *, digging: bool, afloat: bool = False
) -> int:
    """The nodes that a tank can drive to from any of `spots`."""
    free, stride = _room(terrain, digging=digging, afloat=afloat), terrain.stride
    before, found = 0, board_of(terrain, spots) & free
    while found != before:
        before = found
        found |= (found << 1 | found >> 1 | found << stride | found >> stride) & free
    return found


def nearest_first(spots: Iterable[Spot], to: Spot) -> list[Spot]:
    x, y = to
    return sorted(spots, key=lambda spot: (spot[0] - x) ** 2 + (spot[1] - y) ** 2)


def clear_spot_near(
    terrain: Terrain, wanted: Spot, start: Spot, taken: Iterable[Spot] = ()
) -> Spot | None:
    """Open ground that can be dug to from `start`, off the `taken` spots and the bases' walls."""
    nodes = reachable(terrain, [start], digging=True) & _room(terrain, digging=False)
    wall = _nodes_over(terrain, sum(1 << cell for cell in set(terrain.base_wall())))
    nodes &= ~(wall | nodes_by(terrain, taken))
    return next(iter(nearest_first(spots_in(terrain, nodes), wanted)), None)


@cache
def _bricks_without(chips: int) -> tuple[int, ...]:
    return tuple(code for code in ground.BRICKS if not code & chips)


class Roads:
    """Every move from node to node: for each heading, the nodes that can be entered that way."""

    def __init__(self, terrain: Terrain, spared: int, afloat: bool) -> None:
        def brick_without(chips: int) -> int:
            return terrain.board(_bricks_without(chips))

        stride = terrain.stride
        brick = terrain.board(ground.BRICKS)
        free = _room(terrain, digging=True, afloat=afloat) & ~_nodes_over(terrain, brick & spared)
        # Bullets fly down the middle of a lane, and miss brick that only lines its side.
        upright_misses = brick_without(ground.TOP_RIGHT | ground.BOTTOM_RIGHT)
        upright_misses |= brick_without(ground.TOP_LEFT | ground.BOTTOM_LEFT) >> 1
        level_misses = brick_without(ground.TOP_LEFT | ground.TOP_RIGHT)
        level_misses |= brick_without(ground.BOTTOM_LEFT | ground.BOTTOM_RIGHT) >> stride
        upright, level = brick | brick >> 1, brick | brick >> stride

        self.terrain = terrain
        self.offsets = {heading: heading.dx + heading.dy * stride for heading in Direction}
        self.open: dict[Direction, int] = {}
        self.dug: dict[Direction, int] = {}
        for heading, offset in self.offsets.items():
            ahead, misses = (level, level_misses) if heading.dx else (upright, upright_misses)
            leading = max(0, offset)
            self.open[heading] = free & ~(ahead >> leading)
            self.dug[heading] = free & (ahead & ~misses) >> leading

    def path(
        self, start: Spot, goals: int, brick_price: int, *, avoid: int = 0, prefer: Direction
    ) -> list[Spot] | None:
        """The cheapest way to any of `goals`, from the node nearest `start`, both ends included.

        Of equally cheap ways it takes one that keeps its heading. None if there is no way.
        """
        node = node_at(self.terrain, *start)
        waves = self._waves(goals, node, brick_price, avoid)
        if waves is None:
            return None
        nodes, cost = [node], len(waves) - 1
        while cost:
            prefer, price = next(
                (heading, price)
                for heading in (prefer, *Direction)
                for price, enterable in ((1, self.open), (brick_price, self.dug))
                if price <= cost
                and (waves[cost - price] & enterable[heading]) >> node + self.offsets[heading] & 1
            )
            node += self.offsets[prefer]
            cost -= price
            nodes.append(node)
        return [spot_of(self.terrain, node) for node in nodes]

    def _waves(self, goals: int, start: int, brick_price: int, avoid: int) -> list[int] | None:
        """The nodes at each cost from the goals, as far as `start`."""
        stride, target = self.terrain.stride, 1 << start
        up, right, down, left = self.open.values()
        dig_up, dig_right, dig_down, dig_left = self.dug.values()
        avoid &= ~target
        waves, unseen = [goals & ~avoid], ~(goals | avoid)
        while not waves[-1] & target:
            if not any(waves[-brick_price:]):
                return None
            near = waves[-1]
            far = waves[-brick_price] if len(waves) >= brick_price else 0
            wave = unseen & (
                (near & up | far & dig_up) >> stride
                | (near & down | far & dig_down) << stride
                | (near & right | far & dig_right) >> 1
                | (near & left | far & dig_left) << 1
            )
            unseen ^= wave
            waves.append(wave)
        return waves


@lru_cache(maxsize=8)
def roads(terrain: Terrain, spared: int = 0, afloat: bool = False) -> Roads:
    """`spared` is a board of cells whose brick may not be dug."""
    return Roads(terrain, spared, afloat)


def ploughed_roads(terrain: Terrain) -> Roads:
    """The roads of a tank that crushes brick."""
    brick = (cell for cell, code in enumerate(terrain.cells) if code in ground.BRICKS)
    return Roads(terrain.changed(dict.fromkeys(brick, ground.EMPTY)), 0, afloat=False)


def follow(path: list[Spot], x: int, y: int, facing: Direction, slack: int = 0) -> Direction | None:
    """The heading for a tank on `path`, whose passed nodes are dropped. None at its end.

    With `slack`, so many px from a node is as good as on it.
    """
    while len(path) > 1 and _is_between(path[0], path[1], x, y, facing, slack or 1):
        del path[0]
    if len(path) == 1 and abs(path[0][0] - x) + abs(path[0][1] - y) <= slack:
        path.clear()
    return _toward(path[0], x, y) if path else None


def _is_between(start: Spot, end: Spot, x: int, y: int, facing: Direction, slack: int) -> bool:
    """A little beside the line will do, if the turn onto it will snap."""
    (a, b), (c, d) = start, end
    if a == c:
        return (b <= y <= d or d <= y <= b) and abs(x - a) <= slack * abs(facing.dx)
    return (a <= x <= c or c <= x <= a) and abs(y - b) <= slack * abs(facing.dy)


def _toward(spot: Spot, x: int, y: int) -> Direction:
    dx, dy = spot[0] - x, spot[1] - y
    if abs(dx) > abs(dy):
        return Direction.RIGHT if dx > 0 else Direction.LEFT
    return Direction.UP if dy > 0 else Direction.DOWN
