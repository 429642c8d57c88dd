"""Sentences and figures that are easy to get wrong."""

from itertools import product

import pytest

from demos.catalogue import NAMES, open_scene
from demos.mistakes import push_by_overlap
from demos.scenes import intersection, one_way, tile_map, tunnelling
from demos.techniques import broad_phase, grids
from demos.techniques.response import push_out
from demos.walkthrough import Walkthrough
from shared.commands import IDLE
from shared.physics.oneway import Edge, sweep
from shared.rules import blocking, geometry
from shared.rules.geometry import rects_overlap
from shared.rules.overlay import LineFigure, Role


def test_a_skip_is_told_apart_from_a_contact_that_pushes_him_under(play):
    kinds = []
    for speed in tunnelling.Tunnelling.controls[0].values:
        scene = play("tunnelling", speed=speed)
        lanes = zip(scene.falls, scene.readouts(), strict=True)
        for fall, line in (lane for lane in lanes if lane[1].result == "fell through"):
            seen_in_it = any(50 <= y <= 98 for _x, y in fall.trail)
            assert ("pushed under" in line.numbers) == seen_in_it != ("skipped" in line.numbers)
            kinds.append(line.role)
    assert (kinds.count(Role.GOAL), kinds.count(Role.WRONG)) == (8, 7)
    assert "pushed under" in play("tunnelling").readouts()[0].numbers


def test_the_sweep_tests_x_only_where_the_step_ends():
    top = Edge(1, 0, 96, 0, 0)
    assert sweep(Edge(2, 90, 114, 5, -6000), [top], 1 / 60)[0] is top
    assert sweep(Edge(2, 100, 124, 5, -6000), [top], 1 / 60)[0] is None
    assert "x only where the step ends" in tunnelling.Tunnelling.in_practice


def test_the_overlaps_shorter_side_parts_corners_but_not_a_thin_box(play):
    wall = intersection.FIXED
    thin = play("intersection", height=10, at=(62, 95), ticks=0).mover
    assert rects_overlap(thin.moved(*push_by_overlap(thin, wall)), wall)
    assert not rects_overlap(thin.moved(*push_out(thin, wall)), wall)
    for at in product((60, 101, 160, 200, 290), (30, 55, 89, 105, 170)):
        corner = play("intersection", at=at, ticks=0).mover
        assert not rects_overlap(corner.moved(*push_by_overlap(corner, wall)), wall)


def rises(scene, role):
    arrows = [f for f in scene.overlay() if isinstance(f, LineFigure) and f.arrow]
    return {f.points[-1][1] > f.points[-2][1] for f in arrows if role in (None, f.role)}


def test_the_one_way_normal_is_printed_as_its_arrow_is_drawn(play):
    scene = play("one-way", entry=one_way.ABOVE)
    assert scene.readouts()[0].numbers == "normal's y is 1; needs > 0.5"
    assert rises(scene, Role.CONTACT) == {True}


@pytest.mark.parametrize(("entry", "up"), [(one_way.BELOW, True), (one_way.ABOVE, False)])
def test_the_one_way_arrows_point_the_way_that_he_sets_out(play, entry, up):
    assert rises(play("one-way", entry=entry, ticks=0), None) == {up}


def test_scenes_that_name_a_games_code_run_it():
    assert grids.try_move is blocking.try_move and broad_phase.rects_overlap is rects_overlap
    assert rects_overlap is geometry.rects_overlap


def test_one_axis_at_a_time_never_snags_and_neither_rule_leaves_the_room(play):
    for heading, run, fall, x in product((0, 1), (1, 3, 4), (1, 4, 6), (61, 64)):
        scene = play("tile-map", heading=heading, run=run, fall=fall, at=(x, 40), ticks=0)
        for _tick in range(scene.length):
            scene.step([IDLE])
            assert not scene.is_snagged(1)
            assert not any(tile_map.TILES.walled(hero.rect) for hero in scene.heroes)


def test_the_ball_never_bounces_higher_than_it_was_dropped(play):
    for at in ((20, 130), (300, 206)):
        scene = play("bounce", restitution=90, at=at)
        assert all(12 <= x <= 400.01 and 23.99 <= y <= at[1] for x, y in scene.trail)


@pytest.mark.parametrize("name", [n for n in NAMES if isinstance(open_scene(n), Walkthrough)])
def test_a_walkthrough_takes_a_step_a_tick_and_jumps_to_its_last_when_handled(name):
    scene = open_scene(name)
    count, pictures = len(scene.steps), set()
    for step in range(count):
        assert scene.readouts()[0].label == f"Step {step + 1} of {count}"
        pictures.add(tuple(scene.overlay()))
        scene.step([IDLE])
    assert len(pictures) == count > 2 and scene.shown == 0
    scene.move((100, 100))
    assert scene.finished


@pytest.mark.parametrize("name", ["segments", "raycast", "swept", "grid-ray", "sat", "gjk"])
def test_shapes_may_lie_exactly_on_one_another(name):
    scene = open_scene(name)
    for at in ((90, 108), (216, 112), (170, 110), (330, 70), (220, 120)):
        for index in range(len(scene.handles)):
            scene.active = index
            scene.move(at)
            shown = str((scene.overlay(), scene.pictures(), scene.readouts()))
            assert "nan" not in shown and "inf" not in shown
