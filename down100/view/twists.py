"""What twists look like: the gale's leaves, and the picture that explains each twist."""

from collections.abc import Callable
from math import sin

from down100.rules.kinds import Kind
from down100.rules.twists import TWISTS, Climate
from down100.rules.zones import FORGE, GROTTO, ICE_CAVES, KEEP, MINE, VAULT_ZONE
from down100.view import darkness, fittings, poses
from down100.view.characters import Character
from down100.view.help_scenes import Set
from down100.view.scenery import draw_close_up
from down100.view.themes import THEMES
from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect

_LEAF_AREA = 7000  # px² of field for each leaf
_LEAF_SPEED = 5  # px a tick, in a gust
_STILL = Rect(-68, -44, 136, 88)  # a poster, about its middle


def draw_gale(canvas: Canvas, box: Rect, climate: Climate, clock: int) -> None:
    """Leaves stream with a gust. In the lull before one they hang, and arrows show its way."""
    side, into = climate.wind_side(clock), clock % climate.gust
    blown = max(0, into - climate.lull)
    # Each gust carries the leaves back to where the one before found them.
    carried = blown if side > 0 else climate.gust - climate.lull - blown
    for leaf in range(4 + int(box.width * box.height) // _LEAF_AREA):
        x = box.left + (leaf * 149 + carried * (_LEAF_SPEED + leaf % 3 - 1)) % box.width
        y = box.bottom + (leaf * 67 + 4 * sin(clock / 11 + leaf)) % box.height
        if blown:
            trail = Rect.around(x - 20 * side, y, 26, 1)
            canvas.rect(trail, palette.faded(palette.WHITE, 0.45))
        canvas.picture(f"down100/leaf_{leaf % 2 * 2 + (clock // 6 + leaf) % 2}", (x, y), (side, 1))
    if not blown:
        x = box.centre[0] - side * (box.width / 2 - 16 - into % 16 / 2)
        for y in range(round(box.bottom) + 56, round(box.top) - 24, 80):
            canvas.picture("down100/pointer", (x, y), 2, angle=side * 1.5708, tint=palette.WHITE)


def draw_picture(canvas: Canvas, twist: str, box: Rect, star: Character) -> None:
    zone, scene = PICTURES[twist]
    draw_close_up(canvas, box, THEMES[zone])
    with canvas.zoomed(box.centre, box.height / _STILL.height, clip=box):
        scene(Set(canvas, THEMES[zone], star, 0))


def _trail(on: Set, x: float, y: float, dx: float, dy: float, dots: int = 4) -> None:
    for dot in range(dots):
        on.canvas.picture(f"down100/dust_{dot * 3 // dots}", (x + dx * dot, y + dy * dot))


def _ice(on: Set) -> None:
    on.platform(Kind.ICE, at=(-22, -8))
    on.platform(Kind.ICE, at=(64, -30))
    on.platform(Kind.ICE, at=(84, 34))
    on.hero("fall_0", 18, -8)
    _trail(on, -2, -4, -13, 1)


def _springs(on: Set) -> None:
    on.platform(Kind.SPRING, at=(-36, -26))
    on.platform(Kind.SPRING, at=(72, -14))
    on.hero("rise", -22, 6)
    _trail(on, -26, 0, -3, -8, 3)
    on.partner("land", 46, -14)


def _belts(on: Set) -> None:
    on.platform(Kind.BELT_RIGHT, at=(-32, 4))
    on.platform(Kind.BELT_LEFT, at=(36, -28))
    on.hero(poses.running(0), -10, 4)
    _trail(on, -28, 8, -11, 0, 3)
    on.partner(poses.running(8), 42, -28)


def _moon(on: Set) -> None:
    on.platform(Kind.PLAIN, at=(-78, 14))
    on.platform(Kind.PLAIN, at=(76, -28))
    on.canvas.picture("down100/moon", (46, 26), 1.5)
    for x, y in ((-34, 26), (-25, 25), (-16, 22), (22, -10), (28, -16), (33, -23)):
        on.canvas.picture("down100/star", (x, y))
    on.canvas.picture(on.star.picture("cheer_1"), (4, 8), angle=-0.35)


def _wind(on: Set) -> None:
    on.platform(Kind.PLAIN, at=(-46, -26))
    on.canvas.picture(on.star.picture("fall_0"), (26, 6), (-1, 1), angle=-0.5)
    for clock in (60, 71):
        draw_gale(on.canvas, _STILL, TWISTS["wind"].climate, clock)


def _dark(on: Set) -> None:
    on.canvas.rect(_STILL.inset(-40), palette.faded(palette.INK, 0.92))
    with on.canvas.zoomed((-30, 8), 0.4):
        darkness.draw_lamps(on.canvas, [(0, 0)], 1)
    on.platform(Kind.PLAIN, at=(-54, -6))
    fittings.draw_lit_edge(on.canvas, Kind.PLAIN, (70, 18), palette.INK)
    fittings.draw_lit_edge(on.canvas, Kind.SPIKES, (52, -32), palette.INK)
    on.hero(x=-30, feet=-6)


def _fragile(on: Set) -> None:
    on.platform(Kind.SPIKES, at=(-40, -26))
    on.hero("hurt", -36, -22)
    on.canvas.picture("down100/heart", (32, 4), 3)
    for slope in (-1, 1):
        on.canvas.line([(12, 4 - 20 * slope), (52, 4 + 20 * slope)], palette.INK, 7)
    for slope in (-1, 1):
        on.canvas.line([(13, 4 - 19 * slope), (51, 4 + 19 * slope)], palette.WHITE, 4)


PICTURES: dict[str, tuple[int, Callable[[Set], None]]] = {
    "ice": (ICE_CAVES, _ice),
    "springs": (KEEP, _springs),
    "belts": (FORGE, _belts),
    "moon": (GROTTO, _moon),
    "wind": (MINE, _wind),
    "dark": (GROTTO, _dark),
    "fragile": (VAULT_ZONE, _fragile),
}
"""For each twist, a zone and the scene in front of it."""
