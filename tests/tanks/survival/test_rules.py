from collections import Counter

import pytest

from shared.commands import IDLE, Command
from shared.storage.tables import Table
from shared.world import Difficulty, Options
from tanks.mode import MODE
from tanks.rules import arsenal, tuning
from tanks.rules.state import ENEMIES, Kind
from tanks.variants.survival import camp as camping
from tanks.variants.survival import waves
from tanks.variants.survival.tables import Upgrade
from tanks.variants.survival.tuning import TUNING
from tests.tanks.games import game
from tests.tanks.proving_ground import DOWN, FIRE, NEVER, UP, area, let_play
from tests.tanks.survival.games import camp, end_wave, late_survival, one_shot, take, upgraded


def test_waves_follow_the_seed_and_keep_growing_with_a_boss_in_every_fifth():
    run = [waves.wave(Options(7), number) for number in range(1, 31)]
    assert run == [waves.wave(Options(7), number) for number in range(1, 31)]
    assert run[8].roster != waves.wave(Options(8), 9).roster
    assert [n for n, wave in enumerate(run, 1) if wave.boss] == [5, 10, 15, 20, 25, 30]
    sizes = [len(wave.roster) for wave in run if not wave.boss]
    assert sizes == sorted(set(sizes))
    assert run[28].extra_hits > run[18].extra_hits > run[0].extra_hits
    assert len(waves.wave(Options(7, players=4), 1).roster) > sizes[0]
    delays = [waves.wave(Options(7, 1, difficulty), 9).spawn_delay for difficulty in Difficulty]
    assert delays == sorted(set(delays), reverse=True)


def test_late_enemies_are_tougher_and_faster_but_no_faster_than_a_fast_tank():
    world = late_survival(41)
    world.step([IDLE] * 4)
    *_earlier, enemy = (tank for tank in world.tanks.values() if tank.team == ENEMIES)
    assert (enemy.hits > 10, enemy.model.speed + enemy.boost) == (True, 60)


@pytest.mark.parametrize("wave", [5, 10, 15])
def test_each_boss_finds_room_on_the_field(wave):
    world = late_survival(wave)
    for _ in range(tuning.ENEMY_TWINKLE_TICKS + 1):
        world.step([IDLE] * 4)
    assert world.boss.phase == "solid"


def test_each_player_drives_onto_one_of_three_offers_and_then_the_next_wave_begins():
    ground = camp(players=2)
    end_wave(ground)
    offers = ground.world.observe(0).offers
    assert len({offer.upgrade for offer in offers}) == 3
    # A player who is still driving when the wave ends has time to leave a pad again.
    ground.player(offers[2].x, offers[2].y)
    ground.run(TUNING.camp.arming_ticks - 1)
    for offer in offers[:2]:
        ground.player(offer.x, offer.y)
        ground.run(1)
    assert ground.world.observe(0).offers == () != ground.world.observe(1).offers
    ground.player(offers[0].x, offers[0].y, seat=1)
    assert ground.until("wave", limit=TUNING.camp.breather_ticks + 2).amount == 2
    assert [player.upgrades for player in ground.state.players] == [{offers[0].upgrade: 1}] * 2


def test_a_player_who_never_chooses_holds_nobody_up_for_ever():
    ground = camp()
    end_wave(ground)
    ground.until("wave", limit=TUNING.camp.choosing_ticks)
    assert ground.state.players[0].upgrades == {}


@pytest.mark.parametrize("skill", ["novice", "casual", "expert"])
def test_every_bot_picks_an_upgrade(skill):
    ground = camp()
    end_wave(ground)
    let_play(ground, 240, skill=skill)
    assert len(ground.state.players[0].upgrades) == 1


@pytest.mark.parametrize(
    ("upgrades", "places"),
    [
        (["twin"], [(60, 120), (84, 120)]),
        (["rear"], [(72, 120), (72, 24)]),
        (["pierce"], [(72, 104), (72, 152)]),
        (["blast"], [(72, 120), (88, 120)]),
        (["ricochet"], [(152, 200)]),
        (["twin", "rear", "pierce"], [(60, 120), (60, 152), (84, 32)]),
    ],
    ids=lambda value: "+".join(value) if isinstance(value[0], str) else "",
)
def test_one_shot_destroys_what_it_could_not_without_the_upgrades(upgrades, places):
    for taken in (upgrades, upgrades[1:]):
        ground = upgraded(*taken)
        ground.player(72, 72, UP)
        enemies = [ground.enemy(*place) for place in places]
        assert all(one_shot(ground, *enemies)) == (taken == upgrades)


