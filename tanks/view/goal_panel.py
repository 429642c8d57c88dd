"""The panel on the right: where the players are, what is left to do, and the controls."""

from collections.abc import Callable

from resources import palette, sheets
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import TICK_RATE
from tanks.rules.state import ENEMIES, Base, Kind, Match
from tanks.rules.world import TankWorld
from tanks.stages.stage import ARENA, BOSS, DESTROY, ESCORT, FACTORIES, HOLD
from tanks.view import looks, painter
from tanks.view.console import GAP, draw_console, inside, line, stack

HEAD = 132  # px
MOST_CONTROLS = 6  # lines
ICONS_ACROSS, ICONS_DOWN = 5, 4
WAITING = (160, 156, 185, 255)  # a tint, for enemies that have yet to arrive

Section = Callable[[Canvas, Rect, TankWorld], None]


def draw_goal(canvas: Canvas, column: Rect, world: TankWorld, hud: Hud) -> None:
    lines = hud.controls[:MOST_CONTROLS]
    above_controls = column.height - HEAD - widgets.controls_height(lines) - 28 - 2 * GAP
    plates = stack(column, HEAD, above_controls) if lines else stack(column, HEAD)
    head, goal, *controls = map(inside, plates)
    draw_console(canvas, column, plates, (_tray(goal),))
    _head(canvas, head, world)
    section = _wave if world.state.waves else _SECTIONS[world.stage.playable_goal]
    section(canvas, goal, world)
    if controls:
        widgets.controls(canvas, lines, controls[0])


def _tray(box: Rect) -> Rect:
    return Rect(box.left, box.bottom + 4, box.width, box.height - 50)


def _title(canvas: Canvas, box: Rect, label: str, figure: str) -> None:
    canvas.text(label, line(box, 0, 40), palette.ASH)
    canvas.text(figure, line(box, 0, 40), palette.CORAL, 4, align="right")


