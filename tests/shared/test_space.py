import gc
import weakref

import pytest

from shared.physics import Body, BodyType, Box, Disc, Filter, Space
from shared.rules.geometry import Rect


def ball_over_floor(**ball):
    space = Space((0, -1000))
    space.add(Body(1, "floor", Box(100, 10), (0, 0), type=BodyType.STATIC, filter=Filter(1)))
    return space, space.add(Body(2, "ball", Disc(5), (0, 12), **ball))


def run(space, ticks=30):
    for _ in range(ticks):
        space.step(1 / 60)


def test_a_body_rests_on_another_unless_a_mask_refuses():
    for mask, rests in ((1, True), (2, False)):
        space, ball = ball_over_floor(filter=Filter(mask=mask))
        run(space)
        assert (ball.position[1] > 9) is rests


def test_an_error_in_a_callback_is_raised_after_the_step():
    space, _ball = ball_over_floor()
    space.on_contact("ball", "floor", begin=lambda contact: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run(space)


def test_an_upright_body_never_turns():
    space = Space()
    body = space.add(Body(1, "hero", Box(10, 10), (0, 0), upright=True))
    body.push((100, 0), at=(0, 5))
    run(space)
    assert body.angle == 0
    assert body.position[0] == pytest.approx(50)


def test_neighbours_come_in_order_of_id():
    space = Space()
    for id in (7, 3, 9, 5):
        space.add(Body(id, "tank", Box(4, 4), (id * 10, 0), type=BodyType.KINEMATIC))
    assert [body.id for body in space.near(Rect(0, -5, 80, 10))] == [3, 5, 7]


def test_a_body_cannot_be_removed_in_a_callback_and_is_let_go_after_one():
    space = Space()
    ball = space.add(Body(1, "ball", Disc(5), (0, 0)))
    space.add(Body(2, "ball", Disc(5), (1, 0)))
    space.on_contact("ball", "ball", post_solve=lambda contact: space.remove(contact.a))
    with pytest.raises(RuntimeError, match="after the step"):
        space.step(1 / 60)
    space.remove(ball)
    space.step(1 / 60)
    shape = weakref.ref(ball.raw_shape)
    del ball
    gc.collect()
    assert shape() is None
