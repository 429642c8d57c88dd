"""Progress to floor 100, as a map of the shaft with a pin for each hero."""

from functools import cache

from PIL import Image

from down100.rules import tuning
from down100.rules.quest import Medal
from down100.rules.world import Down100World
from down100.variants.adventure import medals_for
from down100.view.characters import CHARACTERS, LineUp
from down100.view.ghost import Ghost, spectre
from down100.view.themes import Theme, theme_on
from resources import palette, sheets
from shared.draw.canvas import UNTINTED, Canvas
from shared.geometry import Point, Rect
from shared.i18n import _
from shared.ui import widgets

_STRATA = tuning.GOAL_FLOOR // tuning.FLOORS_PER_ZONE
_STRATUM = 94  # px tall
_MAP_WIDTH, _BORE = 72, 28  # px
_UNREACHED = (105, 100, 130, 255)
_DUE, _NOT_WON = (170, 165, 185, 255), (24, 22, 44, 255)


@cache
def _strata(themes: tuple[Theme, ...]) -> Image.Image:
    """Each theme's rock, one above the other, at half the size that it is drawn."""
    height = _STRATUM // 2
    rock = Image.new("RGB", (_MAP_WIDTH // 2, height * len(themes)))
    for index, theme in enumerate(themes):
        tile = sheets.picture(f"down100/{theme.id}_wall")
        for left in range(0, rock.width, tile.width):
            rock.paste(tile, (left, index * height))
    return rock


def draw_gauge(
    canvas: Canvas,
    box: Rect,
    world: Down100World,
    line_up: LineUp,
    best: int | None,
    ghost: Ghost | None,
) -> None:
    """In endless play it shows the hundred floors that the heroes are in."""
    widgets.panel(canvas, box)
    first = world.floor // tuning.GOAL_FLOOR * tuning.GOAL_FLOOR if world.is_endless else 0
    themes = tuple(theme_on(first + n * tuning.FLOORS_PER_ZONE) for n in range(_STRATA + 1))
    chart = Rect(box.left + 16, box.top - 26 - _STRATA * _STRATUM, _MAP_WIDTH, _STRATA * _STRATUM)
    middle = chart.centre[0]

    def height_of(floor: float) -> float:
        return chart.top - chart.height * (floor - first) / tuning.GOAL_FLOOR

    depth = 1 + world.scroll / world.course.floor_height
    here = max(chart.bottom, height_of(depth))
    widgets.frame(canvas, chart.inset(-2), palette.INK)
    for part, tint in (
        (Rect(chart.left, chart.bottom, chart.width, here - chart.bottom), _UNREACHED),
        (Rect(chart.left, here, chart.width, chart.top - here), UNTINTED),
    ):
        slid = (0, chart.bottom - part.bottom)
        canvas.tiled(_strata(themes[:-1]), part, 2, offset=slid, tint=tint)
    canvas.rect(Rect.around(*chart.centre, _BORE, chart.height), palette.INK)
    canvas.rect(Rect(middle - 1, here, 2, chart.top - here), palette.SAND)
    canvas.picture("down100/trophy", (middle, chart.bottom - 42), 2)

    for index, theme in enumerate(themes):
        floor = first + index * tuning.FLOORS_PER_ZONE
        line = Rect(chart.right + 2, height_of(floor) - 1, box.right - chart.right - 16, 2)
        canvas.rect(line, palette.SLATE)
        reached, current = world.floor >= floor, 0 <= world.floor - floor < tuning.FLOORS_PER_ZONE
        words = Rect(line.left + 10, line.bottom - 32, line.width - 4, 26)
        canvas.text(str(max(1, floor)), words, palette.WHITE if reached else palette.ASH)
        colour = theme.accent if current else palette.MIST if reached else palette.ASH
        canvas.text(_(theme.name), words.moved(0, -26), colour)
        if world.quest and index < _STRATA:
            _draw_medals(canvas, (line.right - 60, words.centre[1]), world, index)

    if best is not None and first < best <= first + tuning.GOAL_FLOOR:
        canvas.rect(Rect(chart.left, height_of(best) - 1, chart.width, 2), palette.GOLD)
        canvas.picture("down100/best_flag", (chart.right - 8, height_of(best) + 7), 2)
    if ghost and first < ghost.floor <= first + tuning.GOAL_FLOOR:
        canvas.picture(spectre(CHARACTERS[0].picture("pin")), (middle, height_of(ghost.floor)), 2)
    pinned = [hero for hero in world.heroes if hero.alive] or world.heroes
    for place, hero in enumerate(pinned):
        x = middle + 20 * (place - (len(pinned) - 1) / 2)
        canvas.picture(line_up[hero.seat].picture("pin"), (x, here), 3 if len(pinned) == 1 else 2)


def _draw_medals(canvas: Canvas, first: Point, world: Down100World, zone: int) -> None:
    """Those won in this run, and faintly those that getting through now would bring."""
    assert world.quest
    due = medals_for(world.quest) if zone == world.zone else []
    for place, medal in enumerate(Medal):
        if (zone, medal) in world.quest.medals:
            tint = UNTINTED
        else:
            tint = _DUE if medal in due else _NOT_WON
        canvas.picture(f"down100/medal_{medal}", (first[0] + 24 * place, first[1]), tint=tint)
