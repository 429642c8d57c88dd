from tanks.variants.survival import camp
from tanks.variants.survival.tuning import Upgrade
from tests.tanks.games import game


def late_survival(wave, players=4, seed=3):
    """A wave of its own, with every upgrade on every player."""
    world = game("survival", players=players, seed=seed)
    for player in world.state.players:
        player.upgrades, player.lives = dict.fromkeys(Upgrade, 1), 9
    world.state.waves.number = wave - 1
    camp.begin_wave(world.battle, world.state.waves)
    return world


GAMES = {"survival": lambda: late_survival(10)}


def any_game(number, seed):
    return late_survival(number % 30 + 1, seed=seed)
