"""`settings.toml`: the player's preferences, bindings and last choices, fit to edit by hand."""

import unicodedata
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from typing import Annotated

from shared.errors import printable
from shared.files import (
    FileNews,
    NewerFileError,
    Notify,
    cause,
    set_aside,
    write_atomically,
)
from shared.storage.bindings import DEFAULTS, Bindings, Group, Slot, can_bind, usual_name
from shared.storage.folders import Folders
from shared.storage.handwritten import MAX_BYTES, HandwrittenToml, Key, NotTomlError, fold
from shared.text.i18n import CHINESE, ENGLISH, N_, _
from shared.text.names import MAX_NAME_LENGTH, typeable

VERSION = 2  # In version 1 a key was known by what it types, and now by its place.
AUTO = "auto"
LANGUAGES = (AUTO, ENGLISH, CHINESE)
VOLUMES = range(11)
SPEEDS = range(50, 101)  # percent
EXTRA_LIVES = range(6)
NAME_SETTINGS = ("player_name", "player2_name", "player3_name", "player4_name")
MOST_COMPLAINTS = 8  # Each stays on screen for several seconds.
_LONGEST_NUMBER = 18  # digits

Choice = str | int | bool

TEMPLATE = f"""\
# Bumpcade's settings. Edit freely: comments are kept when the app saves.
version = {VERSION}

music_volume = 7  # 0 to 10
effects_volume = 8  # 0 to 10
full_screen = false
shake = true  # screen shake and flashing
rumble = true
language = "auto"  # auto, en or zh_CN
speed = 100  # 50 to 100; slower runs are marked in the records
player_name = ""
player2_name = ""
player3_name = ""
player4_name = ""
large_text = false
auto_fire = false  # this and extra_lives are marked in the records
extra_lives = 0  # 0 to 5
mouse_steering = false  # in Down 100
relay = ""  # the URL of your own relay, for play across the internet
"""


def _whole_number(allowed: range) -> Callable[[object], int | None]:
    def read(value: object) -> int | None:
        with suppress(ValueError):
            number = float(str(value).removesuffix("%"))
            if number in allowed:
                return int(number)
        return None

    return read


def _switch(value: object) -> bool | None:
    words = dict.fromkeys(("true", "on", "yes", "1"), True)
    words |= dict.fromkeys(("false", "off", "no", "0"), False)
    return words.get(fold(str(value)))


def _language(value: object) -> str | None:
    codes = {fold(code): code for code in LANGUAGES}
    codes |= {"english": ENGLISH, "en_us": ENGLISH, "zh": CHINESE, "chinese": CHINESE}
    return codes.get(fold(str(value)))


def _name(value: object) -> str | None:
    name = unicodedata.normalize("NFC", str(value)).strip()
    whole = type(value) in (str, int) and len(name) <= MAX_NAME_LENGTH
    return typeable(name) if whole and all(map(typeable, name)) else None


def _text(value: object) -> str | None:
    return value.strip() if isinstance(value, str) and value.isprintable() else None


