"""Picks one of the stages that come with the game, to start from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui.long_list import LongList
from shared.ui.menu import Row
from shared.ui.menu_screens import MenuScreen
from shared.ui.shell import Shell
from tanks.editor import previews
from tanks.stages import Stage
from tanks.variants import VARIANTS


class BuiltInStages(MenuScreen):
    """It leaves the stack, then calls `on_done` with the stage, named in the player's language."""

    def __init__(self, shell: Shell, on_done: Callable[[Stage], object]) -> None:
        super().__init__(shell)
        self._on_done = on_done
        self._stages = [
            (f"{_(variant.title)} {number}", partial(variant.stage, number))
            for variant in VARIANTS.values()
            for number in range(1, variant.stages + 1)
        ]
        self._rows = LongList(len(self._stages), self._row)

    def title(self) -> str:
        return _("Start from a built-in stage")

    def rows(self) -> list[Row]:
        return self._rows.around(self.menu.index)

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        stage = self._stages[self.menu.index][1]()
        previews.draw_stage(canvas, stage, (), previews.draw_heading(canvas, _(stage.name), box))

    def _row(self, index: int) -> Row:
        where, load = self._stages[index]
        return Row(_(load().name), partial(self._choose, load()), where)

    def _choose(self, stage: Stage) -> None:
        self.shell.screens.pop()
        self._on_done(replace(stage, name=_(stage.name), hint=stage.hint and _(stage.hint)))
