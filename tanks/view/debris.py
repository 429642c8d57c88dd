"""Chips of brick and metal: dynamic bodies in the view's own space, which no rule ever reads."""

from collections import deque
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import cos, hypot, sin, tau

import arcade

from shared.draw.canvas import Canvas
from shared.draw.sprite_sync import SpriteSync, texture
from shared.physics import Body, BodyType, Box, Space
from shared.rules.geometry import Point, Rect
from shared.rules.rng import Rng
from shared.world import TICK

MOST_CHIPS = 48
STRIDE = 2  # ticks in a step; chips are too small to need more frames
MOST_A_STEP = 3  # new chips; the rest wait, since a body and its sprite are slow to make
MOST_WAITING = 5 * MOST_A_STEP
CHIP_LOOKS = 3
CHIP_SHAPE = Box(2, 2)  # px
LIFE = (45, 90)  # ticks
FADE = 15  # ticks
THROW = (25, 95)  # px/s along the ground
HOP = (0.5, 1.4)  # px/tick away from the ground
GRAVITY = 0.11  # px/tick²
BOUNCE = 0.45
GROUND_DRAG = 0.6  # the share of its speed that a chip keeps each time it touches the ground
BLAST_REACH = 28  # px
BLAST_PUSH = 110  # px/s
FENCE = 32  # px thick


@dataclass(slots=True)
class _Chip:
    body: Body
    ticks_left: int
    rise: float
    height: float = 0
    at_rest: bool = False


class Debris:
    """The field is seen from above, so the space has no gravity and each chip keeps a height."""

    def __init__(self, field: Rect, rng: Rng) -> None:
        self.space = Space(iterations=3)
        self._rng, self._ids = rng, count()
        self._chips: list[_Chip] = []
        self._waiting: deque[tuple[str, Point, float, float]] = deque()
        self._steps = 0
        self._sync = SpriteSync(self._dress)
        for across, up in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            x = field.centre[0] + across * (field.width + FENCE) / 2
            y = field.centre[1] + up * (field.height + FENCE) / 2
            shape = Box(FENCE if across else field.width, FENCE if up else field.height)
            self.space.add(
                Body(next(self._ids), "fence", shape, (x, y), type=BodyType.STATIC, bounce=1)
            )

    def throw(
        self, material: str, at: Point, chips: int, heading: float = 0, spread: float = tau
    ) -> None:
        """Throws debris within `spread` radians around `heading`."""
        room = min(MOST_CHIPS - len(self._chips), MOST_WAITING) - len(self._waiting)
        self._waiting += [(material, at, heading, spread)] * min(chips, room)

    def blast(self, at: Point) -> None:
        """Scatters the chips that lie near an explosion."""
        near = self.space.at(at, BLAST_REACH)
        for chip in (chip for chip in self._chips if chip.body in near):
            dx, dy = chip.body.position[0] - at[0], chip.body.position[1] - at[1]
            if distance := hypot(dx, dy):
                chip.body.push((BLAST_PUSH * dx / distance, BLAST_PUSH * dy / distance))
                chip.at_rest, chip.rise = False, HOP[0]

    def step(self) -> None:
        for _chip in range(min(MOST_A_STEP, len(self._waiting))):
            self._launch(*self._waiting.popleft())
        if not self._chips:
            return
        for chip in self._chips:
            self._fly(chip)
            if chip.ticks_left <= 0:
                self.space.remove(chip.body)
        self._chips = [chip for chip in self._chips if chip.ticks_left > 0]
        self.space.step(STRIDE * TICK)
        self._steps += 1

    def draw(self, canvas: Canvas) -> None:
        if self._chips:
            canvas.kept((self, self._steps), partial(self._draw_chips, canvas))

    def _draw_chips(self, canvas: Canvas) -> None:
        self._sync.capture(self.space, jump=True)
        for chip in self._chips:
            self._sync.offsets[chip.body.id] = (0, chip.height)
            if chip.ticks_left < FADE:
                self._sync.sprites[chip.body.id].alpha = 255 * chip.ticks_left // FADE
        self._sync.draw(canvas, 1.0)

    def _launch(self, material: str, at: Point, heading: float, spread: float) -> None:
        uniform = self._rng.uniform
        angle, speed = heading + uniform(-spread, spread) / 2, uniform(*THROW)
        start = (at[0] + uniform(-3, 3), at[1] + uniform(-3, 3))
        velocity = (speed * cos(angle), speed * sin(angle))
        body = Body(next(self._ids), material, CHIP_SHAPE, start, velocity=velocity, bounce=BOUNCE)
        body.spin = uniform(-20, 20)
        self._chips.append(_Chip(self.space.add(body), int(uniform(*LIFE)), uniform(*HOP)))

    def _fly(self, chip: _Chip) -> None:
        chip.ticks_left -= STRIDE
        if chip.at_rest:
            return
        chip.rise -= STRIDE * GRAVITY
        chip.height += STRIDE * chip.rise
        if chip.height <= 0:
            chip.height, chip.rise = 0, -chip.rise * BOUNCE
            chip.at_rest = chip.rise < STRIDE * GRAVITY
            (dx, dy), kept = chip.body.velocity, 0 if chip.at_rest else GROUND_DRAG
            chip.body.velocity = (dx * kept, dy * kept)
            chip.body.spin *= kept

    def _dress(self, body: Body) -> arcade.Sprite | None:
        if body.type is BodyType.STATIC:
            return None
        return arcade.Sprite(texture(f"tanks/chip_{body.kind}_{body.id % CHIP_LOOKS}"))
