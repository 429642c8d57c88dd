"""Versus's clock, and its table of points or crystals."""

from resources import palette
from shared.app.words import clock_time
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import TICK_RATE
from tanks.rules.state import Base
from tanks.rules.world import TankWorld
from tanks.variants.versus.referee import crowned
from tanks.variants.versus.scoreboard import TEAM_NAMES
from tanks.variants.versus.state import Match, state_of
from tanks.view import looks
from tanks.view.console import line
from tanks.view.goal_panel import draw_title, tray_of
from tanks.view.player_panel import draw_figure


def draw_clock(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    match = state_of(world.battle).match
    left = world.ticks_left(match.ends)
    colour = palette.CORAL if match.sudden_death or left < 10 * TICK_RATE else palette.WHITE
    draw_figure(canvas, box, _("Time"), clock_time(left, round_up=True), colour)
    footer = line(box, box.height - 26)
    if match.sudden_death:
        canvas.text(_("Sudden death!"), footer, palette.CORAL, align="right")
    else:
        widgets.meter(canvas, footer.inset(0, 6), left / match.ends, palette.ASH)


def draw_standings(canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
    match, tray = state_of(world.battle).match, tray_of(box).inset(10, 6)
    table = line(tray, 0, tray.height - 56)
    if world.bases:
        canvas.text(_("Crystals"), line(box, 0, 40), palette.ASH)
        for base in world.bases:
            _team(canvas, line(table, table.height / 2 * base.team, table.height / 2), match, base)
    else:
        draw_title(canvas, box, _("Points to win"), str(match.target))
        height = min(56, table.height / len(match.frags))
        crown, contenders = crowned(world.battle), state_of(world.battle).contenders
        for seat, frags in enumerate(match.frags):
            row = line(table, height * seat, height, indent=34)
            zoom = 3 if height > 30 else 2
            canvas.picture(looks.tag(hud.colours[seat]), (tray.left + 14, row.centre[1]), zoom)
            meter = Rect.around(*row.centre, row.width, 8 * zoom)
            out = match.sudden_death and world.state.players[seat].team not in contenders
            colour = palette.SLATE if out else looks.SEAT_COLOURS[hud.colours[seat]]
            widgets.meter(canvas, meter, frags / match.target, colour)
            if frags == match.target - 1 and not (match.sudden_death or world.in_teams):
                canvas.text(_("Match point!"), row, palette.INK, align="centre", shadow=False)
            elif seat == crown:
                canvas.picture("tanks/icon_crown", (meter.right - 18, row.centre[1]), zoom)
    foot = Rect(tray.left + 60, tray.bottom, tray.width - 60, 56)
    if match.sudden_death:
        canvas.picture("tanks/mark", (tray.left + 26, foot.centre[1]), 3)
        canvas.text(_("Do not get hit!"), foot, palette.CORAL)
    elif prize := match.next_prize:
        canvas.picture(f"tanks/powerup_{prize.kind}", (tray.left + 26, foot.centre[1]), 3)
        seconds = -(-world.ticks_left(match.prize_at) // TICK_RATE)
        words = _("{prize} in {seconds} s")
        name = _(looks.PRIZE_NAMES[prize.kind])
        canvas.text(words.format(prize=name, seconds=seconds), foot, palette.CREAM)


def _team(canvas: Canvas, row: Rect, match: Match, base: Base) -> None:
    """Draws a team's row. Points decide the match if time runs out with the crystals level."""
    upper = Rect(row.left + 34, row.centre[1] - 12, row.width - 34, 24)
    if row.height > 64:
        upper = upper.moved(0, 14)
        kills = _("Points: {count}").format(count=sum(match.frags[base.team :: 2]))
        canvas.text(kills, upper.moved(0, -28), palette.ASH)
    canvas.picture(f"tanks/team_{base.team}", (row.left + 14, row.centre[1]), 3)
    canvas.text(_(TEAM_NAMES[base.team]), upper, looks.SEAT_COLOURS[base.team])
    for hit in range(base.hits):
        canvas.picture("tanks/icon_heart", (row.right - 10 - 22 * hit, upper.centre[1]), 3)
