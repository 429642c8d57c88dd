"""What a person holds to play, other than the keyboard, and its stick as directions."""

from math import hypot
from typing import Literal

from shared.commands import Direction
from shared.storage.bindings import Group

# Each limit is two numbers, so that a thumb which rests on it cannot chatter.
DEAD_ZONE = 0.35  # of full tilt, to start moving
DEAD_ZONE_RELEASE = 0.25
DIAGONAL = 0.55  # the lesser axis over the greater, for both to count
DIAGONAL_RELEASE = 0.4
TAKE_OVER = 1.25  # how far the other axis must outgrow the leading one to lead

Tilt = tuple[Direction, ...]
"""No direction, one, or two with the leading one last."""

Kind = Literal["gamepad", "phone", "touch"]


def tilt(x: float, y: float, before: Tilt) -> Tilt:
    if hypot(x, y) < (DEAD_ZONE_RELEASE if before else DEAD_ZONE):
        return ()
    reach = {
        Direction.RIGHT if x > 0 else Direction.LEFT: abs(x),
        Direction.UP if y > 0 else Direction.DOWN: abs(y),
    }
    lesser, leading = sorted(
        reach, key=lambda way: reach[way] * (TAKE_OVER if way in before[-1:] else 1)
    )
    limit = DIAGONAL_RELEASE if lesser in before else DIAGONAL
    return (lesser, leading) if reach[lesser] > reach[leading] * limit else (leading,)


class Device:
    """Its driver reports to `Devices.pad_plugged` and `pad_button`, in a gamepad's button names."""

    def __init__(self, name: str, kind: Kind) -> None:
        self.name, self.kind = name, kind
        self.tilt: Tilt = ()

    def has(self, button: str) -> bool:
        return True

    def rumble(self, strength: float, seconds: float) -> None:
        """Shakes the device, if it has a motor."""

    def dismissed(self) -> None:
        """Called when the device's player has left the party, or has been removed from it."""


Source = Group | Device
"""One half of the keyboard, or one device."""

KEY_GROUPS = (Group.PLAYER1, Group.PLAYER2)
