"""What a stage asks of its players, and what its carriers drop."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import N_, _
from shared.ui.menu import Row, choice_row
from shared.ui.menu_screens import MenuScreen
from shared.ui.shell import Shell
from shared.ui.text_entry import TextEntryScreen
from tanks.editor import markers
from tanks.editor.document import Document
from tanks.kinds import KINDS, Kind
from tanks.rules.state import Prize
from tanks.stages import stage as model
from tanks.stages.stage import ARENA, BOSS, DESTROY, ESCORT, FACTORIES, HOLD, Stage
from tanks.view import stage_card
from tanks.view.looks import PRIZE_NAMES

GOAL_NAMES = {
    DESTROY: N_("Destroy all"),
    ESCORT: N_("Escort"),
    FACTORIES: N_("Factories"),
    HOLD: N_("Hold out"),
    BOSS: N_("Boss"),
    ARENA: N_("Arena"),
}
_GOAL_NOTES = {
    DESTROY: N_("The stage is won when every enemy on its list is gone."),
    ESCORT: N_("A truck must reach its exit. Lay its route with the truck brush."),
    FACTORIES: N_("Enemies come until every factory is down. Place them with the factory brush."),
    HOLD: N_("Enemies come until the time is up."),
    BOSS: N_("Enemies come until the boss is beaten. Move it with the boss brush."),
    ARENA: N_("For Versus: players fight each other, and there are no enemies."),
}
_SECONDS_STEP = 10


class GoalScreen(MenuScreen):
    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell)
        self._document = document
        self._left_as: dict[str, Stage] = {}  # so that leafing through the goals loses no route

    @property
    def _stage(self) -> Stage:
        return self._document.stage

    def title(self) -> str:
        return _("Goal")

    def rows(self) -> list[Row]:
        stage, names = self._stage, {goal: _(name) for goal, name in GOAL_NAMES.items()}
        hint = _("One line of advice, shown before the stage starts.")
        return [
            choice_row(_("Goal"), names, stage.goal, self._set_goal, _(_GOAL_NOTES[stage.goal])),
            *self._goal_rows(stage),
            Row(_("Hint"), self._ask_for_hint, stage.hint or "-", note=hint),
            *self._prize_rows(stage),
        ]

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        side = 2 * stage_card.PICTURE_SIZE
        stage_card.draw_picture(canvas, self._stage, (box.centre[0], box.top - side / 2), 2)
        if row := self.menu.focused:
            below = Rect(box.left, box.bottom, box.width, box.height - side - 12)
            canvas.text(row.note, below, palette.MIST, align="centre")

    def _goal_rows(self, stage: Stage) -> list[Row]:
        note = _(_GOAL_NOTES[stage.goal])
        if stage.goal == HOLD:
            return [Row(_("Seconds"), None, str(stage.seconds), self._add_seconds, note)]
        if stage.goal == BOSS:
            names = {kind: _(KINDS[Kind(kind)].title) for kind in model.BOSS_KINDS}
            return [choice_row(_("Boss"), names, stage.boss, self._set_boss, note)]
        if stage.goal == ARENA:
            note = _("Puts a base at each end, with players 1 and 3 against 2 and 4.")
            return [Row(_("Lay out for two teams"), self._lay_out_teams, note=note)]
        return []

    def _prize_rows(self, stage: Stage) -> list[Row]:
        """A row for each power-up, and an extra row for adding one."""
        names = {prize: _(PRIZE_NAMES[Prize(prize)]) for prize in model.PRIZES}
        note = _("Carriers drop these in turn. With none chosen, chance decides.")
        return [
            choice_row(
                _("Power-up {number}").format(number=place + 1),
                {"": "-" if stage.prizes else _("By chance")} | names,
                prize,
                partial(self._set_prize, place),
                note,
            )
            for place, prize in enumerate((*stage.prizes, "")[: model.MAX_PRIZES])
        ]

    def _change(self, **changes: Any) -> None:
        self._document.change(replace(self._stage, **changes))

    def _set_goal(self, goal: str) -> None:
        stage = self._left_as[self._stage.goal] = self._stage
        stage = replace(self._left_as.get(goal, stage), hint=stage.hint, prizes=stage.prizes)
        self._document.change(markers.with_goal(stage, goal))

    def _set_boss(self, kind: str) -> None:
        self._document.change(markers.with_boss(self._stage, kind))

    def _lay_out_teams(self) -> None:
        self._left_as.clear()
        self._document.change(markers.as_team_arena(self._stage))

    def _add_seconds(self, steps: int) -> None:
        seconds = self._stage.seconds + steps * _SECONDS_STEP
        self._change(seconds=max(model.MIN_SECONDS, min(seconds, model.MAX_SECONDS)))

    def _set_prize(self, place: int, prize: str) -> None:
        prizes = self._stage.prizes
        self._change(prizes=tuple(filter(None, (*prizes[:place], prize, *prizes[place + 1 :]))))

    def _ask_for_hint(self) -> None:
        def keep(hint: str) -> None:
            self._change(hint=hint)

        self.shell.screens.push(
            TextEntryScreen(self.shell, _("Hint"), self._stage.hint, keep, model.MAX_NAME_LENGTH)
        )
