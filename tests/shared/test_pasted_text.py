"""Codes and names as people paste and type them."""

from unittest.mock import Mock

import pytest

from shared.errors import BumpcadeError
from shared.mods import installed_modes
from shared.net import codes
from shared.storage import challenge
from shared.text.crockford import ALPHABET, grouped
from shared.text.names import short_name
from shared.ui.text_entry import TextEntryScreen
from shared.world import Options

SHAFT = installed_modes()["down100"]
ROOM = "01AB1CD0EF" + ALPHABET[codes._check_digit([0, 1, 10, 11, 1, 12, 13, 0, 14, 15])]
KINDS = {
    "room": (grouped(ROOM), codes.read_code, ROOM),
    "challenge": (
        challenge.challenge_code(SHAFT, Options(987654321)),
        lambda text: challenge.read_code(text, [SHAFT])[1],
        Options(987654321),
    ),
}
LINES = ['"{}"', "“{}”", "Code: {}", "code {}", "`{}`", "**{}**", "房间码：{}。", "加入{}吧"]
LINES += ["[21:04] Mei: join this one, the code is {}!\r\n", "\ufeff{}\n", "_{}_"]
DASHES = ["-", "–", "—", "‑", "−", "－", " ", " - ", "", "-\u200b"]


@pytest.mark.parametrize(("code", "read", "meant"), KINDS.values(), ids=KINDS)
def test_a_code_is_found_however_it_is_pasted_and_a_slip_is_still_caught(code, read, meant):
    slip = code[:5] + ("7" if code[5] != "7" else "8") + code[6:]
    for line in LINES:
        for dash in DASHES:
            assert read(line.format(code.lower().replace("-", dash))) == meant
            with pytest.raises(BumpcadeError, match="Check"):
                read(line.format(slip.replace("-", dash)))


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("sign", ["🇫🇷", "👍🏽", "👩‍👩‍👧", "❤️", "कि", SCOTLAND])
def test_a_grapheme_is_kept_or_dropped_whole(sign):
    assert short_name("a" * 11 + sign) == "a" * 11
    assert short_name("Al" + sign) == "Al" + sign
    entry = TextEntryScreen(Mock(), "", "", print)
    entry._insert(f"A{sign}")
    entry._erase()
    assert entry.text == "A"
    entry._insert(f"{sign}B")
    entry._caret = 1
    entry._erase(ahead=True)
    assert entry.text == "AB"
    for piece in ("x" * 9, *sign[:2]):  # as a system sends it, a code point at a time
        entry._insert(piece)
    assert entry.text == "A" + "x" * 9 + "B"
