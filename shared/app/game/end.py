"""The end of a run. Retry has the focus, and the record is safe before anyone signs it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from resources import palette
from shared.desktop.actions import Action, Press
from shared.i18n import _
from shared.ui.menu import Row
from shared.ui.menu_screens import Dialog
from shared.ui.screen import Hint
from shared.world import Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_DEAF_FOR = 0.4  # seconds; a player who was still firing must not dismiss it unseen


class EndScreen(Dialog):
    """Subclass it to add a picture: set `picture_height` and write `draw_picture`."""

    animated = True
    width = 560

    def __init__(
        self,
        game: GameScreen,
        title: str,
        message: str = "",
        *,
        onward: Sequence[Row] = (),
        retry: str = "",
    ) -> None:
        """`onward` rows continue this same run, which then is not settled until it is left.

        `retry` renames the row that starts again.
        """
        super().__init__(game.shell)
        self.game = game
        self._title, self._message, self._onward, self._retry = title, message, onward, retry
        self.age = 0.0
        if game.run.world.status is Status.LOST:
            self.title_colour = palette.CORAL
        if not (onward or game.run.practice):
            self._settle()

    def title(self) -> str:
        return self._title

    def message(self) -> str:
        lines = [self._message]
        if self.game.rank == 1:
            lines.append(_("★ A new best! ★"))
        elif self.game.rank:
            lines.append(_("Number {rank} in the records").format(rank=self.game.rank))
        return "\n".join(filter(None, lines))

    def rows(self) -> list[Row]:
        rows = [*self._onward, Row(self._retry or _("Try again"), self.game.restart)]
        if record := self.game.record:
            signed = _("Signed {name} (change)").format(name=record.name)
            rows.append(Row(signed if record.name else _("Sign the record"), self._ask_name))
        if self._onward and self.game.run.counts_for_records:
            return [*rows, Row(_("Stop here"), self._stop)]
        if not self.game.disposable:
            rows.append(Row(_("Watch the replay"), self._watch))
        return [*rows, Row(_("Leave"), self.back)]

    def hints(self) -> list[Hint]:
        hints = super().hints()
        if self.game.run.practice:
            rewind = Hint(_("Rewind"), self._rewind, Action.REWIND)
            back = hints.pop()
            # Rewind may be bound to the button that goes back, and leaving cannot be undone.
            hints += [back, rewind] if self.caps(back) != self.caps(rewind) else [rewind]
        return hints

    def on_update(self, seconds: float) -> None:
        self.age += seconds
        self.game.animate(seconds)

    def press(self, press: Press) -> bool:
        return (self.age < _DEAF_FOR and Action.REWIND not in press.actions) or super().press(press)

    def back(self) -> None:
        self.game.settle()
        self.game.leave()

    def _settle(self) -> None:
        self.game.settle()
        if self.game.rank:
            self.shell.audio.play("ui/record")

    def _stop(self) -> None:
        self._onward, self.menu.index = (), 0
        self._settle()

    def _rewind(self) -> None:
        self.shell.screens.pop_to(self.game)
        self.game.rewind(1)

    def _watch(self) -> None:
        from shared.replay.playback import Playback

        self.game.flow.navigator.watch(Playback(self.game.run.replay()))

    def _ask_name(self) -> None:
        from shared.ui.text_entry import TextEntryScreen

        name = self.shell.settings.player_name
        self.shell.screens.push(TextEntryScreen(self.shell, _("Your name"), name, self._sign))

    def _sign(self, name: str) -> None:
        if self.game.record:
            self.game.record = self.game.profile.records.rename(self.game.record, name)
        self.shell.settings.player_name = name
        self.shell.settings.save()
        self.menu.index = 0
