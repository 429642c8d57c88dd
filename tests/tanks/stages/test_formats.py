import base64
import gzip
import json
import re
import struct
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tanks.kinds import enemy_kinds
from tanks.stages import Stage, StageError, parse_stage, stage_text, stage_warnings
from tanks.stages.stage import BASE_WALL, TERRAIN, is_spawn_point

OURS, BLOCKS, REGIONS, TILED = FILES = ("format-1.stage", "blocks.json", "regions.json", "map.tmx")
CSV = re.compile(r'<data encoding="csv">(.*)</data>', re.DOTALL)


def test_the_sample_of_format_1_opens_with_everything_in_it(sample, read):
    stage = read(sample(OURS))
    assert stage.name == "渡口 Ford"
    assert stage.rows[4] == "..##@@~~%%--.............."
    assert stage.enemies == ("basic",) * 6 + ("fast",) * 3 + ("power",) * 2 + ("armour",)
    assert stage.carriers == (1, 11)
    assert stage.enemy_points == ((4, 0), (20, 2))
    assert stage.player_points == ((6, 24), (18, 22))
    assert stage.chips == (((12, 10), 0x3), ((13, 10), 0xA))
    assert stage_text(stage) == sample(OURS)
    assert stage_warnings(stage) == []


@pytest.mark.parametrize("name", [REGIONS, TILED])
def test_other_formats_keep_everything(sample, read, name):
    assert read(sample(name)) == read(sample(OURS))
    assert read(sample(name)).notes == ()


def test_block_json_keeps_all_that_it_can_say(sample, read):
    ours = read(sample(OURS))
    assert read(sample(BLOCKS)) == Stage(ours.name, ours.rows, ours.chips, ours.enemies)


def test_a_bare_grid_gets_the_standard_everything_and_anything_may_lie_on_the_base(read):
    rows = [*Stage().rows[:24], "...........#EE#...........", "...........#@ #..........."]
    assert read("\n".join(rows)) == Stage()


AS_PEOPLE_SAVE = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mark": lambda text: text.encode("utf-8-sig"),
    "notepad unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gbk": lambda text: text.encode("gbk"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no final newline": str.rstrip,
    "code fence": lambda text: f"Mei: try this\n```text\n{text}```\ngood luck",
    "bare code fence": lambda text: f"```{text.strip()}```",
    "comment above JSON": lambda text: "// by Mei\n" * text.startswith("{") + text,
    "quotation": lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    "comma before a bracket": lambda text: re.sub(r"(\S)(\n *[]}])", r"\1,\2", text),
    "capitals": lambda text: text.upper()
    .replace("FORD", "Ford")
    .replace("TRUE", "true")
    .replace('?XML VERSION="1.0" ENCODING', '?xml version="1.0" encoding'),
    "other spelling": lambda text: re.sub(
        "armou?r", lambda m: "armour" if m[0] == "armor" else "armor", text
    ),
}


