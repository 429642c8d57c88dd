"""The pictures of Versus's items and ghosts, for the field and for How to play."""

from math import sin

from down100.rules.heroes import HALF
from down100.rules.things import ThingKind
from down100.variants.versus.state import Item, Missile
from down100.view import fittings
from down100.view.characters import Character
from resources import palette
from resources.palette import Colour
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point, Rect
from shared.text.i18n import N_

ITEM_NAMES = {
    Item.GLOVE: N_("Glove"),
    Item.BOMB: N_("Bomb"),
    Item.SWAP: N_("Swap"),
    Item.QUAKE: N_("Quake"),
    Item.BUBBLE: N_("Bubble"),
    Item.LIFE: N_("Extra life"),
}
BLAST = tuple(f"down100/blast_{frame}" for frame in range(4))
_LANE_PITCH = 20  # px between a lane's arrows
_LAST_SECOND = 60  # ticks


def draw_item(canvas: Canvas, item: Item, at: Point, scale: float = 1) -> None:
    canvas.picture(f"down100/item_{item}", at, scale)


def draw_on_crate(canvas: Canvas, item: Item, at: Point, tick: int) -> None:
    draw_item(canvas, item, (at[0], at[1] + fittings.bob(tick)))


def draw_crate(canvas: Canvas, item: Item, at: Point, tick: int) -> None:
    fittings.draw_hovering(canvas, ThingKind.CRATE, at, tick)
    draw_on_crate(canvas, item, at, tick)


def draw_bubble(canvas: Canvas, at: Point, left: int) -> None:
    """The bubble flickers as it runs out."""
    faint = left < _LAST_SECOND and left // 6 % 2
    tint = palette.faded(UNTINTED, 0.35) if faint else UNTINTED
    canvas.picture(f"down100/bubble_{left // 10 % 2}", at, tint=tint)


def draw_stuck_bomb(canvas: Canvas, hero_at: Point, fuse: int) -> None:
    """The bomb counts the seconds, and throbs faster in the last."""
    x, y = hero_at[0], hero_at[1] + HALF + 9
    throb = fuse // (4 if fuse < _LAST_SECOND else 15) % 2
    tint = palette.CORAL if throb else UNTINTED
    canvas.picture("down100/item_bomb", (x, y), 1.5 + throb / 2, tint=tint)
    canvas.label(str(1 + fuse // _LAST_SECOND), (x, y - 3), palette.WHITE, 1.5)


def draw_glove(canvas: Canvas, at: Point, facing: int, reach: float) -> None:
    """A glove on a spring, `reach` px out from the hero at `at`."""
    x, y = at[0] + facing * HALF, at[1] - 4
    coils = [(x + facing * (reach - 14) * n / 8, y + 4 * (-1) ** n) for n in range(9)]
    canvas.line(coils, palette.MIST, 1.5)
    canvas.picture("down100/item_glove", (x + facing * (reach - 6), y), (2 * facing, 2))


def draw_ghost(canvas: Canvas, who: Character, at: Point, facing: int, tick: int) -> None:
    x, y = at[0], at[1] + round(2 * sin(tick / 9))
    tint = palette.faded(who.colour, 0.85)
    canvas.picture(f"down100/spook_{tick // 10 % 2}", (x, y), (facing, 1), tint=tint)
    canvas.picture(who.picture("pin"), (x - 12 * facing, y + 8))


def draw_missile(canvas: Canvas, missile: Missile, at: Point) -> None:
    canvas.picture(f"down100/missile_{missile}", at)


def draw_lane(canvas: Canvas, top: Point, foot: float, colour: Colour, tick: int) -> None:
    """Where a missile is about to fall: a beam in its ghost's colour, with arrows running down."""
    x, y = top[0], max(foot, top[1])
    canvas.rect(Rect(x - 10, foot, 20, y - foot), palette.faded(colour, 0.2))
    for height in range(round(y) - 2 * tick % _LANE_PITCH - 8, round(foot), -_LANE_PITCH):
        canvas.picture("down100/lane", (x, height), tint=colour)
