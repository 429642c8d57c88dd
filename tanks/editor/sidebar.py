"""The editor's right panel: the stage's name, enemies and warnings; test play and saving."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from resources import palette
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.files import cause, readable
from shared.rules.geometry import Rect
from shared.run import Run
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu_screens import Message
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen
from tanks.editor.board import FIELD, oddities_of
from tanks.editor.buttons import Button
from tanks.editor.chores import share_stage
from tanks.editor.document import Document
from tanks.editor.enemies import EnemiesScreen
from tanks.editor.goal_screen import GOAL_NAMES, GoalScreen
from tanks.editor.try_out import Outcome, outcome_of
from tanks.kinds import CLASSIC_KINDS, enemy_kinds
from tanks.stages.stage import ARENA, MAX_NAME_LENGTH, Stage
from tanks.view.looks import author_time

TestPlay = Callable[[Stage, Callable[[Run], object]], object]
PANEL = Rect(968, 64, 300, 632)
_LEFT, _WIDTH = PANEL.left + 16, PANEL.width - 32
_TOP = PANEL.top
_WARNINGS = Rect(_LEFT, PANEL.bottom + 172, _WIDTH, 104)
_LINE = 24  # px
_OUTCOME = Rect(FIELD.left, FIELD.top + 4, FIELD.width, 24)


def _row(top: float, height: float = 44) -> Rect:
    return Rect(_LEFT, top - height, _WIDTH, height)


class Sidebar:
    def __init__(self, shell: Shell, document: Document, test_play: TestPlay) -> None:
        self._shell, self._document, self._test_play = shell, document, test_play
        self._tested: tuple[Stage, Outcome] | None = None

    def buttons(self, stage: Stage) -> list[Button]:
        """Here and in `draw`, `stage` includes the stroke under way."""
        warnings = len(oddities_of(stage))
        return [
            Button(
                _row(_TOP - 84),
                self._rename,
                _("Rename"),
                "editor/pencil",
                _("Give the stage a name."),
                key="n",
            ),
            Button(
                _row(_TOP - 134),
                lambda: self._shell.screens.push(GoalScreen(self._shell, self._document)),
                _(GOAL_NAMES[stage.goal]),
                "tanks/icon_flag",
                _("Choose the goal, a hint, and which power-ups are dropped."),
                key="g",
            ),
            Button(
                _row(_TOP - 184),
                lambda: self._shell.screens.push(EnemiesScreen(self._shell, self._document)),
                _("Enemies: {count}").format(count=len(stage.enemies)),
                "editor/list",
                _("Choose the enemies, their order, and which carry power-ups."),
                key="l",
            ),
            Button(
                _row(_WARNINGS.top + 48),
                self._show_warnings,
                _("Warnings: {count}").format(count=warnings) if warnings else _("No warnings"),
                "tanks/icon_warning" if warnings else "tanks/icon_tick",
                _("Warnings never stop a stage from being saved or played."),
            ),
            Button(
                _row(PANEL.bottom + 160),
                lambda: self._test_play(self._document.stage, self._note_test),
                _("Test play"),
                "editor/play",
                _("Play the stage as it is now. One press brings you back."),
                key="t",
                pad="start",
            ),
            Button(
                _row(PANEL.bottom + 110),
                self._save,
                _("Save a copy") if self._document.imported else _("Save"),
                "editor/save",
                _("Save to My stages. An imported file is never overwritten."),
                key="ctrl+s",
            ),
            Button(
                _row(PANEL.bottom + 60),
                lambda: share_stage(self._shell, self._document.stage),
                _("Share"),
                "editor/share",
                _("Copy the stage for a friend. Clear a test first, and it carries your time."),
                key="ctrl+c",
            ),
        ]

    def draw(self, canvas: Canvas, stage: Stage) -> None:
        """Draws everything but the buttons."""
        widgets.panel(canvas, PANEL)
        name = stage.name or _("Untitled")
        size = 3 if typeset.width(name, 3) <= _WIDTH else 2
        canvas.text(name, _row(_TOP - 10), palette.WHITE, size, align="centre", shorten=True)
        status, colour = self._status()
        canvas.text(status, _row(_TOP - 50, 26), colour, align="centre", shorten=True)
        enemies = () if stage.goal == ARENA else stage.enemies
        used = [kind for kind in enemy_kinds() if kind in enemies]
        kinds = CLASSIC_KINDS if set(used) <= set(CLASSIC_KINDS) else used
        for place, kind in enumerate(kinds):
            x, count = _LEFT + (place + 0.5) * _WIDTH / len(kinds), enemies.count(kind)
            tint = palette.faded(palette.WHITE, 1 if count else 0.35)
            canvas.picture(f"tanks/{kind}_down_0", (x, _TOP - 254), 2, tint=tint)
            canvas.label(str(count), (x, _TOP - 286), palette.GOLD if count else palette.STONE)
        widgets.plate(canvas, _WARNINGS, palette.NIGHT)
        _draw_warnings(canvas, [oddity.text for oddity in oddities_of(stage)])
        if self._tested and self._tested[0].plays_like(stage):
            outcome = self._tested[1]
            canvas.text(outcome.words, _OUTCOME, outcome.colour, align="centre", shorten=True)
        else:
            canvas.text(author_time(stage), _OUTCOME, palette.MINT, align="centre")

    def _note_test(self, run: Run) -> None:
        outcome = outcome_of(run)
        self._tested = self._document.stage, outcome
        if outcome.clear:
            self._document.note_clear(outcome.clear)
            self._shell.notify(author_time(self._document.stage))

    def _status(self) -> tuple[str, palette.Colour]:
        document = self._document
        if not document.safe:
            return _("Not saved!"), palette.RED
        if document.unsaved:
            return _("Unsaved; draft kept"), palette.GOLD
        return readable(document.path.name) if document.path else _("New stage"), palette.ASH

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self._document.change(replace(self._document.stage, name=name))

        name = self._document.stage.name
        self._shell.screens.push(
            TextEntryScreen(self._shell, _("Stage name"), name, rename, MAX_NAME_LENGTH)
        )

    def _show_warnings(self) -> None:
        texts = [oddity.text for oddity in oddities_of(self._document.stage)]
        self._shell.screens.push(
            Message(self._shell, _("Warnings"), "\n".join(texts) or _all_clear())
        )

    def _save(self) -> None:
        try:
            path = self._document.save()
        except OSError as problem:
            self._shell.audio.play("ui/error")
            why = _("The stage cannot be saved: {cause}.").format(cause=cause(problem))
            self._shell.screens.push(Message(self._shell, _("Not saved!"), why))
        else:
            self._shell.audio.play("ui/confirm")
            self._shell.notify(_("Saved to My stages as {file}.").format(file=readable(path.name)))


def _all_clear() -> str:
    return _("Every tank has a route to the base, and the base is covered.")


def _draw_warnings(canvas: Canvas, texts: list[str]) -> None:
    """Draws as many warnings as fit. The button above shows them all."""
    box = _WARNINGS.inset(10, 4)
    if not texts:
        canvas.text(_all_clear(), box, palette.ASH, valign="top")
    lines = [line for text in texts for line in typeset.wrap(text, box.width)]
    if len(lines) > (room := int(box.height // _LINE)):
        lines = [*lines[: room - 1], "…"]
    for number, line in enumerate(lines, 1):
        canvas.text(line, Rect(box.left, box.top - number * _LINE, box.width, _LINE), palette.CORAL)
