"""The panels on either side of the field, and the frame around it."""

from resources import palette
from shared.app.words import DIFFICULTY_NAMES
from shared.draw.canvas import UNTINTED, Canvas
from shared.geometry import Rect
from shared.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import TICK_RATE
from tanks.rules import tuning
from tanks.rules.state import Player, Prize
from tanks.rules.world import TankWorld
from tanks.stages import CAMPAIGN_LENGTH
from tanks.view import looks
from tanks.view.console import draw_console

PANEL_WIDTH = 280  # px
GAP = 8  # px between panels
FRAME = 9  # px
ICONS_ACROSS, ICONS_DOWN = 5, 4
WAITING = (160, 156, 185, 255)  # a tint, for enemies that have yet to arrive


def draw_panels(canvas: Canvas, field: Rect, world: TankWorld, hud: Hud) -> None:
    outer = field.inset(-FRAME)
    _frame(canvas, outer)
    left = Rect(outer.left - 2 * GAP - PANEL_WIDTH, outer.bottom, PANEL_WIDTH, outer.height)
    right = Rect(outer.right + 2 * GAP, outer.bottom, PANEL_WIDTH, outer.height)
    if hud.badge:
        above = Rect(outer.left, outer.top + 4, outer.width, 30)
        canvas.text(hud.badge, above, palette.MINT, align="centre")

    _draw_players(canvas, left, world, hud)
    _draw_opposition(canvas, right, world, hud)


def _draw_players(canvas: Canvas, column: Rect, world: TankWorld, hud: Hud) -> None:
    plates, players = _stack(column, 132, 148, 148), world.state.players
    score, *seats, timers = map(_inside, plates)
    draw_console(canvas, column, plates, tuple(map(_portrait, seats[: len(players)])))
    _score(canvas, score, world.score, hud)
    for seat, player in enumerate(players):
        _player(canvas, seats[seat], seat, player, bot=seat in hud.bots)
    if len(players) == 1:
        _kills(canvas, seats[1], players[0])
    _timers(canvas, timers, world)


def _draw_opposition(canvas: Canvas, column: Rect, world: TankWorld, hud: Hud) -> None:
    above_controls = column.height - 132 - widgets.controls_height(hud.controls) - 28 - 2 * GAP
    plates = _stack(column, 132, above_controls) if hud.controls else _stack(column, 132)
    stage, enemies, *controls = map(_inside, plates)
    draw_console(canvas, column, plates, (_tray(enemies),))
    _stage(canvas, stage, world)
    _enemies(canvas, enemies, world)
    if controls:
        widgets.controls(canvas, hud.controls, controls[0])


def _frame(canvas: Canvas, box: Rect) -> None:
    canvas.outline(box, palette.INK, FRAME)
    canvas.outline(box.inset(2), palette.SLATE, 4)
    canvas.rect(Rect(box.left + 2, box.top - 4, box.width - 4, 2), palette.ASH)
    canvas.rect(Rect(box.left + 2, box.bottom + 2, 2, box.height - 4), palette.STONE)


def _stack(column: Rect, *heights: float) -> tuple[Rect, ...]:
    """Plates down the column, and one more that takes what is left."""
    plates, top = [], column.top
    for height in (*heights, column.height - sum(heights) - GAP * len(heights)):
        plates.append(Rect(column.left, top - height, column.width, height))
        top -= height + GAP
    return tuple(plates)


def _inside(plate: Rect) -> Rect:
    return plate.inset(16, 12)


def _portrait(box: Rect) -> Rect:
    return Rect(box.left, box.bottom + 4, 88, 88)


def _tray(box: Rect) -> Rect:
    return Rect(box.left, box.bottom + 4, box.width, box.height - 50)


def _line(box: Rect, down: float, height: float = 24, indent: float = 0) -> Rect:
    return Rect(box.left + indent, box.top - down - height, box.width - indent, height)


def _score(canvas: Canvas, box: Rect, score: int, hud: Hud) -> None:
    canvas.text(_("Score"), _line(box, 0), palette.ASH)
    size = 5 if score < 10**7 else 2
    canvas.text(f"{score:,}", _line(box, 28, 48), palette.WHITE, size, align="right")
    best = hud.best or 0
    beaten = score > best and not hud.badge  # practice and replays set no record
    canvas.text(_("Best"), _line(box, 82), palette.ASH)
    colour = palette.GOLD if beaten else palette.MIST
    canvas.text(f"{score if beaten else best:,}", _line(box, 82), colour, align="right")


