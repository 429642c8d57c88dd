"""Frontier's goals and stages, and the tally and medals of both campaigns."""

from itertools import pairwise

import pytest

from shared.commands import IDLE
from shared.skill import Skill
from shared.world import TICK_RATE, Options, Status
from tanks.mode import MODE
from tanks.rules import invariants, powerups, tuning
from tanks.rules.arena import square
from tanks.rules.state import Kind, PowerUp, Prize
from tanks.rules.tally import Medal
from tanks.stages import Stage
from tanks.stages.stage import BLANK_ROWS
from tanks.variants import VARIANTS
from tests.tanks.games import experts, game
from tests.tanks.proving_ground import FIRE, Ground, area, let_play

FRONTIER = VARIANTS["frontier"]
BOSSES = {"juggernaut": 5, "leviathan": 10, "citadel": 15}
STAGES = [FRONTIER.stage(number) for number in range(1, 16)]
ESCORT = Stage(goal="escort", route=((4, 24), (4, 18), (8, 18)), bases=(), rows=BLANK_ROWS)
FACTORIES = Stage(goal="factories", factories=((0, 0), (22, 0)), enemy_points=((1, 4), (23, 4)))


def on(stage, *terrain):
    return Ground(*terrain, stage=stage, variant="frontier")


def wreck(ground, tank):
    ground.world.battle.destroy(tank, by=0)


def test_each_stage_brings_what_the_one_before_lacked_and_a_boss_ends_each_chapter():
    def ideas(stage):
        return {stage.goal, stage.boss, stage.bases, *stage.enemies, *stage.prizes}

    assert all(ideas(later) - ideas(earlier) for earlier, later in pairwise(STAGES))
    assert [n for n, stage in enumerate(STAGES, 1) if stage.boss] == [5, 10, 15]


def test_the_truck_waits_for_its_escort_and_ploughs_through_brick_to_its_exit():
    ground = on(ESCORT, area("#", 32, 24, 16, 8))
    [truck] = ground.world.battle.living(Kind.TRUCK)
    ground.player(168, 8)
    ground.run(60)
    assert (truck.x, truck.y, ground.world.progress()) == (40, 8, (0, 80))
    ground.player(72, 24)
    ground.until("truck_arrived")
    assert (truck.x, truck.y, ground.world.progress()) == (72, 56, (80, 80))
    ground.until("won")


def test_the_truck_drives_round_a_player_who_parks_in_its_way():
    ground = on(ESCORT)
    ground.player(40, 32)
    ground.until("truck_arrived")


def test_enemy_fire_wears_the_truck_down_and_loses_the_stage():
    ground = on(ESCORT)
    [truck] = ground.world.battle.living(Kind.TRUCK)
    ground.player(168, 8)
    ground.enemy(40, 48, order=FIRE)
    assert ground.until("lost").kind == "truck"
    assert len(ground.ticks_of("armour_hit")) == truck.full_hits - 1


@pytest.mark.parametrize("skill", Skill)
def test_every_bot_escorts_the_truck(skill):
    ground = on(ESCORT)
    ground.player(136, 8)
    let_play(ground, 600, skill=skill)
    assert ground.ticks_of("truck_arrived")


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_factory_takes_eight_hits_for_each_player(players):
    world = MODE.create(Options(players=players, extras={"variant": "frontier", "stage": 7}))
    assert [tank.hits for tank in world.battle.living(Kind.FACTORY)] == [8 * players] * 2


def test_a_fallen_factory_makes_no_more_enemies_and_the_last_routs_the_rest():
    ground = on(FACTORIES)
    left, right = ground.world.battle.living(Kind.FACTORY)
    wreck(ground, left)
    ground.state.next_spawn = 0
    ground.run(400)
    assert {event.x for _, event in ground.events if event.type == "twinkle"} == {192}
    assert ground.world.progress() == (1, 2)
    wreck(ground, right)
    ground.until("won", limit=tuning.VICTORY_LAP_TICKS + 1)
    assert (ground.world.enemies_left, ground.world.score) == (0, 2000)


def test_no_power_up_lands_under_a_factory():
    ground = on(FACTORIES)
    for _ in range(200):
        powerups.drop(ground.world.battle)
        prize = ground.state.powerup
        assert not ground.arena.tanks_in(square(prize.x, prize.y, 2))


def test_holding_out_is_won_by_the_clock():
    ground = on(Stage(goal="hold", seconds=10))
    ground.enemy(24, 184)
    assert ground.until("cleared").tick == 600


@pytest.mark.parametrize("x", [56, 152])
def test_either_of_two_bases_loses_the_stage_after_its_last_hit(x):
    ground = on(Stage(bases=((6, 12), (18, 12)), rows=BLANK_ROWS))
    ground.enemy(x, 152, order=FIRE)
    assert ground.until("lost").kind == "base"
    assert len(ground.ticks_of("base_hit")) == FRONTIER.tuning.normal.base_hits - 1
    assert [base.x for base in ground.world.bases if not base.hits] == [x]


def test_brains_are_mixed_within_a_stage_and_sharpen_through_the_campaign():
    def brains(stage, difficulty):
        battle = game("frontier", stage, 1, difficulty).battle
        return [FRONTIER.brain(battle) for _enemy in range(300)]

    early, late = brains(1, "hard"), brains(14, "hard")
    assert set(late) == {"patrol", "classic", "hunter"}
    assert early.count("hunter") < late.count("hunter")
    assert "hunter" not in brains(14, "easy")


