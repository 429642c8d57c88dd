"""What must hold between any two ticks. It leans on neither the space nor the blocking rule."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tanks.rules.state import PLAYER_KINDS, Bullet, Phase, State, Tank
from tanks.rules.terrain import HALF, STOPS_TANKS, Terrain
from tanks.rules.tuning import TANK_SIZE

if TYPE_CHECKING:
    from tanks.rules.world import TankWorld


def check(world: "TankWorld") -> None:
    """Raises `AssertionError`, naming the first thing that is wrong."""
    tanks, bullets = list(world.tanks.values()), list(world.bullets.values())
    for problem in record_problems(world.state, world.terrain, tanks, bullets):
        raise AssertionError(f"tick {world.tick}: {problem}")
    places = {t.id: (t.x, t.y) for t in tanks} | {b.id: (b.x, b.y) for b in bullets}
    if places != {id: tuple(body.position) for id, body in world.space.bodies.items()}:
        raise AssertionError(f"tick {world.tick}: the bodies are not where the rules have them")


def record_problems(
    state: State, terrain: Terrain, tanks: Sequence[Tank], bullets: Sequence[Bullet]
) -> Iterator[str]:
    """Stop at the first: each check counts on those before it."""
    yield from _misplaced(state, terrain, tanks, bullets)
    yield from _overlaps(terrain, [tank for tank in tanks if tank.phase is Phase.SOLID])
    yield from _miscounted(state, tanks, bullets)
    yield from _misseated(state, tanks, bullets)


def _misplaced(
    state: State, terrain: Terrain, tanks: Sequence[Tank], bullets: Sequence[Bullet]
) -> Iterator[str]:
    spots = [*state.player_spots, *state.enemy_spots, *((tank.x, tank.y) for tank in tanks)]
    spots += [spot for tank in tanks for spot in (tank.mind.goal, *tank.mind.path) if spot]
    if state.powerup:
        spots.append((state.powerup.x, state.powerup.y))
    for x, y in spots:
        if not (HALF <= x <= terrain.width - HALF and HALF <= y <= terrain.height - HALF):
            yield f"({x}, {y}) is over the edge of the field"
    for bullet in bullets:
        if not (0 <= bullet.x <= terrain.width and 0 <= bullet.y <= terrain.height):
            yield f"bullet {bullet.id} is off the field"
        across, size = (
            (bullet.y, terrain.height) if bullet.heading.dx else (bullet.x, terrain.width)
        )
        if not HALF <= across <= size - HALF:
            yield f"bullet {bullet.id} is where no tank could have fired it"
    if not set(state.unbuilt_wall) <= set(terrain.base_wall()):
        yield "a cell that is not of the base's wall waits to be built"


def _overlaps(terrain: Terrain, solid: list[Tank]) -> Iterator[str]:
    solid.sort(key=lambda tank: tank.x)
    for index, tank in enumerate(solid):
        if any(terrain.cells[cell] in STOPS_TANKS for cell in terrain.under(tank.x, tank.y)):
            yield f"tank {tank.id} overlaps solid terrain"
        for other in solid[index + 1 :]:
            if other.x - tank.x >= TANK_SIZE:
                break
            if abs(other.y - tank.y) < TANK_SIZE:
                yield f"tanks {tank.id} and {other.id} overlap"


def _miscounted(state: State, tanks: Sequence[Tank], bullets: Sequence[Bullet]) -> Iterator[str]:
    ids = [tank.id for tank in tanks] + [bullet.id for bullet in bullets]
    if len(set(ids)) < len(ids) or not all(0 < id <= state.last_id < 2**31 for id in ids):
        yield "an id is repeated or out of range"
    if not 0 <= state.rng.state < 2**64:
        yield "the random state is out of range"
    if state.spawned > len(state.roster) or any(kind in PLAYER_KINDS for kind in state.roster):
        yield "the roster of enemies is not one"
    if not sum(tank.seat is None for tank in tanks) == state.on_field <= state.field_limit:
        yield "the enemies on the field are miscounted"
    flying = Counter(bullet.owner for bullet in bullets)
    for tank in tanks:
        if tank.flying != flying[tank.id]:
            yield f"the bullets of tank {tank.id} are miscounted"
        if (tank.hits == 0) != (tank.phase is Phase.EXPLODING):
            yield f"tank {tank.id} is {tank.phase} with {tank.hits} hits left"


def _misseated(state: State, tanks: Sequence[Tank], bullets: Sequence[Bullet]) -> Iterator[str]:
    seated = {tank.id: tank.seat for tank in tanks if tank.seat is not None}
    if seated != {p.tank: seat for seat, p in enumerate(state.players) if p.tank is not None}:
        yield "the players and their tanks do not match"
    if any((bullet.seat or 0) >= len(state.players) for bullet in bullets):
        yield "a bullet belongs to an empty seat"
    for tank in tanks:
        if tank.seat != (PLAYER_KINDS.index(tank.kind) if tank.kind in PLAYER_KINDS else None):
            yield f"tank {tank.id} is of the wrong kind for its seat"
        if tank.seat is not None and tank.hits and not state.players[tank.seat].lives:
            yield f"tank {tank.id} is in play with no life left"
