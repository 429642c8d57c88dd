import os

import pytest
import shapely

from demos import methods
from demos.scenes import blocking, compare, margins, rects
from shared.commands import IDLE, Command
from shared.rules.geometry import Rect
from shared.rules.overlay import DotFigure, LabelFigure, Role
from shared.world import Status

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame


@pytest.mark.parametrize(
    ("at", "expected"),
    [
        ((180, 160), ["true", "true", "hit", "no hit"]),
        ((181, 160), ["false", "true", "no hit", "no hit"]),
        ((60, 69), ["true", "false", "no hit", "no hit"]),
        ((310 + 33, 115 + 44), ["false", "true", "no hit", "hit"]),
        ((310 + 34, 115 + 44), ["false", "true", "no hit", "no hit"]),
    ],
)
def test_a_point_on_an_edge_is_in_and_one_pixel_out_is_not(play, results, at, expected):
    assert results(play("point", at=at, ticks=0)) == expected


def test_a_shape_wanders_until_it_is_handled(play):
    scene = play("point", ticks=10)
    assert scene.points[0] == (205, 125)
    scene.move((100, 100))
    scene.step([IDLE])
    assert (scene.points[0], scene.moving) == ((100, 100), False)


def test_the_overlap_runs_from_the_larger_lows_to_the_smaller_highs(play):
    scene = play("intersection", ticks=0)
    assert scene.overlap == Rect(185, 100, 55, 40)
    assert scene.readouts()[0].numbers == "min(240, 305) - max(110, 185) = 55"


@pytest.mark.parametrize(
    ("at", "size", "movers"), [((245, 140), "55", "185"), ((330, 140), "-30", "270")]
)
def test_the_rulers_name_the_edges_that_win_whether_or_not_they_overlap(play, at, size, movers):
    figures = play("intersection", at=at, ticks=0).overlay()
    labels = {f.text: f.role for f in figures if isinstance(f, LabelFigure)}
    assert labels.keys() == {"240", movers, size, "140", "100", "40"}
    assert (labels["240"], labels[movers]) == (Role.FIXED, Role.MOVER)


def test_a_push_by_the_overlaps_shorter_side_parts_the_boxes(play):
    scene = play("intersection", ticks=0)
    (x, y), overlap = scene.points[0], scene.overlap
    assert overlap.height < overlap.width
    for push, hit in ((overlap.height - 1, True), (overlap.height, False)):
        scene.move((x, y + push))
        assert scene.hit == hit


def test_an_overlap_with_no_width_is_a_miss(play, results):
    assert results(play("intersection", at=(300, 100), ticks=0)) == [
        "no overlap",
        "overlap",
        "no hit",
    ]


def test_the_switch_decides_whether_touching_counts_but_not_for_pymunk(play, results):
    assert play("touching", ticks=5).points[0] == (90, 151)
    assert results(play("touching", ticks=0)) == ["no hit", "no hit", "hit", "no hit"]
    assert results(play("touching", touching=1, ticks=0)) == ["hit", "hit", "hit", "no hit"]


def other_libraries(scene):
    pair = (rects.FIXED_RECT, scene.rect)
    a, b = (shapely.box(r.left, r.bottom, r.right, r.top) for r in pair)
    c, d = (pygame.Rect(r.left, r.bottom, r.width, r.height) for r in pair)
    return {"shapely": a.intersects(b), "pygame": c.colliderect(d)}


def test_shapely_says_touching_counts_and_pygame_says_not(play):
    assert other_libraries(play("touching", ticks=0)) == {"shapely": True, "pygame": False}


@pytest.mark.parametrize("counts", [0, 1])
@pytest.mark.parametrize(("nudge", "expected"), [(1, "hit"), (-1, "no hit")])
def test_one_pixel_either_way_and_everyone_agrees(play, results, counts, nudge, expected):
    scene = play("touching", touching=counts, at=(90 + nudge, 151), ticks=0)
    scene.step([Command(fire=True)])
    scene.move((scene.points[1][0] + nudge, scene.points[1][1]))
    assert results(scene) == [expected] * 4
    assert set(other_libraries(scene).values()) == {expected == "hit"}


def test_at_five_seconds_the_picture_boxes_collide_and_nothing_visible_does(play, results):
    assert play("margins", ticks=0).summary()["label"] == "none"
    scene = play("margins", ticks=300)
    assert (scene.points[0][0], scene.label, scene.status) == (290, "bong!!!!", Status.PLAYING)
    assert results(scene) == ["false hit", "no hit", "no hit", "no hit"]
    assert play("margins", ticks=300, method=3).label == "none"


