"""The enemy list: every tank in the order that it arrives."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from resources import palette
from shared.desktop.actions import ARROWS, Action, Pointer, Press
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from tanks.editor import roster
from tanks.editor.buttons import Button, draw_button, heading_of
from tanks.editor.document import Document
from tanks.kinds import KINDS, Kind, enemy_kinds
from tanks.stages.stage import Stage

_COLUMNS, _ROWS_SHOWN = 10, 3
_SLOT_WIDTH, _SLOT_HEIGHT = 80, 84  # px
_PANEL = Rect.around(SCREEN.width / 2, 342, 864, 560)
_LEFT, _WIDTH = _PANEL.left + 32, _COLUMNS * _SLOT_WIDTH
_GRID_TOP = _PANEL.top - 62


class EnemiesScreen(Screen):
    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell)
        self._document = document
        self._index = self._first_row = 0

    @property
    def _enemies(self) -> tuple[str, ...]:
        return self._document.stage.enemies

    def hints(self) -> list[Hint]:
        return [
            *(button.shortcut for button in self._buttons()),
            Hint(_("Choose"), ways=ARROWS),
            Hint(_("Next kind"), self._next_kind, Action.CONFIRM),
            Hint(_("Done"), self.back, Action.BACK),
        ]

    def press(self, press: Press) -> bool:
        across, up = heading_of(press)
        if not super().press(press) and (across or up):
            self._select(self._index + across - up * _COLUMNS)
            self.shell.audio.play("ui/move")
        return True

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "scroll" and pointer.scroll:
            self._select(self._index + (-_COLUMNS if pointer.scroll > 0 else _COLUMNS))

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, _("Enemies: {count}").format(count=len(self._enemies)))
        widgets.panel(canvas, _PANEL)
        about = _("They arrive in this order. A carrier drops a power-up.")
        canvas.text(about, Rect(_LEFT, _GRID_TOP + 12, _WIDTH, 32), palette.MIST, align="centre")
        first = self._first_row * _COLUMNS
        for place in range(_COLUMNS * _ROWS_SHOWN):
            row, column = divmod(place, _COLUMNS)
            corner = _LEFT + column * _SLOT_WIDTH, _GRID_TOP - (row + 1) * _SLOT_HEIGHT
            self._draw_slot(
                canvas, first + place, Rect(*corner, _SLOT_WIDTH, _SLOT_HEIGHT).inset(3)
            )
        if (rows := -(-len(self._enemies) // _COLUMNS)) > _ROWS_SHOWN:
            share = _ROWS_SHOWN * _SLOT_HEIGHT / rows
            bottom = _GRID_TOP - (self._first_row + _ROWS_SHOWN) * share
            canvas.rect(Rect(_LEFT + _WIDTH + 8, bottom, 8, _ROWS_SHOWN * share), palette.ASH)
        for button in self._buttons():
            caps = self.caps(button.shortcut)
            draw_button(canvas, button, "+".join(caps), focused=False)
            canvas.hotspot(button.box, button.do)

    def _draw_slot(self, canvas: Canvas, index: int, box: Rect) -> None:
        if index >= len(self._enemies):
            widgets.frame(canvas, box, palette.NIGHT)
            return
        widgets.plate(canvas, box, palette.NIGHT)
        x, carrier = box.centre[0], index in self._document.stage.carriers
        look = self._enemies[index] + "_carrier" * carrier
        canvas.picture(f"tanks/{look}_down_0", (x, box.top - 29), 3)
        canvas.label(str(index + 1), (x, box.bottom + 14), palette.ASH)
        if carrier:
            canvas.picture("tanks/powerup_star", (box.right - 14, box.top - 14), 2)
        if index == self._index:
            widgets.frame(canvas, box.inset(-2), palette.GOLD, 4)
        click = self._next_kind if index == self._index else partial(self._select, index)
        canvas.hotspot(box, click)

    def _buttons(self) -> list[Button]:
        def box(place: int, bottom: float) -> Rect:
            width = _WIDTH // 3
            return Rect(_LEFT + place * width + 3, _PANEL.bottom + bottom, width - 6, 48)

        kinds = [
            Button(
                box(place % 3, 186 - 52 * (place // 3)),
                partial(self._set_kind, kind, advance=True),
                _(KINDS[Kind(kind)].title),
                f"tanks/{kind}_down_0",
                key=str(place + 1),
                selected=kind == self._enemies[self._index],
            )
            for place, kind in enumerate(enemy_kinds())
        ]
        edits = (
            (roster.with_carrier_toggled, _("Carrier"), "tanks/powerup_star", "c", "x"),
            (roster.without, _("Remove"), "editor/clear", "delete", "leftshoulder"),
            (roster.with_another, _("Add one"), "editor/plus", "n", "rightshoulder"),
        )
        return kinds + [
            Button(box(place, 20), partial(self._edit, edit), label, icon, key=key, pad=pad)
            for place, (edit, label, icon, key, pad) in enumerate(edits)
        ]

    def _select(self, index: int) -> None:
        self._index = max(0, min(index, len(self._enemies) - 1))
        row, last_row = self._index // _COLUMNS, (len(self._enemies) - 1) // _COLUMNS
        first = min(self._first_row, row, last_row - _ROWS_SHOWN + 1)
        self._first_row = max(0, first, row - _ROWS_SHOWN + 1)

    def _edit(self, edit: Callable[[Stage, int], Stage]) -> None:
        before = self._document.stage
        self._document.change(edit(before, self._index))
        self._select(self._index + (len(self._enemies) > len(before.enemies)))
        self.shell.audio.play("ui/tick")

    def _set_kind(self, kind: str, *, advance: bool = False) -> None:
        self._edit(partial(roster.with_kind, kind=kind))
        self._select(self._index + advance)

    def _next_kind(self) -> None:
        kinds = enemy_kinds()
        place = kinds.index(self._enemies[self._index])
        self._set_kind(kinds[(place + 1) % len(kinds)])
