"""The stage as the editor shows it: under a grid, with its spawn points and the cursor."""

from functools import lru_cache
from math import floor

from resources import palette
from resources.palette import faded
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.text.i18n import language
from shared.ui import widgets
from tanks.editor.markers import PLAYERS, Marker, cells_of
from tanks.editor.strokes import Brush, Mirror, Stroke, Tool
from tanks.rules.tuning import CELL
from tanks.stages.checks import Oddity, oddities, open_lanes
from tanks.stages.stage import BRICK, EMPTY, ESCORT, ICE, SIZE, STEEL, TREES, WATER, Cell, Stage
from tanks.view.painter import portrait, stage_picture

ZOOM = 3
PITCH = CELL * ZOOM
FIELD = Rect(328, 68, SIZE * PITCH, SIZE * PITCH)

BRUSH_PICTURES: dict[Brush, str] = {
    BRICK: "tanks/brick",
    STEEL: "tanks/steel",
    WATER: "tanks/water_0",
    TREES: "tanks/trees",
    ICE: "tanks/ice",
    EMPTY: "editor/eraser",
    Marker.ENEMY: "tanks/basic_down_0",
    **{marker: f"tanks/player{marker.value + 1}_0_up_0" for marker in PLAYERS},
    Marker.BASE: "tanks/base_0",
    Marker.ROUTE: f"tanks/{portrait('truck')}",
    Marker.FACTORY: f"tanks/{portrait('factory')}",
    Marker.BOSS: "tanks/icon_skull",
    Marker.PRIZE: "tanks/prize_spot",
}

_picture_of = lru_cache(maxsize=2)(stage_picture)


def oddities_of(stage: Stage) -> list[Oddity]:
    """The stage's warnings. They are cached, since every frame asks."""
    return _oddities_in(stage, language())


@lru_cache(maxsize=2)
def _oddities_in(stage: Stage, _language: str) -> list[Oddity]:
    return [*oddities(stage), *open_lanes(stage)]


def cell_at(point: Point) -> Cell:
    """The cell under a point. It may be outside the field."""
    return floor((point[0] - FIELD.left) / PITCH), floor((FIELD.top - point[1]) / PITCH)


def box_of(cell: Cell, span: int = 2) -> Rect:
    side = span * PITCH
    return Rect(FIELD.left + cell[0] * PITCH, FIELD.top - cell[1] * PITCH - side, side, side)


def draw_board(canvas: Canvas, stage: Stage, tool: Tool) -> None:
    widgets.frame(canvas, FIELD.inset(-4), palette.INK, 4)
    canvas.picture(_picture_of(stage), FIELD.centre, ZOOM)
    _draw_grid(canvas, tool)
    for cell in {cell for oddity in oddities_of(stage) for cell in oddity.lanes}:
        canvas.rect(box_of(cell, 1), faded(palette.RED, 0.22))
    markers = [Marker.ENEMY] * len(stage.used_enemy_points) + [*PLAYERS]
    for marker, point in zip(markers, stage.spawn_points, strict=False):
        canvas.picture(BRUSH_PICTURES[marker], box_of(point).centre, ZOOM)
    route = stage.route if stage.goal == ESCORT else ()
    for turn, point in (*enumerate(stage.used_enemy_points, 1), *enumerate(route, 1)):
        box = box_of(point)
        badge = Rect(box.right - 26, box.bottom, 26, 22)
        widgets.plate(canvas, badge, palette.INK)
        canvas.label(str(turn), badge.centre, palette.GOLD if point in route else palette.WHITE)
    for point in {point for oddity in oddities_of(stage) for point in oddity.points}:
        box = box_of(point)
        canvas.outline(box, palette.RED, 3)
        canvas.picture("tanks/icon_warning", (box.left + 12, box.top - 12), 2)


def draw_cursor(
    canvas: Canvas, stage: Stage, tool: Tool, cursor: Cell, stroke: Stroke | None
) -> None:
    span = cells_of(tool.brush, stage) if isinstance(tool.brush, Marker) else tool.span
    box = box_of((min(cursor[0], SIZE - span), min(cursor[1], SIZE - span)), span)
    if stroke and stroke.is_rectangle:
        start = box_of(stroke.start, tool.span)
        left, bottom = min(box.left, start.left), min(box.bottom, start.bottom)
        right, top = max(box.right, start.right), max(box.top, start.top)
        canvas.outline(Rect(left, bottom, right - left, top - bottom), palette.WHITE)
    elif not stroke:
        scale = ZOOM * tool.span / 2
        canvas.picture(
            BRUSH_PICTURES[tool.brush], box.centre, scale, tint=faded(palette.WHITE, 0.6)
        )
    own = tool.area(cursor, cursor)
    for cell in tool.mirrored(own) - own:
        canvas.rect(box_of(cell, 1), faded(palette.MINT, 0.35))
    canvas.outline(box.inset(-5), palette.INK, 7)
    canvas.outline(box.inset(-3), palette.GOLD, 3)


def _draw_grid(canvas: Canvas, tool: Tool) -> None:
    for line in range(tool.step, SIZE, tool.step):
        colour = faded(palette.WHITE, 0.05 if line % 2 else 0.11)
        canvas.rect(Rect(FIELD.left + line * PITCH - 1, FIELD.bottom, 2, FIELD.height), colour)
        canvas.rect(Rect(FIELD.left, FIELD.bottom + line * PITCH - 1, FIELD.width, 2), colour)
    x, y = FIELD.centre
    for along in range(6, SIZE * PITCH, PITCH):
        if tool.mirror is not Mirror.OFF:
            canvas.rect(Rect(x - 1, FIELD.bottom + along, 2, 12), palette.MINT)
        if tool.mirror is Mirror.CORNERS:
            canvas.rect(Rect(FIELD.left + along, y - 1, 12, 2), palette.MINT)
