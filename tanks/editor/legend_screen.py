"""Shows another game's stage, and asks what each of its symbols is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from resources import palette
from shared.draw.canvas import Canvas
from shared.errors import printable
from shared.rules.geometry import Rect
from shared.text.i18n import N_, _
from shared.ui.menu import Row, choice_row
from shared.ui.menu_screens import MenuScreen
from shared.ui.shell import Shell
from tanks.stages.legend import (
    BASE_NAME,
    NAMES,
    PARTS,
    SPACE,
    Legend,
    LegendNeededError,
    in_order,
    terrain_of,
)
from tanks.stages.library import StageFile
from tanks.stages.stage import BLANK_ROWS, SIZE, Cell, Stage, footprint, paint
from tanks.view.painter import stage_picture

_NAMES = (N_("Empty"), N_("Brick"), N_("Steel"), N_("Water"), N_("Trees"), N_("Ice"), N_("Base"))
_PARTS = (
    *(N_("{wall}, top"), N_("{wall}, bottom"), N_("{wall}, left"), N_("{wall}, right")),
    *(N_("{wall}, top left"), N_("{wall}, top right")),
    *(N_("{wall}, bottom left"), N_("{wall}, bottom right")),
)
_MOST_SYMBOLS = 200
_PITCH = 16  # px for a cell

_picture_of = lru_cache(maxsize=2)(stage_picture)


def questions(files: Sequence[StageFile]) -> list[LegendNeededError]:
    return [file.error for file in files if isinstance(file.error, LegendNeededError)]


class LegendScreen(MenuScreen):
    """One legend for all of `grids`. It leaves the stack, then calls `on_done`."""

    def __init__(
        self,
        shell: Shell,
        grids: Sequence[LegendNeededError],
        on_done: Callable[[Legend], object],
        answers: Legend | None = None,
    ) -> None:
        super().__init__(shell)
        self._on_done, self._count = on_done, len(grids)
        self._answers = dict(grids[0].known if answers is None else answers)
        self._in_blocks = all(grid.size < SIZE for grid in grids)  # Steel comes in whole cells.
        self._first_with = {symbol: grid for grid in reversed(grids) for symbol in grid.missing}
        self._symbols = in_order(self._first_with)[:_MOST_SYMBOLS]

    def title(self) -> str:
        return _("What is each symbol?")

    def subtitle(self) -> str:
        return _("For {count} files").format(count=self._count) if self._count > 1 else ""

    def rows(self) -> list[Row]:
        names = {"": "?"} | dict(zip((*NAMES, BASE_NAME), map(_, _NAMES), strict=True))
        for wall in ("brick", "steel") if self._in_blocks else ("brick",):
            for part, label in zip(PARTS, _PARTS, strict=True):
                names[f"{wall}-{part}"] = _(label).format(wall=names[wall])
        rows = [
            choice_row(
                _("(a space)") if symbol == SPACE else printable(symbol),
                names,
                self._answers.get(symbol, ""),
                partial(self._answer, symbol),
            )
            for symbol in self._symbols
        ]
        left = sum(symbol not in self._answers for symbol in self._symbols)
        to_go = _("{count} to go").format(count=left) if left else ""
        return [*rows, Row(_("Done"), self._finish, to_go, enabled=not left)]

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        """The first stage that has the symbol in focus, as far as it is known."""
        symbol = self._symbols[min(self.menu.index, len(self._symbols) - 1)]
        grid, side = self._first_with[symbol], SIZE * _PITCH
        field = Rect(box.centre[0] - side / 2, box.top - side - 4, side, side)
        known = {**grid.known, **self._answers}
        names = {cell: known[s] for cell, s in grid.cells.items() if s in known}
        cells, chips = terrain_of(names, grid.size)
        stage = Stage(rows=paint(BLANK_ROWS, cells), chips=tuple(chips.items()))
        canvas.outline(field.inset(-2), palette.STONE)
        canvas.picture(_picture_of(stage), field.centre, 2)
        lit = symbol if self.menu.index < len(self._symbols) else None
        for (column, row), span in _patches(grid):
            own, size = grid.cells[column, row], span * _PITCH
            spot = Rect(field.left + column * _PITCH, field.top - row * _PITCH - size, size, size)
            if own == lit:
                canvas.rect(spot, palette.faded(palette.GOLD, 0.25 if own in known else 0.9))
            if own not in known and own != SPACE:
                colour = palette.INK if own == lit else palette.MIST
                letters = 2 if len(own) <= span else 1
                with canvas.unmarked():
                    place = spot.inset(-1)
                    canvas.text(
                        own, place, colour, letters, align="centre", shorten=True, shadow=False
                    )
        advice = _("Games use the same letters for different things. The lit cells have this one.")
        below = Rect(box.left, box.bottom, box.width, field.bottom - box.bottom - 8)
        canvas.text(advice, below, palette.MIST, align="centre")

    def _answer(self, symbol: str, name: str) -> None:
        if name:
            self._answers[symbol] = name
        else:
            self._answers.pop(symbol, None)

    def _finish(self) -> None:
        self.shell.screens.pop()
        self._on_done(self._answers)


@lru_cache(maxsize=2)
def _patches(grid: LegendNeededError) -> list[tuple[Cell, int]]:
    """A block that is all one symbol is marked once. Each comes with its side, in cells."""
    patches = []
    for block in ((x, y) for x in range(0, SIZE, 2) for y in range(0, SIZE, 2)):
        cells = [cell for cell in footprint(block) if cell in grid.cells]
        whole = len(cells) == len(footprint(block)) and len({grid.cells[c] for c in cells}) == 1
        patches += [(block, 2)] if whole else [(cell, 1) for cell in cells]
    return patches
