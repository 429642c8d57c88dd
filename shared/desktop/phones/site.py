"""The files of the pad's page: those in `page/`, and the pictures and words made for it."""

import json
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image

from resources import sheets
from shared.text.i18n import CHINESE, N_, catalogue, language

_FOLDER = Path(__file__).with_name("page")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
}
_PICTURES = {
    "icon.png": (["ui/icon"], 0),
    "logo.png": ([f"ui/logo_{letter}" for letter in "bumpcade"], -1),
    **{
        f"{word.lower()}.png": ([f"font/u{ord(letter):04X}" for letter in word], 1)
        for word in ("A", "B", "START", "P1", "P2", "P3", "P4")
    },
}

NOT_FOUND = N_("This address is not in use. Scan the code on the computer's screen again.")
WORDS = {
    "connecting": N_("Looking for the computer..."),
    "lost": N_("The connection was lost. Your seat is kept."),
    "unreached": N_("The computer does not answer. Check your Wi-Fi, or scan its code again."),
    "ended": N_("The party is over. Thanks for playing!"),
    "nonsense": N_("The computer could not understand this phone."),
    "removed": N_("The computer has removed this phone."),
    "left": N_("You have left the party."),
    "full": N_("All four seats are taken."),
    "moved": N_("This pad is now open in another tab."),
    "oldSecret": NOT_FOUND,
    "join": N_("Join again"),
    "rename": N_("Tap to change your name"),
    "waiting": N_("This screen is for the computer."),
    "name": N_("Your name"),
    "ok": N_("OK"),
}


def translated(text: str, accepted: str) -> str:
    """Chinese if the computer shows it, or if it is the first language that the phone accepts."""
    return catalogue(CHINESE if accepted.startswith("zh") else language()).get(text, text)


def file(name: str, accepted: str) -> tuple[str, bytes] | None:
    """A file's type and contents. A name is only ever looked up, and never made into a path."""
    if name == "words.json":
        words = {key: translated(text, accepted) for key, text in WORDS.items()}
        return _TYPES[".json"], json.dumps(words).encode()
    return (_TYPES[Path(name).suffix], _files()[name]) if name in _files() else None


@cache
def _files() -> dict[str, bytes]:
    written = {path.name: path.read_bytes() for path in _FOLDER.iterdir() if path.suffix in _TYPES}
    return written | {name: _side_by_side(*parts) for name, parts in _PICTURES.items()}


def _side_by_side(names: Sequence[str], gap: int) -> bytes:
    parts = [sheets.picture(name) for name in names]
    whole = Image.new("RGBA", (sum(part.width + max(gap, 0) for part in parts), parts[0].height))
    left = 0
    for part in parts:
        whole.alpha_composite(part, (left, 0))
        left += part.width + gap
    whole.crop(whole.getbbox()).save(png := BytesIO(), "PNG")
    return png.getvalue()
