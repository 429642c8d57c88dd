from dataclasses import FrozenInstanceError
from heapq import heappop, heappush
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared.commands import DIRECTIONS, Direction
from tanks.rules import routes
from tanks.rules.terrain import BRICK, STEEL, WATER, Terrain

SIZE, PRICE = 10, 4
rows = st.lists(st.text("......%##@~", min_size=SIZE, max_size=SIZE), min_size=SIZE, max_size=SIZE)
spots = st.tuples(*[st.integers(1, SIZE - 1).map(lambda node: node * 8)] * 2)


def price(terrain, start, end):
    """Of one move; None if it cannot be made."""
    if not all(8 <= part <= (SIZE - 1) * 8 for part in end):
        return None
    if any(terrain.cells[cell] in (STEEL, WATER) for cell in terrain.under(*end)):
        return None
    entered = set(terrain.under(*end)) - set(terrain.under(*start))
    return PRICE if any(terrain.cells[cell] == BRICK for cell in entered) else 1


def dijkstra(terrain, start):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, (x, y) = heappop(queue)
        if costs.setdefault((x, y), cost) == cost:
            for step in ((x + way.dx * 8, y + way.dy * 8) for way in DIRECTIONS):
                if step not in costs and (extra := price(terrain, (x, y), step)):
                    heappush(queue, (cost + extra, step))
    return costs


@settings(max_examples=100)
@given(rows, spots, st.lists(spots, min_size=1, max_size=8))
def test_paths_and_reach_agree_with_dijkstra(rows, start, goals):
    terrain = Terrain.from_rows(rows)
    terrain = terrain.changed(dict.fromkeys(terrain.under(*start), 0))
    costs = dijkstra(terrain, start)
    reach = routes.reachable(terrain, [start], digging=True)
    assert set(routes.spots_in(terrain, reach)) == set(costs)

    path = routes.roads(terrain).path(
        start, routes.board_of(terrain, goals), PRICE, prefer=Direction.UP
    )
    cheapest = min((costs[goal] for goal in goals if goal in costs), default=None)
    assert (path and sum(price(terrain, a, b) for a, b in pairwise(path))) == cheapest
    assert path is None or (path[0] == start and path[-1] in goals)


def test_a_path_does_not_count_on_digging_chips_that_a_bullet_would_miss():
    def way_up(gate):
        terrain = Terrain.from_rows(["..", "..", gate, "..", ".."])
        return routes.roads(terrain).path(
            (8, 8), routes.board_of(terrain, [(8, 32)]), 4, prefer=Direction.UP
        )

    assert way_up("a.") == [(8, 8), (8, 16), (8, 24), (8, 32)]
    assert way_up("5.") is None
    assert way_up(".a") is None


def test_a_follower_a_pixel_off_the_line_turns_onto_it_rather_than_backing_up():
    path = [(8, 8), (8, 16), (16, 16)]
    assert routes.follow(path, 9, 8, Direction.RIGHT) is Direction.UP
    assert routes.follow(path, 8, 16, Direction.UP) is Direction.RIGHT
    assert routes.follow(path, 16, 16, Direction.RIGHT) is None
    assert routes.follow([(8, 8), (8, 16)], 9, 8, Direction.UP) is Direction.LEFT


def test_a_terrain_cannot_be_changed_in_place():
    terrain = Terrain.from_rows(["#.", ".."])
    with pytest.raises(FrozenInstanceError):
        terrain.cells = b""
    assert (terrain.without([(0, 3)]).rows(), terrain.rows()) == (["e.", ".."], ["#.", ".."])
