"""A card for each hero: name, life, gear, and a close-up that acts out what the hero does."""

from collections.abc import Callable

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.kinds import Kind
from down100.rules.world import Down100World
from down100.view import platform_looks, poses
from down100.view.characters import LineUp
from down100.view.platform_looks import Moment
from down100.view.scenery import draw_close_up
from down100.view.themes import Theme, theme_of
from resources import palette
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Rect
from shared.ui import widgets
from shared.world import Status

SMALLEST, SLIM = 84, 56  # px tall; a card is slim only where a phone would cut it off
_WIDE, _ROOMY = 140, 196  # px tall, from which a card has a wide close-up, and whole hearts
_LINE = 28  # px
_HEARTS_ACROSS, _HEART_PITCH, _HEARTS_HEIGHT = 6, 32, 60
_CHANGE_GLOW = 24  # ticks for which life just won or lost stays lit
_LARGEST_PORTRAIT = 4


class Cards:
    def __init__(self, line_up: LineUp, pose: Callable[[Hero], str]) -> None:
        self._line_up, self._pose = line_up, pose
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

    def draw(
        self, canvas: Canvas, box: Rect, hero: Hero, world: Down100World, name: str
    ) -> tuple[Rect, Rect]:
        """Returns the box of the close-up, and that of the line that is left for a status."""
        most = world.vigour(hero).most_life
        widgets.panel(canvas, box)
        if box.height >= _WIDE:
            inside, roomy = box.inset(12), box.height >= _ROOMY
            hearts = Rect(inside.left, inside.bottom, inside.width, _HEARTS_HEIGHT if roomy else 16)
            tag = Rect(inside.left + 2, inside.top - _LINE + 4, inside.width - 62, _LINE)
            window = Rect(inside.left, hearts.top + 4, inside.width, tag.bottom - hearts.top - 6)
            self._draw_portrait(canvas, window, hero, world)
            (self._draw_hearts if roomy else self._draw_life_bar)(canvas, hearts, hero, most)
            number = Rect(tag.right, tag.bottom, 58, _LINE)
            status = Rect(window.left + 4, window.top - _LINE, window.width - 8, _LINE - 2)
        elif box.height < SMALLEST:
            middle, window = box.centre[1], Rect(box.left + 6, box.centre[1] - 22, 44, 44)
            tag = Rect(window.right + 6, middle, box.right - window.right - 14, 24)
            status = Rect(tag.left, middle - 24, tag.width - 58 * hero.alive, 24)
            number = Rect(status.right, status.bottom, 56, status.height)
            self._draw_face(canvas, window, hero, world, 1)
        else:
            window = Rect(box.left + 10, box.bottom + 10, 68, box.height - 20)
            left, middle = window.right + 8, box.centre[1]
            width, gap = box.right - left - 8, min(_LINE, box.height // 3 - 5)
            tag = Rect(left, middle + gap - 11, width, 24)
            status = Rect(left, middle - gap - 11, width - 58 * hero.alive, 24)
            number = Rect(status.right, status.bottom, 56, status.height)
            self._draw_face(canvas, window, hero, world, 2)
            self._draw_life_bar(canvas, Rect(left, middle - 7, width - 2, 16), hero, most)
        canvas.text(name, tag, self._line_up[hero.seat].colour, shorten=True)
        if hero.alive:
            colour = palette.CORAL if _in_danger(hero) else palette.WHITE
            canvas.text(f"♥ {hero.life}", number, colour, align="right")
        return window, status

    def _picture(self, hero: Hero, world: Down100World) -> str:
        won = world.status is Status.WON and hero.alive
        pose = poses.cheering(self._ticks) if won else self._pose(hero)
        return self._line_up[hero.seat].picture(pose)

    def _draw_portrait(self, canvas: Canvas, box: Rect, hero: Hero, world: Down100World) -> None:
        zoom = max(2, min(_LARGEST_PORTRAIT, int((box.height - 12) // poses.HERO_HEIGHT)))
        ground = min(box.bottom + 8 * zoom, box.top - poses.HERO_HEIGHT * zoom)
        tint = UNTINTED if hero.alive else palette.ASH
        _draw_backdrop(canvas, box, theme_of(world), ground, zoom)
        with canvas.zoomed((box.centre[0], ground), zoom, clip=box):
            lift = 4 if hero.alive and hero.on is None and zoom > 2 else 0
            at = (0, poses.HERO_HEIGHT / 2 + lift)
            canvas.picture(self._picture(hero, world), at, (hero.facing, 1), tint=tint)

    def _draw_face(
        self, canvas: Canvas, box: Rect, hero: Hero, world: Down100World, zoom: int
    ) -> None:
        widgets.plate(canvas, box, palette.SLATE if hero.alive else palette.NIGHT)
        tint = UNTINTED if hero.alive else palette.STONE
        canvas.picture(
            self._picture(hero, world), box.centre, (zoom * hero.facing, zoom), tint=tint
        )

    def _glow(self, hero: Hero) -> tuple[range, float]:
        changed, when = self._changes.get(hero.seat, (range(0), 0))
        glow = max(0, 1 - (self._ticks - when) / _CHANGE_GLOW)
        return changed if glow else range(0), glow

    def _draw_hearts(self, canvas: Canvas, box: Rect, hero: Hero, most: int) -> None:
        changed, glow = self._glow(hero)
        for index in range(most):
            row, column = divmod(index, _HEARTS_ACROSS)
            x = box.centre[0] + (column - (_HEARTS_ACROSS - 1) / 2) * _HEART_PITCH
            y = box.top - (row + 0.5) * (_LINE + 2)
            full = index < hero.life
            if full and _in_danger(hero):
                y += 2 * ((self._ticks // 6 + index) % 2)
            canvas.picture("down100/heart" if full else "down100/heart_empty", (x, y), 2)
            if index in changed:
                canvas.picture("down100/heart_lit", (x, y), 2, tint=palette.faded(UNTINTED, glow))

    def _draw_life_bar(self, canvas: Canvas, box: Rect, hero: Hero, most: int) -> None:
        _draw_life(canvas, box, hero.life, most, self._glow(hero)[0])

    def draw_gear(self, canvas: Canvas, box: Rect, hero: Hero) -> None:
        x, y = box.left, box.centre[1]
        if hero.lives:
            canvas.picture(self._line_up[hero.seat].picture("pin"), (x + 12, y), 2)
            canvas.label(f"×{hero.lives}", (x + 26, y), align="left")
            x += 50
        zoom = 2 if box.width > 120 else 1
        for name in ("helmet",) * hero.helmet + ("parachute",) * hero.parachute:
            canvas.picture(f"down100/{name}", (x + 9 * zoom, y), zoom)
            x += 17 * zoom


@remembered
def _draw_life(canvas: Canvas, box: Rect, life: int, most: int, changed: range) -> None:
    canvas.rect(box, palette.INK)
    pitch = (box.width - 2) // tuning.MAX_LIFE
    left = box.centre[0] - pitch * (tuning.MAX_LIFE - 1) / 2
    for index in range(most):
        look = "lit" if index in changed else "full" if index < life else "empty"
        at = (left + index * pitch, box.centre[1])
        canvas.picture(f"down100/life_{look}", at, ((pitch - 2) // 4, 2))


@remembered
def _draw_backdrop(canvas: Canvas, box: Rect, theme: Theme, ground: float, zoom: int) -> None:
    draw_close_up(canvas, box, theme)
    with canvas.zoomed((box.centre[0], ground), zoom, clip=box):
        platform_looks.draw(canvas, Kind.PLAIN, (0, 1), Moment(), theme)


def _in_danger(hero: Hero) -> bool:
    """One more hit would kill the hero."""
    return hero.life <= max(tuning.SPIKE_DAMAGE, tuning.CEILING_DAMAGE)
