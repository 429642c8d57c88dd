"""Watching a replay."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from shared.app.game_ui import GameUI
from shared.app.replays.controls import PlaybackControls, Timeline
from shared.app.replays.replay_field import ReplayField
from shared.app.words import clock_time
from shared.desktop.actions import Action, Pointer, Press
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.replay import SUFFIX, Playback, write_replay
from shared.run import Run
from shared.storage.tables import best_for
from shared.text.i18n import _
from shared.ui.field import Hud
from shared.ui.menu import Row
from shared.ui.menu_screens import Dialog, Message
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from shared.ui.xray import XRay
from shared.world import Status

_TENTHS = "0123456789"


class ReplayViewer(Screen):
    hint_bar = False

    def __init__(self, ui: GameUI, playback: Playback) -> None:
        shell = ui.shell
        super().__init__(shell)
        self.ui, self.playback = ui, playback
        self.replay_field = ReplayField(ui, playback)
        self.controls = PlaybackControls(self.replay_field)
        self.xray = XRay(shell.compositor.frame_times)
        self.music = ui.music_of(playback.world)
        self.animated = True
        self._timeline = Timeline(self.controls, self.back, self._more)
        self._said_why = False

    def hints(self) -> list[Hint]:
        controls = self.controls
        return [
            Hint("", self.back, Action.BACK),
            Hint("", controls.toggle, Action.CONFIRM),
            Hint("", self._more, Action.PAUSE, key="tab"),
            Hint("", self.xray.toggle, Action.XRAY),
            Hint("", partial(controls.skip, -1), Action.LEFT, repeats=True),
            Hint("", partial(controls.skip, 1), Action.RIGHT, repeats=True),
            Hint("", partial(controls.change_speed, -1), Action.DOWN),
            Hint("", partial(controls.change_speed, 1), Action.UP),
            Hint("", partial(controls.step, -1), key="comma", button="leftshoulder", repeats=True),
            Hint("", partial(controls.step, 1), key="period", button="rightshoulder", repeats=True),
            Hint("", partial(controls.go_to, 0), key="home"),
            Hint("", partial(controls.go_to, self.playback.length), key="end"),
        ]

    def press(self, press: Press) -> bool:
        if len(press.name) == 1 and press.name in _TENTHS and not press.actions:
            self.controls.go_to(self.playback.length * int(press.name) // len(_TENTHS))
            return True
        return super().press(press)

    def point(self, pointer: Pointer) -> None:
        self._timeline.point(pointer)
        if pointer.kind == "down" and not self._timeline.under_mouse:
            self.controls.toggle()
        elif pointer.kind == "scroll" and pointer.scroll:
            self.controls.step(-round(pointer.scroll))
        self.shell.redraw()

    def interrupt(self) -> None:
        """The replay plays on while another window has the focus, since nothing is at stake."""
        self._timeline.dragging = False

    def rescue(self, log: Path) -> None:
        write_replay(log.with_suffix(SUFFIX), self.playback.replay)

    def on_update(self, seconds: float) -> None:
        controls, field = self.controls, self.replay_field.field
        was_silent = field.silent
        field.silent = not controls.audible or self._timeline.dragging or self.playback.finished
        if field.silent and not was_silent:
            self.shell.audio.stop_loops()
        try:
            controls.settle()
            if not self._timeline.dragging:
                controls.advance(seconds)
        except BumpcadeError as problem:
            self.shell.screens.pop()
            refuse(self.shell, problem)
            return
        if self.animated and controls.paused:
            self.shell.redraw()
        self.animated = not controls.paused
        self.music = self.ui.music_of(self.playback.world)
        self._say_if_anchored()

    def draw(self, canvas: Canvas) -> None:
        header, key_lines = self.playback.replay.header, self._key_lines()
        best = best_for(self.ui.profile.records, self.playback.mode, header.options)
        # The time takes the line of More, which has a button.
        time = f"{clock_time(self.playback.tick)} / {clock_time(self.playback.length)}"
        listed = [*key_lines[:-1], ([], time)]
        hud = Hud(header.seats(), best.score if best else None, listed, self._badge())
        self.xray.controls = [*key_lines[2:5], ([], time)]
        self.replay_field.field.draw(canvas, self.controls.blend, hud, self.xray)
        self._timeline.draw(canvas, self.shell.prompts.action(Action.BACK), self._more_cap())

    def take_over(self) -> None:
        run = Run.taking_over(self.playback)
        self.shell.screens.pop()
        self.ui.start(run, paused=True)

    def _more(self) -> None:
        self.controls.paused = True
        self.shell.screens.push(MoreDialog(self))

    def _more_cap(self) -> str:
        pad = self.shell.devices.using_pad
        return self.shell.prompts.named("start" if pad else "tab", pad)

    def _key_lines(self) -> list[tuple[list[str], str]]:
        prompt, pad = self.shell.prompts.action, self.shell.devices.using_pad
        steps = ("leftshoulder", "rightshoulder") if pad else ("comma", "period")
        toggle = _("Resume") if self.controls.paused else _("Pause")
        return [
            ([prompt(Action.LEFT), prompt(Action.RIGHT)], _("Seek")),
            ([prompt(Action.UP), prompt(Action.DOWN)], _("Speed")),
            ([prompt(Action.CONFIRM)], _("Watch again") if self.controls.at_end else toggle),
            ([self.shell.prompts.named(name, pad) for name in steps], _("Step")),
            ([prompt(Action.XRAY)], _("X-ray")),
            ([self._more_cap()], _("More")),
        ]

    def _badge(self) -> str:
        return _("Old replay") if self.playback.other_rules else _("Replay")

    def _say_if_anchored(self) -> None:
        if self._said_why:
            return
        if self.playback.other_rules:
            self.shell.notify(
                _("Made under other rules. It is put back on course every 2 seconds.")
            )
        elif self.playback.drifted:
            self.shell.notify(_("It plays differently here, and is put back on course as it goes."))
        self._said_why = self.playback.other_rules or self.playback.drifted


class MoreDialog(Dialog):
    def __init__(self, viewer: ReplayViewer) -> None:
        super().__init__(viewer.shell)
        self._viewer, self._playback = viewer, viewer.playback
        self._race = viewer.ui.ghost_race(viewer.playback.replay)

    def title(self) -> str:
        return _("Replay at {time}").format(time=clock_time(self._playback.tick))

    def rows(self) -> list[Row]:
        viewer, rows = self._viewer, []
        if self._playback.world.status is Status.PLAYING:
            rows.append(Row(_("Take over from here"), self._then(viewer.take_over)))
        if self._race:
            rows.append(Row(_("Race this ghost"), self._then(self.shell.screens.pop, self._race)))
        go_on = _("Watch again") if viewer.controls.at_end else _("Keep watching")
        return [
            *rows,
            Row(_("Save the last seconds as a GIF"), self._then(self._save_gif)),
            Row(_("X-ray"), self._then(viewer.xray.toggle)),
            Row(go_on, self._then(viewer.controls.toggle)),
            Row(_("Leave the replay"), self._then(self.shell.screens.pop)),
        ]

    def _then(self, *deeds: Callable[[], object]) -> Callable[[], None]:
        """Closes this dialog first."""

        def choose() -> None:
            self.shell.screens.pop()
            try:
                for deed in deeds:
                    deed()
            except BumpcadeError as problem:
                refuse(self.shell, problem)

        return choose

    def _save_gif(self) -> None:
        from shared.app.replays.gif import GifScreen

        self.shell.screens.push(GifScreen(self._viewer.ui, self._playback))


def refuse(shell: Shell, problem: BumpcadeError) -> None:
    shell.audio.play("ui/error")
    cause = getattr(problem, "cause", str(problem))
    shell.screens.push(Message(shell, _("Cannot play this replay"), cause))
