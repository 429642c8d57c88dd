"""Frontier as a map: three chapters, and one road through them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from PIL import Image

from resources import palette
from shared.commands import Direction
from shared.desktop.actions import Action
from shared.draw import typeset
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint
from shared.ui.shell import Shell
from tanks.stages.stage import EMPTY, Cell, paint
from tanks.variants.frontier.chapters import CHAPTERS, SOILS, chapter_of
from tanks.view import looks, painter, stage_card
from tanks.view.progress import Progress
from tanks.view.stage_select import StageChooser

# In blocks of a tank's size. A space parts the chapters, and the road is cleared through them.
LAND = (
    "%%%~~~~%%%%~~ ##..........# --...........",
    "%%..~~~~%%~~~ #...##......# -.......@#@#@",
    ".....~~~%~~~~ ....##.....## ........#...#",
    ".....%~~~~... ....##....... ...--...@...@",
    "%%...%%~~~~.~ ...@....#@... -..--...#...#",
    "~%%....%...~~ ...#....##... -.......@...@",
    "~~%.........~ ........##... ......-.#@.@#",
    "~~~%...~~...% @.....~~..... .....---.....",
    "%~~~%..~~..%% #.....~~~#... ......---..@.",
    "%%~~~......%% ##.....~~##.. .......--...-",
    "%%%~~%...%%%% @##...#~~@#.@ ...@#@#.--.--",
)
STOPS: tuple[Cell, ...] = (
    *((1, 3), (3, 6), (6, 9), (9, 6), (11, 3)),
    *((14, 6), (17, 8), (19, 5), (22, 2), (24, 7)),
    *((27, 9), (30, 6), (28, 3), (32, 2), (36, 4)),
)
PROPS = (("factory_0", (15.5, 1.5)), ("factory_1", (20.5, 3.4)), ("truck_right_0", (23, 5)))
BLOCK = 32  # px on screen
MAP = Rect(16, 280, 39 * BLOCK, len(LAND) * BLOCK)
PANEL = Rect(MAP.left - 4, 46, MAP.width + 8, 226)
UNREACHED = (120, 118, 150, 255)  # a tint
DRIVE_SPEED = 9  # blocks a second, and as much again for each stage that the focus is ahead


def _road() -> Iterator[Cell]:
    """Each leg runs across, and then up or down."""
    for (x, y), (to_x, to_y) in pairwise(STOPS):
        yield from ((column, y) for column in range(x, to_x, 1 if to_x > x else -1))
        yield from ((to_x, row) for row in range(y, to_y, 1 if to_y > y else -1))
    yield STOPS[-1]


ROAD = tuple(_road())


@cache
def _land(chapter: int) -> Image.Image:
    whole = paint((row.replace(" ", "") for row in LAND), dict.fromkeys(ROAD, EMPTY))
    width = len(whole[0]) // len(CHAPTERS)
    blocks = [row[chapter * width : (chapter + 1) * width] for row in whole]
    return painter.landscape(painter.chips_of_blocks(blocks), SOILS[chapter])


def _on_screen(block: Point) -> Point:
    return MAP.left + (block[0] + 0.5) * BLOCK, MAP.top - (block[1] + 0.5) * BLOCK


class ChapterMap(StageChooser):
    animated = True

    def __init__(
        self, shell: Shell, progress: Progress, number: int, play: Callable[[int], object]
    ) -> None:
        super().__init__(shell, progress, number, play)
        self.steps = {Action.LEFT: -1, Action.RIGHT: 1}
        self._driven = float(self._along(number))  # blocks along the road
        self._facing = Direction.RIGHT

    def on_update(self, seconds: float) -> None:
        to_go = self._along(min(self.number, self.progress.furthest_open)) - self._driven
        step = seconds * (DRIVE_SPEED + 2 * abs(to_go))
        self._driven += min(max(to_go, -step), step)
        if to_go:
            behind = min(int(self._driven), len(ROAD) - 2)
            (x, y), (to_x, to_y) = ROAD[behind : behind + 2][:: 1 if to_go > 0 else -1]
            self._facing = next(
                way for way in Direction if (way.dx, way.dy) == (to_x - x, y - to_y)
            )

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _(self.progress.variant.title))
        canvas.field, furthest = MAP, self.progress.furthest_open
        widgets.frame(canvas, MAP.inset(-4), palette.INK, 4)
        for chapter, name in enumerate(CHAPTERS):
            self._draw_chapter(canvas, chapter, _(name), reached=chapter <= chapter_of(furthest))
        for prop, block in PROPS:
            tint = UNTINTED if chapter_of(furthest) else UNREACHED
            canvas.picture(f"tanks/{prop}", _on_screen(block), 2, tint=tint)
        for step, (here, there) in enumerate(pairwise(ROAD)):
            colour = palette.CREAM if step < self._along(furthest) else palette.STONE
            for share in (0.25, 0.75):
                dot = Rect.around(*_on_screen(_between(here, there, share)), 8, 8)
                widgets.plate(canvas, dot, colour)
        for number in self.progress.numbers:
            self._draw_stop(canvas, number, locked=number > furthest)
        self._draw_tank(canvas)
        self._draw_panel(canvas, locked=self.number > furthest)

    def _along(self, number: int) -> int:
        return ROAD.index(STOPS[number - 1])

    def _draw_chapter(self, canvas: Canvas, chapter: int, name: str, *, reached: bool) -> None:
        x = MAP.left + (chapter + 0.5) * MAP.width / len(CHAPTERS)
        canvas.picture(
            _land(chapter), (x, MAP.centre[1]), 2, tint=UNTINTED if reached else UNREACHED
        )
        sign = Rect.around(x, MAP.top - 14, typeset.width(name) + 32, 32)
        widgets.panel(canvas, sign, palette.NIGHT)
        canvas.text(name, sign, palette.GOLD if reached else palette.ASH, align="centre")

    def _draw_stop(self, canvas: Canvas, number: int, *, locked: bool) -> None:
        (x, y), focused = _on_screen(STOPS[number - 1]), number == self.number
        cleared = bool(self.progress.bests(number).difficulty)
        if boss := self.progress.variant.stage(number).boss:
            tint = looks.DIMMED if cleared else UNREACHED if locked else UNTINTED
            canvas.picture(f"tanks/{painter.portrait(boss)}", (x, y + 26), 2, tint=tint)
        box = Rect.around(x, y, 40, 32)
        fill = palette.GOLD if focused else palette.NIGHT if locked else palette.SLATE
        widgets.panel(canvas, box, fill, palette.CREAM if focused else palette.STONE)
        ink = palette.INK if focused else palette.ASH if locked else palette.WHITE
        canvas.text(str(number), box, ink, align="centre", shadow=False)
        if cleared:
            widgets.plate(canvas, Rect.around(x, y - 26, 50, 20), palette.INK)
            self.draw_medals(canvas, number, (x, y - 26), 1)
        self.lay_hotspot(canvas, box.inset(-10), number)

    def _draw_tank(self, canvas: Canvas) -> None:
        behind = min(int(self._driven), len(ROAD) - 2)
        x, y = _on_screen(_between(ROAD[behind], ROAD[behind + 1], self._driven - behind))
        picture = looks.player_picture(0, 0, self._facing, int(self._driven * 6))
        canvas.picture(picture, (x - 30, y + 18), 2)

    def _draw_panel(self, canvas: Canvas, *, locked: bool) -> None:
        stage = self.progress.variant.stage(self.number)
        widgets.panel(canvas, PANEL)
        soil, tint = SOILS[chapter_of(self.number)], looks.DIMMED if locked else UNTINTED
        stage_card.draw_picture(canvas, stage, (PANEL.left + 114, PANEL.centre[1]), 1, soil, tint)
        words = Rect(PANEL.left + 244, PANEL.bottom + 16, 560, PANEL.height - 32)
        name = f"{self.number}. {_(stage.name)}"
        canvas.text(name, words, palette.GOLD, 4, valign="top")
        orders = Rect(words.left, words.top - 108, words.width, 52)
        canvas.text(looks.stage_orders(stage), orders, palette.WHITE, valign="top")
        hint = Rect(words.left, words.bottom, words.width, 78)
        canvas.text(_(stage.hint), hint, palette.MIST, valign="top")
        for row, draw in enumerate((self._draw_mix, self.draw_bests)):
            well = Rect(words.right + 20, words.top - 92 - 102 * row, 416, 92)
            widgets.plate(canvas, well, palette.NIGHT)
            draw(canvas, well.inset(8))

    def _draw_mix(self, canvas: Canvas, box: Rect) -> None:
        stage_card.draw_enemy_mix(canvas, self.progress.variant.stage(self.number), box, 3)


class NewChapter(ChapterMap):
    """Between chapters of a run: the tank drives on to the next stage, and there is no choice."""

    music = None

    def __init__(
        self, shell: Shell, progress: Progress, number: int, go_on: Callable[[], object]
    ) -> None:
        super().__init__(shell, progress, number - 1, lambda _number: go_on())
        self.number, self.steps, self._go_on = number, {}, go_on

    def hints(self) -> list[Hint]:
        onward = Hint(_("Continue"), self._go_on, Action.CONFIRM)
        return [onward, Hint("", self._go_on, Action.BACK, hidden=True)]

    def on_update(self, seconds: float) -> None:
        super().on_update(seconds / 4)

    def lay_hotspot(self, canvas: Canvas, box: Rect, number: int) -> None:
        canvas.hotspot(box, self._go_on)


def _between(here: Point, there: Point, share: float) -> Point:
    return here[0] + (there[0] - here[0]) * share, here[1] + (there[1] - here[1]) * share
