"""The grotto's dark and the blackout. No layer covers the field: things are tinted by distance."""

from collections.abc import Sequence
from functools import cache
from math import hypot

from PIL import Image, ImageDraw

from down100.rules import tuning
from down100.rules.world import Down100World
from resources import palette
from resources.palette import Colour
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point

WALL_LIGHT = 0.3  # what is left of the scenery's, in full darkness
_UNLIT = (68, 76, 104)  # what is left of a platform's red, green and blue, of 255
_FADE = 40  # px, in from the rim of a lamp's light, over which it weakens
_AFTERGLOW = 24  # ticks over which a glimpse fades
_STEPS = 32  # from lit to unlit
_POOL_SIZES = (1, 0.85, 0.7, 0.6)  # by the number of lamps
_RINGS = ((1.0, 14), (0.88, 26), (0.72, 38), (0.5, 50))  # share of the radius, opacity of 255


class Dark:
    """How a world is lit on one tick."""

    def __init__(self, world: Down100World) -> None:
        self.depth = world.darkness
        self._lamps = [(hero.x, hero.y) for hero in world.living] if self.depth else []
        self._is_blackout = bool(period := world.course.climate.glimpse)
        self.glimpse = max(0, min(1, 1.4 - world.clock % period / _AFTERGLOW)) if period else 1
        """How much shows beyond the lamps, from 0 to 1. In a blackout it comes, and fades away."""

    def shade(self, at: Point, half_width: float = 0) -> Colour:
        """The tint of something level that reaches `half_width` to each side of `at`."""
        if not self.depth:
            return UNTINTED
        (x, y), nearest = at, float(tuning.LAMP_RADIUS)
        for lamp_x, lamp_y in self._lamps:
            if -nearest < lamp_y - y < nearest:
                nearest = min(nearest, hypot(max(0, abs(lamp_x - x) - half_width), lamp_y - y))
        beyond = (nearest - tuning.LAMP_RADIUS) / _FADE + 1
        if beyond <= 0:
            return UNTINTED
        tint = _tint(round(_STEPS * self.depth * beyond))
        return palette.faded(tint, max(1 - beyond, self.glimpse)) if self._is_blackout else tint

    def hides(self, at: Point) -> bool:
        return self._is_blackout and self.shade(at, tuning.PLATFORM_WIDTH / 2)[-1] == 0


@cache
def _tint(steps: int) -> Colour:
    red, green, blue = (round(255 + (part - 255) * steps / _STEPS) for part in _UNLIT)
    return red, green, blue, 255


def draw_lamps(canvas: Canvas, places: Sequence[Point], darkness: float) -> None:
    """Several are each smaller: whole, they would blend into a fog that is slow to draw."""
    for at in places if darkness else ():
        size = _POOL_SIZES[len(places) - 1]
        canvas.picture(_pool(), at, size, tint=palette.faded(UNTINTED, darkness * size))


@cache
def _pool() -> Image.Image:
    reach = round(tuning.LAMP_RADIUS)
    pool = Image.new("RGBA", (2 * reach + 1, 2 * reach + 1))
    for share, opacity in _RINGS:
        ImageDraw.Draw(pool).circle((reach, reach), share * reach, (*palette.GOLD[:3], opacity))
    return pool
