"""A user's scene. An error or endless loop is shown with its line, and Reset reads it again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from demos.own_scene import load_scene
from demos.scene import Scene
from demos.view import panels
from demos.view.scene_screen import DIAGRAM, SceneScreen
from resources import palette
from shared.desktop.actions import Pointer, Press
from shared.draw.canvas import SCREEN, Canvas
from shared.party.user_code import (
    TimedOut,
    TimeLimit,
    UserCodeError,
    blame,
    naming_interrupted_line,
)
from shared.text.i18n import _
from shared.ui.shell import Shell


class OwnSceneScreen(SceneScreen):
    def __init__(self, shell: Shell, scene: Scene, file: Path) -> None:
        self._file, self._limit, self.problem = file, TimeLimit(file), ""
        super().__init__(shell, scene)

    @contextmanager
    def _catching(self) -> Iterator[None]:
        try:
            with naming_interrupted_line(self._file), self._limit:
                yield
        except (Exception, SystemExit, TimedOut) as error:
            told = isinstance(error, UserCodeError)
            self.problem = self.problem or (str(error) if told else blame(error, self._file))
            self.animated = False
            self.shell.redraw()

    def _load(self, scene: Scene) -> None:
        with self._catching():
            super()._load(scene)

    def _start_over(self) -> None:
        self.problem = ""
        with self._catching():
            self._load(load_scene(self._file)(self.scene.options))

    def press(self, press: Press) -> bool:
        with self._catching():
            return super().press(press)
        return True

    def point(self, pointer: Pointer) -> None:
        with self._catching():
            super().point(pointer)

    def interrupt(self) -> None:
        with self._catching():
            super().interrupt()

    def on_update(self, seconds: float) -> None:
        if not self.problem:
            with self._catching():
                super().on_update(seconds)

    def draw(self, canvas: Canvas) -> None:
        if not self.problem:
            with self._catching():
                super().draw(canvas)
        # A click on a control goes straight to it, and not by way of `point`.
        canvas.hotspots[:] = [replace(s, click=self._catching()(s.click)) for s in canvas.hotspots]
        if self.problem:
            canvas.hotspots.clear()
            canvas.rect(SCREEN, palette.INK)
            self._draw_header(canvas)
            words = panels.Column(canvas, DIAGRAM.inset(24))
            words.heading(_("Your scene stopped"))
            words.paragraph(self.problem, palette.PINK)
            words.take(24)
            words.paragraph(_("Mend the file, then press Reset to read it again."), palette.MIST)
