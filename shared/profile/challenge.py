"""A challenge code: a game's options in a dozen letters that can be read aloud.

In Crockford's base 32, one digit each for the game, the variant, the difficulty with the players,
and the length of the seed; then the seed; two digits for each switch that is not at its default;
and two that check the rest.
"""

import zlib
from collections.abc import Iterable, Sequence

from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.plain import Plain
from shared.text import crockford
from shared.text.i18n import _
from shared.world import Difficulty, Options

_BASE = len(crockford.ALPHABET)
_VALUES = 64  # of one switch, at most
_LEVELS = tuple(Difficulty)
_PERSONAL = ("variant", "extra_lives")  # the first has a digit of its own, and an aid is not shared


def challenge_code(mode: Mode, options: Options) -> str | None:
    """None where a code cannot say it all, as for a player's own stage."""
    switches = _switch_digits(mode, options.extras)
    if switches is None or not 0 <= options.seed < 1 << 64:
        return None
    seed = [options.seed >> shift & 31 for shift in range(0, options.seed.bit_length(), 5)]
    variant = _variant_digits(mode)[mode.variant_id(options)]
    level = _LEVELS.index(options.difficulty) + len(_LEVELS) * (options.players - 1)
    digits = [_game_digit(mode), variant, level, len(seed), *seed, *switches]
    return crockford.grouped(crockford.spell([*digits, *_check(digits)]))


def read_code(text: str, modes: Iterable[Mode]) -> tuple[Mode, Options]:
    """`text` may be the whole line that was shared. Raises `BumpcadeError`."""
    for digits in crockford.codes_in(text):
        whole = len(digits) >= 6 and len(digits) >= 6 + digits[3] and -1 not in digits
        if whole and _check(digits[:-2]) == digits[-2:]:
            try:
                return _read(digits[:-2], modes)
            except (LookupError, ValueError):
                message = _("This code is for a newer Bumpcade. Update to play it.")
                raise BumpcadeError(message) from None
    raise BumpcadeError(_("That is not a challenge code. Check each letter, and try again."))


def _read(digits: Sequence[int], modes: Iterable[Mode]) -> tuple[Mode, Options]:
    game, variant, level, length, *rest = digits
    mode = {_game_digit(mode): mode for mode in reversed(list(modes))}[game]
    seed = sum(digit << 5 * place for place, digit in enumerate(rest[:length]))
    extras = mode.with_variant({}, {d: id for id, d in _variant_digits(mode).items()}[variant])
    table = list(mode.switches().items())
    for high, low in zip(rest[length::2], rest[length + 1 :: 2], strict=True):
        switch, value = divmod(high * _BASE + low, _VALUES)
        name, values = table[switch]
        extras[name] = values[value]
    others, difficulty = divmod(level, len(_LEVELS))
    return mode, Options(seed, others + 1, _LEVELS[difficulty], extras)


def _switch_digits(mode: Mode, extras: Plain) -> list[int] | None:
    table = mode.switches()
    if not set(extras) <= {*table, *_PERSONAL}:
        return None
    digits: list[int] = []
    for place, (name, values) in enumerate(table.items()):
        value = extras.get(name, values[0])
        if value not in values:
            return None
        if value != values[0]:
            digits += divmod(place * _VALUES + values.index(value), _BASE)
    return digits


def _variant_digits(mode: Mode) -> dict[str, int]:
    variants = enumerate(mode.variants().values())
    return {v.id: place if v.code_digit is None else v.code_digit for place, v in variants} or {
        "": 0
    }


def _game_digit(mode: Mode) -> int:
    return zlib.crc32(mode.id.encode()) % _BASE


def _check(digits: Sequence[int]) -> list[int]:
    """A weighted sum modulo a prime, so that no wrong letter and no swap of two gets by."""
    total = sum((place + 1) * (digit + 1) for place, digit in enumerate(digits))
    return list(divmod(total * 389 % 1021, _BASE))
