"""A recording of a scene, played at the scene's own pace. Handling the scene takes over."""

from __future__ import annotations

from demos.scene import Scene
from demos.view.scene_screen import DIAGRAM, SceneScreen
from resources import palette
from shared.app.replays.viewer import refuse
from shared.commands import IDLE, Command
from shared.desktop.actions import Pointer
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.replay import Playback
from shared.rules.geometry import Rect, point_in_rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.shell import Shell


class RecordingScreen(SceneScreen):
    def __init__(self, shell: Shell, playback: Playback) -> None:
        self._playback = playback
        super().__init__(shell, self._recorded)
        self._play()

    @property
    def _recorded(self) -> Scene:
        assert isinstance(self._playback.world, Scene)
        return self._playback.world

    @property
    def playing(self) -> bool:
        return self.runner.script is not None

    def _play(self) -> None:
        self.runner.script = self._tick
        self.controls.on_change = self._take_over

    def _take_over(self) -> None:
        if self.playing:
            self.runner.script = None
            self.scene.steer(IDLE)  # lets go of whatever the recording held

    def _tick(self) -> None:
        try:
            self._playback.step()
        except BumpcadeError as problem:
            self.runner.paused = True
            self.shell.screens.pop()
            refuse(self.shell, problem)
            return
        if self._recorded is not self.scene:  # it was put back on course
            self.scene = self.controls.scene = self._recorded
            self.runner.follow(self.scene)
        if self._playback.finished:
            self.runner.paused = self.scene.moving
            self.runner.script = None
            self.shell.notify(_("The replay has ended. The scene is yours to handle."))

    def _start_over(self) -> None:
        if self.scene is not self._recorded:  # the learner has turned to another scene
            super()._start_over()
            return
        self._playback = Playback(self._playback.replay)
        self._load(self._recorded)
        self._play()

    def _steer(self, command: Command) -> None:
        if command != IDLE:
            self._take_over()
        if not self.playing:
            super()._steer(command)

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "down" and point_in_rect(pointer.at, DIAGRAM):
            self._take_over()
        if not self.playing:
            super().point(pointer)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.playing:
            playback = self._playback
            words = _("Replay: handle it to take over")
            width = typeset.width(words) + 24
            box = Rect(DIAGRAM.right - width - 8, DIAGRAM.bottom + 8, width, 46)
            widgets.plate(canvas, box, palette.INK)
            canvas.text(words, box.moved(0, 5), palette.MINT, align="centre")
            track = Rect(box.left + 10, box.bottom + 4, width - 20, 10)
            widgets.meter(canvas, track, playback.tick / max(1, playback.length), palette.TEAL)
