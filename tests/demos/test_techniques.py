"""Each technique against shapely or pymunk. Small whole numbers bring up the odd cases."""

import random
from itertools import pairwise
from math import cos, dist, hypot, inf, sin, tau

import pymunk
import pytest
from shapely import LineString, MultiPoint, Point, Polygon, STRtree, box, union_all
from shapely.affinity import translate
from shapely.ops import nearest_points

from demos.techniques import broad_phase, closest, grids, polygons, rays, response
from shared.rules.blocking import Mover
from shared.rules.geometry import Circle, Rect

CASES = range(400)


@pytest.fixture(params=["whole", "fractional"])
def pick(request):
    chance = random.Random(request.param)
    return chance.randint if request.param == "whole" else chance.uniform


def point(pick, reach=6):
    return (pick(-reach, reach), pick(-reach, reach))


def rect(pick):
    return Rect(pick(-6, 3), pick(-6, 3), pick(1, 8), pick(1, 8))


def polygon(pick):
    x, y = point(pick)
    hull = MultiPoint([(x + pick(-4, 4), y + pick(-4, 4)) for _ in range(5)]).convex_hull
    if not hull.area:
        return polygon(pick)
    return list(hull.exterior.coords)[:-1][:: 1 if pick(0, 1) > 0.5 else -1]


def shape(r):
    return box(r.left, r.bottom, r.right, r.top)


def difference(a, b):
    return MultiPoint([(x - u, y - v) for x, y in a for u, v in b]).convex_hull


def in_space(make):
    space = pymunk.Space()
    space.add(made := make(space.static_body))
    return made


def test_the_closest_point_and_the_circle_test_are_shapelys(pick):
    for _ in CASES:
        circle, wall = Circle(*point(pick), pick(1, 5)), rect(pick)
        nearest = nearest_points(shape(wall), Point(circle.centre))[0]
        assert closest.closest_point(circle.centre, wall) == pytest.approx((nearest.x, nearest.y))
        gap = shape(wall).distance(Point(circle.centre)) - circle.radius
        assert closest.circle_hits_rect(circle, wall) == (gap < 1e-12)


def assert_is_the_mtv(push, a, b):
    """The MTV is the way from the origin to the nearest edge of b - a."""
    region = difference(b, a)
    depth = region.exterior.distance(Point(0, 0)) if region.contains(Point(0, 0)) else 0
    assert hypot(*push) == pytest.approx(depth, abs=1e-9)
    assert not region.contains(Point(push)) or region.exterior.distance(Point(push)) < 1e-9


def test_a_box_is_pushed_out_by_the_least_move_that_shapely_finds(pick):
    for _ in CASES:
        a, b = rect(pick), rect(pick)
        assert_is_the_mtv(response.push_out(a, b), *(shape(r).exterior.coords for r in (a, b)))


def test_a_circle_is_pushed_out_as_far_as_pymunk_says_it_is_in(pick):
    for _ in CASES[::2]:
        circle, wall = Circle(*point(pick), pick(1, 5)), rect(pick)
        theirs = in_space(lambda body, w=wall: pymunk.Poly(body, list(shape(w).exterior.coords)))
        dx, dy = response.push_circle_out(circle, wall)
        depth = circle.radius - theirs.point_query(circle.centre).distance
        assert hypot(dx, dy) == pytest.approx(max(0, depth), abs=1e-9)
        assert theirs.point_query((circle.x + dx, circle.y + dy)).distance > circle.radius - 1e-9


def test_a_bounce_is_pymunks_for_a_ball_that_cannot_spin(pick):
    for _ in CASES[::4]:
        turn, velocity = pick(0, 23) * tau / 24, point(pick, 300)
        normal, restitution, friction = (cos(turn), sin(turn)), pick(0, 10) / 10, pick(0, 10) / 10
        space, ball = pymunk.Space(), pymunk.Body(1, inf)
        ground, skin = pymunk.Circle(space.static_body, 50), pymunk.Circle(ball, 10)
        ground.elasticity = ground.friction = 1
        skin.elasticity, skin.friction = restitution, friction
        ball.position, ball.velocity = (59.99 * normal[0], 59.99 * normal[1]), velocity
        space.add(ground, ball, skin)
        space.step(1e-9)
        ours = response.bounce(velocity, normal, restitution, friction)
        assert ours == pytest.approx(tuple(ball.velocity), abs=1e-4)
        along = pymunk.Vec2d(*velocity).projection(pymunk.Vec2d(*normal).perpendicular())
        assert response.slide(velocity, normal) == pytest.approx(tuple(along), abs=1e-9)


def test_segments_meet_when_and_where_shapely_says(pick):
    for _ in range(1500):
        a, b = ((point(pick, 2), point(pick, 2)) for _ in "ab")
        one, other = (LineString(s) if s[0] != s[1] else Point(s[0]) for s in (a, b))
        assert rays.segments_meet(a, b) == one.intersects(other), (a, b)
        if (shares := rays.crossing(a, b)) and one.intersects(other):
            for line, share in zip((one, other), shares, strict=True):
                at = line.interpolate(share, normalized=True)
                assert at.distance(one.intersection(other)) < 1e-6


