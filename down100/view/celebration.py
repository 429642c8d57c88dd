"""Floor 100: the platforms fade, the heroes leap onto a podium, and the vault rains gold."""

from collections.abc import Callable
from math import pi, sin

from down100 import tuning
from down100.heroes import HALF
from down100.view import poses
from down100.view.banner import draw_headline
from down100.view.particles import COIN, CONFETTI, SPARK, Particle, Particles
from down100.view.scenery import FIELD
from down100.world import Down100World
from resources import palette
from shared.i18n import _
from shared.ui.canvas import Canvas

LEAP = 45  # ticks from the win until the heroes stand on the podium
LENGTH = 270  # ticks, the length of the fanfare; the fireworks are silent after it
_PODIUM_TOP = 66  # px
_FIREWORK_GAP = 24  # ticks
_COLOURS = (palette.GOLD, palette.PINK, palette.ICE, palette.LIME, palette.CORAL, palette.WHITE)


class Celebration:
    def __init__(self, world: Down100World, particles: Particles) -> None:
        self._heroes = [hero for hero in world.heroes if hero.alive]
        self._particles = particles
        self._age = 0

    @property
    def arrived(self) -> float:
        """From 0 at the win to 1 on the podium, slowing as it gets there."""
        return 1 - (1 - min(1, self._age / LEAP)) ** 2

    def step(self, sound: Callable[[str], object] | None = None) -> None:
        self._age += 1
        add, rng = self._particles.add, self._particles.rng
        if self._age % 3 == 0:
            x, drift = rng.uniform(0, FIELD.width), rng.uniform(-0.4, 0.4)
            fall, colour = rng.uniform(-2.2, -1.3), rng.choice(_COLOURS)
            add(Particle(CONFETTI, x, FIELD.top, drift, fall, 260, colour, frame_ticks=6))
        if self._age >= LEAP and self._age % 4 == 0:
            side = rng.choice((-1, 1))
            x, dx, dy = FIELD.centre[0] + 56 * side, side * rng.uniform(0.4, 2), rng.uniform(3, 5.5)
            add(Particle(COIN, x, _PODIUM_TOP, dx, dy, 100, gravity=0.13, frame_ticks=4))
        if self._age % _FIREWORK_GAP == 1:
            side = -1 if self._age // _FIREWORK_GAP % 2 else 1
            at = (FIELD.centre[0] + side * rng.uniform(70, 150), rng.uniform(140, 290))
            self._particles.burst(SPARK, at, 18, 3.4, rng.choice(_COLOURS), life=44, gravity=0.02)
            self._particles.burst(SPARK, at, 9, 1.7, palette.WHITE, life=34, gravity=0.02)
            if sound and self._age < LENGTH:
                sound("down100/firework")

    def draw(self, canvas: Canvas) -> None:
        middle, arrived = FIELD.centre[0], self.arrived
        canvas.picture("down100/podium", (middle, (_PODIUM_TOP + 13) * arrived - 26))
        hop = abs(sin(pi * (self._age - 12) / 12)) * 8 * (self._age // 12 % 2)
        for place, hero in enumerate(self._heroes):
            stand = middle + 40 * place - 20 * (len(self._heroes) - 1)
            x = hero.x + (stand - hero.x) * arrived
            y = hero.y + (_PODIUM_TOP + HALF - hero.y) * arrived + 50 * sin(pi * arrived)
            pose = poses.cheering(self._age) if arrived == 1 else "rise"
            facing = (-1 if place else 1, 1)
            canvas.picture(poses.hero_picture(hero.seat, pose), (x, y + hop * arrived), facing)
        if arrived == 1:
            bob = 3 * sin(self._age / 14)
            canvas.picture("down100/trophy", (middle, _PODIUM_TOP + 58 + bob))
        title = _("Floor {floor}!").format(floor=tuning.GOAL_FLOOR)
        height = FIELD.top + 40 - 92 * arrived
        draw_headline(canvas, title, _("The vault is yours."), height, palette.GOLD, size=4)
