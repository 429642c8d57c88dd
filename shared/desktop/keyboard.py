"""Keys have a place, and type a character. Play goes by place, so WASD is WASD on any layout.

A place is named after what a US keyboard types there. A shortcut goes by its name, which follows
the letter wherever a Latin layout puts it: Ctrl-Z is under Z on a French keyboard too.
"""

from collections.abc import Callable, Mapping
from string import ascii_lowercase, digits

from shared.storage.bindings import ISO_KEY, KEYS

_SIGNS = {
    **{"minus": "-", "equal": "=", "bracketleft": "[", "bracketright": "]", "backslash": "\\"},
    **{"semicolon": ";", "apostrophe": "'", "grave": "`", "comma": ",", "period": "."},
    "slash": "/",
}
US_CHARACTERS = {**{letter: letter for letter in ascii_lowercase + digits}, **_SIGNS}
_US_PLACES = {character: place for place, character in US_CHARACTERS.items()}

PC_PLACES = {
    code: _US_PLACES[character]
    for first, row in (
        (2, "1234567890-="),
        (16, "qwertyuiop[]"),
        (30, "asdfghjkl;'`"),
        (43, "\\zxcvbnm,./"),
    )
    for code, character in enumerate(row, first)
} | {86: ISO_KEY}
"""Each key's place, by a PC keyboard's scan code."""
PC_NUMBER_PAD = {
    code: "num_" + {"-": "subtract", "+": "add", ".": "decimal"}.get(sign, sign)
    for code, sign in enumerate("789-456+1230.", 71)
}

_ISO_SYMBOL = ord("<")
_SYNONYMS = {
    **{"return": "enter", "quoteleft": "grave", "less": ISO_KEY},
    **{"loption": "lalt", "roption": "ralt"},
}


def symbol_of(place: str) -> int:
    """pyglet's number for the key in this place of a US keyboard."""
    from pyglet.window import key

    if place.startswith("num_"):
        return int(getattr(key, place.upper()))
    return _ISO_SYMBOL if place == ISO_KEY else ord(US_CHARACTERS[place])


def place_of_symbol(symbol: int) -> str:
    """A key with no name of its own goes by its number."""
    from pyglet.window import key

    if code := symbol >> 32:
        return f"scan_{code}"
    name = key.symbol_string(symbol).lower().removeprefix("_")
    name = _SYNONYMS.get(name, name)
    return name if name in KEYS else f"key_{symbol}"


class Layout:
    def __init__(self, characters: Mapping[str, str] | None = None) -> None:
        """`characters` is what the key in each place types. With none, it is a US keyboard."""
        typed = {place: c.lower() for place, c in (characters or {}).items() if c.strip()}
        self._characters = US_CHARACTERS | typed
        self._places = {c: place for place, c in reversed(self._characters.items())}
        self.latin = all(letter in self._places for letter in ascii_lowercase)
        self._place_named = self._place_names() if self.latin else {}
        self._names = {place: name for name, place in self._place_named.items()}

    def _place_names(self) -> dict[str, str]:
        """Each name gets one key: the one that types it, or else its usual one, or else any."""
        names = [name for name in (*US_CHARACTERS, ISO_KEY) if not name.isdigit()]
        placed: dict[str, str] = {}
        for name in names:
            if (place := self._places.get(US_CHARACTERS.get(name, ""), "")) in names:
                placed[name] = place
        placed |= {name: name for name in names if name not in (*placed, *placed.values())}
        homeless = [name for name in names if name not in placed]
        free = [place for place in names if place not in placed.values()]
        return placed | dict(zip(homeless, free, strict=True))

    def name_at(self, place: str) -> str:
        return self._names.get(place, place)

    def place_named(self, name: str) -> str:
        return self._place_named.get(name, name)

    def character_at(self, place: str) -> str:
        """Empty if it types nothing. The top row is digits, even where they need Shift."""
        return place if place.isdigit() else self._characters.get(place, "")

    def types(self, place: str, text: str) -> bool:
        return text.lower() == (" " if place == "space" else self._characters.get(place))

    def place_of_old_key(self, name: str, place_of_code: Callable[[int], str | None]) -> str:
        """Version 1.0 knew a key by what it typed, or failing that by a number of the system's."""
        kind, _gap, number = name.partition("_")
        character = (US_CHARACTERS | {"plus": "+"}).get(name)
        if kind == "scan" and number.isdecimal():
            return place_of_code(int(number)) or name
        if kind == "key" and number.isdecimal():
            if int(number) > ord("ÿ"):
                return place_of_symbol(int(number))
            character = chr(int(number))
        return self._places.get(character or "", name)
