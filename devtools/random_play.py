"""Commands as a restless player gives them: any at all, each held for a while."""

import random
from collections.abc import Iterator
from itertools import repeat

from shared.commands import ALL_COMMANDS, Command


def random_keys(dice: random.Random) -> Iterator[Command]:
    while True:
        yield from repeat(dice.choice(ALL_COMMANDS), dice.randint(1, 40))
