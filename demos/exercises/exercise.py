"""What an exercise is, and when an answer to one is right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf, isclose
from numbers import Real
from typing import Any, NamedTuple

from demos.exercises.shapes import Shape, placed
from demos.techniques.vectors import add
from shared.rules.geometry import Point

Arguments = tuple[Any, ...]
TOLERANCE = 1e-6
_NUDGE = 1e-4  # far less than any gap in a case, and far more than rounding
_JUMP = 0.05  # an answer that a nudge changes by this much was on a knife's edge


class Case(NamedTuple):
    arguments: Arguments
    hint: str = ""
    """Tells a student who fails this case what is special about it."""


class OneOf:
    """What a reference solution returns where several answers are right."""

    def __init__(self, first: object, *others: object) -> None:
        self.answers = (first, *others)


def agree(expected: Any, answer: Any, tolerance: float = TOLERANCE) -> bool:
    """`answer` is a student's, so it may be anything. numpy's types and lists will do."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if expected is None:
        return answer is None
    if isinstance(expected, bool):
        return isinstance(answer, int) and answer == expected
    if isinstance(expected, str):
        return isinstance(answer, str) and (answer == expected or tolerance == inf)
    if isinstance(expected, tuple | list):
        if not (isinstance(answer, tuple | list) and len(answer) == len(expected)):
            return False
        return all(agree(a, b, tolerance) for a, b in zip(expected, answer, strict=True))
    is_number = isinstance(answer, Real) and not isinstance(answer, bool)
    return is_number and isclose(expected, answer, abs_tol=tolerance)


def is_hit(answer: object) -> bool:
    return not (answer is None or answer is False or answer == (0, 0))


# Compared by identity, so that its cases can be cached.
@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    task: str
    details: str = ""
    """What the exercise wants where shapes touch, nest or have no size."""
    parameters: dict[str, Shape]
    """The first is the shape that a map moves, and the last is the one that stays."""
    solve: Callable[..., Any]
    """The reference solution."""
    cases: Sequence[Case]
    """The chosen cases. The judge adds variations of them, and random ones."""
    vary: bool = True
    """False keeps to the chosen cases, for a task that holds only for some shapes."""
    returns: Shape | None = None
    """How to draw an answer that is a shape."""
    name: str = ""
    placeholder: str = "None"
    """What the starter file returns."""
    solution: Sequence[Callable[..., Any]] = ()
    """The functions to show a student who asks for the solution."""

    def answers(self, arguments: Arguments) -> tuple[Any, ...]:
        """Every right answer. There is nearly always just one."""
        found = self.solve(*arguments)
        answers = found.answers if isinstance(found, OneOf) else (found,)
        return tuple(each.tolist() if hasattr(each, "tolist") else each for each in answers)

    def shifted(self, arguments: Arguments, by: Point) -> Arguments:
        """The same case with its first shape moved."""
        first = next(iter(self.parameters.values()))
        return (placed(first, arguments[0], lambda point: add(point, by)), *arguments[1:])

    def is_borderline(self, arguments: Arguments) -> bool:
        """Whether rounding could change the answer, as at exact touching or a tie."""
        expected = self.answers(arguments)[0]
        nudges = product((-_NUDGE, _NUDGE), (-0.7 * _NUDGE, 0.7 * _NUDGE))
        return not all(
            agree(expected, self.answers(self.shifted(arguments, by))[0], _JUMP) for by in nudges
        )

    def could_answer(self, answer: Any) -> bool:
        """Whether an answer is the kind of thing that is asked for, right or wrong."""
        return any(agree(self.answers(case.arguments)[0], answer, inf) for case in self.cases)

    def call(self, arguments: Arguments) -> str:
        named = zip(self.parameters, arguments, strict=True)
        return f"solve({', '.join(f'{name}={value}' for name, value in named)})"
