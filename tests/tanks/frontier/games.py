from functools import partial

from tests.tanks.games import game

GAMES = {
    "escort": partial(game, "frontier", 12),
    "factories": partial(game, "frontier", 14),
    "juggernaut": partial(game, "frontier", 5),
}
