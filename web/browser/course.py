"""The course's pages, which `web/page/exercise/` lays out. What they are given is JSON."""

import inspect
import json
import os
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby, product
from pathlib import Path
from tempfile import mkdtemp
from textwrap import dedent
from typing import Any

from demos import mistakes
from demos.catalogue import EXERCISE_OF, NAMES, SCENE_OF, scene_class
from demos.diagram import Cells
from demos.exercises import marking
from demos.exercises.error_map import COLUMNS, ROWS, ErrorMap
from demos.exercises.map_scene import MapScene
from demos.exercises.starter import FORMS, NUMBERS, stub
from demos.exercises.table import EXERCISES
from shared.rules.overlay import CircleFigure, DotFigure, Figure, LineFigure
from shared.text.i18n import _, set_language


class Desk:
    """One exercise, in a worker. The judge and the scene are the desktop's own."""

    def __init__(self, name: str, language: str) -> None:
        """An unknown name opens the first exercise, whose statement lists the known ones."""
        set_language(language)
        self._exercise = exercise = EXERCISES.get(name) or next(iter(EXERCISES.values()))
        self._folder = mkdtemp()
        blank = ErrorMap.blank(exercise)
        expected = {
            cell: marking.as_answer(exercise.answers(blank.layout.case_at(exercise, cell)))
            for cell in product(range(COLUMNS), range(ROWS))
        }
        self._unjudged = replace(blank, expected=expected)
        self._scene = MapScene(exercise, self._unjudged)

    def statement(self) -> str:
        exercise = self._exercise
        return _json(
            task=_(exercise.task),
            details=f"{_(exercise.details)} {_(NUMBERS)}",
            forms=[(name, _(FORMS[shape])) for name, shape in exercise.parameters.items()],
            starter=stub(exercise),
            scene=SCENE_OF[exercise.name],
            exercises=list(EXERCISES),
            legend=[(role.name, _(meaning)) for role, meaning in MapScene.legend],
            silentSeconds=marking.SILENT_SECONDS,
            totalSeconds=marking.TOTAL_SECONDS,
        )

    def solution(self) -> str:
        return _json(source="\n\n".join(map(_source, self._exercise.solution)))

    def judge(self, source: str, on_progress: Callable[[], object]) -> str:
        exercise, path = self._exercise, Path(f"{self._exercise.name}.py")
        os.chdir(self._folder)  # so that messages name the file as it is downloaded
        path.write_text(source, "utf-8")
        verdict = marking.mark(exercise, path, with_map=True, on_progress=on_progress)
        self._scene = MapScene(exercise, verdict.map or self._unjudged)
        failure = verdict.smallest
        return _json(
            result=verdict.result,
            cases=verdict.cases,
            failed=verdict.failed,
            error=failure.error if failure else verdict.problem,
            line=verdict.line,
            printed=verdict.printed,
            call=failure and exercise.call(failure.arguments),
            expected=failure and marking.expected(exercise, failure.arguments),
            answer=failure and failure.answer.text,
            hints=[_(hint) for hint in failure.hints] if failure else [],
        )

    def map(self) -> str:
        """What stays still while the shape is dragged."""
        cells = (picture for picture in self._scene.pictures() if isinstance(picture, Cells))
        layers = [(layer.role.name, _runs(layer)) for layer in cells]
        return _json(columns=COLUMNS, rows=ROWS, home=self._scene.layout.home, layers=layers)

    def look(self, x: float, y: float) -> str:
        """Moves the shape there, and returns what the scene then shows."""
        scene = self._scene
        scene.move((x, y))
        return _json(
            at=scene.points[0],
            figures=[_drawn(figure) for figure in scene.overlay()],
            readouts=[(r.label, r.numbers, r.result, r.role.name) for r in scene.readouts()],
        )


def _runs(layer: Cells) -> list[tuple[int, int, int]]:
    """Each run of solid cells in a row, as its x, its y and its length."""
    runs = []
    for _key, run in groupby(enumerate(layer.mask.pixels()), lambda n: (n[1][0] - n[0], n[1][1])):
        cells = [cell for _place, cell in run]
        runs.append((*cells[0], len(cells)))
    return runs


def _drawn(figure: Figure) -> dict[str, Any]:
    match figure:
        case CircleFigure(centre, radius, role):
            return {"role": role.name, "points": [centre], "radius": radius}
        case DotFigure(at, role):
            return {"role": role.name, "points": [at]}
        case LineFigure(points, role, arrow, dashed):
            return {"role": role.name, "points": points, "arrow": arrow, "dashed": dashed}
    raise TypeError(f"the page cannot draw {figure}")


def open_scene_name(app: Any) -> str:
    """The name of the course's scene that the app is showing, or "" if it shows none."""
    scenes = (getattr(screen, "scene", None) for screen in reversed(list(app.screens)))
    return next((scene.name for scene in scenes if scene and scene.name in NAMES), "")


def lesson(name: str) -> str:
    scene = scene_class(name)
    answers = {function for exercise in EXERCISES.values() for function in exercise.solution}
    sources = [
        {
            "name": function.__qualname__,
            "source": _source(function),
            "isMistake": function.__module__ == mistakes.__name__,
            "isAnswer": function in answers,
        }
        for function in scene.sources
    ]
    return _json(
        title=_(scene.title),
        terms=_(scene.terms),
        lesson=_(scene.lesson),
        tryThis=_(scene.try_this),
        inPractice=_(scene.in_practice),
        sources=sources,
        exercise=EXERCISE_OF.get(name, ""),
    )


def _source(function: Callable[..., Any]) -> str:
    return dedent(inspect.getsource(function))


def _json(**fields: object) -> str:
    return json.dumps(fields)
