import pytest

from shared.commands import IDLE
from shared.errors import BumpcadeError
from shared.world import Options, Status
from tanks.mode import MODE
from tanks.rules import routes
from tanks.rules.state import PLAYER_KINDS
from tanks.variants import VARIANTS
from tests.tanks.games import game
from tests.tanks.proving_ground import FIRE, Ground

pytestmark = pytest.mark.needs("tanks/campaign")


@pytest.mark.parametrize("variant", [name for name in VARIANTS if not VARIANTS[name].competitive])
def test_on_every_stage_four_start_apart_on_clear_ground_that_joins_up(variant):
    for stage in range(1, VARIANTS[variant].stages + 1):
        world = game(variant, stage)
        terrain, spots = world.terrain, world.state.player_spots
        cells = [cell for spot in spots for cell in terrain.under(*spot)]
        assert len(set(cells)) == 16, stage
        assert not any(terrain.stops_tank(x - 8, y - 8) for x, y in spots), stage
        joined = routes.reachable(terrain, spots[:2], digging=True)
        assert all(joined >> routes.node_at(terrain, *spot) & 1 for spot in spots), stage
        assert [t.kind for t in world.tanks.values() if t.seat is not None] == list(PLAYER_KINDS)


def test_three_and_four_players_meet_more_enemies_and_one_or_two_the_usual():
    states = [game("campaign", players=players).state for players in (1, 2, 3, 4)]
    assert [(len(s.roster), s.field_limit) for s in states] == [(20, 4), (20, 6), (26, 7), (32, 8)]
    assert [len(state.player_spots) for state in states] == [2, 2, 3, 4]


def knocked_out(lives, **extras):
    ground = Ground(players=3, **extras)
    for player, count in zip(ground.state.players, lives, strict=True):
        player.lives = count
    ground.world.battle.destroy(ground.player())
    ground.run(40)
    return ground


def lives(ground):
    return [player.lives for player in ground.state.players]


def test_fire_borrows_a_life_from_the_partner_who_has_most():
    ground = knocked_out([1, 2, 4], borrow_lives=True)
    assert ground.world.seat_results()[0].status is Status.LOST
    borrowed = ground.until("life_borrowed", FIRE)
    ground.run(60, FIRE)
    assert (borrowed.seat, borrowed.amount, lives(ground)) == (0, 2, [1, 2, 3])
    assert ground.world.observe(0).me


@pytest.mark.parametrize(
    ("partners", "extras", "command"),
    [(1, {"borrow_lives": True}, FIRE), (3, {}, FIRE), (3, {"borrow_lives": True}, IDLE)],
    ids=["a last life", "the switch is off by default", "unasked"],
)
def test_no_life_is_lent(partners, extras, command):
    ground = knocked_out([1, partners, partners], **extras)
    ground.run(10, command)
    assert lives(ground) == [0, partners, partners]


def test_a_misspelt_key_in_extras_is_refused_and_the_right_one_named():
    with pytest.raises(BumpcadeError, match=r"'stge'.*did you mean 'stage'"):
        MODE.create(Options(extras={"stge": 9}))


def test_a_stored_game_with_a_misspelt_key_still_opens():
    stored = game("campaign").snapshot()
    stored["options"]["extras"]["stge"] = 9
    assert MODE.restore(stored).snapshot() == stored
