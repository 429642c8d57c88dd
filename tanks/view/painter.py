"""Paints terrain as whole pictures, with the edges, shores and shadows that tiles alone lack.

Arrays here are indexed [row, column] from the top left, and a pixel is one 32-bit RGBA number.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from resources import palette
from resources.sheets import picture
from shared.commands import Direction
from tanks.rules.tuning import CELL, CHIP
from tanks.stages.stage import (
    ARENA,
    BRICK,
    EMPTY,
    ESCORT,
    FACTORIES,
    ICE,
    STEEL,
    TREES,
    WATER,
    Cell,
    Stage,
)

WATER_FRAMES = 4
TREE_LOOKS, BUSH_LOOKS = 3, 2
SOILS = ("ground_meadow", "ground", "ground_earth")
_FACELESS = ("factory", "citadel")  # drawn alike whichever way they face

Chips = NDArray[np.uint8]
"""A terrain letter for every chip: two to a cell, each way."""
Pixels = NDArray[np.uint32]
Mask = NDArray[np.bool_]


def chips_of(rows: Sequence[str], broken: Iterable[tuple[Cell, int]] = ()) -> Chips:
    """`rows` and `broken` are as in `Stage.rows` and `Stage.chips`."""
    cells = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    chips = cells.repeat(2, 0).repeat(2, 1)
    for (column, row), mask in broken:
        for bit in range(4):
            if not mask >> bit & 1:
                chips[2 * row + bit // 2, 2 * column + bit % 2] = ord(EMPTY)
    return chips


def chips_of_blocks(blocks: Sequence[str]) -> Chips:
    """Chips from rows that have one letter for each square of a tank's size."""
    return chips_of(blocks).repeat(2, 0).repeat(2, 1)


@dataclass
class _Painting:
    floor: Pixels
    """What walls cannot change."""
    pixels: Pixels
    chips: Chips
    """The chips that `pixels` show."""


class Painter:
    """Paints one stage as it is shot away, each time only where it has changed."""

    def __init__(self, chips: Chips, soil: str = SOILS[0]) -> None:
        self._chips, self._soil = chips, soil
        self._was_brick = _where(chips, BRICK)
        self._paintings: dict[int, _Painting] = {}

    def fell_trees(self, chips: Chips) -> bool:
        """Whether `chips` has other trees than were painted, whose shadows are then redone."""
        if np.array_equal(chips == ord(TREES), self._chips == ord(TREES)):
            return False
        self._chips, self._paintings = chips, {}
        return True

    def ground(self, chips: Chips, water_frame: int = 0) -> Image.Image:
        """Everything that lies under the tanks, with rubble where brick has been."""
        if water_frame not in self._paintings:
            floor = _floor(self._chips, self._soil, water_frame)
            self._paintings[water_frame] = _Painting(floor, floor.copy(), np.zeros_like(chips))
        painting = self._paintings[water_frame]
        rows, columns = np.nonzero(chips != painting.chips)
        if rows.size:
            painting.chips = chips
            self._repaint(painting, _span(rows), _span(columns))
        return _image(painting.pixels)

    def _repaint(self, painting: _Painting, rows: slice, columns: slice) -> None:
        """Repaints those chips. Shadows and edges reach under a chip, so it looks one farther."""
        seen = _wider(rows), _wider(columns)
        chips, window = painting.chips[seen], _in_pixels(*seen)
        pixels, shape = painting.floor[window].copy(), painting.floor.shape
        brick, steel = _where(chips, BRICK), _where(chips, STEEL)
        walls = brick | steel
        _lay(pixels, _tiled("rubble", shape)[window], self._was_brick[window] & ~walls)
        _shade(pixels, _moved(walls, 1) | _moved(walls, 2))
        _lay(pixels, _tiled("brick_wall", shape)[window], brick)
        _lay(pixels, _tiled("steel", shape)[window], steel)
        _recolour(pixels, _rim(brick, 1), {palette.CLAY: palette.SAND, palette.RUST: palette.CLAY})
        _recolour(pixels, _rim(brick, -1), {palette.CLAY: palette.RUST, palette.SAND: palette.CLAY})
        down, across = rows.start - seen[0].start, columns.start - seen[1].start
        kept = painting.pixels[_in_pixels(rows, columns)]
        kept[:] = pixels[down * CHIP :, across * CHIP :][: kept.shape[0], : kept.shape[1]]


def _span(changed: NDArray[np.intp]) -> slice:
    """The range of changed chips, with the neighbours whose edges and shadows depend on them."""
    return _wider(slice(int(changed.min()), int(changed.max()) + 1))


def _wider(span: slice) -> slice:
    return slice(max(span.start - 1, 0), span.stop + 1)


