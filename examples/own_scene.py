"""Run it with: bumpcade play demos --scene own_scene.py"""

from math import dist

from demos.api import CircleFigure, Dial, Figure, Handle, Readout, Rect, Role, Scene, verdict

CENTRE, INNER, OUTER = (210, 112), 50, 80


def hits_ring(ball: tuple[int, int], radius: int) -> bool:
    return INNER - radius <= dist(ball, CENTRE) <= OUTER + radius


class Ring(Scene):
    title = "A ball and a ring"
    lesson = "A ring is hit from outside, and from inside too."
    handles = (Handle(start=(60, 112), limits=Rect(0, 0, 420, 224)),)
    controls = (Dial("radius", "Radius", low=5, high=60, step=5, default=20),)

    @property
    def hit(self) -> bool:
        return hits_ring(self.points[0], self.settings["radius"])

    def overlay(self) -> list[Figure]:
        role = Role.HIT if self.hit else Role.MOVER
        ball = CircleFigure(self.points[0], self.settings["radius"], role, filled=True)
        return [ball, *(CircleFigure(CENTRE, r, Role.FIXED) for r in (INNER, OUTER))]

    def readouts(self) -> list[Readout]:
        return [verdict("Distance", f"{dist(self.points[0], CENTRE):.1f}", self.hit)]
