from dataclasses import replace
from functools import partial
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tanks.editor import roster
from tanks.editor.markers import Marker, as_team_arena, with_boss, with_goal
from tanks.editor.strokes import Mirror, Stroke, Tool
from tanks.stages import Stage, parse_stage, stage_text, stage_warnings
from tanks.stages.stage import (
    BASE_CELLS,
    BLANK_ROWS,
    BOSS_KINDS,
    BRICK,
    GOALS,
    STEEL,
    TERRAIN,
    wall_around,
)

BLANK = Stage(rows=BLANK_ROWS)


def drawn(tool, *path, stage=BLANK, erasing=False):
    stroke = Stroke(stage, tool, path[0], erasing=erasing)
    for cell in path[1:]:
        stroke.move_to(cell)
    return stroke.result


def cells(stage, terrain=BRICK):
    return {cell for cell in product(range(26), repeat=2) if stage.at(cell) == terrain}


def test_a_block_snaps_to_the_block_grid_and_a_cell_does_not():
    assert cells(drawn(Tool(), (5, 7))) == {(4, 6), (5, 6), (4, 7), (5, 7)}
    assert cells(drawn(Tool(blocks=False), (5, 7))) == {(5, 7)}


def test_a_quick_drag_leaves_no_gaps_and_stops_at_the_edge():
    assert cells(drawn(Tool(blocks=False), (20, 3), (99, 3))) == {(n, 3) for n in range(20, 26)}


def test_a_rectangle_shrinks_as_well_as_grows():
    stage = drawn(Tool(blocks=False, rectangle=True), (5, 5), (20, 20), (3, 6))
    assert cells(stage) == set(product((3, 4, 5), (5, 6)))


def test_mirrors():
    tool = Tool(STEEL, blocks=False, mirror=Mirror.SIDES)
    assert cells(drawn(tool, (1, 4)), STEEL) == {(1, 4), (24, 4)}
    corners = drawn(replace(tool, mirror=Mirror.CORNERS), (1, 4))
    assert cells(corners, STEEL) == set(product((1, 24), (4, 21)))


def test_painting_mends_broken_brick_and_spares_the_base():
    broken = replace(drawn(Tool(), (0, 4)), chips=(((0, 4), 1), ((1, 4), 2)))
    assert drawn(Tool(blocks=False), (0, 4), stage=broken).chips == (((1, 4), 2),)
    everything = drawn(Tool(rectangle=True), (0, 0), (25, 25))
    assert cells(everything, ".") == BASE_CELLS
    assert drawn(Tool(rectangle=True), (0, 0), (25, 25), stage=everything, erasing=True) == BLANK


def test_enemy_points_are_added_dragged_and_erased_down_to_one():
    tool = Tool(Marker.ENEMY)
    assert drawn(tool, (6, 6)).enemy_points == ((12, 0), (24, 0), (0, 0), (6, 6))
    assert drawn(tool, (25, 1), (20, 8)).enemy_points == ((12, 0), (20, 8), (0, 0))
    stage = BLANK
    for point in BLANK.enemy_points:
        stage = drawn(tool, point, stage=stage, erasing=True)
    assert stage.enemy_points == ((0, 0),)


def test_a_player_point_moves_but_not_onto_the_base():
    assert drawn(Tool(Marker.PLAYER2), (12, 20), (12, 24)).player_points == ((8, 24), (12, 20))


def test_carriers_follow_their_tanks():
    stage = Stage(enemies=("basic", "fast", "power"), carriers=(0, 2))
    longer = roster.with_another(stage, 1)
    assert (longer.enemies, longer.carriers) == (("basic", "fast", "fast", "power"), (0, 3))
    shorter = roster.without(stage, 0)
    assert (shorter.enemies, shorter.carriers) == (("fast", "power"), (1,))
    assert roster.with_carrier_toggled(stage, 2).carriers == (0,)


def test_the_enemy_list_stays_within_what_a_file_can_hold():
    one, most = Stage(enemies=("fast",)), Stage(enemies=("fast",) * 200)
    assert (roster.without(one, 0), roster.with_another(most, 0)) == (one, most)


brushes = st.sampled_from([*TERRAIN, *Marker])
tools = st.builds(Tool, brushes, st.booleans(), st.booleans(), st.sampled_from(Mirror))
paths = st.lists(st.tuples(st.integers(-3, 28), st.integers(-3, 28)), min_size=1, max_size=3)


goals = st.sampled_from([partial(with_goal, goal=goal) for goal in GOALS])
bosses = st.sampled_from([partial(with_boss, kind=kind) for kind in BOSS_KINDS])
strokes = st.builds(
    lambda tool, path, erasing: lambda stage: drawn(tool, *path, stage=stage, erasing=erasing),
    tools,
    paths,
    st.booleans(),
)


@settings(max_examples=60)
@given(st.lists(strokes | strokes | goals | bosses | st.just(as_team_arena), max_size=10))
def test_whatever_is_drawn_can_be_saved_and_read_back(edits):
    stage = Stage()
    for edit in edits:
        stage = edit(stage)
        assert parse_stage(stage_text(stage)) == stage


def test_a_base_takes_its_wall_along_and_keeps_off_the_spawn_points():
    moved = drawn(Tool(Marker.BASE), (12, 24), (4, 10), (0, 0), stage=Stage())
    assert moved.bases == ((4, 10),) and cells(moved) == set(wall_around((4, 10)))
    two = drawn(Tool(Marker.BASE), (20, 10), stage=moved)
    assert drawn(Tool(Marker.BASE), (12, 12), stage=two).bases == ((4, 10), (20, 10))
    assert drawn(Tool(Marker.BASE), (4, 10), stage=moved, erasing=True) == replace(BLANK, bases=())


@pytest.mark.parametrize(
    ("marker", "line"),
    [
        (Marker.ROUTE, "route: 6 8"),
        (Marker.FACTORY, "factories: 6 8"),
        (Marker.BOSS, "boss: juggernaut 6 8"),
        (Marker.PLAYER3, "player points: 8 24, 16 24, 6 8"),
    ],
)
def test_what_needs_format_2_leaves_no_trace_when_it_is_erased(marker, line):
    stage = drawn(Tool(marker), (6, 8))
    assert {"format: 2", line} <= set(stage_text(stage).splitlines())
    assert drawn(Tool(marker), (6, 8), stage=stage, erasing=True) == BLANK


def test_a_team_arena_is_laid_out_with_nothing_to_warn_of():
    arena = drawn(Tool(Marker.PRIZE), (12, 12), stage=as_team_arena(Stage()))
    assert (arena.goal, len(arena.bases), len(arena.player_points)) == ("arena", 2, 4)
    assert arena.prize_points == ((12, 12),) and stage_warnings(arena) == []
