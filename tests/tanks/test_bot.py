import re
from importlib import import_module
from pathlib import Path

import pytest

import tanks.bot
from shared.commands import Command
from shared.world import Difficulty, Options, Status
from tanks.mode import MODE
from tanks.rules.state import Phase, PowerUp, Prize
from tests.tanks.proving_ground import DOWN, FIRE, LEFT, NEVER, RIGHT, UP, Ground, area, let_play

pytestmark = pytest.mark.needs("tanks/campaign")


@pytest.mark.parametrize(("stage", "players", "difficulty"), [(1, 1, "normal"), (35, 2, "easy")])
def test_it_clears_a_stage_and_never_shoots_its_own_side(stage, players, difficulty):
    options = Options(1, players, Difficulty(difficulty), {"stage": stage})
    world, bots = MODE.create(options), [MODE.bot(options, seat) for seat in range(players)]
    while world.status is Status.PLAYING and world.tick < 12_000:
        world.step([bot.think(world.observe(seat)) for seat, bot in enumerate(bots)])
        assert "stun" not in [event.type for event in world.events]
    assert world.status is Status.WON


def test_it_is_not_shown_what_trees_hide():
    ground = Ground(area("%", 32, 64, 32, 64))
    ground.enemy(48, 112, order=FIRE)
    peeping = ground.enemy(57, 80)
    ground.run(5)
    sight = ground.world.observe(0)
    assert ([enemy.id for enemy in sight.enemies], sight.bullets) == ([peeping.id], [])
    assert ground.world.bullets


def test_it_shoots_down_a_bullet_that_it_cannot_dodge():
    ground = Ground(area("@", 56, 0, 8, 160) | area("@", 80, 0, 8, 160))
    ground.enemy(72, 200, kind="power", order=FIRE)
    let_play(ground, 120)
    assert ground.ticks_of("bullets_cancel")
    assert ground.state.players[0].lives == 3


def test_it_dodges_a_bullet_that_it_cannot_shoot_down():
    ground = Ground(area("~", 0, 136, 208, 16))
    ground.player(40, 104, RIGHT)
    ground.run(1, FIRE)
    ground.enemy(40, 168, order=FIRE)
    let_play(ground, 60)
    assert ground.state.players[0].lives == 3


def test_it_holds_fire_while_its_partner_is_in_the_way_and_goes_round():
    ground = Ground(players=2)
    ground.player(40, 72, UP, seat=1)
    ground.player(40, 96)
    enemy = ground.enemy(40, 128)
    let_play(ground, 250, seat=1)
    assert not ground.ticks_of("stun")
    assert enemy.phase is Phase.EXPLODING


@pytest.mark.parametrize("wall", "#.")
def test_it_does_not_shoot_through_the_base_at_an_enemy_behind_it(wall):
    ground = Ground(area(wall, 88, 0, 32, 24))
    ground.player(facing=RIGHT)
    before = ground.wall()
    ground.enemy(144, 8, LEFT)
    let_play(ground, 290)
    assert ground.ticks_of("explode")
    assert (ground.wall(), ground.state.base_stands) == (before, True)


def test_it_goes_for_the_enemy_at_the_base_before_a_nearer_one():
    ground = Ground()
    ground.player(120, 80).shield_until = NEVER
    ground.enemy(88, 120)
    raider = ground.enemy(168, 8, LEFT)
    let_play(ground, 200)
    assert next(event.id for _, event in ground.events if event.type == "explode") == raider.id


def test_it_digs_its_way_to_a_power_up():
    ground = Ground(area("#", 0, 48, 208, 16))
    ground.state.powerup = PowerUp(Prize.STAR, 40, 104)
    let_play(ground, 300)
    assert ground.state.players[0].stars == 1


def test_a_bot_goes_on_sensibly_after_a_rewind():
    ground, bot = Ground(), MODE.bot(Options(), 0)
    ground.enemy(160, 104, DOWN)
    start = ground.world.snapshot()
    for _ in range(80):
        ground.run(1, bot.think(ground.world.observe(0)))
    sight = MODE.restore(start).observe(0)
    assert bot.think(sight) == MODE.bot(Options(), 0).think(sight) != Command()


def test_every_knob_is_as_the_manual_freezes_it():
    page, knobs = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8"), {}
    for file in Path(tanks.bot.__file__).parent.glob("[a-z]*.py"):
        names = re.findall(r"^([A-Z][A-Z_, ]+) =", file.read_text("utf-8"), re.M)
        module = import_module(f"tanks.bot.{file.stem}")
        knobs |= {name: getattr(module, name) for name in ", ".join(names).split(", ")}
    del knobs["PLAYER_PACE"]  # a figure of the rules
    knobs |= {
        "WARINESS": tuple(knobs["WARINESS"]),
        "PRIZE_DETOURS": (*knobs["PRIZE_DETOURS"].values(),),
    }
    listed = dict(re.findall(r"`([A-Z_]+)` (\d+(?:\.\d+)?|\([\d, ]+\))", page))
    assert {name: str(value) for name, value in knobs.items()}.items() <= listed.items()
