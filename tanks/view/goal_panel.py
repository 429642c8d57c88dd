"""The middle of the panel on the right: what is left to do, for each goal that a stage can have."""

from collections.abc import Callable

from resources import palette, sheets
from shared.app.words import clock_time
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.world import TICK_RATE
from tanks.rules.state import ENEMIES, Kind
from tanks.rules.world import TankWorld
from tanks.stages.stage import BOSS, DESTROY, ESCORT, FACTORIES, HOLD
from tanks.view import looks, painter
from tanks.view.console import line

ICONS_ACROSS, ICONS_DOWN = 5, 4
_LEAST_PITCH = 32  # px between icons
_LEAST_PICTURE = 40  # px of height; a phone's panel may have less
WAITING = (160, 156, 185, 255)  # a tint, for enemies that have yet to arrive

Section = Callable[[Canvas, Rect, TankWorld], None]


def tray_of(box: Rect) -> Rect:
    return Rect(box.left, box.bottom + 4, box.width, box.height - 50)


def draw_title(canvas: Canvas, box: Rect, label: str, figure: str) -> None:
    canvas.text(label, line(box, 0, 40), palette.ASH)
    canvas.text(figure, line(box, 0, 40), palette.CORAL, 4, align="right")


def _destroy(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    """Enemies on the field come first, lit, then the rest in order of arrival."""
    draw_title(canvas, box, _("Enemies left"), str(world.enemies_left))
    fighting = [tank.kind for tank in world.tanks.values() if tank.team == ENEMIES and tank.hits]
    _roster(
        canvas, tray_of(box), (*fighting, *world.reserve), len(fighting), len(world.state.roster)
    )


@remembered
def _roster(canvas: Canvas, tray: Rect, kinds: tuple[Kind, ...], lit: int, total: int) -> None:
    rows = min(ICONS_DOWN, int(tray.height - 8) // _LEAST_PITCH)
    columns = ICONS_ACROSS if rows == ICONS_DOWN else int(tray.width - 8) // _LEAST_PITCH
    across, down = (tray.width - 8) / columns, (tray.height - 8) / rows
    scale = 3 if min(across, down) >= 48 else 2
    for place in range(min(total, columns * rows)):
        row, column = divmod(place, columns)
        at = (tray.left + 4 + (column + 0.5) * across, tray.top - 4 - (row + 0.5) * down)
        picture = looks.icon(kinds[place]) if place < len(kinds) else "tanks/icon_gone"
        canvas.picture(picture, at, scale, tint=UNTINTED if place < lit else WAITING)


def _briefing(canvas: Canvas, box: Rect, words: str) -> tuple[Rect, Rect]:
    """Writes at the foot of the tray. Returns the room for a picture, and for a meter under it."""
    tray = tray_of(box).inset(10, 8)
    foot = 72 if tray.height >= 96 + _LEAST_PICTURE else 48
    canvas.text(words, line(tray, tray.height - foot, foot), palette.MIST, align="centre")
    meter = line(tray, tray.height - foot - 24, 18)
    return Rect(tray.left, meter.top, tray.width, max(0, tray.top - meter.top)), meter


def _showpiece(canvas: Canvas, room: Rect, picture: str) -> None:
    side = sheets.picture(picture).height
    if room.height >= _LEAST_PICTURE:
        canvas.picture(picture, room.centre, max(1, min(5, int(room.height - 4) // side)))


def _hearts(canvas: Canvas, middle: Point, left: int, whole: int) -> None:
    pitch = min(32, 224 / whole)
    for heart in range(whole):
        at = middle[0] + pitch * (heart - (whole - 1) / 2), middle[1]
        canvas.picture("tanks/icon_heart", at, 4, tint=UNTINTED if heart < left else looks.DIMMED)


def _escort(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    done, total = world.progress()
    truck = next((tank for tank in world.tanks.values() if tank.kind is Kind.TRUCK), None)
    draw_title(canvas, box, _("Truck's armour"), str(truck.hits if truck else 0))
    waiting = truck and world.state.route and truck.still > TICK_RATE // 2
    words = _("The truck is waiting. Stay near it!") if waiting else _("Escort it to the flag.")
    room, meter = _briefing(canvas, box, words)
    share, y = done / max(1, total), room.bottom + 30
    if truck and room.height > 100:
        _hearts(canvas, (room.centre[0], (y + 24 + room.top) / 2), truck.hits, truck.full_hits)
    widgets.meter(canvas, meter, share, palette.LIME)
    if room.height < _LEAST_PICTURE:
        return
    canvas.picture("tanks/exit", (room.right - 18, y), 2)
    x = room.left + 24 + share * (room.width - 48)
    canvas.picture("tanks/truck_right_0", (round(x), y), 3)


def _factories(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    done, total = world.progress()
    draw_title(canvas, box, _("Factories left"), str(total - done))
    room, meter = _briefing(canvas, box, _("Enemies keep coming until the last one falls."))
    widgets.meter(canvas, meter, done / max(1, total), palette.LIME)
    if room.height < _LEAST_PICTURE:
        return
    for place in range(total):
        at = room.left + (place + 0.5) * room.width / total, room.centre[1]
        picture = "tanks/icon_factory" if place < total - done else "tanks/icon_gone"
        canvas.picture(picture, at, 4)


def _hold(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    done, total = world.progress()
    draw_title(canvas, box, _("Hold out"), clock_time(total - done, round_up=True))
    room, meter = _briefing(canvas, box, _("Enemies keep coming until the time is up."))
    widgets.meter(canvas, meter, done / max(1, total), palette.LIME)
    _showpiece(canvas, room, "tanks/powerup_clock")


def _boss(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    """The boss's health is not here but on the bar over the field."""
    draw_title(canvas, box, _("Defeat the boss."), "")
    tank = world.boss
    shut = not (tank and tank.boss and tank.boss.weak) or world.ticks_left(tank.shield_until)
    words = _("It cannot be hurt just now.") if shut else _("Shoot where the arrow points.")
    room, _meter = _briefing(canvas, box, words if tank else "")
    _showpiece(canvas, room, f"tanks/{painter.portrait(world.stage.boss)}")


SECTIONS: dict[str, Section] = {
    DESTROY: _destroy,
    ESCORT: _escort,
    FACTORIES: _factories,
    HOLD: _hold,
    BOSS: _boss,
}
