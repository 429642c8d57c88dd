from collections import Counter

import pytest

from shared.commands import IDLE, Command
from shared.errors import UsageError
from shared.run import Run
from shared.skill import Skill
from shared.world import Options, Status
from tanks.mode import MODE
from tanks.rules import routes
from tanks.stages import Stage
from tanks.stages.stage import BLANK_ROWS
from tanks.variants import VARIANTS
from tanks.variants.versus.referee import crowned
from tanks.variants.versus.state import TERMS, Feat
from tests.tanks.games import game
from tests.tanks.proving_ground import DOWN, FIRE, LEFT, UP, Ground

VERSUS = VARIANTS["versus"]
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
    ground.player(56, 104, seat=victim).plates = 0
    return ground.until(outcome, FIRE)


def deciders(ground):
    return [(e.x, e.y, e.seat) for _tick, e in ground.events if e.type == "decider"]


def level_at_the_end(players, *points):
    ground, scores = match(players)
    scores.frags[:], ground.state.tick = points, scores.ends - 1
    ground.until("sudden_death")
    return ground, scores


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


def test_the_first_to_the_number_of_points_wins():
    ground, scores = match(3, kills=2)
    shoot(ground, 1)
    assert ground.world.status is Status.PLAYING
    shoot(ground, 2)
    assert (scores.frags, scores.deaths) == ([2, 0, 0], [0, 1, 1])
    assert (ground.world.status, ground.world.winners()) == (Status.DONE, [0])
    assert deciders(ground) == [(56, 104, 0)]
    assert len(ground.ticks_of("match_point")) == 1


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
    for tank in ground.world.tanks.values():
        tank.shield_until = 5000  # against the shells for standing still
    ground.state.prize_spots = []
    ground.until("match_over", FIRE, limit=5000)
    first, second = ground.ticks_of("base_hit")
    assert first > TERMS.steel_ticks < second - first
    assert ground.world.winners() == [0, 2]
    assert deciders(ground) == [(theirs.x, theirs.y, 0)]


def test_a_power_up_is_announced_and_then_appears_there():
    ground, _scores = match()
    notice = ground.until("powerup_announce")
    assert ground.world.observe(1).next_powerup.kind == notice.kind
    prize = ground.until("powerup_appear")
    assert (prize.x, prize.y, prize.kind) == (104, 104, notice.kind)
    assert prize.tick - notice.tick == TERMS.prize_notice


def test_at_the_time_limit_the_leader_wins():
    ground, scores = match()
    scores.frags[1], ground.state.tick = 1, 104 * 60
    assert ground.until("match_over").tick == 105 * 60
    assert ground.world.winners() == [1]


@pytest.mark.parametrize("mover", [0, 1])
def test_in_sudden_death_whoever_is_hit_loses_even_with_no_points(mover):
    ground, _scores = level_at_the_end(2, 0, 0)
    ground.player(104, 24, seat=mover)
    ground.until("match_over", *[IDLE] * mover, Command(UP))
    assert (ground.world.winners(), deciders(ground)[0][2]) == ([mover], mover)


def test_sudden_death_is_between_the_leaders_and_goes_on_until_one_is_left():
    ground, scores = level_at_the_end(4, 3, 5, 5, 5)
    shoot(ground, 1)
    assert (ground.world.status, ground.state.contenders) == (Status.PLAYING, [2, 3])
    shoot(ground, 3)
    assert (ground.world.winners(), scores.frags) == ([2], [3, 5, 5, 5])


@pytest.mark.parametrize("battered", [0, 1])
def test_if_sudden_death_settles_nothing_whoever_was_hit_less_wins(battered):
    ground, scores = level_at_the_end(2, 0, 0)
    ground.state.players[battered].count(Feat.HIT)
    assert ground.until("match_over").tick == scores.ends
    assert ground.world.winners() == [1 - battered]


def test_a_match_ends_even_if_nobody_does_anything():
    ground, _scores = level_at_the_end(4, 0, 0, 0, 0)
    ground.until("match_over", IDLE, limit=TERMS.sudden_death)
    assert sorted(VERSUS.places(ground.world)) == [0, 1, 1, 1]


def test_places_go_by_points_and_then_by_fewer_hits():
    ground, scores = match(4)
    scores.frags[:] = [2, 4, 2, 2]
    ground.state.players[0].count(Feat.HIT)
    assert VERSUS.places(ground.world) == [3, 0, 1, 1]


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


def test_whoever_stands_still_is_warned_then_shelled_and_loses_a_point():
    ground, scores = match()
    scores.frags[:] = [2, 2]
    ground.player(56, 56, seat=1)
    while not scores.deaths[0] and ground.world.tick < 600:
        ground.run(1, FIRE, Command((UP, DOWN)[ground.world.tick // 80 % 2]))
    assert (scores.frags, scores.deaths) == ([1, 2], [1, 0])
    assert [event.seat for _tick, event in ground.events if event.type == "spotted"] == [0]
    assert ground.ticks_of("shell_fired")[0] - ground.ticks_of("spotted")[0] == 90
    assert VERSUS.feats(ground.world, 0) == {"camped": 2, "hit": 2}


def test_a_power_up_is_a_point_and_mends_the_plate():
    ground, scores = match()
    ground.player().plates = 0
    ground.give("star")
    assert (scores.frags, ground.player().plates) == ([1, 0], 1)


def test_a_grenade_shells_every_rival_for_its_taker_and_spares_them():
    ground, scores = match()
    ground.player(56, 104, UP)
    ground.player(72, 104, LEFT, seat=1).plates = 0
    ground.give("grenade")
    ground.until("frag")
    assert (scores.frags, ground.player().plates) == ([2, 0], 1)


def test_a_clock_stops_the_other_team_only():
    ground, _scores = match(4, teams=True)
    ground.give("clock")
    assert [ground.player(seat=seat).stun_until for seat in range(4)] == [0, 181, 0, 181]


@pytest.mark.parametrize(("lead", "worth"), [(1, 1), (2, 2)])
def test_a_clear_leader_is_worth_two(lead, worth):
    ground, scores = match(3)
    scores.frags[1] = lead
    shoot(ground, 1)
    assert (scores.frags[0], VERSUS.feats(ground.world, 0).get("crown", 0)) == (worth, worth - 1)


@pytest.mark.parametrize(("earned", "wearer"), [(0, None), (1, None), (2, 1)])
def test_a_head_start_earns_no_crown(earned, wearer):
    ground, scores = match(head_start=[0, 8])
    scores.frags[1] += earned
    assert crowned(ground.world.battle) == wearer


def test_the_feats_count_what_really_happened():
    ground, _scores = match(3)
    ground.player(56, 104, seat=1)
    ground.player(88, 104, LEFT, seat=2)
    ground.until("plate_lost", IDLE, IDLE, FIRE)
    ground.player(56, 72, UP)
    ground.until("frag", FIRE)
    ground.until("spawn")
    ground.player(56, 40, UP, seat=1)
    ground.until("frag", IDLE, FIRE)
    feats = [VERSUS.feats(ground.world, seat) for seat in range(3)]
    assert [(f.get("steal"), f.get("revenge")) for f in feats] == [
        (1, None),
        (None, 1),
        (None, None),
    ]
    assert {name for each in feats for name in each} <= set(VERSUS.awards)


def test_cup_rounds_go_through_every_arena():
    rounds = [game("versus", **VERSUS.cup_round(number)) for number in range(997, 1005)]
    assert len({world.stage.name for world in rounds}) == 8
    assert {world.state.match.ends for world in rounds} == {77 * 60}
