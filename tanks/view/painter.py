"""Paints terrain as whole pictures, with the edges, shores and shadows that tiles alone lack.

It paints with the palette's numbers, a byte a pixel, so that a shadow is a look-up in a table.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise, product
from struct import iter_unpack
from typing import NamedTuple

from PIL import Image
from PIL.ImageChops import darker, difference, invert, lighter, offset, subtract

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

Chips = Image.Image
"""A terrain letter for every chip: two to a cell, each way."""
Pixels = Image.Image
"""A place in `_COLOURS` for every pixel."""
Mask = Image.Image
"""255 inside, and 0 outside."""
Box = tuple[int, int, int, int]  # left, top, right, bottom

_COLOURS = tuple(palette.LETTERS.values())  # The first is clear.
_PALETTE = b"".join(map(bytes, _COLOURS))


def lettered(rows: Sequence[str]) -> Chips:
    return Image.frombytes("L", (len(rows[0]), len(rows)), "".join(rows).encode())


def chips_of(rows: Sequence[str], broken: Iterable[tuple[Cell, int]] = ()) -> Chips:
    """`rows` and `broken` are as in `Stage.rows` and `Stage.chips`."""
    chips = _enlarged(lettered(rows), 2)
    for (column, row), mask in broken:
        for bit in range(4):
            if not mask >> bit & 1:
                chips.putpixel((2 * column + bit % 2, 2 * row + bit // 2), ord(EMPTY))
    return chips


def chips_of_blocks(blocks: Sequence[str]) -> Chips:
    """Chips from rows that have one letter for each square of a tank's size."""
    return _enlarged(lettered(blocks), 4)


@dataclass
class _Painting:
    floor: Pixels
    """What walls cannot change."""
    picture: Image.Image
    chips: Chips
    """The chips that the picture shows."""


class Painter:
    """Paints one stage as it is shot away, each time only where it has changed."""

    def __init__(self, chips: Chips, soil: str = SOILS[0]) -> None:
        self._chips, self._soil = chips, soil
        self._was_brick = _where(chips, BRICK)
        self._paintings: dict[int, _Painting] = {}

    def fell_trees(self, chips: Chips) -> bool:
        """Whether `chips` has other trees than were painted, whose shadows are then redone."""
        if len({each.tobytes().translate(_only(TREES)) for each in (chips, self._chips)}) == 1:
            return False
        self._chips, self._paintings = chips, {}
        return True

    def ground(self, chips: Chips, water_frame: int = 0) -> Image.Image:
        """Everything that lies under the tanks, with rubble where brick has been."""
        if water_frame not in self._paintings:
            floor = _floor(self._chips, self._soil, water_frame)
            blank, unpainted = Image.new("RGBA", floor.size), Image.new("L", chips.size)
            self._paintings[water_frame] = _Painting(floor, blank, unpainted)
        painting = self._paintings[water_frame]
        if changed := difference(chips, painting.chips).getbbox():
            box = _wider(changed, chips)
            patch = self._patch(painting.floor, chips, box)
            # Away from the water, one patch does for all its frames.
            dry = ord(WATER) not in self._chips.crop(box).tobytes()
            before = painting.chips.tobytes()
            alike = [each for each in self._paintings.values() if each.chips.tobytes() == before]
            for each in alike if dry else [painting]:
                each.picture.paste(patch, _in_pixels(box))
                each.chips = chips
        return painting.picture.copy()

    def _patch(self, floor: Pixels, all_chips: Chips, box: Box) -> Image.Image:
        """Paints those chips. Shadows and edges reach under a chip, so it looks one farther."""
        seen, size = _wider(box, all_chips), floor.size
        chips, window = all_chips.crop(seen), _in_pixels(seen)
        pixels = floor.crop(window)
        brick, steel = _where(chips, BRICK), _where(chips, STEEL)
        walls = lighter(brick, steel)
        rubble = subtract(self._was_brick.crop(window), walls)
        _lay(pixels, _tiled("rubble", size).crop(window), rubble)
        _recolour(pixels, lighter(_moved(walls, 1, 1), _moved(walls, 2, 2)), _SHADOWS)
        _lay(pixels, _tiled("brick_wall", size).crop(window), brick)
        _lay(pixels, _tiled("steel", size).crop(window), steel)
        _recolour(pixels, _rim(brick, 1), _LIT_BRICK)
        _recolour(pixels, _rim(brick, -1), _UNLIT_BRICK)
        left, top, right, bottom = _in_pixels(box)
        x, y = window[:2]
        pixels = pixels.crop((left - x, top - y, right - x, bottom - y))
        pixels.putpalette(_PALETTE, "RGBA")
        return pixels.convert("RGBA")


def _wider(box: Box, chips: Chips) -> Box:
    """With the neighbours whose edges and shadows depend on those chips."""
    (left, top, right, bottom), (width, height) = box, chips.size
    return max(left - 1, 0), max(top - 1, 0), min(right + 1, width), min(bottom + 1, height)


def _in_pixels(box: Box) -> Box:
    return box[0] * CHIP, box[1] * CHIP, box[2] * CHIP, box[3] * CHIP


