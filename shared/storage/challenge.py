"""A challenge code: a game's options and the score to beat, in letters that can be read aloud.

It is in Crockford's base 32. A number is one digit for its length, and then its own digits.

| Digits | Hold |
| --- | --- |
| 3 | The game; the variant; the difficulty with the players, plus 16 from format 2 on |
| A number | The seed |
| Three numbers, from format 2 on | The rules' stamp, the twist's stamp, and the target's score |
| 1, from format 2 on | How many switches follow |
| 2 for each | A switch that is not at its default |
| The rest, from format 2 on | The sender's name, in UTF-8 |
| 2 | A check on all the others |
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.plain import BadDataError, Plain, from_plain, to_plain
from shared.run import Run
from shared.text import crockford
from shared.text.i18n import _
from shared.text.names import short_name
from shared.world import Difficulty, Options

_BASE = len(crockford.ALPHABET)
_VALUES = 64  # of one switch, at most
_LEVELS = tuple(Difficulty)
_FORMAT_2 = 16
_NO_SWITCHES = ("variant", "twist", "extra_lives")  # Two have their own digits; an aid stays home.
_NOTE = "challenge"  # in a run's notes


class Target(Struct, frozen=True):
    """What the sender scored."""

    name: str
    score: int
    assisted: bool = False


class Challenge(NamedTuple):
    mode: Mode
    options: Options
    target: Target | None = None
    same_rules: bool = True
    """False if the sender's version plays these options differently."""


def challenge_code(mode: Mode, options: Options, target: Target | None = None) -> str | None:
    """None where a code cannot say it all, as for a player's own stage."""
    switches = _switch_digits(mode, options.extras)
    if switches is None or not 0 <= options.seed < 1 << 64:
        return None
    variant = _variant_digits(mode)[mode.variant_id(options)]
    level = _LEVELS.index(options.difficulty) + len(_LEVELS) * (options.players - 1)
    digits = [_game_digit(mode), variant, level + _FORMAT_2]
    twist = _stamp(options.extras.get("twist", ""))
    score = 2 * (max(0, target.score) + 1) + target.assisted if target else 0
    for number in (options.seed, _rules_stamp(mode, options), twist, score):
        digits += [len(_digits(number)), *_digits(number)]
    name = int.from_bytes(short_name(target.name).encode()) if target else 0
    digits += [len(switches) // 2, *switches, *_digits(name)]
    return crockford.grouped(crockford.spell([*digits, *_check(digits)]))


def read_code(text: str, modes: Iterable[Mode]) -> Challenge:
    """`text` may be the whole message that was shared. Raises `BumpcadeError`."""
    message = _("That is not a challenge code. Check each letter, and try again.")
    for digits in crockford.codes_in(text):
        whole = len(digits) >= 6 and len(digits) >= 6 + digits[3] and -1 not in digits
        if whole and _check(digits[:-2]) == digits[-2:]:
            try:
                return _read(iter(digits[:-2]), modes)
            except (LookupError, ValueError, StopIteration):
                message = _("This code is for a newer Bumpcade. Update to play it.")
    raise BumpcadeError(message)


def aim_at(run: Run, target: Target) -> None:
    run.notes[_NOTE] = {"code": challenge_code(run.mode, run.options), "target": to_plain(target)}


def target_of(run: Run) -> Target | None:
    """A retry inherits its notes, but keeps the target only if it is the same game again."""
    with suppress(BadDataError, KeyError, TypeError):
        note = run.notes[_NOTE]
        if note["code"] and note["code"] == challenge_code(run.mode, run.options):
            target = from_plain(note["target"], Target)
            return Target(short_name(target.name), target.score, target.assisted)
    return None


def _read(digits: Iterator[int], modes: Iterable[Mode]) -> Challenge:
    def number() -> int:
        return _number(islice(digits, next(digits)))

    game, variant_digit, level = islice(digits, 3)
    mode = {_game_digit(mode): mode for mode in reversed(list(modes))}[game]
    variant = {digit: id for id, digit in _variant_digits(mode).items()}[variant_digit]
    others, difficulty = divmod(level % _FORMAT_2, len(_LEVELS))
    plain = Options(number(), others + 1, _LEVELS[difficulty], mode.with_variant({}, variant))
    way = mode.variant(plain)
    if level < _FORMAT_2:  # These have no stamp, and only 2.0 wrote them.
        kept = not (way and way.tuning) or mode.rules_of(plain) in way.released_as.values()
        return Challenge(mode, _switched(mode, plain, list(digits)), same_rules=kept)
    rules, twist, score = number(), number(), number()
    options = _switched(mode, plain, list(islice(digits, 2 * next(digits))))
    if twist:
        twists = {_stamp(id): id for id in (way.twists if way else ())}
        options = replace(options, extras=options.extras | {"twist": twists[twist]})
    packed = _number(digits)
    name = short_name(packed.to_bytes(-(-packed.bit_length() // 8)).decode())
    target = Target(name, score // 2 - 1, bool(score % 2)) if score > 1 else None
    return Challenge(mode, options, target, rules == _rules_stamp(mode, options))


def _switched(mode: Mode, options: Options, digits: Sequence[int]) -> Options:
    extras, table = dict(options.extras), list(mode.switches().items())
    for high, low in zip(digits[::2], digits[1::2], strict=True):
        switch, value = divmod(high * _BASE + low, _VALUES)
        name, values = table[switch]
        extras[name] = values[value]
    return replace(options, extras=extras)


def _switch_digits(mode: Mode, extras: Plain) -> list[int] | None:
    table = mode.switches()
    if not set(extras) <= {*table, *_NO_SWITCHES}:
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


def _stamp(text: str) -> int:
    """Two digits that stand for a name, so that the order of its table is free. 0 is no name."""
    return 1 + zlib.crc32(text.encode()) % (_BASE**2 - 1) if text else 0


def _rules_stamp(mode: Mode, options: Options) -> int:
    unaided = {key: value for key, value in options.extras.items() if key != "extra_lives"}
    try:
        return _stamp(mode.rules_of(replace(options, extras=unaided)))
    except BumpcadeError:  # Starting the game will say what is wrong with its options.
        return 0


def _digits(number: int) -> list[int]:
    return [number >> shift & 31 for shift in range(0, number.bit_length(), 5)]


def _number(digits: Iterable[int]) -> int:
    return sum(digit << 5 * place for place, digit in enumerate(digits))


def _check(digits: Sequence[int]) -> list[int]:
    """A weighted sum modulo a prime, so that no wrong letter and no swap of two gets by."""
    total = sum((place + 1) * (digit + 1) for place, digit in enumerate(digits))
    return list(divmod(total * 389 % 1021, _BASE))
