"""The judge, in this process: its cases, its bank of solutions, and what it says of a failure."""

import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from demos.catalogue import SCENE_OF
from demos.exercises.error_map import COLUMNS, ROWS, Layout
from demos.exercises.exercise import agree, is_hit
from demos.exercises.map_scene import MapScene
from demos.exercises.marking import mark
from demos.exercises.report import report, sketch
from demos.exercises.shapes import numbers_in
from demos.exercises.starter import starter
from demos.exercises.table import EXERCISES
from demos.exercises.trials import trials
from shared.rules.geometry import Rect, point_in_rect
from shared.rules.overlay import Role
from tests.demos.bank import RIGHT, SLIPS, spoilt

every_exercise = pytest.mark.parametrize("name", SCENE_OF)
AS_BOX = spoilt("circle-rect", "square corners (gamelab/kiwi.js#163)")


@pytest.fixture
def marked(tmp_path):
    def marked(source, name="circle-rect", with_map=False):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        return mark(EXERCISES[name], tmp_path / "mine.py", with_map=with_map)

    return marked


def first_failure(name, source):
    """As `mark` would find it, but without going on to count the others."""
    exec(source, scope := {})
    for trial in trials(EXERCISES[name]):
        try:
            answer = scope["solve"](*trial.arguments)
        except ArithmeticError:
            return trial
        if not any(agree(right, answer) for right in EXERCISES[name].answers(trial.arguments)):
            return trial
    return None


@every_exercise
def test_every_right_solution_passes(marked, name):
    assert len(RIGHT[name]) >= 3
    assert [way for way, source in RIGHT[name].items() if not marked(source, name).passed] == []


@every_exercise
def test_every_wrong_solution_fails_on_a_chosen_case_and_so_gets_a_hint(name):
    assert len(SLIPS[name]) >= 10
    for slip in SLIPS[name]:
        failure = first_failure(name, spoilt(name, slip))
        assert failure and "random" not in failure.hint, slip


@every_exercise
def test_a_variation_has_the_answer_that_follows_from_its_parents(name):
    exercise, clues = EXERCISES[name], set()
    for trial in trials(exercise):
        if trial.parent:
            ours, parents = (exercise.answers(case) for case in (trial.arguments, trial.parent))
            assert len(ours) == len(parents) and is_hit(ours[0]) == is_hit(parents[0]), trial
            assert name == "push-out" or agree(parents[0], ours[0]), trial
            clues.add(trial.clue)
    assert len(clues) >= 5
    numbers = [n for trial in trials(exercise) for n in numbers_in(trial.arguments)]
    assert min(numbers) < 0 and any(n % 1 for n in numbers)


@pytest.mark.parametrize(
    ("name", "slip", "hints"),
    [
        ("push-out", "a sign", ("They overlap by 1", "mirrored or turned")),
        ("circles", "touching misses", ("They only touch",)),
        ("rects", "reach halved by //", ("They plainly", "Look for //")),
        ("rects", "clipped to the screen", ("", "coordinates are positive")),
        ("rects", "touching hits on the left", ("They only touch", "swapped")),
        ("segments", "ends taken to be in order", ("along each other", "another order")),
        ("circles", "a wide margin", ("A thousandth",)),
        ("swept", "still means no hit", ("It starts inside, and stays",)),
    ],
)
def test_the_hints_name_the_kind_of_slip(marked, name, slip, hints):
    given = marked(spoilt(name, slip), name).smallest.hints
    assert all(part in hint for part, hint in zip(hints, given, strict=True))


@pytest.mark.parametrize(
    ("name", "body", "hint"),
    [
        ("circles", "pass", "It returned nothing"),
        ("circles", "return 'True'", "That is the wrong kind"),
        ("swept", "return False", "That is the wrong kind"),
        ("swept", "return object()", "That is the wrong kind"),
        ("swept", "return -float('inf')", "The mover's own size"),
        ("swept", "pass", "The mover's own size"),
        ("push-out", "return [0, 0]", "They overlap by 1"),
        ("circles", "return shapes.x", ""),
        ("circles", "return shapes[0][0] ^ 2 < 1", "In Python, ^ does not"),
    ],
)
def test_a_hint_is_about_the_case_only_if_the_case_is_the_cause(marked, name, body, hint):
    given = "".join(marked(f"def solve(*shapes):\n    {body}\n", name).smallest.hints)
    assert given.startswith(hint) and bool(given) == bool(hint)


