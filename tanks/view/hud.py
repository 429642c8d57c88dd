"""The panels on either side of the field, and the frame around it."""

from resources import palette
from shared.draw.canvas import Canvas, remembered
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from tanks.rules.state import Tank
from tanks.rules.world import TankWorld
from tanks.view import looks
from tanks.view.console import GAP
from tanks.view.goal_panel import draw_goal
from tanks.view.player_panel import draw_players

PANEL_WIDTH = 280  # px
FRAME = 9  # px
BOSS_PHASES = 3


def draw_panels(canvas: Canvas, field: Rect, world: TankWorld, hud: Hud) -> None:
    outer = field.inset(-FRAME)
    _frame(canvas, outer)
    left = Rect(outer.left - 2 * GAP - PANEL_WIDTH, outer.bottom, PANEL_WIDTH, outer.height)
    right = Rect(outer.right + 2 * GAP, outer.bottom, PANEL_WIDTH, outer.height)
    above = Rect(outer.left, outer.top + 4, outer.width, 30)
    if boss := world.boss:
        _boss_bar(canvas, above, boss)
        advice = Rect(outer.left - 48, outer.bottom - 34, outer.width + 96, 30)
        canvas.text(_(looks.BOSS_ADVICE[boss.kind]), advice, palette.CREAM, align="centre")
        above = Rect(left.left, above.bottom, left.width, above.height)
    if hud.badge:
        canvas.text(hud.badge, above, palette.MINT, align="centre", shorten=True)
    draw_players(canvas, left, world, hud)
    draw_goal(canvas, right, world, hud)


@remembered
def _frame(canvas: Canvas, box: Rect) -> None:
    canvas.outline(box, palette.INK, FRAME)
    canvas.outline(box.inset(2), palette.SLATE, 4)
    canvas.rect(Rect(box.left + 2, box.top - 4, box.width - 4, 2), palette.ASH)
    canvas.rect(Rect(box.left + 2, box.bottom + 2, 2, box.height - 4), palette.STONE)


def _boss_bar(canvas: Canvas, box: Rect, boss: Tank) -> None:
    """One part for each phase."""
    canvas.picture("tanks/icon_skull", (box.left + 14, box.centre[1]), 3)
    name = Rect(box.left + 36, box.bottom, 150, box.height)
    canvas.text(_(looks.ENEMY_NAMES[boss.kind]), name, palette.CORAL)
    width = (box.right - name.right) / BOSS_PHASES
    health = BOSS_PHASES * boss.hits / max(1, boss.full_hits)
    for part in range(BOSS_PHASES):
        bar = Rect(name.right + part * width, box.bottom + 4, width, 22).inset(2, 0)
        widgets.meter(canvas, bar, health - part, palette.RED)
        widgets.frame(canvas, bar, palette.STONE)
