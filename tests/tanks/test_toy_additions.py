"""A new enemy and a new way to play are rows in tables: nothing in `tanks/` is edited for these."""

import pytest

from shared.commands import IDLE, Command, Direction
from shared.replay import Playback
from shared.run import Run
from shared.world import Options, Status
from tanks.mode import MODE
from tanks.rules import invariants, spawning
from tanks.rules.battle import Rules, deck
from tanks.rules.brains import BRAINS, Brain
from tanks.rules.kinds import KINDS, Kind, Model, add_kind
from tanks.rules.variant import TankVariant, defeat, lose
from tanks.stages import Stage
from tanks.variants import VARIANTS
from tests.tanks.games import through_json

OPTIONS = Options(players=4, extras={"variant": "crab-hunt"})


def scuttle(battle, tank):
    """Sideways, from wall to wall."""
    if not tank.facing.dx:
        return Command(Direction.LEFT)
    return Command(tank.facing.turned(2) if tank.blocked else tank.facing)


class CrabHunt(TankVariant):
    id, title, pitch = "crab-hunt", "Crab hunt", "Catch the crab."
    stages = 1
    rules = Rules(deck(star=1))

    def shipped_stage(self, number):
        return Stage()

    def set_up(self, battle):
        battle.state.roster = [Kind("crab")]

    def spawn(self, battle):
        if spawning.enemy_is_due(battle):
            spawning.call_enemy(battle, [(104, 96)])

    def judge(self, battle):
        if cause := defeat(battle):
            lose(battle, cause)
        elif not battle.enemies_left():
            battle.state.status = Status.WON

    def describe_reached(self, reached):
        return "The beach"

    def rules_version(self, options):
        return "1"


@pytest.fixture(autouse=True)
def toys(monkeypatch):
    monkeypatch.setitem(BRAINS, "scuttle", Brain(scuttle))
    monkeypatch.setitem(VARIANTS, CrabHunt.id, CrabHunt())
    add_kind("crab", Model(speed=60, bullet_speed=2, hits=3, score=700, size=32, brain="scuttle"))
    yield
    del KINDS["crab"]


def test_the_toy_enemy_obeys_its_brain_and_blocks_at_its_own_size():
    world, xs = MODE.create(OPTIONS), []
    for _ in range(330):
        world.step([IDLE] * 4)
        invariants.check(world)
        xs += [tank["x"] for tank in world.report()["tanks"] if tank["kind"] == "crab"]
    assert (min(xs), max(xs)) == (16, 192)
    assert through_json(world).hash() == world.hash()
    assert world.overlay()


def test_the_bots_win_the_toy_variant_and_its_replay_verifies():
    run = Run(MODE, OPTIONS, bots=range(4))
    while run.world.status is Status.PLAYING and run.ticks < 2000:
        run.step()
    assert (run.world.status, run.world.score) == (Status.WON, 700)
    playback = Playback(run.replay())
    playback.verify()
    assert playback.world.hash() == run.world.hash()


def test_an_added_kind_changes_no_rules_version():
    frontier = Options(extras={"variant": "frontier"})
    with_crab, crab = MODE.rules_of(frontier), KINDS.pop("crab")
    assert MODE.rules_of(frontier) == with_crab
    KINDS["crab"] = crab