def _choice(value: Choice) -> Choice:
    """`"Hard"`, `"12"` and `off` are what the app writes as `"hard"`, `12` and `false`."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if word.isdecimal() and len(word) <= _LONGEST_NUMBER:
        return int(word)
    return word if (switch := _switch(word)) is None else switch


# A setting's type carries its reader, which gives None for a value that it cannot take.
_Switch = Annotated[bool, _switch]
_Name = Annotated[str, _name]
_Volume = Annotated[int, _whole_number(VOLUMES)]


class Settings:
    """Change an attribute, then `save`. No trouble with the file ever raises."""

    music_volume: _Volume = 7
    effects_volume: _Volume = 8
    full_screen: _Switch = False
    shake: _Switch = True
    rumble: _Switch = True
    language: Annotated[str, _language] = AUTO
    speed: Annotated[int, _whole_number(SPEEDS)] = 100
    player_name: _Name = ""
    player2_name: _Name = ""
    player3_name: _Name = ""
    player4_name: _Name = ""
    large_text: _Switch = False
    auto_fire: _Switch = False
    extra_lives: Annotated[int, _whole_number(EXTRA_LIVES)] = 0
    mouse_steering: _Switch = False
    relay: Annotated[str, _text] = ""

    def __init__(self, folders: Folders, notify: Notify) -> None:
        """The defaults; `load` reads the file."""
        self.folders = folders
        self.path = folders.config / "settings.toml"
        self.bindings = Bindings()
        self._news = FileNews(self.path, notify)
        self._choices: dict[str, dict[str, Choice]] = {}
        self._complaints: list[tuple[str, dict[str, object]]] = []
        self._saved = self._values()

    @classmethod
    def load(
        cls,
        folders: Folders,
        notify: Notify,
        use_language: Callable[[str], None] | None = None,
        place_of_old_key: Callable[[str], str] = str,
    ) -> "Settings":
        """`use_language` is called before anything is told, so that it is told in that language."""
        settings = cls(folders, notify)
        trouble, old = None, False
        try:
            if file := settings._read():
                settings._adopt(file)
                old = _version(file) < VERSION
        except (OSError, NotTomlError, NewerFileError) as problem:
            trouble = problem
        settings._saved = settings._values()
        if old:
            settings._move_old_keys(place_of_old_key)
        if use_language:
            use_language(settings.language)
        if isinstance(trouble, OSError):
            settings._news.unreadable(cause(trouble))
        elif trouble:
            settings._put_out_of_the_way(trouble)
        settings._tell_complaints()
        return settings

    def seat_name(self, seat: int) -> str:
        name: str = getattr(self, NAME_SETTINGS[seat])
        return name

    def name_seat(self, seat: int, name: str) -> None:
        setattr(self, NAME_SETTINGS[seat], name)

    def choices(self, mode_id: str) -> dict[str, Choice]:
        """What was last chosen in a mode, by lower_case names. Check each value before use."""
        return self._choices.setdefault(fold(mode_id), {})

    def check_choice(
        self, mode_id: str, name: str, default: Choice, allowed: Container[Choice] = (False, True)
    ) -> None:
        """A remembered choice that its mode does not offer falls back, and the player is told."""
        choices, key = self.choices(mode_id), ("choices", fold(mode_id), name)
        value = choices.get(name, default)
        if type(default) is bool and value in allowed:
            value = bool(value)
        if type(value) is not type(default) or value not in allowed:
            self._complaints.clear()
            self._refuse(key, value, default)
            self._tell_complaints()
            value = default
        if value is not choices.get(name, default):
            choices[name] = self._saved[key] = value  # The file keeps what was written in it.

    def fill_in_from(self, other: "Settings") -> None:
        """Takes the other's value wherever this has the default, but for what suits one machine."""
        for name in _READERS.keys() - {"full_screen", "relay"}:
            if getattr(self, name) == getattr(Settings, name):
                setattr(self, name, getattr(other, name))
        if all(self.bindings[slot] == DEFAULTS[slot[0]][slot[1]] for slot in self.bindings):
            self.bindings = other.bindings
        for mode_id, choices in other._choices.items():
            self.choices(mode_id).update(choices | self.choices(mode_id))

    def save(self) -> None:
        """Writes only what has changed, so an edit by hand or by a second copy survives."""
        values = self._values()
        changes = {
            key: values.get(key)
            for key in self._saved | values
            if self._saved.get(key) != values.get(key)
        }
        if any(key[0] == "controls" for key in changes):
            # Half of one set of bindings and half of another could give a key two jobs.
            changes |= {key: value for key, value in values.items() if key[0] == "controls"}
            changes["version",] = VERSION
        if not changes:
            return
        try:
            try:
                file = self._read()
            except (NotTomlError, NewerFileError) as problem:
                if not self._put_out_of_the_way(problem):
                    return
                file = None
            if file is None:
                file, changes = HandwrittenToml(TEMPLATE.encode()), dict(values)
            write_atomically(self.path, file.changed(changes))
            self._saved = values
            self._news.saved()
        except OSError as problem:
            self._news.unsaved(cause(problem))

    def _values(self) -> dict[Key, Choice]:
        values: dict[Key, Choice] = {(name,): getattr(self, name) for name in _READERS}
        for group, control in self.bindings:
            values["controls", group.value, control] = self.bindings[group, control]
        for mode_id, choices in self._choices.items():
            values |= {("choices", mode_id, name): value for name, value in choices.items()}
        return values

    def _read(self) -> HandwrittenToml | None:
        try:
            with self.path.open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return None
        if not data.strip():
            self._complain(N_("{file} is empty, so it starts afresh."))
            return None
        file = HandwrittenToml(data)
        if _version(file) > VERSION:
            raise NewerFileError
        return file

    def _put_out_of_the_way(self, problem: Exception) -> bool:
        """Whether the path is now free for a new file."""
        if isinstance(problem, NewerFileError):
            self._news.newer()
            return False
        try:
            self._news.set_aside_as(set_aside(self.path))
        except OSError:
            self._news.unreadable(_("it is damaged"))
            return False
        return True

    def _adopt(self, file: HandwrittenToml) -> None:
        for number, line in file.broken_lines.items():
            self._complain(N_("{file}: line {line} is skipped: {text}"), line=number, text=line)
        for key in file.repeated:
            self._complain(N_("{file}: {key} is there twice. The first counts."), key=".".join(key))
        slots = {("controls", slot[0].value, slot[1]): slot for slot in self.bindings}
        wanted: dict[Slot, str] = {}
        for key, value in file.values.items():
            if len(key) == 1 and key[0] in _READERS:
                if (understood := _READERS[key[0]](value)) is None:
                    self._refuse(key, value, getattr(self, key[0]))
                else:
                    setattr(self, key[0], understood)
            elif key in slots:
                wanted[slots[key]] = usual_name(str(value))
            elif len(key) == 3 and key[0] == "choices" and isinstance(value, Choice):
                self.choices(key[1])[key[2]] = _choice(value)
            elif key != ("version",):
                self._complain(N_("{file}: {key} is not a setting."), key=".".join(key))
        self._bind(wanted)

    def _bind(self, wanted: Mapping[Slot, str]) -> None:
        """Where two controls ask for one key, the one whose default it is keeps it."""
        settled: set[Slot] = set()
        for slot in sorted(wanted, key=lambda slot: wanted[slot] != self.bindings[slot]):
            name = wanted[slot]
            rival = self.bindings.slot_of(name, slot[0] is Group.PAD)
            if can_bind(slot[0], name) and rival not in settled:
                self.bindings.bind(slot, name)
                settled.add(slot)
        for slot, name in wanted.items():
            if slot not in settled:
                self._refuse(("controls", *slot), name, self.bindings[slot])

    def _move_old_keys(self, place_of: Callable[[str], str]) -> None:
        """A key that the player chose stays where it is on their keyboard.

        One that they left alone takes its usual place, unless a chosen key is there.
        """
        chosen = {
            (group, control): place_of(name)
            for group, control in self.bindings
            if group is not Group.PAD
            if (name := self.bindings[group, control]) != DEFAULTS[group][control]
        }
        for slot, place in chosen.items():
            if can_bind(slot[0], place):
                self.bindings.bind(slot, place)

    def _tell_complaints(self) -> None:
        for message, blanks in self._complaints[:MOST_COMPLAINTS]:
            self._news.tell(_(message), **blanks)
        if untold := self._complaints[MOST_COMPLAINTS:]:
            self._news.tell(_("{file} has {count} more faults."), count=len(untold))

    def _refuse(self, key: Key, value: object, instead: Choice) -> None:
        self._complain(
            N_("{file}: {key} cannot be {value}, so it is {instead}."),
            key=".".join(key),
            value=_as_toml(value),
            instead=_as_toml(instead),
        )

    def _complain(self, message: str, **blanks: object) -> None:
        shown: dict[str, object] = {name: printable(str(v))[:40] for name, v in blanks.items()}
        self._complaints.append((message, shown))


_READERS = {name: kind.__metadata__[0] for name, kind in Settings.__annotations__.items()}


def _version(file: HandwrittenToml) -> float:
    with suppress(ValueError):
        return float(str(file.values.get(("version",))))
    return 1


def _as_toml(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
