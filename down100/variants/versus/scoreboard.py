"""The score of a match: the count before a round, the board after it, and the standings."""

from math import ceil

from down100.rules.world import Down100World
from down100.variants.versus.state import TUNING, Match, Phase, state_of
from down100.view import hud as panels
from down100.view import poses
from down100.view.banner import draw_headline
from down100.view.characters import LineUp
from down100.view.scenery import FIELD, draw_close_up
from down100.view.themes import theme_of
from resources import palette
from shared.app.words import DIFFICULTY_NAMES
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import TICK_RATE, Status

BEAT = TUNING.ready_ticks // 3  # ticks for each number
_GO = 36  # ticks for which the word stays
_WAIT, _SLIDE, _AWARD = 24, 12, 54  # ticks: to see the last fall; to slide in; until the cup lands
_ROW, _HEADING = 38, 52  # px
_CUP_PITCH = 24  # px
_STANDING = 84  # px for each seat's cups
_NOT_WON = (40, 36, 70, 255)


@remembered
def draw_cups(canvas: Canvas, left_middle: Point, won: int, target: int) -> None:
    """Draws a cup for each round that wins the match; those still to win are dark."""
    for place in range(target):
        at = (left_middle[0] + _CUP_PITCH * (place + 0.5), left_middle[1])
        canvas.picture("down100/trophy", at, tint=UNTINTED if place < won else _NOT_WON)


def draw_match(canvas: Canvas, world: Down100World, line_up: LineUp, hud: Hud, since: int) -> None:
    """`since` counts the ticks from the end of the match, when the world's own clock stops."""
    match = state_of(world).match
    if world.status is not Status.PLAYING:
        _draw_board(canvas, world, match, line_up, hud, since)
    elif match.phase is Phase.SCORE:
        _draw_board(canvas, world, match, line_up, hud, match.clock)
    elif match.phase is Phase.READY:
        _draw_count(canvas, world, match)
    elif match.clock < _GO:
        draw_headline(canvas, _("Go!"), "", FIELD.top - 64, palette.LIME, 5)


def _draw_count(canvas: Canvas, world: Down100World, match: Match) -> None:
    middle, number = FIELD.centre[0], max(1, ceil((TUNING.ready_ticks - match.clock) / BEAT))
    canvas.picture(f"down100/digit_{number}", (middle, FIELD.top - 56), 2)
    deciding = max(match.wins) == world.course.extras.rounds - 1 > 0
    line = _("Match point") if deciding else _(theme_of(world).name)
    backing = Rect.around(middle, FIELD.top - 116, 170, 48)
    widgets.plate(canvas, backing, palette.faded(palette.INK, 0.75))
    title = _("Round {number}").format(number=match.round)
    if world.course.extras.rounds == 1:  # The Cup has its own count of rounds.
        title = _("Outlast them!")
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
        decided = world.status is not Status.PLAYING and world.course.extras.rounds > 1
        line = _("wins the match!") if decided else _("takes the round")
        title, colour = hud.name_of(match.taker), line_up[match.taker].colour
    heading = Rect(board.left + 8, board.top - 30, board.width - 16, 24)
    canvas.text(title, heading, colour, align="centre", shorten=True)
    canvas.label(line, (board.centre[0], board.top - 39), palette.WHITE, 1.5)
    target = world.course.extras.rounds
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


def draw_standings(canvas: Canvas, world: Down100World, line_up: LineUp, hud: Hud) -> None:
    """A single round has no standings, and its counter shows the seconds."""
    match, target = state_of(world).match, world.course.extras.rounds
    twist, counter = world.variant.twist_of(world.options), panels.COUNTER
    if twist and canvas.hud_height < counter.height + panels.TWIST_HEIGHT:
        counter = panels.SHORT_COUNTER  # A phone would cut the twist off.
    if target > 1:
        panels.draw_counter(canvas, _("Round"), match.round, hud.badge, counter)
    else:
        panels.draw_counter(canvas, _("Time"), world.clock // TICK_RATE, hud.badge, counter)
    box = Rect(counter.left, 0, counter.width, counter.bottom)
    if twist:
        box = Rect(box.left, 0, box.width, box.height - panels.TWIST_HEIGHT)
        panels.draw_twist(canvas, twist, Rect(box.left, box.top, box.width, panels.TWIST_HEIGHT))
    widgets.panel(canvas, box)
    foot = _draw_wins(canvas, box, world, line_up, hud) if target > 1 else box.top
    facts = [
        (_(DIFFICULTY_NAMES[world.options.difficulty]), _(theme_of(world).name)),
        (_("Speed"), f"{world.speed:.0f}"),
    ]
    below = Rect(box.left, 0, box.width, panels.VIEWER_BUTTONS + 3 * panels.LINE)
    spare = foot - below.top - 14
    if spare >= _STANDING:
        window = Rect(box.left + 14, below.top + 2, box.width - 28, spare)
        draw_close_up(canvas, window, theme_of(world))
    if spare >= -panels.LINE:
        panels.draw_facts(canvas, below, *facts)


def _draw_wins(canvas: Canvas, box: Rect, world: Down100World, line_up: LineUp, hud: Hud) -> float:
    """Returns the height at which the rows end."""
    wins, target = state_of(world).match.wins, world.course.extras.rounds
    heading = Rect(box.left + 14, box.top - 40, box.width - 28, panels.LINE)
    canvas.text(_("First to {rounds}").format(rounds=target), heading, palette.GOLD, align="centre")
    for seat, won in enumerate(wins):
        row = Rect(box.left + 12, heading.bottom - _STANDING * (seat + 1), box.width - 24, 76)
        character = line_up[seat]
        widgets.plate(canvas, row, palette.SLATE)
        canvas.picture(character.picture("pin"), (row.left + 20, row.top - 18), 2)
        name = Rect(row.left + 40, row.top - 32, row.width - 44, panels.LINE)
        canvas.text(hud.name_of(seat), name, character.colour, shorten=True)
        with canvas.zoomed((row.centre[0], row.bottom + 23), 1.5 if target > 3 else 2):
            draw_cups(canvas, (-12 * target, 0), won, target)
    return heading.bottom - _STANDING * len(wins)
