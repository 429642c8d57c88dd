"""What the lessons say about the two games is what the games are seen to do."""

from itertools import pairwise, product
from math import inf

import pytest

from demos.catalogue import scene_class
from demos.scenes import spring
from down100.mode import MODE as DOWN100
from shared.physics import BodyType
from shared.physics.oneway import Edge
from shared.rules.geometry import Rect
from shared.run import Run
from shared.world import Options, Status
from tanks.mode import MODE as TANKS


def watch(mode, seed, ticks, bot="expert"):
    """What a bot sees on each tick of a game."""
    run, seen = Run(mode, Options(seed), bots={0: bot}), []
    while len(seen) < ticks and run.world.status is Status.PLAYING:
        run.step([])
        seen.append(run.world.observe(0))
    return seen


@pytest.fixture
def shaft():
    """One body of each kind."""
    return {body.kind: body for body in DOWN100.create(Options()).space.bodies.values()}


def top_of(seen, platform_id):
    return next(platform.top for platform in seen.platforms if platform.id == platform_id)


def test_down_100s_platforms_are_kinematic_and_its_hero_cannot_turn(shaft, play):
    assert shaft["platform"].type is play("body-types", ticks=0).platforms[1].type
    assert shaft["platform"].type is BodyType.KINEMATIC
    assert shaft["hero"].raw.moment == play("upright", ticks=0).heroes[1].raw.moment == inf


def test_a_mask_lets_down_100s_platforms_through_its_ceiling(shaft):
    ceiling = shaft["ceiling"].filter
    assert not ceiling.mask & shaft["platform"].filter.category
    assert ceiling.mask & shaft["hero"].filter.category


def test_down_100_lands_a_hero_only_as_the_one_way_scenes_rule_allows():
    may_land = scene_class("one-way").sources[0]
    descent = [seen for seen in watch(DOWN100, seed=1, ticks=2400) if seen.me]
    landings = [(a, b) for a, b in pairwise(descent) if a.me.on is None and b.me.on is not None]
    assert len(landings) > 20
    for before, after in landings:
        feet = Edge(0, -inf, inf, before.me.feet, before.me.rise)
        assert may_land(feet, Edge(1, -inf, inf, top_of(before, after.me.on), 0))
        assert after.me.feet == pytest.approx(top_of(after, after.me.on), abs=0.1)


def test_down_100s_springs_throw_as_high_as_the_spring_scenes():
    flight, thrower = next(
        (game[tick : tick + 20], platform.id)
        for game in (watch(DOWN100, seed, 1000, "novice") for seed in range(20))
        for tick, seen in enumerate(game[:-20])
        if seen.me and seen.me.rise > 200 and seen.me.feet < 250  # well clear of the ceiling
        for platform in seen.platforms
        if platform.kind == "spring" and abs(seen.me.feet - platform.top) < 1
    )
    peak = max(seen.me.feet - top_of(seen, thrower) for seen in flight)
    assert peak == pytest.approx(spring.HEIGHT, abs=0.2)


def test_tank_battles_tanks_touch_but_never_overlap_by_the_edge_test():
    (by_edges,) = scene_class("rect-edges").sources
    touches = 0
    for seen in watch(TANKS, seed=1, ticks=1500):
        rects = [Rect.around(tank.x, tank.y, 16, 16) for tank in (seen.me, *seen.enemies) if tank]
        pairs = [(a, b) for a, b in product(rects, rects) if a is not b]
        assert not any(by_edges(a, b) for a, b in pairs)
        touches += any(by_edges(a, b, touching=True) for a, b in pairs)
    assert touches
