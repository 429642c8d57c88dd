"""Choosing a stage: what every way of doing so shares, and the wall of thumbnails."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from resources import palette
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.desktop.actions import Action, Press
from shared.draw import typeset
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from tanks.rules.tally import Medal
from tanks.view import looks, painter, stage_card
from tanks.view.progress import Bests, Progress
from tanks.view.variant_view import view_of

GRID = Rect(16, 56, 798, 570)
ASIDE = Rect(GRID.right + 8, GRID.bottom + 2, 440, GRID.height - 4)
THUMBNAIL = 52  # px, at a scale of 1


class StageChooser(Screen):
    """Clearing a stage opens the next."""

    open_to_phones = True
    steps: Mapping[Action, int]
    """How far each direction moves the focus."""

    def __init__(
        self, shell: Shell, progress: Progress, number: int, play: Callable[[int], object]
    ) -> None:
        super().__init__(shell)
        self.progress, self.number, self._play = progress, number, play

    def hints(self) -> list[Hint]:
        play = Hint(_("Play"), self._confirm, Action.CONFIRM)
        return [Hint(_("Choose"), ways=[*self.steps]), play, *super().hints()]

    def press(self, press: Press) -> bool:
        if step := sum(step for action, step in self.steps.items() if action in press.actions):
            self._focus((self.number - 1 + step) % self.progress.variant.stages + 1)
            return True
        return super().press(press)

    def draw_page(self, canvas: Canvas, title: str) -> None:
        progress, words = self.progress, _("{cleared} of {all} cleared")
        count = words.format(cleared=len(progress.cleared), all=progress.variant.stages)
        widgets.page(canvas, title, count * progress.is_campaign)

    def draw_medals(self, canvas: Canvas, number: int, middle: Point, zoom: int) -> None:
        won = self.progress.bests(number).medals
        for place, medal in enumerate(Medal, -1):
            at, tint = (middle[0] + 14 * zoom * place, middle[1]), looks.DIMMED
            canvas.picture(
                f"tanks/medal_{medal}", at, zoom, tint=UNTINTED if medal in won else tint
            )

    def draw_bests(self, canvas: Canvas, box: Rect) -> None:
        """Draws the bests of the stage in focus."""
        bests = self.progress.bests(self.number)
        if not bests.difficulty:
            locked = self.number > self.progress.furthest_open
            status = _("Clear stage {number} to open it") if locked else _("Not cleared yet")
            canvas.text(status.format(number=self.number - 1), box, palette.ASH, align="centre")
            return
        self.draw_medals(canvas, self.number, (box.left + 64, box.centre[1]), 3)
        old, lines = self.progress.bests(self.number, old_rules=True), []
        if bests.ticks:
            lines.append((_figures(_("Best: {score:,} · {time}"), bests), palette.WHITE))
        if old.ticks and self.progress.variant.records_edition > 1:
            lines.append((_figures(_("Old rules: {score:,} · {time}"), old), palette.ASH))
        level = _(DIFFICULTY_NAMES[bests.difficulty])
        lines.append((_("Cleared on {difficulty}").format(difficulty=level), palette.ASH))
        line = Rect(box.left + 136, box.centre[1] + 13 * len(lines), box.width - 136, 26)
        for place, (words, colour) in enumerate(lines, 1):
            canvas.text(words, line.moved(0, -26 * place), colour)

    def lay_hotspot(self, canvas: Canvas, box: Rect, number: int) -> None:
        canvas.hotspot(box, partial(self._click, number), partial(self._focus, number))

    def _focus(self, number: int) -> None:
        if number != self.number:
            self.number = number
            self.shell.audio.play("ui/move")

    def _click(self, number: int) -> None:
        self.number = number
        self._confirm()

    def _confirm(self) -> None:
        if self.number > self.progress.furthest_open:
            self.shell.audio.play("ui/error")
        else:
            self.shell.audio.play("ui/confirm")
            self._play(self.number)


def _figures(words: str, bests: Bests) -> str:
    return words.format(score=bests.score, time=clock_time(bests.ticks, round_up=True))


class StageWall(StageChooser):
    """A grid of thumbnails: small ones for a campaign, and large ones for a few places to play."""

    def __init__(
        self, shell: Shell, progress: Progress, number: int, play: Callable[[int], object]
    ) -> None:
        super().__init__(shell, progress, number, play)
        self._columns, self._zoom = (
            (7, 2) if progress.is_campaign else (-(-progress.variant.stages // 2), 3)
        )
        across = self._columns
        self.steps = {Action.LEFT: -1, Action.RIGHT: 1, Action.UP: -across, Action.DOWN: across}

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas, _(view_of(self.progress.variant).stage_label))
        furthest = self.progress.furthest_open
        for number in self.progress.numbers:
            self._draw_thumbnail(canvas, number, locked=number > furthest)
        self._draw_aside(canvas, locked=self.number > furthest)

    def _draw_thumbnail(self, canvas: Canvas, number: int, *, locked: bool) -> None:
        variant, side = self.progress.variant, THUMBNAIL * self._zoom
        row, column = divmod(number - 1, self._columns)
        across, down = (
            GRID.width // self._columns,
            GRID.height / -(-variant.stages // self._columns),
        )
        box = Rect.around(
            GRID.left + (column + 0.5) * across, GRID.top - (row + 0.5) * down, side, side
        )
        stage, tint = variant.stage(number), looks.DIMMED if locked else UNTINTED
        canvas.picture(painter.thumbnail(stage), box.centre, self._zoom, tint=tint)
        focused = number == self.number
        edge = palette.GOLD if focused else palette.DUSK if locked else palette.STONE
        widgets.frame(canvas, box.inset(-5 if focused else -2), edge, 5 if focused else 2)
        tab = Rect(box.left, box.bottom, typeset.width(str(number)) + 10, 22)
        canvas.rect(tab, edge if focused else palette.INK)
        ink = palette.INK if focused else palette.ASH if locked else palette.WHITE
        canvas.text(str(number), tab, ink, align="centre", shadow=False)
        if locked:
            canvas.picture("tanks/icon_lock", (box.right - 14, box.bottom + 13), 2)
        elif not self.progress.is_campaign:
            name = Rect.around(box.centre[0], box.bottom - 24, across, 28)
            canvas.text(_(stage.name), name, edge if focused else palette.MIST, align="centre")
        elif self.progress.bests(number).difficulty:
            canvas.rect(Rect(box.right - 48, box.bottom, 48, 20), palette.INK)
            self.draw_medals(canvas, number, (box.right - 24, box.bottom + 10), 1)
        self.lay_hotspot(canvas, box, number)

    def _draw_aside(self, canvas: Canvas, *, locked: bool) -> None:
        variant, inside = self.progress.variant, ASIDE.inset(12)
        stage, soil = variant.stage(self.number), view_of(variant).soil(self.number)
        widgets.panel(canvas, ASIDE)
        centre = (inside.centre[0], inside.top - stage_card.PICTURE_SIZE)
        stage_card.draw_picture(
            canvas, stage, centre, 2, soil, looks.DIMMED if locked else UNTINTED
        )
        name = Rect(inside.left, inside.bottom + 86, inside.width, 36)
        canvas.text(_(stage.name), name, palette.GOLD, 3, align="centre")
        below = Rect(inside.left, inside.bottom, inside.width, 84)
        if self.progress.is_campaign:
            stage_card.draw_enemy_mix(canvas, stage, name.moved(0, -36))
            self.draw_bests(canvas, Rect(below.left + 8, below.bottom - 4, below.width - 8, 52))
        else:
            words = view_of(variant).describe_stage(self.progress, self.number)
            canvas.text(words, below, palette.MIST, align="centre")
