"""Times a whole tank tick, with a fixed number of live, moving, firing enemies on normal."""

from statistics import median
from time import process_time

from shared.commands import IDLE
from shared.world import TICK_RATE, Options, Status
from tanks.mode import MODE
from tanks.rules.state import Phase
from tanks.rules.tuning import ENEMY_TWINKLE_TICKS
from tanks.rules.world import TankWorld
from tanks.stages import Stage
from tanks.stages.stage import BRICK, EMPTY, STEEL, footprint, paint

ROUNDS = 9
FOREVER = 10**9  # ticks


def crowded_world(enemies: int, seed: int = 0) -> TankWorld:
    """All the enemies at once, among pillars of brick. Neither base nor player can be hurt."""
    size = 26 if enemies <= 40 else 52
    lattice = [(x, y) for y in range(0, size - 4, 3) for x in range(0, size - 1, 3)]
    pillars = lattice[2::5]
    places = [point for point in lattice if point not in pillars]
    if enemies > len(places):
        raise ValueError(f"the field has room for {len(places)} enemies, not {enemies}")
    middle, bottom = size // 2, size - 2
    cells = {cell: BRICK for point in pillars for cell in footprint(point)}
    cells |= {(x, y): STEEL for x in range(middle - 2, middle + 2) for y in range(size - 3, size)}
    stage = Stage(
        rows=paint([EMPTY * size] * size, cells),
        enemies=tuple(("basic", "fast", "power", "armour")[n % 4] for n in range(enemies)),
        enemy_points=tuple(places[n * len(places) // enemies] for n in range(enemies)),
        player_points=((middle - 5, bottom), (middle + 3, bottom)),
    )
    world = MODE.create(Options(seed), stage)
    world.state.field_limit = enemies
    usual_delay, world.state.spawn_delay, world.state.next_spawn = world.state.spawn_delay, 0, 0
    for _ in range(ENEMY_TWINKLE_TICKS + 1):
        world.step([IDLE])
    world.state.spawn_delay = usual_delay
    for tank in world.battle.solid_players():
        tank.shield_until = FOREVER
    return world


def tick_ms(enemies: int) -> float:
    """CPU time: the median, over several seconds of play, of that second's mean."""
    world = crowded_world(enemies)
    commands = [IDLE]
    rounds = []
    for _ in range(ROUNDS + 1):
        start = process_time()
        for _ in range(TICK_RATE):
            world.step(commands)
        rounds.append((process_time() - start) * 1000 / TICK_RATE)
    live = sum(tank.seat is None and tank.phase is Phase.SOLID for tank in world.tanks.values())
    if live != enemies or world.status is not Status.PLAYING:
        raise RuntimeError(f"only {live} of {enemies} enemies were in play")
    # In the first second few bullets are in the air.
    return median(rounds[1:])
