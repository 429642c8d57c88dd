"""The model of reach, held against the real world."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from down100.bot.planner import CAREFUL
from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.platforms import row_top
from down100.rules.reach import Ledge, departures, landings, next_waypoint, steer
from tests.down100.shafts import floor, run, shaft, standing

columns = st.integers(0, tuning.COLUMNS - 1)


def ledge_of(platform):
    return Ledge(row_top(platform.row, 0), platform.x, platform.kind)


@settings(max_examples=120)
@given(
    st.sampled_from(list(Kind)[:6]), st.lists(columns, min_size=5, max_size=5), st.floats(-55, 55)
)
def test_every_landing_that_the_model_offers_happens_where_and_when_it_says(kind, columns, offset):
    def rows():
        kinds = [kind, *[Kind.PLAIN] * 4]
        return [floor(k, 2 + i, c) for i, (k, c) in enumerate(zip(kinds, columns, strict=True))]

    ledges = [ledge_of(platform) for platform in rows()]
    x = min(max(ledges[0].x + offset, 16), 368)
    for departure in departures(ledges[0], x):
        for landing in landings(departure.fall, ledges, CAREFUL):
            platforms = rows()
            platforms[0].timer = int(kind in (Kind.SPRING, Kind.FLIP))
            world = shaft(platforms, hero := standing(platforms[0], x))
            aim = landing.nearest(0)
            way = landing.waypoints(aim)
            if departure.side:
                way.insert(0, (ledges[0].top, departure.fall.x))
            while hero.on is not None:
                run(world, 1, departure.side)
            if kind is Kind.FLIP and not departure.side:
                run(world, 2)
            while hero.on is None and hero.alive:
                run(world, 1, steer(hero.x, next_waypoint(way, hero.feet - world.scroll)[1]))
            assert hero.on == platforms[ledges.index(landing.ledge)].id
            assert hero.x == pytest.approx(aim, abs=CAREFUL.margin)
            assert world.tick == pytest.approx(departure.ticks + landing.ticks, abs=1)


def test_a_gap_too_narrow_for_his_feet_is_no_way_down():
    sides = [way.side for way in departures(ledge_of(floor(column=1)), 64)]
    assert sides == [1]
    world = shaft([floor(column=1)], hero := standing(floor(column=1)))
    run(world, 30, -1)
    assert hero.on is not None


def test_a_platform_that_cannot_be_steered_round_hides_those_below():
    ledges = [ledge_of(floor(row=row, column=column)) for row, column in ((2, 9), (3, 13), (4, 13))]
    _left, right = departures(ledges[0], 192)
    assert [landing.ledge for landing in landings(right.fall, ledges, CAREFUL)] == [ledges[1]]
