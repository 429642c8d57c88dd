"""Paints a theme's far wall once, with its haze and torchlight, so that a frame draws one layer."""

from functools import cache

from PIL import Image, ImageChops, ImageDraw

from down100.rules import tuning
from down100.view.themes import WALL_LOOP, Spot, Theme
from resources import sheets
from resources.palette import Colour

_SIZE = (tuning.FIELD_WIDTH, WALL_LOOP)
# The haze's opacity, out of 255. Platforms and heroes must stand out from the far wall.
_WALL_HAZE, _PROP_HAZE, _SIDE_HAZE = 150, 128, 92
_POOL = ((62, 10), (46, 22), (30, 38), (17, 58))  # a torch's rings: px of radius, light of 255


def _hazed(image: Image.Image, haze: Colour, amount: int) -> Image.Image:
    hazed = Image.blend(image, Image.new("RGBA", image.size, haze), amount / 255)
    hazed.putalpha(image.getchannel("A"))
    return hazed


def _corners(size: tuple[int, int], centre: Spot) -> list[tuple[int, int]]:
    """Where to paste, again above and below so that the wall repeats without a seam."""
    left, top = centre[0] - size[0] // 2, centre[1] - size[1] // 2
    return [(left, top + shift) for shift in (-WALL_LOOP, 0, WALL_LOOP)]


def _pool_of_light(colour: Colour) -> Image.Image:
    reach = _POOL[0][0]
    pool = Image.new("RGB", (2 * reach + 1, 2 * reach + 1))
    for radius, light in _POOL:
        fill = tuple(part * light // 255 for part in colour[:3])
        ImageDraw.Draw(pool).circle((reach, reach), radius, fill)
    return pool


@cache
def far_wall(theme: Theme) -> Image.Image:
    wall = Image.new("RGB", _SIZE)
    tile = _hazed(sheets.picture(f"down100/{theme.id}_far"), theme.haze, _WALL_HAZE).convert("RGB")
    for left in range(0, wall.width, tile.width):
        for top in range(0, wall.height, tile.height):
            wall.paste(tile, (left, top))
    for name, spots in theme.props.items():
        prop = _hazed(sheets.picture(f"down100/{theme.id}_{name}"), theme.haze, _PROP_HAZE)
        for spot in spots:
            for corner in _corners(prop.size, spot):
                wall.paste(prop, corner, prop)
    pool = _pool_of_light(theme.light)
    for x, y in theme.torches:
        for left, top in _corners(pool.size, (x, y - 5)):
            under = wall.crop((left, top, left + pool.width, top + pool.height))
            wall.paste(ImageChops.screen(under, pool), (left, top))
    return wall


@cache
def side_strips(theme: Theme) -> tuple[list[Image.Image], list[Image.Image]]:
    """What stands half-way back at the left and at the right: a solid strip, then a ragged one.

    Apart, the solid one needs no blending and no wall behind it, which software GL is glad of.
    """
    side = _hazed(sheets.picture(f"down100/{theme.id}_side"), theme.haze, _SIDE_HAZE)
    alpha = side.getchannel("A")
    solid = ImageChops.invert(alpha).getprojection()[0].index(1)
    ragged = alpha.getprojection()[0].index(0)
    left = [side.crop((a, 0, b, side.height)) for a, b in ((0, solid), (solid, ragged))]
    return left, [strip.transpose(Image.Transpose.FLIP_LEFT_RIGHT) for strip in left]
