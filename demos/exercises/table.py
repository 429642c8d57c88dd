"""The seven exercises: what each asks, our answer, and the cases that catch the usual mistakes.

Touching is judged as the scene that teaches an exercise judges it. A case that touches must be
exact in floats by any method, so keep to small whole numbers and slopes that are powers of two.
"""

from typing import Any

from demos.exercises.exercise import TOLERANCE, Case, Exercise, OneOf
from demos.exercises.shapes import Shape
from demos.techniques.closest import circle_hits_rect, closest_point
from demos.techniques.polygons import normals, sat, separates, shadow
from demos.techniques.rays import crossing, on_segment, ray_box, segments_meet, slab, sweep_box
from demos.techniques.response import push_out, ways_out
from demos.techniques.vectors import length
from shared.rules.geometry import Circle, Point, Rect, circles_overlap, rects_overlap
from shared.text.i18n import N_

APART = N_("They are well apart.")
PLAIN_HIT = N_("They plainly overlap.")
INSIDE = N_("One is wholly inside the other, so no edges cross.")
SAME = N_("They are the very same shape.")
ONE_CENTRE = N_("They have the same centre.")
CROSS = N_("They form a cross: no corner of either is inside the other.")
TOUCHING = N_("They only touch. See what the exercise says about that.")
NO_SIZE = N_("A size is 0. See what the exercise says about that.")
A_POINT = N_("A segment has no length, so it is a point.")
PAST_AN_END = N_("The lines cross, but past an end.")
ONE_EDGE = N_("Only one edge, of one polygon, shows the gap. Every edge of both counts.")
ONE_AXIS = N_("It moves along one axis only.")


def _rects_overlap(a: Any, b: Any) -> bool | OneOf:
    hit = rects_overlap(Rect(*a), Rect(*b))
    return OneOf(True, False) if hit and 0 in (*a[2:], *b[2:]) else hit


def _shortest_ways_out(mover: Any, wall: Any) -> OneOf:
    best = push_out(Rect(*mover), Rect(*wall))
    ways = ways_out(Rect(*mover), Rect(*wall)) if any(best) else []
    return OneOf(best, *(w for w in ways if w != best and length(w) < length(best) + TOLERANCE))


def _time_of_impact(mover: Any, move: Point, wall: Any) -> float | None:
    hit = sweep_box(Rect(*mover), move, Rect(*wall))
    return hit.t if hit else None


