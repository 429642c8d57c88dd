"""A mover walks toward a fixed shape and stops at the first hit. Here y runs down, as on paper."""

from typing import ClassVar

from demos import tuning
from demos.scene import Scene
from shared.plain import Plain
from shared.rules.overlay import Figure, LabelFigure, LineFigure, Role
from shared.text.i18n import N_, _
from shared.world import Status


class Stepping(Scene):
    y_down = True
    large_numbers = True
    stride: ClassVar[int]
    anchor: ClassVar[str] = N_("centre")
    """The part of the mover that its position names."""

    def run_tick(self) -> None:
        x, y = self.points[0]
        target = (x + self.stride, y + self.stride)
        self.move(target)
        self.announce("hit" if self.hit else "step")
        if self.hit or self.points[0] != target:
            self.status = Status.DONE

    @property
    def tick_seconds(self) -> float:
        return tuning.MOVE_SECONDS

    def report(self) -> Plain:
        x, y = self.points[0]
        return {**super().report(), "mover": {"x": x, "y": y}}

    def axes(self) -> list[Figure]:
        reach = self.field.width / 8
        return [
            LineFigure(((0, 0), (reach, 0)), Role.GUIDE, arrow=True),
            LineFigure(((0, 0), (0, reach)), Role.GUIDE, arrow=True),
            LabelFigure((reach * 1.15, 0), "x", Role.GUIDE),
            LabelFigure((0, reach * 1.15), "y", Role.GUIDE),
        ]

    def progress(self) -> str:
        x, y = self.points[0]
        place = f"{_(self.anchor)} ({x}, {y})"
        if not x == y == self.stride * self.tick:
            return place
        return _("{place} after move {moves}").format(place=place, moves=self.tick)
