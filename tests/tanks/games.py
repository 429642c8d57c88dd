"""Whole games with four seats, for the tests that must hold of every way to play."""

import json

from shared.world import Difficulty, Options
from tanks.mode import MODE

NUMBERS = [-1, 0, 1, 3, 207, 208, 1024, 10**12, 10**30, 0.5]
JUNK = [None, True, *NUMBERS, "", "player2", "solid", "B", [], {}]


def game(variant, stage=1, players=4, difficulty="hard", seed=3, **extras):
    extras = MODE.with_variant({"stage": stage, **extras}, variant)
    return MODE.create(Options(seed, players, Difficulty(difficulty), extras))


def through_json(world):
    return MODE.restore(json.loads(json.dumps(world.snapshot())))


def experts(world):
    """Yields each tick's commands, for as long as the caller steps the world with them."""
    bots = [MODE.bot(world.options, seat) for seat in range(world.options.players)]
    while True:
        yield [bot.think(world.observe(seat)) for seat, bot in enumerate(bots)]


def leaves(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
