"""Runs a scene in real time: pause, single step, slow motion, and what each tick costs."""

from collections import deque
from collections.abc import Callable
from statistics import median
from time import perf_counter

from demos import tuning
from demos.scene import Scene
from demos.view.diagram import Diagram
from shared.rules.geometry import Rect
from shared.ui.clock import MOST_TICKS_A_FRAME

_FRAME_BUDGET = 0.010  # seconds of ticks, after which a frame runs no more of them
_SAMPLES = 30


class Meter:
    """The median of the last few samples. It is only ever shown: no scene sees a clock."""

    def __init__(self) -> None:
        self.samples: deque[float] = deque(maxlen=_SAMPLES)

    @property
    def milliseconds(self) -> float:
        return 1000 * median(self.samples or [0])


class Runner:
    def __init__(self, scene: Scene, close_up: Rect | None = None) -> None:
        self.scene, self.diagram = scene, Diagram(scene, close_up)
        self.paused = self.slow = False
        self.script: Callable[[], None] | None = None
        """Runs each tick in the scene's place, while a recording plays."""
        self.step_time, self.sync_time = Meter(), Meter()
        self._owed = 0.0  # seconds of the scene's time
        self._waiting_for = scene.tick_seconds
        self._frames: deque[tuple[float, float]] = deque(maxlen=_SAMPLES)

    @property
    def running(self) -> bool:
        return (self.scene.moving or self.script is not None) and not self.paused

    @property
    def blend(self) -> float:
        return min(1, self._owed / self.scene.tick_seconds) if self.running else 1

    @property
    def kept_up(self) -> float:
        """The share of recent time that was run rather than dropped."""
        due = sum(due for due, _dropped in self._frames)
        return 1 - sum(dropped for _due, dropped in self._frames) / due if due else 1

    def follow(self, scene: Scene) -> None:
        self.scene, self.diagram = scene, Diagram(scene)

    def wait_afresh(self) -> None:
        self._owed = 0

    def update(self, seconds: float) -> None:
        """A backlog is dropped, so on a slow machine the scene slows and input does not."""
        if not self.running:
            return
        due, began = seconds * (tuning.SLOW_MOTION if self.slow else 1), perf_counter()
        if self._waiting_for != self.scene.tick_seconds:  # a control restarted the scene
            self.wait_afresh()
        self._owed += due + 1e-9
        for _tick in range(MOST_TICKS_A_FRAME):
            late = perf_counter() - began > _FRAME_BUDGET
            if self._owed < self.scene.tick_seconds or late or not self.running:
                break
            self._owed -= self.scene.tick_seconds
            self.tick()
        dropped = max(0, self._owed - self.scene.tick_seconds)
        self._owed -= dropped
        self._waiting_for = self.scene.tick_seconds
        self._frames.append((due, dropped))

    def tick(self) -> None:
        began = perf_counter()
        (self.script or self.scene.advance)()
        stepped = perf_counter()
        self.diagram.capture()
        self.step_time.samples.append(stepped - began)
        self.sync_time.samples.append(perf_counter() - stepped)
