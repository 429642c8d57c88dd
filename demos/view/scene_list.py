"""The scenes in their groups, beside a live look at the one in focus."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from demos.catalogue import GROUPS, NAMES, open_scene, scene_class
from demos.scene import Scene
from demos.view import panels
from demos.view.runner import Runner
from demos.view.scene_screen import SceneScreen
from resources import palette
from shared.desktop.actions import Action, Pointer, Press
from shared.draw.canvas import Canvas
from shared.geometry import Rect
from shared.i18n import _
from shared.seeds import random_seed
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

if TYPE_CHECKING:
    from shared.mode import Mode

COLUMNS = (Rect(40, 60, 356, 564), Rect(404, 60, 372, 564))
ASIDE = Rect(784, 60, 456, 564)
GLIMPSE = Rect(ASIDE.left + 18, ASIDE.top - 18 - 224, 420, 224)
_ROW = 44  # px
_FIRST_IN_SECOND_COLUMN = sum(map(len, list(GROUPS.values())[:-1]))


class SceneList(Screen):
    animated = True

    def __init__(self, shell: Shell, mode: Mode) -> None:
        super().__init__(shell)
        shell.settings.check_choice(mode.id, "scene", NAMES[0], NAMES)
        self._mode, self._choices = mode, shell.settings.choices(mode.id)
        self.index = NAMES.index(self._choices.get("scene", NAMES[0]))
        self._glimpse = Runner(open_scene(NAMES[self.index]))

    def hints(self) -> list[Hint]:
        ways = (Action.LEFT, Action.UP, Action.DOWN, Action.RIGHT)
        return [
            Hint(_("Choose"), caps=[self.shell.devices.prompt(way) for way in ways]),
            Hint(_("Open"), lambda: self._open(self.index), Action.CONFIRM),
            *super().hints(),
        ]

    def press(self, press: Press) -> bool:
        if step := (Action.DOWN in press.actions) - (Action.UP in press.actions):
            self._focus((self.index + step) % len(NAMES))
        elif press.actions & {Action.LEFT, Action.RIGHT}:
            across = _FIRST_IN_SECOND_COLUMN
            self._focus(
                min(self.index + (across if self.index < across else -across), len(NAMES) - 1)
            )
        else:
            return super().press(press)
        return True

    def point(self, pointer: Pointer) -> None:
        if pointer.scroll:
            self._focus((self.index + (-1 if pointer.scroll > 0 else 1)) % len(NAMES))

    def _focus(self, index: int) -> None:
        if index != self.index:
            self._remember(NAMES[index])
            self.shell.audio.play("ui/move")

    def _remember(self, name: str) -> None:
        self.index, self._choices["scene"] = NAMES.index(name), name

    def _open(self, index: int) -> None:
        self.shell.audio.play("ui/confirm")
        self.show(open_scene(NAMES[index], random_seed()))

    def show(self, scene: Scene) -> None:
        self._remember(scene.name)
        self.shell.screens.push(SceneScreen(self.shell, scene, self._remember))

    def on_update(self, seconds: float) -> None:
        if self._glimpse.scene.name != NAMES[self.index]:
            self._glimpse = Runner(open_scene(NAMES[self.index]))
        self._glimpse.update(seconds)
        self._glimpse.scene.events.clear()

    def draw(self, canvas: Canvas) -> None:
        subtitle = _("{count} scenes, each one to handle").format(count=len(NAMES))
        widgets.page(canvas, _(self._mode.title), subtitle)
        tops = [column.top - 10 for column in COLUMNS]
        for column in COLUMNS:
            widgets.panel(canvas, column)
        for group, names in GROUPS.items():
            side = NAMES.index(next(iter(names))) >= _FIRST_IN_SECOND_COLUMN
            inside = COLUMNS[side].inset(12)
            heading = Rect(inside.left + 8, tops[side] - _ROW, inside.width - 16, _ROW)
            canvas.text(_(group), heading, palette.MINT)
            canvas.rect(Rect(heading.left, heading.bottom + 4, heading.width, 2), palette.TEAL)
            for row, name in enumerate(names, 2):
                box = Rect(inside.left, tops[side] - row * _ROW, inside.width, _ROW)
                self._draw_row(canvas, NAMES.index(name), box)
            tops[side] -= _ROW * (len(names) + 1) + 8
        widgets.panel(canvas, ASIDE)
        self._glimpse.diagram.draw(canvas, GLIMPSE, self._glimpse.blend, labels=False)
        widgets.frame(canvas, GLIMPSE.inset(-2), palette.SLATE)
        words = Rect(GLIMPSE.left, ASIDE.bottom + 14, 420, GLIMPSE.bottom - ASIDE.bottom - 32)
        panels.Column(canvas, words).lesson(self._glimpse.scene)

    def _draw_row(self, canvas: Canvas, index: int, box: Rect) -> None:
        focused = index == self.index
        if focused:
            widgets.panel(canvas, box.moved(0, -1), palette.GOLD, palette.CREAM)
        number, title = (palette.INK, palette.INK) if focused else (palette.ASH, palette.WHITE)
        place = Rect(box.left, box.bottom, 34, box.height)
        canvas.text(str(index + 1), place, number, align="right", shadow=not focused)
        words = Rect(box.left + 46, box.bottom + 4, box.width - 50, box.height - 8)
        canvas.text(_(scene_class(NAMES[index]).title), words, title, shadow=not focused)
        canvas.hotspot(box, partial(self._open, index), partial(self._focus, index))
