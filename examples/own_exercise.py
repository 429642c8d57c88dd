"""Begin an answer with: bumpcade exercise own_exercise.py mine.py --start"""

from math import dist

from demos.api import Case, Exercise, Shape


def solve(point: tuple[float, float], circle: tuple[float, float, float]) -> bool:
    return dist(point, circle[:2]) <= circle[2]


EXERCISE = Exercise(
    task="Return whether the point is in the circle.",
    details="A point on the rim counts.",
    parameters={"point": Shape.POINT, "circle": Shape.CIRCLE},
    solve=solve,
    cases=[
        Case(((1, 0), (0, 0, 2)), "It is well inside."),
        Case(((3, 3), (0, 0, 4)), "It is in the circle's box, but not in the circle."),
        Case(((3, 4), (0, 0, 5)), "It is exactly on the rim."),
    ],
)
