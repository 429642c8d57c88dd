"""Dust, sparks and floating numbers. They have a random stream of their own, and touch nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin, tau

from down100.rules import tuning
from resources import palette
from resources.palette import Colour
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point
from shared.rules.rng import Rng


def _frames(name: str, count: int) -> tuple[str, ...]:
    return tuple(f"down100/{name}_{frame}" for frame in range(count))


DUST, SPARK, IMPACT = _frames("dust", 3), _frames("spark", 3), _frames("impact", 2)
CONFETTI, COIN = _frames("confetti", 4), (*_frames("coin", 3), "down100/coin_1")
STAR, HEART = ("down100/star",), ("down100/heart_small",)
SHARD, SPLINTER, GEM = ("down100/shard",), ("down100/splinter",), ("down100/gem_small",)
_FIREWORK_GAP = 24  # ticks
_LETTER, _LINE = 9, 14  # px across and up, of floating words
_HIGHEST_WORDS = (
    tuning.FIELD_HEIGHT - tuning.CEILING_DEPTH - 22
)  # px; they rise 14, and are 16 tall
_PARTY = (palette.GOLD, palette.PINK, palette.ICE, palette.LIME, palette.CORAL, palette.WHITE)


@dataclass(slots=True)
class Particle:
    """Speeds are in px a tick."""

    frames: Sequence[str]
    x: float
    y: float
    dx: float = 0
    dy: float = 0
    life: int = 20  # ticks
    tint: Colour = UNTINTED
    gravity: float = 0
    drag: float = 0
    """The share of its speed that it loses on each tick."""
    spin: float = 0  # radians a tick
    frame_ticks: int = 0
    """If set, its frames go round at this pace; if not, they play once over its life."""
    text: str = ""
    age: int = 0


class Particles:
    def __init__(self) -> None:
        self.rng = Rng.seeded(100)
        self.all: list[Particle] = []

    def add(self, particle: Particle) -> None:
        self.all.append(particle)

    def burst(
        self,
        frames: Sequence[str],
        at: Point,
        count: int,
        speed: float,
        tint: Colour = UNTINTED,
        *,
        life: int = 22,
        gravity: float = 0,
    ) -> None:
        """A ring that flies apart and slows."""
        first = self.rng.uniform(0, tau)
        for index in range(count):
            angle, pace = first + tau * index / count, speed * self.rng.uniform(0.8, 1.1)
            dx, dy, ticks = pace * cos(angle), pace * sin(angle), life + self.rng.below(8)
            self.add(Particle(frames, *at, dx, dy, ticks, tint, gravity, drag=0.06))

    def puff(self, at: Point, dx: float, tint: Colour = palette.MIST) -> None:
        self.add(Particle(DUST, *at, dx, self.rng.uniform(0.1, 0.6), 18, tint, drag=0.1))

    def say(self, text: str, at: Point, colour: Colour) -> Particle:
        """Floats words up, starting under the ceiling's spikes and any words they would cover."""
        x, y = at[0], min(at[1], _HIGHEST_WORDS)
        for said in sorted((p for p in self.all if p.text), key=lambda p: -p.y):
            apart = _LETTER * (len(text) + len(said.text)) / 2
            if abs(said.x - x) < apart and abs(said.y - y) < _LINE:
                y = said.y - _LINE
        self.add(Particle((), x, y, dy=1.4, life=40, tint=colour, drag=0.1, text=text))
        return self.all[-1]

    def rejoice(self, ticks: int) -> bool:
        """One tick of confetti and fireworks. True if a firework has just burst."""
        rng, width, top = self.rng, tuning.FIELD_WIDTH, tuning.FIELD_HEIGHT
        if ticks % 3 == 0:
            x, drift, fall = rng.uniform(0, width), rng.uniform(-0.4, 0.4), rng.uniform(-2.2, -1.6)
            self.add(
                Particle(CONFETTI, x, top, drift, fall, 210, rng.choice(_PARTY), frame_ticks=6)
            )
        if bursting := ticks % _FIREWORK_GAP == 1:
            side = -1 if ticks // _FIREWORK_GAP % 2 else 1
            at = (width / 2 + side * rng.uniform(70, 150), rng.uniform(140, 290))
            self.burst(SPARK, at, 18, 3.4, rng.choice(_PARTY), life=44, gravity=0.02)
            self.burst(SPARK, at, 9, 1.7, palette.WHITE, life=34, gravity=0.02)
        return bursting

    def step(self) -> None:
        for particle in self.all:
            particle.age += 1
            particle.dx *= 1 - particle.drag
            particle.dy = particle.dy * (1 - particle.drag) - particle.gravity
            particle.x += particle.dx
            particle.y += particle.dy
        self.all = [particle for particle in self.all if particle.age < particle.life]

    def lift(self, pixels: float) -> None:
        """Carries them all up with the shaft."""
        for particle in self.all:
            particle.y += pixels

    def draw(self, canvas: Canvas) -> None:
        for p in self.all:
            if p.text:
                canvas.label(p.text, (p.x, p.y), p.tint, 1.5)
                continue
            count = len(p.frames)
            frame = p.age // p.frame_ticks % count if p.frame_ticks else p.age * count // p.life
            canvas.picture(p.frames[frame], (p.x, p.y), angle=p.spin * p.age, tint=p.tint)
