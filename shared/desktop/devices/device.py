"""What a person holds to play, other than the keyboard."""

from typing import Literal

from shared.desktop.devices.stick import Tilt
from shared.storage.bindings import Group

Kind = Literal["gamepad", "phone", "touch"]


class Device:
    """Its driver reports to `Devices.pad_plugged` and `pad_button`, in a gamepad's button names."""

    def __init__(self, name: str, kind: Kind) -> None:
        self.name, self.kind = name, kind
        self.tilt: Tilt = ()

    def rumble(self, strength: float, seconds: float) -> None:
        """Shakes the device, if it has a motor."""

    def dismissed(self) -> None:
        """Called when the device's player has left the party, or has been removed from it."""


Source = Group | Device
"""One half of the keyboard, or one device."""

KEY_GROUPS = (Group.PLAYER1, Group.PLAYER2)
