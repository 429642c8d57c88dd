import multiprocessing
import sys
from itertools import product
from math import copysign, dist
from pathlib import Path

import numpy as np
import pytest
from shapely import LineString, Point, Polygon, box

from demos import mistakes
from demos.exercises import judge
from demos.exercises.error_map import COLUMNS, ROWS, Layout
from demos.exercises.exercise import agree
from demos.exercises.marking import Marker
from demos.exercises.names import SCENE_OF
from demos.exercises.starter import starter
from demos.exercises.table import EXERCISES
from demos.techniques.polygons import normals, separates
from shared.cli.main import main
from shared.rules.geometry import Circle, Rect, point_in_rect

every_exercise = pytest.mark.parametrize("name", SCENE_OF)
RIGHT = """
def solve(circle, rect):
    (x, y, r), (left, bottom, width, height) = circle, rect
    dx, dy = x - min(max(x, left), left + width), y - min(max(y, bottom), bottom + height)
    return dx * dx + dy * dy {} r * r
"""
AS_BOX = """
def solve(circle, rect):
    (x, y, r), (left, bottom, width, height) = circle, rect
    print("x is", x)
    return left - r < x < left + width + r and bottom - r < y < bottom + height + r
"""


@pytest.fixture
def exercise(tmp_path, capsys, monkeypatch):
    """The real command, on a file with this source."""
    monkeypatch.chdir(tmp_path)

    def exercise(source, *flags):
        if source is not None:
            (tmp_path / "mine.py").write_text(source, "utf-8")
        status = main(["exercise", "circle-rect", "mine.py", *flags])
        assert multiprocessing.active_children() == []
        return status, "".join(capsys.readouterr())

    return exercise


@pytest.fixture
def marked(tmp_path, monkeypatch):
    """The marking alone, in this process."""
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(sys, stream, getattr(sys, stream))

    def marked(source, name="circle-rect", with_map=False):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        return Marker(EXERCISES[name], tmp_path / "mine.py").verdict(with_map)

    return marked


def test_a_starter_is_written_once_and_a_right_answer_passes(exercise, tmp_path):
    assert "--start" in exercise(None)[1]
    assert exercise(None, "--start")[0] == 0
    assert "def solve(circle, rect):" in (tmp_path / "mine.py").read_text("utf-8")
    status, said = exercise(RIGHT.format("<"), "--start")
    assert status == 1 and "already exists" in said
    status, said = exercise(None)
    assert status == 0 and said.startswith("Right on all")


def test_a_wrong_answer_gets_its_simplest_case_a_hint_and_what_it_printed(exercise):
    status, said = exercise(AS_BOX)
    manual = (Path(__file__).parents[2] / "docs" / "playground-code.md").read_text("utf-8")
    assert status == 1 and said.splitlines()[0] in manual
    assert said.splitlines()[1:6] == [
        "  solve(circle=(0, 0, 4), rect=(3, 3, 2, 2))",
        "  expected False",
        "  returned True",
        "  printed  x is 0",
        "It is just off a corner. Only its box overlaps.",
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def solve(c, r):\n    while True: pass\n", "mine.py, line 2: timed out"),
        ("import os\ndef solve(c, r):\n    os._exit(0)\n", "mine.py: it ended Python"),
    ],
)
def test_code_that_never_returns_is_ended_and_named(exercise, monkeypatch, source, expected):
    monkeypatch.setattr(judge, "CALL_SECONDS", 1)
    status, said = exercise(source)
    assert status == 1 and expected in said


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def solve(c, r):\n    return 1 / 0\n", "line 2: ZeroDivisionError"),
        ("def solve(c, r):\n    raise SystemExit\n", "line 2: SystemExit"),
        ("def solve(c, r):\n    raise ValueError('\\x1b[2J')\n", "ValueError: \\x1b[2J"),
        ("def solve(c):\n    pass\n", "takes 1 positional argument"),
        ("\ndef solve(c, r)\n", "line 2: SyntaxError"),
        ("import nothing_at_all\n", "line 1: ModuleNotFoundError"),
        ("solve = 3\n", "has no function solve(circle, rect)"),
    ],
)
def test_an_error_in_the_file_is_the_students_to_read(marked, source, expected):
    verdict = marked(source)
    assert not verdict.passed and expected in (verdict.problem or verdict.simplest.error)


@pytest.mark.parametrize(
    ("name", "body", "hint"),
    [
        ("circles", "pass", "It returned nothing"),
        ("circles", "return 'True'", "That is the wrong kind"),
        ("swept", "return False", "That is the wrong kind"),
        ("swept", "pass", "The mover's own size"),
        ("push-out", "return [0, 0]", "They overlap by 1"),
        ("circles", "return shapes.x", ""),
        ("segments", "return 1 / (shapes[0][0][0] - shapes[0][1][0]) < 9", "One is upright"),
    ],
)
def test_a_hint_is_about_the_case_only_if_the_case_is_the_cause(marked, name, body, hint):
    given = marked(f"def solve(*shapes):\n    {body}\n", name).simplest.hint
    assert given.startswith(hint) and bool(given) == bool(hint)


def test_exact_touching_is_not_judged_even_on_the_map(marked):
    assert marked(RIGHT.format("<=")).passed
    verdict = marked(RIGHT.format("<"), with_map=True)
    assert verdict.passed and verdict.map.hits and not verdict.map.wrong


