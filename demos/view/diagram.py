"""Draws a scene on a faint grid: its bodies' sprites, its pictures, then its figures."""

from dataclasses import replace
from functools import lru_cache
from math import ceil, floor

import arcade
from PIL import Image

from demos.diagram import Artwork, Banner, Cells, Patch, Picture
from demos.experiment import EngineExperiment
from demos.scene import Scene
from demos.toybox import Toybox
from resources import palette
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.draw.figures import COLOURS, draw_figures
from shared.draw.sprite_sync import SpriteSync, texture
from shared.physics import Body, Space
from shared.rules.geometry import Mask, Point, Rect
from shared.rules.overlay import (
    BoxFigure,
    CircleFigure,
    DotFigure,
    Figure,
    LabelFigure,
    LineFigure,
    Role,
)

_GRID_STEPS = (4, 8, 20, 50, 100)  # field px
_FINEST_GRID = 24  # screen px
_GRID = palette.faded(palette.SLATE, 0.3)
# In screen pixels.
_BRACKET, _BRACKET_GAP = 10, 6
_BANNER_SIZE = 5


@lru_cache(maxsize=64)
def _mask_image(mask: Mask) -> Image.Image:
    stride = ceil(mask.width / 8)
    bits = b"".join(row.to_bytes(stride, "little") for row in reversed(mask.rows))
    solid = Image.frombytes("1", (mask.width, mask.height), bits, "raw", "1;R").convert("L")
    return Image.merge("RGBA", [solid] * 4)


def _flipped_rect(rect: Rect) -> Rect:
    return Rect(rect.left, -rect.top, rect.width, rect.height)


def _flipped(figure: Figure) -> Figure:
    match figure:
        case BoxFigure(rect):
            return replace(figure, rect=_flipped_rect(rect))
        case CircleFigure((x, y)):
            return replace(figure, centre=(x, -y))
        case LineFigure(points):
            return replace(figure, points=tuple((x, -y) for x, y in points))
        case DotFigure() | LabelFigure():
            return replace(figure, at=(figure.at[0], -figure.at[1]))


def _legible(label: LabelFigure) -> LabelFigure:
    """A guide line's colour is too faint for letters."""
    return replace(label, role=Role.STATIC) if label.role is Role.GUIDE else label


class Diagram:
    def __init__(self, scene: Scene, close_up: Rect | None = None) -> None:
        """`close_up` is the part of the scene to show, if not all of it."""
        self.scene, self.close_up = scene, close_up
        self._engine = scene if isinstance(scene, EngineExperiment | Toybox) else None
        self._space: Space | None = None
        self._roster = 0
        self.sync = SpriteSync(self._dress)

    def capture(self) -> None:
        """Call after each tick."""
        if self._engine:
            space = self._engine.space
            jump = space is not self._space
            if jump and isinstance(self._engine, Toybox):
                jump = not self._engine.toys  # with toys, it is the same room made anew
                if jump:
                    # Removing sprites one by one takes a time that grows with the square of them.
                    self.sync = SpriteSync(self._dress)
            self.sync.capture(space, jump=jump)
            self._space, self._roster = space, space.roster_version

    def _dress(self, body: Body) -> arcade.Sprite | None:
        costume = self._engine.costume(body) if self._engine else None
        if costume and any(costume.offset):
            self.sync.offsets[body.id] = costume.offset
        return arcade.Sprite(texture(costume.name)) if costume else None

    def placing(self, box: Rect) -> tuple[Point, float]:
        """Where the scene's origin falls, and the zoom: whole halves, to keep pixels square."""
        field = self._upright(self.close_up or self.scene.field)
        fit = min(box.width / field.width, box.height / field.height)
        zoom = floor(2 * fit) / 2 or fit
        (x, y), (fx, fy) = box.centre, field.centre
        return (round(x - fx * zoom), round(y - fy * zoom)), zoom

    def to_scene(self, box: Rect, point: Point) -> Point:
        (x, y), zoom = self.placing(box)
        return (point[0] - x) / zoom, (point[1] - y) / zoom * (-1 if self.scene.y_down else 1)

    def _upright(self, rect: Rect) -> Rect:
        return _flipped_rect(rect) if self.scene.y_down else rect

    def draw(self, canvas: Canvas, box: Rect, blend: float = 1, *, labels: bool = True) -> None:
        scene, (origin, zoom) = self.scene, self.placing(box)
        canvas.rect(box, palette.NIGHT)
        _draw_grid(canvas, box, origin, zoom)
        with canvas.zoomed(origin, zoom, clip=box):
            if self._engine:
                space = self._engine.space
                aiming = isinstance(scene, EngineExperiment) and not scene.age
                if aiming or (space, space.roster_version) != (self._space, self._roster):
                    self.capture()
                # An experiment's outlines are of this very tick, so its sprites must be too.
                self.sync.draw(canvas, blend if isinstance(scene, Toybox) else 1)
            for picture in scene.pictures():
                if labels or not isinstance(picture, Banner):
                    _draw_picture(canvas, picture)
            overlay = scene.overlay()
            figures: list[Figure] = [f for f in overlay if not isinstance(f, LabelFigure)]
            figures += [_legible(f) for f in overlay if labels and isinstance(f, LabelFigure)]
            draw_figures(canvas, map(_flipped, figures) if scene.y_down else figures)

    def draw_grip(self, canvas: Canvas, box: Rect) -> None:
        """Brackets round whatever the directions would move."""
        origin, zoom = self.placing(box)
        grip = self._upright(self.scene.handle_bounds(self.scene.active)).inset(
            -_BRACKET_GAP / zoom
        )
        arm = _BRACKET / zoom
        with canvas.zoomed(origin, zoom, clip=box):
            for x, dx in ((grip.left, arm), (grip.right, -arm)):
                for y, dy in ((grip.bottom, arm), (grip.top, -arm)):
                    canvas.line([(x + dx, y), (x, y), (x, y + dy)], palette.CREAM)


@remembered
def _draw_grid(canvas: Canvas, box: Rect, origin: Point, zoom: float) -> None:
    gap = next((s * zoom for s in _GRID_STEPS if s * zoom >= _FINEST_GRID), _FINEST_GRID)
    left, bottom = (origin[0] - box.left) % gap, (origin[1] - box.bottom) % gap
    for n in range(ceil((box.width - left) / gap)):
        canvas.rect(Rect(box.left + left + n * gap, box.bottom, 1, box.height), _GRID)
    for n in range(ceil((box.height - bottom) / gap)):
        canvas.rect(Rect(box.left, box.bottom + bottom + n * gap, box.width, 1), _GRID)


def _draw_picture(canvas: Canvas, picture: Artwork) -> None:
    match picture:
        case Picture(name, centre, scale, opacity):
            canvas.picture(name, centre, scale, tint=palette.faded(UNTINTED, opacity))
        case Patch(corners, role, opacity):
            canvas.polygon(corners, palette.faded(COLOURS[role], opacity))
        case Banner(text, centre, role):
            canvas.label(text, centre, COLOURS[role], _BANNER_SIZE / canvas.scale)
        case Cells(mask, (x, y), role, size, opacity) if any(mask.rows):
            centre = (x + mask.width * size / 2, y + mask.height * size / 2)
            tint = palette.faded(COLOURS[role], opacity)
            canvas.picture(_mask_image(mask), centre, size, tint=tint)
