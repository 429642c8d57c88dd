from itertools import pairwise

import pytest

from shared.commands import DIRECTIONS, IDLE, Command
from shared.world import Status
from tanks.rules.state import Phase
from tests.tanks.proving_ground import DOWN, FIRE, LEFT, NEVER, RIGHT, UP, Ground, area

pytestmark = pytest.mark.needs("tanks/campaign")


@pytest.mark.parametrize("heading", DIRECTIONS)
@pytest.mark.parametrize(("stars", "speed"), [(0, 2), (1, 4), (3, 4)])
def test_a_bullet_starts_8_ahead_and_flies_at_its_speed(heading, stars, speed):
    ground = Ground()
    tank = ground.player(104, 104, heading, stars=stars)
    for distance, command in ((8, FIRE), (8 + speed, IDLE)):
        ground.run(1, command)
        [bullet] = ground.world.report()["bullets"]
        assert bullet["owner"] == tank.id
        assert (bullet["x"], bullet["y"]) == (
            104 + heading.dx * distance,
            104 + heading.dy * distance,
        )


@pytest.mark.parametrize(
    ("kind", "speed"), [("basic", 2), ("fast", 2), ("power", 4), ("armour", 2)]
)
def test_enemy_bullet_speeds(kind, speed):
    ground = Ground()
    ground.enemy(40, 200, kind=kind, order=FIRE)
    ground.run(11)
    assert [bullet.y for bullet in ground.world.bullets.values()] == [192 - 10 * speed]


@pytest.mark.parametrize(("stars", "shots"), [(0, [1]), (1, [1]), (2, [1, 9]), (3, [1, 9])])
def test_holding_fire_fills_the_slots_8_ticks_apart(stars, shots):
    ground = Ground()
    ground.player(stars=stars)
    ground.run(40, FIRE)
    assert ground.ticks_of("shot") == shots


def test_a_second_press_need_not_wait():
    ground = Ground()
    ground.player(stars=2)
    for command in (FIRE, IDLE, IDLE, FIRE):
        ground.run(1, command)
    assert ground.ticks_of("shot") == [1, 4]


@pytest.mark.parametrize("hit", ["steel", "brick", "edge", "armour_hit"])
def test_the_slot_frees_9_ticks_after_a_wall_or_a_tank(hit):
    ground = Ground(
        {"steel": area("@", 64, 64, 16, 8), "brick": area("#", 64, 64, 16, 8)}.get(hit, {})
    )
    if hit == "armour_hit":
        ground.enemy(72, 72, kind="armour")
    ground.run(120, FIRE)
    assert ground.ticks_of("shot")[1] == ground.ticks_of(hit)[0] + 9


def test_the_slot_frees_at_once_after_a_bullet_or_a_shield():
    ground = Ground()
    ground.player().shield_until = NEVER
    ground.enemy(72, 104, order=FIRE)
    ground.until("bullets_cancel", FIRE)
    ground.run(1, FIRE)
    assert [event.type for event in ground.world.events] == ["shot", "shot"]
    ground.until("shield_hit")
    ground.run(1)
    assert [event.type for event in ground.world.events] == ["shot"]
    assert ground.state.players[0].lives == 3


def test_holding_fire_point_blank_still_repeats_8_ticks_apart():
    ground = Ground()
    ground.player().shield_until = NEVER
    ground.enemy(72, 24, order=FIRE)
    ground.run(40)
    assert {later - earlier for earlier, later in pairwise(ground.ticks_of("shot"))} == {8}


@pytest.mark.parametrize("heading", DIRECTIONS)
@pytest.mark.parametrize(
    ("letter", "stars", "depth"), [("#", 0, 4), ("#", 2, 4), ("#", 3, 8), ("@", 2, 0), ("@", 3, 8)]
)
def test_a_blast_is_16_wide_and_4_deep_or_8_with_three_stars(heading, letter, stars, depth):
    ground = Ground(area(letter, 56, 56, 96, 96) | area(".", 80, 80, 48, 48))
    ground.player(104, 104, heading, stars=stars)
    before = ground.world.terrain
    ground.run(1, FIRE)
    ground.run(20)
    after = ground.world.terrain
    gone = {
        (x * 4 + 2, y * 4 + 2)
        for x in range(52)
        for y in range(52)
        if before.chip(x, y) != after.chip(x, y)
    }
    assert gone == {
        (
            104 + heading.dx * ahead + heading.dy * aside,
            104 + heading.dy * ahead + heading.dx * aside,
        )
        for ahead in range(26, 24 + depth, 4)
        for aside in (-6, -2, 2, 6)
    }
    assert {(event.x, event.y) for _, event in ground.events if event.type == "chip"} == gone


def test_two_shots_open_a_cell_of_brick_to_tanks():
    ground = Ground(area("#", 64, 16, 16, 8))
    ground.run(9, Command(UP, fire=True))
    assert (ground.letter(64, 16), ground.player().y) == ("3", 8)
    ground.run(9, Command(UP, fire=True))
    assert ground.letter(64, 16) == "."
    assert ground.player().y > 8


@pytest.mark.parametrize("letter", "~%-")
def test_bullets_cross_water_trees_and_ice(letter):
    ground = Ground(area(letter, 64, 64, 16, 16))
    ground.player(stars=3)
    assert ground.until("edge", FIRE).y == 208
    assert ground.letter(72, 72) == letter


