"""The playground's screens, as the app asks for them. Each loads when it is first needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from demos.mode import MODE
from demos.scene import Scene
from shared.ui.canvas import Canvas
from shared.ui.front import Front, Preview
from shared.world import Options, World

if TYPE_CHECKING:
    from shared.replay import Playback
    from shared.ui.app import App


class DemosFront(Front):
    def open(self, app: App) -> None:
        from demos.view.scene_list import SceneList

        app.push(SceneList(app, self.mode))

    def play(self, app: App, options: Options) -> None:
        from demos.view.scene_list import SceneList

        scene, scenes = MODE.create(options), SceneList(app, self.mode)
        app.push(scenes)
        scenes.show(scene)

    def watch(self, app: App, playback: Playback) -> None:
        from demos.view.recording import RecordingScreen

        app.push(RecordingScreen(app, playback))

    def preview(self, app: App) -> Preview:
        from demos.view.preview import ScenePreview

        return ScenePreview()

    def draw_world(self, app: App, world: World, canvas: Canvas) -> None:
        from demos.view.scene_screen import SceneScreen

        assert isinstance(world, Scene)
        screen = SceneScreen(app, world)
        screen.draw(canvas)
        screen.draw_hints(canvas)