def test_the_map_of_a_circle_taken_for_a_box_is_its_four_corners(marked):
    errors = marked(AS_BOX, with_map=True).map
    assert errors.layout.home in errors.wrong and not errors.wrong & errors.hits
    sides = {(np.sign(x - COLUMNS // 2), np.sign(y - ROWS // 2)) for x, y in errors.wrong}
    assert sides == set(product((-1, 1), repeat=2))


@every_exercise
def test_a_starter_runs_and_fails_and_the_cases_have_both_answers(marked, name):
    verdict = marked(starter(EXERCISES[name], "mine.py"), name)
    assert not verdict.problem and not verdict.simplest.error
    assert 0.1 < verdict.failed / verdict.cases < 0.9 and verdict.cases > 1000


@every_exercise
def test_no_trap_rests_on_touching_and_each_fits_its_map(name):
    exercise = EXERCISES[name]
    for arguments, hint in exercise.traps:
        assert not exercise.is_borderline(arguments) or "along each other" in hint, arguments
        layout = Layout.around(exercise, arguments)
        assert point_in_rect(layout.home, Rect(0, 0, COLUMNS - 1, ROWS - 1))
        assert layout.case_at(exercise, layout.home) == arguments


def push_by_centres(a, b):
    gaps = [a[n] + a[n + 2] / 2 - b[n] - b[n + 2] / 2 for n in (0, 1)]
    x, y = ((a[n + 2] + b[n + 2]) / 2 - abs(gaps[n]) for n in (0, 1))
    if min(x, y) < 0:
        return [0, 0]
    return [copysign(x, gaps[0]), 0] if x < y else [0, copysign(y, gaps[1])]


def impact_by_edges(a, move, b):
    first, last = 0, 1
    for n in (0, 1):
        near, far = b[n] - a[n] - a[n + 2], b[n] + b[n + 2] - a[n]
        if move[n]:
            low, high = sorted((near / move[n], far / move[n]))
            first, last = max(first, low), min(last, high)
        elif not near <= 0 <= far:
            return None
    return first if first <= last else None


def area(rect):
    return box(*rect[:2], rect[0] + rect[2], rect[1] + rect[3])


OTHER_RIGHT_ANSWERS = {
    "circles": lambda a, b: dist(a[:2], b[:2]) < a[2] + b[2],
    "rects": lambda a, b: area(a).intersects(area(b)),
    "circle-rect": lambda c, r: area(r).distance(Point(c[:2])) < c[2],
    "segments": lambda a, b: LineString(a).intersects(LineString(b)),
    "push-out": push_by_centres,
    "swept": impact_by_edges,
    "polygons": lambda a, b: Polygon(a).intersects(Polygon(b)) and Polygon(a).exterior.is_ccw,
}


@every_exercise
def test_a_right_answer_passes_however_it_is_found_and_whatever_it_makes_of_touching(name):
    solve = OTHER_RIGHT_ANSWERS[name]
    for case, _hint in EXERCISES[name].cases():
        assert agree(ours(name)(*case), solve(*case)), case


def corner_inside(a, b):
    corners = product((a[0], a[0] + a[2]), (a[1], a[1] + a[3]))
    return any(point_in_rect(corner, Rect(*b)) for corner in corners)


def apart_on(axes, a, b):
    return any(separates(axis, a, b) for axis in axes)


def ours(name):
    return EXERCISES[name].solve


USUAL_MISTAKES = [
    ("circles", lambda a, b: (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 < a[2] + b[2]),
    ("circles", lambda a, b: (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 < a[2] ** 2 + b[2] ** 2),
    ("circles", lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1])) < a[2] + b[2]),
    ("rects", lambda a, b: mistakes.naive_centres(Rect(*b), Rect(*a))),
    ("rects", lambda a, b: mistakes.naive_centres_with_abs(Rect(*a), Rect(*b))),
    ("rects", lambda a, b: corner_inside(a, b) or corner_inside(b, a)),
    ("circle-rect", lambda c, r: mistakes.circle_as_box(Circle(*c), Rect(*r))),
    ("circle-rect", lambda c, r: point_in_rect(c[:2], Rect(*r))),
    ("segments", mistakes.segments_by_slope),
    ("segments", lambda a, b: LineString(a).crosses(LineString(b))),
    ("push-out", lambda a, b: mistakes.push_by_overlap(Rect(*a), Rect(*b))),
    ("push-out", lambda a, b: ours("push-out")(b, a)),
    ("swept", lambda a, move, b: ours("swept")((*a[:2], 0, 0), move, b)),
    ("swept", lambda a, move, b: ours("swept")(a, move, b) or None),
    ("polygons", lambda a, b: not apart_on(normals(a), a, b)),
    ("polygons", mistakes.sat_by_one_shape),
    ("polygons", lambda a, b: not apart_on(normals(a)[:-1] + normals(b)[:-1], a, b)),
    ("polygons", lambda a, b: Polygon(a).exterior.intersects(Polygon(b).exterior)),
]


@pytest.mark.parametrize(("name", "wrong"), USUAL_MISTAKES)
def test_each_usual_mistake_falls_into_a_trap_that_has_a_hint(name, wrong):
    traps = EXERCISES[name].traps
    assert any(hint and not agree(ours(name)(*case), wrong(*case)) for case, hint in traps)


@pytest.mark.parametrize(
    ("expected", "good", "bad"),
    [
        (True, (True, 1, np.True_), (None, "yes", 2, [True])),
        (False, (False, 0, np.False_), (None, "", ())),
        (None, (None,), (0, False, 1.0)),
        (0, (0, 0.0, np.float32(0)), (None, False, float("nan"), 1e-3)),
        ((1, 0), ([1, 0], (1.0, 1e-9), np.array([1, 0])), ((1,), 1, (1, None), (0, 1), "ab")),
    ],
)
def test_an_answer_may_take_any_sensible_form(expected, good, bad):
    assert all(agree(expected, answer) for answer in good)
    assert not any(agree(expected, answer) for answer in bad)
