import pytest

from shared.commands import IDLE, Command
from shared.world import Options, Status
from tanks.mode import MODE
from tanks.rules.state import Phase
from tanks.stages import Stage, campaign_stage, stage_text
from tanks.stages.stage import BLANK_ROWS, paint
from tests.tanks.proving_ground import FIRE, NEVER, UP, Ground, area

pytestmark = pytest.mark.needs("tanks/campaign")


def arrivals(options, ticks):
    """(tick, event) for each twinkle and spawn, with the enemies kept from doing harm."""
    world = MODE.create(options)
    world._think = lambda _battle, tank: Command(tank.facing)
    found = [(0, event) for event in world.events]
    for _ in range(ticks):
        world.step([IDLE] * options.players)
        found += [(world.tick, event) for event in world.events]
    return found


def test_tanks_twinkle_at_their_points_and_then_turn_solid():
    events = [(t, e.type, e.kind, e.x, e.y) for t, e in arrivals(Options(players=2), 400)]
    first, second, third = campaign_stage(1).enemies[:3]
    assert events == [
        (0, "twinkle", "player1", 72, 8),
        (0, "twinkle", "player2", 136, 8),
        (0, "twinkle", first, 104, 200),
        (37, "spawn", "player1", 72, 8),
        (37, "spawn", "player2", 136, 8),
        (56, "spawn", first, 104, 200),
        (166, "twinkle", second, 200, 200),
        (222, "spawn", second, 200, 200),
        (332, "twinkle", third, 8, 200),
        (388, "spawn", third, 8, 200),
    ]


def test_sim_lists_only_solid_tanks_facing_their_way():
    world = MODE.create(Options())
    assert (world.report()["tanks"], world.report()["enemies_left"]) == ([], 20)
    for _ in range(56):
        world.step([IDLE])
    assert world.report()["tanks"] == [
        {"id": 1, "kind": "player1", "x": 72, "y": 8, "facing": "up"},
        {"id": 2, "kind": "basic", "x": 104, "y": 200, "facing": "down"},
    ]


@pytest.mark.parametrize(
    ("extras", "players", "delay"),
    [
        ({}, 1, 186),
        ({"stage": 35}, 1, 50),
        ({"stage": 35}, 2, 30),
        ({"stage": 9, "stage_text": stage_text(Stage())}, 1, 186),
    ],
)
def test_spawn_delay(extras, players, delay):
    events = arrivals(Options(players=players, extras=extras), delay)
    assert [t for t, e in events if e.type == "twinkle" and e.seat is None] == [0, delay]


@pytest.mark.parametrize(("players", "limit"), [(1, 4), (2, 6)])
def test_enemies_on_the_field_are_limited_and_come_in_order(players, limit):
    stage = Stage(enemies=("armour", "fast", "power", "basic") * 5)
    events = arrivals(Options(players=players, extras={"stage_text": stage_text(stage)}), 1400)
    kinds = tuple(e.kind for _, e in events if e.type == "twinkle" and e.seat is None)
    assert kinds == stage.enemies[:limit]


def test_the_4th_11th_and_18th_enemies_carry_power_ups():
    world = MODE.create(Options())
    world.state.field_limit, world.state.spawn_delay, world.state.next_spawn = 20, 0, 0
    world.step([IDLE])
    enemies = [tank for tank in world.tanks.values() if tank.seat is None]
    assert [n for n, tank in enumerate(enemies, 1) if tank.carrier] == [4, 11, 18]


def test_terrain_under_spawn_points_is_cleared_and_part_broken_brick_is_kept():
    rows = paint(BLANK_ROWS, area("@", 0, 184, 208, 24) | area("#", 56, 0, 32, 16))
    terrain = MODE.create(Options(), Stage(rows=rows, chips=(((7, 24), 0b0101),))).terrain
    assert terrain.rows()[:3] == ["..@@@@@@@@@@..@@@@@@@@@@.."] * 2 + ["@" * 26]
    assert terrain.rows()[24][7:14] == "5..#.BB"


def test_an_enemy_twinkles_harmlessly_until_its_spot_is_free():
    ground = Ground()
    ground.player(104, 192)
    ground.state.next_spawn = 0
    enemy = ground.world.tanks[ground.until("twinkle").id]
    ground.run(150, FIRE)
    assert enemy.phase is Phase.TWINKLING
    ground.player(104, 184)
    ground.run(1)
    assert enemy.phase is Phase.SOLID


def test_a_player_explodes_for_32_twinkles_for_37_and_is_shielded_for_180():
    ground = Ground()
    ground.player(stars=3)
    ground.enemy(72, 24, order=FIRE)
    ground.until("spawn")
    assert (ground.state.players[0].lives, ground.state.players[0].stars) == (2, 0)
    assert [ground.ticks_of(type) for type in ("player_explode", "twinkle", "spawn")] == [
        [1],
        [33],
        [70],
    ]
    assert ground.world.ticks_left(ground.player().shield_until) == 180


@pytest.mark.parametrize(("late", "lives"), [(0, 3), (1, 2)])
def test_a_shield_holds_to_its_last_tick(late, lives):
    ground = Ground()
    ground.player().shield_until = 20
    ground.run(19 + late)
    ground.enemy(72, 24, order=FIRE)
    ground.run(1)
    assert ground.state.players[0].lives == lives