def test_rapid_fire_puts_one_more_bullet_in_the_air_for_each_level():
    ground = upgraded("rapid", "rapid")
    ground.run(36, FIRE)
    assert len(ground.world.bullets) == 3


def test_frost_holds_the_enemies_round_a_hit_for_a_time():
    ground = upgraded("frost")
    ground.enemy(72, 104)
    beside = ground.enemy(40, 128, order=Command(DOWN))
    ground.until("frost", FIRE)
    y = beside.y
    ground.run(TUNING.effects.frost_ticks)
    assert beside.y == y
    ground.run(10)
    assert beside.y < y


def test_a_turret_fires_with_its_players_upgrades_and_scores_for_them():
    ground = upgraded("pierce", "turret")
    [turret] = ground.world.battle.living(Kind.TURRET)
    ground.enemy(turret.x, 104)
    ground.enemy(turret.x, 152)
    ground.until("explode")
    ground.run(30)
    assert (len(ground.ticks_of("shot")), ground.state.players[0].score) == (1, 200)


def test_a_players_mines_harm_enemies_alone():
    ground = upgraded("mines")
    ground.player(40, 40)
    mine = ground.until("mine_laid", Command(UP))
    ground.run(arsenal.MINE_ARMING_TICKS + 5)
    ground.player(168, 40)
    ground.enemy(mine.x, mine.y + 24, order=Command(DOWN))
    assert ground.until("explode").seat == 0
    assert ground.state.players[0].lives == 4


def test_in_a_minefield_the_upgrade_still_lays_more_mines():
    counts = []
    for level in range(3):
        ground = camp(twist="mines")
        ground.state.players[0].upgrades = {Upgrade.MINES: level} if level else {}
        ground.player(24, 24)
        for heading in (UP, DOWN, UP):
            ground.run(200, Command(heading))
        counts.append(len(ground.state.mines))
    assert counts == [6, 9, 12]


@pytest.mark.parametrize("twist", ["crossfire", "ice"])
def test_a_rear_gun_is_not_offered_where_every_shot_already_goes_backward(twist):
    world, offered = game("survival", twist=twist), set()
    for world.state.waves.number in range(1, 25):
        world.state.waves.offers = []
        camping.end_wave(world.battle, world.state.waves)
        offered |= {pad.upgrade for pad in world.state.waves.offers}
    assert (Upgrade.REAR in offered) is (twist == "ice")


def test_a_waves_last_wanderer_makes_for_the_base_in_the_end():
    ground = camp()
    enemy = ground.enemy(24, 184)
    enemy.mind.brain, enemy.stun_until = "patrol", NEVER
    ground.state.spawned, ground.state.next_spawn = len(ground.state.roster), 0
    ground.run(TUNING.growth.stragglers - 1)
    assert enemy.mind.brain == "patrol"
    ground.run(1)
    assert enemy.mind.brain == "besieger"


def test_masons_mend_the_wall_and_the_base():
    ground = camp(area(".", 88, 16, 32, 8))
    ground.world.battle.reinforce_bases(1)
    end_wave(ground)
    take(ground, "wall")
    ground.run(1)
    assert (ground.wall(), ground.world.bases[0].hits) == ("@" * 8, 3)


def test_plating_takes_one_hit_in_every_wave():
    ground = upgraded("plating")
    ground.enemy(72, 56, order=FIRE)
    ground.until("player_explode")
    assert len(ground.ticks_of("plate_lost")) == 1


def test_an_engine_outlives_the_tank_and_a_spare_is_a_life():
    ground = upgraded("engine", "spare")
    ground.world.battle.destroy(ground.player())
    ground.until("spawn")
    ground.run(60, Command(UP))
    assert (ground.player().y, ground.state.players[0].lives) == (8 + 60, 4)


