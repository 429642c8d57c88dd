"""The system fonts that stand in for letters which our pixel font lacks."""

import os
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_CHINESE_FILES = (
    "notosanscjksc-regular.otf",
    "notosanscjk-regular.ttc",
    "notosanscjk-vf.ttc",
    "notosanssc-regular.otf",
    "notosanssc-regular.ttf",
    "sourcehansanssc-regular.otf",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "msyh.ttc",
    "msyh.ttf",
    "simhei.ttf",
    "pingfang.ttc",
    "hiragino sans gb.ttc",
    "stheiti medium.ttc",
)
_OTHER_FILES = ("dejavusans-bold.ttf", "dejavusans.ttf", "segoeui.ttf", "arial unicode.ttf")


@cache
def _installed() -> dict[str, Path]:
    folders = (
        "/usr/share/fonts",
        "/usr/local/share/fonts",
        "~/.local/share/fonts",
        "~/.fonts",
        "/System/Library/Fonts",
        "/Library/Fonts",
        "~/Library/Fonts",
        os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
        "~/AppData/Local/Microsoft/Windows/Fonts",
    )
    return {
        name.lower(): Path(folder, name)
        for top in folders
        for folder, _folders, names in os.walk(os.path.expanduser(top))  # noqa: PTH111
        for name in names
    }


def _found(names: tuple[str, ...]) -> list[Path]:
    return [_installed()[name] for name in names if name in _installed()]


def chinese_font() -> Path | None:
    return next(iter(_found(_CHINESE_FILES)), None)


@cache
def _font(path: Path, em: int) -> ImageFont.FreeTypeFont | None:
    try:
        # Noto's collection holds five regional faces, and Simplified Chinese is the third.
        return ImageFont.truetype(path, em, index=2 * path.name.startswith("NotoSansCJK-"))
    except OSError:
        return None


def ink_of(letter: str, em: int, drop: int) -> Image.Image | None:
    """The letter from the first font that has it: a player's name may be in any script."""
    for path in _found(_CHINESE_FILES)[:1] + _found(_OTHER_FILES):
        font = _font(path, em)
        if font and bytes(font.getmask(letter)) != bytes(font.getmask("\U0010ffff")):
            ink = Image.new("L", (max(1, round(font.getlength(letter))) + 1, em + drop))
            ImageDraw.Draw(ink).text((0, em), letter, fill=255, font=font, anchor="ls")
            return ink
    return None
