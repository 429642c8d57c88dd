"""Each of Frontier's enemies does its trick, and each has its counter."""

import pytest

from shared.commands import IDLE, Command
from tanks.rules import arsenal, hazards
from tanks.rules.battle import Rules
from tanks.rules.state import ENEMIES, Mine, PowerUp, Prize
from tests.tanks.proving_ground import DOWN, FIRE, LEFT, RIGHT, UP, Ground, area, let_play

pytestmark = pytest.mark.needs("tanks/campaign")


def lives(ground):
    return ground.state.players[0].lives


@pytest.mark.parametrize(("kind", "y"), [("skimmer", 8), ("basic", 120)])
def test_only_a_skimmer_crosses_water(kind, y):
    ground = Ground(area("~", 0, 80, 208, 32))
    tank = ground.enemy(24, 136, kind=kind, order=Command(DOWN))
    ground.run(200)
    assert tank.y == y


def test_a_boat_lets_a_player_cross_water_until_the_tank_is_lost():
    ground = Ground(area("~", 0, 32, 208, 32))
    ground.run(60, Command(UP))
    assert ground.player().y == 24
    ground.give("boat")
    ground.run(30, Command(UP))
    assert ground.letter(72, ground.player().y) == "~"
    ground.world.battle.destroy(ground.player())
    ground.until("spawn")
    assert not ground.player().afloat


@pytest.mark.parametrize(
    ("facing", "stars", "outcome"),
    [(DOWN, 0, "deflect"), (LEFT, 0, "explode"), (UP, 0, "explode"), (DOWN, 3, "explode")],
)
def test_a_bulwark_stops_ordinary_shots_from_the_front_alone(facing, stars, outcome):
    ground = Ground()
    ground.player(stars=stars)
    ground.enemy(72, 56, facing, "bulwark", order=IDLE)
    ground.run(1, FIRE)
    ground.run(30)
    assert {"deflect", "explode"} & {event.type for _, event in ground.events} == {outcome}


def test_a_sapper_lays_mines_and_the_oldest_makes_way():
    ground = Ground(area("@", 0, 40, 208, 8))
    ground.enemy(104, 136, kind="sapper")
    ground.run((arsenal.MINE_LIMIT + 3) * arsenal.MINE_LAYING_TICKS)
    laid = [event.id for _, event in ground.events if event.type == "mine_laid"]
    assert len(laid) > arsenal.MINE_LIMIT
    assert [mine.id for mine in ground.state.mines] == laid[-arsenal.MINE_LIMIT :]


def test_no_mine_is_laid_where_trees_would_hide_it():
    ground = Ground(area("%", 0, 48, 208, 160))
    ground.enemy(40, 184, kind="sapper", order=Command(DOWN))
    mine = ground.until("mine_laid")
    assert (mine.y, mine.tick > arsenal.MINE_LAYING_TICKS) == (40, True)


@pytest.mark.parametrize(("command", "left"), [(Command(UP), 2), (FIRE, 3)], ids=["driven", "shot"])
def test_a_mine_destroys_a_player_unless_it_is_shot_first(command, left):
    ground = Ground()
    ground.state.mines.append(Mine(ground.world.battle.new_id(), 72, 48, ENEMIES, armed=0))
    ground.until("mine_explode", command)
    assert (lives(ground), ground.state.mines) == (left, [])


@pytest.mark.parametrize(("command", "left"), [(IDLE, 2), (Command(LEFT), 3)])
def test_a_mortar_marks_a_spot_and_a_slow_player_still_has_time_to_leave_it(command, left):
    ground = Ground(area("@", 0, 96, 208, 8))
    ground.enemy(104, 184, kind="mortar")
    ground.until("shell_fired")
    assert [(shell.x, shell.y) for shell in ground.world.observe(0).shells] == [(72, 8)]
    ground.run(60)
    ground.until("shell_explode", command)
    assert lives(ground) == left


@pytest.mark.parametrize(
    ("terrain", "y"),
    [(area("%", 56, 96, 32, 32), 184), ({}, 144)],
    ids=["under trees", "close by"],
)
def test_a_mortar_cannot_shell_a_player(terrain, y):
    ground = Ground(terrain)
    ground.player(72, 112)
    ground.enemy(72, y, kind="mortar", order=FIRE)
    ground.run(arsenal.MORTAR_RELOAD_TICKS + 5)
    assert not ground.ticks_of("shell_fired")


def test_a_thief_takes_the_power_up_and_drops_it_when_destroyed():
    ground = Ground()
    thief = ground.enemy(184, 184, kind="thief")
    ground.state.powerup = PowerUp(Prize.STAR, 72, 104)
    assert ground.until("stolen").kind == "star"
    assert ground.state.powerup is None
    ground.give("grenade")
    assert ground.state.powerup == PowerUp(Prize.STAR, thief.x, thief.y)


def test_a_pistol_gives_three_stars_and_a_fourth_cuts_trees():
    ground = Ground(area("%", 64, 64, 16, 16))
    ground.world.battle.rules = Rules(prizes=())  # the Campaign stops at three
    ground.give("pistol")
    ground.until("edge", FIRE)
    assert (ground.state.players[0].stars, ground.letter(72, 72)) == (3, "%")
    ground.give("star")
    ground.run(60, FIRE)
    assert (ground.state.players[0].stars, ground.letter(72, 72)) == (4, ".")


def test_the_first_campaign_stops_at_three_stars():
    ground = Ground()
    ground.player(stars=3)
    ground.give("star")
    assert ground.state.players[0].stars == 3


@pytest.mark.parametrize("skill", ["novice", "casual", "expert"])
def test_every_bot_leaves_a_marked_spot(skill):
    ground = Ground()
    let_play(ground, 120, skill=skill)
    tank = ground.player()
    hazards.lob(ground.world.battle, (104, 200), (tank.x, tank.y))
    let_play(ground, arsenal.SHELL_TICKS, skill=skill)
    assert ground.ticks_of("shell_explode")
    assert lives(ground) == 3


def test_the_bot_goes_round_a_bulwark():
    ground = Ground()
    ground.player(40, 72)
    ground.enemy(88, 72, LEFT, "bulwark", order=IDLE)
    ground.player(facing=RIGHT)
    let_play(ground, 240)
    assert ground.ticks_of("explode")
