import json
from itertools import combinations

import pytest

from demos.mode import MODE
from demos.scenes import pile, sandbox
from shared.commands import IDLE, Command, Direction
from shared.plain import BadDataError
from shared.rules.geometry import Rect, point_in_rect, rects_overlap
from shared.rules.rng import Rng
from shared.world import Status


def run(scene, ticks, command=IDLE):
    for _tick in range(ticks):
        scene.step([command])


def alone(play, kind, at, **settings):
    scene = play("sandbox", ticks=0, **settings)
    for toy in list(scene.toys.values()):
        scene.remove(toy)
    return scene, scene.add(kind, at)


@pytest.mark.parametrize(("tool", "kind"), [(0, "ball"), (1, "crate"), (2, "plank")])
def test_pressing_on_empty_space_adds_a_shape_and_the_eraser_deletes_it(play, tool, kind):
    scene = play("sandbox", tool=tool, ticks=0)
    before = set(scene.toys)
    scene.grab((200, 180))
    assert (scene.held.kind, set(scene.toys) - before) == (kind, {scene.held.id})
    scene.let_go()
    scene.set("tool", sandbox.ERASER)
    scene.grab((200, 180))
    assert set(scene.toys) == before


def test_a_shape_follows_the_hand_and_keeps_its_speed_when_let_go(play):
    scene, ball = alone(play, "ball", (60, 100), gravity=0)
    scene.move((60, 100))
    run(scene, 30, Command(Direction.RIGHT, fire=True))
    assert (scene.held.id, len(scene.toys)) == (ball.id, 1)
    speed = scene.held.velocity[0]
    run(scene, 5)
    assert scene.held is None and scene.toys[ball.id].velocity[0] == speed > 100


def test_the_stack_stands_until_a_ball_is_thrown_at_it(play):
    scene = play("sandbox", ticks=180)
    top = max(scene.toys.values(), key=lambda toy: toy.position[1])
    scene.grab((200, 180))
    for x in range(120):
        scene.move((200 - x, 180))
        run(scene, 1)
    scene.erase()
    assert scene.toys[top.id].position == pytest.approx((309, 124), abs=3)
    scene.grab((190, 70))
    scene.move((414, 80))
    run(scene, 6)
    scene.let_go()
    run(scene, 120)
    assert scene.toys[top.id].position[1] < 100


def test_gravity_can_be_turned_over(play):
    scene, ball = alone(play, "ball", (200, 100), gravity=-500)
    run(scene, 90)
    assert scene.toys[ball.id].rect.top == pytest.approx(sandbox.ROOM.top, abs=1)


@pytest.mark.parametrize(("friction", "speed"), [(0, 100), (100, 0)])
def test_one_surface_with_no_friction_is_enough_to_slide(play, friction, speed):
    scene, crate = alone(play, "crate", (100, 18), bounce=0)
    scene.set("friction", friction)
    crate.velocity = (100, 0)
    run(scene, 40)
    assert scene.toys[crate.id].velocity[0] == pytest.approx(speed, abs=1)


def test_two_shapes_bounce_by_the_product_of_their_values(play):
    scene, ball = alone(play, "ball", (100, 100), gravity=0, bounce=50)
    scene.add("ball", (140, 100))
    ball.velocity = (100, 0)
    run(scene, 20)
    ball, other = scene.toys.values()
    assert other.velocity[0] - ball.velocity[0] == pytest.approx(100 * 0.5 * 0.5)


def test_a_full_sandbox_says_so_and_nothing_is_flung_through_its_walls(play, results):
    scene = play("sandbox", bounce=90, gravity=2000, ticks=0)
    for throw in range(120):
        scene.grab((30 + throw * 53 % 360, 205))
        scene.move((throw % 2 * 420, throw % 3 * 112))
        run(scene, 3)
        scene.let_go()
    assert (len(scene.toys), results(scene)[0]) == (scene.limit, "full")
    assert all(point_in_rect(toy.position, sandbox.ROOM) for toy in scene.toys.values())


def test_a_sandbox_restored_at_any_tick_continues_identically(play):
    scene, rng = play("sandbox", ticks=0), Rng.seeded(1)
    deeds = (
        lambda s, at: s.grab(at),
        lambda s, at: s.move(at),
        lambda s, at: s.let_go(),
        lambda s, at: (s.move(at), s.erase()),
        lambda s, at: s.set("gravity", at[0] // 50 * 250),
    )
    for _round in range(25):
        twin = MODE.restore(json.loads(json.dumps(scene.snapshot())))
        deed, at = rng.choice(deeds), (rng.choice(range(250, 370)), rng.choice(range(10, 110)))
        before, after = rng.choice((0, 3, 65)), rng.choice((0, 1, 9))
        for each in (scene, twin):
            run(each, before)
            deed(each, at)
            run(each, after)
        assert (twin.layout(), twin.hash()) == (scene.layout(), scene.hash())


def test_the_broad_phase_keeps_just_the_pairs_whose_boxes_meet(play):
    scene = play("pile", ticks=0)
    scene.wanted = 250
    run(scene, 150)
    boxes = [Rect.around(*toy.position, 8, 8) for toy in scene.toys.values()]
    meeting = sum(rects_overlap(a, b, touching=True) for a, b in combinations(boxes, 2))
    assert 0 < meeting == scene.near_pairs() < 4 * 250
    assert scene.readouts()[1].numbers == "250 × 249 / 2 = 31,125"


def test_the_paddle_stirs_the_pile(play):
    scene = play("pile", ticks=0)
    scene.wanted = 0
    bead = scene.add("bead", (500, 200))
    scene.move((600, 200))
    run(scene, 10)
    assert bead.position[0] > 550


@pytest.mark.parametrize("corner", [(-4, 6), (844, 6), (-4, 442)])
def test_a_bead_squeezed_into_a_corner_does_not_escape(play, corner):
    scene = play("pile", ticks=0)
    scene.wanted = 0
    bead = scene.add("bead", corner)
    bead.velocity = (2 * (corner[0] - 420), 0)
    run(scene, 60)
    assert point_in_rect(bead.position, pile.ROOM)


def test_the_pile_stops_adding_at_its_limit_and_says_so(play, results):
    scene = play("pile", ticks=0)
    for n in range(pile.LIMIT - 20):
        scene.add("bead", (14 + n % 100 * 8.1, 11 + n // 100 * 8.1))
    for _press in range(20):
        scene.press("pour")
    assert results(scene)[0] == ""
    run(scene, 5)
    assert (scene.report()["bodies"], results(scene)[0]) == (5000, "full")
    assert 0 < scene.near_pairs() < 4 * 5000
    assert scene.readouts()[0].numbers == "5,000 is the limit: no more will be added"
    scene.press("empty")
    run(scene, 5)
    assert (len(scene.toys), scene.near_pairs()) == (0, 0)


@pytest.mark.parametrize(("part", "value"), [(slice(0, 2), [99.0, 99.0]), (slice(2, 3), [9e5])])
def test_a_stored_pile_that_would_stall_the_engine_is_refused(play, part, value):
    state = play("pile", ticks=10).snapshot()
    for _id, _kind, pose in state["own"]["toys"]:
        pose[part] = value
    with pytest.raises(BadDataError, match="crowded or fast"):
        MODE.restore(state)


def test_a_pile_left_alone_is_done_until_it_is_handled(play):
    scene = play("pile", ticks=0)
    scene.press("empty")
    run(scene, pile.REST_TICKS)
    assert scene.status is Status.DONE
    run(scene, 2, Command(fire=True))
    assert scene.status is Status.PLAYING and scene.toys
