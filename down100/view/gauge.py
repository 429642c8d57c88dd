"""Progress to floor 100, as a map of the shaft with a pin for each hero."""

from functools import cache

from PIL import Image

from down100.rules import tuning
from down100.rules.world import Down100World
from down100.view.characters import CHARACTERS, LineUp
from down100.view.ghost import Ghost, spectre
from down100.view.themes import Theme, theme_on
from resources import palette, sheets
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets

_STRATA = tuning.GOAL_FLOOR // tuning.FLOORS_PER_ZONE
STRATUM = 86  # px tall, so that the map ends above the replay viewer's buttons
_MAP_WIDTH, _BORE = 72, 28  # px
_UNREACHED = (105, 100, 130, 255)


@cache
def _strata(themes: tuple[Theme, ...]) -> Image.Image:
    """Each theme's rock, one above the other, at half the size that it is drawn."""
    height = STRATUM // 2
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
) -> Rect:
    """Shows the hundred floors that the heroes are in. Returns the box of the zones' names."""
    widgets.panel(canvas, box)
    first = world.floor // tuning.GOAL_FLOOR * tuning.GOAL_FLOOR if world.state.endless else 0
    themes = tuple(theme_on(first + n * tuning.FLOORS_PER_ZONE) for n in range(_STRATA + 1))
    chart = Rect(box.left + 16, box.top - 26 - _STRATA * STRATUM, _MAP_WIDTH, _STRATA * STRATUM)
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

    legend = Rect(chart.right + 2, chart.bottom, box.right - chart.right - 16, chart.height)
    names = tuple(_(theme.name) for theme in themes)
    _draw_legend(canvas, legend, names, first, world.floor)

    if best is not None and first < best <= first + tuning.GOAL_FLOOR:
        canvas.rect(Rect(chart.left, height_of(best) - 1, chart.width, 2), palette.GOLD)
        canvas.picture("down100/best_flag", (chart.right - 8, height_of(best) + 7), 2)
    if ghost and first < ghost.floor <= first + tuning.GOAL_FLOOR:
        canvas.picture(spectre(CHARACTERS[0].picture("pin")), (middle, height_of(ghost.floor)), 2)
    pinned = [hero for hero in world.heroes if hero.alive] or world.heroes
    for place, hero in enumerate(pinned):
        x = middle + 20 * (place - (len(pinned) - 1) / 2)
        canvas.picture(line_up[hero.seat].picture("pin"), (x, here), 3 if len(pinned) == 1 else 2)
    return legend


@remembered
def _draw_legend(canvas: Canvas, box: Rect, names: tuple[str, ...], first: int, now: int) -> None:
    """Each zone's name and first floor, counted from `first`. The heroes are on floor `now`."""
    for index, name in enumerate(names):
        floor = first + index * tuning.FLOORS_PER_ZONE
        line = Rect(box.left, box.top - index * STRATUM - 1, box.width, 2)
        canvas.rect(line, palette.SLATE)
        reached, current = now >= floor, 0 <= now - floor < tuning.FLOORS_PER_ZONE
        words = Rect(line.left + 10, line.bottom - 32, line.width - 4, 26)
        canvas.text(str(max(1, floor)), words, palette.WHITE if reached else palette.ASH)
        colour = theme_on(floor).accent if current else palette.MIST if reached else palette.ASH
        canvas.text(name, words.moved(0, -26), colour)
