"""One scene: its diagram, lesson, live numbers and controls."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from demos.catalogue import NAMES, open_scene
from demos.diagram import Readout
from demos.scene import Drag, Scene
from demos.scenes.pile import Pile
from demos.scenes.sandbox import Sandbox
from demos.view import panels
from demos.view.control_list import ControlList
from demos.view.runner import Runner
from demos.view.source_screen import SourceScreen
from resources import palette
from shared.commands import Command
from shared.desktop.actions import ARROWS, Action, Pointer, Press
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas
from shared.rules.geometry import Rect, point_in_rect
from shared.rules.overlay import Role
from shared.storage.links import link
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.clock import TickClock
from shared.ui.screen import Hint, Screen
from shared.ui.sharing import share_link
from shared.ui.shell import Shell

HEADER = Rect(0, 668, SCREEN.width, 52)
DIAGRAM = Rect(16, 216, 840, 448)
READOUTS = Rect(14, 46, 844, 164)
NUMBERS = READOUTS.inset(16, 10)
SIDE = Rect(866, 46, 400, 620)

# For keyboards whose letters a layout or an input method takes.
_FUNCTION_KEYS = {"p": "f6", "n": "f7", "m": "f8", "r": "f5", "c": "f3"}


class SceneScreen(Screen):
    music = None

    def __init__(
        self, shell: Shell, scene: Scene, shown: Callable[[str], object] | None = None
    ) -> None:
        """`shown` hears the name of each scene that the learner turns to."""
        super().__init__(shell)
        self._shown = shown
        self._steering = TickClock()
        self._load(scene)

    def _load(self, scene: Scene) -> None:
        self.scene, self.runner = scene, Runner(scene)
        self.controls = ControlList(scene, self.shell.audio)
        self._drag: Drag | None = None
        self._was_hit = scene.hit

    @property
    def title(self) -> str:
        return _(self.scene.title)

    @property
    def in_course(self) -> bool:
        return self.scene.name in NAMES

    # Input

    def playback_hints(self) -> list[Hint]:
        pause = _("Run") if self.runner.paused else _("Pause")
        return [
            Hint(pause, self._toggle_pause, key="p", button="start"),
            Hint(_("Step"), self._single_step, key="n", button="rightshoulder"),
            Hint(_("Slow"), self._toggle_slow, key="m", button="leftshoulder"),
            Hint(_("Reset"), self._reset, key="r", button="back"),
            Hint(_("Code"), self._show_source, key="c", button="y"),
        ]

    def hints(self) -> list[Hint]:
        hints = []
        if self.controls.focus is None:
            hints.append(Hint(_("Move: a tap is 1 px"), ways=ARROWS))
            if self.scene.action:
                hints.append(Hint(_(self.scene.action), caps=[self.shell.prompts.seat()["fire"]]))
        else:
            hints.append(Hint(_("Choose and change"), ways=ARROWS))
        if self.scene.controls:
            label = _("Adjust") if self.controls.focus is None else _("Diagram")
            hints.append(Hint(label, self._swap_focus, key="tab", button="x"))
        for hint in self.playback_hints():
            key = _FUNCTION_KEYS[hint.key or ""]
            hints += [hint._replace(hidden=True), hint._replace(key=key, hidden=True)]
        if self.in_course:
            hints += [
                Hint(_("Previous"), partial(self._turn, -1), key="pageup", button="lefttrigger"),
                Hint(_("Next"), partial(self._turn, 1), key="pagedown", button="righttrigger"),
            ]
        if self.in_course and (address := link("scene", self.scene.name)):
            hints.append(Hint(_("Share"), partial(share_link, self.shell, address), key="l"))
        return [
            *hints,
            Hint("", self._single_step, key="period", repeats=True, hidden=True),
            Hint(_("Back"), self.back, Action.BACK),
        ]

    def press(self, press: Press) -> bool:
        return self.controls.press(press) or super().press(press)

    def back(self) -> None:
        if self.controls.focus is None:
            super().back()
        else:
            self._swap_focus()

    def point(self, pointer: Pointer) -> None:
        scene, (x, y) = self.scene, self.runner.diagram.to_scene(DIAGRAM, pointer.at)
        inside = point_in_rect(pointer.at, DIAGRAM)
        if inside and isinstance(scene, Sandbox) and self._drag is None:
            scene.move((x, y))
            if pointer.kind == "down" and pointer.right:
                scene.erase()
        if pointer.kind == "down" and inside and not pointer.right:
            self.controls.focus, self._drag = None, scene.grab((x, y))
            # A view that zoomed out under the mouse would fling the shape that it holds.
            self.runner.diagram.close_up = scene.field
        if self._drag and pointer.kind in ("down", "drag"):
            scene.move(self._drag((x, y)))
        elif pointer.kind == "up" and not pointer.right:
            self._let_go()

    def interrupt(self) -> None:
        self._let_go()
        self.runner.paused |= self.runner.running

    def _let_go(self) -> None:
        if self._drag:
            self._drag = self.runner.diagram.close_up = None
            self.scene.let_go()

    def _swap_focus(self) -> None:
        self.controls.focus = 0 if self.controls.focus is None else None
        self.shell.devices.swallow()
        self.shell.audio.play("ui/move")

    def _toggle_pause(self) -> None:
        self.runner.paused = not self.runner.paused
        self.shell.audio.play("ui/pause")

    def _toggle_slow(self) -> None:
        self.runner.slow = not self.runner.slow
        self.shell.audio.play("ui/tick")

    def _single_step(self) -> None:
        self.runner.paused = True
        self.runner.tick()

    def _reset(self) -> None:
        paused, slow = self.runner.paused, self.runner.slow
        self._start_over()
        self.runner.paused, self.runner.slow = paused, slow
        self.shell.audio.play("ui/rewind")

    def _start_over(self) -> None:
        self._load(open_scene(self.scene.name, self.scene.options.seed))

    def _turn(self, step: int) -> None:
        name = NAMES[(NAMES.index(self.scene.name) + step) % len(NAMES)]
        self._load(open_scene(name, self.scene.options.seed))
        self.shell.audio.play("ui/move")
        if self._shown:
            self._shown(name)

    def _show_source(self) -> None:
        self._let_go()
        self.shell.audio.play("ui/confirm")
        self.shell.screens.push(
            SourceScreen(self.shell, self.scene.sources, self.scene.chosen_source)
        )

    # The frame

    def on_update(self, seconds: float) -> None:
        scene, before = self.scene, (*self.scene.points, self.scene.active)
        for _tick in range(self._steering.ticks(seconds)):
            command = self.shell.devices.commands(1)[0]
            if self.controls.focus is None:
                self._steer(command)
        handled = self._drag is not None or before != (*scene.points, scene.active)
        was_running = self.runner.running
        if handled and not scene.runs_while_handled:
            self.runner.wait_afresh()
        elif was_running:
            self.runner.update(seconds)
        self.animated = was_running or handled
        self._play_sounds()

    def _steer(self, command: Command) -> None:
        self.scene.steer(command)
        if command.fire:
            self.shell.redraw()

    def _play_sounds(self) -> None:
        sounds, hit = {event.type for event in self.scene.events}, self.scene.hit
        if hit and not self._was_hit:
            sounds.add("hit")
        self.scene.events, self._was_hit = [], hit
        for sound in sounds:
            self.shell.audio.play(f"demos/{sound}")

    def draw(self, canvas: Canvas) -> None:
        scene, diagram = self.scene, self.runner.diagram
        canvas.field = DIAGRAM
        canvas.rect(SCREEN, palette.INK)
        self._draw_header(canvas)
        diagram.draw(canvas, DIAGRAM, self.runner.blend)
        focused = self.controls.focus is None
        if isinstance(scene, Sandbox):
            with canvas.zoomed(*diagram.placing(DIAGRAM), clip=DIAGRAM):
                canvas.picture(scene.pointer, scene.points[0])
        elif focused:
            diagram.draw_grip(canvas, DIAGRAM)
        widgets.frame(canvas, DIAGRAM.inset(-2), palette.STONE if focused else palette.SLATE)
        widgets.panel(canvas, READOUTS)
        panels.draw_readouts(canvas, self.readouts(), NUMBERS, 2 + scene.large_numbers)
        widgets.panel(canvas, SIDE)
        inside, taken = SIDE.inset(16), self.controls.height
        above = Rect(inside.left, inside.bottom + taken, inside.width, inside.height - taken)
        self.write_side(panels.Column(canvas, above))
        self.controls.draw(canvas, Rect(inside.left, inside.bottom, inside.width, taken))

    def write_side(self, words: panels.Column) -> None:
        words.lesson(self.scene)
        words.legend(self.scene)

    def readouts(self) -> list[Readout]:
        if not isinstance(self.scene, Pile):
            return self.scene.readouts()
        runner, frames = self.runner, self.shell.compositor.frame_times.draw
        times = _("step {step:.1f}, sync {sync:.1f}, draw {draw:.1f} ms").format(
            step=runner.step_time.milliseconds,
            sync=runner.sync_time.milliseconds,
            draw=1000 * sum(frames) / max(1, len(frames)),
        )
        speed = _("{share:.0%} speed").format(share=runner.kept_up)
        role = Role.CLEAR if runner.kept_up > 0.97 else Role.MOVER
        return [*self.scene.readouts(), Readout(_("Time taken"), times, speed, role)]

    def _draw_header(self, canvas: Canvas) -> None:
        right, middle = SIDE.right, HEADER.centre[1]
        lit = {"p": self.runner.paused, "m": self.runner.slow}
        for hint in reversed(self.playback_hints()):
            caps, on = self.caps(hint), lit.get(hint.key or "", False)
            keys = widgets.key_caps_width(caps)
            width = keys + max(58, typeset.width(hint.label)) + 22
            box = Rect(right - width, middle - 20, width, 40)
            widgets.plate(canvas, box, palette.GOLD if on else palette.DUSK)
            widgets.key_caps(canvas, caps, (box.left + 6, middle))
            words = Rect(box.left + keys + 10, box.bottom, width - keys - 12, box.height)
            canvas.text(hint.label, words, palette.INK if on else palette.WHITE, shadow=not on)
            if hint.do:
                canvas.hotspot(box, hint.do)
            right -= width + 6
        place = f"{NAMES.index(self.scene.name) + 1}/{len(NAMES)}" if self.in_course else ""
        canvas.text(place, Rect(DIAGRAM.left, HEADER.bottom, 66, HEADER.height), palette.ASH)
        left = DIAGRAM.left + (typeset.width(place) + 16 if place else 0)
        title = Rect(left, HEADER.bottom, right - left, HEADER.height)
        canvas.text(self.title, title, palette.GOLD, 3, shorten=not self.in_course)