@pytest.mark.parametrize(("aside", "hits"), [(-10, False), (-9, True), (9, True), (10, False)])
def test_a_bullet_hits_with_centres_under_10_apart(aside, hits):
    ground = Ground()
    ground.enemy(72 + aside, 104)
    ground.run(1, FIRE)
    ground.run(60)
    # It starts at y = 16 on tick 1, and is first under 10 away at y = 96.
    assert ground.ticks_of("explode") == ([41] if hits else [])


def test_the_last_chips_of_a_wall_still_protect_a_tank():
    ground = Ground()
    terrain = ground.world.terrain
    ground.arena.terrain = terrain.changed({terrain.cell(x, 64): 0b0011 for x in (64, 72)})
    ground.player(72, 11, stars=1)
    enemy = ground.enemy(72, 80)
    ground.until("brick", FIRE)
    assert enemy.phase is Phase.SOLID


@pytest.mark.parametrize(
    ("kind", "hits", "score"),
    [("basic", 1, 100), ("fast", 1, 200), ("power", 1, 300), ("armour", 4, 400)],
)
def test_hits_and_scores(kind, hits, score):
    ground = Ground()
    ground.enemy(72, 56, kind=kind)
    kill = ground.until("explode", FIRE)
    assert (kill.kind, kill.seat, kill.amount, ground.world.score) == (kind, 0, score, score)
    assert len(ground.ticks_of("shot")) == hits
    assert ground.state.players[0].kills == {kind: 1}


def test_enemy_bullets_pass_through_enemies_and_each_other():
    ground = Ground()
    ground.enemy(40, 104, RIGHT, order=FIRE)
    ground.enemy(160, 104, LEFT, order=FIRE)
    ground.until("edge")
    assert {event.type for _, event in ground.events} == {"shot", "edge"}


@pytest.mark.parametrize("heading", DIRECTIONS)
@pytest.mark.parametrize("stars", [0, 1])
@pytest.mark.parametrize("kind", ["basic", "power"])
@pytest.mark.parametrize("between", ["tanks", "bullets"])
def test_case_4_head_on_bullets_never_pass_through_each_other(heading, stars, kind, between):
    for gap in range(20, 41):
        apart = gap + (16 if between == "bullets" else 0)
        ground = Ground()
        ground.player(104, 104, heading, stars=stars)
        at = (104 + heading.dx * apart, 104 + heading.dy * apart)
        ground.enemy(*at, heading.turned(2), kind, order=FIRE)
        ground.run(1, FIRE)
        ground.orders.clear()
        ground.run(12)
        assert [event.type for _, event in ground.events] == ["shot", "shot", "bullets_cancel"], gap


@pytest.mark.parametrize(("aside", "cancel"), [(5, True), (-5, True), (6, False), (-6, False)])
def test_bullets_meet_under_6_apart(aside, cancel):
    ground = Ground()
    ground.enemy(72 + aside, 104, order=FIRE)
    ground.run(30, FIRE)
    assert bool(ground.ticks_of("bullets_cancel")) == cancel


def test_the_two_players_bullets_cancel_but_one_tanks_do_not():
    ground = Ground(players=2)
    ground.player(40, 104, RIGHT)
    ground.player(120, 104, LEFT, seat=1)
    ground.until("bullets_cancel", FIRE, FIRE)

    ground = Ground()
    ground.run(1, FIRE)
    ground.player(stars=2)
    ground.run(1)
    ground.run(1, FIRE)
    ground.run(20)
    slow, fast = ground.world.bullets.values()
    assert fast.y > slow.y


def test_friendly_fire_stuns_for_267_ticks_and_the_victim_can_fire():
    ground = Ground(players=2)
    victim = ground.player(72, 56, LEFT, seat=1)
    ground.until("stun", FIRE)
    ground.run(267, IDLE, Command(UP, fire=True))
    assert (victim.x, victim.y, victim.facing, victim.phase) == (72, 56, LEFT, Phase.SOLID)
    assert any(event.type == "shot" and event.seat == 1 for _, event in ground.events)
    ground.run(1, IDLE, Command(UP))
    assert victim.y == 57


def test_a_shield_prevents_the_stun():
    ground = Ground(players=2)
    victim = ground.player(72, 56, seat=1)
    victim.shield_until = NEVER
    ground.until("shield_hit", FIRE)
    assert not victim.stun_until


def test_case_9_each_seat_drives_its_own_tank_and_both_fire_on_one_tick():
    ground = Ground(players=2)
    ground.run(1, Command(UP, fire=True), Command(RIGHT, fire=True))
    assert [(tank.x, tank.y) for tank in ground.world.tanks.values()] == [(72, 9), (137, 8)]
    assert [bullet.seat for bullet in ground.world.bullets.values()] == [0, 1]


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
@pytest.mark.parametrize("shooter", ["player", "enemy"])
def test_one_bullet_destroys_the_base_but_on_easy_not_a_players(difficulty, shooter):
    ground = Ground(area(".", 96, 16, 16, 8), difficulty=difficulty)
    if shooter == "player":
        ground.player(104, 56, DOWN)
    else:
        ground.enemy(104, 56, order=FIRE)
    ground.run(30, FIRE)
    stands = (difficulty, shooter) == ("easy", "player")
    assert ground.world.report()["base"] is stands
    assert ground.world.status is (Status.PLAYING if stands else Status.LOST)


def test_a_heavy_bullet_that_breaks_the_wall_spares_the_base():
    ground = Ground()
    ground.player(104, 56, DOWN)
    ground.until("brick", FIRE)
    ground.player(stars=3)
    ground.until("brick", FIRE)
    assert ground.state.base_stands
    assert ground.letter(104, 8) == "B"
