"""Each scene's "Try this", done as it says. `test_NAME` is that of the scene NAME."""

from itertools import product

import pytest

from demos.catalogue import NAMES, open_scene
from demos.scenes import blocking, bounce, broad_phase, compare, margins, one_way, pile, push_out
from demos.scenes.tile_map import RIGHT
from shared.commands import IDLE, Command, Direction
from shared.rules.overlay import Role


def tap(scene, way=None, times=1):
    """An arrow key, or with no way the fire key, while paused."""
    for command in (Command(way, fire=not way), IDLE) * times:
        scene.steer(command)
    return scene


def run(scene, ticks):
    for _tick in range(ticks):
        scene.step([IDLE])
    return scene


def numbers(scene):
    return [readout.numbers for readout in scene.readouts()]


def test_none_is_left_out():
    assert all(open_scene(name).try_this for name in NAMES)
    assert [name for name in NAMES if f"test_{name.replace('-', '_')}" not in globals()] == []


def test_circles(play):
    scene = play("circles")
    assert [tap(scene, Direction.LEFT).hit for _ in range(7)] == [True] * 5 + [False] * 2


def test_point(play):
    scene = play("point", at=(180, 100), ticks=0)
    assert scene.hit and not tap(scene, Direction.RIGHT).hit


def test_rect_centres(play, results):
    scene = play("rect-centres", at=(150, 91), ticks=0)
    assert results(scene) == ["true", "false", "no hit"]
    assert results(tap(scene, Direction.DOWN)) == ["true", "true", "hit"]


def test_rect_centres_naive(results):
    scene, seen = open_scene("rect-centres-naive"), []
    for button in ("false_hit", "false_miss"):
        scene.press(button)
        seen.append(results(scene)[2])
        scene.set("abs", 1)
        seen.append(results(scene)[2])
    assert seen == ["false hit", "no hit", "false miss", "false miss"]


def test_rect_edges(play, results):
    way_round = ((80, 151), (150, 80), (230, 151), (150, 226))
    edges = [results(play("rect-edges", at=at, ticks=0)).index("false") for at in way_round]
    assert edges == [0, 2, 1, 3]


def test_circle_rect(play, results):
    slant = [results(play("circle-rect", at=(280 + n, 152 + n), ticks=0)) for n in range(40, 0, -1)]
    assert list(dict.fromkeys(tuple(r[2:]) for r in slant)) == [
        ("no hit", "no hit"),
        ("no hit", "false hit"),
        ("hit", "hit"),
    ]


@pytest.mark.parametrize("way", Direction)
def test_touching(play, results, way):
    flips = [
        results(tap(tap(tap(play("touching", touching=n, ticks=0), way)), way)) for n in (0, 1)
    ]
    rects, circles = ({flip[n] for flip in flips for n in rows} for rows in ((0, 2), (1, 3)))
    assert (len(rects), len(circles)) == (1 if way.dx else 2, 1)


def test_margins(play):
    scene, rings = play("margins", ticks=300), []
    assert scene.hit
    for method in range(len(margins.METHODS)):
        scene.set("method", method)
        scene.move((270, 170))
        while not scene.hit:
            tap(scene, Direction.RIGHT)
        rings.append(scene.points[0][0])
    picture, tight, circle, mask = rings
    assert picture < tight < mask < circle


def test_compare(play, results):
    pink = set.intersection(*(set(compare.survey(m).false_hits.pixels()) for m in compare.ROUGH))
    (x, y), frame, scene = min(pink), compare.MAPS[0], play("compare", ticks=0)
    dot = (frame.left + (x + 0.5) * compare.CELL, frame.bottom + (y + 0.5) * compare.CELL)
    scene.move(scene.grab(dot)(dot))
    assert results(scene) == ["false hit"] * 4 + ["no hit"]


def test_intersection(play):
    scene = play("intersection", at=(170, 90), width=20, height=30, ticks=0)
    assert scene.overlap == scene.mover


def test_push_out(play, results):
    scene = play("push-out", shape=push_out.PLANK, at=(110, 112), ticks=0)
    assert (scene.push, results(scene)[1:]) == ((-20, 0), ["parted", "still inside"])


def test_bounce(play, results):
    ends = [play("bounce", restitution=0, friction=friction) for friction in (0, 20, 30)]
    assert [results(scene)[2] for scene in ends] == ["slides", "slides", "sticks"]
    slid = [scene.position[0] - scene.first.at[0] for scene in ends]
    assert slid[0] > slid[1] > 50 and slid[2] == pytest.approx(0, abs=1e-6)
    assert play("bounce", rule=bounce.BY_FLIPPING, ticks=50).first.after[0] == 0


@pytest.mark.parametrize("set_up", [blocking.PILE_UP, blocking.BLOCKED_LEADER])
def test_blocking(play, results, set_up):
    assert results(play("blocking", set_up=set_up))[-1] == "wrong"
    for at in product((10, 33, 47, 66), range(10, 103, 13)):
        assert play("blocking", rule=blocking.OURS, set_up=set_up, at=at).worst_overlap == 0


def test_tile_map(play, results):
    assert results(play("tile-map"))[:2] == ["snagged", "at the wall"]
    assert results(play("tile-map", heading=RIGHT)) == ["at the wall"] * 2
    assert results(play("tile-map", fall=1)) == ["at the wall"] * 2


