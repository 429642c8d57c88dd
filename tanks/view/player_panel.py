"""The panel on the left: the score, a card for each player, and the running power-ups."""

from typing import NamedTuple

from resources import palette
from shared.app.words import clock_time
from shared.draw import typeset
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud, Rival
from shared.world import TICK_RATE
from tanks.rules import tuning
from tanks.rules.state import Player, Prize
from tanks.rules.world import TankWorld
from tanks.view import looks, notices
from tanks.view.console import line

KINDS_SHOWN = 4


def portrait_of(box: Rect) -> Rect:
    side = min(88, box.height - 28)
    return Rect(box.left, box.bottom + 2, side, side)


def draw_figure(canvas: Canvas, box: Rect, label: str, figure: str, tint: palette.Colour) -> None:
    roomy = box.height > 100
    canvas.text(label, line(box, 0, 24 if roomy else 44), palette.ASH)
    room = box.width - (0 if roomy else typeset.width(label) + 12)
    size = next((n for n in (5, 4, 3)[not roomy :] if typeset.width(figure, n) <= room), 2)
    canvas.text(figure, line(box, 28 * roomy, 48 if roomy else 44), tint, size, align="right")


def draw_score(canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
    points = sum(player.score for player in world.state.players)
    draw_figure(canvas, box, _("Score"), f"{points:,}", palette.WHITE)
    best, footer = hud.best or 0, line(box, box.height - 26)
    time = looks.time_to_beat(world)
    if rival := hud.rival or (time and Rival(_("the author"), clock_time(time))):
        rival.draw(canvas, footer)
        return
    # Practice and replays, which have a badge, set no record. Nor do bots, or an own stage.
    ranked = world.variant.is_ranked(world.options) and len(hud.bots) < world.options.players
    beaten = points > 0 and world.score > best and ranked and not hud.badge
    canvas.text(_("Best"), footer, palette.ASH)
    shown = world.score if beaten else best
    words = world.variant.describe_score(shown) if shown else "0"
    colour = palette.GOLD if beaten else palette.MIST
    canvas.text(words, line(footer, 0, indent=52), colour, align="right", shorten=True)


class PlayerCard(NamedTuple):
    """All that a player's card shows."""

    seat: int
    colour: int
    name: str
    lives: int
    stars: int
    score: int
    frags: int | None
    in_team: bool
    can_borrow: bool
    label: str
    most_stars: int

    @classmethod
    def of(cls, world: TankWorld, seat: int, hud: Hud, frags: int | None) -> "PlayerCard":
        """`frags` are shown in place of lives and points."""
        player, borrows = world.state.players[seat], notices.can_borrow(world, seat)
        standing = player.lives, player.stars, player.score, frags
        label = (
            _("Fire: borrow a life") if borrows else _("Lives") if frags is None else _("Points")
        )
        most = min(tuning.MAX_STARS, world.battle.hooks.most_stars(world.battle, seat))
        colour, name = hud.colours[seat], hud.name_of(seat)
        return cls(seat, colour, name, *standing, world.in_teams, borrows, label, most)


@remembered
def draw_player(canvas: Canvas, box: Rect, card: PlayerCard) -> None:
    seat, in_match, well = card.seat, card.frags is not None, portrait_of(box)
    points = f"{card.score:,}"
    taken = 50 if in_match else 36 + typeset.width(points)
    name = Rect(box.left + 24, box.top - 24, box.width - taken, 24)
    canvas.picture(looks.tag(card.colour), (box.left + 9, name.centre[1]), 2)
    canvas.text(card.name, name, looks.SEAT_COLOURS[card.colour], shorten=True)
    if card.in_team:
        canvas.picture(f"tanks/team_{seat % 2}", (box.right - 12, name.centre[1]), 3)
    elif not in_match:
        canvas.text(points, line(box, 0), palette.MIST, align="right")
    tint = UNTINTED if card.lives else looks.DIMMED
    zoom = int(well.width - 4) // 16
    canvas.picture(looks.player_picture(card.colour, card.stars), well.centre, zoom, tint=tint)

    beside = Rect(well.right + 14, well.bottom, box.right - well.right - 14, well.height)
    if card.can_borrow:
        canvas.text(card.label, beside, palette.CREAM)
        return
    count, size = card.lives if card.frags is None else card.frags, 4 if zoom > 3 else 3
    figure = line(beside, 0, 10 * size)
    canvas.text(card.label, figure, palette.ASH)
    colour = palette.WHITE if in_match or count > 1 else palette.CORAL
    canvas.text(str(min(count, 99)), figure, colour, size, align="right")
    stars = max(card.most_stars, card.stars)
    for star in range(stars):
        picture = "tanks/icon_star" if star < card.stars else "tanks/icon_no_star"
        at = (
            beside.left + (star + 0.5) * beside.width / max(stars, tuning.MAX_STARS),
            beside.bottom + 4 * size,
        )
        canvas.picture(picture, at, size)


def draw_kills(canvas: Canvas, box: Rect, player: Player) -> None:
    canvas.text(_("Destroyed"), line(box, 0), palette.ASH)
    most = sorted(looks.enemy_names(), key=lambda kind: -player.kills.get(kind, 0))[:KINDS_SHOWN]
    width = box.width / KINDS_SHOWN
    for place, kind in enumerate(kind for kind in looks.enemy_names() if kind in most):
        kills = player.kills.get(kind, 0)
        below = Rect(box.left + place * width, box.bottom, width, 34)
        tint = UNTINTED if kills else looks.DIMMED
        canvas.picture(looks.icon(kind, "up"), (below.centre[0], box.bottom + 66), 3, tint=tint)
        canvas.text(str(kills), below, palette.WHITE if kills else palette.STONE, 3, align="centre")


def draw_timers(canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
    """The timers stand in a column with their names, or in a row where room is short."""
    state = world.state
    shields = [
        (tank.shield_until, looks.SEAT_COLOURS[hud.colours[tank.seat or 0]])
        for tank in world.battle.solid_players()
    ]
    rows = (
        (Prize.HELMET, _("Shield"), tuning.HELMET_TICKS, shields),
        (Prize.CLOCK, _("Time stop"), tuning.CLOCK_TICKS, [(state.clock_until, palette.ICE)]),
        (Prize.SHOVEL, _("Steel wall"), tuning.SHOVEL_TICKS, [(state.shovel_until, palette.MIST)]),
    )
    for place, (prize, label, longest, timers) in enumerate(rows):
        running = [(left, colour) for until, colour in timers if (left := world.ticks_left(until))]
        if box.height > 150:
            words = line(box, 56 * place + 4, indent=60)
            icon, zoom = (box.left + 24, words.bottom + 1), 3
            canvas.text(label, words, palette.WHITE if running else palette.ASH)
        else:
            words = Rect(box.left + 84 * place + 36, box.centre[1], 42, 24)
            icon, zoom = (words.left - 20, words.bottom), 2
        tint = UNTINTED if running else looks.DIMMED
        canvas.picture(f"tanks/powerup_{prize}", icon, zoom, tint=tint)
        bar = Rect(words.left, words.bottom - 4 - 5 * zoom, words.width, 5 * zoom + 1)
        canvas.rect(bar, palette.NIGHT)
        if running:
            canvas.text(str(-(-max(running)[0] // TICK_RATE)), words, align="right")
        for share, (left, colour) in enumerate(running):
            width = bar.width / len(running)
            part = Rect(bar.left + share * width, bar.bottom, width, bar.height)
            widgets.meter(canvas, part, left / longest, colour)
