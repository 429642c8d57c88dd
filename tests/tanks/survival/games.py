from tanks.stages import Stage
from tanks.variants.survival.camp import begin_wave
from tanks.variants.survival.state import Pad
from tanks.variants.survival.tables import SUPPLIES, Upgrade
from tests.tanks.games import game
from tests.tanks.proving_ground import FIRE, Ground


def late_survival(wave, players=4, seed=3, field=1):
    """A wave of its own, with every upgrade on every player."""
    world = game("survival", field, players=players, seed=seed)
    for player in world.state.players:
        player.upgrades, player.lives = {name: 1 for name in Upgrade if name not in SUPPLIES}, 9
    world.state.waves.number = wave - 1
    begin_wave(world.battle, world.state.waves)
    return world


GAMES = {"survival": lambda: late_survival(10)}


def any_game(number, seed):
    return late_survival(number % 30 + 1, seed=seed, field=number % 6 + 1)


def camp(*terrain, players=1, **extras):
    return Ground(*terrain, stage=Stage(), players=players, variant="survival", **extras)


def end_wave(ground):
    ground.state.spawned = len(ground.state.roster)
    ground.until("wave_cleared")


def upgraded(*upgrades, terrain=()):
    """Each is taken from a pad. The wave that follows has begun, and holds its enemies back."""
    ground = camp(terrain)
    for upgrade in upgrades:
        end_wave(ground)
        take(ground, upgrade)
    return ground


def take(ground, upgrade):
    tank = ground.player()
    ground.state.waves.offers = [Pad(Upgrade(upgrade), tank.x, tank.y)]
    ground.until("wave")
    for tank in list(ground.world.tanks.values()):
        if tank.seat is None and not tank.model.fixture:
            ground.arena.remove_tank(tank)
    ground.state.on_field, ground.state.field_limit, ground.state.next_spawn = 0, 20, 10**9


def one_shot(ground, *enemies):
    """Which of them it destroys."""
    ground.run(1, FIRE)
    ground.run(100)
    return [not enemy.hits for enemy in enemies]
