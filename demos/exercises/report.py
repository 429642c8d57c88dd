"""A verdict for a terminal, with the failing case sketched in letters."""

from math import ceil, dist

from demos.exercises.exercise import Arguments, Exercise
from demos.exercises.marking import Verdict, expected
from demos.exercises.shapes import Shape, bounds, outline_of
from demos.techniques.polygons import edges
from demos.techniques.vectors import add, subtract
from shared.errors import printable
from shared.rules.geometry import Point

_COLUMNS, _ROWS = 48, 10  # at most; a letter is about twice as tall as it is wide
_INKS, _MOVED, _BOTH = "o#+=", ".", "*"


def report(exercise: Exercise, verdict: Verdict) -> str:
    printed = [f"  printed  {text}" for _line, text in verdict.printed[:10]]
    if verdict.problem:
        return "\n".join([verdict.problem, *printed])
    if not (failure := verdict.smallest):
        return f"Right on all {verdict.cases:,} cases."
    lines = [
        f"Wrong on {verdict.failed:,} of {verdict.cases:,} cases. The smallest:",
        f"  {exercise.call(failure.arguments)}",
        f"  expected {expected(exercise, failure.arguments)}",
        f"  raised   {failure.error}" if failure.error else f"  returned {failure.answer.text}",
        *printed,
    ]
    if not verdict.always_raised:
        lines += ["", *(f"  {row}".rstrip() for row in sketch(exercise, failure.arguments)), ""]
    return "\n".join([*lines, *map(printable, failure.hints)]).rstrip()


def sketch(exercise: Exercise, arguments: Arguments) -> list[str]:
    """Rows of text, from the top down, and then a key."""
    outlines: list[tuple[str, str, list[Point]]] = []
    moved: list[tuple[str, str, list[Point]]] = []
    for (name, shape), value in zip(exercise.parameters.items(), arguments, strict=True):
        if shape is not Shape.MOVE:
            outlines.append((_INKS[len(outlines) % len(_INKS)], name, outline_of(shape, value)))
        elif any(value):
            after = [add(point, value) for point in outlines[0][2]]
            moved.append((_MOVED, f"{outlines[0][1]} after {name}", after))
    box = bounds([point for _ink, _name, points in moved + outlines for point in points])
    unit = max(2 * box.width / _COLUMNS, box.height / _ROWS) or 1
    cells: dict[tuple[int, int], str] = {}
    for ink, _name, points in moved + outlines:
        for start, end in edges(points):
            steps = ceil(4 * dist(start, end) / unit) or 1
            for step in range(steps + 1):
                x, y = add(start, subtract(end, start), step / steps)
                cell = (round(2 * (x - box.left) / unit), round((box.top - y) / unit))
                cells[cell] = ink if cells.get(cell, ink) in (ink, _MOVED) else _BOTH
    columns, rows = (range(max(axis) + 1) for axis in zip(*cells, strict=True))
    key = "   ".join(f"{ink} {name}" for ink, name, _points in outlines + moved)
    if _BOTH in cells.values():
        key += f"   {_BOTH} outlines that meet, or nearly"
    return [*("".join(cells.get((x, y), " ") for x in columns) for y in rows), key]
