from functools import partial

from tests.tanks.games import game

GAMES = {
    "free for all": partial(game, "versus", 2),
    "teams": partial(game, "versus", 5, teams=True),
    "with mines": partial(game, "versus", 4, twist="mines"),
}
