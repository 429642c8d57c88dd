"""The end of a run. Retry has the focus, and the record is safe before anyone signs it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from resources import palette
from shared.app.game.results import signature
from shared.app.game.share import has_score_to_beat, score_words, share_run
from shared.app.words import who_won
from shared.desktop.actions import Action
from shared.storage.challenge import challenge_code
from shared.storage.daily import DailyLog
from shared.text.i18n import _
from shared.ui.menu import Row
from shared.ui.menu_screens import Dialog
from shared.ui.screen import Hint
from shared.world import Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen


class EndScreen(Dialog):
    """Subclass it to add a picture: set `picture_height` and write `draw_picture`."""

    open_to_phones = True
    animated = appears_by_itself = True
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
        self._code = challenge_code(game.run.mode, game.run.options)
        if game.run.world.status is Status.LOST:
            self.title_colour = palette.CORAL
        if not (onward or game.run.practice):
            self._settle()

    def title(self) -> str:
        return self._title

    def message(self) -> str:
        lines, placing = [self._message, self._daily_line(), self._duel()], self.game.placing
        if placing and placing.beat_the_best:
            lines.append(_("★ A new best! ★"))
        elif placing and placing.rank > 1 and not self.game.target:
            lines.append(_("Number {rank} in the records").format(rank=placing.rank))
        return "\n".join(filter(None, lines))

    def _duel(self) -> str:
        target, rival = self.game.target, self.game.rival
        if not (target and rival):
            return ""
        score = score_words(rival.figure, assisted=target.assisted)
        return who_won(self.game.run.world.score - target.score, rival.name, score)

    def _daily_line(self) -> str:
        run, day = self.game.run, self.game.daily
        if not day:
            return ""
        best = max(
            DailyLog(self.game.profile.records, ()).best(run.mode, day) or 0, run.world.score
        )
        line = _("Daily {date} · best: {score}")
        return line.format(date=day.isoformat(), score=run.mode.score_text(run.options, best))

    def rows(self) -> list[Row]:
        game = self.game
        rows = [*self._onward, Row(self._retry or _("Try again"), game.restart)]
        if game.placing and not game.placing.idle and game.run.humans == 1:
            name = game.placing.record.name
            signed = _("Signed {name} (change)").format(name=name)
            rows.append(Row(signed if name else _("Sign the record"), self._ask_name))
        if self._onward and game.run.counts_for_records:
            return [*rows, Row(_("Stop here"), self._stop)]
        if not game.disposable:
            rows.append(Row(_("Watch the replay"), self._watch))
        if self._code:
            rows.append(Row(_("Share"), self._share, for_phones=False))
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

    def back(self) -> None:
        self.game.settle()
        self.game.leave()

    def _settle(self) -> None:
        self.game.settle()
        if self.game.placing and self.game.placing.beat_the_best:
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

    def _share(self) -> None:
        """A challenge is from somebody, so a player who has no name yet is asked for one."""
        run = self.game.run
        if has_score_to_beat(run) and run.humans == 1 and not signature(run):
            self._ask_name(self._sign_and_share)
        else:
            share_run(self.shell, run)

    def _sign_and_share(self, name: str) -> None:
        self._sign(name)
        share_run(self.shell, self.game.run)

    def _ask_name(self, then: Callable[[str], object] | None = None) -> None:
        from shared.ui.text_entry import TextEntryScreen

        name = self.shell.devices.party.names()[0]
        self.shell.screens.push(
            TextEntryScreen(self.shell, _("Your name"), name, then or self._sign)
        )

    def _sign(self, name: str) -> None:
        run, profile = self.game.run, self.game.profile
        run.seat([replace(s, name=name) if s.bot is None else s for s in run.seats])
        if placing := self.game.placing:
            placing.record = profile.records.rename(placing.record, signature(run))
        profile.replays.keep(run, None)  # again, with the name in it
        self.shell.devices.party.rename_person(0, name)
        self.menu.index = 0