def test_a_ray_enters_a_box_where_shapely_says(pick):
    for _ in CASES:
        start, way, wall = point(pick, 9), point(pick, 2), rect(pick)
        if way == (0, 0):
            continue
        ray = LineString([start, (start[0] + 1e4 * way[0], start[1] + 1e4 * way[1])])
        hit = rays.ray_box(start, way, wall)
        assert bool(hit) == ray.crosses(shape(wall)), (start, way, wall)
        if hit:
            reach = ray.intersection(shape(wall)).distance(Point(start))
            assert hit.t * hypot(*way) == pytest.approx(reach, abs=1e-6)
            outside = [start[n] + hit.t * way[n] + hit.normal[n] for n in (0, 1)]
            assert shape(wall).distance(Point(outside)) == pytest.approx(hypot(*hit.normal))


def test_a_ray_meets_a_circle_where_pymunk_says(pick):
    hits = 0
    for _ in CASES:
        start, turn, circle = (
            point(pick, 9),
            pick(0, 62) / 10 + 0.01,
            Circle(0, 0, pick(2, 6) + 0.1),
        )
        way = (cos(turn), sin(turn))
        theirs = in_space(lambda body, c=circle: pymunk.Circle(body, c.radius)).segment_query(
            start, (start[0] + 50 * way[0], start[1] + 50 * way[1])
        )
        hit = rays.ray_circle(start, way, circle)
        assert bool(hit) == bool(theirs.shape)
        if hit:
            hits += 1
            assert hit.t == pytest.approx(50 * theirs.alpha, abs=1e-6)
            assert not hit.t or hit.normal == pytest.approx(tuple(theirs.normal), abs=1e-6)
    assert hits > 50


def test_a_sweep_stops_where_shapelys_swept_shape_first_overlaps(pick):
    def swept(mover, move, t):
        return shape(mover).union(translate(shape(mover), t * move[0], t * move[1])).convex_hull

    for _ in CASES[::2]:
        mover, move, wall = rect(pick).moved(-5, 0), point(pick, 16), rect(pick)
        hit = rays.sweep_box(mover, move, wall)
        assert bool(hit) == (swept(mover, move, 1).intersection(shape(wall)).area > 1e-12)
        if hit:
            assert swept(mover, move, hit.t + 1e-4).intersection(shape(wall)).area > 0
            assert not hit.t or swept(mover, move, hit.t).intersection(shape(wall)).area < 1e-9


def test_sat_and_gjk_agree_with_shapely_whichever_way_the_corners_run(pick):
    for _ in CASES:
        a, b = polygon(pick), polygon(pick)
        assert polygons.sat(a, b) == polygons.gjk(a, b) == Polygon(a).intersects(Polygon(b)), (a, b)
        assert len(list(polygons.gjk_steps(a, b))) < 10
        assert_is_the_mtv(polygons.sat_push_out(a, b), a, b)
        assert Polygon(polygons.convex_hull(a + b)).equals(MultiPoint(a + b).convex_hull)


def test_a_grid_walk_visits_just_the_cells_that_shapely_says_the_ray_crosses(pick):
    cells = [(x, y) for x in range(-4, 4) for y in range(-4, 4)]
    tree = STRtree([shape(grids.cell_rect(cell, 4)) for cell in cells])
    for _ in CASES:
        start, end = point(pick, 12), point(pick, 12)
        if start == end:
            continue
        ray, visits = LineString([start, end]), list(grids.walk_grid(start, end, 4))
        walked = [visit.cell for visit in visits]
        crossed, touched = (
            {cells[n] for n in tree.query(ray, p)} for p in ("crosses", "intersects")
        )
        assert crossed <= set(walked) <= touched, (start, end)
        assert all(dist(a, b) == 1 for a, b in pairwise(walked))
        assert all(a.entered <= b.entered for a, b in pairwise(visits))


def test_moving_by_axes_goes_as_far_on_each_as_shapely_allows():
    pick = random.Random(1).randint
    solid = frozenset((pick(-5, 5), pick(-5, 5)) for _ in range(30))
    tiles, walls = grids.TileMap(solid, 4), union_all([shape(grids.cell_rect(c, 4)) for c in solid])

    def furthest(at, dx, dy):
        steps = abs(dx + dy)
        for _step in range(steps):
            ahead = at.moved(dx / steps, dy / steps)
            if shape(ahead).relate_pattern(walls, "T********"):
                break
            at = ahead
        return at

    for _ in CASES:
        start, (dx, dy) = Rect(*point(pick, 16), 3, 5), point(pick)
        if not tiles.walled(start):
            grids.move_by_axes(mover := Mover(0, start), dx, dy, tiles)
            assert mover.rect == furthest(furthest(start, dx, 0), 0, dy)


def test_every_broad_phase_keeps_all_the_hits_that_shapelys_tree_finds(pick):
    for _ in range(20):
        boxes = [rect(pick).moved(*point(pick, 20)) for _ in range(30)]
        shapes = list(map(shape, boxes))
        near = STRtree(shapes).query(shapes, "intersects").T.tolist()
        hits = {(a, b) for a, b in near if a < b and not shapes[a].touches(shapes[b])}
        every = broad_phase.all_pairs(boxes)
        fewer = (broad_phase.grid_pairs(boxes, int(pick(2, 12))), broad_phase.sort_and_sweep(boxes))
        assert hits and all(pairs < every for pairs in fewer)
        assert all(broad_phase.narrow_phase(boxes, pairs) == hits for pairs in (every, *fewer))