@pytest.mark.parametrize("habit", AS_PEOPLE_SAVE)
def test_a_file_as_people_save_it_reads_as_a_clean_one(sample, read, habit):
    for name in FILES:
        assert read(AS_PEOPLE_SAVE[habit](sample(name))) == read(sample(name)), name


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "column", "words"),
    [
        (OURS, "format: 1", "format: 3", 1, 9, "newer Bumpcade"),
        (OURS, "3 fast", "3 quick", 3, 21, "mortar, thief, found 'quick'"),
        (OURS, "3 fast", "300 fast", 3, 19, "at most 200 enemies"),
        (OURS, "enemies:", "enemys:", 3, 1, "found 'enemys'"),
        (OURS, "enemies:", "enemy:", 3, 1, "found 'enemy'"),
        (OURS, "carriers: 2, 12", "carriers: 2, 13", 4, 14, "from 1 to 12"),
        (OURS, "carriers: 2, 12", "Name: again", 4, 1, "each key once"),
        (OURS, "20 2", "25 2", 5, 20, "inside the field"),
        (OURS, "6 24", "11 24", 6, 16, "off the base"),
        (OURS, "13 10 a", "14 10 a", 7, 17, "a brick cell"),
        (OURS, "..##@@~~", "..##@@~x", 12, 8, ". # @ ~ % -, found 'x'"),
        (OURS, "..##@@~~", "..##@@~", 12, 26, "26 cells in the row, found 25"),
        (OURS, "." * 26 + "\n", "", 32, 27, "26 rows, found 25"),
        (OURS, "13 10 a\n", "13 10 a\n" + "." * 26 + "\n", 34, 1, "the end"),
        (TILED, "0,0,1,1,2", "0,0,1,x,2", 27, 7, "a tile number, found 'x'"),
        (TILED, "0,0,1,1,2", "0,0,1,8,2", 27, 7, "tile 8 to have a tile_type"),
        (TILED, 'width="26"', 'width="30"', 2, 1, "26 x 26 tiles"),
        (TILED, 'infinite="0"', 'infinite="1"', 2, 1, "fixed size"),
        (TILED, 'value="6"', 'value="-6"', 5, 3, "a whole number"),
        (TILED, '"player_spawn_2"', '"player_2"', 54, 3, "found 'player_2'"),
        (TILED, 'encoding="csv"', 'encoding="base64" compression="zstd"', 22, 3, "zlib, gzip"),
        (TILED, " </layer>", " </layers>", 50, 4, "well-formed XML"),
        (TILED, 'firstgid="1"', 'firstgid="1" source="gone.tsx"', 11, 2, "'gone.tsx'"),
    ],
)
def test_an_error_gives_file_line_column_and_what_was_expected(
    sample, read, name, old, new, line, column, words
):
    with pytest.raises(StageError) as caught:
        read(sample(name).replace(old, new, 1))
    assert f"a 关卡: line {line}, column {column}: " in str(caught.value)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("name", "old", "new", "place", "words"),
    [
        (BLOCKS, "Bf Tf", "Bf Tg", "$.map[2]", "found 'Tg'"),
        (BLOCKS, "Bf Tf", "Bf", "$.map[2]", "13 blocks in the row, found 12"),
        (BLOCKS, "3*fast", "3*slow", "$.bots[1]", "found 'slow'"),
        (BLOCKS, '"difficulty": 1,', '"difficulty": 1', "line 4, column 3", "','"),
        (BLOCKS, '"difficulty"', '"Name"', "$", "each key once"),
        (BLOCKS, '"map"', '"field"', "$", "'map' or 'terrain'"),
        (REGIONS, '"jungle"', '"lava"', "$.terrain.regions[3]", "found 'lava'"),
        (REGIONS, '"tier": "d"', '"tier": "e"', "$.spawn.enemy.list[11]", "a, b, c, d"),
        (REGIONS, '"x": 640', '"x": NaN', "$.spawn.enemy.locations[1].x", "float"),
        (REGIONS, '"width": 128', '"width": -128', "$.terrain.regions[0].width", ">= 0"),
        (REGIONS, '"drop": true', '"drop": "no"', "$.spawn.enemy.list[1].drop", "random"),
    ],
)
def test_an_error_in_json_gives_its_path(sample, read, name, old, new, place, words):
    with pytest.raises(StageError) as caught:
        read(sample(name).replace(old, new, 1))
    assert f"a 关卡: {place}: " in str(caught.value)
    assert words in str(caught.value)


def packed(text, compression, raw=None):
    ids = [int(word) for word in CSV.search(text)[1].split(",")]
    compress = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}[compression]
    data = base64.b64encode(compress(raw or struct.pack("<676I", *ids))).decode()
    return CSV.sub(f'<data encoding="base64" compression="{compression}">\n {data}\n</data>', text)


@pytest.mark.parametrize("compression", ["", "zlib", "gzip"])
def test_tiled_layers_may_be_base64(sample, read, compression):
    assert read(packed(sample(TILED), compression)) == read(sample(TILED))


@pytest.mark.parametrize(
    ("flips", "mask"), [(0x8, 0x3), (0x4, 0xC), (0x2, 0x5), (0xA, 0xA), (0x6, 0x5), (0x1, 0x3)]
)
def test_tiled_flip_bits_turn_a_top_half_brick(sample, read, flips, mask):
    stage = read(sample(TILED).replace(",6,7,", f",{flips << 28 | 6},7,"))
    assert dict(stage.chips)[12, 10] == mask