def test_segments(play, results):
    assert results(play("segments", at=(170, 190), ticks=0))[-2:] == ["hit", "false miss"]
    parallel = play("segments", at=(40, 70), ticks=0)
    assert numbers(parallel)[0].endswith("= 0") and results(parallel)[1:] == ["no hit"] * 2


def test_raycast(play, results):
    assert results(play("raycast", at=(20, 40), ticks=0))[2:] == ["no hit", "no hit", "false hit"]


def test_grid_ray(play, results):
    def missed(gap):
        clips = (play("grid-ray", gap=gap, at=(385, y), ticks=0) for y in range(165, 185))
        return [results(scene)[2:] for scene in clips].count(["hit", "false miss"])

    assert missed(20) > missed(5) > 0


def test_tunnelling(play, results):
    by_speed = [results(play("tunnelling", speed=speed))[1] for speed in (3500, 10_000)]
    by_height = {results(play("tunnelling", at=(70, y)))[0] for y in range(110, 187, 15)}
    assert by_speed == ["landed", "fell through"] and by_height == set(by_speed)


def test_swept(play, results):
    assert results(play("swept", at=(350, 100), ticks=0))[1:] == ["hit", "false miss", "hit"]
    assert results(play("swept", at=(212, 200), ticks=0))[1:] == ["no hit", "no hit", "false hit"]


def test_sat(play, results):
    scene = play("sat", at=(120, 106), ticks=0)
    while not tap(scene, Direction.RIGHT).hit:
        last = (numbers(scene)[0], results(scene)[1:])
    assert last == ("an edge of the mover", ["gap", "no hit", "false hit"])


def test_gjk(play, results):
    scene = play("gjk", shape=2, at=(40, 108), ticks=0)
    assert results(scene)[-1] == "false hit"
    assert results(tap(scene, Direction.RIGHT, 30))[-1] == "hit"


def test_body_types(play):
    scene = play("body-types", gravity=0, at=(112, 160), ticks=30)
    assert [abs(platform.angle) > 0.5 for platform in scene.platforms] == [False, False, True]


def test_upright(play, results):
    assert results(play("upright", at=(124, 160))) == ["tipped", "upright"]
    assert results(play("upright", at=(124, 160), speed=-20)) == ["tipped", "upright"]


def test_one_way(play, results):
    lower = [tuple(results(play("one-way", at=(88, y)))[:3]) for y in range(37, 29, -1)]
    assert list(dict.fromkeys(lower)) == [
        ("hoisted", "hoisted", "passed"),
        ("hoisted", "passed", "passed"),
    ]
    drops = [results(play("one-way", entry=one_way.ABOVE, at=(88, y))) for y in range(178, 187, 2)]
    assert {tuple(drop[1:3]) for drop in drops} == {("landed",) * 2, ("fell through", "landed")}


def test_filters(play):
    ways = ({}, {"meets_2": 0}, {"met": 0}, {"group": 1})
    assert [play("filters", **way).ball.position[1] < 96 for way in ways] == [False] + [True] * 3


def test_callbacks(play, results):
    def strip(entry):
        scene = play("callbacks", entry=entry, ticks=0)
        return ", ".join(numbers(run(scene, 1))[-1] for _ in range(scene.length)), results(scene)[0]

    (side, from_the_side), (above, from_above) = strip(0), strip(1)
    assert side.index("begin") < side.index("pre_solve") < side.index("separate")
    assert "begin, pre_solve, post_solve" in above
    assert (from_the_side, from_above) == ("misfired", "fired")


def test_spring(play, results):
    impulses = open_scene("spring").controls[0].values
    assert {results(play("spring", impulse=impulse))[1] for impulse in impulses} == {"uneven"}


def test_sandbox(play):
    def throw(friction):
        scene = play("sandbox", friction=friction, ticks=20)
        top = max((toy for toy in scene.toys.values() if toy.kind == "crate"), key=height).id
        scene.grab((190, 70))
        scene.move((414, 80))
        run(scene, 6).let_go()
        return height(run(scene, 180).toys[top]), max(
            abs(t.velocity[0]) for t in scene.toys.values() if t.kind == "crate"
        )

    def height(toy):
        return toy.position[1]

    (gripping, at_rest), (slippery, sliding) = throw(60), throw(0)
    assert gripping < 100 and slippery < 100 and at_rest < 1 < sliding


def test_broad_phase(play, results):
    few, many = (play("broad-phase", count=count, ticks=0) for count in (20, 40))
    assert numbers(few)[0].startswith("pairs tested: 190;")
    assert numbers(many)[0].startswith("pairs tested: 780;")
    many.set("method", broad_phase.CENTRES)
    assert results(many)[:3] == ["none lost"] * 3 and results(many)[3] != "none lost"
    assert any(figure.role is Role.WRONG for figure in many.overlay())


def test_pile(play):
    """That a slow machine slows the scene, and says so, is tested in the window."""
    scene = play("pile", ticks=0)
    scene.wanted = 200
    still = {id: toy.position for id, toy in run(scene, 240).toys.items()}
    scene.move((420, 50))
    run(scene, 20).move((200, 50))
    assert (
        sum((toy.position - still[id]).length > 20 for id, toy in run(scene, 30).toys.items()) > 5
    )
    scene.press("pour")
    assert len(run(scene, 80).toys) == 200 + pile.POUR
