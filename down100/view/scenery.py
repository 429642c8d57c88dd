"""The shaft behind the platforms: three layers that scroll at their own speeds.

All of it follows from the scroll and a clock, so a seek or a rewind needs no care here.
"""

from math import sin

from down100.rules import tuning
from down100.view.far_wall import far_wall, side_strips
from down100.view.themes import WALL_LOOP, Theme, theme_on, theme_start
from resources import palette
from shared.draw.canvas import Canvas, remembered
from shared.rules.geometry import Rect
from shared.rules.rng import Rng
from shared.ui import widgets

FIELD = Rect(0, 0, tuning.FIELD_WIDTH, tuning.FIELD_HEIGHT)
FAR_PACE, SIDE_PACE = 0.3, 0.6  # shares of the platforms' speed
_SEAM = 36  # px of shadow on each side of the line between two themes
_SHADOW_STEPS = 6
_TORCH_TINT = (215, 205, 215, 255)

_scatter = Rng.seeded(100)
_MOTES = [(_scatter.below(384), _scatter.below(352), _scatter.uniform(0, 6)) for _ in range(14)]


Stretch = tuple[Theme, float, Rect]
"""A theme in sight, how far it has risen, and where it shows."""


def stretches_at(scroll: float, floor_height: float) -> list[Stretch]:
    """From the top."""
    floor = 1 + int(scroll // floor_height)
    risen = scroll - theme_start(floor, floor_height)
    coming = floor + tuning.FLOORS_PER_ZONE
    to_go = theme_start(coming, floor_height) - scroll
    seam = min(FIELD.top, max(0, FIELD.top - to_go))
    upper = (theme_on(floor), risen, Rect(0, seam, FIELD.width, FIELD.top - seam))
    lower = (theme_on(coming), -to_go, Rect(0, 0, FIELD.width, seam))
    return [upper, lower] if seam else [upper]


def draw_scenery(canvas: Canvas, stretches: list[Stretch], ticks: float, light: float = 1) -> None:
    """Torches and specks keep their glow, however little `light` the walls have."""
    for theme, risen, part in stretches:
        with canvas.zoomed((0, 0), 1, clip=part):
            _draw_theme(canvas, theme, risen, ticks, light)
    if seam := stretches[0][2].bottom:
        # The shadow thins towards the field's edges, so that it neither pops in nor out.
        depth = min(_SEAM, seam, FIELD.top - seam)
        _draw_shadow(canvas, seam, depth, 1.0)
        _draw_shadow(canvas, seam, -depth, 1.0)
    _draw_shadow(canvas, FIELD.top, -30, 0.7)


@remembered
def draw_ceiling_and_pit(canvas: Canvas) -> None:
    """Drawn in front of the platforms, which rise from the pit and vanish into the ceiling."""
    _draw_shadow(canvas, 0, 12, 0.6)
    depth = tuning.CEILING_DEPTH + 1  # with its outline
    canvas.tiled("down100/ceiling", Rect(0, FIELD.top - depth, FIELD.width, depth))


def draw_walls(canvas: Canvas, stretches: list[Stretch], scroll: float, width: int) -> None:
    """The walls that the heroes touch, just outside the field."""
    for theme, _risen, part in stretches:
        for left in (-width, FIELD.right):
            strip = Rect(left, part.bottom, width, part.height)
            canvas.tiled(f"down100/{theme.id}_wall", strip, offset=(left, scroll - part.bottom))
    for left in (-1, FIELD.right):
        canvas.rect(Rect(left, 0, 1, FIELD.height), palette.INK)


@remembered
def draw_close_up(canvas: Canvas, box: Rect, theme: Theme) -> None:
    """A framed window onto the theme's landmark, in screen pixels."""
    x, down = theme.landmark
    canvas.tiled(far_wall(theme), box, 2, offset=(box.width / 2 - 2 * x, box.height / 2 + 2 * down))
    widgets.frame(canvas, box.inset(-2), palette.INK)


def _draw_theme(canvas: Canvas, theme: Theme, risen: float, ticks: float, light: float) -> None:
    level = round(255 * light)
    dim = (level, level, level, 255)
    far_top = FIELD.top + risen * FAR_PACE
    left, right = side_strips(theme)
    hidden = left[0].width
    canvas.tiled(far_wall(theme), FIELD.inset(hidden, 0), offset=(-hidden, far_top), tint=dim)
    for x, down in theme.torches:
        y = (far_top - down + 16) % WALL_LOOP - 16
        if y < FIELD.top + 16:
            frame = int(ticks / 7 + x) % 4
            canvas.picture(f"down100/{theme.torch}_{frame}", (x, y), tint=_TORCH_TINT)
    for piece, mirrored, inset in zip(left, right, (0, hidden), strict=True):
        strip, rise = Rect(inset, 0, piece.width, FIELD.height), risen * SIDE_PACE
        canvas.tiled(piece, strip, offset=(0, rise), tint=dim)
        opposite = strip.moved(FIELD.right - strip.right - inset, 0)
        canvas.tiled(mirrored, opposite, offset=(0, rise + mirrored.height / 2), tint=dim)
    red, green, blue = theme.accent[:3]
    for across, up, phase in _MOTES:
        sway = sin(ticks / 40 + phase)
        height = (up + risen * SIDE_PACE / 2 + ticks * theme.mote_rise) % FIELD.height
        size, colour = 1 + (phase > 4), (red, green, blue, 90 + 8 * int(8 * sway))
        canvas.rect(Rect(across + 8 * sway, height, size, size), colour)


@remembered
def _draw_shadow(canvas: Canvas, edge: float, reach: float, darkest: float) -> None:
    """Bands that pale away from `edge`: upwards, or downwards if `reach` is negative."""
    band = reach / _SHADOW_STEPS
    for step in range(_SHADOW_STEPS):
        bottom = edge + step * band + min(0, band)
        colour = palette.faded(palette.INK, darkest * (1 - step / _SHADOW_STEPS))
        canvas.rect(Rect(0, bottom, FIELD.width, abs(band)), colour)
