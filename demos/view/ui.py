"""The playground's screens, as the app asks for them. Each loads when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from demos.scene import Scene
from shared.app.mode_ui import ModeUI, Preview
from shared.draw.canvas import Canvas
from shared.party.seats import Seat
from shared.world import Options, World

if TYPE_CHECKING:
    from shared.replay import Playback
    from shared.ui.screen import Screen


class DemosUI(ModeUI):
    def open(self) -> None:
        from demos.view.scene_list import SceneList

        self.shell.screens.push(SceneList(self.shell, self.mode))

    def play(self, options: Options, seats: Sequence[Seat] = ()) -> None:
        from demos.view.scene_list import SceneList

        scene = self.mode.create(options)
        assert isinstance(scene, Scene)
        if scene.file:
            self.shell.screens.push(self._screen_of(scene))
        else:
            scenes = SceneList(self.shell, self.mode)
            self.shell.screens.push(scenes)
            scenes.show(scene)

    def _screen_of(self, scene: Scene) -> Screen:
        from demos.view.own_scene_screen import OwnSceneScreen
        from demos.view.scene_screen import SceneScreen

        if scene.file:
            return OwnSceneScreen(self.shell, scene, scene.file)
        return SceneScreen(self.shell, scene)

    def watch(self, playback: Playback) -> bool:
        from demos.view.recording import RecordingScreen

        self.shell.screens.push(RecordingScreen(self.shell, playback))
        return True

    def preview(self) -> Preview:
        from demos.view.preview import ScenePreview

        return ScenePreview()

    def draw_world(self, world: World, canvas: Canvas) -> None:
        assert isinstance(world, Scene)
        screen = self._screen_of(world)
        screen.draw(canvas)
        screen.draw_hints(canvas)
