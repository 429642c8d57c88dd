"""The side panels: heroes, facts and controls on the left, and a large counter on the right."""

from collections.abc import Sequence
from itertools import pairwise

from down100.view import cards
from resources import palette
from shared.draw import typeset
from shared.draw.canvas import Canvas, remembered
from shared.mode import Twist
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.ui.twists import draw_twist_line

LEFT, RIGHT = Rect(0, 0, 236, 720), Rect(1044, 0, 236, 720)
COUNTER = Rect(RIGHT.left, RIGHT.top - 150, RIGHT.width, 150)
SHORT_COUNTER = Rect(RIGHT.left, RIGHT.top - 104, RIGHT.width, 104)
BELOW_COUNTER = Rect(RIGHT.left, 0, RIGHT.width, COUNTER.bottom)
ROOM_FOR_GAUGE = 560  # px of the panels that must be in sight
LINE = 28  # px
VIEWER_BUTTONS = 44  # px at the foot of each side
TWIST_HEIGHT = 124  # px
_RIVAL_HEIGHT = 46  # px
_DIGIT_PITCH = 16  # px of art

Fact = tuple[str, str]


def draw_left(
    canvas: Canvas, hud: Hud, facts: Sequence[Fact], heroes: int, twist: Twist | None = None
) -> list[Rect]:
    """Draws the controls, and as many facts as fit. Returns a box for each hero's card."""
    foot = widgets.controls_height(hud.controls) + 20 if hud.controls else 0
    if foot:
        keys = Rect(0, 0, LEFT.width, foot)
        widgets.panel(canvas, keys)
        widgets.controls(canvas, hud.controls, keys.inset(14, 8))
    top = LEFT.top
    if hud.rival:
        top -= _RIVAL_HEIGHT
        widgets.panel(canvas, plate := Rect(0, top, LEFT.width, _RIVAL_HEIGHT))
        hud.rival.draw(canvas, plate.inset(14, 8))
    if twist and top - foot - TWIST_HEIGHT < cards.SMALLEST * heroes + 2 * LINE:
        facts, twist = [(_("Twist"), _(twist.title)), *facts], None
    top -= TWIST_HEIGHT * bool(twist)
    if twist:
        draw_twist(canvas, twist, Rect(0, top, LEFT.width, TWIST_HEIGHT))
    if facts:
        spare = 0 if foot else VIEWER_BUTTONS - 10
        facts = facts[: int((top - foot - spare - 24 - cards.SMALLEST * heroes) // LINE)]
        box = Rect(0, foot, LEFT.width, LINE * len(facts) + 24 + spare)
        widgets.panel(canvas, box)
        draw_facts(canvas, box, *facts)
        foot = int(box.top)
    in_sight = canvas.hud_height - (LEFT.top - top)
    pitch = min((top - foot) / heroes, max(cards.SLIM, in_sight / heroes))
    edges = [round(top - seat * pitch) for seat in range(heroes + 1)]
    return [Rect(0, bottom, LEFT.width, top - bottom) for top, bottom in pairwise(edges)]


def draw_twist(canvas: Canvas, twist: Twist, box: Rect) -> None:
    widgets.panel(canvas, box)
    draw_twist_line(canvas, twist, box.inset(12, 10))


@remembered
def draw_facts(canvas: Canvas, box: Rect, *facts: Fact) -> None:
    for line, (name, value) in enumerate(facts, 1):
        row = Rect(box.left + 14, box.top - 10 - line * LINE, box.width - 28, LINE)
        canvas.text(value, row, align="right", shorten=True)
        rest = Rect(row.left, row.bottom, row.width - typeset.width(value) - 6, LINE)
        canvas.text(name, rest, palette.ASH, shorten=True)


@remembered
def draw_counter(canvas: Canvas, name: str, number: int, badge: str, box: Rect = COUNTER) -> None:
    widgets.panel(canvas, box)
    inside = box.inset(16, 12)
    heading = Rect(inside.left, inside.top - LINE, inside.width, LINE)
    if typeset.width(f"{name} {badge}") <= heading.width:
        canvas.text(name, heading, palette.ASH, align="left" if badge else "centre")
    canvas.text(badge, heading, palette.SKY, align="right", shorten=True)
    digits = str(number)
    zoom = min(4 if box == COUNTER else 2, inside.width // (_DIGIT_PITCH * len(digits)))
    for place, digit in enumerate(digits):
        x = box.centre[0] + (place - (len(digits) - 1) / 2) * _DIGIT_PITCH * zoom
        canvas.picture(f"down100/digit_{digit}", (x, (heading.bottom + box.bottom) / 2 + 5), zoom)
