"""The side panels: heroes, the run's facts and controls on the left; depth on the right."""

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.options import Extras
from down100.rules.world import Down100World
from down100.view import poses
from down100.view.gauge import draw_gauge
from down100.view.ghost import Ghost
from down100.view.scenery import draw_close_up
from down100.view.themes import theme_on
from down100.view.words import LAYOUT_NAMES, clock, player_name
from resources import palette
from shared.app.words import DIFFICULTY_NAMES
from shared.draw import typeset
from shared.draw.canvas import UNTINTED, Canvas
from shared.geometry import Rect
from shared.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import Status

LEFT, RIGHT = Rect(0, 0, 236, 720), Rect(1044, 0, 236, 720)
_LINE = 28  # px
_HEARTS_ACROSS, _HEART_PITCH = 6, 32
_HEARTS_HEIGHT = 60  # px
_CHANGE_GLOW = 24  # ticks for which hearts just won or lost stay lit
_LARGEST_PORTRAIT = 4
_DIGIT_PITCH = 16  # px of art


class SidePanels:
    def __init__(self) -> None:
        self._ticks = 0
        self._life: dict[int, int] = {}
        self._changes: dict[int, tuple[range, int]] = {}
        """By seat: which hearts last changed, and when."""

    def show(self, world: Down100World) -> None:
        self._life = {hero.seat: hero.life for hero in world.heroes}
        self._changes.clear()

    def animate(self, world: Down100World) -> None:
        self._ticks += 1
        for hero in world.heroes:
            if hero.life != self._life[hero.seat]:
                low, high = sorted((hero.life, self._life[hero.seat]))
                self._changes[hero.seat] = (range(low, high), self._ticks)
                self._life[hero.seat] = hero.life

    def draw(self, canvas: Canvas, world: Down100World, hud: Hud, ghost: Ghost | None) -> None:
        keys = Rect(
            0, 0, LEFT.width, widgets.controls_height(hud.controls) + 20 * bool(hud.controls)
        )
        if hud.controls:
            widgets.panel(canvas, keys)
            widgets.controls(canvas, hud.controls, keys.inset(14, 8))
        facts_top = _draw_facts(canvas, keys.top, _facts(world, hud, ghost))
        height = (LEFT.top - facts_top) / len(world.heroes)
        for hero in world.heroes:
            card = Rect(0, LEFT.top - (hero.seat + 1) * height, LEFT.width, height)
            self._draw_card(canvas, card, hero, world, hud)

        counter = Rect(RIGHT.left, RIGHT.top - 150, RIGHT.width, 150)
        _draw_floor(canvas, counter, world, hud.badge)
        gauge = Rect(RIGHT.left, 0, RIGHT.width, counter.bottom)
        draw_gauge(canvas, gauge, world, hud.best, ghost)

    def _draw_card(
        self, canvas: Canvas, box: Rect, hero: Hero, world: Down100World, hud: Hud
    ) -> None:
        widgets.panel(canvas, box)
        inside = box.inset(12)
        hearts = Rect(inside.left, inside.bottom, inside.width, _HEARTS_HEIGHT)
        self._draw_hearts(canvas, hearts, hero)
        tag = Rect(inside.left + 2, inside.top - _LINE + 4, inside.width - 4, _LINE)
        window = Rect(inside.left, hearts.top + 4, inside.width, tag.bottom - hearts.top - 6)
        self._draw_portrait(canvas, window, hero, world)
        canvas.text(player_name(hero.seat, hud.bots), tag, poses.SEAT_COLOURS[hero.seat])
        colour = palette.CORAL if _in_danger(hero) else palette.WHITE
        canvas.text(f"♥ {hero.life}", tag, colour, align="right")

    def _draw_portrait(self, canvas: Canvas, box: Rect, hero: Hero, world: Down100World) -> None:
        """A close-up that acts out whatever he does in the shaft."""
        draw_close_up(canvas, box, theme_on(world.floor))
        zoom = max(2, min(_LARGEST_PORTRAIT, int((box.height - 12) // poses.HERO_HEIGHT)))
        won = world.status is Status.WON and hero.alive
        pose = poses.cheering(self._ticks) if won else poses.hero_pose(hero, world)
        height = poses.HERO_HEIGHT * zoom
        ground = min(box.bottom + 8 * zoom, box.top - height)
        tint = UNTINTED if hero.alive else palette.ASH
        with canvas.zoomed((box.centre[0], ground), zoom, clip=box):
            canvas.picture("down100/plain", (0, -7))
            picture = poses.hero_picture(hero.seat, pose)
            lift = 4 if hero.alive and hero.on is None and zoom > 2 else 0
            canvas.picture(picture, (0, poses.HERO_HEIGHT / 2 + lift), (hero.facing, 1), tint=tint)

    def _draw_hearts(self, canvas: Canvas, box: Rect, hero: Hero) -> None:
        changed, when = self._changes.get(hero.seat, (range(0), 0))
        glow = max(0, 1 - (self._ticks - when) / _CHANGE_GLOW)
        for index in range(tuning.MAX_LIFE):
            row, column = divmod(index, _HEARTS_ACROSS)
            x = box.centre[0] + (column - (_HEARTS_ACROSS - 1) / 2) * _HEART_PITCH
            y = box.top - (row + 0.5) * (_LINE + 2)
            full = index < hero.life
            if full and _in_danger(hero):
                y += 2 * ((self._ticks // 6 + index) % 2)
            canvas.picture("down100/heart" if full else "down100/heart_empty", (x, y), 2)
            if glow and index in changed:
                canvas.picture("down100/heart_lit", (x, y), 2, tint=palette.faded(UNTINTED, glow))


def _in_danger(hero: Hero) -> bool:
    """One more hit would kill him."""
    return hero.life <= max(tuning.SPIKE_DAMAGE, tuning.CEILING_DAMAGE)


def _facts(world: Down100World, hud: Hud, ghost: Ghost | None) -> list[tuple[str, str]]:
    options = world.options
    layout = Extras.of(options).layout
    facts = [
        (_(DIFFICULTY_NAMES[options.difficulty]), _(LAYOUT_NAMES[layout])),
        (_("Seed"), str(options.seed)),
        (_("Time"), clock(world.tick)),
        (_("Best"), "–" if hud.best is None else _("Floor {floor}").format(floor=hud.best)),
    ]
    if ghost:
        facts.append((_("Ghost"), _("Floor {floor}").format(floor=ghost.floor)))
    return facts


def _draw_facts(canvas: Canvas, bottom: float, facts: list[tuple[str, str]]) -> float:
    """Returns the top of its panel."""
    box = Rect(0, bottom, LEFT.width, _LINE * len(facts) + 24)
    widgets.panel(canvas, box)
    for line, (name, value) in enumerate(facts, 1):
        row = Rect(14, box.top - 10 - line * _LINE, box.width - 28, _LINE)
        canvas.text(name, row, palette.ASH)
        taken = typeset.width(name) + 8
        rest = Rect(row.left + taken, row.bottom, row.width - taken, _LINE)
        canvas.text(value, rest, align="right", shorten=True)
    return box.top


def _draw_floor(canvas: Canvas, box: Rect, world: Down100World, badge: str) -> None:
    widgets.panel(canvas, box)
    inside = box.inset(16, 12)
    heading = Rect(inside.left, inside.top - _LINE, inside.width, _LINE)
    canvas.text(_("Floor"), heading, palette.ASH, align="left" if badge else "centre")
    canvas.text(badge, heading, palette.SKY, align="right")
    digits = str(world.floor)
    zoom = min(4, inside.width // (_DIGIT_PITCH * len(digits)))
    for place, digit in enumerate(digits):
        x = box.centre[0] + (place - (len(digits) - 1) / 2) * _DIGIT_PITCH * zoom
        canvas.picture(f"down100/digit_{digit}", (x, box.bottom + 60), zoom)
