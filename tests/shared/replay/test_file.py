import codecs
import contextlib
import gzip
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared.errors import BumpcadeError
from shared.mods import installed_modes
from shared.replay import Playback, lines, read_replay
from shared.replay.model import KEYFRAME_TICKS, MAX_TICKS, ReplayError
from shared.run import Run
from shared.world import Options
from tests.shared.replay.toy import TOY, toy_run

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.bumpreplay"))
GOOD = toy_run(400, players=2).replay().to_bytes()
quick = settings(derandomize=True, deadline=None, max_examples=100)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("replays") / "a friend's.bumpreplay"

    def read(data):
        path.write_bytes(data)
        return read_replay(path)

    return read


def unpacked(data=GOOD):
    return [json.loads(line) for line in gzip.decompress(data).splitlines()]


def repacked(records):
    return gzip.compress("\n".join(map(json.dumps, records)).encode(), compresslevel=1)


def edited(line, **changes):
    records = unpacked()
    records[line].update(changes)
    return repacked(records)


def test_the_file_is_gzipped_json_lines_with_a_keyframe_every_two_seconds():
    header, *keyframes = unpacked()
    assert (header["format"], header["version"], header["ticks"]) == ("bumpcade-replay", 2, 400)
    assert [keyframe["tick"] for keyframe in keyframes] == [0, 120, 240, 360, 400]


PLAIN = gzip.decompress(GOOD)
COPIES = {
    "repacked": repacked(unpacked()),
    "unpacked": PLAIN,
    "saved by Notepad": codecs.BOM_UTF8 + PLAIN.replace(b"\n", b"\r\n") + b"\r\n",
}


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_a_copy_made_by_another_tool_verifies(read, copy):
    playback = Playback(read(copy), TOY)
    playback.verify()
    assert playback.world.hash() == toy_run(400, players=2).world.hash()


@pytest.mark.parametrize(("changes", "tick"), [({}, 151), ({"checks": ""}, 240)])
def test_an_edited_command_is_named_at_its_tick_or_without_checks_at_a_keyframe(
    read, changes, tick
):
    first, second = unpacked()[3]["commands"]
    replay = read(edited(3, commands=[first[:30] + "z" + first[31:], second], **changes))
    with pytest.raises(ReplayError, match=f"first seen at tick {tick}\\."):
        Playback(replay, TOY).verify()


@pytest.mark.parametrize(
    ("change", "tick"), [({"options": {"seed": 9, "players": 2}}, 0), ({"score": 10**6}, 400)]
)
def test_a_header_that_lies_does_not_verify(read, change, tick):
    with pytest.raises(ReplayError, match=f"first seen at tick {tick}\\."):
        Playback(read(edited(0, **change)), TOY).verify()


