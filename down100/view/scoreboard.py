"""What a match shows over the field: the count before a round, and the score after it."""

from math import ceil

from down100.rules.match import READY_TICKS, Match, Phase
from down100.rules.options import Extras
from down100.rules.world import Down100World
from down100.view import poses
from down100.view.banner import draw_headline
from down100.view.characters import LineUp
from down100.view.scenery import FIELD
from down100.view.themes import theme_of
from resources import palette
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import Status

BEAT = READY_TICKS // 3  # ticks for each number
_GO = 36  # ticks for which the word stays
_WAIT, _SLIDE, _AWARD = 24, 12, 54  # ticks: to see the last fall; to slide in; until the cup lands
_ROW, _HEADING = 38, 52  # px
_CUP_PITCH = 24  # px
_NOT_WON = (40, 36, 70, 255)


@remembered
def draw_cups(canvas: Canvas, left_middle: Point, won: int, target: int) -> None:
    """One for each round that wins the match; those still to win are dark."""
    for place in range(target):
        at = (left_middle[0] + _CUP_PITCH * (place + 0.5), left_middle[1])
        canvas.picture("down100/trophy", at, tint=UNTINTED if place < won else _NOT_WON)


def draw_match(canvas: Canvas, world: Down100World, line_up: LineUp, hud: Hud, since: int) -> None:
    """`since` counts the ticks from the end of the match, when the world's own clock stops."""
    if not (match := world.match):
        return
    if world.status is not Status.PLAYING:
        _draw_board(canvas, world, match, line_up, hud, since)
    elif match.phase is Phase.SCORE:
        _draw_board(canvas, world, match, line_up, hud, match.clock)
    elif match.phase is Phase.READY:
        _draw_count(canvas, world, match)
    elif match.clock < _GO:
        draw_headline(canvas, _("Go!"), "", FIELD.top - 64, palette.LIME, 5)


def _draw_count(canvas: Canvas, world: Down100World, match: Match) -> None:
    middle, number = FIELD.centre[0], max(1, ceil((READY_TICKS - match.clock) / BEAT))
    canvas.picture(f"down100/digit_{number}", (middle, FIELD.top - 56), 2)
    deciding = max(match.wins) == Extras.of(world.options).rounds - 1
    line = _("Match point") if deciding else _(theme_of(world).name)
    backing = Rect.around(middle, FIELD.top - 116, 170, 48)
    widgets.plate(canvas, backing, palette.faded(palette.INK, 0.75))
    title = _("Round {number}").format(number=match.round)
    draw_headline(canvas, title, line, backing.top - 15, palette.GOLD, 2)


def _draw_board(
    canvas: Canvas, world: Down100World, match: Match, line_up: LineUp, hud: Hud, age: int
) -> None:
    if age < _WAIT:
        return
    away = 1 - min(1, (age - _WAIT) / _SLIDE)
    height = _HEADING + _ROW * len(match.wins) + 8
    board = Rect.around(FIELD.centre[0], FIELD.centre[1] + round(300 * away**2), 320, height)
    widgets.panel(canvas, board)
    if match.taker is None:
        title, line, colour = _("Nobody is left!"), _("The round is played again."), palette.MIST
    else:
        decided = world.status is not Status.PLAYING
        line = _("wins the match!") if decided else _("takes the round")
        title, colour = hud.name_of(match.taker), line_up[match.taker].colour
    heading = Rect(board.left + 8, board.top - 30, board.width - 16, 24)
    canvas.text(title, heading, colour, align="centre", shorten=True)
    canvas.label(line, (board.centre[0], board.top - 39), palette.WHITE, 1.5)
    target = Extras.of(world.options).rounds
    for seat, wins in enumerate(match.wins):
        row = Rect(board.left + 8, board.top - _HEADING - (seat + 1) * _ROW, board.width - 16, 36)
        took, y = seat == match.taker, row.centre[1]
        widgets.plate(canvas, row, palette.STONE if took else palette.SLATE)
        pose = poses.cheering(age) if took else "glum"
        canvas.picture(line_up[seat].picture(pose), (row.left + 22, y + 1))
        cups = row.right - 4 - _CUP_PITCH * target
        with canvas.zoomed((row.left + 46, row.bottom), 0.5):
            name = Rect(0, 0, 2 * (cups - row.left - 48), 2 * row.height)
            canvas.text(hud.name_of(seat), name, palette.WHITE, 3, shorten=True)
        arriving = took and age < _AWARD
        draw_cups(canvas, (cups, y), wins - arriving, target)
        if arriving:
            swell = 1 + 2 * ((_AWARD - age) / (_AWARD - _WAIT)) ** 2
            canvas.picture("down100/trophy", (cups + _CUP_PITCH * (wins - 0.5), y), swell)
