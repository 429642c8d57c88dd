"""Offers, evolutions, supplies and starting tanks."""

import random
from pathlib import Path

import pytest

from shared.cli.main import main
from shared.commands import IDLE, Command
from shared.errors import UsageError
from shared.plain import BadDataError
from shared.run import Run
from shared.storage.challenge import challenge_code, read_code
from shared.world import Options
from tanks.mode import MODE
from tanks.rules.gunnery import CROWDED_AIR
from tanks.rules.state import Kind
from tanks.variants.survival import camp as camping
from tanks.variants.survival.offers import TASTE, can_take, deal
from tanks.variants.survival.state import Pad
from tanks.variants.survival.tables import EVOLUTIONS, EVOLVES_INTO, SUPPLIES, UPGRADES, Upgrade
from tanks.variants.survival.tuning import TUNING
from tests.tanks.games import game, through_json
from tests.tanks.proving_ground import DOWN, FIRE, NEVER, UP, area
from tests.tanks.survival.games import camp, end_wave, late_survival, one_shot, take


def built(*names):
    """A player in the middle of the field, with only these."""
    ground = camp()
    ground.state.players[0].upgrades = dict.fromkeys(map(Upgrade, names), 1)
    ground.player(104, 104, UP)
    return ground


@pytest.mark.parametrize("players", [1, 4])
def test_there_are_always_three_offers_and_long_runs_end_with_different_builds(players):
    ends = set()
    for seed in range(6):
        builds, dice = [{} for _seat in range(players)], random.Random(seed)
        for wave in range(1, 70):
            offers = deal(seed, wave, builds)
            assert len(set(offers)) == 3
            assert all(any(can_take(build, name) for build in builds) for name in offers)
            for build in builds:
                name = dice.choice([n for n in offers if can_take(build, n)] or SUPPLIES)
                build |= {name: build.get(name, 0) + 1} if name not in SUPPLIES else {}
        assert sum(UPGRADES[name].slot for name in builds[0]) == TUNING.effects.slots
        ends.add(frozenset(builds[0]))
    assert len(ends) > 4


@pytest.mark.parametrize("name", EVOLUTIONS)
def test_an_evolution_is_offered_as_soon_as_both_its_upgrades_are_at_their_top(name):
    one, other = UPGRADES[name].needs
    build = {part: UPGRADES[part].levels for part in (one, other)}
    short = {
        part: level - (part is other) for part, level in build.items() if level - (part is other)
    }
    for wave in range(12):
        assert name in deal(1, wave, [{}, build])
        assert name not in deal(1, wave, [short])
        assert name in map(EVOLVES_INTO.get, deal(1, wave, [short]))


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("arc", [(104, 136), (136, 160)]),
        ("compass", [(104, 152), (152, 104), (104, 56), (56, 104)]),
        ("railgun", [(104, y) for y in (128, 144, 160, 176, 192)]),
    ],
)
def test_one_shot_of_a_new_gun_destroys_what_an_ordinary_one_could_not(name, places):
    for names in ([name], []):
        ground = built(*names)
        assert all(one_shot(ground, *(ground.enemy(*at) for at in places))) == bool(names)


def test_a_railgun_hits_twice():
    ground = built("railgun")
    armour = ground.enemy(104, 152, kind="armour")
    one_shot(ground)
    assert armour.hits == 2


def test_a_blizzard_freezes_near_enemies_and_not_far_ones():
    ground = built("blizzard")
    near, far = ground.enemy(56, 136), ground.enemy(184, 184)
    assert ground.until("blizzard").tick == TUNING.effects.blizzard_ticks
    assert (near.stun_until > ground.world.tick, far.stun_until) == (True, 0)


def test_a_beacon_burns_the_nearest_enemy_within_its_reach():
    ground = built("beacon")
    far, near, nearer = (
        ground.enemy(24, 104),
        ground.enemy(64, 56),
        ground.enemy(136, 40, kind="armour"),
    )
    ground.until("beacon")
    assert (near.hits, nearer.hits) == (1, 2)
    ground.run(5 * TUNING.effects.beacon_ticks)
    assert (far.hits, near.hits, nearer.hits, ground.world.score % 10**6) == (1, 0, 0, 500)


def test_blades_wreck_an_enemy_on_any_side_and_stop_some_bullets():
    ground = built("blades")
    beside = [ground.enemy(104 + dx, 104 + dy) for dx, dy in ((24, 0), (-24, 0), (0, -24))]
    ground.run(30)
    assert [enemy.hits for enemy in beside] == [0, 0, 0]
    ground.player().shield_until = NEVER
    ground.enemy(104, 184, DOWN, order=FIRE)
    ground.run(600)
    assert 0 < len(ground.ticks_of("shield_hit")) < len(ground.ticks_of("shot")) - 1


