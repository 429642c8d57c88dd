"""XML of bounded depth, whose elements remember where they stand in the file."""

import math
import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from shared.text.i18n import _
from tanks.stages.source import MAX_DEPTH, Place, Source, StageError, quoted


class XmlTree:
    def __init__(self, source: Source, root: Element, offsets: dict[Element, Place]) -> None:
        self.source, self.root, self._offsets = source, root, offsets

    def offset(self, element: Element) -> Place:
        return self._offsets[element]

    def expected(self, element: Element, wanted: str, found: str) -> StageError:
        return self.source.expected(self.offset(element), wanted, found)

    def require(self, element: Element, attribute: str, value: str, wanted: str) -> None:
        """An attribute that may be absent, but may have no other value."""
        if (found := element.get(attribute, value)).strip().lower() != value:
            raise self.expected(element, wanted, quoted(f'{attribute}="{found}"'))

    def number(self, element: Element, attribute: str, default: str = "") -> float:
        text = element.get(attribute, default)
        try:
            if math.isfinite(number := float(text)):
                return number
        except ValueError:
            pass
        wanted = _("a number for {attribute}").format(attribute=quoted(attribute))
        raise self.expected(element, wanted, quoted(text))


def parse_xml(source: Source) -> XmlTree:
    parser, builder = expat.ParserCreate(), TreeBuilder()
    offsets: dict[Element, Place] = {}
    open_tags: list[str] = []
    # XML allows nothing before its declaration, but people leave blank lines there.
    xml = source.text.lstrip()
    skipped = len(source.text) - len(xml)
    line_starts = [skipped, *(skipped + end.end() for end in re.finditer("\n", xml))]

    def at(line: int, column: int) -> int:
        return line_starts[min(line, len(line_starts)) - 1] + column

    def here() -> int:
        return at(parser.CurrentLineNumber, parser.CurrentColumnNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag.lower())
        if len(open_tags) > MAX_DEPTH:
            raise source.too_deep(here())
        source.count_value(here())
        lowered = {name.lower(): value for name, value in attributes.items()}
        offsets[builder.start(open_tags[-1], lowered)] = here()

    def refuse_declaration(*_declaration: object) -> None:
        # Entities and default attributes both let a small file expand without limit.
        raise source.expected(here(), "<map>", _("a DTD declaration"))

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: builder.end(open_tags.pop())
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_declaration
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as problem:
        offset, found = at(problem.lineno, problem.offset), expat.ErrorString(problem.code)
        if offset >= len(source.text.rstrip()) and open_tags:
            raise source.expected(offset, f"</{open_tags[-1]}>", _("nothing")) from None
        raise source.expected(offset, _("well-formed XML"), found) from None
    return XmlTree(source, builder.close(), offsets)