def test_an_enemy_explodes_for_48_ticks_and_is_not_solid():
    ground = Ground()
    enemy = ground.enemy(72, 24)
    ground.until("explode", FIRE)
    ground.run(47, Command(UP))
    assert enemy.id in ground.world.tanks
    assert ground.player().y > enemy.y
    ground.run(1)
    assert enemy.id not in ground.world.tanks


def test_case_7_a_player_whose_spot_is_taken_gets_the_nearest_free_one():
    ground = Ground()
    ground.player(72, 56)
    ground.enemy(72, 72, order=FIRE)
    ground.enemy(72, 8)
    ground.enemy(56, 8)
    spawn = ground.until("spawn")
    assert (ground.world.tick, spawn.x, spawn.y) == (70, 72, 24)


def test_case_7_the_nearest_spot_is_never_a_sealed_one():
    # The spawn is at the foot of a steel shaft; beside it, nearer than the shaft's top, is a cell.
    shaft = area("@", 32, 0, 56, 64) | area(".", 64, 0, 16, 64) | area(".", 40, 0, 16, 16)
    ground = Ground(shaft)
    ground.player(72, 104)
    ground.enemy(72, 120, order=FIRE)
    ground.enemy(72, 8)
    ground.enemy(72, 24)
    spawn = ground.until("spawn")
    assert (spawn.x, spawn.y) == (72, 40)


def test_the_game_is_lost_when_nobody_has_a_life_left():
    ground = Ground(players=2)
    for player in ground.state.players:
        player.lives = 1
    ground.enemy(72, 24, order=FIRE)
    ground.run(200)
    assert (ground.world.status, ground.state.players[0].tank) == (Status.PLAYING, None)
    ground.enemy(136, 24, order=FIRE)
    assert ground.until("lost").kind == "lives"
    assert len(ground.ticks_of("player_explode")) == 2


def test_one_more_life_at_20000_and_only_then():
    ground = Ground()
    player = ground.state.players[0]
    for score, lives in [(19_000, 3), (19_500, 4), (20_000, 4), (39_900, 4)]:
        player.score = score
        ground.give("star")
        assert player.lives == lives


def last_enemies(*places, players=1):
    ground = Ground(players=players)
    ground.state.spawned = 20
    for x, y in places:
        ground.enemy(x, y)
    return ground


def assert_won_once(ground, last_kill):
    ground.run(400)
    assert ground.ticks_of("cleared") == [last_kill + 48]
    assert ground.ticks_of("won") == [last_kill + 48 + 128] == [ground.world.tick]
    assert (ground.world.status, ground.world.enemies_left) == (Status.WON, 0)


def test_case_2_the_last_kill_by_bullet():
    ground = last_enemies((72, 56))
    ground.until("explode", FIRE)
    assert_won_once(ground, ground.world.tick)
    assert ground.world.score == 100  # alone, there is nobody to beat for the bonus


def test_case_2_the_last_kill_by_grenade():
    ground = last_enemies((72, 56), (40, 56))
    ground.give("grenade")
    assert_won_once(ground, 1)


def test_case_2_a_double_kill():
    ground = last_enemies((72, 56), (136, 56), players=2)
    ground.until("explode", FIRE, FIRE)
    assert_won_once(ground, ground.world.tick)
    assert [player.score for player in ground.state.players] == [100, 100]


def test_case_2_two_bullets_in_the_last_enemy_count_once():
    ground = last_enemies((104, 104), players=2)
    ground.player(104, 56)
    ground.player(56, 104, UP.turned(1), seat=1)
    ground.until("explode", FIRE, FIRE)
    assert_won_once(ground, ground.world.tick)
    assert [(p.score, p.bonus) for p in ground.state.players] == [(1100, 1000), (0, 0)]


def test_case_2_a_twinkling_enemy_outlives_the_grenade_and_keeps_the_stage_going():
    ground = last_enemies((72, 56))
    ground.state.spawned, ground.state.next_spawn = 19, 0
    ground.until("twinkle")
    ground.give("grenade")
    ground.run(250)
    assert (ground.world.status, ground.world.enemies_left) == (Status.PLAYING, 1)
    ground.give("grenade")
    assert_won_once(ground, ground.world.tick)


def test_the_base_can_still_fall_after_the_last_enemy():
    ground = last_enemies()
    ground.until("cleared")
    assert ground.until("lost", Command(UP.turned(1), fire=True), limit=127).kind == "base"
    assert not ground.ticks_of("won")


def test_a_finished_world_stands_still():
    ground = last_enemies()
    ground.until("won")
    before = ground.world.hash()
    ground.run(5, Command(UP, fire=True))
    assert (ground.world.hash(), ground.world.events) == (before, [])


@pytest.mark.parametrize("stage", [2, Stage(name="Mine")])
def test_case_3_only_lives_stars_and_score_reach_the_next_stage(stage):
    ground = last_enemies((40, 104))
    for prize in ("star", "tank", "grenade", "helmet", "clock", "shovel"):
        ground.give(prize)
    ground.player().stun_until = NEVER
    ground.until("won", Command(UP, fire=True))

    following = MODE.create(ground.world.next_options(stage))
    extras = {key: value for key, value in following.options.extras.items() if key != "carry"}
    fresh = MODE.create(Options(extras=extras)).snapshot()
    fresh["state"]["players"][0] |= {"lives": 4, "stars": 1, "score": 3000}
    fresh["options"]["extras"] = following.options.extras
    assert following.snapshot() == fresh
    assert following.stage == (campaign_stage(2) if stage == 2 else stage)
