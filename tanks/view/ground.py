"""The terrain on screen: one picture, painted again only when something in it changes."""

from functools import lru_cache

from PIL import Image

from shared.draw.canvas import Canvas, remembered
from shared.rules.geometry import Point
from tanks.rules import terrain, tuning
from tanks.rules.deployment import lay_terrain
from tanks.rules.terrain import Terrain
from tanks.rules.world import TankWorld
from tanks.stages import stage
from tanks.view import painter
from tanks.view.variant_view import view_of

WATER_FRAME_TICKS = 16
WALL_BLINK_TICKS = 16
WALL_WARNING_TICKS = 192  # before the steel turns back to brick

Trees = tuple[tuple[str, Point], ...]
"""Each one's picture and place. They lie over the tanks."""


def _chips_in_cell(code: int) -> str:
    if code in terrain.BRICKS:
        return "".join(stage.BRICK if code >> bit & 1 else stage.EMPTY for bit in range(4))
    return terrain.LETTERS[code] * 4


# By a cell's code: its two upper chips, and its two lower.
_HALVES = [
    [_chips_in_cell(code)[at : at + 2] for code in range(len(terrain.LETTERS))] for at in (0, 2)
]


@lru_cache(maxsize=256)
def _chip_rows(cells: bytes) -> list[str]:
    return [cells.decode().translate(half) for half in _HALVES]


def chips_in(ground: Terrain) -> painter.Chips:
    cells, stride = ground.cells, ground.stride
    starts = range(len(cells) - 2 * stride, 0, -stride)
    return painter.lettered(
        [row for at in starts for row in _chip_rows(cells[at + 1 : at + stride - 1])]
    )


def _trees(chips: painter.Chips) -> Trees:
    height = chips.height * tuning.CHIP
    return tuple((name, (x, height - y)) for name, x, y in painter.crowns(chips))


@remembered
def draw_trees(canvas: Canvas, trees: Trees) -> None:
    for crown, centre in trees:
        canvas.picture(crown, centre)


class Ground:
    """The picture of one stage's terrain."""

    def __init__(self, world: TankWorld) -> None:
        self._stage = (world.stage, world.stage_number, world.variant.id)
        chips = chips_in(lay_terrain(world.stage))
        self._painter = painter.Painter(chips, view_of(world.variant).soil(world.stage_number))
        self._water_frames = painter.WATER_FRAMES if ord(stage.WATER) in chips.tobytes() else 1
        self._cells = b""
        self._pictures: dict[tuple[int, bool], Image.Image] = {}
        self.trees = _trees(chips)

    def suits(self, world: TankWorld) -> bool:
        return self._stage == (world.stage, world.stage_number, world.variant.id)

    def picture(self, world: TankWorld, clock: int, *, flashing: bool) -> Image.Image:
        ground, steel_left = world.terrain, world.ticks_left(world.state.shovel_until)
        if ground.cells != self._cells:
            self._cells, self._pictures = ground.cells, {}
            if self._painter.fell_trees(chips := chips_in(ground)):
                self.trees = _trees(chips)
        running_out = flashing and 0 < steel_left <= WALL_WARNING_TICKS
        blinked = running_out and steel_left // WALL_BLINK_TICKS % 2 == 1
        frame = clock // WATER_FRAME_TICKS % self._water_frames
        if (frame, blinked) not in self._pictures:
            if blinked:
                steel = [cell for cell in ground.base_wall() if ground.cells[cell] == terrain.STEEL]
                ground = ground.changed(dict.fromkeys(steel, terrain.BRICK))
            self._pictures[frame, blinked] = self._painter.ground(chips_in(ground), frame)
        return self._pictures[frame, blinked]
