"""What a prompt calls a key or a button."""

from collections.abc import Iterable, Sequence

from shared.commands import CONTROLS, FIRE
from shared.desktop.actions import Action
from shared.desktop.devices.device import Device, Source
from shared.desktop.devices.hub import MENU_BUTTONS, MENU_KEYS, Devices
from shared.desktop.keyboard import Layout
from shared.desktop.systems import this_system
from shared.storage.bindings import Group
from shared.text.i18n import _

_US_LAYOUT = Layout()
_KEY_CAPS = {
    **{"up": "↑", "down": "↓", "left": "←", "right": "→"},
    **{"escape": "Esc", "backspace": "Bksp", "insert": "Ins", "delete": "Del", "capslock": "Caps"},
    **{"pageup": "PgUp", "pagedown": "PgDn", "lshift": "L Shift", "rshift": "R Shift"},
    **{"lctrl": "L Ctrl", "rctrl": "R Ctrl", "lalt": "L Alt", "ralt": "R Alt"},
    **{"plus": "+", "iso": "<", "num_add": "Num +", "num_subtract": "Num -"},
    **{"num_multiply": "Num *", "num_divide": "Num /", "num_decimal": "Num ."},
}
_BUTTON_CAPS = {
    # Not the keyboard's arrows: one player may hold each.
    **{"dpup": "▲", "dpdown": "▼", "dpleft": "◀", "dpright": "▶"},
    **{"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"},
    **{"leftstick": "L3", "rightstick": "R3", "back": "Select"},
}


class Prompts:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices

    def named(self, name: str, pad: bool = False) -> str:
        """The cap for a `Press.name`. Beside another script, keyboards show US letters too."""
        layout = self._devices.layout if self._devices.layout.latin else _US_LAYOUT
        return _button_cap(name) if pad else _key_cap(layout.place_named(name), layout)

    def bound(self, place: str, pad: bool) -> str:
        """The cap for a binding, in the layout's own letters."""
        return _button_cap(place) if pad else _key_cap(place, self._devices.layout)

    def action(self, action: Action) -> str:
        """The cap of the key or button for `action`, on the device last used."""
        pad = self._devices.using_pad
        for name, actions in (MENU_BUTTONS if pad else MENU_KEYS).items():
            if action in actions:
                return self.named(name, pad)
        if action is Action.FULL_SCREEN:
            return self.named("f11")
        group = Group.PAD if pad else Group.PLAYER1
        return self.bound(self._devices.bindings_of(group)[group, action.value], pad)

    def reaches(self, what: Action | str) -> bool:
        """Whether the device last used has this button, or one for this action. Phones have few."""
        device = self._devices.last_source
        if not isinstance(device, Device):
            return True
        if not isinstance(what, Action):
            return device.has(what)
        buttons = [name for name, actions in MENU_BUTTONS.items() if what in actions]
        bound = self._devices.bindings_of(device)
        return what is Action.FULL_SCREEN or device.has(
            buttons[0] if buttons else bound[Group.PAD, what.value]
        )

    def seat(self, seat: int = 0, humans: int = 1) -> dict[str, str]:
        """The cap for each of a player's `CONTROLS`."""
        source = self._devices.source_of(seat, humans) or Group.PAD  # The one that is missing.
        caps = self.source(source)
        if humans == 1 and not isinstance(source, Device):
            caps[FIRE] = self.source(Group.PLAYER1)[FIRE]  # Space, beside either set.
        return caps

    def source(self, source: Source) -> dict[str, str]:
        group = Group.PAD if isinstance(source, Device) else source
        bindings = self._devices.bindings_of(source)
        return {name: self.bound(bindings[group, name], group is Group.PAD) for name in CONTROLS}

    def controls(
        self, groups: Iterable[tuple[Sequence[str], str]], seat: int = 0, humans: int = 1
    ) -> list[tuple[Sequence[str], str]]:
        """Turns each labelled group of `CONTROLS` into this player's caps, with the same label."""
        caps = self.seat(seat, humans)
        return [([caps[control] for control in group], label) for group, label in groups]


def _key_cap(place: str, layout: Layout) -> str:
    if character := layout.character_at(place):
        return character if len(character.upper()) > 1 else character.upper()  # ß is not SS
    if place == "space":
        return _("Space")
    return this_system().key_caps.get(place) or _KEY_CAPS.get(place) or _spelt_out(place)


def _button_cap(name: str) -> str:
    return _BUTTON_CAPS.get(name) or _spelt_out(name)


def _spelt_out(name: str) -> str:
    kind, _gap, number = name.partition("_")
    return f"#{number}" if kind in ("key", "scan", "button") else name.replace("_", " ").title()
