"""Checks the translations against the source.

python -m devtools.strings [FOLDER...]    lists what is wrong, for those folders or for all
"""

import ast
import json
import re
import string
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import polib

from shared.text.i18n import CHINESE, LOCALES

PROJECT = Path(__file__).resolve().parent.parent
PACKAGES = ("shared", "down100", "tanks", "demos", "web")
MARKERS = ("_", "N_")


@dataclass(frozen=True)
class Finding:
    kind: str
    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.kind}: {self.text!r}"


def findings(sources: Iterable[Path], catalogues: Iterable[Path]) -> Iterator[Finding]:
    marked: dict[str, list[str]] = {}
    for place, argument in _marked(sources):
        if isinstance(argument, ast.JoinedStr):
            yield Finding("filled in before translation", place, ast.unparse(argument))
        for text in _literals(argument):
            marked.setdefault(text, []).append(place)

    translations: dict[str, str] = {}
    for catalogue in catalogues:
        for entry in polib.pofile(catalogue).translated_entries():
            place = f"{_short(catalogue)}:{entry.linenum}"
            if entry.msgid not in marked:
                yield Finding("unused", place, entry.msgid)
            if _blanks(entry.msgid) != _blanks(entry.msgstr):
                yield Finding("blanks differ", place, entry.msgid)
            if (other := translations.setdefault(entry.msgid, entry.msgstr)) != entry.msgstr:
                yield Finding(f"elsewhere translated as {other}", place, entry.msgid)

    for text, places in marked.items():
        if text not in translations:
            yield from (Finding("untranslated", place, text) for place in places)


def project_findings() -> list[Finding]:
    sources = sorted(file for package in PACKAGES for file in (PROJECT / package).rglob("*.py"))
    sources += sorted((PROJECT / "resources/stages").rglob("*.stage"))
    sources += sorted((PROJECT / "web/page").rglob("*.js"))
    return list(findings(sources, sorted((LOCALES / CHINESE).glob("*.po"))))


def words_in_script(source: Path) -> Iterator[tuple[int, str]]:
    """Each literal that a page's JavaScript gives to `_`, with its line."""
    text = source.read_text("utf-8")
    for call in re.finditer(r'\b_\(\s*("(?:[^"\\]|\\.)*"),?\s*\)', text):
        yield text.count("\n", 0, call.start()) + 1, json.loads(call[1])


def _marked(sources: Iterable[Path]) -> Iterator[tuple[str, ast.expr]]:
    for source in sources:
        if source.suffix == ".stage":  # Its words are translated where they are shown.
            for name in re.findall(r"(?m)^(?:name|hint): *(.+)$", source.read_text("utf-8")):
                yield _short(source), ast.Constant(name)
            continue
        if source.suffix == ".js":
            for line, text in words_in_script(source):
                yield f"{_short(source)}:{line}", ast.Constant(text)
            continue
        for node in ast.walk(ast.parse(source.read_bytes(), source)):
            match node:
                case ast.Call(func=ast.Name(id=marker), args=[argument]) if marker in MARKERS:
                    yield f"{_short(source)}:{node.lineno}", argument


def _literals(argument: ast.expr) -> list[str]:
    match argument:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.IfExp(body=either, orelse=other):
            return _literals(either) + _literals(other)
    return []


def _blanks(text: str) -> set[str]:
    try:
        return {name for _text, name, *_form in string.Formatter().parse(text) if name is not None}
    except ValueError:
        return {"an unpaired brace"}


def _short(path: Path) -> str:
    return (path.relative_to(PROJECT) if path.is_relative_to(PROJECT) else path).as_posix()


def main(folders: list[str]) -> int:
    found = [f for f in project_findings() if f.place.startswith(tuple(folders) or "")]
    print(*found, f"{len(found)} to put right", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
