"""What must hold of a world between any two ticks, for tests and long runs to check."""

from tanks.rules.soundness import problems
from tanks.rules.world import TankWorld


def check(world: TankWorld) -> None:
    """Raises `AssertionError`, naming the first thing that is wrong."""
    for problem in problems(world.battle, world.variant):
        raise AssertionError(f"tick {world.tick}: {problem}")
    for hull in world.battle.arena.hulls.values():
        if hull.rect.centre != (hull.tank.x, hull.tank.y):
            raise AssertionError(f"tick {world.tick}: the bodies are not where the rules have them")
