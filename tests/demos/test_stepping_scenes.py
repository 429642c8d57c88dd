from itertools import product

import pytest

from shared.commands import IDLE, Command, Direction
from shared.rules.geometry import point_in_rect
from shared.rules.overlay import BoxFigure, LineFigure, Role
from shared.world import Status


@pytest.mark.parametrize(
    ("name", "moves", "stop"),
    [
        ("circles", 38, 114),
        ("rect-centres", 23, 92),
        ("rect-centres-naive", 22, 88),
        ("rect-edges", 19, 95),
    ],
)
def test_the_mover_stops_at_the_first_hit(play, name, moves, stop):
    scene = play(name, ticks=moves - 1)
    assert (scene.status, scene.hit) == (Status.PLAYING, False)
    assert scene.tick_seconds == 0.1
    scene.step([IDLE])
    summary = scene.summary()
    assert (summary["tick"], summary["status"], summary["scene"]) == (moves, "done", name)
    assert summary["mover"] == {"x": stop, "y": stop}
    assert summary["events"] == [{"type": "hit"}]
    scene.step([IDLE])
    assert scene.hash() == summary["hash"]


def test_afterwards_a_tap_moves_it_one_pixel_and_up_is_toward_zero(play):
    scene = play("circles")
    for command in [Command(Direction.UP)] * 8 + [IDLE, Command(Direction.RIGHT)]:
        scene.step([command])
    assert scene.points[0] == (115, 113)


def test_a_mover_taken_off_course_stops_at_the_edge(play):
    scene = play("circles", at=(300, 0))
    assert (scene.status, scene.hit) == (Status.DONE, False)


def test_circles_hit_at_exactly_the_sum_of_the_radii(play, results):
    tangent = play("circles", at=(150 - 33, 150 - 44), ticks=0)
    assert [line.numbers for line in tangent.readouts()[:2]] == [
        "55.00 ≤ 33 + 22",
        "33² + 44² ≤ 55²:  3025 ≤ 3025",
    ]
    assert results(tangent) == ["true", "true", "hit"]
    assert results(play("circles", at=(116, 106), ticks=0)) == ["false", "false", "no hit"]


@pytest.mark.parametrize(
    ("at", "expected"),
    [
        ((91, 91), ["true", "false", "no hit"]),
        ((90, 92), ["false", "true", "no hit"]),
        ((91, 92), ["true", "true", "hit"]),
        ((220, 151), ["false", "true", "no hit"]),
    ],
)
def test_rects_by_centres_need_both_axes(play, results, at, expected):
    assert results(play("rect-centres", at=at, ticks=0)) == expected


def test_the_naive_test_stops_before_the_rects_touch(play, results):
    scene = play("rect-centres-naive")
    assert scene.readouts()[0].numbers == "150 - 88 = 62 < 65"
    assert results(scene)[2:] == ["false hit", "no hit"]


@pytest.mark.parametrize(
    ("button", "at", "with_abs", "expected"),
    [
        ("false_hit", (500, 500), 0, ["false hit", "no hit"]),
        ("false_miss", (215, 151), 1, ["false miss", "hit"]),
    ],
)
def test_the_naive_scene_jumps_to_its_counter_examples(
    play, results, button, at, with_abs, expected
):
    scene = play("rect-centres-naive", ticks=3)
    scene.press(button)
    scene.step([IDLE])
    assert (scene.points[0], scene.settings["abs"]) == (at, with_abs)
    assert results(scene)[2:] == expected
    assert scene.field.top > scene.mover.top and scene.field.right > scene.mover.right


@pytest.mark.parametrize(
    ("edge", "at"), [*enumerate([(80, 151), (230, 151), (150, 80), (150, 221)])]
)
def test_each_edge_alone_can_separate_the_rects(play, results, edge, at):
    scene = play("rect-edges", at=at, ticks=0)
    assert results(scene) == [*("false" if n == edge else "true" for n in range(4)), "no hit"]
    lit = [f for f in scene.overlay() if isinstance(f, LineFigure) and f.role is Role.CLEAR]
    assert len(lit) == 1


def test_circles_hit_alike_from_every_direction(play):
    for (a, b), sx, sy in product(((55, 0), (0, 55), (33, 44), (44, 33)), (-1, 1), (-1, 1)):
        assert play("circles", at=(150 + sx * a, 150 + sy * b), ticks=0).hit
        assert not play("circles", at=(150 + sx * (a + 1), 150 + sy * (b + 1)), ticks=0).hit


def test_what_is_left_over_on_an_axis_is_how_far_to_push(play):
    scene = play("rect-centres", at=(100, 120), ticks=0)
    assert [line.numbers.partition("= ")[2] for line in scene.readouts()[:2]] == [
        "55 < 35 + 30",
        "36 < 35 + 30",
    ]
    for dx, dy in ((65 - 55, 0), (0, 65 - 36)):
        assert not play("rect-centres", at=(100 - dx, 120 - dy), ticks=0).hit
        assert play("rect-centres", at=(101 - dx, 121 - dy), ticks=0).hit


@pytest.mark.parametrize(
    ("name", "with_abs", "role", "part"),
    [
        ("rect-centres", None, Role.GUIDE, lambda mover: mover.centre),
        ("rect-centres-naive", 0, Role.WRONG, lambda mover: (mover.left, mover.bottom)),
        ("rect-centres-naive", 1, Role.WRONG, lambda mover: (mover.left, mover.bottom)),
    ],
)
def test_the_outline_holds_just_the_places_called_a_hit(play, name, with_abs, role, part):
    scene = play(name, ticks=0, **({} if with_abs is None else {"abs": with_abs}))
    (zone,) = (f.rect for f in scene.overlay() if isinstance(f, BoxFigure) and f.role is role)
    for at in product((0, 85, 86, 87, 90, 91, 92, 214, 215, 216, 219, 220, 221, 550), repeat=2):
        scene.move(at)
        assert scene.hit == point_in_rect(part(scene.mover), zone, touching=False)
