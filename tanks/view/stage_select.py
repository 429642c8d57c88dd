"""The campaign as a wall of thumbnails. Clearing a stage opens the next."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from resources import palette
from shared.app.words import DIFFICULTY_NAMES
from shared.desktop.actions import Action, Press
from shared.draw import typeset
from shared.draw.canvas import UNTINTED, Canvas
from shared.geometry import Rect
from shared.i18n import _
from shared.storage.records import Records
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from tanks.stages import CAMPAIGN_LENGTH, campaign_stage
from tanks.view import campaign, looks, painter, stage_card

COLUMNS = 7
PITCH = 114  # px
GRID = Rect(16, 56, COLUMNS * PITCH, 5 * PITCH)
ASIDE = Rect(GRID.right + 8, GRID.bottom + 2, 440, GRID.height - 4)
_STEPS = {Action.LEFT: -1, Action.RIGHT: 1, Action.UP: -COLUMNS, Action.DOWN: COLUMNS}


class StageSelect(Screen):
    def __init__(
        self, shell: Shell, records: Records, number: int, play: Callable[[int], object]
    ) -> None:
        super().__init__(shell)
        self._records = records
        self.number, self._play = number, play

    def hints(self) -> list[Hint]:
        arrows = [self.shell.devices.prompt(action) for action in _STEPS]
        play = Hint(_("Play"), self._confirm, Action.CONFIRM)
        return [Hint(_("Choose"), caps=arrows), play, *super().hints()]

    def press(self, press: Press) -> bool:
        if step := sum(step for action, step in _STEPS.items() if action in press.actions):
            self._focus((self.number - 1 + step) % CAMPAIGN_LENGTH + 1)
            return True
        return super().press(press)

    def draw(self, canvas: Canvas) -> None:
        records = self._records
        cleared = sum(bool(campaign.hardest_cleared(records, n)) for n in campaign.NUMBERS)
        progress = _("{cleared} of {all} cleared").format(cleared=cleared, all=CAMPAIGN_LENGTH)
        widgets.page(canvas, _("Stage select"), progress)
        furthest = campaign.furthest_open(records)
        for number in campaign.NUMBERS:
            self._draw_thumbnail(canvas, number, locked=number > furthest)
        self._draw_aside(canvas, locked=self.number > furthest)

    def _draw_thumbnail(self, canvas: Canvas, number: int, *, locked: bool) -> None:
        row, column = divmod(number - 1, COLUMNS)
        box = Rect(GRID.left + column * PITCH, GRID.top - (row + 1) * PITCH, PITCH, PITCH).inset(5)
        picture = painter.thumbnail(campaign_stage(number))
        canvas.picture(picture, box.centre, 2, tint=looks.DIMMED if locked else UNTINTED)
        focused = number == self.number
        edge = palette.GOLD if focused else palette.DUSK if locked else palette.STONE
        widgets.frame(canvas, box.inset(-5 if focused else -2), edge, 5 if focused else 2)
        tab = Rect(box.left, box.bottom, typeset.width(str(number)) + 10, 22)
        canvas.rect(tab, edge if focused else palette.INK)
        ink = palette.INK if focused else palette.ASH if locked else palette.WHITE
        canvas.text(str(number), tab, ink, align="centre", shadow=False)
        if locked:
            canvas.picture("tanks/icon_lock", (box.right - 14, box.bottom + 13), 2)
        elif campaign.hardest_cleared(self._records, number):
            canvas.picture("tanks/icon_tick", (box.right - 17, box.bottom + 14), 3)
        canvas.hotspot(box, partial(self._click, number), partial(self._focus, number))

    def _draw_aside(self, canvas: Canvas, *, locked: bool) -> None:
        stage, inside = campaign_stage(self.number), ASIDE.inset(12)
        widgets.panel(canvas, ASIDE)
        centre = (inside.centre[0], inside.top - stage_card.PICTURE_SIZE)
        tint = looks.DIMMED if locked else UNTINTED
        stage_card.draw_picture(canvas, stage, centre, 2, self.number, tint)
        name = Rect(inside.left, inside.bottom + 78, inside.width, 42)
        canvas.text(_(stage.name), name, palette.GOLD, 3, align="centre")
        stage_card.draw_enemy_mix(canvas, stage, name.moved(0, -42))
        if locked:
            status = _("Clear stage {number} to open it").format(number=self.number - 1)
        elif level := campaign.hardest_cleared(self._records, self.number):
            status = _("Cleared on {difficulty}").format(difficulty=_(DIFFICULTY_NAMES[level]))
        else:
            status = _("Not cleared yet")
        canvas.text(status, name.moved(0, -82), palette.ASH, align="centre")

    def _focus(self, number: int) -> None:
        if number != self.number:
            self.number = number
            self.shell.audio.play("ui/move")

    def _click(self, number: int) -> None:
        self.number = number
        self._confirm()

    def _confirm(self) -> None:
        if self.number > campaign.furthest_open(self._records):
            self.shell.audio.play("ui/error")
        else:
            self.shell.audio.play("ui/confirm")
            self._play(self.number)
