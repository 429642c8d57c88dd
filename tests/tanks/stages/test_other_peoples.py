"""Shared lines, other games' grids, and all that places an object in Tiled."""

import json
import re
import textwrap
from dataclasses import replace

import pytest

from shared.cli.main import main
from tanks.stages import Stage, StageError, campaign_stage, read_stage, stage_text
from tanks.stages.legend import LegendNeededError, parse_legend
from tanks.stages.share_line import share_line

FORD = replace(campaign_stage(7), name="渡口 Ford", goal="hold", seconds=60)
LINE = share_line(FORD)
CHATS = {
    "bare": LINE,
    "among words": f"[21:04] Mei: try my bump stage 1 of 2! {LINE} and tell me, 好吗?",
    "wrapped": "\r\n".join(textwrap.wrap(LINE, 7)),
    "quoted": "".join(f"> {part}\n" for part in textwrap.wrap(LINE, 60)),
    "as code": f"```\n{LINE}\n```",
    "shouted": LINE.upper(),
    "with soft breaks": "\u200b\u00ad".join(textwrap.wrap(LINE, 20)),
    "after a cut copy": f"{LINE[:90]}\nsorry, again: {LINE}",
}


@pytest.mark.parametrize("chat", CHATS.values(), ids=CHATS)
def test_a_shared_line_survives_a_chat_window(read, chat):
    assert read(chat) == FORD


def test_any_damage_to_a_shared_line_is_noticed(read):
    for at in range(len("bumpstage1-"), len(LINE), 3):
        other = "b" if LINE[at] == "a" else "a"
        for text in (LINE[:at], LINE[:at] + LINE[at + 1 :], LINE[:at] + other + LINE[at + 1 :]):
            with pytest.raises(StageError, match="shared line is damaged"):
                read(text)


def test_share_prints_one_line_that_any_command_reads(tmp_path, capsys):
    (path := tmp_path / "ford").write_text(stage_text(FORD), "utf-8")
    assert main(["stage", "share", str(path)]) == 0
    line = capsys.readouterr().out
    assert re.fullmatch(r"[a-z0-9-]+\n", line)
    path.write_text(line, "utf-8")
    assert main(["stage", "convert", str(path)]) == 0
    assert capsys.readouterr().out == stage_text(FORD)


BLOCKS = ["." * 13] * 2 + [".#@~%-......#"] + ["." * 13] * 8 + [".....###.....", ".....#.#....."]
CELLS = ["".join(2 * cell for cell in row) for row in BLOCKS for _half in range(2)]
NAMES = ("empty", "brick", "steel", "water", "trees", "ice")
LAYOUTS = {
    "solid": ("SBIWTC", "", "{}"),
    "spaced": ("SBIWTC", " ", " {} "),
    "tabs": ("012345", "\t", "{}"),
    "commas": (("-1", "0", "1", "10", "11", "12"), ",", "{}"),
    "padded commas": ("012345", ", ", "{},"),
    "semicolons": ("012345", ";", "{};;"),
    "an empty column": ("012345", ",", ",{}"),
    "arrays": ("012345", ", ", "    [{}],"),
    "strings": (" BIWTC", "", '    "{}",'),
    "spaced strings": ("nkmwtc", " ", '    "{}",'),
    "strings of commas": ("012345", ",", "'{}'"),
    "blanks and more": (" BIWTC", "", "{} \t"),
    "blanks": (" BIWTC", "", "{}"),
    "ours, meaning otherwise": (".@#%~-", "", "{}"),
}
ABOVE = ["", "# Stage 1 map\n// by Mei\n\n", "level: 3\n13 13\n=============\n"]


def foreign(rows, symbols, between, around):
    table = dict(zip(".#@~%-", symbols, strict=True))
    return "\n".join(around.format(between.join(table[cell] for cell in row)) for row in rows)


def legend_of(symbols):
    return ",".join(f"{symbol}={name}" for symbol, name in zip(symbols, NAMES, strict=True))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_grid_is_read_by_its_legend(tmp_path, layout):
    for rows in (BLOCKS, CELLS):
        for above in ABOVE:
            (path := tmp_path / "grid").write_text(above + foreign(rows, *layout) + "\n", "utf-8")
            assert read_stage(path, parse_legend(legend_of(layout[0]))).rows == tuple(CELLS)