def test_a_won_stage_leads_to_the_next_with_what_was_earned_and_the_last_to_none():
    for stage, following in ((5, 6), (15, None)):
        world = game("frontier", stage, players=1)
        world.state.players[0].stars, world.status = 4, Status.WON
        options = MODE.next_options(world)
        assert (options and options.extras["stage"]) == following
        assert not options or MODE.create(options).state.players[0].stars == 4
    assert MODE.describe_reached(Options(extras={"variant": "frontier"}), 7) == "Stage 7"


def cleared(ground):
    ground.state.spawned = len(ground.state.roster)
    ground.until("won")
    return ground.world


def test_the_tally_adds_up_to_the_score():
    ground = Ground(players=2, carry=[{"score": 1200}])
    wreck(ground, ground.enemy(24, 184, kind="armour"))
    ground.give("helmet")
    ground.give("star")
    tally = cleared(ground).tally(0)
    assert tally == (1200, {"armour": 1}, 2, 1000)
    assert tally.score == ground.state.players[0].score == 1200 + 400 + 1000 + 1000


def test_each_medal_can_be_missed():
    assert Ground().world.medals() == ()
    assert cleared(Ground()).medals() == tuple(Medal)
    slow = Ground()
    slow.state.tick = slow.world.par_ticks
    assert cleared(slow).medals() == (Medal.CLEARED, Medal.UNHURT)
    hurt = Ground()
    hurt.give("tank")  # a life that is won does not make up for one that is lost
    hurt.world.battle.destroy(hurt.player())
    assert cleared(hurt).medals() == (Medal.CLEARED, Medal.SWIFT)
    escort = on(ESCORT)
    escort.player(72, 24)
    escort.until("won")
    assert escort.world.medals() == tuple(Medal)


@pytest.mark.parametrize("name", BOSSES)
def test_the_bot_wins_through_three_phases_with_a_warning_before_every_attack(name):
    world, events = game("frontier", BOSSES[name], players=1, difficulty="easy"), []
    for turn in experts(world):
        world.step(turn)
        events += [event for event in world.events if event.type.startswith("boss_")]
        if world.status is not Status.PLAYING or world.tick > 9000:
            break
    invariants.check(world)
    assert world.status is Status.WON
    assert [event.amount for event in events if event.type == "boss_phase"] == [2, 3]
    warnings, attacks = ([e for e in events if e.type == t] for t in ("boss_warn", "boss_attack"))
    assert len(attacks) > 1
    for warning, attack in zip(warnings, attacks, strict=False):
        assert warning.kind == attack.kind
        assert attack.tick - warning.tick > TICK_RATE


def test_a_boss_the_truck_and_the_base_follow_the_difficulty():
    levels = ("easy", "normal", "hard")
    assert [game("frontier", 15, 1, level).boss.hits for level in levels] == [36, 41, 46]
    escorts = [Ground(stage=ESCORT, variant="frontier", difficulty=level) for level in levels]
    assert [g.world.battle.living(Kind.TRUCK)[0].hits for g in escorts] == [12, 10, 8]
    assert [game("frontier", 1, 1, level).bases[0].hits for level in levels] == [5, 3, 2]


def test_the_pace_rises_through_the_campaign_and_with_a_partner():
    first, late, pair = (game("frontier", *at, "normal") for at in ((1, 1), (14, 1), (1, 2)))
    paces = [(world.state.field_limit, world.state.spawn_delay) for world in (first, late, pair)]
    assert paces == [(3, 210), (4, 173), (5, 190)]
    early, later = (
        [FRONTIER.brain(w.battle) for _ in range(300)].count("patrol") for w in (first, late)
    )
    assert early > 150 > 120 > later


def test_the_map_opens_only_as_far_as_the_first_stage_not_cleared():
    assert [FRONTIER.furthest_open(s) for s in ([0, 0], [2, 0, 1, 0], [1] * 15)] == [1, 2, 15]


def test_a_boss_has_a_thin_escort_and_more_hits_for_each_partner():
    alone, pair = (game("frontier", 15, players, "easy") for players in (1, 2))
    assert (alone.state.field_limit, alone.state.spawn_delay) == (2, 600)
    pair.boss.hits -= 4
    assert pair.progress() == (4, 54)


def test_a_factory_stands_from_the_first_tick_without_twinkling():
    world = game("frontier", 7, 1)
    assert "factory" not in [event.kind for event in world.events]
    assert {tank.phase for tank in world.battle.living(Kind.FACTORY)} == {"solid"}


def test_no_enemy_comes_once_the_goal_is_met():
    ground = on(Stage(goal="hold", seconds=10))
    ground.until("cleared")
    ground.state.next_spawn = 0
    ground.until("won")
    assert ground.ticks_of("twinkle") == []


@pytest.mark.parametrize(("stage", "stars"), [(2, 2), (5, 2), (6, 3), (11, 4)])
def test_each_chapter_allows_one_more_star(stage, stars):
    world = game("frontier", stage, players=1, carry=[{"stars": 2}])
    for _ in range(tuning.PLAYER_TWINKLE_TICKS + 3):
        for tank in world.battle.solid_players():
            world.state.powerup = PowerUp(Prize.STAR, tank.x, tank.y)
        world.step([IDLE])
    assert world.state.players[0].stars == stars


def test_the_first_boss_is_tougher_than_its_kind():
    assert game("frontier", 5, 1, "normal").boss.hits == 60
