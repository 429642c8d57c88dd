"""The browser names a key by its place too, so each `KeyboardEvent.code` is one of our places."""

from pyglet.window import key

from shared.desktop.keyboard import US_CHARACTERS, symbol_of
from shared.storage.bindings import ISO_KEY, KEYS

_PREFIXES = {"key": "", "digit": "", "arrow": "", "numpad": "num_"}
_OTHERWISE_NAMED = {
    **{"Quote": "apostrophe", "Backquote": "grave", "IntlBackslash": ISO_KEY},
    **{"ShiftLeft": "lshift", "ControlLeft": "lctrl", "AltLeft": "lalt"},
    **{"ShiftRight": "rshift", "ControlRight": "rctrl", "AltRight": "ralt"},
}
_COMMAND_KEYS = {"MetaLeft": key.LCOMMAND, "MetaRight": key.RCOMMAND}
_MODIFIERS = {"s": key.MOD_SHIFT, "c": key.MOD_CTRL, "a": key.MOD_ALT, "m": key.MOD_COMMAND}


def place_of(code: str) -> str | None:
    place = _OTHERWISE_NAMED.get(code, code.lower())
    for theirs, ours in _PREFIXES.items():
        if place.startswith(theirs):
            place = ours + place.removeprefix(theirs)
    return place if place in KEYS else None


def symbol_of_code(code: str) -> int | None:
    """pyglet's number for the key, or None for one that nothing can be bound to."""
    if not (place := place_of(code)):
        return _COMMAND_KEYS.get(code)
    if place in US_CHARACTERS or place == ISO_KEY:
        return symbol_of(place)
    return int(getattr(key, place.upper()))


def modifiers_of(letters: str) -> int:
    """From the initials of Shift, Control, Alt and Meta."""
    return sum(_MODIFIERS[letter] for letter in letters)
