"""Small rules of Versus that no whole match would miss."""

from tanks.mode import MODE
from tanks.rules.state import PowerUp, Prize
from tanks.variants.versus.state import TERMS
from tests.tanks.games import game
from tests.tanks.proving_ground import DOWN, UP
from tests.tanks.versus.test_rules import match


def test_every_tank_starts_facing_the_middle():
    tanks = game("versus").tanks.values()
    assert {(tank.y > 104, tank.facing) for tank in tanks} == {(True, DOWN), (False, UP)}


def test_in_teams_a_player_comes_back_at_home_though_a_foe_waits_there():
    ground, _scores = match(4, teams=True)
    home = ground.state.player_spots[::2]
    for seat, (x, y) in zip((1, 3), home, strict=True):
        ground.player(x, y + (32 if y < 104 else -32), seat=seat)
    assert ground.world.variant.respawn_spot(ground.world.battle, 0) in home


def test_without_teams_the_bases_are_steel():
    ground, _scores = match()
    assert (ground.world.bases, ground.letter(104, 8)) == ([], "@")


def test_no_power_up_is_announced_while_one_lies_on_the_field():
    ground, scores = match()
    ground.state.powerup = PowerUp(Prize.STAR, 104, 104)
    ground.run(20)
    assert scores.prize_at == 20 + TERMS.prize_pause


def test_the_score_is_the_leaders_points_and_a_bot_sees_them_and_the_clock():
    ground, scores = match()
    scores.frags[:] = [1, 2]
    sight = ground.world.observe(0)
    assert (ground.world.score, [player.score for player in sight.players]) == (2, [1, 2])
    assert sight.time_left == scores.ends


def test_with_bases_kills_do_not_end_the_match_and_progress_is_the_weaker_base():
    ground, scores = match(4, teams=True)
    ours, theirs = ground.state.bases
    ground.state.bases = [ours, type(theirs)(theirs.x, theirs.y, theirs.team, theirs.hits - 1)]
    assert (scores.target, ground.world.progress()) == (0, (1, TERMS.base_hits))


def test_every_target_keeps_the_place_in_a_challenge_code_that_it_had_in_2_0():
    assert MODE.switches()["kills"][1:] == (1, 2, 3, 4, *range(6, 51), 5)
