"""TOML as people save it: any letter case, any line ending, and the odd line that is not TOML.

Writing changes only the values asked for. Comments, spelling and encoding stay as they were.
"""

import codecs
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from shared.errors import printable

Key = tuple[str, ...]
"""The names of a value's tables, then its own."""

MAX_BYTES = 200_000
MAX_BROKEN_LINES = 40
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_ASSIGNMENT = re.compile(r"\s*(?P<key>[\w. -]*\w)\s*[=:＝](?P<value>[^#]*)(?P<comment>#.*)?")
_QUOTES = "\"'“”‘’"


class NotTomlError(ValueError):
    """Too little of the file makes sense to be worth mending."""


def fold(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


class HandwrittenToml:
    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise NotTomlError
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        self._encoding = _MARKS.get(self._mark, "utf-8")
        # Comments in some older code page pass through byte for byte.
        self._errors = "surrogateescape" if self._encoding == "utf-8" else "replace"
        text = data.removeprefix(self._mark).decode(self._encoding, self._errors)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._lines = re.split(r"\r\n|\r|\n", text.rstrip("\x1a"))

        self.broken_lines: dict[int, str] = {}
        """What could not be understood, by line number."""
        self.repeated: list[Key] = []
        self.values: dict[Key, object] = {}
        self._spelling: dict[Key, Key] = {}
        for written, value in _leaves(self._parse()):
            key = tuple(map(fold, written))
            if key in self.values:
                self.repeated.append(key)
                continue
            self.values[key] = value
            for depth in range(1, len(key) + 1):
                self._spelling.setdefault(key[:depth], written[:depth])
            self._spelling[key] = written
        if self.broken_lines and not self.values:
            raise NotTomlError

    def changed(self, changes: Mapping[Key, object]) -> bytes:
        """The file's bytes, with these values in it. None takes one out."""
        import tomlkit  # Slow to import, and most launches never save.
        from tomlkit.exceptions import TOMLKitError

        plain = self._parse()
        self._apply(changes, plain)
        with suppress(ValueError, TOMLKitError):
            document = tomlkit.parse("\n".join(self._lines).rstrip("\n") + "\n")
            self._apply(changes, document)
            if _reads_as(text := document.as_string(), plain):
                return self._encoded(text)
        # tomlkit can misplace a value among dotted keys. Then only the layout is given up.
        comments = re.findall(r"#.*\n", "\n".join(self._lines) + "\n")
        return self._encoded("".join(comments) + tomlkit.dumps(plain))

    def _apply(self, changes: Mapping[Key, object], document: dict[str, Any]) -> None:
        for key in sorted(changes, key=len):
            *parents, name = self._as_written(key)
            table = document
            for parent in parents:
                if not isinstance(table.get(parent), dict):
                    table.pop(parent, None)
                    table[parent] = {}
                table = table[parent]
            if changes[key] is None or isinstance(table.get(name), dict | list):
                table.pop(name, None)
            if changes[key] is not None:
                table[name] = changes[key]

    def _encoded(self, text: str) -> bytes:
        return self._mark + text.replace("\n", self._newline).encode(self._encoding, self._errors)

    def _as_written(self, key: Key) -> Key:
        for depth in range(len(key), 0, -1):
            if written := self._spelling.get(key[:depth]):
                return written + key[depth:]
        return key

    def _parse(self) -> dict[str, Any]:
        """Mends each line that the parser stops at, or failing that makes it a comment."""
        originals: dict[int, str] = {}
        while len(self.broken_lines) <= MAX_BROKEN_LINES and len(originals) <= 5 * MAX_BROKEN_LINES:
            try:
                return tomllib.loads("\n".join(self._lines) + "\n")
            except (ValueError, RecursionError) as problem:
                found = re.search(r"at line (\d+)", str(problem))
                number = int(found[1]) if found else 0
            if not 0 < number <= len(self._lines) or number in self.broken_lines:
                break
            line = self._lines[number - 1]
            if number not in originals and (mended := _mend(line)):
                originals[number] = line
                self._lines[number - 1] = mended
            else:
                self.broken_lines[number] = originals.get(number, line).strip()
                self._lines[number - 1] = f"# {printable(self.broken_lines[number])}"
        raise NotTomlError


def _mend(line: str) -> str | None:
    """`Full screen: True` and `language = zh_CN` are not TOML, but their meaning is plain."""
    found = _ASSIGNMENT.fullmatch(line)
    if not found:
        return " ".join(line.split()) or "#"  # Perhaps only its spaces were of an odd kind.
    value = found["value"].strip()
    if re.fullmatch(r"true|false|0|-?[1-9]\d{0,17}", value, re.IGNORECASE | re.ASCII):
        value = value.lower()
    else:
        value = json.dumps(value.strip(_QUOTES), ensure_ascii=False)
    return f"{fold(found['key'])} = {value}  {found['comment'] or ''}".rstrip()


def _reads_as(text: str, plain: dict[str, Any]) -> bool:
    found, meant = ({k: repr(v) for k, v in _leaves(t)} for t in (tomllib.loads(text), plain))
    return found == meant


def _leaves(table: dict[str, Any], parents: Key = ()) -> Iterator[tuple[Key, object]]:
    for name, value in table.items():
        if isinstance(value, dict) and len(parents) < 3:
            yield from _leaves(value, (*parents, name))
        else:
            yield (*parents, name), value
