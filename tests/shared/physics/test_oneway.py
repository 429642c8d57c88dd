import pytest
from pytest import approx

from shared.physics import Body, BodyType, Box, Space
from shared.physics.oneway import Edge, OneWay, launch_speed, may_land, sweep
from shared.rules.overlay import Role
from shared.world import TICK

GRAVITY = 1250


class Drop:
    """A 32 px rider, and a 96 x 16 platform whose top starts at 0."""

    def __init__(self, at, velocity, platform_speed=0):
        space = Space((0, -GRAVITY))
        self.one_way = OneWay(space, "rider", "platform")
        self.platform = space.add(
            Body(1, "platform", Box(96, 16), (0, -8), type=BodyType.KINEMATIC)
        )
        self.platform.velocity = (0, platform_speed)
        self.rider = space.add(Body(2, "rider", Box(32, 32), at, velocity=velocity, upright=True))

    def step(self, ticks=1):
        for _ in range(ticks):
            self.one_way.prepare(self.rider, [self.platform], TICK)
            self.one_way.step(TICK)

    @property
    def height(self):
        return self.rider.rect.bottom - self.platform.rect.top


@pytest.mark.parametrize(
    ("feet", "allowed"),
    [
        (Edge(0, 10, 30, 5, -100), True),
        (Edge(0, 10, 30, -0.5, 20), True),
        (Edge(0, 10, 30, -0.6, -100), False),
        (Edge(0, 10, 30, 0, 21), False),
        (Edge(0, 96, 120, 5, -100), False),
    ],
)
def test_the_rule(feet, allowed):
    assert may_land(feet, Edge(1, 0, 96, 0, 20)) is allowed


def test_the_sweep_stops_at_the_highest_top_in_any_order_and_leaves_a_miss_alone():
    tops = [Edge(1, 0, 96, 0, 0), Edge(2, 0, 96, 48, 0)]
    for order in (tops, tops[::-1]):
        top, speed = sweep(Edge(0, 10, 30, 100, -9000), order, TICK)
        assert (top.id, 100 + speed * TICK) == (2, approx(47.95))
    assert sweep(Edge(0, 10, 30, 100, -60), tops, TICK) == (None, -60)


@pytest.mark.parametrize("speed", [100, 1369, 10_000])
@pytest.mark.parametrize("x", [0, 63.99, -63.99])
def test_a_rider_lands_and_stays_even_on_a_sliver_of_edge(speed, x):
    drop = Drop((x, 120), (0, -speed), platform_speed=100)
    drop.step(40)
    assert drop.one_way.standing == {2: 1}
    assert (drop.height, drop.rider.position[0]) == (approx(-0.05), approx(x))


def test_a_rider_from_below_is_refused_on_the_way_up_and_lands_on_the_way_down():
    drop = Drop((0, -40), (0, 450))
    drop.step(5)
    assert drop.one_way.refused == [(drop.rider, drop.platform)]
    assert {figure.role for figure in drop.one_way.figures()} == {Role.REFUSED}
    drop.step(40)
    assert (drop.one_way.standing, drop.one_way.refused) == ({2: 1}, [])


@pytest.mark.parametrize("platform_speed", [0, 125])
def test_launch_speed_gives_the_height_asked_for(platform_speed):
    drop = Drop((0, 16), (0, platform_speed + launch_speed(40, GRAVITY, TICK)), platform_speed)
    heights = []
    for _ in range(25):
        drop.step()
        heights.append(drop.height)
    assert max(heights) == approx(40, abs=0.05)
