"""What a press means to a screen, whichever device it came from."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from shared.rules.geometry import Point


class Action(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    CONFIRM = "confirm"
    BACK = "back"
    PAUSE = "pause"
    XRAY = "xray"
    REWIND = "rewind"
    FULL_SCREEN = "full_screen"


UP_DOWN, LEFT_RIGHT = (Action.UP, Action.DOWN), (Action.LEFT, Action.RIGHT)
ARROWS = (Action.LEFT, Action.UP, Action.DOWN, Action.RIGHT)


@dataclass(frozen=True)
class Press:
    name: str
    """A key ("r", "f3", "pageup", "1") or a pad control ("x", "leftshoulder", "dpup")."""
    actions: frozenset[Action] = frozenset()
    """Esc is both BACK and PAUSE: each screen takes the meaning that it has a use for."""
    pad: bool = False
    ctrl: bool = False
    shift: bool = False
    repeat: bool = False
    """Sent again because it is still held."""
    move_key: bool = False
    """A player moves with this key, so a shortcut on it needs Ctrl."""
    place: str = ""
    """What bindings call it. A key's `name` follows the layout's letters; this does not."""

    @property
    def across(self) -> int:
        """1 for a step to the right, -1 for one to the left, or 0."""
        return (Action.RIGHT in self.actions) - (Action.LEFT in self.actions)

    @property
    def down(self) -> int:
        """1 for a step down a list, -1 for one up it, or 0."""
        return (Action.DOWN in self.actions) - (Action.UP in self.actions)


@dataclass(frozen=True)
class Pointer:
    kind: Literal["move", "down", "drag", "up", "scroll"]
    at: Point
    right: bool = False
    """The right button, rather than the left."""
    scroll: float = 0
    """Whole steps, with up as positive."""
