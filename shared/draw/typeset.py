"""Glyphs, widths and line breaks. `size` is screen pixels for each pixel of the font."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image

from resources import palette, sheets
from shared.desktop.systems import this_system

# In font pixels.
CAP_HEIGHT = 7
DESCENT = 2
LINE_PITCH = 12
_SYSTEM_EM = 9
_SMALLEST_SYSTEM_EM = 12  # screen px; Chinese is unreadable below it

# A line may break after a space or a Chinese character, but never before closing punctuation.
_WORD = re.compile(r"[（《“]*(?:[\u2e80-\ud7ff]|[^\s\u2e80-\ud7ff（《“]+)?[，。、；：！？）》”]* *")


@dataclass(frozen=True, eq=False)
class Glyph:
    image: Image.Image
    scale: int
    advance: int
    drop: int
    """From the baseline down to the image's bottom edge, in screen pixels."""


@cache
def _pixel_glyphs() -> dict[str, str]:
    return {chr(int(name.removeprefix("font/u"), 16)): name for name in sheets.names("font")}


def _system_glyph(letter: str, size: int) -> Glyph | None:
    em = max(_SMALLEST_SYSTEM_EM, _SYSTEM_EM * size)
    if not (ink := this_system().letter(letter, em, em // 3)):
        return None
    image = Image.new("RGBA", ink.size, "white")
    # Thickened, to stand beside the pixel font's strokes.
    image.putalpha(ink.point(lambda level: min(255, level * 3 // 2)))
    return Glyph(image, 1, ink.width, em // 3)


@lru_cache(maxsize=8192)
def shadowed(plain: Glyph, size: int) -> Glyph:
    """With its shadow in the same picture, which halves the cost of drawing text."""
    depth = size // plain.scale
    image = Image.new("RGBA", (plain.image.width, plain.image.height + depth), palette.INK)
    image.putalpha(plain.image.getchannel("A").crop((0, -depth, *plain.image.size)))
    image.alpha_composite(plain.image)
    return Glyph(image, plain.scale, plain.advance, plain.drop + size)


@lru_cache(maxsize=8192)
def glyph(letter: str, size: int) -> Glyph:
    if name := _pixel_glyphs().get(letter):
        image = Image.new("RGBA", sheets.picture(name).size, "white")
        image.putalpha(sheets.picture(name).getchannel("A"))
        return Glyph(image, size, (image.width + 1) * size, DESCENT * size)
    if letter.isspace():
        return glyph(" ", size)
    return (letter.isprintable() and _system_glyph(letter, size)) or glyph("?", size)


@lru_cache(maxsize=4096)
def width(text: str, size: int = 2) -> int:
    return max(0, sum(glyph(letter, size).advance for letter in text) - size)


def height(lines: int, size: int = 2) -> int:
    return ((lines - 1) * LINE_PITCH + CAP_HEIGHT + DESCENT) * size


@lru_cache(maxsize=2048)
def wrap(text: str, limit: float, size: int = 2) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        fits = width(paragraph, size) <= limit
        for word in [paragraph] if fits else _WORD.findall(paragraph):
            if line and width((line + word).rstrip(), size) > limit:
                lines.append(line.rstrip())
                line = ""
            # A word longer than the line, such as a path, breaks wherever it has to.
            for letter in word:
                if not fits and line and letter != " " and width(line + letter, size) > limit:
                    lines.append(line)
                    line = ""
                line += letter
        lines.append(line.rstrip())
    return tuple(lines)


@lru_cache(maxsize=512)
def shorten(text: str, limit: float, size: int = 2) -> str:
    """One line, cut with an ellipsis if it is too wide."""
    text = text[: int(limit)].replace("\n", " ")
    if width(text, size) <= limit:
        return text
    room = limit - width("…", size)
    for end, letter in enumerate(text):
        room -= glyph(letter, size).advance
        if room < 0:
            return text[:end] + "…"
    return text
