"""A battle in the real window: keys, pauses, effects and the panels."""

import numpy as np
import pytest

from devtools.fake_gamepad import FakePad
from shared.commands import Command, Direction
from shared.run import Run
from shared.world import Event, Options
from tanks.mode import MODE
from tanks.rules import tuning
from tanks.rules.state import Bullet, Kind, Phase, PowerUp, Prize
from tanks.stages import Stage, campaign_stage, stage_text

pytestmark = pytest.mark.needs("tanks/campaign")


OPEN_FIELD = Stage(name="Open field")


def start(driver, stage=OPEN_FIELD, players=1):
    """At the curtain."""
    options = Options(1, players, extras={"stage_text": stage_text(stage)})
    return driver.app.routes.ui_of(MODE).start(Run(MODE, options))


def in_play(driver, stage=OPEN_FIELD, players=1):
    game = start(driver, stage, players)
    driver.tap("enter")
    driver.wait(1.5)
    return game, game.run.world


def player(world, seat=0):
    return world.tanks[world.state.players[seat].tank]


def shooters(world):
    return {bullet.seat for bullet in world.bullets.values()} - {None}


def give(driver, world, prize):
    world.state.powerup = PowerUp(prize, player(world).x, player(world).y)
    driver.ticks(1)


def test_play_starts_only_after_the_curtain(driver):
    game = start(driver)
    assert {"Stage 1", "Open field"} <= set(driver.texts())
    waited = 0
    while driver.app.screens.top is not game:
        assert game.run.world.tick == 0
        driver.ticks(1)
        waited += 1
    assert 120 < waited < 240
    driver.wait(1)
    assert game.run.world.tick == 60


def test_a_direction_held_through_the_curtain_drives_at_once(driver):
    world = start(driver).run.world
    driver.down("up")
    driver.wait(4)
    assert player(world).y > world.state.player_spots[0][1]


def test_the_curtain_waits_while_the_window_is_in_the_background(driver):
    game = start(driver)
    driver.send("on_deactivate")
    driver.wait(10)
    driver.tap("enter")
    driver.wait(1)
    assert game.run.world.tick == 0
    driver.wait(3)
    assert game.run.world.tick > 0


def test_timers_stand_still_during_a_pause(driver):
    _game, world = in_play(driver)
    for prize in (Prize.HELMET, Prize.CLOCK, Prize.SHOVEL):
        give(driver, world, prize)
    before, panels = world.hash(), driver.texts()
    assert {"10", "21"} <= set(panels)
    driver.tap("escape")
    driver.wait(30)
    assert world.hash() == before
    driver.tap("escape")
    assert driver.texts() == panels


def test_no_timer_shield_held_trigger_or_stuck_key_reaches_the_next_stage(driver):
    game = driver.app.routes.ui_of(MODE).start(Run(MODE, Options(1)))
    driver.wait(4)
    world = game.run.world
    for prize in (Prize.HELMET, Prize.CLOCK, Prize.SHOVEL, Prize.STAR):
        give(driver, world, prize)
    driver.down("left")
    driver.down("space")
    world.state.won_at = world.tick + 1
    driver.wait(5)
    driver.up("left")
    driver.up("space")
    driver.wait(0.6)
    driver.tap("enter")
    driver.down("space")
    driver.wait(4)

    world = game.run.world
    assert (world.stage_number, world.state.players[0].stars) == (2, 1)
    assert world.state.clock_until == world.state.shovel_until == 0
    assert world.ticks_left(player(world).shield_until) < tuning.SPAWN_SHIELD_TICKS
    assert (player(world).x, player(world).y) == world.state.player_spots[0]
    assert player(world).last_shot == tuning.PLAYER_TWINKLE_TICKS


def test_the_key_that_resumes_does_not_fire(driver):
    game, world = in_play(driver)
    driver.tap("escape")
    driver.hold("space", 0.3)
    assert driver.app.screens.top is game
    assert not shooters(world)
    driver.tap("space")
    assert shooters(world) == {0}


def test_the_button_that_resumes_does_not_fire(driver):
    pad = driver.pads.plug(FakePad())
    game, world = in_play(driver)
    pad.tap("start")
    pad.press("a")
    driver.wait(0.3)
    assert driver.app.screens.top is game
    assert not shooters(world)
    pad.release("a")
    pad.tap("a")
    driver.ticks(1)
    assert shooters(world) == {0}


@pytest.mark.parametrize(("key", "seat"), [("w", 0), ("up", 1)])
def test_on_one_keyboard_each_set_of_keys_drives_one_tank(driver, key, seat):
    _game, world = in_play(driver, players=2)
    driver.hold(key, 0.4)
    assert player(world, seat).y == 8 + 18
    assert player(world, 1 - seat).y == 8


def test_on_one_keyboard_both_fire_on_the_same_tick(driver):
    _game, world = in_play(driver, players=2)
    driver.down("space")
    driver.down("enter")
    driver.ticks(1)
    assert [event.seat for event in world.events if event.type == "shot"] == [0, 1]


def test_the_preview_opens_in_mid_battle_on_a_stage_with_few_trees(driver):
    from tanks.variants.campaign.view import CampaignView

    stages = CampaignView.preview_stages
    world = driver.app.routes.ui_of(MODE).preview().world
    assert world.stage_number in stages
    assert sum(tank.phase is Phase.SOLID for tank in world.tanks.values()) >= 5
    assert sum(t.seat is None and t.phase is Phase.SOLID for t in world.tanks.values()) >= 2
    assert all("".join(campaign_stage(n).rows).count("%") <= 24 for n in stages)


