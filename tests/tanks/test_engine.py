"""The space decides who touches whom: blind it, and the rules stop working."""

from itertools import product

import pytest

from shared.commands import Command
from shared.physics import Box, Filter, Space
from shared.rules.geometry import Rect
from tests.tanks.proving_ground import DOWN, FIRE, UP, Ground

FIELD = Rect(0, 0, 208, 208)


def steps(ground, ticks, command):
    for _ in range(ticks):
        ground.world.step([command])
        yield from (event.type for event in ground.world.events)


def a_tank_is_blocked(ground):
    ground.enemy(72, 104)
    list(steps(ground, 40, Command(UP)))
    return ground.player().y == 88


def a_bullet_hits_an_enemy(ground):
    ground.enemy(72, 104)
    return "explode" in steps(ground, 40, FIRE)


def a_bullet_hits_a_player(ground):
    ground.enemy(72, 104, DOWN, order=FIRE)
    return "player_explode" in steps(ground, 40, Command())


def two_bullets_cancel(ground):
    ground.enemy(72, 136, DOWN, order=FIRE)
    return "bullets_cancel" in steps(ground, 40, FIRE)


@pytest.mark.parametrize("blind", [False, True], ids=["seeing", "blind"])
@pytest.mark.parametrize(
    "happens",
    [a_tank_is_blocked, a_bullet_hits_an_enemy, a_bullet_hits_a_player, two_bullets_cancel],
)
def test_things_meet_only_if_the_space_finds_them(happens, blind, monkeypatch):
    if blind:
        monkeypatch.setattr(Space, "near", lambda *_box: [])
        monkeypatch.setattr(Space, "on_contact", lambda *_kinds, **_callbacks: None)
    ground = Ground()
    ground.player(72, 72, UP)
    assert happens(ground) != blind


def test_the_exact_test_refuses_a_candidate_that_is_not_touching(monkeypatch):
    near = Space.near
    monkeypatch.setattr(Space, "near", lambda space, _rect, filter: near(space, FIELD, filter))
    ground = Ground()
    ground.player(72, 72, UP)
    enemy = ground.enemy(88, 104)
    ground.run(60, Command(UP, fire=True))
    assert (ground.player().y, enemy.hits) == (72 + 45, 1)


def test_a_bullet_that_is_fired_into_a_tank_hits_on_that_tick():
    ground = Ground()
    ground.player(72, 72, UP)
    ground.enemy(72, 88)
    assert "explode" in steps(ground, 1, FIRE)


@pytest.mark.parametrize("size", [6, 16, 32])
def test_a_step_reports_a_bullet_at_every_overlap(size):
    space, met = Space(), []
    space.on_contact("bullet", "target", pre_solve=lambda _contact: bool(met.append(at)))
    space.place(1, "target", Box(size, size), (99, 99), (0, 0), Filter())
    overlaps = list(product(range(97 - size // 2, 102 + size // 2), repeat=2))
    for at in overlaps:
        space.place(2, "bullet", Box(6, 6), at, (0, 0), Filter())
        space.step(1)
    assert met == overlaps


def test_a_bullet_flies_only_if_the_space_is_stepped(monkeypatch):
    monkeypatch.setattr(Space, "step", lambda *_seconds: None)
    ground = Ground()
    ground.player(72, 72, UP)
    ground.run(10, FIRE)
    assert [bullet.y for bullet in ground.world.bullets.values()] == [80]
