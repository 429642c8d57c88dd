"""Auto-fire shoots what is worth shooting, and never what a player must not."""

from random import Random

import pytest

from devtools.random_play import random_keys
from shared.commands import IDLE, Command, Direction
from shared.world import Options, Status
from tanks.mode import MODE
from tanks.rules import spawning
from tanks.rules.state import PLAYERS, Kind
from tanks.stages import Stage
from tanks.view.auto_fire import worth_a_shot


def fires(things=(), stage=Stage(), facing=Direction.UP):  # noqa: B008
    """For a player at (72, 8)."""
    world = MODE.create(Options(1), stage)
    for kind, spot, *team in things:
        spawning.bring_on(world.battle, kind, spot, *team)
    world.state.clock_until = world.state.next_spawn = 999
    for _tick in range(60):
        world.step([IDLE])
    world.step([Command(facing)])
    return worth_a_shot(world.observe(0), None)


def test_it_fires_at_an_enemy_ahead_and_not_at_one_aside_or_behind_steel():
    assert not fires()
    assert fires([(Kind.BASIC, (72, 120))])
    assert not fires([(Kind.BASIC, (40, 120))])
    assert not fires([(Kind.BASIC, (72, 120))], Stage().painted({(8, 18): "@", (9, 18): "@"}))


@pytest.mark.parametrize(("row", "wanted"), [(20, True), (4, False)])
def test_it_digs_through_near_brick_only(row, wanted):
    assert fires(stage=Stage().painted({(8, row): "#", (9, row): "#"})) is wanted


def test_it_spares_the_truck_and_the_wall_of_the_base():
    assert not fires([(Kind.BASIC, (72, 120)), (Kind.TRUCK, (72, 56), PLAYERS)])
    assert not fires(facing=Direction.RIGHT)


@pytest.mark.parametrize("seed", range(4))
def test_whoever_drives_at_random_with_it_never_touches_their_base_or_its_wall(seed):
    world = MODE.create(Options(seed, extras={"stage": seed + 1}))
    world.state.clock_until = 10**6  # so that all the damage is the player's
    wall, shots = {cell: world.terrain.cells[cell] for cell in world.terrain.base_wall()}, 0
    commands = random_keys(Random(seed))
    for _tick in range(2500):
        heading = next(commands).heading
        world.step([Command(heading, worth_a_shot(world.observe(0), heading))])
        world.state.powerup = None
        shots += any(event.type == "shot" for event in world.events)
    assert shots > 5
    assert world.status is Status.PLAYING
    assert {cell: world.terrain.cells[cell] for cell in wall} == wall
