"""Tank Battle in flat shapes, so that a new edition of the art changes no environment."""

import numpy as np

from bumpcade.envs import sketch
from bumpcade.envs.sketch import Pixels, box, tint
from bumpcade.envs.tank_vector import FIELD, LAYOUT, PRIZES, UPGRADES, encode
from resources import palette
from shared.commands import DIRECTIONS
from tanks.kinds import PLAYER_KINDS, Kind
from tanks.rules import terrain
from tanks.rules.arsenal import MINE_SIZE
from tanks.rules.sight import SeenTank, Sight
from tanks.rules.tuning import BULLET_SIZE, CELL, CHIP, TANK_SIZE

SHAPE = (FIELD + sketch.GAUGES_HEIGHT, FIELD, 3)
_GAUGES = slice(LAYOUT.slices["hud"].start, None)
_KINDS = tuple(kind for kind in Kind if kind not in PLAYER_KINDS)


def _tiles() -> Pixels:
    """The picture of each terrain code."""
    tiles = np.stack([sketch.blank(CELL, CELL, palette.INK)] * len(terrain.LETTERS))
    grounds = (terrain.STEEL, terrain.WATER, terrain.TREES, terrain.ICE)
    colours = (palette.SLATE, palette.NAVY, palette.PINE, palette.DUSK)
    for code, colour in zip(grounds, colours, strict=True):
        tiles[code] = colour[:3]
    for code in terrain.BRICKS:
        for chip in range(4):
            if code >> chip & 1:
                top, left = chip // 2 * CHIP, chip % 2 * CHIP
                tiles[code, top : top + CHIP, left : left + CHIP] = palette.UMBER[:3]
    return tiles


_TILES = _tiles()


def paint(seen: Sight) -> Pixels:
    ground = seen.terrain
    codes = np.frombuffer(ground.cells, np.uint8).reshape(-1, ground.stride)[-2:0:-1, 1:-1]
    pixels = _TILES[codes].swapaxes(1, 2).reshape(FIELD, FIELD, 3)
    _dangers(pixels, seen)
    for spots, colour in ((seen.route, palette.MINT), (seen.twinkles, palette.WHITE)):
        for x, y in spots:
            box(pixels, x, y, 10, 2, colour)
            box(pixels, x, y, 2, 10, colour)
    for base in seen.bases:
        colour = palette.MINT if base.team == seen.team else palette.VIOLET
        box(pixels, base.x, base.y, TANK_SIZE, TANK_SIZE, colour if base.hits else palette.STONE)
        box(pixels, base.x, base.y, 2 * base.hits, 4, palette.INK)
    sides = (seen.allies, seen.partners, seen.enemies, [seen.me] if seen.me else [])
    colours = (palette.MINT, palette.SKY, palette.RED, palette.GOLD)
    for tanks, colour in zip(sides, colours, strict=True):
        for tank in tanks:
            _tank(pixels, tank, colour)
    prizes = [(o.x, o.y, 14, tint(o.upgrade, UPGRADES)) for o in seen.offers]
    for prize, size in ((seen.powerup, 12), (seen.next_powerup, 8)):
        prizes += [(prize.x, prize.y, size, tint(prize.kind, PRIZES))] if prize else []
    for x, y, size, colour in prizes:
        box(pixels, x, y, size, size, palette.WHITE)
        box(pixels, x, y, size - 2, size - 2, colour)
    for b in seen.bullets:
        colour = palette.WHITE if b.team == seen.team else palette.CORAL
        dx, dy, tail = b.heading.dx, b.heading.dy, 2 + b.speed
        across, up = (2 * tail, 2) if dx else (2, 2 * tail)
        box(pixels, b.x - dx * tail, b.y - dy * tail, across, up, palette.ASH)
        box(pixels, b.x, b.y, BULLET_SIZE, BULLET_SIZE, colour)
    return sketch.with_gauges(pixels, encode(seen)[_GAUGES])


def _dangers(pixels: Pixels, seen: Sight) -> None:
    for lane in seen.warnings:
        x, y = lane.left + lane.width / 2, lane.bottom + lane.height / 2
        box(pixels, x, y, lane.width, lane.height, palette.WINE)
    for shell in seen.shells:
        core = max(0, shell.size - (shell.lands - seen.tick) // 4)  # it fills the mark as it nears
        box(pixels, shell.x, shell.y, shell.size, shell.size, palette.WINE)
        box(pixels, shell.x, shell.y, core, core, palette.CRIMSON)
    for mine in seen.mines:
        size = MINE_SIZE if seen.tick > mine.armed else MINE_SIZE // 2
        colour = palette.TEAL if mine.team == seen.team else palette.CRIMSON
        box(pixels, mine.x, mine.y, size, size, colour)


def _tank(pixels: Pixels, tank: SeenTank, side: palette.Colour) -> None:
    """Its rim has its side's colour, its hull its kind's, and the bar below is its armour."""
    x, y, size, half = tank.x, tank.y, tank.size, tank.size // 2
    if tank.shield:
        box(pixels, x, y, size + 4, size + 4, palette.ICE)
    box(pixels, x, y, size, size, side)
    box(pixels, x, y, size - 4, size - 4, tint(tank.kind, _KINDS))
    for way in DIRECTIONS:
        if way not in tank.weak:
            across, up = (2, size) if way.dx else (size, 2)
            box(pixels, x + way.dx * (half - 1), y + way.dy * (half - 1), across, up, palette.WHITE)
    dx, dy = tank.facing.dx, tank.facing.dy
    across, up = (half, 4) if dx else (4, half)
    box(pixels, x + dx * half // 2, y + dy * half // 2, across, up, palette.INK)
    box(pixels, x, y - half + 1, tank.hits * (2 if size == TANK_SIZE else 1), 2, palette.GREEN)
    lamps = (tank.carrier, tank.stunned, tank.afloat, tank.boost)
    for corner, is_lit in enumerate(lamps):
        if is_lit:
            lamp_x, lamp_y = x + (4 if corner % 2 else -4), y + (4 if corner // 2 else -4)
            box(pixels, lamp_x, lamp_y, 4, 4, palette.WHITE)
