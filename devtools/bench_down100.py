"""The CPU time of a whole Down 100 tick, and of a bare pymunk shaft to set beside it."""

from collections.abc import Callable
from functools import cache
from statistics import median
from time import process_time
from typing import Any

import pymunk

from down100.bot.expert import ShaftBot
from down100.mode import MODE
from down100.rules import tuning
from shared.commands import Command
from shared.world import TICK, Options

TICKS = 3000
ROUNDS = 7


def tick_ms() -> float:
    """One hero playing a fair shaft on normal, dealing included, with his commands known."""

    def prepare() -> Callable[[], None]:
        world, commands = MODE.create(Options()), _commands()

        def play() -> None:
            for tick in commands:
                world.step(tick)

        return play

    return _median_ms(prepare)


def baseline_ms() -> float:
    """Eight recycled platforms and a hero walking down them, with a one-way callback: no rules."""
    return _median_ms(_bare_shaft)


@cache
def _commands() -> list[list[Command]]:
    world, bot, commands = MODE.create(Options()), ShaftBot(), []
    for _ in range(TICKS):
        commands.append([bot.think(world.observe(0))])
        world.step(commands[-1])
    assert world.tick == TICKS, "the game ended early, so some ticks would cost nothing"
    return commands


def _bare_shaft() -> Callable[[], None]:
    space, rows = pymunk.Space(), 8
    space.gravity = (0, -tuning.GRAVITY)
    platforms = [pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in range(rows)]
    for row, body in enumerate(platforms):
        body.position, body.velocity = (144 + 96 * (row % 2), row * tuning.ROW_GAP), (0, 100)
        size = (tuning.PLATFORM_WIDTH, tuning.PLATFORM_HEIGHT)
        space.add(body, pymunk.Poly.create_box(body, size))
    hero = pymunk.Body(1, float("inf"))
    hero.position = (192, 200)
    space.add(hero, pymunk.Poly.create_box(hero, (tuning.FEET_WIDTH, tuning.HERO_SIZE)))

    def from_above(arbiter: pymunk.Arbiter, _space: Any, _data: Any) -> bool:
        return abs(arbiter.normal.y) > 0.5

    space.add_default_collision_handler().pre_solve = from_above

    def play() -> None:
        for tick in range(TICKS):
            hero.velocity = (tuning.WALK_SPEED * (1 if tick // 15 % 2 else -1), hero.velocity.y)
            space.step(TICK)
            if not 0 < hero.position.y < tuning.FIELD_HEIGHT:
                hero.position, hero.velocity = (192, 200), (0, 0)
            if platforms[-1].position.y > rows * tuning.ROW_GAP:
                platforms.insert(0, platforms.pop())
                platforms[0].position -= (0, rows * tuning.ROW_GAP)

    return play


def _median_ms(prepare: Callable[[], Callable[[], None]]) -> float:
    times = []
    for _ in range(ROUNDS):
        play = prepare()
        started = process_time()
        play()
        times.append((process_time() - started) * 1000 / TICKS)
    return median(times)
