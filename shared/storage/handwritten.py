"""TOML as people save it: any letter case, any line ending, and the odd line that is not TOML.

Writing changes only the values asked for. Every other line keeps its bytes.
"""

import codecs
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from shared.errors import printable
from shared.text.decoding import decode

Key = tuple[str, ...]
"""The names of a value's tables, then its own."""

MAX_BYTES = 200_000
_MOST_LINES_TO_MEND = 400  # each is parsed with all those before it
_ASSIGNMENT = re.compile(r"\s*(?P<key>[\w. -]*\w)\s*[=:＝](?P<value>[^#]{0,200})(?P<comment>#.*)?")
_QUOTES = "\"'“”‘’"


class NotTomlError(ValueError):
    """Too little of the file makes sense to be worth mending."""


def fold(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


class HandwrittenToml:
    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise NotTomlError
        if b"\0" in data:  # UTF-16, which is saved again as UTF-8
            data = decode(data).text.encode()
        self._mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        self._newline = b"\r\n" if b"\r\n" in data else b"\n"
        # Line by line, since we save a name as UTF-8 among comments in any older code page.
        saved = data.removeprefix(self._mark).rstrip(b"\x1a").splitlines()
        self._lines = [decode(line).text for line in saved]
        self._bytes_of = dict(zip(self._lines, saved, strict=True))

        self.broken_lines: dict[int, str] = {}
        """What could not be understood, by line number."""
        if not _is_toml(self._lines):
            self._mend()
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
        lines = (self._bytes_of.get(line) or line.encode() for line in text.split("\n"))
        return self._mark + self._newline.join(lines)

    def _as_written(self, key: Key) -> Key:
        for depth in range(len(key), 0, -1):
            if written := self._spelling.get(key[:depth]):
                return written + key[depth:]
        return key

    def _parse(self) -> dict[str, Any]:
        return tomllib.loads("\n".join(self._lines))

    def _mend(self) -> None:
        """Puts in missing quotes. Any other line that is not TOML becomes a comment."""
        if len(self._lines) > _MOST_LINES_TO_MEND:
            raise NotTomlError
        for at, line in enumerate(self._lines):
            for attempt in (line, _with_quotes(line)):
                if _is_toml([*self._lines[:at], attempt]):
                    self._lines[at] = attempt
                    break
            else:
                self.broken_lines[at + 1] = line.strip()
                self._lines[at] = f"# {printable(line.strip())}"


def _is_toml(lines: list[str]) -> bool:
    try:
        tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError):
        return False
    return True


def _with_quotes(line: str) -> str:
    """`language = zh_CN` is not TOML, but its meaning is plain. Every setting takes text."""
    if not (found := _ASSIGNMENT.fullmatch(line)):
        return " ".join(line.split())  # Perhaps only its spaces were of an odd kind.
    value = json.dumps(found["value"].strip().strip(_QUOTES), ensure_ascii=False)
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
