"""Which key or button does what. A key goes by its place, named as on a US keyboard."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from string import ascii_lowercase, digits

REWIND = "rewind"
XRAY = "xray"
ISO_KEY = "iso"  # beside the left Shift on European keyboards


class Group(StrEnum):
    """Each player has a set of keys; all gamepads share one set of buttons."""

    PLAYER1 = "player1"
    PLAYER2 = "player2"
    PAD = "pad"


Slot = tuple[Group, str]
"""A group and one of its controls."""

DEFAULTS: dict[Group, dict[str, str]] = {
    Group.PLAYER1: {
        **{"up": "w", "down": "s", "left": "a", "right": "d"},
        **{"fire": "space", REWIND: "r"},
    },
    Group.PLAYER2: {
        **{"up": "up", "down": "down", "left": "left", "right": "right"},
        **{"fire": "enter", REWIND: "backspace"},
    },
    Group.PAD: {
        **{"up": "dpup", "down": "dpdown", "left": "dpleft", "right": "dpright"},
        **{"fire": "a", REWIND: "leftshoulder", XRAY: "back"},
    },
}

KEYS = frozenset(
    {
        *ascii_lowercase,
        *digits,
        *(f"f{number}" for number in range(1, 13)),
        *(f"num_{digit}" for digit in digits),
        *("num_enter", "num_add", "num_subtract", "num_multiply", "num_divide", "num_decimal"),
        *("up", "down", "left", "right", "space", "enter", "escape", "tab", "backspace"),
        *("insert", "delete", "home", "end", "pageup", "pagedown", "capslock"),
        *("lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt"),
        *("comma", "period", "slash", "backslash", "semicolon", "apostrophe", "grave"),
        *("minus", "plus", "equal", "bracketleft", "bracketright", ISO_KEY),
    }
)
BUTTONS = frozenset(
    {
        *("a", "b", "x", "y", "back", "dpup", "dpdown", "dpleft", "dpright"),
        *("leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"),
        *("leftstick", "rightstick"),
    }
)
# These keep their meaning, so that there is always a way out of a game.
RESERVED_KEYS = frozenset({"escape", "f3", "f11"})

_ALSO_KNOWN_AS = {
    **{name.replace("_", ""): name for name in KEYS | BUTTONS},
    **{"return": "enter", "spacebar": "space", "del": "delete", "select": "back"},
    **{
        f"{side}{key}": side[0] + key
        for side in ("left", "right")
        for key in ("shift", "ctrl", "alt")
    },
    **{"lb": "leftshoulder", "rb": "rightshoulder", "lt": "lefttrigger", "rt": "righttrigger"},
}


def usual_name(written: str) -> str:
    """Our name for a key as a person might write it: `Left Shift` is `lshift`."""
    name = unicodedata.normalize("NFKC", written).strip().lower()
    return _ALSO_KNOWN_AS.get(re.sub(r"[\s_-]", "", name), name)


def can_bind(group: Group, name: str) -> bool:
    """A key or button with no name of its own goes by its number."""
    if group is Group.PAD:
        return name in BUTTONS or bool(re.fullmatch(r"button_\d{1,3}", name))
    return name in KEYS - RESERVED_KEYS or bool(re.fullmatch(r"(key|scan)_\d{1,10}", name))


class Bindings:
    """Every control has one key or button, and none has two jobs."""

    def __init__(self) -> None:
        self._names: dict[Slot, str] = {}
        self.reset()

    def __getitem__(self, slot: Slot) -> str:
        return self._names[slot]

    def __iter__(self) -> Iterator[Slot]:
        return iter(self._names)

    def reset(self) -> None:
        self._names = {
            (group, control): name
            for group, names in DEFAULTS.items()
            for control, name in names.items()
        }

    def slot_of(self, name: str, pad: bool) -> Slot | None:
        for slot, bound in self._names.items():
            if bound == name and (slot[0] is Group.PAD) == pad:
                return slot
        return None

    def bind(self, slot: Slot, name: str) -> Slot | None:
        """If another control has `name`, the two swap, and that control is returned."""
        rival = self.slot_of(name, slot[0] is Group.PAD)
        if rival:
            self._names[rival] = self._names[slot]
        self._names[slot] = name
        return None if rival == slot else rival
