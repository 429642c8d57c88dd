"""Loads a teacher's exercise from a file. Only a path from the command line may ever come here."""

from collections.abc import Callable
from dataclasses import replace
from keyword import iskeyword
from math import isfinite
from pathlib import Path
from typing import Any

from demos.exercises.exercise import Case, Exercise
from demos.exercises.shapes import Shape, numbers_in, placed
from demos.exercises.table import EXERCISES
from demos.exercises.trials import trials
from shared.errors import printable
from shared.party.user_code import (
    LOAD_SECONDS,
    TimedOut,
    TimeLimit,
    UserCodeError,
    blame,
    load_user_file,
)

_LENGTHS = {Shape.POINT: 2, Shape.MOVE: 2, Shape.CIRCLE: 3, Shape.RECT: 4}


def find_exercise(name: str) -> Exercise:
    """One of ours by its name, or a teacher's by the path of its file."""
    return EXERCISES[name] if name in EXERCISES else _load(Path(name))


def _load(path: Path) -> Exercise:
    with TimeLimit(path, LOAD_SECONDS):
        module = load_user_file(path)
    found = [value for value in vars(module).values() if isinstance(value, Exercise)]
    try:
        if not found:
            raise ValueError("It needs a variable that holds a demos.api.Exercise.")
        exercise = _checked(found[-1])
    except ValueError as problem:
        raise UserCodeError(printable(f"{path} is not an exercise. {problem}")) from None
    exercise = replace(exercise, name=exercise.name or path.stem, solve=_blaming(exercise, path))
    for trial in trials(exercise):  # so that the reference's own slip costs no student a mark
        exercise.answers(trial.arguments)
    return exercise


def _checked(exercise: Exercise) -> Exercise:
    parameters = exercise.parameters if isinstance(exercise.parameters, dict) else {}
    shapes = list(parameters.values())
    if not (shapes and all(isinstance(shape, Shape) for shape in shapes)):
        raise ValueError("`parameters` must map each name to a Shape.")
    if not all(isinstance(n, str) and n.isidentifier() and not iskeyword(n) for n in parameters):
        raise ValueError("Each key of `parameters` must be a Python name.")
    if Shape.MOVE in (shapes[0], shapes[-1]):
        raise ValueError("A move cannot be the first or last of `parameters`.")
    if not (isinstance(exercise.task, str) and isinstance(exercise.details, str)):
        raise ValueError("`task` and `details` must be text.")
    if not (isinstance(exercise.cases, list | tuple) and exercise.cases):
        raise ValueError("`cases` must be a list of at least one Case.")
    cases = []
    for number, case in enumerate(exercise.cases, 1):
        try:
            pairs = zip(shapes, case.arguments, strict=True)
            cases.append(Case(tuple(_shape(*pair) for pair in pairs), str(case.hint)))
        except (AttributeError, IndexError, TypeError, ValueError):
            kinds = ", ".join(shape.name.lower() for shape in shapes)
            raise ValueError(f"Case {number} must be Case(({kinds}), hint).") from None
    return replace(exercise, cases=cases)


def _shape(shape: Shape, value: Any) -> Any:
    """The value in its usual form. Raises if it is not such a shape."""
    if shape in _LENGTHS:
        fits = len(value) == _LENGTHS[shape] and all(size >= 0 for size in value[2:])
    else:
        fits = len(value) == 2 if shape is Shape.SEGMENT else len(value) > 2
        fits = fits and all(len(point) == 2 for point in value)
    if not (fits and all(map(isfinite, numbers_in(value)))):
        raise ValueError
    return placed(shape, value, lambda point: (point[0], point[1]))


def _blaming(exercise: Exercise, path: Path) -> Callable[..., Any]:
    limit = TimeLimit(path)

    def solve(*arguments: Any) -> Any:
        try:
            with limit:
                return exercise.solve(*(list(v) if isinstance(v, list) else v for v in arguments))
        except (Exception, SystemExit, TimedOut) as error:
            during = f"That is the reference solution, in {exercise.call(arguments)}."
            raise UserCodeError(f"{blame(error, path)}\n{during}") from error

    return solve
