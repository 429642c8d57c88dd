"""The side panels for a phone, which has room for under half of their height."""

from resources import palette
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Rect
from shared.ui.field import Hud
from tanks.rules.world import TankWorld
from tanks.view import looks
from tanks.view import player_panel as panel
from tanks.view.console import GAP, draw_console, inside, line, stack
from tanks.view.goal_panel import tray_of
from tanks.view.variant_view import view_of

LEAST = 272  # px of height; with less in sight, their foot is cut off
_SCORE, _TIMERS = 96, 56  # px
_HEAD, _CAPTIONED_HEAD = 88, 132  # px; the page's caption lies over the head


def draw_players(canvas: Canvas, column: Rect, world: TankWorld, hud: Hud) -> None:
    """Several players have a line each. Three or four need the timers' room too."""
    view, count = view_of(world.variant), len(world.state.players)
    cards = [
        panel.PlayerCard.of(world, seat, hud, view.frags(world, seat)) for seat in range(count)
    ]
    room = column.height - _SCORE - _TIMERS - 2 * GAP
    plates = stack(column, _SCORE, room) if count <= 2 else stack(column, _SCORE)
    score, players, *timers = map(inside, plates)
    draw_console(canvas, column, plates, (panel.portrait_of(players),) * (count == 1))
    view.draw_score(canvas, score, world, hud)
    if count == 1:
        panel.draw_player(canvas, players, cards[0])
    else:
        height = players.height // count
        for card in cards:
            _draw_line(canvas, line(players, card.seat * height, height), card)
    if timers:
        panel.draw_timers(canvas, timers[0], world, hud)


@remembered
def _draw_line(canvas: Canvas, row: Rect, card: panel.PlayerCard) -> None:
    tint = UNTINTED if card.lives else looks.DIMMED
    picture = looks.player_picture(card.colour, card.stars)
    canvas.picture(picture, (row.left + 16, row.centre[1]), 2, tint=tint)
    name = Rect(row.left + 40, row.bottom, row.width - 92, row.height)
    canvas.text(card.name, name, looks.SEAT_COLOURS[card.colour], shorten=True)
    count = f"×{min(card.lives, 99)}" if card.frags is None else str(card.frags)
    canvas.text(count, row, palette.WHITE, 3, align="right")


def draw_goal(canvas: Canvas, column: Rect, world: TankWorld, hud: Hud) -> None:
    view = view_of(world.variant)
    plates = stack(column, _CAPTIONED_HEAD if view.caption(world) else _HEAD)
    head, goal = map(inside, plates)
    draw_console(canvas, column, plates, (tray_of(goal),))
    canvas.text(view.heading(world), line(head, 0, 36), palette.GOLD, 3, shorten=True)
    left, right = view.footer(world)
    canvas.text(left, line(head, 40), palette.ASH)
    canvas.text(right, line(head, 40), palette.ASH, align="right")
    view.draw_goal(canvas, goal, world, hud)
