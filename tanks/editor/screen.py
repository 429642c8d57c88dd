"""The editor's screen: turns mouse, keys and pad into strokes on the field and button presses."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from shared.desktop.actions import Action, Pointer, Press
from shared.draw.canvas import Canvas
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu_screens import Confirm, Message
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from tanks.editor import board
from tanks.editor.buttons import Button, Heading, draw_button, heading_of, neighbour
from tanks.editor.document import Document
from tanks.editor.host import StageHost
from tanks.editor.sidebar import Sidebar, TestPlay
from tanks.editor.store import Store
from tanks.editor.strokes import Stroke
from tanks.editor.toolbox import Toolbox
from tanks.stages import Stage, StageError
from tanks.stages.stage import SIZE, Cell

_BRUSH_KEYS = ((-1, "q", "leftshoulder"), (1, "e", "rightshoulder"))
_ERASE_KEYS = ("x", "delete", "backspace")  # and X on a pad


def open_editor(host: StageHost, path: Path | None = None) -> None:
    """Opens that file or a new stage, and restores any unsaved work on it."""
    shell = host.shell
    try:
        document = Document(Store(host.profile.folders, host.profile.notify), path)
    except StageError as problem:
        shell.screens.push(Message(shell, _("Stage editor"), str(problem)))
        return
    shell.screens.push(EditorScreen(shell, document, host.test_play))
    if document.unsaved:
        shell.notify(_("Your unsaved work is back. Undo discards it."))


class EditorScreen(Screen):
    def __init__(self, shell: Shell, document: Document, test_play: TestPlay) -> None:
        super().__init__(shell)
        self.document = document
        self._toolbox = Toolbox(document)
        self._sidebar = Sidebar(shell, document, test_play)
        self._at: Cell = (SIZE // 2 - 1, SIZE // 2 - 1)
        self._focus: int | None = None
        """The focused button, or None while the cursor is on the field."""
        self._last_focus = 0
        self._stroke: Stroke | None = None
        self._held: Press | None = None
        """The key or pad button that keeps the stroke going."""

    @property
    def _cursor(self) -> Cell:
        return self._toolbox.tool.snap(self._at)

    @property
    def _shown(self) -> Stage:
        return self._stroke.result if self._stroke else self.document.stage

    def buttons(self) -> list[Button]:
        return self._toolbox.buttons() + self._sidebar.buttons(self._shown)

    def hints(self) -> list[Hint]:
        on_field = self._focus is None
        brush_keys = (Hint("", key=key, button=pad) for _step, key, pad in _BRUSH_KEYS)
        brush_caps = [cap for hint in brush_keys for cap in self.caps(hint)]
        undo, redo = (b for b in self.buttons() if b.key in ("ctrl+z", "ctrl+y"))
        return [
            Hint(_("Paint") if on_field else _("Select"), action=Action.CONFIRM),
            *[Hint(_("Erase"), key="x", button="x")] * on_field,
            Hint(_("Brush"), caps=brush_caps),
            Hint(_("Undo"), partial(self._activate, undo), key=undo.key, button=undo.pad),
            Hint(_("Redo"), partial(self._activate, redo), key=redo.key, button=redo.pad),
            Hint(_("Tools") if on_field else _("Field"), self._swap_focus, key="tab", button="y"),
            Hint(_("Back"), self.back, Action.BACK),
        ]

    def press(self, press: Press) -> bool:
        self._notice_release()
        if self._shortcut(press):
            return True
        if any(heading := heading_of(press)):
            self._move(heading, repeat=press.repeat)
        elif press.repeat:
            return False
        elif Action.CONFIRM in press.actions and self._focus is not None:
            self._activate(self.buttons()[self._focus])
        elif self._focus is None and (Action.CONFIRM in press.actions or press.name in _ERASE_KEYS):
            self._begin(erasing=press.name in _ERASE_KEYS, held=press)
        else:
            return super().press(press)
        return True

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "scroll":
            if pointer.scroll:
                self._next_brush(-1 if pointer.scroll > 0 else 1)
            return
        cell = board.cell_at(pointer.at)
        on_field = all(0 <= n < SIZE for n in cell)
        if on_field or self._stroke:
            self._focus = None
            self._go_to(cell)
        if pointer.kind == "down" and on_field:
            self._begin(erasing=pointer.right, held=None)
        elif pointer.kind == "up":
            self._release()

    def on_update(self, seconds: float) -> None:
        self._notice_release()

    def back(self) -> None:
        if self._stroke:
            self._stroke = self._held = None
        elif self._focus is not None and self.shell.devices.using_pad:
            self._swap_focus()
        elif self.document.safe:
            super().back()
        else:
            warning = _("The draft could not be written, so your changes will be lost.")
            self.shell.screens.push(
                Confirm(self.shell, _("Not saved!"), warning, _("Leave"), self.shell.screens.pop)
            )

    def interrupt(self) -> None:
        self._finish()

    def closed(self) -> None:
        self._finish()
        self.document.close()

    def draw(self, canvas: Canvas) -> None:
        stage, tool, buttons = self._shown, self._toolbox.tool, self.buttons()
        widgets.backdrop(canvas)
        canvas.field = board.FIELD
        board.draw_board(canvas, stage, tool)
        if self._focus is None:
            board.draw_cursor(canvas, stage, tool, self._cursor, self._stroke)
        self._toolbox.draw(canvas, "" if self._focus is None else buttons[self._focus].tip)
        self._sidebar.draw(canvas, stage)
        for index, button in enumerate(buttons):
            caps = self.caps(button.shortcut)
            draw_button(canvas, button, "+".join(caps), focused=index == self._focus)
            if not self._stroke:
                hover = partial(self._focus_on, index)
                canvas.hotspot(button.box, partial(self._activate, button), hover)

    # Buttons

    def _shortcut(self, press: Press) -> bool:
        if press.ctrl and press.shift and press.name == "z":
            press = replace(press, name="y")
        # A letter that the player has bound to a direction stays a direction.
        if any(heading_of(press)):
            return False
        for step, key, pad in _BRUSH_KEYS:
            if Hint("", key=key, button=pad).matches(press):
                self._next_brush(step)
                return True
        for button in self.buttons():
            if button.shortcut.matches(press):
                self._activate(button)
                return True
        return False

    def _activate(self, button: Button) -> None:
        self._finish()
        self.shell.audio.play("ui/tick" if button.enabled else "ui/error")
        button.do()

    def _next_brush(self, step: int) -> None:
        self._finish()
        self._toolbox.next_brush(step)
        self.shell.audio.play("ui/move")

    def _focus_on(self, index: int) -> None:
        self._focus = self._last_focus = index

    def _swap_focus(self) -> None:
        self._finish()
        self._focus = self._last_focus if self._focus is None else None
        self.shell.audio.play("ui/move")

    def _move(self, heading: Heading, *, repeat: bool) -> None:
        """The field and the panels are one space: a fresh push at an edge crosses it."""
        tool, boxes = self._toolbox.tool, [button.box for button in self.buttons()]
        if self._focus is None:
            before = column, row = self._cursor
            self._go_to((column + heading[0] * tool.step, row - heading[1] * tool.step))
            if self._cursor != before or repeat or self._stroke or heading[1]:
                return
            target = neighbour(boxes, board.box_of(before, tool.span), heading)
        else:
            target = neighbour([*boxes, board.FIELD], boxes[self._focus], heading)
        if target == len(boxes):
            self._swap_focus()
        elif target is not None:
            self._focus_on(target)
            self.shell.audio.play("ui/move")

    # Strokes

    def _go_to(self, cell: Cell) -> None:
        self._at = self._toolbox.tool.snap(cell)
        if self._stroke and self._at != self._stroke.end:
            self._stroke.move_to(self._at)

    def _begin(self, *, erasing: bool, held: Press | None) -> None:
        if self._stroke:
            self._finish()
        else:
            tool = self._toolbox.tool
            self._stroke = Stroke(self.document.stage, tool, self._cursor, erasing=erasing)
            self._held = held
            self.shell.audio.play("ui/tick")

    def _notice_release(self) -> None:
        if self._held and not self.shell.devices.is_down(self._held.name, self._held.pad):
            self._release()
            self.shell.redraw()

    def _release(self) -> None:
        """A rectangle let go where it began waits for a second press at its other corner."""
        self._held = None
        if not (self._stroke and self._stroke.is_rectangle and self._stroke.start == self._cursor):
            self._finish()

    def _finish(self) -> None:
        if self._stroke:
            self.document.change(self._stroke.result)
        self._stroke = self._held = None
