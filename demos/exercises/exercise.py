"""What an exercise is. Its shapes are plain tuples, so that a student imports nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from math import inf, isclose
from numbers import Real
from typing import Any, NamedTuple

from shared.rules.geometry import Point
from shared.rules.rng import Rng

Arguments = tuple[Any, ...]
TOLERANCE = 1e-6
_NUDGE = 1e-4  # far less than any gap in a case, and far more than rounding
_JUMP = 0.05  # an answer that a nudge changes by this much was on a knife's edge
_RANDOM_CASES = 1500


class Shape(Enum):
    CIRCLE = auto()
    RECT = auto()
    SEGMENT = auto()
    POLYGON = auto()
    MOVE = auto()


class Case(NamedTuple):
    arguments: Arguments
    hint: str = ""
    """What is special about it, if it was chosen to catch a usual mistake."""


def moved(shape: Shape, value: Any, by: Point) -> Any:
    if shape in (Shape.SEGMENT, Shape.POLYGON):
        return type(value)((x + by[0], y + by[1]) for x, y in value)
    return (value[0] + by[0], value[1] + by[1], *value[2:])


def numbers_in(value: Any) -> Iterator[float]:
    if isinstance(value, tuple | list):
        for part in value:
            yield from numbers_in(part)
    else:
        yield value


def complexity(case: Case) -> tuple[int, int, float]:
    """Fewer numbers are simpler, then whole ones, then small ones."""
    numbers = list(numbers_in(case.arguments))
    return len(numbers), any(n % 1 for n in numbers), sum(map(abs, numbers))


def agree(expected: Any, answer: Any, tolerance: float = TOLERANCE) -> bool:
    """`answer` is a student's, so it may be anything. numpy's types and lists will do."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if expected is None:
        return answer is None
    if isinstance(expected, bool):
        return isinstance(answer, int) and answer == expected
    if isinstance(expected, tuple):
        if not (isinstance(answer, tuple | list) and len(answer) == len(expected)):
            return False
        return all(agree(a, b, tolerance) for a, b in zip(expected, answer, strict=True))
    is_number = isinstance(answer, Real) and not isinstance(answer, bool)
    return is_number and isclose(expected, answer, abs_tol=tolerance)


@dataclass(frozen=True)
class Exercise:
    name: str
    task: str
    parameters: dict[str, Shape]
    """The first is the shape that a map moves."""
    placeholder: str
    """What the starter returns."""
    solve: Callable[..., Any]
    solution: tuple[Callable[..., Any], ...]
    """The functions that `solve` rests on, to be read."""
    traps: tuple[Case, ...]
    deal: Callable[[Callable[[int, int], float]], Arguments]
    """A random case, from a source of numbers between two limits."""

    def shifted(self, arguments: Arguments, by: Point) -> Arguments:
        return (moved(next(iter(self.parameters.values())), arguments[0], by), *arguments[1:])

    def is_borderline(self, arguments: Arguments) -> bool:
        """Exact touching, or a tie between two answers. Neither is judged."""
        expected = self.solve(*arguments)
        nudges = product((-_NUDGE, _NUDGE), (-0.7 * _NUDGE, 0.7 * _NUDGE))
        return not all(
            agree(expected, self.solve(*self.shifted(arguments, by)), _JUMP) for by in nudges
        )

    def could_answer(self, answer: Any) -> bool:
        """Whether it is the kind of thing that is asked for, right or wrong."""
        return any(agree(self.solve(*trap.arguments), answer, inf) for trap in self.traps)

    def cases(self) -> list[Case]:
        """The traps, then random ones, each from the simplest up. Always the same."""
        rng = Rng.seeded(0)

        def whole(low: int, high: int) -> float:
            return low + rng.below(high - low + 1)

        def large(low: int, high: int) -> float:
            return round(rng.uniform(low, high) * 25, 1)

        dealt = (self.deal(whole if n % 3 else large) for n in range(_RANDOM_CASES))
        others = (Case(arguments) for arguments in dealt if not self.is_borderline(arguments))
        return [*sorted(self.traps, key=complexity), *sorted(others, key=complexity)]

    def call(self, arguments: Arguments) -> str:
        named = zip(self.parameters, arguments, strict=True)
        return f"solve({', '.join(f'{name}={value}' for name, value in named)})"