def test_the_fullest_sky_can_still_be_stored():
    world, most = late_survival(14), 0
    for player in world.state.players:
        player.upgrades = {name: row.levels for name, row in UPGRADES.items() if row.levels}
        player.stars = 2
    for _ in range(240):
        world.step([FIRE] * 4)
        most = max(most, len(world.bullets))
    assert CROWDED_AIR < most < 200
    assert through_json(world).hash() == world.hash()


def test_supplies_work_at_once_and_are_not_held():
    ground = camp(area("#", 16, 96, 16, 16))
    ground.arena.terrain = ground.world.terrain.changed({ground.world.terrain.cell(16, 96): 0})
    ground.world.battle.reinforce_bases(1)
    for name in SUPPLIES:
        end_wave(ground)
        take(ground, name)
    player = ground.state.players[0]
    assert (ground.world.bases[0].hits, ground.letter(16, 96)) == (3, "#")
    assert (player.stars, player.score, player.upgrades) == (2, TUNING.effects.bounty, {})


def test_a_player_who_can_use_no_offer_gets_the_bounty():
    ground = camp()
    end_wave(ground)
    ground.state.players[0].upgrades = {Upgrade.TWIN: 1}
    ground.state.waves.offers = [Pad(Upgrade.TWIN, 24, 104)]
    assert ground.until("upgrade").kind == "bounty"


def test_each_starting_tank_has_its_strength_and_its_cost():
    ground = camp(players=4, tank=",scout,bulldog,engineer")
    tanks = [ground.player(24 + 48 * seat, 104, seat=seat) for seat in range(4)]
    ground.run(60, *[Command(UP)] * 4)
    players = ground.state.players
    assert [tank.y - 104 for tank in tanks] == [45, 60, 34, 45]
    assert [(p.lives, p.stars) for p in players] == [(4, 1), (3, 1), (4, 0), (4, 0)]
    assert [tank.plates for tank in tanks] == [0, 0, 1, 0]
    assert [turret.patron for turret in ground.world.battle.living(Kind.TURRET)] == [3]
    for seat in (0, 3):
        ground.give("pistol", seat)
    assert (players[0].stars, players[3].stars) == (3, 0)


def test_a_tank_travels_in_a_code_and_one_that_does_not_exist_is_refused(capsys):
    options = Options(5, 2, extras={"variant": "survival", "stage": 4, "tank": "scout,bulldog"})
    assert read_code(challenge_code(MODE, options), [MODE])[:2] == (MODE, options)
    with pytest.raises(UsageError, match=r"no tank 'tiger'.*scout"):
        game("survival", tank="tiger")
    forged = game("survival").snapshot()
    forged["options"]["extras"]["tank"] = "tiger"
    with pytest.raises(BadDataError):
        MODE.restore(forged)
    assert main(["sim", "tanks", "--variant", "survival", "--tank", "Scout", "--ticks", "1"]) == 0
    assert '"engine"' in capsys.readouterr().out
    assert main(["sim", "tanks", "--tank", "scout"]) == 2


def test_the_bots_taste_is_as_the_manual_freezes_it():
    page = (Path(__file__).parents[3] / "docs" / "bots.md").read_text("utf-8")
    assert list(TASTE[: len(EVOLUTIONS)]) == EVOLUTIONS
    assert f"Any evolution, then {', '.join(TASTE[len(EVOLUTIONS) :])} |" in page


@pytest.mark.parametrize("field", range(1, 7))
def test_three_offers_find_room_on_every_field_even_with_tanks_where_they_would_stand(field):
    world = late_survival(4, field=field)
    for _ in range(40):
        world.step([IDLE] * 4)
    for _twice in range(2):
        world.state.waves.offers = []
        camping.end_wave(world.battle, world.state.waves)
        spots = world.variant.pads(world.battle)
        assert len(set(spots)) == 3
        for tank, spot in zip(world.battle.solid_players(), spots, strict=False):
            tank.x, tank.y = spot


def test_a_rewind_takes_back_a_choice_and_the_same_offers_stand_again():
    run = Run(MODE, Options(3, 2, extras={"variant": "survival", "tank": "scout"}), bots=[0, 1])
    run.practice = True
    while not run.world.state.waves.offers:
        run.step()
    dealt, before = run.ticks, run.world.hash()
    while len(run.world.state.waves.choosing) == 2:
        run.step()
    assert run.rewind(run.ticks - dealt)
    assert run.world.hash() == before
