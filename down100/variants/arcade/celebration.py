"""Arcade's floor 100: the heroes leap onto a podium, and the vault rains gold."""

from collections.abc import Callable
from math import cos, pi, sin, tau

from down100.rules import tuning
from down100.rules.heroes import HALF
from down100.rules.world import Down100World
from down100.view import poses
from down100.view.banner import draw_plaque
from down100.view.characters import LineUp
from down100.view.particles import COIN, Particle, Particles
from down100.view.scenery import FIELD
from down100.view.themes import theme_on
from resources import palette
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _

_LEAP = 45  # ticks from the win until the heroes stand on the podium
_LENGTH = 270  # ticks, the length of the fanfare; the fireworks are silent after it
_EXIT = 20  # ticks in which the headline makes way for the dialog
_PODIUM_TOP, _PODIUM_ROOM = 56, 112  # px
_RAYS = 9


class Celebration:
    stretches = None

    def __init__(self, world: Down100World, particles: Particles, line_up: LineUp) -> None:
        self._line_up = line_up
        self._heroes = [hero for hero in world.heroes if hero.alive]
        self._particles = particles
        self._age = 0

    @property
    def arrived(self) -> float:
        """Goes from 0 at the win to 1 on the podium, slowing as it gets there."""
        return 1 - (1 - min(1, self._age / _LEAP)) ** 2

    @property
    def over(self) -> bool:
        return self._age >= _LENGTH

    def step(self, sound: Callable[[str], object] | None = None) -> None:
        self._age += 1
        add, rng = self._particles.add, self._particles.rng
        if self._age >= _LEAP and self._age % 4 == 0:
            side = rng.choice((-1, 1))
            x, dx, dy = FIELD.centre[0] + 56 * side, side * rng.uniform(0.4, 2), rng.uniform(3, 5.5)
            add(Particle(COIN, x, _PODIUM_TOP, dx, dy, 100, gravity=0.13, frame_ticks=4))
        if self._particles.rejoice(self._age) and sound and not self.over:
            sound("down100/firework")

    def draw_behind(self, canvas: Canvas) -> None:
        """The treasure comes out of the haze, under turning rays."""
        arrived, (x, down) = self.arrived, theme_on(tuning.GOAL_FLOOR).landmark
        y, reach = FIELD.top - down, 150 * arrived
        shine = min(1, (_LENGTH - self._age) / _LEAP)  # gone by the time a dialog covers them
        for ray in range(_RAYS if shine > 0 else 0):
            sides = (tau * (ray + part) / _RAYS + self._age / 150 for part in (0, 0.4))
            tips = [(x + reach * cos(turn), y + reach * sin(turn)) for turn in sides]
            canvas.polygon([(x, y), *tips], palette.faded(palette.GOLD, 0.13 * shine))
        canvas.picture("down100/vault_hoard", (x, y), tint=palette.faded(UNTINTED, arrived))

    def draw(self, canvas: Canvas) -> None:
        middle, arrived = FIELD.centre[0], self.arrived
        canvas.tiled("down100/vault_gold", Rect(0, 64 * (arrived - 1), FIELD.width, 64))
        podium = (_PODIUM_TOP + 22) * arrived - 34
        canvas.picture("down100/podium", (middle, podium))
        hop = abs(sin(pi * (self._age - 12) / 12)) * 8 * (self._age // 12 % 2)
        gap = min(40, _PODIUM_ROOM / len(self._heroes))
        for place, hero in enumerate(self._heroes):
            stand = middle + gap * (place - (len(self._heroes) - 1) / 2)
            x = hero.x + (stand - hero.x) * arrived
            y = hero.y + (_PODIUM_TOP + HALF - hero.y) * arrived + 50 * sin(pi * arrived)
            pose = poses.cheering(self._age) if arrived == 1 else "rise"
            facing = (-1 if stand > middle else 1, 1)
            canvas.picture(self._line_up[hero.seat].picture(pose), (x, y + hop * arrived), facing)
        for side in (-1, 1) if len(self._heroes) <= 2 else ():
            canvas.picture("down100/trophy", (middle + 54 * side, podium + 21))
        title = _("Floor {floor}!").format(floor=tuning.GOAL_FLOOR)
        leaving = max(0, 1 - (_LENGTH - self._age) / _EXIT)
        height = FIELD.top + 40 - 86 * (arrived - min(1, leaving) ** 2)
        draw_plaque(canvas, title, _("The vault is yours."), height)
