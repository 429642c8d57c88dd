"""A battle as plain data, and back."""

from typing import Annotated

from msgspec import Meta, Struct

from shared.plain import BadDataError, Plain, from_plain, to_plain
from shared.world import Options
from tanks.rules.arena import Arena
from tanks.rules.battle import Battle
from tanks.rules.invariants import record_problems
from tanks.rules.state import MAX_CELLS, MAX_TANKS, Bullet, State, Tank
from tanks.rules.terrain import Terrain

FORMAT = 1
_Row = Annotated[str, Meta(pattern=r"\A[.1-9a-e#@B~%-]*\Z", min_length=6, max_length=MAX_CELLS)]


class _Keyframe(Struct):
    format: Annotated[int, Meta(ge=FORMAT, le=FORMAT)]
    options: Options
    state: State
    terrain: Annotated[list[_Row], Meta(min_length=6, max_length=MAX_CELLS)]
    tanks: Annotated[list[Tank], Meta(max_length=MAX_TANKS)]
    bullets: Annotated[list[Bullet], Meta(max_length=2 * MAX_TANKS)]


def save(options: Options, battle: Battle) -> Plain:
    arena = battle.arena
    tanks, bullets = list(arena.tanks.values()), list(arena.bullets.values())
    return to_plain(_Keyframe(FORMAT, options, battle.state, arena.terrain.rows(), tanks, bullets))


def load(data: Plain) -> tuple[Options, Battle]:
    """Raises `BadDataError` unless `data` describes a battle that can go on."""
    frame = from_plain(data, _Keyframe)
    if len({len(row) for row in frame.terrain}) > 1:
        raise BadDataError("the terrain's rows differ in length")
    if len(frame.state.players) != frame.options.players:
        raise BadDataError("the number of players differs from the options")
    terrain = Terrain.from_rows(frame.terrain)
    for problem in record_problems(frame.state, terrain, frame.tanks, frame.bullets):
        raise BadDataError(problem)
    arena = Arena(terrain, frame.tanks, frame.bullets)
    return frame.options, Battle(frame.state, arena, frame.options.difficulty)