def _player(canvas: Canvas, box: Rect, seat: int, player: Player, *, bot: bool) -> None:
    canvas.text(looks.seat_name(seat, bot=bot), _line(box, 0), looks.SEAT_COLOURS[seat])
    canvas.text(f"{player.score:,}", _line(box, 0), palette.MIST, align="right")
    tint = UNTINTED if player.lives else looks.DIMMED
    canvas.picture(looks.player_picture(seat, player.stars), _portrait(box).centre, 5, tint=tint)
    lives = _line(box, 34, 40, indent=104)
    canvas.text(_("Lives"), lives, palette.ASH)
    colour = palette.WHITE if player.lives > 1 else palette.RED
    canvas.text(str(min(player.lives, 99)), lives, colour, 4, align="right")
    for star in range(tuning.MAX_STARS):
        picture = "tanks/icon_star" if star < player.stars else "tanks/icon_no_star"
        canvas.picture(picture, (lives.left + 18 + 54 * star, box.bottom + 24), 4)


def _kills(canvas: Canvas, box: Rect, player: Player) -> None:
    canvas.text(_("Destroyed"), _line(box, 0), palette.ASH)
    width = box.width / len(looks.ENEMY_NAMES)
    for place, kind in enumerate(looks.ENEMY_NAMES):
        kills = player.kills.get(kind, 0)
        below = Rect(box.left + place * width, box.bottom, width, 34)
        picture, tint = f"tanks/{kind}_up_0", UNTINTED if kills else looks.DIMMED
        canvas.picture(picture, (below.centre[0], box.bottom + 66), 3, tint=tint)
        canvas.text(str(kills), below, palette.WHITE if kills else palette.STONE, 3, align="centre")


def _timers(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    shields = [
        (tank.shield_until, looks.SEAT_COLOURS[tank.seat or 0])
        for tank in world.battle.solid_players()
    ]
    rows = (
        (Prize.HELMET, _("Shield"), tuning.HELMET_TICKS, shields),
        (Prize.CLOCK, _("Time stop"), tuning.CLOCK_TICKS, [(world.state.clock_until, palette.ICE)]),
        (
            Prize.SHOVEL,
            _("Steel wall"),
            tuning.SHOVEL_TICKS,
            [(world.state.shovel_until, palette.MIST)],
        ),
    )
    for place, (prize, label, longest, timers) in enumerate(rows):
        running = [(left, colour) for until, colour in timers if (left := world.ticks_left(until))]
        words = _line(box, 56 * place + 4, indent=60)
        tint = UNTINTED if running else looks.DIMMED
        canvas.picture(f"tanks/powerup_{prize}", (box.left + 24, words.bottom + 1), 3, tint=tint)
        canvas.text(label, words, palette.WHITE if running else palette.ASH)
        bar = Rect(words.left, words.bottom - 20, words.width, 16)
        if not running:
            canvas.rect(bar, palette.NIGHT)
            continue
        seconds = -(-max(running)[0] // TICK_RATE)
        canvas.text(str(seconds), words, palette.WHITE, align="right")
        for share, (left, colour) in enumerate(running):
            width = bar.width / len(running)
            part = Rect(bar.left + share * width, bar.bottom, width, bar.height)
            widgets.meter(canvas, part, left / longest, colour)


def _stage(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    canvas.picture("tanks/icon_flag", (box.left + 18, box.top - 20), 3)
    heading = _("Stage {number}").format(number=world.stage_number)
    canvas.text(heading, _line(box, 0, 40, indent=48), palette.GOLD, 3, shorten=True)
    canvas.text(looks.stage_name(world), _line(box, 48), shorten=True)
    footer = _line(box, 82)
    canvas.text(_(DIFFICULTY_NAMES[world.options.difficulty]), footer, palette.ASH)
    if looks.in_campaign(world):
        bar = _line(box, 87, 12, indent=96)
        widgets.meter(canvas, bar, world.stage_number / CAMPAIGN_LENGTH)


def _enemies(canvas: Canvas, box: Rect, world: TankWorld) -> None:
    """Those on the field come first, lit, then the rest in order of arrival."""
    canvas.text(_("Enemies left"), _line(box, 0, 40), palette.ASH)
    canvas.text(str(world.enemies_left), _line(box, 0, 40), palette.CORAL, 4, align="right")
    tray = _tray(box)
    fighting = [tank.kind for tank in world.tanks.values() if tank.seat is None and tank.hits]
    kinds = [*fighting, *world.reserve]
    across, down = (tray.width - 8) / ICONS_ACROSS, (tray.height - 8) / ICONS_DOWN
    scale = 3 if down >= 48 else 2
    for place in range(min(len(world.state.roster), ICONS_ACROSS * ICONS_DOWN)):
        row, column = divmod(place, ICONS_ACROSS)
        at = (tray.left + 4 + (column + 0.5) * across, tray.top - 4 - (row + 0.5) * down)
        picture = f"tanks/{kinds[place]}_down_0" if place < len(kinds) else "tanks/icon_gone"
        canvas.picture(picture, at, scale, tint=UNTINTED if place < len(fighting) else WAITING)
