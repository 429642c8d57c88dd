"""The seven exercises: what each asks, our answer, and the cases that catch the usual mistakes."""

from collections.abc import Callable
from typing import Any

from demos.exercises.exercise import Case, Exercise, Shape
from demos.techniques.closest import circle_hits_rect, closest_point
from demos.techniques.polygons import convex_hull, normals, sat, separates, shadow
from demos.techniques.rays import crossing, on_segment, ray_box, segments_meet, slab, sweep_box
from demos.techniques.response import push_out, ways_out
from shared.rules.geometry import Circle, Point, Rect, circles_overlap, rects_overlap
from shared.text.i18n import N_

Pick = Callable[[int, int], float]

APART = N_("They are well apart.")
INSIDE = N_("One is wholly inside the other, so no edges cross.")
FAR_SIDE = N_("They are apart, on the other side from the usual one.")
CROSS = N_("They form a cross: no corner of either is inside the other.")
PLAIN_HIT = N_("They plainly overlap.")


def _point(pick: Pick) -> Point:
    return (pick(-5, 5), pick(-5, 5))


def _circle(pick: Pick) -> Any:
    return (*_point(pick), pick(1, 5))


def _rect(pick: Pick) -> Any:
    return (pick(-5, 3), pick(-5, 3), pick(1, 8), pick(1, 8))


def _segment(pick: Pick) -> Any:
    start, end = _point(pick), _point(pick)
    return (start, end) if start != end else _segment(pick)


def _polygon(pick: Pick) -> Any:
    x, y = _point(pick)
    points = [(round(x + pick(-4, 4), 1), round(y + pick(-4, 4), 1)) for _corner in range(5)]
    return hull if len(hull := convex_hull(points)) > 2 else _polygon(pick)


def _time_of_impact(mover: Any, move: Point, wall: Any) -> float | None:
    hit = sweep_box(Rect(*mover), move, Rect(*wall))
    return hit.t if hit else None