def test_the_slide_goes_on_until_every_method_agrees(play, results):
    scene = play("margins")
    assert (scene.status, scene.points[0][0], results(scene)) == (Status.DONE, 340, ["hit"] * 4)


def test_boxes_ring_early_and_the_small_circle_late(play):
    picture, tight, circle, mask = map(margins.first_hit, margins.METHODS)
    assert 281 == picture < tight < mask < circle == 340
    for index, x in enumerate((picture, tight, circle, mask)):
        assert play("margins", method=index, at=(x, 170), ticks=0).hit
        assert not play("margins", method=index, at=(x - 1, 170), ticks=0).hit


def test_each_map_is_wrong_exactly_where_the_scene_says_so(play, results):
    scene = play("compare", ticks=0)
    surveys = [compare.survey(method) for method in compare.METHODS]
    seen = set()
    for x in range(2, 58, 3):
        for y in range(2, 58, 3):
            scene.move((x, y))
            column, row = (part - compare.OFFSETS.start for part in scene.offset)
            for survey, result in zip(surveys, results(scene), strict=True):
                assert survey.false_hits.rows[row] >> column & 1 == (result == "false hit")
                assert survey.false_misses.rows[row] >> column & 1 == (result == "false miss")
                seen.add(result)
    assert seen == {"hit", "no hit", "false hit", "false miss"}


def test_shapes_that_enclose_the_pixels_never_miss_and_tighter_ones_err_less():
    enclosing = [
        compare.survey(m) for m in (methods.PICTURE_BOX, methods.TIGHT_BOX, methods.ENGINE)
    ]
    assert not any(survey.false_misses.pixels() for survey in enclosing)
    assert enclosing[0].wrong >= enclosing[1].wrong > enclosing[2].wrong > 0
    circle = compare.survey(methods.CIRCLE)
    assert circle.false_hits.pixels() and circle.false_misses.pixels()


@pytest.mark.parametrize("frame", compare.MAPS)
def test_the_dot_on_any_map_follows_the_mouse(play, frame):
    scene = play("compare", ticks=0)
    drag = scene.grab(frame.centre)
    mouse = (frame.left + 3.25, frame.bottom + 20.75)
    scene.move(drag(mouse))
    assert DotFigure(mouse, Role.MEASURE) in scene.overlay()


def test_a_tank_that_drove_right_through_leaves_a_mark(play):
    scene = play("blocking", rule=blocking.TUTORIAL, set_up=blocking.PILE_UP)
    assert not scene.overlap and any(figure.role is Role.WRONG for figure in scene.overlay())


def test_the_tutorial_rule_misses_the_third_tank_in_a_pile_up(play, results):
    scene = play("blocking", rule=blocking.TUTORIAL, set_up=blocking.PILE_UP, ticks=21)
    assert scene.overlap > 100
    assert results(scene) == ["blocked", "blocked", "free", "wrong"]


def test_the_tutorial_rule_lets_a_follower_into_its_blocked_leader_for_good(play, results):
    scene = play("blocking", rule=blocking.TUTORIAL, set_up=blocking.BLOCKED_LEADER)
    assert scene.overlap == 3 * 16
    assert results(scene) == ["blocked", "blocked", "wrong"]


@pytest.mark.parametrize("set_up", [blocking.PILE_UP, blocking.BLOCKED_LEADER])
def test_our_rule_stops_every_tank_and_never_lets_two_overlap(play, results, set_up):
    assert set(results(play("blocking", rule=blocking.OURS, set_up=set_up))) == {
        "blocked",
        "correct",
    }
    for x in (10, 33, 47, 66):
        for y in range(10, 103, 13):
            assert play("blocking", rule=blocking.OURS, set_up=set_up, at=(x, y)).worst_overlap == 0


@pytest.mark.parametrize(("apart", "passes"), [(16, True), (15, False)])
def test_tanks_in_neighbouring_lanes_slide_past_each_other(play, apart, passes):
    set_up = {"rule": blocking.OURS, "set_up": blocking.BLOCKED_LEADER}
    leader, follower = play("blocking", at=(66, 56 + apart), **set_up).tanks
    assert (follower.rect.left == leader.rect.left) == passes
