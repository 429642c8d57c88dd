"""Choosing a match's twist, and naming it in play. The twists themselves are each game's own."""

from dataclasses import replace
from functools import partial

from resources import palette
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.mode import Twist, Variant
from shared.plain import Plain
from shared.rules.geometry import Rect
from shared.rules.rng import Rng
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row, choice_row
from shared.world import Options

RANDOM = "random"
_STREAM = 0x7157
_GAP = 16  # px


def offers_twists(variant: Variant | None) -> bool:
    """A match offers them. Any other game meets a twist only as the daily, or in a code."""
    return bool(variant and variant.competitive and variant.twists)


def chosen_twist(choices: Plain, variant: Variant | None) -> str:
    """A twist's name, `RANDOM`, or nothing."""
    known = (RANDOM, *variant.twists) if variant and offers_twists(variant) else ()
    return str(choices["twist"]) if choices.get("twist") in known else ""


def twist_row(choices: Plain, variant: Variant) -> Row:
    twists, chosen = variant.twists, chosen_twist(choices, variant)
    titles = {"": _("None"), RANDOM: _("Random")} | {id: _(t.title) for id, t in twists.items()}
    notes = {
        "": _("A twist changes one rule for the whole match."),
        RANDOM: _("A new one each match."),
    }
    note = notes.get(chosen) or _(twists[chosen].line)
    return choice_row(_("Twist"), titles, chosen, partial(choices.__setitem__, "twist"), note)


def with_twist(options: Options, variant: Variant | None, name: str) -> Options:
    """`RANDOM` draws one by the seed, other than any that the options have now."""
    if variant and name == RANDOM:
        others = [id for id in variant.twists if id != options.extras.get("twist")]
        name = Rng.seeded(options.seed, _STREAM).choice(others or list(variant.twists))
    return replace(options, extras=options.extras | {"twist": name}) if name else options


def draw_twist_line(canvas: Canvas, twist: Twist, box: Rect) -> None:
    """Draws a twist's title and line: side by side in a strip, or stacked in a panel."""
    title, line = _(twist.title), _(twist.line)
    if box.height >= typeset.height(3):
        canvas.text(title, box, palette.PINK, align="centre", valign="top")
        below = Rect(box.left, box.bottom, box.width, box.height - 28)
        canvas.text(line, below, palette.CREAM, align="centre", valign="top")
        return
    indent = typeset.width(title) + _GAP
    strip = Rect.around(*box.centre, indent + typeset.width(line) + 2 * _GAP, box.height)
    widgets.plate(canvas, strip, palette.PLUM)
    x, y = strip.left + _GAP, strip.centre[1]
    canvas.label(title, (x, y), palette.PINK, align="left")
    canvas.label(line, (x + indent, y), palette.CREAM, align="left")
