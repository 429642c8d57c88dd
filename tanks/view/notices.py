"""Words over the field: banners, captions, and how to borrow a life.

They are laid out in screen pixels from the field's bottom left, and drawn from the world's state.
"""

from typing import NamedTuple

from resources import palette
from resources.palette import Colour
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import Status
from tanks.rules.world import TankWorld
from tanks.view import looks

OPENING_TICKS = 12
PASSING_TICKS = 90
AFTER_A_BOSS = 40  # ticks before the end; until then a banner would hide its explosion
SHADE = palette.faded(palette.INK, 0.8)


class Banner(NamedTuple):
    words: str
    colour: Colour


def final_banner(world: TankWorld) -> Banner | None:
    state = world.state
    if world.status is Status.LOST:
        return Banner(looks.cause_of_loss(world), palette.RED)
    if state.won_at is None or (world.stage.boss and world.ticks_left(state.won_at) > AFTER_A_BOSS):
        return None
    return Banner(_("Stage clear!"), palette.GOLD)


def draw_banner(canvas: Canvas, field: Rect, banner: Banner, opened: float) -> None:
    strip = Rect.around(field.centre[0], field.height * 0.62, field.width, 78 * opened)
    canvas.rect(strip, SHADE)
    for edge in (strip.bottom, strip.top - 3):
        canvas.rect(Rect(0, edge, strip.width, 3), palette.faded(banner.colour, opened))
    if opened == 1:
        size = next((n for n in (5, 4, 3) if typeset.width(banner.words, n) < field.width), 2)
        canvas.label(banner.words, strip.centre, banner.colour, size)


def draw_caption(canvas: Canvas, field: Rect, words: str, at: Point, colour: Colour) -> None:
    """A caption lies on a plate, so that it shows on ice, and keeps off the field's edges."""
    width = typeset.width(words) + 14
    x = min(max(at[0], width / 2), field.width - width / 2)
    y = min(max(at[1], 14), field.height - 14)
    widgets.plate(canvas, Rect.around(x, y, width, 28), SHADE)
    canvas.label(words, (x, y), colour)


def can_borrow(world: TankWorld, seat: int) -> bool:
    players = world.state.players
    if players[seat].lives or world.status is not Status.PLAYING:
        return False
    return any(other.lives > 1 for other in players) and world.battle.extras.borrow_lives


def draw_borrowing(canvas: Canvas, field: Rect, world: TankWorld, hud: Hud) -> None:
    seats = [seat for seat in range(world.options.players) if can_borrow(world, seat)]
    for line, seat in enumerate(seat for seat in seats if seat not in hud.bots):
        words = _("{name}: press fire to borrow a life").format(name=hud.name_of(seat))
        at = field.centre[0], field.height * 0.3 + 32 * line
        draw_caption(canvas, field, words, at, looks.SEAT_COLOURS[hud.colours[seat]])
