"""Stores and restores a battle: as checked plain data for files, and as bytes for rollback."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from shared.errors import BumpcadeError
from shared.plain import BadDataError, Plain, from_plain, to_plain
from shared.rules.schema import NewerDataError, Schema
from shared.world import Event, Options
from tanks.rules.battle import Battle
from tanks.rules.deployment import assemble
from tanks.rules.invariants import problems
from tanks.rules.state import MAX_CELLS, MAX_TANKS, Bullet, State, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.variant import TankVariant
from tanks.stages import Stage

SCHEMA = Schema("format")
# Well above what any variant reaches, and low enough that no stranger's state is slow to play.
MOST_ENEMIES, MOST_TANKS, MOST_BULLETS = 24, 48, 256

_Row = Annotated[str, Meta(pattern=r"\A[.1-9a-e#@B~%-]*\Z", min_length=6, max_length=MAX_CELLS)]
_Parts = tuple[State, list[Tank], list[Bullet]]
_sorted_json = msgspec.json.Encoder(order="sorted").encode
_encode = msgspec.msgpack.Encoder().encode
_S = TypeVar("_S", bound=State)


class _Keyframe(Struct, Generic[_S]):
    format: int
    options: Options
    state: _S
    terrain: Annotated[list[_Row], Meta(min_length=6, max_length=MAX_CELLS)]
    tanks: Annotated[list[Tank], Meta(max_length=MAX_TANKS)]
    bullets: Annotated[list[Bullet], Meta(max_length=2 * MAX_TANKS)]


class _Heading(Struct):
    options: Options


class Saved(NamedTuple):
    parts: bytes
    terrain: Terrain
    events: tuple[Event, ...]


def _parts(battle: Battle) -> _Parts:
    return battle.state, list(battle.arena.tanks.values()), list(battle.arena.bullets.values())


@cache
def _decoder(state_type: Any) -> Callable[[bytes], _Parts]:
    return msgspec.msgpack.Decoder(tuple[state_type, list[Tank], list[Bullet]]).decode


def save(battle: Battle) -> Saved:
    return Saved(_encode(_parts(battle)), battle.arena.terrain, tuple(battle.events))


def load(battle: Battle, saved: Saved) -> None:
    battle.state, tanks, bullets = _decoder(type(battle.state))(saved.parts)
    battle.arena.refill(saved.terrain, tanks, bullets)
    battle.events = list(saved.events)


def to_data(battle: Battle) -> Plain:
    state, tanks, bullets = _parts(battle)
    rows = battle.arena.terrain.rows()
    return to_plain(_Keyframe(SCHEMA.version, battle.options, state, rows, tanks, bullets))


class Packer:
    """`to_data` as JSON with sorted keys, without encoding again what has not changed."""

    def __init__(self, options: Options) -> None:
        self._options = _sorted_json(to_plain(options))
        self._terrain: Terrain | None = None
        self._rows = b""

    def pack(self, battle: Battle) -> bytes:
        arena = battle.arena
        if arena.terrain is not self._terrain:
            self._terrain, self._rows = arena.terrain, _sorted_json(arena.terrain.rows())
        return b'{"bullets":%b,"format":%d,"options":%b,"state":%b,"tanks":%b,"terrain":%b}' % (
            _sorted_json(list(arena.bullets.values())),
            SCHEMA.version,
            self._options,
            _sorted_json(battle.state),
            _sorted_json(list(arena.tanks.values())),
            self._rows,
        )


def from_data(
    data: Plain, variants: Mapping[str, TankVariant], stage: Stage | None = None
) -> tuple[TankVariant, Battle]:
    """Raises `BadDataError` unless `data` describes a battle that can go on.

    `stage` stands in for the one that the options name, and lifts the limits on a crowd.
    """
    data = SCHEMA.upgraded(data)
    name = from_plain(data, _Heading).options.extras.get("variant", next(iter(variants)))
    if not isinstance(name, str):
        raise BadDataError("the variant is not a name")
    if name not in variants:
        raise NewerDataError
    variant = variants[name]
    frame: _Keyframe[State] = from_plain(data, _Keyframe[variant.state_type])  # type: ignore[name-defined]
    if stage is None:
        crowds = (frame.state.field_limit, len(frame.tanks), len(frame.bullets))
        if any(map(int.__gt__, crowds, (MOST_ENEMIES, MOST_TANKS, MOST_BULLETS))):
            raise BadDataError("there are more tanks or bullets than play can bring about")
        try:
            stage = variant.stage_of(frame.options)
        except BumpcadeError as error:
            raise BadDataError(str(error)) from None
    if list(map(len, frame.terrain)) != list(map(len, stage.rows)):
        raise BadDataError("the terrain is not the size of the stage")
    ids = [tank.id for tank in frame.tanks] + [bullet.id for bullet in frame.bullets]
    if len(set(ids)) < len(ids):
        raise BadDataError("an id is repeated")
    bases = None if frame.state.bases is None else [(b.x, b.y) for b in frame.state.bases]
    terrain = Terrain.from_rows(frame.terrain, bases)
    battle = assemble(frame.options, variant, stage, frame.state, terrain)
    battle.arena.refill(terrain, frame.tanks, frame.bullets)
    for problem in problems(battle, variant):
        raise BadDataError(problem)
    return variant, battle