def test_a_boss_wave_brings_back_the_brick_and_a_fallen_partner():
    ground = camp(area("#", 16, 96, 16, 16), players=2)
    ground.arena.terrain = ground.world.terrain.changed({ground.world.terrain.cell(16, 96): 0})
    ground.state.waves.number, ground.state.players[1].lives = 5, 1
    ground.world.battle.destroy(ground.player(seat=1))
    end_wave(ground)
    assert (ground.letter(16, 96), ground.state.players[1].lives) == ("#", 1)


def test_a_later_wave_outranks_any_number_of_points():
    early, late = late_survival(3), late_survival(4)
    early.state.players[0].score = 10**7
    assert early.score < late.score
    assert MODE.score_text(late.options, late.score) == "Wave 4 (0)"


def test_a_turret_is_mended_before_each_wave():
    ground = upgraded("turret")
    [turret] = ground.world.battle.living(Kind.TURRET)
    turret.hits = 1
    end_wave(ground)
    take(ground, "engine")
    assert [t.hits for t in ground.world.battle.living(Kind.TURRET)] == [turret.full_hits]


def test_no_brick_is_rebuilt_on_top_of_a_tank():
    ground = camp(area("#", 16, 96, 32, 16))
    ground.arena.terrain = ground.world.terrain.changed(
        {cell: 0 for x in (24, 40) for cell in ground.world.terrain.under(x, 104)}
    )
    ground.player(24, 104)
    ground.state.waves.number = 5
    end_wave(ground)
    assert (ground.letter(24, 104), ground.letter(40, 104)) == (".", "#")


@pytest.mark.parametrize("field", range(1, 7))
def test_the_first_wave_hits_an_idle_players_base_or_tank_within_20_seconds(field):
    world = game("survival", field, players=1, difficulty="easy")
    while not {"base_hit", "player_explode"} & {event.type for event in world.events}:
        world.step([IDLE])
        assert world.tick < 20 * 60


def test_easy_is_gentler_from_the_first_wave():
    easy, normal, hard = (waves.wave(Options(7, 1, level), 1) for level in Difficulty)
    assert easy.field_limit < normal.field_limit < hard.field_limit
    assert easy.spawn_delay > normal.spawn_delay > hard.spawn_delay
    leaders = [waves.wave(Options(7, 1, Difficulty.HARD), number).leaders for number in (1, 2, 5)]
    assert (easy.leaders, leaders) == (1, [1, 2, 0])
    assert [game("survival", difficulty=level).bases[0].hits for level in Difficulty] == [5, 3, 3]


def test_a_fields_own_kind_comes_by_the_third_wave_and_twice_as_often():
    world = late_survival(3, field=5)
    assert "mortar" in world.state.roster[:2]
    late = Counter(
        kind for n in range(21, 60) for kind in waves.wave(Options(), n, "mortar").roster
    )
    assert late["mortar"] > 1.5 * late["thief"]


def test_a_hit_on_the_base_makes_it_safe_for_a_time_even_from_a_tank_in_the_gap():
    ground = camp(area(".", 96, 16, 16, 8))
    enemy = ground.enemy(104, 24, order=FIRE)
    first = ground.until("base_hit").tick
    ground.run(TUNING.camp.alarm_ticks // 2)
    enemy.still = 0  # or it would give up and drive off
    assert 0 <= ground.until("base_hit").tick - first - TUNING.camp.alarm_ticks < 20


def test_each_field_has_its_own_records_and_its_name_in_a_list():
    first, second = (Options(extras={"variant": "survival", "stage": n}) for n in (1, 2))
    assert Table.of(MODE, first).id != Table.of(MODE, second).id
    assert MODE.describe_setting(second) == "The Fords"


def test_a_bosss_escort_keeps_coming_until_it_falls():
    world = late_survival(5, players=1)
    for boss_lives in (True, False):
        world.state.spawned, world.state.on_field = len(world.state.roster), 0
        world.step([IDLE])
        assert (world.state.spawned == 0) is boss_lives
        if boss_lives:
            world.battle.destroy(world.boss)
