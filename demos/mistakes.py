"""Popular WRONG versions, kept only so that scenes can show them failing. No game calls these."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import floor

from demos.techniques.broad_phase import Pair
from demos.techniques.grids import Cell, TileMap, cell_rect, cells_under
from demos.techniques.polygons import Polygon, normals, separates
from demos.techniques.rays import Segment, slab
from demos.techniques.response import push_out
from demos.techniques.vectors import add, length, subtract, unit
from shared.physics import Body, Contact
from shared.rules.blocking import Mover
from shared.rules.geometry import Circle, Point, Rect, intersection, point_in_rect, rects_overlap

FEET_MARGIN = 4  # px


def naive_centres(fixed: Rect, mover: Rect) -> bool:
    """WRONG: corners stand in for centres, and there is no abs()."""
    reach_x = (fixed.width + mover.width) / 2
    reach_y = (fixed.height + mover.height) / 2
    return fixed.left - mover.left < reach_x and fixed.bottom - mover.bottom < reach_y


def naive_centres_with_abs(fixed: Rect, mover: Rect) -> bool:
    """STILL WRONG: corners stand in for centres, which holds only for equal sizes."""
    reach_x = (fixed.width + mover.width) / 2
    reach_y = (fixed.height + mover.height) / 2
    return abs(fixed.left - mover.left) < reach_x and abs(fixed.bottom - mover.bottom) < reach_y


def tutorial_blocking(
    tanks: Sequence[Mover], moves: Sequence[Point], walls: Sequence[Rect]
) -> None:
    """WRONG: it compares proposals only, stops both tanks, and forgets a tank after one hit."""
    unchecked = []
    for tank, move in zip(tanks, moves, strict=True):
        tank.proposed = wish = tank.rect.moved(*move)
        tank.blocked = any(rects_overlap(wish, wall, touching=True) for wall in walls)
        unchecked.append((tank, wish))
    while unchecked:
        tank, wish = unchecked.pop(0)
        for other, other_wish in unchecked:
            if rects_overlap(wish, other_wish, touching=True):
                tank.blocked = other.blocked = True
                unchecked.remove((other, other_wish))
                break
    for tank in tanks:
        if tank.proposed and not tank.blocked:
            tank.rect = tank.proposed


def one_way_by_normal(contact: Contact) -> bool:
    """WRONG: the normal is only the shortest way out, which may be up for a hero from below."""
    # The engine's normal leads from the hero into the platform; the push is its opposite.
    return -contact.normal[1] > 0.5


def one_way_by_margin(contact: Contact) -> bool:
    """WRONG: a near miss from below is within the margin, and a fast fall is beyond it."""
    return contact.a.rect.bottom >= contact.b.rect.top - FEET_MARGIN


def bounce_by_fixed_impulse(body: Body, impulse: float) -> None:
    """WRONG: part of the impulse goes on stopping the fall, so the rest varies."""
    body.push((0, impulse))


def circle_as_box(circle: Circle, rect: Rect) -> bool:
    """WRONG: the rect grown by the radius should have round corners, and this one's are square."""
    return point_in_rect(circle.centre, rect.inset(-circle.radius))


def push_by_overlap(mover: Rect, wall: Rect) -> Point:
    """WRONG: the overlap is never thicker than the thinner box, however deep that box is in."""
    overlap = intersection(mover, wall)
    if overlap is None:
        return (0, 0)
    dx, dy = subtract(mover.centre, wall.centre)
    if overlap.width < overlap.height:
        return (overlap.width if dx >= 0 else -overlap.width, 0)
    return (0, overlap.height if dy >= 0 else -overlap.height)


def bounce_by_flipping(velocity: Point, normal: Point, restitution: float) -> Point:
    """WRONG: it takes every surface for a level floor or an upright wall."""
    vx, vy = velocity
    if abs(normal[0]) > abs(normal[1]):
        return (-vx * restitution, vy)
    return (vx, -vy * restitution)


def segments_by_slope(a: Segment, b: Segment) -> bool:
    """WRONG: y = mx + c cannot describe an upright line, so those are given up on."""
    ((x1, y1), (x2, y2)), ((x3, y3), (x4, y4)) = a, b
    if x1 == x2 or x3 == x4:
        return False
    m, n = (y2 - y1) / (x2 - x1), (y4 - y3) / (x4 - x3)
    if m == n:
        return False
    x = ((y3 - n * x3) - (y1 - m * x1)) / (m - n)
    return min(x1, x2) <= x <= max(x1, x2) and min(x3, x4) <= x <= max(x3, x4)


def ray_as_line(start: Point, direction: Point, box: Rect) -> bool:
    """WRONG: it never asks whether t is positive, so it hits what is behind it."""
    enter_x, leave_x = slab(start[0], direction[0], box.left, box.right)
    enter_y, leave_y = slab(start[1], direction[1], box.bottom, box.top)
    return max(enter_x, enter_y) < min(leave_x, leave_y)


def hit_at_the_end(mover: Rect, move: Point, wall: Rect) -> bool:
    """WRONG for anything fast: it looks only at where the move ends."""
    return rects_overlap(mover.moved(*move), wall)


def hit_by_path_box(mover: Rect, move: Point, wall: Rect) -> bool:
    """WRONG as the last word: a box round a slanting path covers much that the path does not."""
    dx, dy = move
    path = mover.moved(dx / 2, dy / 2).inset(-abs(dx) / 2, -abs(dy) / 2)
    return rects_overlap(path, wall)


def sat_by_one_shape(a: Polygon, b: Polygon) -> bool:
    """WRONG: it tries b's normals only, and the gap may lie along an edge of a."""
    return not any(separates(axis, a, b) for axis in normals(b))


def move_then_push_out(mover: Mover, dx: int, dy: int, tiles: TileMap) -> None:
    """WRONG: the shortest way out of one tile may be sideways, through a face that is buried."""
    mover.rect = mover.rect.moved(dx, dy)
    for cell in cells_under(mover.rect, tiles.size):
        if cell in tiles.solid:
            mover.rect = mover.rect.moved(*push_out(mover.rect, cell_rect(cell, tiles.size)))


def sample_ray(start: Point, end: Point, gap: int) -> list[Point]:
    """WRONG: whatever the gap between samples, the corner of a cell can fit into it."""
    way = subtract(end, start)
    return [add(start, unit(way), gap * n) for n in range(floor(length(way) / gap) + 1)]


def grid_by_centres(boxes: Sequence[Rect], size: int) -> set[Pair]:
    """WRONG: a box is filed under one cell only, so a hit across a grid line is missed."""
    grid: dict[Cell, list[int]] = defaultdict(list)
    for index, box in enumerate(boxes):
        x, y = box.centre
        grid[floor(x / size), floor(y / size)].append(index)
    return {pair for inside in grid.values() for pair in combinations(inside, 2)}
