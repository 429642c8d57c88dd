"""The file that a student begins with."""

from pathlib import Path
from textwrap import fill

from demos.catalogue import SCENE_OF
from demos.exercises.exercise import Exercise
from demos.exercises.shapes import Shape
from shared.errors import BumpcadeError, printable
from shared.text.i18n import N_

NUMBERS = N_("Numbers may be fractions, coordinates may be negative, and y runs up.")

FORMS = {
    Shape.POINT: "(x, y)",
    Shape.CIRCLE: "(x, y, radius)",
    Shape.RECT: "(left, bottom, width, height)",
    Shape.SEGMENT: "((x1, y1), (x2, y2))",
    Shape.POLYGON: N_("a list of (x, y) corners, anticlockwise"),
    Shape.MOVE: "(dx, dy)",
}
_UNPACKED = {
    Shape.POINT: "{0}_x, {0}_y",
    Shape.CIRCLE: "{0}_x, {0}_y, {0}_radius",
    Shape.RECT: "{0}_left, {0}_bottom, {0}_width, {0}_height",
    Shape.SEGMENT: "({0}_x1, {0}_y1), ({0}_x2, {0}_y2)",
    Shape.MOVE: "dx, dy",
}


def stub(exercise: Exercise) -> str:
    """A `solve` that unpacks its shapes and returns a placeholder."""
    unpacking = "".join(
        f"    {_UNPACKED[shape].format(name)} = {name}\n"
        for name, shape in exercise.parameters.items()
        if shape in _UNPACKED
    )
    head = f"def solve({', '.join(exercise.parameters)}):\n"
    return f"{head}{unpacking}    return {exercise.placeholder}\n"


def starter(exercise: Exercise, command: str) -> str:
    """The stub under its statement. Comments hold that, since no text can break out of one."""
    scene = SCENE_OF.get(exercise.name)
    lines = [
        *fill(f"{exercise.task} {exercise.details}", 86).splitlines(),
        "",
        *(f"{name} is {FORMS[shape]}" for name, shape in exercise.parameters.items()),
        NUMBERS,
        "",
        *([f"Learn it:  bumpcade play demos --scene {scene}"] if scene else []),
        f"Judge it:  {command}",
        f"See it:    {command} --watch",
    ]
    return (
        "".join(f"# {printable(line)}".rstrip() + "\n" for line in lines) + "\n\n" + stub(exercise)
    )


def write_starter(exercise: Exercise, path: Path, command: str) -> None:
    name = printable(str(path))
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter(exercise, command))
    except FileExistsError:
        raise BumpcadeError(f"{name} already exists, and is left alone. Name a new file.") from None
    except OSError as problem:
        raise BumpcadeError(f"Cannot write {name}: {problem.strerror}.") from None
