"""JSON as people write it: keys in any case, nulls, comments and commas before a bracket."""

import json
import re
from typing import Any, TypeVar

import msgspec

from shared.text.i18n import _
from tanks.stages.source import Source, quoted

T = TypeVar("T")

_STRING_OR_SLIP = re.compile(r'("(?:\\.|[^"\\])*+"?)|,(?=\s*[\]}])|//.*')


def parse_json(source: Source) -> dict[str, Any]:
    def members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key.strip().lower() in found:
                raise source.expected("$", _("each key once"), quoted(key))
            found[key.strip().lower()] = value
        return {key: value for key, value in found.items() if value is not None}

    source.count_value("$", source.text.count(","))
    text = _STRING_OR_SLIP.sub(lambda found: found[1] or " " * len(found[0]), source.text)
    try:
        root = json.loads(text, object_pairs_hook=members, parse_int=float)
    except json.JSONDecodeError as problem:
        raise source.error(problem.pos, problem.msg) from None
    except RecursionError:
        raise source.too_deep("$") from None
    return typed(source, root, dict[str, Any])


def typed(source: Source, value: object, kind: type[T], path: str = "$") -> T:
    """`value`, which stands at `path`, checked against a type."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as problem:
        reason, _at, inside = str(problem).partition(" - at `$")
        raise source.error(path + inside.rstrip("`"), reason) from None
    except UnicodeError:
        raise source.expected(path, _("text"), _("binary data")) from None