def crowns(chips: Chips) -> Iterator[tuple[str, int, int]]:
    """The trees, as pictures and centres: one on each whole block, a bush on each odd cell."""
    letters, width = chips.tobytes(), chips.width
    cells = product(range(chips.height // 2), range(width // 2))
    left = {
        (row, column) for row, column in cells if letters[2 * (row * width + column)] == ord(TREES)
    }
    for row, column in sorted(left):
        if (row, column) in left:
            block = set(product((row, row + 1), (column, column + 1)))
            size = 2 if block <= left else 1
            left -= block if size == 2 else {(row, column)}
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
    image = Image.new("RGBA", chips.size, palette.NIGHT)
    for terrain, (light, body, shadow) in _MAP_COLOURS.items():
        mask = _where(chips, terrain, 1)
        image.paste(body, mask=mask)
        image.paste(shadow, mask=_rim(mask, -1))
        image.paste(light, mask=subtract(mask, offset(mask, 0, 1)))
    blobs = [(base, 2, palette.PINK) for base in stage.bases]
    blobs += [(point, cells, palette.RED) for point, cells in stage.fixtures]
    for (column, row), cells, colour in blobs:
        left, top, right, bottom = 2 * column, 2 * row, 2 * (column + cells), 2 * (row + cells)
        image.paste(colour, (left, top + 1, right, bottom - 1))
        image.paste(colour, (left + 1, top, right - 1, bottom))
    return image


def _swapping(swaps: dict[palette.Colour, palette.Colour]) -> bytes:
    """A table for `bytes.translate`, from the number of each colour to that of its swap."""
    return bytes.maketrans(*(bytes(map(_COLOURS.index, side)) for side in (swaps, swaps.values())))


_MAP_COLOURS = {
    BRICK: (palette.SAND, palette.CLAY, palette.RUST),
    STEEL: (palette.WHITE, palette.ASH, palette.STONE),
    WATER: (palette.NAVY, palette.BLUE, palette.BLUE),
    TREES: (palette.GREEN, palette.MOSS, palette.PINE),
    ICE: (palette.WHITE, palette.ICE, palette.SKY),
}
_LIT_BRICK = _swapping({palette.CLAY: palette.SAND, palette.RUST: palette.CLAY})
_UNLIT_BRICK = _swapping({palette.CLAY: palette.RUST, palette.SAND: palette.CLAY})
_SHADOWS = _swapping(
    {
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
)
_NOT_CLEAR = b"\0".ljust(256, b"\xff")


def _floor(chips: Chips, soil: str, water_frame: int) -> Pixels:
    water, ice, trees = (_where(chips, terrain) for terrain in (WATER, ICE, TREES))
    pixels = _tiled(soil, water.size).copy()
    if ice.getbbox():
        _lay(pixels, _tiled("ice", ice.size), ice := _rounded(ice))
        pixels.paste(_COLOURS.index(palette.WHITE), mask=_rim(ice, 1))
        pixels.paste(_COLOURS.index(palette.STONE), mask=_rim(ice, -1))
    if water.getbbox():
        water = _rounded(_rounded(water))
        _lay(pixels, _tiled(f"waves_{water_frame}", water.size), water)
        # Water lies low, so its far bank casts a shadow and its near bank catches the light.
        _recolour(pixels, _rim(water, 3), _SHADOWS)
        pixels.paste(_COLOURS.index(palette.INK), mask=_rim(water, 1))
        pixels.paste(_COLOURS.index(palette.SKY), mask=_rim(water, -1))
    _recolour(pixels, lighter(trees, _moved(trees, 2, 2)), _SHADOWS)
    return pixels


def _rounded(mask: Mask) -> Mask:
    """The mask without the pixel at each outer corner."""
    outside = invert(mask)
    across = lighter(_moved(outside, 1, 0), _moved(outside, -1, 0))
    up = lighter(_moved(outside, 0, 1), _moved(outside, 0, -1))
    return darker(mask, invert(darker(across, up)))


def _where(chips: Chips, terrain: str, scale: int = CHIP) -> Mask:
    return _enlarged(_looked_up(chips, _only(terrain)), scale)


def _only(terrain: str) -> bytes:
    """A table that turns chips into a mask."""
    return (bytes(ord(terrain)) + b"\xff").ljust(256, b"\0")


def _enlarged(image: Image.Image, times: int) -> Image.Image:
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


def _looked_up(image: Image.Image, table: bytes) -> Image.Image:
    """As `Image.point`, which spends longer on its table than on a few chips."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))


def _moved(mask: Mask, right: int, down: int) -> Mask:
    return mask.crop((-right, -down, mask.width - right, mask.height - down))


def _rim(mask: Mask, depth: int) -> Mask:
    """The top and left edges of each shape, or with a negative depth the bottom and right."""
    outside = invert(mask)
    return darker(mask, lighter(_moved(outside, depth, 0), _moved(outside, 0, depth)))


@cache
def _tiled(name: str, size: tuple[int, int]) -> Pixels:
    art = picture(f"tanks/{name}")
    tile, pixels = Image.new("L", art.size), Image.new("L", size)
    tile.putdata([_COLOURS.index(colour) for colour in iter_unpack("4B", art.tobytes())])
    for at in product(range(0, size[0], art.width), range(0, size[1], art.height)):
        pixels.paste(tile, at)
    return pixels


def _lay(pixels: Pixels, tiles: Pixels, mask: Mask) -> None:
    pixels.paste(tiles, mask=darker(mask, _looked_up(tiles, _NOT_CLEAR)))


def _recolour(pixels: Pixels, mask: Mask, table: bytes) -> None:
    pixels.paste(_looked_up(pixels, table), mask=mask)