@pytest.mark.parametrize(
    ("source", "line", "expected"),
    [
        ("def solve(c, r):\n    return 1 / 0\n", 2, "line 2: ZeroDivisionError"),
        ("def solve(c, r):\n    raise SystemExit\n", 2, "line 2: SystemExit"),
        ("def solve(c, r):\n    raise ValueError('\\x1b[2J')\n", 2, "ValueError: \\x1b[2J"),
        ("def solve(c):\n    pass\n", None, "takes 1 positional argument"),
        ("\ndef solve(c, r)\n", 2, "line 2: SyntaxError"),
        ("import nothing_at_all\n", 1, "line 1: ModuleNotFoundError"),
        ("x = input('x?')\n", 1, "nobody is there to answer input()"),
        ("solve = 3\n", None, "has no function solve(circle, rect)"),
        ("def solve(c, r):\n    while True: pass\n", 2, "line 2: timed out"),
        ("def solve(c, r):\n    while True: print('x' * 999)\n", 2, "It was in solve(circle="),
        ("solve = lambda c, r: solve(r, c)\n", 1, "It was in solve(circle="),
        ("while True: pass\n", 1, "line 1: timed out"),
    ],
)
def test_an_error_is_told_with_its_line(marked, monkeypatch, source, line, expected):
    monkeypatch.setattr("shared.party.user_code.CALL_SECONDS", 0.3)
    monkeypatch.setattr("demos.exercises.marking.LOAD_SECONDS", 0.3)
    streams = sys.stdin, sys.stdout, sys.gettrace()
    verdict = marked(source)
    said = report(EXERCISES["circle-rect"], verdict)
    assert (verdict.result, verdict.line) == ("error", line) and expected in said
    assert len(said) < 3000 and streams == (sys.stdin, sys.stdout, sys.gettrace())


def test_what_the_shown_call_printed_is_kept_with_its_lines(marked):
    source = "print('hello')\n" + AS_BOX.replace("    dx, dy =", "    print('r', r)\n    dx, dy =")
    assert marked(source).printed == ((1, "hello"), (5, "r 4"))


def test_a_solution_that_changes_its_polygons_spoils_no_later_case(marked):
    source = RIGHT["polygons"]["outside"].replace("return not", "a.append(a[0])\n    return not")
    assert marked(source, "polygons").passed
    assert all(t.arguments[0][0] != t.arguments[0][-1] for t in trials(EXERCISES["polygons"]))


def test_the_map_of_a_circle_taken_for_a_box_is_its_four_corners(marked):
    errors = marked(AS_BOX, with_map=True).map
    assert errors.layout.home in errors.wrong
    sides = {(np.sign(x - COLUMNS // 2), np.sign(y - ROWS // 2)) for x, y in errors.wrong}
    assert sides == set(product((-1, 1), repeat=2))
    scene = MapScene(EXERCISES["circle-rect"], errors)
    assert Role.HIT in {figure.role for figure in scene.overlay()}  # the student's word, not ours
    assert [line.numbers for line in scene.readouts()[-2:]] == ["False", "True"]


@every_exercise
def test_a_starter_runs_fails_and_gives_nothing_away(marked, name):
    exercise = EXERCISES[name]
    source = starter(exercise, f"bumpcade exercise {name} mine.py")
    verdict = marked(source, name)
    assert verdict.result == "wrong" and not verdict.smallest.error
    assert 0.1 < verdict.failed / verdict.cases < 0.9 and verdict.cases > 1000
    assert exercise.details in " ".join(source.replace("#", "").split())
    assert not any(
        f"{f.__name__}(" in source + report(exercise, verdict) for f in exercise.solution
    )


@every_exercise
def test_every_case_fits_its_map_and_its_sketch(name):
    exercise = EXERCISES[name]
    for trial in trials(exercise)[::23]:
        layout = Layout.around(exercise, trial.arguments)
        assert point_in_rect(layout.home, Rect(0, 0, COLUMNS - 1, ROWS - 1))
        assert layout.case_at(exercise, layout.home) == trial.arguments
        *rows, _key = sketch(exercise, trial.arguments)
        assert len(rows) <= 11 and max(map(len, rows)) <= 49 and "".join(rows).strip()


def test_the_judge_needs_no_process_or_window():
    code = "import sys, demos.exercises.marking, demos.exercises.table; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"multiprocessing", "pyglet", "pymunk", "numpy"} & set(loaded.stdout.split())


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
