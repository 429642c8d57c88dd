"""The whole state of a shaft, and the checks that it passes on its way back from plain data."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from down100.rules import tuning
from down100.rules.dealer import Deck
from down100.rules.heroes import HALF, Hero, Ticks
from down100.rules.platforms import FIRST_ID, Platform, row_top
from shared.physics.oneway import REST_DEPTH
from shared.plain import BadDataError, Plain, from_plain
from shared.world import Options, Status

VERSION = 1
_NEAR = 4 * tuning.FIELD_HEIGHT  # px; loose, so that a state saved under other tuning still fits


class State(Struct):
    version: int
    options: Options
    heroes: Annotated[list[Hero], Meta(max_length=2)]
    platforms: Annotated[list[Platform], Meta(max_length=64)]
    """From the top down."""
    deck: Deck
    tick: Ticks = 0
    status: Status = Status.PLAYING
    scroll: Annotated[float, Meta(ge=0, le=1e10)] = 0.0
    """px that the shaft has risen."""
    endless: bool = False
    pushing: bool = False
    survivor: Annotated[int, Meta(ge=0, le=1)] | None = None
    """The seat that outlived the other."""


def first_state(options: Options) -> State:
    speed = tuning.SCROLL_SPEED[options.difficulty]
    first_x = (tuning.FIELD_WIDTH - tuning.START_GAP * (options.players - 1)) / 2
    y = tuning.START_TOP + HALF - REST_DEPTH
    heroes = [
        Hero(seat, first_x + seat * tuning.START_GAP, y, speed, FIRST_ID + tuning.START_ROW)
        for seat in range(options.players)
    ]
    heroes[-1].facing = -1 if options.players > 1 else 1
    return State(VERSION, options, heroes, [], Deck.new(options.seed))


def read_state(plain: Plain) -> State:
    """The data may be a stranger's."""
    version = plain.get("version") if isinstance(plain, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise BadDataError("This shaft was saved by a newer Bumpcade. Update to open it.")
    state = from_plain(plain, State)
    rows = [*(platform.row for platform in state.platforms), state.deck.next_row]
    supports = {None, *(p.id for p in state.platforms), *(h.seat for h in state.heroes if h.alive)}
    checks = {
        "a version that never existed": state.version == VERSION,
        "heroes that do not match its seats": (
            [hero.seat for hero in state.heroes] == list(range(state.options.players))
        ),
        "a survivor with no seat": (state.survivor or 0) < state.options.players,
        "rows out of order": all(above < below for above, below in pairwise(rows)),
        "rows far from the field": all(abs(row_top(row, state.scroll)) < _NEAR for row in rows),
        "a deck out of order": state.deck.is_in_order,
        "a hero standing on nothing": all(h.on in supports - {h.seat} for h in state.heroes),
        "a random state out of range": 0 <= state.deck.rng.state < 1 << 64,
    }
    for problem, sound in checks.items():
        if not sound:
            raise BadDataError(f"This saved shaft has {problem}.")
    for hero in state.heroes:
        hero.life = min(hero.life, tuning.MAX_LIFE)
    return state