@pytest.mark.usefixtures("empty_atlas")
def test_the_slow_layers_take_turns_even_while_the_field_shakes(driver, monkeypatch):
    game, _world = in_play(driver, OPEN_FIELD)
    field, frames = game.field, []
    layers = {
        "panels": (field, "draw_hud"),
        "marks": (field.effects.marks, "draw"),
        "chips": (field.effects.debris, "_draw_chips"),
    }
    field.effects.debris.throw("brick", (100, 100), 4)
    for _tick in range(4):
        driver.frame()
    for name, (owner, method) in layers.items():
        monkeypatch.setattr(owner, method, lambda *_given, name=name: frames[-1].append(name))
    field.jolt(10)
    for _tick in range(8):
        frames.append([])
        driver.frame()
    assert sorted(frames) == [["chips"]] * 4 + [["marks"]] * 2 + [["panels"]] * 2


def test_a_shot_wall_loses_its_chips_on_screen_and_throws_them(driver, heard):
    game, world = in_play(driver, OPEN_FIELD.painted({(8, 18): "#", (9, 18): "#"}))
    space = game.field.effects.debris.space
    fences, before = len(space.bodies), game.field.ground.picture(world, 0, flashing=True)
    driver.tap("space")
    driver.ticks(26)
    assert sum(body.kind == "brick" for body in space.bodies.values()) == 8
    assert {"tanks/shoot", "tanks/brick"} <= set(heard)
    after = game.field.ground.picture(world, 0, flashing=True)
    assert (np.asarray(before) != np.asarray(after))[148:152, 64:80].any(axis=2).mean() > 0.8

    state = world.hash()
    for _tick in range(100):
        game.field.animate()
    driver.app.compositor.capture()
    assert len(space.bodies) == fences
    assert world.hash() == state


def test_armour_shows_each_hit_and_its_score_pops_up(driver, heard):
    game, world = in_play(driver, Stage(enemies=("armour",) * 20))
    driver.wait(0.5)
    give(driver, world, Prize.CLOCK)
    enemy = next(t for t in world.tanks.values() if t.kind is Kind.ARMOUR)
    worn = []
    while enemy.phase is Phase.SOLID:
        worn.append(game.field.sync.sprites[enemy.id].texture.image.tobytes())
        shot = Bullet(world.battle.new_id(), 0, enemy.x, enemy.y, Direction.LEFT, 1, 0, seat=0)
        world.battle.arena.add_bullet(shot)
        driver.ticks(1)
    assert len(set(worn)) == 4
    assert not game.field.sync.sprites[enemy.id].visible
    driver.ticks(25)
    assert "400" in "".join(page[0][-1] for page in game.field.effects.popups.showing())
    assert heard.count("tanks/armour_hit") == 3
    assert {"19", "900"} <= set(driver.texts())


def test_the_engine_note_follows_driving(driver, monkeypatch):
    notes = []
    monkeypatch.setattr(driver.app.shell.audio, "loop", lambda _name, *note: notes.append(note))
    in_play(driver)
    idle = notes[-1]
    driver.hold("up", 0.5)
    driving = notes[-1]
    driver.wait(0.7)
    assert driving[0] > 2 * idle[0] > 0
    assert driving[1] > 1.4 * idle[1]
    assert notes[-1][1] == pytest.approx(idle[1], abs=0.02)


def test_losing_a_tank_rumbles_the_pad(driver):
    pad = driver.pads.plug(FakePad())
    _game, world = in_play(driver)
    pad.tap("dpup")
    tank = player(world)
    tank.shield_until = 0
    world.battle.arena.add_bullet(Bullet(999, 0, tank.x, tank.y + 8, Direction.DOWN, 1, 0))
    driver.ticks(2)
    assert world.state.players[0].lives == 2
    assert pad.rumbles


@pytest.mark.parametrize(("flashing", "looks"), [(True, 2), (False, 1)])
def test_carriers_and_the_shovel_wall_flash_unless_that_is_turned_off(driver, flashing, looks):
    driver.app.shell.settings.shake = flashing
    game, world = in_play(driver, Stage(carriers=(0,)))
    driver.wait(0.5)
    give(driver, world, Prize.CLOCK)
    give(driver, world, Prize.SHOVEL)
    world.state.shovel_until = world.tick + 192
    carrier = next(tank for tank in world.tanks.values() if tank.carrier)
    tanks, walls = set(), set()
    for _tick in range(40):
        driver.ticks(1)
        tanks.add(game.field.sync.sprites[carrier.id].texture.image.tobytes())
        walls.add(game.field.ground.picture(world, 0, flashing=flashing).tobytes())
    assert len(tanks) == len(walls) == looks


def test_after_a_rollback_effects_play_on_and_a_tank_glides_to_its_place(driver):
    game, world = in_play(driver)
    field, (_x, y) = game.field, world.state.player_spots[0]
    field.play_events([Event("explode", 50, 50, id=999, kind="basic", amount=100, tick=1)])
    corrected = MODE.restore(world.snapshot())
    for _tick in range(16):
        corrected.step([Command(Direction.UP)])
    field.rebind(corrected)
    heights = []
    for _tick in range(20):
        heights.append(field.position(player(corrected).id, 1)[1])
        field.animate()
    assert heights == sorted(heights)
    assert (heights[0], heights[-1]) == (y, y + 12)
    assert y < heights[2] < y + 10
    assert any(at == (50, 50) for _picture, at, _opacity in field.effects.flames.showing())
