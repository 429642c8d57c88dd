"""A month of dailies."""

from calendar import Calendar
from datetime import date

from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.storage.daily import DailyLog
from shared.text.i18n import _
from shared.ui import widgets

_HEAD = 30  # px


def draw_month(canvas: Canvas, box: Rect, log: DailyLog, month: date, today: date) -> None:
    """Each day has a mark for each game that was played on it."""
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    width, height = box.width // 7, (box.height - _HEAD) // len(weeks)
    for column, name in enumerate(_("Mo Tu We Th Fr Sa Su").split()):
        head = Rect(box.left + column * width, box.top - _HEAD, width, _HEAD - 6)
        canvas.text(name, head, palette.ASH, align="centre")
    for row, week in enumerate(weeks):
        for column, day in enumerate(week):
            if day.month == month.month:
                bottom = box.top - _HEAD - (row + 1) * height
                cell = Rect(box.left + column * width, bottom, width, height).inset(2)
                _draw_day(canvas, cell, log, day, today)


def _draw_day(canvas: Canvas, cell: Rect, log: DailyLog, day: date, today: date) -> None:
    played = log.played(day)
    widgets.plate(canvas, cell, palette.PINE if played else palette.NIGHT)
    if day == today:
        widgets.frame(canvas, cell, palette.GOLD)
    colour = palette.STONE if day > today else palette.WHITE if played else palette.ASH
    canvas.label(str(day.day), (cell.left + 7, cell.top - 14), colour, align="left")
    for place, game in enumerate(log.games[:2]):
        if log.best(game, day) is not None:
            at = (cell.right - 38 + 24 * place, cell.bottom + 14)
            canvas.picture(f"pages/daily_{place + 1}", at, 2)
