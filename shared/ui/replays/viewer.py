"""Watching a replay."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from shared.errors import BumpcadeError
from shared.i18n import _
from shared.replay import SUFFIX, Playback, read_replay, write_replay
from shared.ui.actions import Action, Press
from shared.ui.canvas import Canvas
from shared.ui.field import Hud
from shared.ui.menu import Row
from shared.ui.menu_screens import Dialog, Message
from shared.ui.replays.projector import Projector, clock_time
from shared.ui.replays.timeline import STRIP, Timeline
from shared.ui.replays.transport import Transport
from shared.ui.screen import Hint, Pointer, Screen
from shared.ui.xray import XRay
from shared.world import Status

if TYPE_CHECKING:
    from shared.ui.app import App

_STRIP_SECONDS = 3.0  # without input, until the strip stops covering the field
_TENTHS = "0123456789"


@runtime_checkable
class OwnViewer(Protocol):
    """A front that shows its replays in a way of its own."""

    def watch(self, app: App, playback: Playback) -> None: ...


def open_replay(app: App, path: Path) -> None:
    """Pushes the viewer, or a message that says why not."""
    try:
        watch(app, Playback(read_replay(path)))
    except BumpcadeError as problem:
        refuse(app, problem)


def open_replay_id(app: App, replay_id: str) -> None:
    if path := app.replays.find(replay_id):
        open_replay(app, path)
    else:
        refuse(app, BumpcadeError(_("It has been deleted or moved.")))


def watch(app: App, playback: Playback) -> None:
    front = app.front(playback.mode)
    if isinstance(front, OwnViewer):
        front.watch(app, playback)
    else:
        app.push(ReplayViewer(app, playback))


def copy_path(app: App, path: Path) -> None:
    app.set_clipboard_text(str(path))
    app.notify(_("The path is on the clipboard."))


def refuse(app: App, problem: BumpcadeError) -> None:
    app.audio.play("ui/error")
    app.push(Message(app, _("Cannot play this replay"), getattr(problem, "cause", str(problem))))


class ReplayViewer(Screen):
    hint_bar = False

    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self.playback = playback
        self.projector = Projector(app, playback)
        self.transport = Transport(self.projector)
        self.xray = XRay(app.frame_times)
        self.music = self.projector.front.music
        self.animated = True
        self._timeline = Timeline(self.transport, self.back, self._more)
        self._untouched = 0.0
        self._said_why = False

    def hints(self) -> list[Hint]:
        transport = self.transport
        return [
            Hint("", self.back, Action.BACK),
            Hint("", transport.toggle, Action.CONFIRM),
            Hint("", self._more, Action.PAUSE, key="tab"),
            Hint("", self.xray.toggle, Action.XRAY),
            Hint("", partial(transport.skip, -1), Action.LEFT, repeats=True),
            Hint("", partial(transport.skip, 1), Action.RIGHT, repeats=True),
            Hint("", partial(transport.change_speed, -1), Action.DOWN),
            Hint("", partial(transport.change_speed, 1), Action.UP),
            Hint("", partial(transport.step, -1), key="comma", button="leftshoulder", repeats=True),
            Hint(
                "", partial(transport.step, 1), key="period", button="rightshoulder", repeats=True
            ),
            Hint("", partial(transport.go_to, 0), key="home"),
            Hint("", partial(transport.go_to, self.playback.length), key="end"),
        ]

    def press(self, press: Press) -> bool:
        self._untouched = 0
        if len(press.name) == 1 and press.name in _TENTHS and not press.actions:
            self.transport.go_to(self.playback.length * int(press.name) // len(_TENTHS))
            return True
        return super().press(press)

    def point(self, pointer: Pointer) -> None:
        self._untouched = 0
        self._timeline.point(pointer)
        if pointer.kind == "down" and not self._timeline.under_mouse:
            self.transport.toggle()
        elif pointer.kind == "scroll" and pointer.scroll:
            self.transport.step(-1 if pointer.scroll > 0 else 1)
        self.app.redraw()

    def interrupt(self) -> None:
        """Nothing is at stake, so it plays on while another window has the focus."""
        self._timeline.dragging = False

    def rescue(self, log: Path) -> None:
        write_replay(log.with_suffix(SUFFIX), self.playback.replay)

    def update(self, seconds: float) -> None:
        transport, field = self.transport, self.projector.field
        self._untouched += seconds
        was_silent = field.silent
        field.silent = not transport.audible or self._timeline.dragging or self.playback.finished
        if field.silent and not was_silent:
            self.app.audio.stop_loops()
        try:
            transport.settle()
            if not self._timeline.dragging:
                transport.advance(seconds)
        except BumpcadeError as problem:
            self.app.pop()
            refuse(self.app, problem)
            return
        if self.animated and transport.paused:
            self.app.redraw()
        self.animated = not transport.paused
        self._say_if_anchored()

    def draw(self, canvas: Canvas) -> None:
        header, controls = self.playback.replay.header, self._controls()
        best = self.app.records.best(header.mode, header.options.difficulty)
        in_the_way = self.projector.field.box.bottom < STRIP.top
        wanted = self.transport.paused or self._timeline.under_mouse or not in_the_way
        strip = wanted or self._untouched < _STRIP_SECONDS
        # A blank line keeps the others clear of the strip, which has its own More.
        listed = [*controls[:-1], ([], "")] if strip and in_the_way else controls
        hud = Hud(header.bots, best.score if best else None, listed, self._badge())
        self.xray.controls = [*controls[2:5], ([], "")]
        self.projector.field.draw(canvas, self.transport.blend, hud, self.xray)
        if strip and self.app.top is self:
            self._timeline.draw(canvas, self.app.devices.prompt(Action.BACK), self._more_cap())
        else:
            self._timeline.draw_tucked_away(canvas)

    def take_over(self) -> None:
        run = self.playback.take_over()
        self.app.pop()
        self.projector.front.start(self.app, run, paused=True)

    def _more(self) -> None:
        self.transport.paused = True
        self.app.push(MoreDialog(self))

    def _more_cap(self) -> str:
        devices = self.app.devices
        return devices.prompt(Action.PAUSE) if devices.using_pad else devices.label("tab", False)

    def _controls(self) -> list[tuple[list[str], str]]:
        devices = self.app.devices
        prompt, pad = devices.prompt, devices.using_pad
        steps = ("leftshoulder", "rightshoulder") if pad else ("comma", "period")
        toggle = _("Resume") if self.transport.paused else _("Pause")
        return [
            ([prompt(Action.LEFT), prompt(Action.RIGHT)], _("Seek")),
            ([prompt(Action.UP), prompt(Action.DOWN)], _("Speed")),
            ([prompt(Action.CONFIRM)], _("Watch again") if self.transport.at_end else toggle),
            ([devices.label(name, pad) for name in steps], _("Step")),
            ([prompt(Action.XRAY)], _("X-ray")),
            ([self._more_cap()], _("More")),
        ]

    def _badge(self) -> str:
        return _("Old replay") if self.playback.other_rules else _("Replay")

    def _say_if_anchored(self) -> None:
        if self._said_why:
            return
        if self.playback.other_rules:
            self.app.notify(_("Made under other rules. It is put back on course every 2 seconds."))
        elif self.playback.drifted:
            self.app.notify(_("It plays differently here, and is put back on course as it goes."))
        self._said_why = self.playback.other_rules or self.playback.drifted


class MoreDialog(Dialog):
    def __init__(self, viewer: ReplayViewer) -> None:
        super().__init__(viewer.app)
        self._viewer, self._playback = viewer, viewer.playback
        self._race = viewer.projector.front.ghost_race(viewer.app, viewer.playback.replay)

    def title(self) -> str:
        return _("Replay at {time}").format(time=clock_time(self._playback.tick))

    def rows(self) -> list[Row]:
        viewer, rows = self._viewer, []
        if self._playback.world.status is Status.PLAYING:
            rows.append(Row(_("Take over from here"), self._then(viewer.take_over)))
        if self._race:
            rows.append(Row(_("Race this ghost"), self._then(self.app.pop, self._race)))
        go_on = _("Watch again") if viewer.transport.at_end else _("Keep watching")
        return [
            *rows,
            Row(_("Save the last seconds as a GIF"), self._then(self._save_gif)),
            Row(_("X-ray"), self._then(viewer.xray.toggle)),
            Row(go_on, self._then(viewer.transport.toggle)),
            Row(_("Leave the replay"), self._then(self.app.pop)),
        ]

    def _then(self, *deeds: Callable[[], object]) -> Callable[[], None]:
        """Closes this dialog first."""

        def choose() -> None:
            self.app.pop()
            try:
                for deed in deeds:
                    deed()
            except BumpcadeError as problem:
                refuse(self.app, problem)

        return choose

    def _save_gif(self) -> None:
        from shared.ui.replays.gif import GifScreen

        self.app.push(GifScreen(self.app, self._playback))