def _head(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    canvas.picture("tanks/icon_flag", (box.left + 18, box.top - 20), 3)
    canvas.text(looks.heading(world), line(box, 0, 40, indent=48), palette.GOLD, 3, shorten=True)
    canvas.text(looks.stage_name(world), line(box, 48), shorten=True)
    footer = line(box, 82)
    if world.state.match:
        canvas.text(_(world.variant.title), footer, palette.ASH)
        return
    canvas.text(_(DIFFICULTY_NAMES[world.options.difficulty]), footer, palette.ASH)
    clock = clock_time(world.tick, round_up=True)
    if looks.is_ours(world) and not world.state.waves and world.tick <= world.par_ticks:
        clock += f" / {clock_time(world.par_ticks, round_up=True)}"  # the medal can still be won
    canvas.text(clock, footer, palette.ASH, align="right")


def _destroy(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    """Those on the field come first, lit, then the rest in order of arrival."""
    _title(canvas, box, _("Enemies left"), str(world.enemies_left))
    fighting = [tank.kind for tank in world.tanks.values() if tank.team == ENEMIES and tank.hits]
    _roster(canvas, _tray(box), (*fighting, *world.reserve), len(fighting), len(world.state.roster))


@remembered
def _roster(canvas: Canvas, tray: Rect, kinds: tuple[Kind, ...], lit: int, total: int) -> None:
    across, down = (tray.width - 8) / ICONS_ACROSS, (tray.height - 8) / ICONS_DOWN
    scale = 3 if down >= 48 else 2
    for place in range(min(total, ICONS_ACROSS * ICONS_DOWN)):
        row, column = divmod(place, ICONS_ACROSS)
        at = (tray.left + 4 + (column + 0.5) * across, tray.top - 4 - (row + 0.5) * down)
        picture = looks.icon(kinds[place]) if place < len(kinds) else "tanks/icon_gone"
        canvas.picture(picture, at, scale, tint=UNTINTED if place < lit else WAITING)


def _briefing(canvas: Canvas, box: Rect, words: str) -> tuple[Rect, Rect]:
    """Writes at the foot of the tray. Returns the room for a picture, and for a meter under it."""
    tray = _tray(box).inset(10, 8)
    canvas.text(words, line(tray, tray.height - 72, 72), palette.MIST, align="centre")
    meter = line(tray, tray.height - 96, 18)
    return Rect(tray.left, meter.top, tray.width, tray.top - meter.top), meter


def _showpiece(canvas: Canvas, room: Rect, picture: str) -> None:
    side = sheets.picture(picture).height
    canvas.picture(picture, room.centre, max(1, min(5, int(room.height - 4) // side)))


def _hearts(canvas: Canvas, middle: Point, left: int, whole: int) -> None:
    pitch = min(32, 224 / whole)
    for heart in range(whole):
        at = middle[0] + pitch * (heart - (whole - 1) / 2), middle[1]
        canvas.picture("tanks/icon_heart", at, 4, tint=UNTINTED if heart < left else looks.DIMMED)


def _escort(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    done, total = world.progress()
    truck = next((tank for tank in world.tanks.values() if tank.kind is Kind.TRUCK), None)
    _title(canvas, box, _("Truck's armour"), str(truck.hits if truck else 0))
    waiting = truck and world.state.route and truck.still > TICK_RATE // 2
    words = _("The truck is waiting. Stay near it!") if waiting else _("Escort it to the flag.")
    room, meter = _briefing(canvas, box, words)
    share, y = done / max(1, total), room.bottom + 30
    if truck and room.height > 100:
        _hearts(canvas, (room.centre[0], (y + 24 + room.top) / 2), truck.hits, truck.full_hits)
    widgets.meter(canvas, meter, share, palette.LIME)
    canvas.picture("tanks/exit", (room.right - 18, y), 2)
    x = room.left + 24 + share * (room.width - 48)
    canvas.picture("tanks/truck_right_0", (round(x), y), 3)


def _factories(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    done, total = world.progress()
    _title(canvas, box, _("Factories left"), str(total - done))
    room, meter = _briefing(canvas, box, _("Enemies keep coming until the last one falls."))
    widgets.meter(canvas, meter, done / max(1, total), palette.LIME)
    for place in range(total):
        at = room.left + (place + 0.5) * room.width / total, room.centre[1]
        picture = "tanks/icon_factory" if place < total - done else "tanks/icon_gone"
        canvas.picture(picture, at, 4)


def _hold(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    done, total = world.progress()
    _title(canvas, box, _("Hold out"), clock_time(total - done, round_up=True))
    room, meter = _briefing(canvas, box, _("Enemies keep coming until the time is up."))
    widgets.meter(canvas, meter, done / max(1, total), palette.LIME)
    _showpiece(canvas, room, "tanks/powerup_clock")


def _boss(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    done, total = world.progress()
    _title(canvas, box, _("Hits to go"), str(total - done))
    tank = world.boss
    shut = not (tank and tank.boss and tank.boss.weak) or world.ticks_left(tank.shield_until)
    words = _("It cannot be hurt just now.") if shut else _("Shoot where the arrow points.")
    room, meter = _briefing(canvas, box, words if tank else "")
    widgets.meter(canvas, meter, 1 - done / max(1, total), palette.RED)
    _showpiece(canvas, room, f"tanks/{painter.portrait(world.stage.boss)}")


def _wave(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    """Each player's upgrades, with a pip for each level."""
    _title(canvas, box, _("Enemies left"), str(world.enemies_left))
    tray, players = _tray(box).inset(6), world.state.players
    if not any(player.upgrades for player in players):
        offered = world.state.waves and world.state.waves.offers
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


def _arena(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    match, tray = world.state.match, _tray(box).inset(10, 6)
    if not match:
        return
    table = line(tray, 0, tray.height - 56)
    if world.bases:
        canvas.text(_("Crystals"), line(box, 0, 40), palette.ASH)
        for base in world.bases:
            _team(canvas, line(table, table.height / 2 * base.team, table.height / 2), match, base)
    else:
        _title(canvas, box, _("Kills to win"), str(match.target))
        height = min(56, table.height / len(match.frags))
        for seat, frags in enumerate(match.frags):
            row = line(table, height * seat, height, indent=34)
            zoom = 3 if height > 30 else 2
            canvas.picture(f"tanks/tag_{seat + 1}", (tray.left + 14, row.centre[1]), zoom)
            meter = Rect.around(*row.centre, row.width, 8 * zoom)
            widgets.meter(canvas, meter, frags / match.target, looks.SEAT_COLOURS[seat])
    foot = Rect(tray.left + 60, tray.bottom, tray.width - 60, 56)
    if match.sudden_death:
        canvas.picture("tanks/mark", (tray.left + 26, foot.centre[1]), 3)
        canvas.text(_("First to lead wins."), foot, palette.CORAL)
    elif prize := match.next_prize:
        canvas.picture(f"tanks/powerup_{prize.kind}", (tray.left + 26, foot.centre[1]), 3)
        seconds = -(-world.ticks_left(match.prize_at) // TICK_RATE)
        words = _("{prize} in {seconds} s")
        name = _(looks.PRIZE_NAMES[prize.kind])
        canvas.text(words.format(prize=name, seconds=seconds), foot, palette.CREAM)


def _team(canvas: Canvas, row: Rect, match: Match, base: Base) -> None:
    """Its kills decide the match if time runs out with the crystals level."""
    upper = Rect(row.left + 34, row.centre[1] - 12, row.width - 34, 24)
    if row.height > 64:
        upper = upper.moved(0, 14)
        kills = _("Kills: {count}").format(count=sum(match.frags[base.team :: 2]))
        canvas.text(kills, upper.moved(0, -28), palette.ASH)
    canvas.picture(f"tanks/team_{base.team}", (row.left + 14, row.centre[1]), 3)
    canvas.text(_(looks.TEAM_NAMES[base.team]), upper, looks.SEAT_COLOURS[base.team])
    for hit in range(base.hits):
        canvas.picture("tanks/icon_heart", (row.right - 10 - 22 * hit, upper.centre[1]), 3)


_SECTIONS: dict[str, Section] = {
    DESTROY: _destroy,
    ESCORT: _escort,
    FACTORIES: _factories,
    HOLD: _hold,
    BOSS: _boss,
    ARENA: _arena,
}
