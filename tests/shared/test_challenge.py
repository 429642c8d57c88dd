"""Challenge codes, the daily, and which table a record stands in."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.app.game.results import enter_in_records
from shared.commands import IDLE, Command
from shared.errors import BumpcadeError
from shared.mods import installed_modes
from shared.run import Run
from shared.storage.challenge import Target, aim_at, challenge_code, read_code, target_of
from shared.storage.daily import (
    DailyLog,
    Mark,
    count_setbacks,
    daily_options,
    day_of,
    mark_as_daily,
    strip_of,
)
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.records_file import Record
from shared.storage.tables import Table, tables_of
from shared.text.names import short_name
from shared.world import Difficulty, Options

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


MODES = list(installed_modes().values())
SHAFT, TANKS = MODES[:2]
DAY = date(2024, 3, 1)


@st.composite
def games(draw):
    mode = draw(st.sampled_from([SHAFT, TANKS]))
    extras = mode.with_variant({}, draw(st.sampled_from(list(mode.variants()))))
    for name, values in mode.switches().items():
        if values[1:] and draw(st.booleans()):
            extras[name] = draw(st.sampled_from(values[1:]))
    if twist := draw(st.sampled_from(["", *mode.variant(Options(extras=extras)).twists])):
        extras["twist"] = twist
    seed, players = draw(st.integers(0, 2**64 - 1)), draw(st.integers(1, 4))
    return mode, Options(seed, players, draw(st.sampled_from(Difficulty)), extras)


targets = st.builds(Target, st.text().map(short_name), st.integers(0, 10**9), st.booleans())


@given(games(), st.none() | targets)
@pytest.mark.needs("down100/versus")
def test_a_code_holds_the_game_its_options_its_twist_and_its_target(game, target):
    code, game = challenge_code(*game, target), (*game, target, True)
    assert read_code(code, MODES) == game
    assert read_code(code.lower().replace("-", " ").replace("0", "o"), MODES) == game
    assert read_code(f"Beat my 1,200 in Bumpcade's Down 100. The code is {code}!", MODES) == game


@pytest.mark.needs("tanks/frontier")
def test_codes_that_were_given_out_keep_their_meaning():
    given_out = {
        "G024-0JR3-0141-MF": (
            SHAFT,
            Options(123456, 1, "hard", {"layout": "classic", "springs": False}),
        ),
        "M131-70BN-H": (TANKS, Options(7, 2, "easy", {"variant": "frontier", "stage": 12})),
    }
    assert {code: read_code(code, MODES)[:2] for code in given_out} == given_out


@pytest.mark.parametrize("extras", [{}, {"zone": 2}])
def test_a_code_knows_when_its_rules_change_but_not_by_extra_lives(monkeypatch, extras):
    code = challenge_code(SHAFT, Options(7, extras=extras | {"extra_lives": 2}))
    assert read_code(code, MODES).same_rules
    monkeypatch.setattr(SHAFT.variants()["arcade"], "tuning", "another")
    assert not read_code(code, MODES).same_rules


def test_a_target_holds_only_for_the_game_that_it_was_set_in():
    run, target = Run(SHAFT, Options(7)), Target("Zoë", 12)
    aim_at(run, target)
    assert target_of(run) == target
    run.options = Options(8)
    assert target_of(run) is None
    for junk in (3, [], {"code": challenge_code(SHAFT, run.options), "target": {"name": 1}}):
        run.notes["challenge"] = junk
        assert target_of(run) is None


def test_no_wrong_letter_or_swap_of_neighbours_is_taken():
    code = challenge_code(TANKS, Options(987654, extras={"stage": 9})).replace("-", "")
    slips = [code[:n] + c + code[n + 1 :] for n in range(len(code)) for c in "0123456789ABCXYZ"]
    slips += [code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(len(code) - 1)]
    for slip in {*slips, "", "hello", "小明"} - {code}:
        with pytest.raises(BumpcadeError, match="not a challenge code"):
            read_code(slip, MODES)


def test_a_code_is_not_offered_where_it_cannot_give_the_same_run():
    assert challenge_code(TANKS, Options(extras={"stage_text": "..."})) is None
    assert challenge_code(SHAFT, Options(seed=-1)) is None


@pytest.fixture
def records(tmp_path):
    return Records(Folders.under(tmp_path), pytest.fail)


def play_daily(log, mode, day, ticks=1, **flags):
    run = Run(mode, daily_options(mode, day))
    mark_as_daily(run, day)
    vars(run).update(flags)
    for _ in range(ticks):
        run.step([IDLE])
        count_setbacks(run)
    log.note(run)
    return run


@pytest.mark.needs("tanks/survival")
@pytest.mark.parametrize(("mode", "variant"), [(SHAFT, "arcade"), (TANKS, "survival")])
def test_the_daily_is_seeded_by_the_date_and_goes_through_every_twist(mode, variant):
    today, twists = daily_options(mode, DAY), mode.variants()[variant].twists
    assert (today.seed, mode.variant_id(today)) == (20240301, variant)
    days = [daily_options(mode, DAY + timedelta(n)) for n in range(len(twists))]
    assert {options.extras["twist"] for options in days} == set(twists)
    plain = replace(today, extras=mode.with_variant({}, variant))
    assert len({Table.of(mode, options).id for options in (plain, *days)}) == 1 + len(twists) > 2


def test_the_days_best_keeps_a_strip_that_marks_each_setback_and_the_end(records):
    run, hurts = Run(SHAFT, Options(20240301), ["casual"]), [0] * 40
    mark_as_daily(run, DAY)
    run.notes["setbacks"] = [9]  # as a retry finds them
    while run.world.status == "playing":
        run.step()
        count_setbacks(run)
        hurts[(run.world.floor - 1) // 5] += sum(e.type == "hurt" for e in run.world.events)
    *marks, end = strip_of(run)
    assert marks == [min(3, 1 + count) for count in hurts[: (run.world.floor - 1) // 5]]
    assert len(set(marks)) > 1 and end is Mark.LOST
    run.give_seats_to_bots([])
    log = DailyLog(records, MODES)
    log.note(run)
    play_daily(log, SHAFT, DAY)
    assert log.strip(SHAFT, DAY) == [*marks, end]
    run.notes["setbacks"] = [0] * 70 + [1] + [0] * 9
    assert strip_of(run) == [Mark.CLEAN] * 17 + [Mark.GRAZED, Mark.CLEAN, Mark.LOST]


@pytest.mark.needs("tanks/survival")
def test_a_streak_counts_days_in_a_row_and_waits_for_today(records):
    log = DailyLog(records, MODES)
    for days_ago, mode in ((1, SHAFT), (2, TANKS), (4, SHAFT)):
        play_daily(log, mode, DAY - timedelta(days_ago))
    assert [log.streak(DAY + timedelta(n)) for n in (-3, 0, 1)] == [1, 2, 0]
    play_daily(log, TANKS, DAY)
    assert log.streak(DAY) == 3


def test_the_days_best_is_kept_with_its_mark_and_practice_is_not(records):
    log = DailyLog(records, MODES)
    play_daily(log, SHAFT, DAY, practice=True)
    assert log.best(SHAFT, DAY) is None
    best = play_daily(log, SHAFT, DAY, 240, assisted=True).world.score
    play_daily(log, SHAFT, DAY)
    assert best > 1 and (log.best(SHAFT, DAY), log.was_assisted(SHAFT, DAY)) == (best, True)


def test_another_seed_is_not_the_daily():
    run = Run(SHAFT, Options(5))
    mark_as_daily(run, DAY)
    assert day_of(run) is None


@pytest.mark.needs("down100/adventure")
def test_variants_and_rules_have_tables_of_their_own_and_old_records_keep_theirs(records):
    kinds = [{}, {"layout": "classic"}, {"springs": False}, {"variant": "adventure"}]
    tables = [Table.of(SHAFT, Options(extras=extras)) for extras in kinds]
    assert len({table.id for table in tables}) == len(kinds)
    assert tables[0].id == Table.of(SHAFT, Options(extras={"layout": "fair"})).id == "down100"
    records.add(Record(tables[1].id, "normal", 9))
    assert tables_of(SHAFT, records) == [tables[0], tables[1], tables[3]]


def test_a_copy_that_was_left_open_keeps_the_days_best_and_its_mark(records, tmp_path):
    left_open = DailyLog(Records(Folders.under(tmp_path), pytest.fail), MODES)
    best = play_daily(DailyLog(records, MODES), SHAFT, DAY, 240, assisted=True).world.score
    play_daily(left_open, SHAFT, DAY)
    assert (left_open.best(SHAFT, DAY), left_open.was_assisted(SHAFT, DAY)) == (best, True)


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode.daily_variant])
def test_a_run_with_no_score_sets_no_record(records, mode):
    run = Run(mode, daily_options(mode, DAY))
    run.step([Command(fire=True)])
    assert enter_in_records(records, run) is None and not records.tables()


@pytest.mark.parametrize("command", [IDLE, Command(fire=True)])
def test_a_run_in_which_no_key_was_pressed_is_not_for_signing(records, command):
    run = Run(SHAFT, daily_options(SHAFT, DAY))
    for _ in range(240):
        run.step([command])
    assert enter_in_records(records, run).idle == (command == IDLE)
