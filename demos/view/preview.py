"""The launcher's card: close-ups of a few scenes, one after another."""

from itertools import cycle

from demos.catalogue import open_scene
from demos.scenes.sandbox import Sandbox
from demos.view.runner import Runner
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect

# A scene, the part of it to show, and for how many seconds.
REEL = (
    ("sandbox", Rect(226, 0, 188, 152), 4.5),
    ("circles", Rect(-14, 10, 236, 204), 5),
    ("sat", Rect(100, 0, 244, 224), 5),
    ("rect-edges", Rect(10, 30, 236, 204), 3),
)
_THROW_FROM, _THROW_TO = (190, 70), (420, 90)
_THROW_EVERY, _WIND_UP = 100, range(50, 56)  # ticks


class ScenePreview:
    def __init__(self) -> None:
        self._reel = cycle(REEL)
        self._next()

    def _next(self) -> None:
        name, close_up, self._left = next(self._reel)
        self._runner = Runner(open_scene(name), close_up)

    def update(self, seconds: float) -> None:
        self._left -= seconds
        if self._left <= 0:
            self._next()
        scene = self._runner.scene
        if isinstance(scene, Sandbox):
            _throw_balls(scene)
        self._runner.update(seconds)
        scene.events.clear()

    def draw(self, canvas: Canvas, box: Rect) -> None:
        self._runner.diagram.draw(canvas, box, self._runner.blend)


def _throw_balls(sandbox: Sandbox) -> None:
    winding_up = sandbox.tick % _THROW_EVERY in _WIND_UP
    if winding_up and not sandbox.held:
        sandbox.grab(_THROW_FROM)
        sandbox.move(_THROW_TO)
    elif sandbox.held and not winding_up:
        sandbox.let_go()