@pytest.mark.parametrize("rows", [BLOCKS, CELLS], ids=["blocks", "cells"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_blanks_trimmed_from_the_ends_of_rows_are_put_back(tmp_path, rows, line_end):
    lines = foreign(rows, *LAYOUTS["blanks"]).split("\n")
    text = "".join(line.rstrip() + line_end for line in lines)
    legend = parse_legend(legend_of(" BIWTC"))
    (path := tmp_path / "grid").write_bytes(text.encode())
    stage = read_stage(path, legend)
    assert stage.rows == tuple(CELLS)
    assert "Short rows were filled with blanks on the right." in stage.notes
    path.write_bytes(f"{text}{line_end}".encode())  # now either end could be the blank row
    with pytest.raises(StageError):
        read_stage(path, legend)


@pytest.mark.parametrize("form", [".0E", ".1f", ".18e"])
def test_whole_numbers_may_be_saved_as_floats(tmp_path, form):
    symbols = [format(number, form) for number in range(6)]
    (path := tmp_path / "grid").write_text(foreign(CELLS, symbols, " ", "{}"))
    assert read_stage(path, parse_legend(legend_of("012345"))).rows == tuple(CELLS)


@pytest.mark.parametrize("line", [1, 3, 13])
@pytest.mark.parametrize("cell", ["", "#N/A"])
def test_a_spoilt_cell_is_blamed_on_its_own_line(tmp_path, line, cell):
    rows = [f"{cell if number == line else 0}{',0,1' * 6}" for number in range(1, 14)]
    (path := tmp_path / "grid.csv").write_text("\n".join(rows))
    with pytest.raises(StageError, match=f"line {line}, column 1: expected a row of 13 symbols"):
        read_stage(path, parse_legend("0=empty,1=brick"))


def test_a_grid_may_be_json_on_one_line(tmp_path):
    rows = [[".#@~%-".index(cell) for cell in row] for row in BLOCKS]
    (path := tmp_path / "grid").write_text(json.dumps({"level": 1, "map": rows}), "utf-8")
    assert read_stage(path, parse_legend(legend_of("012345"))).rows == tuple(CELLS)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("symbols", ["nkmwtc", ("x", "r", "s", "f", "e", "ee")])
def test_quoted_rows_under_map_are_read_by_their_legend(tmp_path, indent, symbols):
    rows = foreign(BLOCKS, symbols, " ", "{}").split("\n")
    (path := tmp_path / "grid").write_text(json.dumps({"name": "渡口", "map": rows}, indent=indent))
    assert read_stage(path, parse_legend(legend_of(symbols))) == Stage("渡口", tuple(CELLS))


@pytest.mark.parametrize("trimmed", [False, True])
def test_one_blank_too_many_is_no_cell(tmp_path, trimmed):
    rows = [row[:24] + ".." for row in CELLS]
    lines = foreign(rows, *LAYOUTS["blanks"]).split("\n")
    lines = [line.rstrip() if trimmed else line for line in lines]
    lines[5] += " "
    (path := tmp_path / "grid").write_text("\n".join(lines) + "\n")
    assert read_stage(path, parse_legend(legend_of(" BIWTC"))).rows == tuple(rows)


@pytest.mark.parametrize("as_tiled", [False, True])
def test_a_legend_names_halves_and_quarters(tmp_path, as_tiled):
    parts = [
        "top",
        "bottom",
        "left",
        "right",
        "top-left",
        "Top Right",
        "bottom_left",
        "bottom-right",
    ]

    def read(wall, side):
        ids = [*[0] * 4 * side, *range(1, 9), *[0] * (side * side - 4 * side - 8)]
        rows = (",".join(map(str, ids[at : at + side])) for at in range(0, len(ids), side))
        (tmp_path / "grid").write_text(tmx(ids=ids, side=side) if as_tiled else "\n".join(rows))
        pairs = (f"{symbol}={wall}-{part}" for symbol, part in enumerate(parts, 1))
        return read_stage(tmp_path / "grid", parse_legend(",".join(["0=empty", *pairs])))

    for wall, cell in (("brick", "#"), ("steel", "@")):
        top, bottom = (row[:16].replace(cell, "X") for row in read(wall, 13).rows[8:10])
        assert (top, bottom) == ("XX..X..XX..X....", "..XXX..X....X..X")
    assert [mask for _cell, mask in read("brick", 26).chips] == [3, 12, 5, 10, 1, 2, 4, 8]
    with pytest.raises(StageError, match="steel cannot be divided"):
        read("steel", 26)


def test_an_error_in_a_code_fence_names_the_line_of_the_file(read):
    with pytest.raises(StageError, match="line 4, column 10"):
        read("look:\n```\n" + stage_text(Stage()).replace("20 basic", "lots!") + "```")
    with pytest.raises(StageError, match="one stage in a file"):
        read(f"```\n{stage_text(Stage())}```\n" * 2)


def test_the_command_line_never_guesses(tmp_path, capsys):
    (path := tmp_path / "grid").write_text(foreign(BLOCKS, *LAYOUTS["commas"]), "utf-8")
    convert = ["stage", "convert", str(path)]
    assert main(convert) == 1
    assert "-1 0 1 10 11 12. Say what each is with --legend" in capsys.readouterr().err
    assert main([*convert, "--legend", "-1=empty,0=brick,1=steel,10=water"]) == 1
    assert "not known: 11 12." in capsys.readouterr().err
    assert main([*convert, "--legend", legend_of(LAYOUTS["commas"][0])]) == 0
    assert capsys.readouterr() == (stage_text(Stage(rows=tuple(CELLS))), "")
    for bad in ("B", "B=lava", "B=brick,B=ice", ""):
        assert main([*convert, "--legend", bad]) == 2


@pytest.mark.parametrize(
    ("rows", "words"),
    [(BLOCKS[1:], "13 rows of 13 symbols, found 12"), (BLOCKS * 2, "found 26")],
)
def test_a_grid_with_the_wrong_rows_is_refused_and_never_trimmed(read, rows, words):
    with pytest.raises(StageError, match=words):
        read(foreign(rows, *LAYOUTS["spaced"]))


def test_the_forked_region_json_keeps_its_kinds_carriers_and_four_players(read):
    kinds = [{"type": kind} for kind in ("basic", "fast", "medium", "heavy")]
    kinds[2]["drop"] = "random"
    seats = [{"x": x, "y": 768} for x in (256, 512, 128, 640)]
    spawn = {"enemy": {"list": kinds}, "player": {"locations": seats}}
    stage = read(json.dumps({"spawn": spawn, "terrain": {"regions": []}}))
    assert (stage.enemies, stage.carriers) == (("basic", "fast", "power", "armour"), (2,))
    assert stage.player_points == ((8, 24), (16, 24), (4, 24), (20, 24))


def tmx(objects="", tileset="", ids=(0,) * 676, side=26):
    return f"""<map width="{side}" height="{side}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="16" tileheight="16" {tileset or ">"}</tileset>
        <layer><data encoding="csv">{",".join(map(str, ids))}</data></layer>{objects}</map>"""


def one(attributes, inside="", layer=""):
    return f"<objectgroup {layer}><object {attributes}>{inside}</object></objectgroup>"


ENEMY, BOX = 'name="enemy_spawn"', 'width="16" height="16"'
TILE = f'{ENEMY} gid="1"'
PLACED = {
    "plain": tmx(one(f'{ENEMY} x="32" y="96" {BOX}')),
    "turned a quarter": tmx(one(f'{ENEMY} x="48" y="96" {BOX} rotation="90"')),
    "turned a half": tmx(one(f'{ENEMY} x="48" y="112" {BOX} rotation="180"')),
    "turned back": tmx(one(f'{ENEMY} x="32" y="112" {BOX} rotation="-90"')),
    "a tile": tmx(one(f'{TILE} x="32" y="112" {BOX}')),
    "a tile of its own size": tmx(one(f'{TILE} x="32" y="112"')),
    "a turned tile": tmx(one(f'{TILE} x="32" y="96" {BOX} rotation="90"')),
    "a flipped tile": tmx(one(f'{ENEMY} gid="{1 << 31 | 1}" x="32" y="112" {BOX}')),
    "aligned top left": tmx(one(f'{TILE} x="32" y="96" {BOX}'), 'objectalignment="topleft">'),
    "centred": tmx(one(f'{TILE} x="40" y="104" {BOX} rotation="270"'), 'objectalignment="center">'),
    "a tile offset": tmx(one(f'{TILE} x="24" y="120" {BOX}'), '><tileoffset x="8" y="-8"/>'),
    "by type": tmx(one('name="left gate" type="enemy_spawn" x="32" y="96"')),
    "by class": tmx(one('class="enemy_spawn" x="32" y="96"')),
    "by its tile's class": tmx(one('gid="1" x="32" y="112"'), '><tile id="0" type="enemy_spawn"/>'),
    "a polygon": tmx(one(f'{ENEMY} x="40" y="96"', '<polygon points="0,0 8,16 -8,16"/>')),
    "in moved layers": tmx(
        '<group offsetx="24">' + one(ENEMY, layer='offsetx="8" offsety="96"') + "</group>"
    ),
    "from a template": tmx(one('template="kit/enemy.tx" x="48" y="112"')),
    "from a JSON template": tmx(one('template="kit/enemy.tj" x="32" y="96"')),
    "a template overridden": tmx(one('template="kit/enemy.tx" x="64" y="112" width="32"')),
}
KIT = {
    "enemy.tx": f'<template><tileset firstgid="5" source="t"/><object {ENEMY} gid="5"/></template>',
    "t": '<tileset tilewidth="16" tileheight="16" objectalignment="bottomright"/>',
    "enemy.tj": '{"type": "template", "object": {"type": "enemy_spawn", "width": 16}}',
}


@pytest.mark.parametrize("text", PLACED.values(), ids=PLACED)
def test_a_tiled_object_is_where_tiled_shows_it(read, text):
    (read.folder / "kit").mkdir(exist_ok=True)
    for name, content in KIT.items():
        (read.folder / "kit" / name).write_text(content, "utf-8")
    stage = read(text)
    assert (stage.enemy_points, stage.notes) == (((4, 12),), ())


def test_whatever_a_tiled_map_has_that_is_not_read_is_named(read):
    unread = '<imagelayer name="sky"/><properties><property name="music"/></properties>'
    notes = " ".join(read(tmx(one('name="chest"') + unread)).notes)
    assert all(word in notes for word in ("'sky'", "'music'", "'chest'"))
    with pytest.raises(StageError, match=r"'gone.tx', but: there is no such file"):
        read(tmx(one('template="gone.tx"')))


@pytest.mark.parametrize("rows", [BLOCKS, CELLS], ids=["13", "26"])
def test_tiles_with_no_type_take_a_legend_of_their_numbers(tmp_path, rows):
    ids = [".#@~%-".index(cell) for row in rows for cell in row]
    (path := tmp_path / "map").write_text(tmx(ids=ids, side=len(rows)), "utf-8")
    with pytest.raises(LegendNeededError, match=r"1 2 3 4 5\. Say what each is with --legend"):
        read_stage(path)
    assert read_stage(path, parse_legend(legend_of("012345"))).rows == tuple(CELLS)


def test_tileds_json_reads_as_its_xml_does(read):
    def named(**values):
        return [{"name": name, "value": value} for name, value in values.items()]

    tiles = [{"id": n, "properties": named(tile_type=name)} for n, name in enumerate(NAMES[1:])]
    (read.folder / "tiles.tsj").write_text(json.dumps({"type": "tileset", "tiles": tiles}), "utf-8")
    spawn = {"name": "enemy_spawn", "x": 48, "y": 112, "width": 16, "height": 16, "rotation": 180}
    layers = [
        {"type": "tilelayer", "data": [".#@~%-".index(cell) for row in CELLS for cell in row]},
        {"type": "tilelayer", "name": "sketch", "visible": False, "data": [2] * 676},
        {"type": "group", "layers": [{"type": "objectgroup", "objects": [spawn]}]},
    ]
    sizes = {"width": 26, "height": 26, "tilewidth": 8, "tileheight": 8, "infinite": False}
    own = {"properties": named(name="Ford", enemy_fast=12), "layers": layers}
    stage = read(json.dumps(sizes | own | {"tilesets": [{"firstgid": 1, "source": "tiles.tsj"}]}))
    assert stage == Stage("Ford", tuple(CELLS), enemies=("fast",) * 12, enemy_points=((4, 12),))
    assert stage.notes == ("The hidden layer 'sketch' was left out.",)
