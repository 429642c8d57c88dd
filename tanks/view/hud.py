"""The panels on either side of the field, and the frame around it."""

from resources import palette
from shared.draw.canvas import Canvas, remembered
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.ui.twists import draw_twist_line
from tanks.rules.state import Tank
from tanks.rules.world import TankWorld
from tanks.view import looks, pocket_hud
from tanks.view import player_panel as panel
from tanks.view.console import GAP, draw_console, inside, line, stack
from tanks.view.goal_panel import tray_of
from tanks.view.variant_view import view_of

PANEL_WIDTH = 280  # px
FRAME = 9  # px
BOSS_PHASES = 3
HEAD = 132  # px
_FADED = 8  # px at the foot of what a phone shows
MOST_CONTROLS = 6  # lines
# The heights in px of the score's plate and of each player's, by the number of players.
LAYOUTS = {1: (132, 148, 148), 2: (132, 148, 148), 3: (132, *[128] * 3), 4: (96, *[108] * 4)}


def draw_panels(canvas: Canvas, field: Rect, world: TankWorld, hud: Hud) -> None:
    outer = field.inset(-FRAME)
    _frame(canvas, outer)
    left = Rect(outer.left - 2 * GAP - PANEL_WIDTH, outer.bottom, PANEL_WIDTH, outer.height)
    right = Rect(outer.right + 2 * GAP, outer.bottom, PANEL_WIDTH, outer.height)
    above = Rect(outer.left, outer.top + 4, outer.width, 30)
    below = Rect(outer.left - 48, outer.bottom - 34, outer.width + 96, 30)
    if boss := world.boss:
        _boss_bar(canvas, above, boss)
        canvas.text(_(looks.BOSS_ADVICE[boss.kind]), below, palette.CREAM, align="centre")
        above = Rect(left.left, above.bottom, left.width, above.height)
    elif twist := world.variant.twist_of(world.options):
        draw_twist_line(canvas, twist, below)
    if hud.badge:
        canvas.text(hud.badge, above, palette.MINT, align="centre", shorten=True)
    if canvas.hud_height >= outer.height:
        _draw_players(canvas, left, world, hud)
        _draw_goal(canvas, right, world, hud)
        return
    height = max(pocket_hud.LEAST, (canvas.hud_height - _FADED) // 2 * 2)
    pocket_hud.draw_players(canvas, line(left, 0, height), world, hud)
    if view_of(world.variant).fills_panel(world):
        _draw_goal(canvas, right, world, hud)
    else:
        pocket_hud.draw_goal(canvas, line(right, 0, height), world, hud)


def _draw_players(canvas: Canvas, column: Rect, world: TankWorld, hud: Hud) -> None:
    view, players = view_of(world.variant), world.state.players
    plates = stack(column, *LAYOUTS[len(players)])
    score, *cards, timers = map(inside, plates)
    draw_console(canvas, column, plates, tuple(map(panel.portrait_of, cards[: len(players)])))
    view.draw_score(canvas, score, world, hud)
    for seat in range(len(players)):
        card = panel.PlayerCard.of(world, seat, hud, view.frags(world, seat))
        panel.draw_player(canvas, cards[seat], card)
    if len(players) == 1:
        panel.draw_kills(canvas, cards[1], players[0])
    panel.draw_timers(canvas, timers, world, hud)


def _draw_goal(canvas: Canvas, column: Rect, world: TankWorld, hud: Hud) -> None:
    view = view_of(world.variant)
    lines = hud.controls[: 0 if view.fills_panel(world) else MOST_CONTROLS]
    above_controls = column.height - HEAD - widgets.controls_height(lines) - 28 - 2 * GAP
    plates = stack(column, HEAD, above_controls) if lines else stack(column, HEAD)
    head, goal, *controls = map(inside, plates)
    draw_console(canvas, column, plates, (tray_of(goal),))
    canvas.picture("tanks/icon_flag", (head.left + 18, head.top - 20), 3)
    canvas.text(view.heading(world), line(head, 0, 40, indent=48), palette.GOLD, 3, shorten=True)
    canvas.text(looks.stage_name(world), line(head, 48), shorten=True)
    left, right = view.footer(world)
    canvas.text(left, line(head, 82), palette.ASH)
    canvas.text(right, line(head, 82), palette.ASH, align="right")
    view.draw_goal(canvas, goal, world, hud)
    if controls:
        widgets.controls(canvas, lines, controls[0])


@remembered
def _frame(canvas: Canvas, box: Rect) -> None:
    canvas.outline(box, palette.INK, FRAME)
    canvas.outline(box.inset(2), palette.SLATE, 4)
    canvas.rect(Rect(box.left + 2, box.top - 4, box.width - 4, 2), palette.ASH)
    canvas.rect(Rect(box.left + 2, box.bottom + 2, 2, box.height - 4), palette.STONE)


def _boss_bar(canvas: Canvas, box: Rect, boss: Tank) -> None:
    """The bar has a part for each phase."""
    canvas.picture("tanks/icon_skull", (box.left + 14, box.centre[1]), 3)
    name = Rect(box.left + 36, box.bottom, 150, box.height)
    canvas.text(_(boss.model.title), name, palette.CORAL)
    width = (box.right - name.right) / BOSS_PHASES
    health = BOSS_PHASES * boss.hits / max(1, boss.full_hits)
    for part in range(BOSS_PHASES):
        bar = Rect(name.right + part * width, box.bottom + 4, width, 22).inset(2, 0)
        widgets.meter(canvas, bar, health - part, palette.RED)
        widgets.frame(canvas, bar, palette.STONE)
