"""Tank Battle as a task. `docs/learning.md` lists the planes, the numbers and the rewards."""

from enum import IntEnum, auto
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from bumpcade.envs import sketch
from bumpcade.envs.task import Pixels, Task
from resources import palette
from shared.commands import DIRECTIONS, Command
from shared.plain import Plain
from shared.world import Event
from tanks.mode import MODE
from tanks.rules import terrain
from tanks.rules.arsenal import MINE_SIZE
from tanks.rules.sight import SeenTank, Sight
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import BULLET_SIZE, CELL, TANK_SIZE
from tanks.rules.world import TankWorld
from tanks.stages import read_stage, stage_text
from tanks.stages.stage import SIZE
from tanks.variants import VARIANTS


class Plane(IntEnum):
    BRICK = 0
    STEEL = auto()
    WATER = auto()
    TREES = auto()
    ICE = auto()
    OURS = auto()
    THEIRS = auto()
    ME = auto()
    PARTNERS = auto()
    ENEMIES = auto()
    OUR_BULLETS = auto()
    THEIR_BULLETS = auto()
    DANGER = auto()
    PRIZES = auto()
    UP = auto()
    RIGHT = auto()
    DOWN = auto()
    LEFT = auto()


_FIELD = SIZE * CELL  # px
_AREA = SIZE * SIZE
_NUMBERS = 10
_HEADING_PLANES = {way: Plane[way.name] * _AREA for way in DIRECTIONS}
_OFFERED = [name for variant in VARIANTS.values() for name in variant.offered]
_UPGRADE_MARKS = {name: 10 * (place + 1) for place, name in enumerate(_OFFERED)}
_LONGEST_TIMER = 1260  # ticks, which the numbers call 1

_OWN_REWARDS = {"explode": 1.0, "frag": 1.0, "powerup": 0.5, "player_explode": -1.0}
_SHARED_REWARDS = {"won": 5.0, "lost": -5.0, "wave_cleared": 1.0}
_MATCH_REWARD = 5.0

_GROUNDS = (
    (terrain.BRICKS, palette.CLAY),
    ((terrain.STEEL,), palette.ASH),
    ((terrain.WATER,), palette.BLUE),
    ((terrain.TREES,), palette.MOSS),
    ((terrain.ICE,), palette.ICE),
)
# What each terrain code is worth on each ground's plane: a part-broken brick counts its chips.
_WORTH = np.zeros((len(_GROUNDS), 256), np.uint8)
_COLOURS = np.tile(np.array(palette.INK[:3], np.uint8), (256, 1))
for _plane, (_codes, _colour) in enumerate(_GROUNDS):
    for _code in _codes:
        _share = _code.bit_count() / 4 if _code in terrain.BRICKS else 1
        _WORTH[_plane, _code] = 255 * _share
        _COLOURS[_code] = [part * (1 + _share) / 2 for part in _colour[:3]]


