"""The picture by which each way to play is chosen. Each is 136 x 88 field px."""

from down100.rules.platforms import Kind
from down100.view import platform_looks
from down100.view.characters import LineUp
from down100.view.choices import ADVENTURE, ARCADE, VERSUS
from down100.view.platform_looks import Moment
from down100.view.scenery import draw_close_up
from down100.view.themes import THEMES, Theme
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect


def _arcade(canvas: Canvas, theme: Theme, heroes: LineUp) -> None:
    platform_looks.draw(canvas, Kind.SPRING, (-14, 42), Moment(), theme)
    platform_looks.draw(canvas, Kind.SPIKES, (2, 8), Moment(), theme)
    platform_looks.draw(canvas, Kind.PLAIN, (112, 14), Moment(), theme)
    canvas.tiled("down100/ceiling", Rect(0, 74, 136, 17))
    canvas.picture(heroes[0].picture("fall_0"), (60, 44))
    for place, digit in enumerate("100"):
        canvas.picture(f"down100/digit_{digit}", (92 + 15 * place, 48))


def _adventure(canvas: Canvas, theme: Theme, heroes: LineUp) -> None:
    canvas.picture("down100/rail", (14, 8))
    platform_looks.draw(canvas, Kind.CART, (26, 31), Moment(), theme)
    platform_looks.draw(canvas, Kind.GOLD, (134, 10), Moment(), theme)
    canvas.picture("down100/chest_open", (111, 31))
    canvas.picture(heroes[0].picture("cheer_1"), (40, 47))
    for frame, at in enumerate(((66, 68), (86, 75), (106, 68))):
        canvas.picture(f"down100/gem_{frame}", at)
    canvas.picture("down100/pickup_parachute_1", (14, 73))


def _versus(canvas: Canvas, theme: Theme, heroes: LineUp) -> None:
    platform_looks.draw(canvas, Kind.PLAIN, (38, 16), Moment(), theme)
    canvas.picture(heroes[2].picture("wind_up"), (17, 32))
    canvas.picture(heroes[3].picture("cheer_1"), (20, 63))
    canvas.picture(heroes[0].picture("shove"), (58, 32))
    canvas.picture("down100/impact_0", (88, 34))
    canvas.picture(heroes[1].picture("hurt"), (110, 36), (-1, 1), angle=-0.4)
    for place in range(3):
        canvas.picture("down100/trophy", (68 + 25 * place, 74))


_POSTERS = {
    ARCADE: (THEMES[0], _arcade),
    ADVENTURE: (THEMES[1], _adventure),
    VERSUS: (THEMES[4], _versus),
}


def draw_poster(canvas: Canvas, variant: str, box: Rect, heroes: LineUp) -> None:
    theme, draw = _POSTERS[variant]
    draw_close_up(canvas, box, theme)
    with canvas.zoomed((box.left, box.bottom), 2, clip=box):
        draw(canvas, theme, heroes)