REFUSALS = {
    "empty": (b"", "empty"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(99), "not a Bumpcade replay"),
    "other JSON": (b'{"name": "stage 1"}', "not a Bumpcade replay"),
    "unpacked and cut": (PLAIN[: len(PLAIN) // 2], "cut short"),
    "other gzip": (gzip.compress(b"hello\n"), "not a Bumpcade replay"),
    "nothing packed": (gzip.compress(b""), "not a Bumpcade replay"),
    "nested": (gzip.compress(b'{"a":' + b"[" * 500_000), "not a Bumpcade replay"),
    "newer": (repacked([{"format": "bumpcade-replay", "version": 3}]), "newer Bumpcade"),
    "path as id": (edited(0, id="../../settings"), "damaged.*id"),
    "year one": (edited(0, date="0001-01-01T00:00:00Z"), "damaged.*date"),
    "too long": (edited(0, ticks=MAX_TICKS + 1), "24 hours"),
    "bad letter": (edited(2, commands=["?" * 120] * 2), "damaged.*commands"),
    "gap": (edited(2, tick=121), "tick 121 is out of place"),
    "hole": (edited(2, state=None), "tick 120 is out of place"),
    "twice": (GOOD + GOOD, "second header"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(read, data, cause):
    with pytest.raises(ReplayError, match=f"a friend's.bumpreplay: .*{cause}"):
        read(data)


def test_a_copy_cut_anywhere_says_so(read):
    between_lines = len(GOOD) - len(read(GOOD).keyframes[-1].packed)
    for length in (*range(1, len(GOOD), 7), between_lines, len(GOOD) - 1):
        with pytest.raises(ReplayError, match="cut short"):
            read(GOOD[:length])


def test_an_unknown_game_is_named(read):
    with pytest.raises(ReplayError, match="'pinball', which is not installed"):
        Playback(read(edited(0, mode="pinball")))


@pytest.mark.parametrize(
    ("filler", "copies", "limit"),
    [
        (b" " * 1_000_000, 5000, "2 MB a line"),
        (b" " * 999_999 + b"\n", 5000, "40 MB unpacked"),
        (b"\n" * 100_000, 5000, "120,000 lines"),
        (b"", 200_000, "120,000 lines"),
    ],
    ids=["one line", "many megabytes", "many lines", "many members"],
)
def test_a_bomb_is_refused_in_bounded_memory(tmp_path, monkeypatch, filler, copies, limit):
    monkeypatch.setattr(lines, "MAX_PLAIN_BYTES", 40 * lines.MB)
    path = tmp_path / "bomb"
    path.write_bytes(GOOD + gzip.compress(filler) * copies)
    if filler:
        tracemalloc.start()
    with pytest.raises(ReplayError, match=f"too large: the limit is {limit}"):
        read_replay(path)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20 * lines.MB


def tank_replay(change):
    run = Run(installed_modes()["tanks"], Options(1), [0])
    while not run.world.report()["bullets"] or run.ticks < 130:
        run.step()
    records = unpacked(run.replay().to_bytes())
    for record in records[1:]:
        change(record["state"], records[-1]["state"]["bullets"][0])
    return repacked(records)


PADDING = [[]] * 100_000
HEAVY = {
    "an unknown field": lambda state, bullet: state.update(padding=PADDING),
    "an unknown option": lambda state, bullet: state["options"]["extras"].update(pad=PADDING),
    "bullets on one spot": lambda state, bullet: state.update(
        bullets=[bullet | {"id": 1000 + n} for n in range(2000)]
    ),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("change", HEAVY.values(), ids=HEAVY)
def test_a_state_that_is_heavy_for_no_reason_is_refused_before_any_is_played(read, change):
    with pytest.raises(ReplayError, match=r"too large|damaged"):
        Playback(read(tank_replay(change)))


def test_a_header_has_a_limit_too(read):
    with pytest.raises(ReplayError, match="50 KB for its header"):
        read(edited(0, notes={"padding": PADDING}))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(lines.MAX_FILE_BYTES + 1)
    with pytest.raises(ReplayError, match="limit is 100 MB"):
        read_replay(tmp_path / "huge")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_limits_are_well_above_six_hours(sample):
    data = sample.read_bytes()
    six_hours = MAX_TICKS // 4 // KEYFRAME_TICKS
    copies = six_hours / len(unpacked(data))
    assert len(data) * copies * 3 < lines.MAX_FILE_BYTES
    assert len(gzip.decompress(data)) * copies * 3 < lines.MAX_PLAIN_BYTES
    assert six_hours * 3 < lines.MAX_LINES


@quick
@given(at=st.integers(0, len(GOOD) - 1), lose=st.integers(0, 9), gain=st.binary(max_size=4))
def test_damaged_bytes_are_refused_or_change_nothing(read, at, lose, gain):
    with contextlib.suppress(ReplayError):
        assert unpacked(read(GOOD[:at] + gain + GOOD[at + lose :]).to_bytes()) == unpacked()


def places(value):
    """Every (container, key) in a piece of plain data."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 4)):
            yield value, key
            yield from places(value[key])


ODD_VALUES = [None, True, -1, 0, 3, 10**9, 10**30, -1e308, 0.5, "", "x" * 999, [], [[]], {}]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@settings(quick, max_examples=50)
@given(dice=st.randoms(use_true_random=True))
def test_damaged_values_only_ever_give_the_clear_error(read, sample, dice):
    header, first, second, *_rest = unpacked(sample.read_bytes())
    records = [header | {"ticks": second["tick"], "keyframes": 2}, first, second]
    container, key = dice.choice(list(places(records)))
    container[key] = dice.choice(ODD_VALUES)
    try:
        playback = Playback(read(repacked(records)))
        playback.seek(10)
        playback.seek(playback.length)
        json.dumps(playback.world.summary())
        Run.taking_over(playback)
    except BumpcadeError as problem:
        assert 0 < len(str(problem).splitlines()) <= 2


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_of_each_version_plays_to_its_recorded_result(sample):
    playback = Playback(read_replay(sample))
    while not playback.finished:
        playback.step()
    header = playback.replay.header
    assert (playback.world.status, playback.world.score) == (header.status, header.score)
    assert playback.world.tick == header.ticks
