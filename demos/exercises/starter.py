"""The file that a student begins with."""

from pathlib import Path
from textwrap import fill

from demos.exercises.exercise import Exercise, Shape
from demos.exercises.names import SCENE_OF
from shared.errors import BumpcadeError, printable

# How each shape is written, and the names to unpack it into.
_FORMS = {
    Shape.CIRCLE: ("(x, y, radius)", "{0}_x, {0}_y, {0}_radius"),
    Shape.RECT: ("(left, bottom, width, height)", "{0}_left, {0}_bottom, {0}_width, {0}_height"),
    Shape.SEGMENT: ("((x1, y1), (x2, y2))", "({0}_x1, {0}_y1), ({0}_x2, {0}_y2)"),
    Shape.POLYGON: ("a list of (x, y) corners, anticlockwise", ""),
    Shape.MOVE: ("(dx, dy)", "dx, dy"),
}
_TEMPLATE = '''"""The exercise {name}.

Learn it:  bumpcade play demos --scene {scene}
Judge it:  bumpcade exercise {name} {file}
See it:    bumpcade exercise {name} {file} --watch
"""


def solve({parameters}):
    """
{task}

{forms}

    y runs up. Shapes that only touch are not judged, nor is a tie between two answers.
    """
{unpacking}    return {placeholder}
'''


def starter(exercise: Exercise, file_name: str) -> str:
    forms = {name: _FORMS[shape] for name, shape in exercise.parameters.items()}
    return _TEMPLATE.format(
        name=exercise.name,
        scene=SCENE_OF[exercise.name],
        file=file_name if file_name.replace("-", "_").replace(".", "_").isidentifier() else "FILE",
        parameters=", ".join(forms),
        task=fill(exercise.task, 88, initial_indent="    ", subsequent_indent="    "),
        forms="\n".join(f"    {name} is {form}" for name, (form, _parts) in forms.items()),
        unpacking="".join(
            f"    {p.format(name)} = {name}\n" for name, (_f, p) in forms.items() if p
        ),
        placeholder=exercise.placeholder,
    )


def write_starter(exercise: Exercise, path: Path) -> None:
    name = printable(str(path))
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter(exercise, path.name))
    except FileExistsError:
        raise BumpcadeError(f"{name} already exists, and is left alone. Name a new file.") from None
    except OSError as problem:
        raise BumpcadeError(f"Cannot write {name}: {problem.strerror}.") from None
