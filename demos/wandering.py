"""Still diagrams whose shape wanders about until the learner takes hold of it."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from demos.controls import Switch
from demos.scene import Scene
from shared.plain import Plain, from_plain
from shared.text.i18n import N_
from shared.world import Options

WANDER = Switch("wander", N_("Move by itself"), True)
MAY_WANDER = replace(WANDER, default=False)


@dataclass
class Heading:
    x: Literal[-1, 1]
    y: Literal[-1, 1]


class Wandering(Scene):
    """A subclass lists `WANDER` among its controls, or `MAY_WANDER` to start still."""

    pace: ClassVar[float] = 1 / 30
    """Seconds for each pixel."""

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._heading = (-1, -1)

    @property
    def moving(self) -> bool:
        return bool(self.settings[WANDER.key])

    @property
    def tick_seconds(self) -> float:
        return self.pace

    def run_tick(self) -> None:
        if self.moving:
            (x, y), (dx, dy) = self.points[self.active], self._heading
            to = self.points[self.active] = self.handles[self.active].clamped((x + dx, y + dy))
            self._heading = (dx if to[0] != x else -dx, dy if to[1] != y else -dy)

    def changed(self, key: str | None) -> None:
        if key is None:
            self.settings[WANDER.key] = 0

    def own_state(self) -> Plain:
        return {"x": self._heading[0], "y": self._heading[1]}

    def resume_own(self, own: Plain) -> None:
        heading = from_plain(own, Heading)
        self._heading = (heading.x, heading.y)
