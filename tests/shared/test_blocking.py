from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from shared.commands import DIRECTIONS
from shared.rules.blocking import AllPairs, Mover, try_move
from shared.rules.geometry import Rect, rects_overlap


def row_of(*lefts):
    return [Mover(id, Rect(left, 0, 16, 16)) for id, left in enumerate(lefts)]


def test_a_move_may_end_touching_but_not_overlapping():
    mover, other = movers = row_of(0, 17)
    assert try_move(mover, 1, 0, AllPairs(movers))
    assert not try_move(mover, 1, 0, AllPairs(movers))
    assert (mover.rect.left, mover.proposed.left, mover.blocked) == (1, 2, True)
    assert not other.blocked


def test_a_blocked_mover_is_free_to_leave():
    mover, _ = movers = row_of(0, 16)
    try_move(mover, 1, 0, AllPairs(movers))
    assert try_move(mover, 0, 1, AllPairs(movers))
    assert not mover.blocked


def test_a_queue_stops_behind_a_leader_that_a_wall_has_stopped():
    movers = row_of(0, 18, 40)
    yard = AllPairs(movers, [Rect(64, 0, 8, 16)])
    for _ in range(30):
        for mover in movers:
            try_move(mover, 1, 0, yard)
    assert [(mover.rect.left, mover.blocked) for mover in movers] == [
        (16, True),
        (32, True),
        (48, True),
    ]


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(DIRECTIONS), st.integers(1, 20))))
def test_movers_that_start_apart_never_overlap(drives):
    movers, wall = row_of(0, 16, 33), Rect(8, 18, 30, 4)
    for id, way, pixels in drives:
        for _ in range(pixels):
            try_move(movers[id], way.dx, way.dy, AllPairs(movers, [wall]))
        rects = [wall, *(mover.rect for mover in movers)]
        assert not any(rects_overlap(a, b) for a, b in combinations(rects, 2))
