"""The names of keys and buttons: in the settings file, and on a key cap."""

import sys

from pyglet.window import key

from shared.i18n import _
from shared.storage.bindings import KEYS

_SYNONYMS = {
    "return": "enter",
    "quoteleft": "grave",
    # The number pad, as it arrives with Num Lock off and always on X11.
    **{
        f"num_{name}": f"num_{digit}"
        for digit, name in enumerate(
            (
                "insert",
                "end",
                "down",
                "page_down",
                "left",
                "begin",
                "right",
                "home",
                "up",
                "page_up",
            )
        )
    },
    "num_next": "num_3",
    "num_prior": "num_9",
    "num_delete": "num_decimal",
}
# On X11 the letter keys of a Cyrillic or Greek layout have no symbol, only their place.
_X11_LETTERS = {
    code: letter
    for first, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for code, letter in enumerate(row, first)
}

_KEY_CAPS = {
    **{"up": "↑", "down": "↓", "left": "←", "right": "→"},
    **{"escape": "Esc", "backspace": "Bksp", "insert": "Ins", "delete": "Del", "capslock": "Caps"},
    **{"pageup": "PgUp", "pagedown": "PgDn", "lshift": "L Shift", "rshift": "R Shift"},
    **{"lctrl": "L Ctrl", "rctrl": "R Ctrl", "lalt": "L Alt", "ralt": "R Alt"},
    **{"comma": ",", "period": ".", "slash": "/", "backslash": "\\", "semicolon": ";"},
    **{"apostrophe": "'", "grave": "`", "minus": "-", "plus": "+", "equal": "="},
    **{"bracketleft": "[", "bracketright": "]", "num_add": "Num +", "num_subtract": "Num -"},
    **{"num_multiply": "Num *", "num_divide": "Num /", "num_decimal": "Num ."},
}
_BUTTON_CAPS = {
    # Not the keyboard's arrows: one player may hold each.
    **{"dpup": "▲", "dpdown": "▼", "dpleft": "◀", "dpright": "▶"},
    **{"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"},
    **{"leftstick": "L3", "rightstick": "R3", "back": "Select"},
}


def key_name(symbol: int) -> str:
    if scan_code := symbol >> 32:
        letter = _X11_LETTERS.get(scan_code) if sys.platform == "linux" else None
        return letter or f"scan_{scan_code}"
    name = key.symbol_string(symbol).lower().removeprefix("_")
    name = _SYNONYMS.get(name, name)
    return name if name in KEYS else f"key_{symbol}"


def cap(name: str, pad: bool) -> str:
    if name == "space":
        return _("Space")
    kind, _gap, number = name.partition("_")
    if kind == "key" and ord("!") <= int(number) <= ord("ÿ") and chr(int(number)).isprintable():
        return chr(int(number))
    if kind in ("key", "scan", "button"):
        return f"#{number}"
    return (_BUTTON_CAPS if pad else _KEY_CAPS).get(name) or name.replace("_", " ").title()
