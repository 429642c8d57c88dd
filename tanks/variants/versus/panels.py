"""Versus's clock, and its panel of who leads or of the teams' crystals."""

from resources import palette
from shared.app.words import clock_time
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import TICK_RATE
from tanks.rules.state import Base
from tanks.rules.world import TankWorld
from tanks.variants.versus.referee import crowned, standings
from tanks.variants.versus.scoreboard import TEAM_NAMES
from tanks.variants.versus.state import Match, state_of
from tanks.view import looks
from tanks.view.console import line
from tanks.view.goal_panel import draw_title, tray_of
from tanks.view.player_panel import draw_figure

_FOOT = 56  # px, for the coming power-up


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
    has_foot = tray.height >= 2 * _FOOT  # A phone's panel may be too short.
    table = line(tray, 0, tray.height - _FOOT * has_foot)
    if world.bases:
        canvas.text(_("Crystals"), line(box, 0, 40), palette.ASH)
        for base in world.bases:
            _team(canvas, line(table, table.height / 2 * base.team, table.height / 2), match, base)
    else:
        draw_title(canvas, box, _("Points to win"), str(match.target))
        _leaders(canvas, table, world, hud)
    if not has_foot:
        return
    foot = Rect(tray.left + 60, tray.bottom, tray.width - 60, _FOOT)
    if match.sudden_death:
        canvas.picture("tanks/mark", (tray.left + 26, foot.centre[1]), 3)
        canvas.text(_("Do not get hit!"), foot, palette.CORAL)
    elif prize := match.next_prize:
        canvas.picture(f"tanks/powerup_{prize.kind}", (tray.left + 26, foot.centre[1]), 3)
        seconds = -(-world.ticks_left(match.prize_at) // TICK_RATE)
        words = _("{prize} in {seconds} s")
        name = _(looks.PRIZE_NAMES[prize.kind])
        canvas.text(words.format(prize=name, seconds=seconds), foot, palette.CREAM)


def _leaders(canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
    """Pictures whoever there is to beat. Each seat's points are on its own card."""
    state, crown = state_of(world.battle), crowned(world.battle)
    table = standings(state)
    _hits, points = best = max(table.values())
    teams = state.contenders or [team for team in table if table[team] == best]
    seats = [seat for seat, player in enumerate(state.players) if player.team in teams]
    if state.match.sudden_death:
        words = _("Still in")
    elif points == state.match.target - 1:
        words = _("Match point!")
    else:
        words = _("All level") if len(teams) == len(table) else _("In the lead")
    if box.height < 72:
        canvas.text(words, box, palette.CREAM)
        stage = line(box, 0, box.height, indent=typeset.width(words) + 4)
    else:
        canvas.text(words, line(box, 0, 32), palette.CREAM, align="centre")
        stage = line(box, 32, box.height - 32)
    width = stage.width / len(seats)
    zoom = max(1, min(width - 4, max(32, stage.height * 2 / 3), 96) // 16)
    for place, seat in enumerate(seats):
        x, y = stage.left + (place + 0.5) * width, stage.centre[1]
        canvas.picture(looks.player_picture(hud.colours[seat], 0), (x, y), zoom)
        if seat == crown:
            canvas.picture("tanks/icon_crown", (x, y + 9 * zoom), zoom)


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