_ALL = (
    Exercise(
        "circles",
        N_("Return whether the two circles overlap."),
        {"a": Shape.CIRCLE, "b": Shape.CIRCLE},
        "False",
        lambda a, b: circles_overlap(Circle(*a), Circle(*b)),
        (circles_overlap,),
        (
            Case(((0, 0, 1), (1, 0, 1)), PLAIN_HIT),
            Case(((0, 0, 1), (3, 0, 1)), APART),
            Case(((0, 0, 3), (1, 0, 1)), INSIDE),
            Case(((0, 0, 2), (3, 0, 2)), N_("Add the radii first. Then square both sides.")),
            Case(((0, 0, 1), (0, 4, 4)), N_("The radii differ, and both count.")),
            Case(((0, 0, 2), (3, 3, 2)), N_("Boxes round them overlap, but the circles do not.")),
        ),
        lambda pick: (_circle(pick), _circle(pick)),
    ),
    Exercise(
        "rects",
        N_("Return whether the two rects overlap."),
        {"a": Shape.RECT, "b": Shape.RECT},
        "False",
        lambda a, b: rects_overlap(Rect(*a), Rect(*b)),
        (rects_overlap,),
        (
            Case(((0, 0, 2, 2), (0, 1, 2, 2)), PLAIN_HIT),
            Case(((0, 0, 2, 2), (0, 3, 2, 2)), N_("They overlap on one axis. A hit needs both.")),
            Case(((3, 0, 2, 2), (0, 0, 2, 2)), FAR_SIDE),
            Case(((0, 0, 4, 4), (1, 1, 1, 1)), INSIDE),
            Case(((0, 1, 3, 1), (1, 0, 1, 3)), CROSS),
            Case(((0, 0, 6, 2), (4, 0, 1, 2)), N_("The sizes differ: a corner is not a centre.")),
        ),
        lambda pick: (_rect(pick), _rect(pick)),
    ),
    Exercise(
        "circle-rect",
        N_("Return whether the circle and the rect overlap."),
        {"circle": Shape.CIRCLE, "rect": Shape.RECT},
        "False",
        lambda circle, rect: circle_hits_rect(Circle(*circle), Rect(*rect)),
        (circle_hits_rect, closest_point),
        (
            Case(((0, 0, 1), (0, 0, 2, 2)), PLAIN_HIT),
            Case(((0, 0, 1), (2, 0, 2, 2)), APART),
            Case(((4, 1, 1), (0, 0, 2, 2)), FAR_SIDE),
            Case(((2, 2, 1), (0, 0, 4, 4)), INSIDE),
            Case(((0, 2, 2), (1, 0, 4, 4)), N_("It cuts a side, with its centre outside.")),
            Case(((0, 0, 4), (3, 3, 2, 2)), N_("It is just off a corner. Only its box overlaps.")),
        ),
        lambda pick: (_circle(pick), _rect(pick)),
    ),
    Exercise(
        "segments",
        N_("Return whether the segments meet. Two that lie along each other do."),
        {"a": Shape.SEGMENT, "b": Shape.SEGMENT},
        "False",
        segments_meet,
        (segments_meet, crossing, on_segment),
        (
            Case((((-1, -1), (1, 1)), ((-1, 1), (1, -1))), PLAIN_HIT),
            Case((((1, -2), (1, 2)), ((0, 0), (3, 1))), N_("One is upright, and has no slope.")),
            Case((((0, 0), (4, 0)), ((0, 1), (4, 1))), N_("They are parallel: the divisor is 0.")),
            Case((((0, 0), (4, 0)), ((2, 1), (3, 3))), N_("The lines cross, but past an end.")),
            Case((((2, 1), (3, 3)), ((0, 0), (4, 0))), N_("The lines cross, but past an end.")),
            Case((((0, 0), (2, 2)), ((3, 3), (4, 4))), N_("They are in one line, with a gap.")),
            Case((((0, 0), (3, 3)), ((2, 2), (5, 5))), N_("They lie along each other.")),
        ),
        lambda pick: (_segment(pick), _segment(pick)),
    ),
    Exercise(
        "push-out",
        N_("Return the shortest move (dx, dy) that parts the mover from the wall, or (0, 0)."),
        {"mover": Shape.RECT, "wall": Shape.RECT},
        "(0, 0)",
        lambda mover, wall: push_out(Rect(*mover), Rect(*wall)),
        (push_out, ways_out),
        (
            Case(((0, 0, 1, 1), (2, 0, 1, 1)), APART),
            Case(((0, 0, 2, 2), (1, 0, 2, 2)), N_("They overlap by 1. The mover must go left.")),
            Case(((0, 1, 2, 2), (0, 0, 2, 2)), N_("The shortest way out is up.")),
            Case(((1, 3, 1, 1), (0, 0, 6, 7)), INSIDE),
            Case(((0, 4, 4, 1), (2, 0, 8, 9)), N_("A thin box pokes in, deeper than it is thick.")),
        ),
        lambda pick: (_rect(pick), _rect(pick)),
    ),
    Exercise(
        "swept",
        N_(
            "Return the share of the move, from 0 to 1, at which the mover first hits the wall: "
            "0 if it starts inside, and None if it never does."
        ),
        {"mover": Shape.RECT, "move": Shape.MOVE, "wall": Shape.RECT},
        "None",
        _time_of_impact,
        (sweep_box, ray_box, slab),
        (
            Case(((0, 0, 1, 1), (2, 1), (2, 0, 2, 2)), N_("The mover's own size counts too.")),
            Case(((0, 0, 1, 1), (4, 0), (4, 0, 1, 1)), N_("It moves along one axis: dy is 0.")),
            Case(((0, 0, 1, 1), (4, 0), (2, 2, 1, 1)), N_("It moves along one axis: dy is 0.")),
            Case(((0, 0, 1, 1), (8, 1), (3, 0, 1, 2)), N_("It would end beyond the wall.")),
            Case(((0, 0, 1, 1), (1, 1), (4, 4, 1, 1)), N_("The move ends before the wall.")),
            Case(((3, 3, 1, 1), (4, 4), (0, 0, 1, 1)), N_("The wall is behind it.")),
            Case(((4, 4, 1, 1), (-4, -3), (0, 0, 3, 4)), N_("It moves left and down.")),
            Case(((0, 0, 1, 1), (6, 6), (4, 0, 1, 1)), N_("It passes the corner on a slant.")),
            Case(((1, 1, 1, 1), (2, 1), (0, 0, 4, 4)), N_("It starts inside.")),
            Case(((0, 0, 2, 2), (0, 0), (4, 4, 1, 1)), N_("It does not move at all.")),
        ),
        lambda pick: (_rect(pick), (pick(-12, 12), pick(-12, 12)), _rect(pick)),
    ),
    Exercise(
        "polygons",
        N_("Return whether the two convex polygons overlap."),
        {"a": Shape.POLYGON, "b": Shape.POLYGON},
        "False",
        sat,
        (sat, separates, shadow, normals),
        (
            Case(([(0, 0), (2, 0), (0, 2)], [(0, 1), (2, 1), (0, 3)]), PLAIN_HIT),
            Case(([(0, 0), (1, 0), (0, 1)], [(2, 0), (3, 0), (2, 1)]), APART),
            Case(([(0, 0), (6, 0), (0, 6)], [(1, 1), (2, 1), (1, 2)]), INSIDE),
            Case(([(0, 1), (4, 1), (2, 4)], [(0, 3), (2, 0), (4, 3)]), CROSS),
            Case(
                ([(0, 0), (3, 0), (0, 3)], [(2, 2), (6, 2), (2, 4)]),
                N_("The only gap is along an edge of a."),
            ),
            Case(
                ([(2, 2), (6, 2), (2, 4)], [(0, 0), (3, 0), (0, 3)]),
                N_("The only gap is along an edge of b."),
            ),
            Case(
                ([(0, 4), (0, 0), (4, 0)], [(2, 4), (3, 2), (6, 2)]),
                N_("The only gap is along the edge from the last corner back to the first."),
            ),
        ),
        lambda pick: (_polygon(pick), _polygon(pick)),
    ),
)
EXERCISES = {exercise.name: exercise for exercise in _ALL}
