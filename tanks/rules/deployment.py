"""From options and a stage to a battle at tick 0."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from shared.errors import UsageError
from shared.rules.rng import Rng
from shared.world import Options, Status
from tanks.kinds import KINDS, Kind
from tanks.rules import routes, spawning, tuning
from tanks.rules.arena import Arena
from tanks.rules.battle import Battle
from tanks.rules.extras import Extras
from tanks.rules.state import Base, Player, Spot, Standing, State
from tanks.rules.terrain import BASE, EMPTY, HALF, WATER, Terrain
from tanks.rules.tuning import CELL, TANK_SIZE
from tanks.rules.variant import TankVariant
from tanks.stages import Stage
from tanks.stages import stage as layout


def assemble(
    options: Options, variant: TankVariant, stage: Stage, state: State, terrain: Terrain
) -> Battle:
    extras = Extras.of(options)
    rules = replace(variant.rules, safe_base=variant.rules.safe_base or extras.safe_base)
    if extras.twist:
        rules = replace(rules, **variant.twists[extras.twist].rules)
    arena = Arena(terrain, rules.friendly_fire)
    return Battle(options, extras, stage, rules, variant, state, arena)


def deploy(options: Options, variant: TankVariant, stage: Stage) -> Battle:
    extras, terrain = Extras.of(options), lay_terrain(stage)
    variant.twist_of(options)  # refuses one that the variant lacks
    if any(kept.stars > variant.rules.max_stars for kept in extras.carry):
        raise UsageError(f"{variant.title} has at most {variant.rules.max_stars} stars.")
    usual_base = terrain.bases == ((terrain.width // 2, HALF),)
    state = State(
        rng=Rng.seeded(options.seed, stream=extras.stage),
        players=[
            Player(kept.lives, kept.stars, kept.score, tank=None, kills={}, bonus=0)
            for kept in standings(extras, options.players)
        ],
        player_spots=player_spots(stage, terrain, options.players),
        enemy_spots=spots_of(stage, stage.enemy_points),
        roster=[],
        carriers=[],
        field_limit=1,
        spawn_delay=0,
        tick=0,
        status=Status.PLAYING,
        last_id=0,
        spawned=0,
        on_field=0,
        next_spawn=0,
        base_stands=True,
        powerup=None,
        clock_until=0,
        shovel_until=0,
        unbuilt_wall=[],
        won_at=None,
        bases=None if usual_base else [Base(x, y) for x, y in terrain.bases],
    )
    state = msgspec.convert(state, variant.state_type, from_attributes=True)
    battle = assemble(options, variant, stage, state, terrain)
    variant.set_up(battle)
    spawning.update(battle, lambda battle, seat: battle.state.player_spots[seat])
    variant.spawn(battle)
    return battle


def standings(extras: Extras, players: int) -> list[Standing]:
    """What each seat begins the stage with."""
    fresh = Standing(lives=tuning.LIVES + extras.extra_lives)
    return [*extras.carry, *[fresh] * players][:players]


def lay_terrain(stage: Stage) -> Terrain:
    """The stage's ground, with the bases on it and nothing under what appears there."""
    bases = None if stage.bases == (layout.BASE,) else spots_of(stage, stage.bases)
    terrain = Terrain.from_rows(stage.rows, bases)
    top = terrain.height - CELL
    cells = {terrain.cell(x * CELL, top - y * CELL): mask for (x, y), mask in stage.chips}
    for spot in spots_of(stage, stage.spawn_points):
        cells |= dict.fromkeys(terrain.under(*spot), EMPTY)
    floats = stage.playable_goal == layout.BOSS and KINDS[Kind(stage.boss)].floats
    for point, side in stage.fixtures:
        under = terrain.under(*spot_of(stage, point, side), side * CELL)
        cells |= {cell: EMPTY for cell in under if not floats or terrain.cells[cell] != WATER}
    for base in terrain.bases:
        cells |= dict.fromkeys(terrain.under(*base), BASE)
    return terrain.changed(cells)


def spot_of(stage: Stage, top_left: layout.Cell, cells: int = 2) -> Spot:
    column, row = top_left
    return (column + cells // 2) * CELL, (len(stage.rows) - row - cells // 2) * CELL


def spots_of(stage: Stage, points: Iterable[layout.Cell]) -> list[Spot]:
    return [spot_of(stage, point) for point in points]


def player_spots(stage: Stage, terrain: Terrain, players: int) -> list[Spot]:
    """The stage's own spots, then clear ground beside the first two, away from the base."""
    spots = spots_of(stage, stage.player_points)
    while len(spots) < players:
        x, y = neighbour = spots[len(spots) - 2]
        wanted = (x + 2 * TANK_SIZE * (1 if x > terrain.base[0] else -1), y)
        taken = [*spots, *spots_of(stage, stage.used_enemy_points)]
        spots.append(routes.clear_spot_near(terrain, wanted, neighbour, taken) or neighbour)
    return spots
