"""The side panels: heroes, facts and controls on the left; depth or rounds on the right."""

from down100.rules.match import Match
from down100.rules.options import Extras
from down100.rules.quest import RICH_GEMS
from down100.rules.world import Down100World
from down100.view import cards
from down100.view.characters import LineUp
from down100.view.gauge import draw_gauge
from down100.view.ghost import Ghost
from down100.view.scenery import draw_close_up
from down100.view.scoreboard import draw_cups
from down100.view.themes import ZONES, theme_of
from down100.view.words import LAYOUT_NAMES
from resources import palette
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.draw import typeset
from shared.draw.canvas import Canvas, remembered
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud

LEFT, RIGHT = Rect(0, 0, 236, 720), Rect(1044, 0, 236, 720)
_COUNTER = Rect(RIGHT.left, RIGHT.top - 150, RIGHT.width, 150)
_BELOW_COUNTER = Rect(RIGHT.left, 0, RIGHT.width, _COUNTER.bottom)
_LINE = 28  # px
_VIEWER_BUTTONS = 44  # px at the foot of each side
_STANDING = 84  # px for each seat's cups
_DIGIT_PITCH = 16  # px of art

Fact = tuple[str, str]


class SidePanels:
    def __init__(self, line_up: LineUp) -> None:
        self._line_up, self._cards = line_up, cards.Cards(line_up)
        self.show, self.animate = self._cards.show, self._cards.animate

    def draw(self, canvas: Canvas, world: Down100World, hud: Hud, ghost: Ghost | None) -> None:
        foot = widgets.controls_height(hud.controls) + 20 if hud.controls else 0
        if foot:
            keys = Rect(0, 0, LEFT.width, foot)
            widgets.panel(canvas, keys)
            widgets.controls(canvas, hud.controls, keys.inset(14, 8))
        if not world.match:
            spare = 0 if foot else _VIEWER_BUTTONS - 10
            room = LEFT.height - foot - spare - 24 - cards.SMALLEST * len(world.heroes)
            facts = _facts(world, hud, ghost)[: int(room // _LINE)]
            box = Rect(0, foot, LEFT.width, _LINE * len(facts) + 24 + spare)
            widgets.panel(canvas, box)
            _draw_facts(canvas, box, *facts)
            foot = int(box.top)
        height = (LEFT.top - foot) / len(world.heroes)
        for hero in world.heroes:
            top, bottom = (round(LEFT.top - (hero.seat + n) * height) for n in (0, 1))
            card = Rect(0, bottom, LEFT.width, top - bottom)
            self._cards.draw(canvas, card, hero, world, hud.name_of(hero.seat))

        if world.match:
            _draw_counter(canvas, _("Round"), world.match.round, hud.badge)
            self._draw_standings(canvas, world, world.match, hud)
        else:
            _draw_counter(canvas, _("Floor"), world.floor, hud.badge)
            best = None if world.quest else hud.best
            draw_gauge(canvas, _BELOW_COUNTER, world, self._line_up, best, ghost)

    def _draw_standings(self, canvas: Canvas, world: Down100World, match: Match, hud: Hud) -> None:
        box, target = _BELOW_COUNTER, Extras.of(world.options).rounds
        widgets.panel(canvas, box)
        heading = Rect(box.left + 14, box.top - 46, box.width - 28, _LINE)
        title = _("First to {rounds}").format(rounds=target)
        canvas.text(title, heading, palette.GOLD, align="centre")
        for seat, wins in enumerate(match.wins):
            row = Rect(box.left + 12, heading.bottom - _STANDING * (seat + 1), box.width - 24, 76)
            character = self._line_up[seat]
            widgets.plate(canvas, row, palette.SLATE)
            canvas.picture(character.picture("pin"), (row.left + 20, row.top - 18), 2)
            name = Rect(row.left + 40, row.top - 32, row.width - 44, _LINE)
            canvas.text(hud.name_of(seat), name, character.colour, shorten=True)
            zoom = 1.5 if target > 3 else 2
            with canvas.zoomed((row.centre[0], row.bottom + 23), zoom):
                draw_cups(canvas, (-12 * target, 0), wins, target)
        below = Rect(box.left, 0, box.width, _VIEWER_BUTTONS + 4 * _LINE)
        spare = heading.bottom - _STANDING * len(match.wins) - below.top - 14
        if spare >= _STANDING:
            window = Rect(box.left + 14, below.top + 2, box.width - 28, spare)
            draw_close_up(canvas, window, theme_of(world))
        facts = [
            (_(DIFFICULTY_NAMES[world.options.difficulty]), _(theme_of(world).name)),
            (_("Speed"), f"{world.speed:.0f}"),
            (_("Time"), clock_time(world.tick)),
        ]
        _draw_facts(canvas, below, *facts)


def _facts(world: Down100World, hud: Hud, ghost: Ghost | None) -> list[Fact]:
    """Those that matter most come first, since four heroes leave room for only a few."""
    options, describe = world.options, world.variant.describe_score
    difficulty = _(DIFFICULTY_NAMES[options.difficulty])
    time, best = (
        (_("Time"), clock_time(world.tick)),
        "–" if hud.best is None else describe(hud.best),
    )
    if world.quest:
        in_all = str(sum(hero.gems for hero in world.heroes))
        gems = f"{world.quest.gems} / {RICH_GEMS}" if world.zone < len(ZONES) else in_all
        facts = [
            (_("Score"), f"{world.score:,}"),
            (_("Gems"), gems),
            (_("Best"), "–" if hud.best is None else f"{hud.best:,}"),
            (difficulty, time[1]),
        ]
        rival = f"{ghost.score:,}" if ghost else ""
    else:
        layout = _(LAYOUT_NAMES[Extras.of(options).layout])
        facts = [(difficulty, layout), time, (_("Best"), best), (_("Seed"), str(options.seed))]
        rival = describe(ghost.score) if ghost else ""
    return [*facts, (ghost.name, rival)] if ghost else facts


@remembered
def _draw_facts(canvas: Canvas, box: Rect, *facts: Fact) -> None:
    for line, (name, value) in enumerate(facts, 1):
        row = Rect(box.left + 14, box.top - 10 - line * _LINE, box.width - 28, _LINE)
        canvas.text(value, row, align="right", shorten=True)
        rest = Rect(row.left, row.bottom, row.width - typeset.width(value) - 6, _LINE)
        canvas.text(name, rest, palette.ASH, shorten=True)


@remembered
def _draw_counter(canvas: Canvas, name: str, number: int, badge: str) -> None:
    widgets.panel(canvas, _COUNTER)
    inside = _COUNTER.inset(16, 12)
    heading = Rect(inside.left, inside.top - _LINE, inside.width, _LINE)
    if typeset.width(f"{name} {badge}") <= heading.width:
        canvas.text(name, heading, palette.ASH, align="left" if badge else "centre")
    canvas.text(badge, heading, palette.SKY, align="right", shorten=True)
    digits = str(number)
    zoom = min(4, inside.width // (_DIGIT_PITCH * len(digits)))
    for place, digit in enumerate(digits):
        x = _COUNTER.centre[0] + (place - (len(digits) - 1) / 2) * _DIGIT_PITCH * zoom
        canvas.picture(f"down100/digit_{digit}", (x, _COUNTER.bottom + 60), zoom)
