"""Five ways to ask whether two pictures collide, from the roughest to the exact."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from PIL import Image

from resources import sheets
from shared.physics.shape_query import QueryShape
from shared.rules.geometry import (
    Circle,
    Mask,
    Pixel,
    Rect,
    circles_overlap,
    masks_overlap,
    rects_overlap,
)
from shared.rules.overlay import BoxFigure, CircleFigure, Figure, LineFigure, Role
from shared.text.i18n import N_

_HULL_INSET = 0.01  # px; the engine counts touching, and pixels side by side do not overlap


@dataclass(frozen=True)
class Cutout:
    """A picture and the shapes that may stand in for it, all from its bottom-left corner."""

    name: str
    scale: int
    mask: Mask
    box: Rect
    tight: Rect
    circle: Circle

    @cached_property
    def hull(self) -> QueryShape:
        sides = (_HULL_INSET, 1 - _HULL_INSET)
        return QueryShape(
            [(x + a, y + b) for x, y in self.mask.pixels() for a in sides for b in sides]
        )


@cache
def cutout(name: str, scale: int = 1, radius: int | None = None) -> Cutout:
    image = sheets.picture(name)
    image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    mask, box = Mask.of(image), Rect(0, 0, *image.size)
    tight = mask.bounds() or box
    if radius:
        circle = Circle(*box.centre, radius)
    else:
        circle = Circle(*tight.centre, (tight.width + tight.height) // 4)
    return Cutout(name, scale, mask, box, tight, circle)


def by_picture_box(a: Cutout, b: Cutout, offset: Pixel) -> bool:
    """The whole picture, clear margins and all."""
    return rects_overlap(a.box, b.box.moved(*offset))


def by_tight_box(a: Cutout, b: Cutout, offset: Pixel) -> bool:
    """The smallest rect round the solid pixels."""
    return rects_overlap(a.tight, b.tight.moved(*offset))


def by_circle(a: Cutout, b: Cutout, offset: Pixel) -> bool:
    moved = Circle(b.circle.x + offset[0], b.circle.y + offset[1], b.circle.radius)
    return circles_overlap(a.circle, moved)


def by_pixel_mask(a: Cutout, b: Cutout, offset: Pixel) -> bool:
    return masks_overlap(a.mask, b.mask, offset)


def by_engine(a: Cutout, b: Cutout, offset: Pixel) -> bool:
    """pymunk, given each picture's convex hull."""
    return a.hull.hits(b.hull, offset)


@dataclass(frozen=True)
class Method:
    label: str
    test: Callable[[Cutout, Cutout, Pixel], bool]

    def outline(self, shape: Cutout, corner: Pixel, role: Role) -> list[Figure]:
        """Outlines the shape that stands in for the picture. A pixel mask needs none."""
        x, y = corner
        if self.test is by_pixel_mask:
            return []
        if self.test is by_circle:
            circle = shape.circle
            return [CircleFigure((x + circle.x, y + circle.y), circle.radius, role)]
        if self.test is by_engine:
            corners = [(x + dx, y + dy) for dx, dy in shape.hull.corners()]
            return [LineFigure((*corners, corners[0]), role)]
        box = shape.box if self.test is by_picture_box else shape.tight
        return [BoxFigure(box.moved(x, y), role)]


PICTURE_BOX = Method(N_("Picture box"), by_picture_box)
TIGHT_BOX = Method(N_("Tight box"), by_tight_box)
CIRCLE = Method(N_("Circle"), by_circle)
PIXEL_MASK = Method(N_("Pixel mask"), by_pixel_mask)
ENGINE = Method(N_("Engine hull"), by_engine)
