from collections import Counter

import pytest

from shared.commands import IDLE
from shared.errors import UsageError
from shared.run import Run
from shared.skill import Skill
from shared.world import Options, Status
from tanks.mode import MODE
from tanks.rules import hazards, routes
from tanks.stages import Stage
from tanks.stages.stage import BLANK_ROWS
from tanks.variants import VARIANTS
from tanks.variants.versus.state import TERMS
from tests.tanks.games import game
from tests.tanks.proving_ground import DOWN, FIRE, UP, Ground

OPEN = Stage(
    goal="arena",
    rows=BLANK_ROWS,
    bases=((12, 24), (12, 0)),
    player_points=((0, 24), (24, 0), (24, 24), (0, 0)),
    prize_points=((12, 12),),
)


def match(players=2, **extras):
    ground = Ground(stage=OPEN, players=players, variant="versus", **extras)
    return ground, ground.state.match


def shoot(ground, victim, outcome="frag"):
    """Seat 0 does."""
    ground.player(56, 72, UP)
    ground.player(56, 104, seat=victim)
    return ground.until(outcome, FIRE)


@pytest.mark.parametrize("number", range(1, 9))
def test_an_arena_is_the_same_from_either_end_and_joins_up(number):
    stage, world = VARIANTS["versus"].stage(number), game("versus", number, teams=True)
    assert stage.rows == tuple(row[::-1] for row in reversed(stage.rows))
    for points, count in ((stage.player_points, 4), (stage.bases, 2), (stage.prize_points, None)):
        assert {(24 - x, 24 - y) for x, y in points} == set(points)
        assert len(points) == (count or len(points)) > 0
    terrain, state = world.terrain, world.state
    joined = routes.reachable(terrain, state.player_spots[:1], digging=True)
    for spot in (*state.player_spots, *state.prize_spots):
        assert joined >> routes.node_at(terrain, *spot) & 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_seed_deals_every_corner_to_every_seat(players):
    deals = [game("versus", players=players, seed=seed).state.player_spots for seed in range(40)]
    for seat in range(players):
        assert len(Counter(spots[seat] for spots in deals)) == 4


def test_a_team_starts_beside_its_own_base():
    for seed in range(8):
        world = game("versus", seed % 8 + 1, seed=seed, teams=True)
        for seat, (x, y) in enumerate(world.state.player_spots):
            home = min(world.bases, key=lambda base: abs(base.x - x) + abs(base.y - y))
            assert home.team == world.state.players[seat].team == seat % 2


def test_the_first_to_the_number_of_kills_wins():
    ground, scores = match(3, kills=2)
    shoot(ground, 1)
    assert ground.world.status is Status.PLAYING
    shoot(ground, 2)
    assert (scores.frags, scores.deaths) == ([2, 0, 0], [0, 1, 1])
    assert (ground.world.status, ground.world.winners()) == (Status.DONE, [0])


def test_a_player_comes_back_far_from_the_foe_and_cannot_be_shot_on_arrival():
    ground, scores = match()
    shoot(ground, 1)
    back = ground.until("spawn")
    assert (back.x, back.y) == (200, 200)
    ground.player(200, 168, UP)
    ground.run(ground.world.battle.rules.spawn_shield - 1, FIRE)
    assert ground.ticks_of("shield_hit")
    assert scores.frags == [1, 0]


def test_bullets_pass_through_a_team_mate_and_spare_their_own_base():
    ground, _scores = match(4, teams=True)
    assert shoot(ground, 2, "edge")
    assert ground.player(seat=2).stun_until == 0
    home = ground.world.bases[0]
    ground.player(home.x, 104, UP if home.y > 104 else DOWN, stars=3)
    ground.run(200, FIRE)
    assert (ground.world.bases[0], set(ground.wall())) == (home, {"@"})


def test_a_team_wins_by_the_other_base_whose_wall_hardens_after_each_hit():
    ground, _scores = match(4, teams=True)
    theirs = ground.world.bases[1]
    ground.player(theirs.x, 104, UP if theirs.y > 104 else DOWN)
    ground.until("match_over", FIRE, limit=5000)
    first, second = ground.ticks_of("base_hit")
    assert first > TERMS.steel_ticks < second - first
    assert ground.world.winners() == [0, 2]


def test_a_power_up_is_announced_and_then_appears_there():
    ground, _scores = match()
    notice = ground.until("powerup_announce")
    assert ground.world.observe(1).next_powerup.kind == notice.kind
    prize = ground.until("powerup_appear")
    assert (prize.x, prize.y, prize.kind) == (104, 104, notice.kind)
    assert prize.tick - notice.tick == TERMS.prize_notice


def test_at_the_time_limit_the_leader_wins():
    ground, scores = match()
    scores.frags[1], ground.state.tick = 1, TERMS.time_limit - 5
    assert ground.until("match_over").tick == TERMS.time_limit
    assert ground.world.winners() == [1]


def test_in_sudden_death_the_next_kill_wins():
    ground, _scores = match()
    ground.state.tick = TERMS.time_limit - 5
    ground.until("sudden_death")
    shoot(ground, 1)
    assert ground.world.winners() == [0]


def test_a_match_ends_even_if_nobody_does_anything():
    ground, _scores = match(4)
    ground.state.tick = TERMS.time_limit - 5
    ground.until("match_over", IDLE, limit=TERMS.sudden_death + 5)
    assert ground.ticks_of("shell_explode")
    assert len(ground.world.winners()) == 1


@pytest.mark.parametrize("skill", Skill)
def test_bots_of_every_skill_fight_a_match_out(skill):
    run = Run(MODE, game("versus", players=2, kills=1).options, {0: skill, 1: skill})
    while run.world.status is Status.PLAYING and run.ticks < 3000:
        run.step()
    assert sorted(run.world.state.match.frags) == [0, 1]


def test_it_needs_two_players_and_only_it_takes_an_arena():
    with pytest.raises(UsageError, match="2 to 4 players"):
        game("versus", players=1)
    with pytest.raises(UsageError, match="--variant versus"):
        MODE.create(Options(players=2), OPEN)


def test_a_shell_costs_its_victim_a_kill():
    ground, scores = match()
    scores.frags[:], victim = [2, 2], ground.player()
    hazards.lob(ground.world.battle, (104, 200), (victim.x, victim.y))
    ground.until("player_explode")
    assert (scores.frags, scores.deaths) == ([1, 2], [1, 0])
