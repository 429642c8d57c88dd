"""Survival's panel of upgrades, and its cards for the offers."""

from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.world import TICK_RATE
from tanks.rules.world import TankWorld
from tanks.variants.survival.state import Pad, Waves, state_of
from tanks.variants.survival.tuning import UPGRADES
from tanks.view import looks
from tanks.view.console import line
from tanks.view.goal_panel import draw_title, tray_of
from tanks.view.notices import draw_caption

CARD_HEIGHT = 124  # px


def draw_builds(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    """Each player's upgrades, with a pip for each level."""
    draw_title(canvas, box, _("Enemies left"), str(world.enemies_left))
    tray, players = tray_of(box).inset(6), state_of(world.battle).players
    if not any(player.upgrades for player in players):
        offered = state_of(world.battle).waves.offers
        words = "" if offered else _("Clear the wave to choose an upgrade.")
        canvas.text(words, tray.inset(6), palette.ASH, align="centre")
        return
    height, indent = tray.height / len(players), 24 * (len(players) > 1)
    for seat, player in enumerate(players):
        row = line(tray, seat * height, height, indent)
        if indent:
            canvas.picture(f"tanks/tag_{seat + 1}", (tray.left + 10, row.top - 18), 2)
        zoom = next((n for n in (3, 2) if _room_for(row, n) >= len(player.upgrades)), 1)
        across, down = _pitch(zoom)
        for place, (upgrade, level) in enumerate(player.upgrades.items()):
            below, along = divmod(place, int(row.width // across))
            x, y = row.left + (along + 0.5) * across, row.top - below * down - 8 * zoom
            canvas.picture(f"tanks/upgrade_{upgrade}", (x, y), zoom)
            if level > 1 and zoom > 1:
                canvas.label(str(level), (x + 6 * zoom, y - 5 * zoom), palette.WHITE)


def _pitch(zoom: int) -> tuple[int, int]:
    return 16 * zoom + 4 * (zoom - 1), 17 * zoom


def _room_for(box: Rect, zoom: int) -> int:
    across, down = _pitch(zoom)
    return int(box.width // across * (box.height // down))


def draw_offers(canvas: Canvas, field: Rect, world: TankWorld, clock: int) -> None:
    """A card for each pad, in the same order from the left, at the far end of the field."""
    waves, zoom = state_of(world.battle).waves, looks.ZOOM
    if not (waves.offers and waves.choosing):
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


def _draw_card(canvas: Canvas, card: Rect, offer: Pad) -> None:
    widgets.panel(canvas, card, palette.NIGHT, palette.TEAL)
    upgrade = UPGRADES[offer.upgrade]
    canvas.picture(f"tanks/upgrade_{offer.upgrade}", (card.left + 26, card.top - 25), 2)
    title = Rect(card.left + 48, card.top - 46, card.width - 52, 42)
    canvas.text(_(upgrade.title), title, palette.MINT)
    words = Rect(card.left + 10, card.bottom + 4, card.width - 16, card.height - 50)
    canvas.text(_(upgrade.pitch), words, palette.MIST, valign="top")