_ALL = (
    Exercise(
        name="circles",
        task=N_("Return whether the two circles overlap."),
        details=N_("Touching counts, and so does one inside the other. A radius may be 0."),
        parameters={"a": Shape.CIRCLE, "b": Shape.CIRCLE},
        placeholder="False",
        solve=lambda a, b: circles_overlap(Circle(*a), Circle(*b)),
        solution=(circles_overlap,),
        cases=(
            Case(((0, 0, 1), (1, 0, 1)), PLAIN_HIT),
            Case(((0, 0, 1), (3, 0, 1)), APART),
            Case(((0, 0, 4), (1, 0, 1)), INSIDE),
            Case(((1, 1, 2), (1, 1, 1)), ONE_CENTRE),
            Case(((1, 1, 1), (1, 1, 1)), SAME),
            Case(((0, 0, 2), (3, 0, 2)), N_("They overlap, but neither centre is in the other.")),
            Case(((0, 0, 1), (0, 4, 4)), N_("The radii differ, and both count.")),
            Case(((0, 0, 1), (0, 6, 4)), N_("The radii differ, and both count.")),
            Case(((0, 0, 2), (3, 3, 2)), N_("Boxes round them overlap, but the circles do not.")),
            Case(((0, 0, 2), (2, 3, 2)), N_("They overlap on a slant.")),
            Case(((1, 1, 1), (3, 1, 1)), TOUCHING),
            Case(((0, 0, 2), (3, 4, 3)), TOUCHING),
            Case(((2, 2, 0), (3, 2, 2)), NO_SIZE),
            Case(((2, 2, 0), (4, 2, 1)), NO_SIZE),
            Case(((3, 3, 0), (3, 3, 0)), NO_SIZE),
        ),
    ),
    Exercise(
        name="rects",
        task=N_("Return whether the two rects overlap."),
        details=N_(
            "Touching does not count; one inside the other does. A size may be 0: if such a rect "
            "is inside the other, either answer passes."
        ),
        parameters={"a": Shape.RECT, "b": Shape.RECT},
        placeholder="False",
        solve=_rects_overlap,
        solution=(rects_overlap,),
        cases=(
            Case(((0, 0, 2, 2), (0, 1, 2, 2)), PLAIN_HIT),
            Case(((0, 0, 2, 2), (1, 1, 2, 2)), PLAIN_HIT),
            Case(((0, 0, 2, 2), (0, 3, 2, 2)), N_("They overlap on one axis. A hit needs both.")),
            Case(((0, 0, 2, 2), (3, 3, 2, 2)), APART),
            Case(((0, 0, 4, 4), (1, 1, 1, 1)), INSIDE),
            Case(((0, 0, 4, 4), (1, 1, 2, 2)), ONE_CENTRE),
            Case(((1, 1, 2, 2), (1, 1, 2, 2)), SAME),
            Case(((0, 1, 3, 1), (1, 0, 1, 3)), CROSS),
            Case(((0, 0, 6, 2), (4, 0, 1, 2)), N_("The sizes differ: a corner is not a centre.")),
            Case(((0, 0, 1, 2), (2, 0, 6, 2)), N_("The sizes differ: a corner is not a centre.")),
            Case(((0, 0, 2, 2), (2, 0, 3, 2)), TOUCHING),
            Case(((0, 0, 2, 2), (2, 2, 2, 2)), TOUCHING),
            Case(((0, 0, 3, 3), (4, 1, 0, 1)), NO_SIZE),
            Case(((0, 0, 4, 4), (2, 2, 0, 0)), NO_SIZE),
        ),
    ),
    Exercise(
        name="circle-rect",
        task=N_("Return whether the circle and the rect overlap."),
        details=N_("Touching counts, and so does either inside the other. Any size may be 0."),
        parameters={"circle": Shape.CIRCLE, "rect": Shape.RECT},
        placeholder="False",
        solve=lambda circle, rect: circle_hits_rect(Circle(*circle), Rect(*rect)),
        solution=(circle_hits_rect, closest_point),
        cases=(
            Case(((0, 0, 1), (0, 0, 2, 2)), PLAIN_HIT),
            Case(((0, 0, 1), (2, 0, 2, 2)), APART),
            Case(((2, 2, 1), (0, 0, 7, 4)), INSIDE),
            Case(((3, 3, 5), (1, 1, 1, 1)), INSIDE),
            Case(((2, 2, 1), (0, 0, 4, 4)), ONE_CENTRE),
            Case(((0, 2, 2), (1, 0, 4, 4)), N_("It cuts a side, with its centre outside.")),
            Case(((0, 0, 4), (3, 3, 2, 2)), N_("It is just off a corner. Only its box overlaps.")),
            Case(((0, 0, 3), (2, 2, 2, 2)), N_("It covers a corner, and little else.")),
            Case(((1, 1, 1), (2, 0, 3, 2)), TOUCHING),
            Case(((4, 1, 4), (8, 0, 4, 20)), TOUCHING),
            Case(((0, 0, 5), (3, 4, 2, 2)), TOUCHING),
            Case(((1, 1, 0), (0, 0, 3, 3)), NO_SIZE),
            Case(((1, 2, 2), (2, 0, 0, 4)), NO_SIZE),
            Case(((1, 1, 1), (3, 1, 0, 0)), NO_SIZE),
        ),
    ),
    Exercise(
        name="segments",
        task=N_("Return whether the two segments meet."),
        details=N_(
            "Any shared point counts: an end that touches, or a stretch along each other. "
            "A segment may have no length, and is then a point."
        ),
        parameters={"a": Shape.SEGMENT, "b": Shape.SEGMENT},
        placeholder="False",
        solve=segments_meet,
        solution=(segments_meet, crossing, on_segment),
        cases=(
            Case((((0, 0), (1, 1)), ((0, 1), (1, 0))), PLAIN_HIT),
            Case((((1, 0), (1, 2)), ((0, 0), (2, 1))), N_("One is upright or level.")),
            Case((((1, 0), (1, 2)), ((0, 1), (2, 1))), N_("One is upright or level.")),
            Case((((0, 0), (2, 0)), ((0, 1), (2, 1))), N_("They are parallel: the divisor is 0.")),
            Case((((0, 0), (2, 2)), ((1, 0), (3, 2))), N_("They are parallel: the divisor is 0.")),
            Case((((0, 0), (4, 0)), ((2, 1), (3, 3))), PAST_AN_END),
            Case((((0, 0), (4, 4)), ((3, 1), (4, 0))), PAST_AN_END),
            Case((((0, 0), (0, 4)), ((1, 2), (3, 2))), PAST_AN_END),
            Case((((0, 0), (2, 0)), ((3, 0), (4, 2))), N_("An end is in line, but beyond.")),
            Case((((0, 0), (64, 1)), ((0, 1), (64, 0))), N_("They are nearly parallel.")),
            Case((((0, 0), (1, 1)), ((2, 2), (3, 3))), N_("They are in one line, with a gap.")),
            Case((((1, 0), (1, 1)), ((1, 2), (1, 3))), N_("They are in one line, with a gap.")),
            Case((((0, 0), (2, 2)), ((1, 1), (3, 3))), N_("They lie along each other.")),
            Case((((1, 0), (1, 2)), ((1, 1), (1, 3))), N_("They lie along each other.")),
            Case((((0, 0), (3, 3)), ((1, 1), (2, 2))), N_("One lies wholly within the other.")),
            Case((((1, 0), (1, 3)), ((1, 1), (1, 2))), N_("One lies wholly within the other.")),
            Case((((1, 1), (3, 2)), ((1, 1), (3, 2))), SAME),
            Case((((0, 0), (4, 0)), ((2, 0), (3, 2))), TOUCHING),
            Case((((0, 0), (2, 2)), ((2, 2), (4, 1))), TOUCHING),
            Case((((0, 0), (2, 2)), ((2, 2), (4, 4))), TOUCHING),
            Case((((0, 0), (4, 4)), ((2, 2), (2, 2))), A_POINT),
            Case((((0, 0), (4, 4)), ((3, 1), (3, 1))), A_POINT),
            Case((((0, 0), (2, 2)), ((3, 3), (3, 3))), A_POINT),
            Case((((2, 2), (2, 2)), ((2, 2), (2, 2))), A_POINT),
            Case((((2, 2), (2, 2)), ((2, 3), (2, 3))), A_POINT),
        ),
    ),
    Exercise(
        name="push-out",
        task=N_("Return the shortest move (dx, dy) that parts the mover from the wall, or (0, 0)."),
        details=N_(
            "Rects that only touch need no move. One may be inside the other. "
            "If several moves tie, any of them passes. No size is 0."
        ),
        parameters={"mover": Shape.RECT, "wall": Shape.RECT},
        returns=Shape.MOVE,
        placeholder="(0, 0)",
        solve=_shortest_ways_out,
        solution=(push_out, ways_out),
        cases=(
            Case(((0, 0, 1, 1), (2, 0, 1, 1)), APART),
            Case(((0, 0, 1, 1), (2, 3, 1, 1)), APART),
            Case(
                ((0, 0, 2, 2), (1, 0, 2, 2)), N_("They overlap by 1. It is the mover that moves.")
            ),
            Case(((0, 0, 3, 3), (2, 1, 3, 3)), N_("One axis is enough: take the shorter.")),
            Case(((1, 3, 1, 1), (0, 0, 6, 7)), INSIDE),
            Case(((1, 2, 2, 2), (0, 0, 4, 6)), ONE_CENTRE),
            Case(((1, 1, 2, 3), (1, 1, 2, 3)), SAME),
            Case(((0, 0, 3, 3), (2, 2, 3, 3)), N_("Two ways out tie. Take just one.")),
            Case(((0, 4, 4, 1), (2, 0, 8, 9)), N_("A thin box pokes in, deeper than it is thick.")),
            Case(((0, 0, 2, 2), (2, 1, 3, 2)), TOUCHING),
        ),
    ),
    Exercise(
        name="swept",
        task=N_(
            "Return the share of the move, from 0 to 1, at which the mover first hits the wall: "
            "0 if it starts inside, and None if it never does."
        ),
        details=N_(
            "A hit needs overlap: sliding along the wall, grazing it or just reaching it is None. "
            "The move may be (0, 0), and one rect's size may be 0."
        ),
        parameters={"mover": Shape.RECT, "move": Shape.MOVE, "wall": Shape.RECT},
        placeholder="None",
        solve=_time_of_impact,
        solution=(sweep_box, ray_box, slab),
        cases=(
            Case(((0, 0, 1, 1), (2, 1), (2, 0, 2, 2)), N_("The mover's own size counts too.")),
            Case(((0, 0, 1, 1), (4, 0), (4, 0, 1, 1)), ONE_AXIS),
            Case(((0, 0, 1, 1), (4, 0), (2, 2, 1, 1)), ONE_AXIS),
            Case(((0, 0, 1, 1), (8, 1), (3, 0, 1, 2)), N_("It would end beyond the wall.")),
            Case(((0, 0, 1, 1), (1, 1), (4, 4, 1, 1)), N_("The move ends before the wall.")),
            Case(((0, 0, 1, 1), (4, 4), (6, 6, 1, 1)), N_("The move ends before the wall.")),
            Case(((3, 3, 1, 1), (4, 4), (0, 0, 1, 1)), N_("The wall is behind it.")),
            Case(((0, 0, 1, 1), (6, 6), (4, 0, 1, 1)), N_("It passes the corner on a slant.")),
            Case(((1, 1, 1, 1), (2, 1), (0, 0, 4, 4)), N_("It starts inside.")),
            Case(((0, 0, 2, 2), (8, 0), (1, 1, 2, 2)), N_("It starts inside.")),
            Case(((1, 1, 2, 2), (2, 1), (0, 0, 4, 4)), ONE_CENTRE),
            Case(((0, 0, 2, 2), (0, 0), (4, 4, 1, 1)), N_("It does not move at all.")),
            Case(((0, 0, 2, 2), (0, 0), (4, 0, 1, 1)), N_("It does not move at all.")),
            Case(((1, 1, 1, 1), (0, 0), (0, 0, 4, 4)), N_("It starts inside, and stays there.")),
            Case(((0, 0, 2, 2), (0, 0), (2, 0, 2, 2)), TOUCHING),
            Case(((0, 0, 2, 2), (2, 1), (2, 0, 2, 2)), N_("It starts touching, and moves in.")),
            Case(((2, 0, 2, 2), (2, 1), (0, 0, 2, 2)), N_("It starts touching, and moves away.")),
            Case(((0, 2, 1, 1), (4, 0), (2, 0, 2, 2)), N_("It slides along the wall.")),
            Case(((0, 0, 1, 1), (4, 4), (3, 0, 2, 2)), N_("It grazes a corner.")),
            Case(((0, 0, 2, 2), (2, 1), (4, 0, 2, 2)), N_("It ends just touching the wall.")),
            Case(((0, 1, 0, 0), (4, 1), (2, 0, 2, 3)), NO_SIZE),
            Case(((0, 0, 1, 1), (4, 1), (3, 0, 0, 3)), NO_SIZE),
        ),
    ),
    Exercise(
        name="polygons",
        task=N_("Return whether the two convex polygons overlap."),
        details=N_(
            "Touching counts, and so does one inside the other. "
            "Each has three corners or more, and no side has zero length."
        ),
        parameters={"a": Shape.POLYGON, "b": Shape.POLYGON},
        placeholder="False",
        solve=sat,
        solution=(sat, separates, shadow, normals),
        cases=(
            Case(([(0, 0), (2, 0), (0, 2)], [(0, 1), (2, 1), (0, 3)]), PLAIN_HIT),
            Case(([(0, 0), (1, 0), (0, 1)], [(2, 0), (3, 0), (2, 1)]), APART),
            Case(([(0, 0), (6, 0), (0, 6)], [(1, 1), (2, 1), (1, 2)]), INSIDE),
            Case(([(0, 0), (9, 0), (0, 9)], [(2, 2), (5, 2), (2, 5)]), ONE_CENTRE),
            Case(([(1, 1), (3, 1), (1, 3)], [(1, 1), (3, 1), (1, 3)]), SAME),
            Case(([(0, 1), (4, 1), (2, 4)], [(0, 3), (2, 0), (4, 3)]), CROSS),
            Case(([(0, 0), (3, 1), (0, 3)], [(1, 5), (2, 2), (5, 5)]), ONE_EDGE),
            Case(([(1, 0), (5, 0), (2, 2), (1, 1)], [(2, 6), (4, 1), (3, 7)]), ONE_EDGE),
            Case(
                ([(0, 3), (1, 0), (3, 0), (5, 1), (5, 2), (0, 5)], [(2, 4), (5, 5), (2, 6)]),
                ONE_EDGE,
            ),
            Case(([(0, 0), (2, 0), (2, 4)], [(2, 1), (4, 1), (4, 3)]), TOUCHING),
            Case(([(0, 0), (2, 0), (2, 2)], [(2, 2), (4, 2), (4, 4)]), TOUCHING),
            Case(([(0, 0), (2, 0), (2, 4), (0, 4)], [(2, 1), (4, 1), (4, 3), (2, 3)]), TOUCHING),
        ),
    ),
)
EXERCISES = {exercise.name: exercise for exercise in _ALL}
