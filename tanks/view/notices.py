"""Words over the field: the banner, Survival's offers, and how to borrow a life.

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
from shared.world import TICK_RATE, Event, Status
from tanks.rules.state import Offer, Waves
from tanks.rules.upgrades import UPGRADES
from tanks.rules.world import TankWorld
from tanks.view import looks

OPENING_TICKS = 12
PASSING_TICKS = 90
AFTER_A_BOSS = 40  # ticks before the end; until then a banner would hide its explosion
CARD_HEIGHT = 124  # px
SHADE = palette.faded(palette.INK, 0.8)


class Banner(NamedTuple):
    words: str
    colour: Colour


def final_banner(world: TankWorld, hud: Hud) -> Banner | None:
    state = world.state
    if state.match:
        return None if world.status is Status.PLAYING else Banner(verdict(world, hud), palette.GOLD)
    if world.status is Status.LOST:
        return Banner(looks.cause_of_loss(world), palette.RED)
    if state.won_at is None or (world.stage.boss and world.ticks_left(state.won_at) > AFTER_A_BOSS):
        return None
    return Banner(_("Stage clear!"), palette.GOLD)


def passing_banner(event: Event) -> Banner | None:
    match event.type:
        case "wave":
            return Banner(_("Wave {number}").format(number=event.amount), palette.GOLD)
        case "sudden_death":
            return Banner(_("Sudden death!"), palette.CORAL)
    return None


def verdict(world: TankWorld, hud: Hud) -> str:
    """Who won the match."""
    if not (winners := world.winners()):
        return _("A draw")
    name, team = hud.name_of(winners[0]), _(looks.TEAM_NAMES[winners[0] % 2])
    return _("{name} wins!").format(name=team if looks.in_teams(world) else name)


def draw_banner(canvas: Canvas, field: Rect, banner: Banner, opened: float) -> None:
    strip = Rect.around(field.centre[0], field.height * 0.62, field.width, 78 * opened)
    canvas.rect(strip, SHADE)
    for edge in (strip.bottom, strip.top - 3):
        canvas.rect(Rect(0, edge, strip.width, 3), palette.faded(banner.colour, opened))
    if opened == 1:
        size = next((n for n in (5, 4, 3) if typeset.width(banner.words, n) < field.width), 2)
        canvas.label(banner.words, strip.centre, banner.colour, size)


def draw_caption(canvas: Canvas, field: Rect, words: str, at: Point, colour: Colour) -> None:
    """On a plate, or it is lost on ice, and moved in from the field's edges."""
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
        draw_caption(canvas, field, words, at, looks.SEAT_COLOURS[seat])


def draw_offers(canvas: Canvas, field: Rect, world: TankWorld, zoom: int, clock: int) -> None:
    """A card for each pad, in the same order from the left, at the far end of the field."""
    waves = world.state.waves
    if not (waves and waves.offers and waves.choosing):
        return
    offers = sorted(waves.offers, key=lambda offer: offer.x)
    pads_are_low = offers[0].y * zoom < field.height / 2
    board = Rect(0, (field.height - CARD_HEIGHT - 52) * pads_are_low, field.width, CARD_HEIGHT + 52)
    canvas.rect(board, palette.faded(palette.INK, 0.7))
    _draw_call(canvas, Rect(12, board.top - 44, board.width - 24, 40), world, waves)
    width = (board.width - 6) / len(offers)
    for place, offer in enumerate(offers):
        card = Rect(3 + place * width, board.bottom + 6, width, CARD_HEIGHT).inset(3, 0)
        _draw_card(canvas, card, offer)
        x, y = offer.x * zoom, offer.y * zoom
        canvas.picture("tanks/arrow_down", (x, y + 42 + 3 * (clock // 12 % 2)), zoom)
        title = _(UPGRADES[offer.upgrade].title)
        draw_caption(canvas, field, title, (x, y - 42), palette.MINT)
    for tank in world.battle.solid_players():
        if board.bottom - 24 < tank.y * zoom < board.top + 24:  # or the cards would hide it
            picture = looks.tank_picture(world, tank, flashing=False)
            canvas.picture(picture, (tank.x * zoom, tank.y * zoom), zoom)


def _draw_call(canvas: Canvas, line: Rect, world: TankWorld, waves: Waves) -> None:
    canvas.text(_("Drive onto an upgrade"), line, palette.GOLD, 3)
    seconds = -(-world.ticks_left(waves.until) // TICK_RATE)
    canvas.text(str(seconds), line, palette.WHITE, 3, align="right")
    if world.options.players > 1:
        for place, seat in enumerate(reversed(waves.choosing)):
            at = line.right - 66 - 32 * place, line.centre[1]
            canvas.picture(f"tanks/tag_{seat + 1}", at, 3)


def _draw_card(canvas: Canvas, card: Rect, offer: Offer) -> None:
    widgets.panel(canvas, card, palette.NIGHT, palette.TEAL)
    upgrade = UPGRADES[offer.upgrade]
    canvas.picture(f"tanks/upgrade_{offer.upgrade}", (card.left + 26, card.top - 25), 2)
    title = Rect(card.left + 48, card.top - 46, card.width - 52, 42)
    canvas.text(_(upgrade.title), title, palette.MINT)
    words = Rect(card.left + 10, card.bottom + 4, card.width - 16, card.height - 50)
    canvas.text(_(upgrade.pitch), words, palette.MIST, valign="top")
