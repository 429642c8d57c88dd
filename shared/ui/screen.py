"""A screen: an arcade View on the window's stack, which takes presses from any device."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from shared.desktop.actions import Action, Press
from shared.draw.canvas import Canvas
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.shell import Shell
from shared.ui.stack import Layer

_DEAF_FOR = 0.4  # seconds after a screen appears by itself
_QUIET_FOR = 0.5  # seconds without fire, after which a press is meant for that screen


class Hint(NamedTuple):
    """One entry in the hint bar. With `do`, it is also the shortcut itself, and can be clicked."""

    label: str
    do: Callable[[], object] | None = None
    action: Action | None = None
    key: str | None = None
    """A `Press.name`, or "ctrl+" and one."""
    button: str | None = None
    ways: Sequence[Action] = ()
    """The directions to show, for what the screen handles in `press`."""
    caps: Sequence[str] = ()
    """Key caps to show instead of those worked out from the above."""
    repeats: bool = False
    hidden: bool = False

    def matches(self, press: Press) -> bool:
        if press.repeat and not self.repeats:
            return False
        own = self.button if press.pad else self.key
        if press.move_key and own == press.name:
            return press.ctrl
        return self.action in press.actions or own == "ctrl+" * press.ctrl + press.name


class Screen(Layer):
    appears_by_itself = False
    """No press opened it, so it waits until a player who was still firing has stopped."""
    joinable = False
    """A newcomer can join the party here. Not where keys are typed or bound, or are in play."""
    _shown_for = 0.0  # seconds
    _heard_silence = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self.shell = shell

    def on_top(self, seconds: float) -> None:
        self._shown_for += seconds
        if self.appears_by_itself and not self._heard_silence:
            quiet = self.shell.devices.fire_quiet_for()
            self._heard_silence = self._shown_for >= _DEAF_FOR and quiet >= _QUIET_FOR
        super().on_top(seconds)

    def wait_for_silence(self) -> None:
        """The screen appears by itself once more."""
        self._shown_for, self._heard_silence = 0.0, False

    def listens_to(self, press: Press) -> bool:
        return self._heard_silence or not self.appears_by_itself or Action.REWIND in press.actions

    def hints(self) -> list[Hint]:
        return [Hint(_("Back"), self.back, Action.BACK)]

    def press(self, press: Press) -> bool:
        for hint in self.hints():
            if hint.do and hint.matches(press):
                hint.do()
                return True
        return False

    def back(self) -> None:
        self.shell.audio.play("ui/back")
        self.shell.screens.pop()

    def caps(self, hint: Hint) -> Sequence[str]:
        """The hint's key caps on the device last used; none if that device has no such key."""
        devices = self.shell.devices
        own = hint.button if devices.using_pad else hint.key
        if hint.caps:
            return hint.caps
        if (wanted := own or hint.action) and not self.shell.prompts.reaches(wanted):
            return []
        if own and not devices.using_pad and devices.is_move_key(own):
            own = f"ctrl+{own}"
        if own:
            return [self.shell.prompts.named(part, devices.using_pad) for part in own.split("+")]
        return [
            self.shell.prompts.action(each)
            for each in ([hint.action] if hint.action else hint.ways)
        ]

    def draw_hints(self, canvas: Canvas) -> None:
        shown = [(h, caps) for h in self.hints() if not h.hidden and (caps := self.caps(h))]
        entries = tuple((tuple(caps), hint.label) for hint, caps in shown)
        boxes = widgets.hint_bar(canvas, entries)
        for (hint, _caps), box in zip(shown, boxes, strict=True):
            if hint.do:
                canvas.hotspot(box, hint.do)