@cache
def _cells(x: int, y: int, size: int) -> tuple[int, ...]:
    """Those nearest to a square centred there, as places in a plane whose first row is the top."""
    side = max(1, size // CELL)
    left, bottom = ((at - side * CELL // 2 + CELL // 2) // CELL for at in (x, y))
    return tuple(
        (SIZE - 1 - row) * SIZE + column
        for row in range(max(0, bottom), min(SIZE, bottom + side))
        for column in range(max(0, left), min(SIZE, left + side))
    )


def _codes_of(ground: Terrain) -> Pixels:
    """Top row first, without the ring of edge cells."""
    return np.frombuffer(ground.cells, np.uint8).reshape(-1, ground.stride)[-2:0:-1, 1:-1]


class TankTask(Task):
    mode = MODE
    ticks_a_step = 4
    picture_size = (_FIELD, _FIELD)
    actions = tuple(Command(way, fire) for fire in (False, True) for way in (None, *DIRECTIONS))

    def __init__(self, competitive: bool) -> None:
        self._planes: tuple[bytes, bytes] = (b"", b"")  # the cells last seen, and their planes

    @staticmethod
    def stage_extras(stage: Any) -> Plain:
        if isinstance(stage, str | PathLike):
            return {"stage_text": stage_text(read_stage(Path(stage)))}
        return {"stage": stage}

    def space(self) -> spaces.Dict:
        grid = spaces.Box(0, 255, (len(Plane), SIZE, SIZE), np.uint8)
        return spaces.Dict(grid=grid, numbers=spaces.Box(0, 1, (_NUMBERS,), np.float32))

    def encode(self, seen: Sight) -> dict[str, Any]:
        grid, team = bytearray(self._ground(seen.terrain)), seen.team

        def mark(start: int, x: int, y: int, size: int, value: int = 255) -> None:
            for cell in _cells(x, y, size):
                grid[start + cell] = value

        for base in seen.bases:
            if base.hits:
                plane = Plane.OURS if base.team == team else Plane.THEIRS
                mark(plane * _AREA, base.x, base.y, TANK_SIZE)
        for plane, tanks in _tanks(seen):
            for tank in tanks:
                mark(plane * _AREA, tank.x, tank.y, tank.size)
                mark(_HEADING_PLANES[tank.facing], tank.x, tank.y, tank.size)
        for bullet in seen.bullets:
            plane = Plane.OUR_BULLETS if bullet.team == team else Plane.THEIR_BULLETS
            mark(plane * _AREA, bullet.x, bullet.y, BULLET_SIZE)
            mark(_HEADING_PLANES[bullet.heading], bullet.x, bullet.y, BULLET_SIZE)
        for x, y, size in _dangers(seen):
            mark(Plane.DANGER * _AREA, x, y, size)
        if seen.powerup:
            mark(Plane.PRIZES * _AREA, seen.powerup.x, seen.powerup.y, TANK_SIZE)
        for offer in seen.offers:
            mark(Plane.PRIZES * _AREA, offer.x, offer.y, TANK_SIZE, _UPGRADE_MARKS[offer.upgrade])
        planes = np.frombuffer(grid, np.uint8).reshape(len(Plane), SIZE, SIZE)
        return {"grid": planes, "numbers": np.array(_numbers(seen), np.float32)}

    def paint(self, seen: Sight) -> Pixels:
        pixels = _COLOURS[_codes_of(seen.terrain)].repeat(CELL, 1).repeat(CELL, 0)
        for x, y, size in _dangers(seen):
            sketch.box(pixels, x, y, size, size, palette.WINE)
        for base in seen.bases:
            colour = palette.MINT if base.team == seen.team else palette.VIOLET
            sketch.box(
                pixels, base.x, base.y, TANK_SIZE, TANK_SIZE, colour if base.hits else palette.SLATE
            )
        prizes = [(offer.x, offer.y) for offer in seen.offers]
        for x, y in prizes + ([(seen.powerup.x, seen.powerup.y)] if seen.powerup else []):
            sketch.box(pixels, x, y, 12, 12, palette.PINK)
        colours = (palette.MINT, palette.SKY, palette.RED, palette.GOLD)
        for (_plane, tanks), colour in zip(_tanks(seen), colours, strict=True):
            for tank in tanks:
                sketch.box(pixels, tank.x, tank.y, tank.size, tank.size, colour)
                dx, dy, reach = tank.facing.dx, tank.facing.dy, tank.size // 4
                across, up = (2 * reach, 4) if dx else (4, 2 * reach)
                sketch.box(
                    pixels, tank.x + dx * reach, tank.y + dy * reach, across, up, palette.INK
                )
        for bullet in seen.bullets:
            colour = palette.WHITE if bullet.team == seen.team else palette.CORAL
            sketch.box(pixels, bullet.x, bullet.y, BULLET_SIZE, BULLET_SIZE, colour)
        return pixels

    def reward(self, event: Event, seat: int, world: TankWorld) -> float:
        if event.type == "match_over":
            return _MATCH_REWARD if seat in world.winners() else -_MATCH_REWARD
        if event.type in _SHARED_REWARDS:
            return _SHARED_REWARDS[event.type]
        return _OWN_REWARDS.get(event.type, 0.0) if event.seat == seat else 0.0

    def facts(self, world: TankWorld, seat: int) -> Plain:
        return {"kills": sum(world.state.players[seat].kills.values())}

    def _ground(self, ground: Terrain) -> bytes:
        if ground.cells != self._planes[0]:
            empty = bytes(_AREA * (len(Plane) - len(_GROUNDS)))
            self._planes = ground.cells, _WORTH[:, _codes_of(ground)].tobytes() + empty
        return self._planes[1]


def _tanks(seen: Sight) -> tuple[tuple[Plane, list[SeenTank]], ...]:
    return (
        (Plane.OURS, seen.allies),
        (Plane.PARTNERS, seen.partners),
        (Plane.ENEMIES, seen.enemies),
        (Plane.ME, [seen.me] if seen.me else []),
    )


def _dangers(seen: Sight) -> list[tuple[int, int, int]]:
    """Squares: the mines, where shells will land, and the cells of a boss's lanes."""
    squares = [(shell.x, shell.y, shell.size) for shell in seen.shells]
    squares += [(mine.x, mine.y, MINE_SIZE) for mine in seen.mines if mine.team != seen.team]
    for lane in seen.warnings:
        squares += [
            (x, y, CELL)
            for x in range(int(lane.left) + CELL // 2, int(lane.right), CELL)
            for y in range(int(lane.bottom) + CELL // 2, int(lane.top), CELL)
        ]
    return squares


def _numbers(seen: Sight) -> list[float]:
    me, (done, total) = seen.me, seen.progress
    own = (1, me.x / _FIELD, me.y / _FIELD, me.shield > 0, me.stunned) if me else (0,) * 5
    timers = (seen.clock / _LONGEST_TIMER, seen.shovel / _LONGEST_TIMER)
    shares = (seen.stars / 4, seen.lives / 10, done / max(1, total), *timers)
    return [*own, *(min(1, share) for share in shares)]
