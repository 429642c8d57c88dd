"""The map of where a student's function is wrong, made anew whenever the file is saved."""

from pathlib import Path

from demos.exercises.error_map import ErrorMap, Layout
from demos.exercises.exercise import Exercise
from demos.exercises.judge import Judge
from demos.exercises.map_scene import MapScene
from demos.exercises.marking import Verdict
from demos.view import panels
from demos.view.scene_screen import SceneScreen
from demos.view.source_screen import SourceScreen
from resources import palette
from shared.text.i18n import _
from shared.ui.screen import Hint
from shared.ui.shell import Shell

_LOOK_SECONDS = 0.25  # between two looks at the file


class ExerciseScreen(SceneScreen):
    def __init__(self, shell: Shell, exercise: Exercise, path: Path) -> None:
        self._exercise, self._path = exercise, path
        super().__init__(shell, self._blank_map())
        self.verdict: Verdict | None = None
        self.judge: Judge | None = None
        self._stamp, self._waited = self._read_stamp(), 0.0
        self._judge_afresh()

    def _blank_map(self) -> MapScene:
        layout = Layout.around(self._exercise, self._exercise.traps[0].arguments)
        return MapScene(self._exercise, ErrorMap(layout, frozenset(), frozenset(), {}))

    @property
    def title(self) -> str:
        return _("Exercise: {name}").format(name=self._exercise.name)

    def playback_hints(self) -> list[Hint]:
        return [
            Hint(_("Judge again"), self._judge_afresh, key="r", button="back"),
            Hint(_("Our solution"), self._show_source, key="c", button="y"),
        ]

    def _show_source(self) -> None:
        self._let_go()
        self.shell.screens.push(SourceScreen(self.shell, self._exercise.solution))

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:  # Some editors save by removing the file and renaming another.
            return None
        return status.st_mtime_ns, status.st_size

    def _judge_afresh(self) -> None:
        self.closed()
        self.judge = Judge(self._exercise.name, self._path, with_map=True)
        self.shell.redraw()

    def closed(self) -> None:
        if self.judge:
            self.judge.stop()
            self.judge = None

    def on_update(self, seconds: float) -> None:
        super().on_update(seconds)
        self._watch(seconds)

    def in_background(self, seconds: float) -> None:
        self._watch(seconds)

    def _watch(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited >= _LOOK_SECONDS:
            self._waited, stamp = 0, self._read_stamp()
            if stamp and stamp != self._stamp:
                self._stamp = stamp
                self._judge_afresh()
        if self.judge and (verdict := self.judge.poll()):
            self.closed()
            self.verdict = verdict
            self._load(MapScene(self._exercise, verdict.map) if verdict.map else self._blank_map())
            self.shell.audio.play("ui/confirm" if verdict.passed else "ui/back")
            self.shell.redraw()

    def write_side(self, words: panels.Column) -> None:
        words.paragraph(_(self._exercise.task))
        words.heading(_("Your function"))
        verdict = self.verdict
        if self.judge or not verdict:
            words.paragraph(_("Judging…"), palette.MIST)
        elif verdict.problem:
            words.paragraph(self._short(verdict.problem), palette.PINK)
        elif failure := verdict.simplest:
            score = _("Wrong on {failed} of {cases} cases. The map opens on the simplest.")
            words.paragraph(score.format(failed=verdict.failed, cases=verdict.cases), palette.PINK)
            if advice := self._short(failure.error) or _(failure.hint):
                words.take(12)
                words.paragraph(advice, palette.CREAM)
        else:
            words.paragraph(
                _("Right on all {cases} cases.").format(cases=verdict.cases), palette.LIME
            )
        words.take(12)
        words.paragraph(_("Save the file, and it is judged again."), palette.MIST)
        words.legend(self.scene)

    def _short(self, problem: str) -> str:
        return problem.replace(str(self._path), self._path.name)[:180]
