"""What a prompt calls a key or a button."""

from shared.desktop.keyboard import Layout
from shared.desktop.systems import this_system
from shared.text.i18n import _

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


def key_cap(place: str, layout: Layout) -> str:
    if character := layout.character_at(place):
        return character if len(character.upper()) > 1 else character.upper()  # ß is not SS
    if place == "space":
        return _("Space")
    return this_system().key_caps.get(place) or _KEY_CAPS.get(place) or _spelt_out(place)


def button_cap(name: str) -> str:
    return _BUTTON_CAPS.get(name) or _spelt_out(name)


def _spelt_out(name: str) -> str:
    kind, _gap, number = name.partition("_")
    return f"#{number}" if kind in ("key", "scan", "button") else name.replace("_", " ").title()
