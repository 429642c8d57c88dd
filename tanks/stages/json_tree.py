"""JSON whose values remember where they stand in the file, so that errors can point at them."""

import json
import math
import re
from dataclasses import dataclass
from typing import TypeVar

from shared.text.i18n import _
from tanks.stages.source import MAX_DEPTH, Source, StageError, quoted

T = TypeVar("T")

_SPACE = re.compile(r"\s*")
_WORD = re.compile(r"[^\s,:\]}]{1,40}|.?")
_SCALARS = json.JSONDecoder(parse_int=float)


@dataclass(frozen=True, slots=True)
class Node:
    source: Source
    offset: int
    value: "dict[str, Node] | list[Node] | str | float | bool | None"
    """An object's keys are in lower case."""

    def expected(self, wanted: str) -> StageError:
        if isinstance(self.value, str):
            return self.source.expected(self.offset, wanted, quoted(self.value))
        return _unexpected(self.source, self.offset, wanted)

    def find(self, *keys: str) -> "Node | None":
        """The value at the end of a path of keys. A null counts as absent."""
        if not keys:
            return None if self.value is None else self
        child = self.members().get(keys[0])
        return child.find(*keys[1:]) if child and child.value is not None else None

    def need(self, key: str) -> "Node":
        if child := self.find(key):
            return child
        wanted = _("the key {key} in this object").format(key=quoted(key))
        raise self.source.expected(self.offset, wanted, _("nothing"))

    def items(self, *keys: str) -> "list[Node]":
        """The list at that path, which is empty if it is absent."""
        node = self.find(*keys)
        return node._as(list, _("a list in [ ]")) if node else []

    def members(self) -> "dict[str, Node]":
        return self._as(dict, _("a JSON object"))

    def text(self) -> str:
        return self._as(str, _("text in quotes"))

    def flag(self) -> bool:
        return self._as(bool, _("true or false"))

    def number(self) -> float:
        if not math.isfinite(number := self._as(float, _("a number"))):
            raise self.expected(_("a number"))
        return number

    def _as(self, kind: type[T], wanted: str) -> T:
        if not isinstance(self.value, kind):
            raise self.expected(wanted)
        return self.value


def parse_json(source: Source) -> Node:
    root, end = _value(source, _skip(source, 0), depth=0)
    if end < len(source.text):
        raise _unexpected(source, end, _("the end of the file"))
    return root


def _skip(source: Source, offset: int) -> int:
    space = _SPACE.match(source.text, offset)
    return space.end() if space else offset


def _unexpected(source: Source, offset: int, wanted: str) -> StageError:
    word = _WORD.match(source.text, offset)
    return source.expected(offset, wanted, quoted(word[0] if word else ""))


def _value(source: Source, start: int, depth: int) -> tuple[Node, int]:
    """The value at `start`, and where the next thing after it begins."""
    if depth > MAX_DEPTH:
        raise source.too_deep(start)
    if source.text.startswith(("{", "["), start):
        return _container(source, start, depth)
    try:
        scalar, end = _SCALARS.raw_decode(source.text, start)
    except json.JSONDecodeError as problem:
        in_text = source.text.startswith('"', start)
        wanted = _("text that ends with a quote on the same line") if in_text else _("a value")
        raise _unexpected(source, problem.pos, wanted) from None
    return Node(source, start, scalar), _skip(source, end)


def _container(source: Source, start: int, depth: int) -> tuple[Node, int]:
    text, is_object = source.text, source.text[start] == "{"
    closer = "}" if is_object else "]"
    members: dict[str, Node] = {}
    items: list[Node] = []
    at = _skip(source, start + 1)
    while not text.startswith(closer, at):
        source.count_value(at)
        if is_object:
            key, at = _key(source, at, members)
            members[key], at = _value(source, at, depth + 1)
        else:
            item, at = _value(source, at, depth + 1)
            items.append(item)
        if text.startswith(",", at):
            at = _skip(source, at + 1)
        elif not text.startswith(closer, at):
            raise _unexpected(source, at, _("',' or '{closer}'").format(closer=closer))
    return Node(source, start, members if is_object else items), _skip(source, at + 1)


def _key(source: Source, start: int, earlier: dict[str, Node]) -> tuple[str, int]:
    if not source.text.startswith('"', start):
        raise _unexpected(source, start, _("a key in quotes"))
    node, at = _value(source, start, depth=0)
    if (key := node.text().strip().lower()) in earlier:
        raise node.expected(_("each key once"))
    if not source.text.startswith(":", at):
        raise _unexpected(source, at, "':'")
    return key, _skip(source, at + 1)
