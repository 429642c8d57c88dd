"""Everything that a solution is tried on: chosen and random cases, each in many variations.

A slip usually holds on one side, in one order or for whole numbers only. So each case is also
swapped, mirrored, turned, shifted and scaled, and the reference solution answers every variation.
Chosen cases are only ever scaled by powers of two, which keeps exact touching exact in floats.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from demos.exercises.exercise import Arguments, Exercise, is_hit
from demos.exercises.shapes import (
    Pick,
    Place,
    Shape,
    bounds,
    deal,
    is_degenerate,
    numbers_in,
    outline_of,
    placed,
)
from demos.techniques.vectors import add, scale, subtract
from shared.rules.geometry import Point
from shared.rules.rng import Rng
from shared.text.i18n import N_

_RANDOM_CASES = 300
_HAIR = 0.001

_BY_A_HAIR = N_("A thousandth decides this one. Do not round, and add no margin.")
_RANDOM = N_("This is a random case. Work it out on paper, and print each step of yours.")
_SWAPPED = N_("Yours is right with the two shapes swapped.")
_TURNED = N_("Yours is right when this is mirrored or turned. Check each side and sign.")
_REORDERED = N_("Yours is right with the same points in another order.")
_NEGATIVE = N_("Yours is right where the coordinates are positive.")
_SHIFTED = N_("Yours is right when this is nearer the origin.")
_FRACTIONS = N_("Yours is right at four times the size. Look for //, int() or round().")
_LARGE = N_("Yours is right at a smaller size.")

# With the case as it stands, these are the eight ways to mirror and turn a square.
_TURNS: tuple[Place, ...] = (
    lambda p: (-p[0], p[1]),
    lambda p: (-p[1], p[0]),
    lambda p: (p[0], -p[1]),
    lambda p: (p[1], p[0]),
    lambda p: (-p[0], -p[1]),
    lambda p: (p[1], -p[0]),
    lambda p: (-p[1], -p[0]),
)
_PLACINGS: tuple[tuple[Place, str], ...] = (
    (lambda p: add(p, (-2, -1)), _NEGATIVE),
    (lambda p: add(p, (-23, -17)), _NEGATIVE),
    (lambda p: scale(p, 1 / 4), _FRACTIONS),
    (lambda p: add((3000, 1000), p, 256), _LARGE),
)


class Trial(NamedTuple):
    arguments: Arguments
    hint: str
    parent: Arguments | None = None
    """The case of which this is a variation."""
    clue: str = ""
    """What to tell a student who passes the parent and fails this."""

    def varied(self, arguments: Arguments, clue: str) -> "Trial":
        return Trial(arguments, self.hint, self.arguments, clue)


@cache
def trials(exercise: Exercise) -> list[Trial]:
    """The same list every time, in the order in which a failure is worth showing.

    Ordinary cases come first, then those that touch, then sizes of 0, so that a plain slip gets a
    plain hint. Within each group the smallest case is first.
    """
    given = [Trial(*case) for case in exercise.cases]
    if not exercise.vary:
        return sorted(given, key=_size)
    unique: dict[str, Trial] = {}
    levels = groupby(sorted(given, key=partial(_subtlety, exercise)), partial(_subtlety, exercise))
    chosen = [_variations(exercise, list(cases)) for _level, cases in levels]
    for group in (*chosen, _near_misses(exercise, given), _random(exercise)):
        for trial in sorted(group, key=_size):
            unique.setdefault(repr(trial.arguments), trial)
    return list(unique.values())


def _size(trial: Trial) -> tuple[int, int, bool, float]:
    """Fewer numbers are smaller, then fewer decimals, then no minus sign, then a lower sum."""
    numbers = list(numbers_in(trial.arguments))
    decimals = max(len(str(number).partition(".")[2]) for number in numbers)
    return len(numbers), decimals, min(numbers) < 0, sum(map(abs, numbers))


def _hairs(exercise: Exercise, case: Trial) -> list[Arguments]:
    """The cases a hair to each side of this one, if it touches or is a tie."""
    steps = ((_HAIR, 0), (-_HAIR, 0), (0, _HAIR), (0, -_HAIR))
    near = [exercise.shifted(case.arguments, step) for step in steps]
    hits = {is_hit(exercise.answers(arguments)[0]) for arguments in near}
    return near if len(hits) > 1 or exercise.is_borderline(case.arguments) else []


def _subtlety(exercise: Exercise, case: Trial) -> tuple[bool, bool]:
    shapes = zip(exercise.parameters.values(), case.arguments, strict=True)
    return any(is_degenerate(*shape) for shape in shapes), bool(_hairs(exercise, case))


def _variations(exercise: Exercise, cases: list[Trial]) -> Iterator[Trial]:
    for case in cases:
        for trial in _every_way_round(exercise, case):
            yield trial
            yield from _reordered(exercise, trial)
            for place, clue in _PLACINGS:
                yield trial.varied(_placed(exercise, trial.arguments, place), clue)


def _near_misses(exercise: Exercise, cases: list[Trial]) -> Iterator[Trial]:
    for case in cases:
        for near in _hairs(exercise, case):
            if not exercise.is_borderline(near):
                yield from _every_way_round(exercise, Trial(near, _BY_A_HAIR))


def _random(exercise: Exercise) -> Iterator[Trial]:
    rng = Rng.seeded(0)
    picks: tuple[Pick, ...] = (
        lambda low, high: low + rng.below(high - low + 1),
        lambda low, high: round(rng.uniform(low, high), 1),
        lambda low, high: round(rng.uniform(low, high) * 25, 1),
    )
    for number in range(_RANDOM_CASES):
        case = tuple(deal(shape, picks[number % 3]) for shape in exercise.parameters.values())
        if not exercise.is_borderline(case):  # where a right solution may round either way
            yield (trial := Trial(case, _RANDOM))
            yield from _swapped(exercise, trial)
            yield from (_turned(exercise, trial, turn) for turn in _TURNS[:2])
            yield trial.varied(_placed(exercise, case, lambda p: add(p, (170, -90))), _SHIFTED)


def _placed(exercise: Exercise, arguments: Arguments, place: Place) -> Arguments:
    shapes = zip(exercise.parameters.values(), arguments, strict=True)
    return tuple(placed(shape, value, place) for shape, value in shapes)


def _every_way_round(exercise: Exercise, case: Trial) -> Iterator[Trial]:
    for trial in (case, *_swapped(exercise, case)):
        yield trial
        yield from (_turned(exercise, trial, turn) for turn in _TURNS)


def _turned(exercise: Exercise, trial: Trial, turn: Place) -> Trial:
    """Turns a case where it lies, so that it gains no minus signs."""
    shapes = zip(exercise.parameters.values(), trial.arguments, strict=True)
    points: list[Point] = []
    for shape, value in shapes:
        points += [value[:2]] if shape is Shape.CIRCLE else outline_of(shape, value)

    def corner(points: list[Point]) -> Point:
        box = bounds(points)
        return (box.left, box.bottom)

    back = subtract(corner(points), corner([turn(point) for point in points]))
    return trial.varied(_placed(exercise, trial.arguments, lambda p: add(turn(p), back)), _TURNED)


def _swapped(exercise: Exercise, trial: Trial) -> Iterator[Trial]:
    """Swaps the first and last shapes, if they are of one kind. A move is then reversed."""
    shapes = list(exercise.parameters.values())
    if len(shapes) > 1 and shapes[0] is shapes[-1]:
        first, *between, last = trial.arguments
        between = [
            (-value[0], -value[1]) if shape is Shape.MOVE else value
            for shape, value in zip(shapes[1:-1], between, strict=True)
        ]
        yield trial.varied((last, *between, first), _SWAPPED)


def _reordered(exercise: Exercise, trial: Trial) -> Iterator[Trial]:
    """Starts each segment or polygon from each of its other points."""
    for index, shape in enumerate(exercise.parameters.values()):
        value: Any = trial.arguments[index]
        for start in range(1, len(value) if shape in (Shape.SEGMENT, Shape.POLYGON) else 0):
            arguments = list(trial.arguments)
            arguments[index] = value[start:] + value[:start]
            yield trial.varied(tuple(arguments), _REORDERED)
