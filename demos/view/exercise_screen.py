"""The map of where a student's function is wrong, made anew whenever the file is saved."""

from pathlib import Path

from demos.exercises.judge import Judge
from demos.exercises.map_scene import MapScene
from demos.exercises.marking import Verdict
from demos.exercises.own_exercise import find_exercise
from demos.view import panels
from demos.view.scene_screen import SceneScreen
from demos.view.source_screen import SourceScreen
from resources import palette
from shared.text.i18n import _
from shared.ui.menu_screens import Confirm
from shared.ui.screen import Hint
from shared.ui.shell import Shell

_LOOK_SECONDS = 0.25  # between two looks at the file


class ExerciseScreen(SceneScreen):
    def __init__(self, shell: Shell, name: str, path: Path) -> None:
        self._name, self._exercise, self._path = name, find_exercise(name), path
        super().__init__(shell, MapScene(self._exercise, None))
        self.verdict: Verdict | None = None
        self.judge: Judge | None = None
        self._stamp, self._waited = self._read_stamp(), 0.0
        self._judge_afresh()

    @property
    def title(self) -> str:
        return _("Exercise: {name}").format(name=self._exercise.name)

    def playback_hints(self) -> list[Hint]:
        again = Hint(_("Judge again"), self._judge_afresh, key="r", button="back")
        solution = Hint(_("Our solution"), self._offer_solution, key="c", button="y")
        return [again, solution] if self._exercise.solution else [again]

    def _offer_solution(self) -> None:
        """It asks first, since a key meant for the student's editor can easily land here."""
        self._let_go()
        screens, solution = self.shell.screens, self._exercise.solution
        screens.push(
            Confirm(
                self.shell,
                _("Our solution"),
                _("This gives the answer away. Show it?"),
                _("Show the solution"),
                lambda: screens.push(SourceScreen(self.shell, solution)),
            )
        )

    def _read_stamp(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:  # Some editors save by removing the file and renaming another.
            return None
        return status.st_mtime_ns, status.st_size

    def _judge_afresh(self) -> None:
        self.closed()
        self.judge = Judge(self._name, self._path, with_map=True)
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
            self._load(MapScene(self._exercise, verdict.map))
            self.shell.audio.play("ui/confirm" if verdict.passed else "ui/back")
            self.shell.redraw()

    def write_side(self, words: panels.Column) -> None:
        words.paragraph(_(self._exercise.task))
        words.take(8)
        words.paragraph(_(self._exercise.details), palette.MIST)
        words.heading(_("Your function"))
        verdict = self.verdict
        if self.judge or not verdict:
            words.paragraph(_("Judging…"), palette.MIST)
        elif verdict.problem:
            words.paragraph(self._short(verdict.problem), palette.PINK)
        elif failure := verdict.smallest:
            score = _("Wrong on {failed} of {cases} cases. The smallest is drawn.")
            words.paragraph(score.format(failed=verdict.failed, cases=verdict.cases), palette.PINK)
            words.take(8)
            advice = self._short(failure.error) or " ".join(map(_, failure.hints))
            words.paragraph(advice, palette.CREAM)
        else:
            words.paragraph(
                _("Right on all {cases} cases.").format(cases=verdict.cases), palette.LIME
            )
        words.take(8)
        words.paragraph(_("Save the file, and it is judged again."), palette.MIST)
        words.legend(self.scene)

    def _short(self, problem: str) -> str:
        return problem.replace(str(self._path), self._path.name)[:150]
