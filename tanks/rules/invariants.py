"""What must hold of a world between any two ticks, for tests and long runs to check."""

from tanks.rules.soundness import problems
from tanks.rules.state import Bullet, Tank
from tanks.rules.world import TankWorld


def check(world: TankWorld) -> None:
    """Raises `AssertionError`, naming the first thing that is wrong."""
    for problem in problems(world.battle, world.variant):
        raise AssertionError(f"tick {world.tick}: {problem}")
    arena = world.battle.arena
    things: list[Tank | Bullet] = [*arena.tanks.values(), *arena.bullets.values()]
    bodies = {id: tuple(body.position) for id, body in arena.space.bodies.items()}
    hulls = {id: hull.rect.centre for id, hull in arena.hulls.items()}
    if not {thing.id: (thing.x, thing.y) for thing in things} == bodies == bodies | hulls:
        raise AssertionError(f"tick {world.tick}: the bodies are not where the rules have them")