def _in_pixels(rows: slice, columns: slice) -> tuple[slice, slice]:
    down, across = (slice(span.start * CHIP, span.stop * CHIP) for span in (rows, columns))
    return down, across


def crowns(chips: Chips) -> Iterator[tuple[str, int, int]]:
    """The trees, as pictures and centres: one on each whole block, a bush on each odd cell."""
    left = chips[::2, ::2] == ord(TREES)
    for row, column in np.argwhere(left).tolist():
        if left[row, column]:
            size = 2 if left[row : row + 2, column : column + 2].sum() == 4 else 1
            left[row : row + size, column : column + size] = False
            scatter = (row * 31 + column * 17 + row * column) // 2
            name = f"tree_{scatter % TREE_LOOKS}" if size == 2 else f"bush_{scatter % BUSH_LOOKS}"
            yield f"tanks/{name}", (2 * column + size) * CHIP, (2 * row + size) * CHIP


def landscape(chips: Chips, soil: str = SOILS[0]) -> Image.Image:
    """The ground with its trees on it."""
    image = Painter(chips, soil).ground(chips)
    for name, x, y in crowns(chips):
        crown = picture(name)
        image.paste(crown, (x - crown.width // 2, y - crown.height // 2), crown)
    return image


class Poster(NamedTuple):
    """A small scene, staged from the game's own pictures."""

    soil: str
    blocks: tuple[str, ...]
    things: tuple[tuple[str, int, int], ...]
    """Pictures and their centres, in px from the top left."""


@cache
def poster_picture(poster: Poster) -> Image.Image:
    image = landscape(chips_of_blocks(poster.blocks), poster.soil)
    for name, x, y in poster.things:
        thing = picture(f"tanks/{name}")
        image.paste(thing, (x - thing.width // 2, y - thing.height // 2), thing)
    return image


def stage_picture(stage: Stage, soil: str = SOILS[0]) -> Image.Image:
    """The whole stage with its bases and what its goal adds, one pixel to a field pixel."""
    image = landscape(chips_of(stage.rows, stage.chips), soil)
    for name, (column, row), cells in _furniture(stage):
        thing = picture(f"tanks/{name}")
        margin = (cells * CELL - thing.width) // 2, (cells * CELL - thing.height) // 2
        image.paste(thing, (column * CELL + margin[0], row * CELL + margin[1]), thing)
    return image


def _furniture(stage: Stage) -> Iterator[tuple[str, Cell, int]]:
    """Each thing's picture, its top-left cell, and its cells along a side."""
    goal = stage.playable_goal
    for team, base in enumerate(stage.bases):
        yield f"team_{team}_base_0" if goal == ARENA else "base_0", base, 2
    if goal == ARENA:
        yield from (("prize_spot", point, 2) for point in stage.prize_points)
    if goal == ESCORT:
        road = [(column, -row) for column, row in stage.route]
        yield from ((f"road_{way}", (x, -y), 2) for (x, y), way in waymarks(road, 2))
        yield "exit", stage.route[-1], 2
    for point, cells in stage.fixtures:
        kind = {ESCORT: "truck", FACTORIES: "factory"}.get(goal, stage.boss)
        yield portrait(kind), point, cells


def portrait(kind: str, facing: str = Direction.DOWN, frame: int = 0) -> str:
    """The name in the sheet of any tank but a player's."""
    if kind in _FACELESS:
        return f"{kind}_{frame}"
    return f"{kind}_{facing}_{0 if kind == 'turret' else frame}"


def waymarks(
    route: Sequence[tuple[int, int]], pitch: int
) -> Iterator[tuple[tuple[int, int], Direction]]:
    """Places along a route, y up, and the way on from each. They stay put as its start moves."""
    for (x, y), (to_x, to_y) in pairwise(route):
        way = Direction.RIGHT if to_x > x else Direction.LEFT
        for back in range(pitch, abs(to_x - x) + 1, pitch):
            yield (to_x - way.dx * back, y), way
        way = Direction.UP if to_y > y else Direction.DOWN
        for back in range(pitch, abs(to_y - y) + 1, pitch):
            yield (to_x, to_y - way.dy * back), way


@lru_cache(maxsize=128)
def thumbnail(stage: Stage) -> Image.Image:
    """A map of the stage in flat colours, two pixels to a cell."""
    chips = chips_of(stage.rows, stage.chips)
    pixels = np.full(chips.shape, _packed(palette.NIGHT))
    for terrain, (light, body, shadow) in _MAP_COLOURS.items():
        mask = chips == ord(terrain)
        pixels[mask] = _packed(body)
        pixels[_rim(mask, -1)] = _packed(shadow)
        pixels[mask & ~np.roll(mask, 1, 0)] = _packed(light)
    blobs = [(base, 2, palette.PINK) for base in stage.bases]
    blobs += [(point, cells, palette.RED) for point, cells in stage.fixtures]
    for (column, row), cells, colour in blobs:
        blob = pixels[2 * row : 2 * (row + cells), 2 * column : 2 * (column + cells)]
        blob[1:-1] = blob[:, 1:-1] = _packed(colour)
    return _image(pixels)


_MAP_COLOURS = {
    BRICK: (palette.SAND, palette.CLAY, palette.RUST),
    STEEL: (palette.WHITE, palette.ASH, palette.STONE),
    WATER: (palette.NAVY, palette.BLUE, palette.BLUE),
    TREES: (palette.GREEN, palette.MOSS, palette.PINE),
    ICE: (palette.WHITE, palette.ICE, palette.SKY),
}
_SHADOWS = {
    palette.NIGHT: palette.INK,
    palette.DUSK: palette.NIGHT,
    palette.SLATE: palette.DUSK,
    palette.PINE: palette.NIGHT,
    palette.MOSS: palette.PINE,
    palette.UMBER: palette.NIGHT,
    palette.RUST: palette.UMBER,
    palette.BLUE: palette.NAVY,
    palette.SKY: palette.BLUE,
    palette.ICE: palette.SKY,
    palette.MIST: palette.ASH,
    palette.ASH: palette.STONE,
}


def _floor(chips: Chips, soil: str, water_frame: int) -> Pixels:
    water, ice, trees = (_where(chips, terrain) for terrain in (WATER, ICE, TREES))
    water, ice = _rounded(_rounded(water)), _rounded(ice)
    pixels = _tiled(soil, water.shape).copy()
    _lay(pixels, _tiled("ice", ice.shape), ice)
    pixels[_rim(ice, 1)] = _packed(palette.WHITE)
    pixels[_rim(ice, -1)] = _packed(palette.STONE)
    _lay(pixels, _tiled(f"waves_{water_frame}", water.shape), water)
    # Water lies low, so its far bank casts a shadow and its near bank catches the light.
    _shade(pixels, _rim(water, 3) | _rim(water, 1))
    pixels[_rim(water, 1)] = _packed(palette.INK)
    pixels[_rim(water, -1)] = _packed(palette.SKY)
    _shade(pixels, trees | _moved(trees, 2))
    return pixels


def _rounded(mask: Mask) -> Mask:
    """The mask without the pixel at each outer corner."""
    wide = np.pad(mask, 1, "edge")
    across, up = wide[1:-1, :-2] & wide[1:-1, 2:], wide[:-2, 1:-1] & wide[2:, 1:-1]
    return mask & (across | up)


def _where(chips: Chips, terrain: str) -> Mask:
    mask: Mask = (chips == ord(terrain)).repeat(CHIP, 1).repeat(CHIP, 0)
    return mask


def _moved(mask: Mask, by: int) -> Mask:
    """The mask shifted away from the light: down and to the right."""
    moved = np.zeros_like(mask)
    moved[by:, by:] = mask[:-by, :-by]
    return moved


def _rim(mask: Mask, depth: int) -> Mask:
    """The top and left edges of each shape, or with a negative depth the bottom and right."""
    if depth < 0:
        return _rim(mask[::-1, ::-1], -depth)[::-1, ::-1]
    inside = mask.copy()
    inside[depth:] &= mask[:-depth]
    inside[:, depth:] &= mask[:, :-depth]
    return mask & ~inside


@cache
def _tiled(name: str, shape: tuple[int, int]) -> Pixels:
    tile = np.asarray(picture(f"tanks/{name}")).view(np.uint32)[..., 0]
    repeats = [-(-wanted // has) for wanted, has in zip(shape, tile.shape, strict=True)]
    return np.ascontiguousarray(np.tile(tile, repeats)[: shape[0], : shape[1]])


@cache
def _packed(colour: palette.Colour) -> np.uint32:
    return np.uint32(np.array(colour, np.uint8).view(np.uint32)[0])


def _lay(pixels: Pixels, tiles: Pixels, mask: Mask) -> None:
    np.copyto(pixels, tiles, where=mask & (tiles != 0))


def _recolour(pixels: Pixels, mask: Mask, swaps: dict[palette.Colour, palette.Colour]) -> None:
    before = pixels[mask]
    after = before.copy()
    for old, new in swaps.items():
        after[before == _packed(old)] = _packed(new)
    pixels[mask] = after


def _shade(pixels: Pixels, mask: Mask) -> None:
    _recolour(pixels, mask, _SHADOWS)


def _image(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGBA", (pixels.shape[1], pixels.shape[0]), pixels.tobytes())
