"""The page's own poster, icons, font and colours, made from the game's."""

import io

from PIL import Image

from resources import palette, sheets
from shared.draw import typeset

ICON_SIDES = (192, 512)
_UNIT = 100  # of the font, for each of its pixels
_CAST = (
    *(
        "down100/knight_run_0",
        "down100/wizard_idle_0",
        "down100/frog_idle_0",
        "down100/miner_idle_0",
    ),
    *("tanks/player1_0_right_0", "tanks/bullet_right", "tanks/blast_0", "tanks/armour_left_0"),
)


def artwork() -> dict[str, bytes]:
    icons = {f"icon-{side}.png": _png(_icon(side)) for side in ICON_SIDES}
    return icons | {"poster.png": _png(_poster()), "font.ttf": _font(), "palette.css": _colours()}


def _png(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def _enlarged(image: Image.Image, times: int) -> Image.Image:
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


def _icon(side: int) -> Image.Image:
    """Inside the circle that a phone may cut it to."""
    art, icon = sheets.picture("ui/icon"), Image.new("RGBA", (side, side), palette.NIGHT)
    art = _enlarged(art, int(0.68 * side) // art.width)
    icon.alpha_composite(art, ((side - art.width) // 2, (side - art.height) // 2))
    return icon


def _poster() -> Image.Image:
    poster = Image.new("RGBA", (160, 60))
    logo = [sheets.picture(f"ui/logo_{letter}") for letter in "bumpcade"]
    for pictures, gap, middle in ((logo, -1, 14), ([*map(sheets.picture, _CAST)], 3, 46)):
        left = (poster.width - sum(picture.width + gap for picture in pictures) + gap) // 2
        for picture in pictures:
            poster.alpha_composite(picture, (left, middle - picture.height // 2))
            left += picture.width + gap
    return _enlarged(poster, 4)


def _colours() -> bytes:
    colours = {name: value for name, value in vars(palette).items() if isinstance(value, tuple)}
    lines = [f"--{name.lower()}: #{bytes(colour).hex()};" for name, colour in colours.items()]
    return f":root {{ {' '.join(lines)} }}".encode()


def _font() -> bytes:
    """The pixel font as TrueType, with a square for each pixel."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    codes = {int(name.removeprefix("font/u"), 16): name for name in sheets.names("font")}
    glyphs, widths = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (4 * _UNIT, 0)}
    for code, name in codes.items():
        ink, pen = sheets.picture(name).getchannel("A"), TTGlyphPen(None)
        pixels = [
            (x, y) for x in range(ink.width) for y in range(ink.height) if ink.getpixel((x, y))
        ]
        for x, y in pixels:
            left, top = x * _UNIT, (ink.height - typeset.DESCENT - y) * _UNIT
            pen.moveTo((left, top - _UNIT))
            for corner in ((left, top), (left + _UNIT, top), (left + _UNIT, top - _UNIT)):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[f"u{code:04X}"] = pen.glyph()
        bearing = min((x for x, _y in pixels), default=0)
        widths[f"u{code:04X}"] = (ink.width + 1) * _UNIT, bearing * _UNIT
    above, below = 10 * _UNIT, 3 * _UNIT
    builder = FontBuilder(typeset.LINE_PITCH * _UNIT, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({code: f"u{code:04X}" for code in codes})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(widths)
    builder.setupHorizontalHeader(ascent=above, descent=-below)
    builder.setupNameTable({"familyName": "Bumpcade", "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=above, usWinAscent=above, usWinDescent=below)
    builder.setupPost()
    # With no date in it, the same font has the same hash.
    builder.updateHead(created=2**31, modified=2**31)
    builder.font.recalcTimestamp = False
    builder.save(file := io.BytesIO())
    return file.getvalue()