def test_a_tileset_may_be_a_separate_file_saved_any_way(sample, read):
    tileset = re.search(r"<tileset.*</tileset>", sample(TILED), re.DOTALL)[0]
    (read.folder / "tile sets").mkdir()
    (read.folder / "tile sets" / "own.tsx").write_text("\n" + tileset, "utf-16")
    text = sample(TILED).replace(tileset, r'<tileset firstgid="1" source="tile sets\own.tsx"/>')
    assert read(text) == read(sample(TILED))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (" " * (2**20 + 1), "over 1 MB"),
        ("[" * 100_000, "nesting"),
        ("<map>" * 100_000, "nesting"),
        ("[" + "1," * 500_000, "expected at most 20,000 values"),
        ("<map>" + "<a/>" * 250_000, "at most 20,000 values"),
        ("carriers: " + "1," * 500_000 + "\n" + ("." * 26 + "\n") * 26, "at most 20,000 values"),
        ('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "DTD"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary data"),
        ("", "26 rows, found 0"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_what_is_no_stage_is_refused(read, content, words):
    with pytest.raises(StageError, match=words):
        read(content)


def test_a_region_for_every_chip_is_within_the_limit(read):
    places = range(0, 832, 16)
    chip = {"type": "brick", "width": 16, "height": 16}
    chips = [chip | {"x": x, "y": y} for x in places for y in places]
    assert read(json.dumps({"terrain": {"regions": chips}})).rows[12] == "#" * 26


def test_a_layer_that_inflates_past_the_limit_is_refused(sample, read):
    with pytest.raises(StageError, match="inflates past"):
        read(packed(sample(TILED), "zlib", raw=bytes(5_000_000)))


def test_text_from_a_replay_is_only_ever_our_format(sample):
    with pytest.raises(StageError, match="key: value"):
        parse_stage(sample(TILED))


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        (OURS, "format: 1", "author: me", "'author' is not known"),
        (OURS, "Ford", "d" * 200, "cut to 100"),
        (BLOCKS, "Bf Tf", "Bf E", "base elsewhere"),
        (BLOCKS, '"bots"', '"bot"', "lists no enemies"),
        (REGIONS, '"x": 320', '"x": 800', "outside the field"),
        (REGIONS, '"x": 320', '"x": 325', "off the grid"),
        (TILED, 'x="160"', 'x="161.5"', "nearest cell"),
        (TILED, '"1,11"', '"1,12"', "past the last enemy"),
    ],
    ids=lambda value: value[:12],
)
def test_whatever_reading_adjusts_is_said(sample, read, name, old, new, words):
    assert words in " ".join(stage_warnings(read(sample(name).replace(old, new, 1))))


def test_brick_on_an_imported_spawn_point_is_cleared_with_a_warning(sample, read):
    stage = read(sample(TILED).replace('x="32" y="0"', 'x="16" y="32"'))
    assert stage.rows[4].startswith("....@@")
    assert stage_warnings(stage) == ["Terrain on a spawn point is cleared: (2,4)."]


def test_region_json_gains_the_wall_and_standard_points(read):
    stage = read('{"terrain": {"regions": []}, "spawn": {"player": {"locations": []}}}')
    assert stage == Stage()
    assert {stage.at(cell) for cell in BASE_WALL} == {"#"}


def test_a_name_cannot_add_a_line_or_steer_a_terminal(sample, read):
    stage = read(sample(BLOCKS).replace("Ford", r"x\nenemies: 1 fast\u001b[2J\ud800"))
    assert stage.name == "渡口 x enemies: 1 fast [2J"
    assert parse_stage(stage_text(stage)) == stage


cells = st.tuples(st.integers(0, 25), st.integers(0, 25))
points = cells.filter(is_spawn_point)
rows = st.binary(min_size=26, max_size=26).map(lambda row: "".join(TERRAIN[n % 6] for n in row))


def tuples(elements, least, most):
    return st.lists(elements, min_size=least, max_size=most).map(tuple)


stages = st.builds(
    Stage,
    name=st.text(max_size=120),
    rows=tuples(rows, 26, 26),
    chips=tuples(st.tuples(cells, st.integers(0, 15)), 0, 40),
    enemies=tuples(st.sampled_from(enemy_kinds()), 1, 200),
    carriers=tuples(st.integers(0, 20), 0, 6),
    enemy_points=tuples(points, 1, 16),
    player_points=tuples(points, 2, 2),
)


@given(stages)
def test_writing_then_reading_is_the_identity(read, stage):
    assert read(stage_text(stage)) == stage == replace(stage)


splices = st.tuples(
    st.floats(0, 1),
    st.integers(0, 12) | st.just(10_000),
    st.binary(max_size=3)
    | st.sampled_from(b'" , : < > { } [ ] - 0 9 1e999 null true \n \\ = / &'.split(b" ")),
)


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=150)
@given(damage=st.lists(splices, min_size=1, max_size=3))
def test_a_damaged_copy_gives_a_stage_or_the_clear_error(sample, read, name, damage):
    data = sample(name).encode()
    for where, removed, inserted in damage:
        at = int(where * len(data))
        data = data[:at] + inserted + data[at + removed :]
    try:
        stage = read(data)
    except StageError as error:
        assert (error.line >= 1 and error.column >= 1) or error.detail.startswith("$")
        assert str(error).isprintable()
    else:
        assert parse_stage(stage_text(stage)) == stage
