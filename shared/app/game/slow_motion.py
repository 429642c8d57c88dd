"""Shows the hit that decided a round again, slowly. A world marks it with a `decider` event."""

from collections.abc import Callable
from typing import Any

from resources import palette
from shared.desktop.actions import Action, Press
from shared.desktop.devices import Device
from shared.draw.canvas import Canvas
from shared.replay import Playback
from shared.rules.geometry import Point, Rect
from shared.run import Run
from shared.text.i18n import _
from shared.ui.clock import TickClock
from shared.ui.field import FieldView, Hud
from shared.ui.shell import Shell
from shared.world import World

DECIDER = "decider"
_WAIT = 0.5  # seconds for which the hit is first seen at full speed
_BEFORE, _AFTER = 34, 12  # ticks
_PACE = 1 / 3
_QUIET = 0.3  # seconds without fire, after which a press is meant as a skip
_BAR = 56  # px


class SlowMotion:
    """It plays the run's own recording in a second field, so it cannot change the game."""

    def __init__(self, shell: Shell, make_field: Callable[[Shell, World], FieldView[Any]]) -> None:
        self._shell, self._make_field = shell, make_field
        self._due: tuple[Run, int] | None = None
        self._playback: Playback | None = None
        self._spot: Point | None = None
        self._waited = 0.0
        self._may_skip = False

    @property
    def showing(self) -> bool:
        return self._playback is not None

    @property
    def busy(self) -> bool:
        return self.showing or self._due is not None

    def notice(self, run: Run) -> None:
        """Call it after each tick that is final."""
        for event in run.world.events:
            if event.type == DECIDER:
                self._due, self._waited = (run, run.ticks), 0.0
                self._spot = None if event.x is None or event.y is None else (event.x, event.y)

    def press(self, press: Press) -> bool:
        """Any press to go on skips it, but not one of a player who is still firing."""
        wanted = press.actions & {Action.CONFIRM, Action.BACK, Action.PAUSE}
        if self.showing and (wanted or self._shell.devices.is_fire(press)):
            if self._may_skip or not self._shell.devices.is_fire(press):
                self.skip()
            return True
        return False

    def skip(self) -> None:
        self._due = self._playback = None

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._due and self._waited >= _WAIT:
            self._begin(*self._due)
        elif playback := self._playback:
            self._may_skip |= self._shell.devices.fire_quiet_for() >= _QUIET
            for _tick in range(self._clock.ticks(seconds * _PACE)):
                if not playback.finished:
                    world = playback.world
                    playback.step()
                    if playback.world is not world:
                        self._field.show(playback.world)
                    self._field.after_tick()
                self._field.animate()
                self._ticks_left -= 1
            if self._ticks_left <= 0:
                self.skip()

    def _begin(self, run: Run, tick: int) -> None:
        playback = self._playback = Playback(run.replay(), run.mode)
        playback.seek(tick - _BEFORE)
        self._due, self._may_skip, self._clock = None, False, TickClock()
        self._ticks_left = tick - playback.tick + _AFTER
        self._field = self._make_field(self._shell, playback.world)
        self._field.silent, self._field.close_up = True, self._spot
        self._field.show(playback.world)
        self._shell.audio.stop_loops()
        self._shell.audio.play("cup/slow")

    def draw(self, canvas: Canvas, hud: Hud) -> None:
        assert self._playback
        self._field.draw(canvas, 1.0 if self._playback.finished else self._clock.blend, hud)
        box = self._field.box
        # The bar keeps clear of a hit that is at the field's very edge.
        low = bool(self._spot and self._spot[1] > self._field.size[1] / 2)
        bar = Rect(box.left, box.bottom if low else box.top - _BAR, box.width, _BAR)
        canvas.rect(bar, palette.INK)
        canvas.outline(box, palette.GOLD, 4)
        canvas.text(_("The deciding moment"), bar.inset(20, 0), palette.GOLD, 3)
        device = self._shell.devices.last_source
        touched = isinstance(device, Device) and device.kind == "touch"  # It has no key called A.
        key = _("Pause") if touched else self._shell.prompts.action(Action.CONFIRM)
        hint = _("{key} skips").format(key=key)
        canvas.text(hint, bar.inset(20, 0), palette.ASH, align="right")
        canvas.hotspot(box, self.skip)
