import json
from types import MappingProxyType, SimpleNamespace

import pytest
from msgspec.structs import replace

from shared.cli.main import main
from shared.errors import BumpcadeError
from shared.mode import Award, Mode, Variant
from shared.mods import installed_modes
from shared.party.awards import awards
from shared.party.cup import Cup, Round
from shared.plain import from_plain, to_plain
from shared.world import SeatResult, Status

SHOVER = Award("Shover", "Shoves: {count}")


class Match(Variant):
    id = title = pitch = "versus"
    competitive, players = True, range(2, 5)
    twists = dict.fromkeys("abcdef")
    awards = MappingProxyType({"shoves": SHOVER})

    def cup_round(self, number):
        return {"arena": number % 5}

    def feats(self, world, seat):
        return {"shoves": world.shoves[seat]}


class Game(Mode):
    title = pitch = "Game"
    create = restore = front = None

    def __init__(self, name):
        self.id = name

    def variants(self):
        return {"versus": Match()}


MODES = {name: Game(name) for name in ("one", "two")}


def play(cup, *scores, shoves=(0, 0, 0, 0)):
    results = [SeatResult(Status.DONE, score, seat) for seat, score in enumerate(scores)]
    world = SimpleNamespace(tick=60, seat_results=lambda: results, shoves=shoves)
    return cup.after(cup.fixture(MODES), world)


def fixtures(seed, length=8):
    cup, found = Cup.new(MODES, 2, seed, length), []
    while not cup.over:
        found.append(cup.fixture(MODES))
        cup = play(cup, 1, 0)
    return found


@pytest.mark.parametrize("seed", range(20))
def test_games_take_turns_in_new_arenas_and_most_rounds_have_a_new_twist(seed):
    found = fixtures(seed)
    assert len(found) == 8 and {found[0].mode.id, found[1].mode.id} == set(MODES)
    assert [each.mode for each in found] == [each.mode for each in found[:2]] * 4
    assert [each.twist is None for each in found] == [True] * 2 + [False] * 6
    for own in (found[0::2], found[1::2]):
        assert len({each.options.extras["arena"] for each in own}) == 4
        assert len({each.options.extras.get("twist") for each in own}) == 4
    assert len({each.options.seed for each in found}) == 8


def test_the_seed_decides_the_rounds():
    dealt = [[each.options for each in fixtures(seed)] for seed in (1, 1, 2)]
    assert dealt[0] == dealt[1] != dealt[2]


def test_places_give_points_and_the_last_round_counts_double():
    cup = play(Cup.new(MODES, 4, 1, length=3), 9, 5, 3, 0)
    cup = play(cup, 1, 4, 4, 0)
    assert not cup.over and cup.winners == [] and cup.next_is_double
    cup = play(cup, 0, 1, 2, 3)
    assert [each.points for each in cup.rounds] == [(4, 2, 1, 0), (1, 2, 2, 0), (0, 2, 4, 8)]
    assert (cup.points, cup.winners) == ([5, 6, 7, 8], [3])


def test_a_tie_is_played_off_among_the_leaders_alone():
    cup = play(Cup.new(MODES, 3, 1, length=1), 2, 2, 0)
    assert not cup.over and cup.next_is_play_off and cup.fixture(MODES).twist is None
    cup = play(cup, 0, 1, 9)
    assert (cup.rounds[-1].points, cup.winners) == ((0, 1, 0), [1])


def test_a_cup_that_stays_level_is_shared_in_the_end():
    cup = Cup.new(MODES, 2, 1, length=1)
    while not cup.over:
        cup = play(cup, 0, 0)
    assert (len(cup.rounds), cup.winners) == (4, [0, 1])


def test_everyone_gets_an_award_and_each_is_true():
    cup = Cup.new(MODES, 4, 1, length=3)
    for _round in range(3):
        cup = play(cup, 3, 2, 1, 0, shoves=(1, 0, 5, 4))
    lines = [won.award.line.format(count=won.times) for won in awards(cup, MODES)]
    assert lines == ["Rounds won: 3", "Second places: 3", "Shoves: 15", "Rounds played: 3"]


def test_it_survives_storage_and_refuses_a_table_for_other_seats():
    cup = play(Cup.new(MODES, 2, 1), 1, 0)
    assert from_plain(to_plain(cup), Cup) == cup
    with pytest.raises(BumpcadeError, match="another number of players"):
        from_plain(to_plain(cup) | {"players": 3}, Cup)
    with pytest.raises(BumpcadeError, match="not installed"):
        cup.fixture({})


def test_bots_play_the_same_cup_of_the_real_games_twice(capsys, monkeypatch):
    monkeypatch.setattr("shared.party.cup.ROUND_LIMIT", 900)
    command = ["cup", "--headless", "--seed=5", "--rounds=2", "--seat=1=casual", "--seat=2=novice"]
    assert (main(command), main(command)) == (0, 0)
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second and len(first["winners"]) == 1
    with_versus = {mode.id for mode in installed_modes().values() if "versus" in mode.variants()}
    assert {each["mode"] for each in first["rounds"]} == with_versus
    assert all(set(r) == {"mode", "variant", "twist", "ticks", "points"} for r in first["rounds"])
    assert first["points"] == [sum(r["points"][seat] for r in first["rounds"]) for seat in (0, 1)]


def test_headless_names_the_seat_that_has_no_bot(capsys):
    assert main(["cup", "--headless", "--seat", "1=casual"]) == 2
    assert "--seat 2=casual" in capsys.readouterr().err


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_whoever_is_far_behind_gets_a_head_start_that_survives_a_snapshot(seed):
    modes = installed_modes()
    cup, steps = Cup.new(modes, 2, seed), []
    for _round in range(7):
        steps.append(cup.head_starts)
        fixture = cup.fixture(modes)
        world = fixture.mode.create(fixture.options)
        assert fixture.mode.restore(world.snapshot()).hash() == world.hash()
        assert fixture.variant.places(world) == [int(any(steps[-1])), 0]
        lost = Round(fixture.mode.id, fixture.variant.id, None, 1, (0, 1), (2, 0), ({}, {}))
        cup = replace(cup, rounds=(*cup.rounds, lost))
    assert steps == [[0, step] for step in (0, 0, 1, 2, 3, 4, 4)]
