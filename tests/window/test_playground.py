"""The playground in the real window, by keyboard, mouse and gamepad."""

import inspect
from itertools import product

import pytest

from demos.catalogue import NAMES, scene_class
from demos.mode import MODE
from demos.view import runner as runner_module
from demos.view.control_list import ROW_HEIGHT
from demos.view.panels import draw_readouts
from demos.view.scene_list import SceneList, chapter_row, scene_row
from demos.view.scene_screen import DIAGRAM, NUMBERS, SIDE, SceneScreen
from demos.view.source_screen import CODE, SourceScreen, coloured_lines
from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from shared.commands import IDLE, Command, Direction
from shared.draw import typeset
from shared.replay import Playback
from shared.rules.geometry import circles_overlap
from shared.run import Run
from shared.world import TICK, Options


def open_scene(driver, name):
    app = driver.app
    app.routes.ui_of(app.routes.modes["demos"]).play(Options(extras={"scene": name}))
    return app.screens.top


def on_screen(screen, point):
    (x, y), zoom = screen.runner.diagram.placing(DIAGRAM)
    return x + point[0] * zoom, y + point[1] * zoom * (-1 if screen.scene.y_down else 1)


PRESSES = {
    "nudge": (["up"], ["dpup"]),
    "adjust": (["tab", "enter", "tab"], ["x", "a", "x"]),
    "pause": (["p"], ["start"]),
    "step": (["n"], ["rightshoulder"]),
    "slow": (["m"], ["leftshoulder"]),
    "reset": (["r"], ["back"]),
    "code": (["c"], ["y"]),
    "next": (["pagedown"], ["righttrigger"]),
}


def keyboard(driver):
    return lambda deed: driver.tap(*PRESSES[deed][0])


def gamepad(driver):
    pad = driver.pads.plug(FakePad())

    def do(deed):
        for name in PRESSES[deed][1]:
            pad.tap(name)
            driver.ticks(1)

    return do


def mouse(driver):
    """It looks at each scene only once, since drawing before every click is slow."""
    hotspots, seen = driver.app.compositor.canvas.hotspots, []

    def do(deed):
        screen = driver.app.screens.top
        if deed == "nudge" or not seen:
            driver.app.compositor.capture()
            seen[:] = hotspots
        hotspots[:] = seen
        places = sorted(spot.box.centre for spot in hotspots)
        along_the_top = (at for at in places if at[1] > SIDE.top)
        x, y = {
            **dict(zip(("pause", "step", "slow", "reset", "code"), along_the_top, strict=True)),
            "next": [at for at in places if at[1] < SIDE.bottom][-2],
            "adjust": (SIDE.right - 32, SIDE.bottom + screen.controls.height),
            "nudge": on_screen(screen, screen.scene.handle_bounds(0).centre),
        }[deed]
        driver.send("on_mouse_press", x, y, 1, 0)
        if deed == "nudge":
            y += screen.runner.diagram.placing(DIAGRAM)[1]
            driver.send("on_mouse_drag", x, y, 0, 0, 1, 0)
        driver.send("on_mouse_release", x, y, 1, 0)
        driver.ticks(1)

    return do


@pytest.mark.parametrize(
    ("device", "language"), [(keyboard, "en"), (gamepad, "zh_CN"), (mouse, None)]
)
def test_every_scene_works_by_each_device_and_fits_its_boxes(driver, device, language):
    driver.use_language(language or "en")
    screen, do = open_scene(driver, NAMES[0]), device(driver)
    for name in NAMES:
        for deed in ("pause", "slow", "reset", "step"):
            do(deed)
        scene = screen.scene
        assert (scene.name, scene.tick, screen.runner.slow) == (name, 1, True)

        x, y = scene.points[0]
        do("nudge")
        assert scene.points[0] == (x, y - 1 if scene.y_down else y + 1), name
        if scene.controls:
            before = scene.hash()
            do("adjust")
            assert scene.hash() != before, name
        do("code")
        assert isinstance(driver.app.screens.top, SourceScreen)
        driver.app.screens.pop()

        if language:
            for _tick in range(getattr(scene, "length", 10)):
                screen.runner.tick()
            assert driver.overflowing() == [], name
        do("next")


def recording(name, commands):
    run = Run(MODE, Options(extras={"scene": name}))
    for command in commands:
        run.step([command])
    return run


def test_a_recording_plays_in_its_scene_until_it_ends_or_is_handled(driver):
    run = recording("sandbox", [Command(Direction.RIGHT, fire=True)] * 30 + [IDLE] * 100)
    driver.app.routes.watch(Playback(run.replay()))
    screen = driver.app.screens.top
    driver.send("on_mouse_motion", *DIAGRAM.centre, 0, 0)
    assert "Replay: handle it to take over" in driver.texts()
    driver.ticks(150)
    assert (screen.scene.hash(), screen.playing) == (run.world.hash(), False)
    driver.tap("r", "p")
    driver.ticks(4)
    x, y = screen.scene.points[0]
    driver.tap("up")
    driver.ticks(30)
    assert (screen.scene.points[0], screen.playing) == ((x, y + 1), False)


def test_a_recording_that_drifts_is_followed_and_one_that_fails_says_so(driver, monkeypatch):
    run = recording("upright", [IDLE] * 150)
    playback = Playback(run.replay())
    playback.world.move((50, 150))
    driver.app.routes.watch(playback)
    screen = driver.app.screens.top
    for _tick in range(125):
        screen.runner.tick()
    assert playback.drifted and screen.runner.diagram.scene is screen.scene is playback.world
    monkeypatch.setattr(type(screen.scene), "step", lambda scene, commands: 1 / 0)
    driver.tap("n")
    assert "Cannot play this replay" in driver.texts() and screen not in driver.app.screens


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_list_shows_every_scene_and_remembers_the_last(driver, language):
    driver.use_language(language)
    app = driver.app
    app.routes.ui_of(app.routes.modes["demos"]).open()
    for name in NAMES:
        assert driver.overflowing() == [], name
        driver.tap("down")
    driver.tap("left", "left", "down", "enter")
    assert app.screens.top.scene.name == "upright"
    driver.tap("pagedown", "escape", "escape")
    app.routes.ui_of(app.routes.modes["demos"]).open()
    progress = app.screens.top.progress
    assert (progress.place, progress.seen) == ("one-way", {"upright", "one-way"})


def test_the_course_goes_on_where_it_was_left_after_a_restart(driver):
    open_scene(driver, "segments")
    driver.tap("pagedown")
    driver = Driver.fresh(driver.home)
    driver.app.routes.ui_of(MODE).open()
    assert driver.app.screens.top.progress.place == "raycast"
    assert "2 of 30 scenes seen" in driver.texts()
    driver.tap("right", "left")
    assert driver.app.screens.top.progress.place == "grid-ray"


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_numbers_fit_with_a_shape_in_any_far_corner(driver, language):
    driver.use_language(language)
    canvas = driver.app.compositor.canvas
    canvas.audit = audit = []
    with canvas.frame():
        for name in NAMES[: NAMES.index("body-types")]:
            scene = scene_class(name)(Options())
            for corner in product((-999, 999), repeat=2):
                scene.move(corner)
                draw_readouts(canvas, scene.readouts(), NUMBERS, 2 + scene.large_numbers)
    canvas.audit = None
    assert audit and [drawn.text for drawn in audit if not drawn.fits] == []


def test_a_stepping_scene_moves_every_tenth_of_a_second(driver):
    screen = open_scene(driver, "circles")
    driver.wait(1)
    assert screen.scene.tick == 10
    driver.tap("m")
    driver.wait(1)
    assert screen.scene.tick == 12
    driver.tap("p")
    driver.wait(1)
    assert (screen.scene.tick, screen.animated) == (12, False)
    driver.tap("f5")
    assert screen.scene.points[0] == (0, 0)
    driver.tap("f6", "f8")
    driver.wait(5)
    assert "centre (114, 114) after move 38" in driver.texts()


def test_a_gamepad_does_everything(driver):
    pad, app = driver.pads.plug(FakePad()), driver.app
    app.routes.ui_of(app.routes.modes["demos"]).open()

    def tap(*names):
        for name in names:
            pad.tap(name)
            driver.ticks(1)

    tap("dpup", "dpup", "dpup", "a")
    screen = app.screens.top
    assert screen.scene.name == "sandbox"
    scene, count = screen.scene, len(screen.scene.toys)
    tap("dpright", "a")
    assert (scene.points[0], len(scene.toys)) == ((111, 130), count + 1)
    tap("x", "dpdown", "dpleft", "b")
    assert (scene.settings["gravity"], scene.points[0]) == (500, (111, 130))
    tap("start")
    tick = scene.tick
    tap("rightshoulder", "leftshoulder")
    assert (scene.tick, screen.runner.slow) == (tick + 1, True)
    assert driver.overflowing() == []
    tap("back")
    assert screen.scene.tick == 0
    tap("y")
    assert isinstance(app.screens.top, SourceScreen)
    tap("b", "lefttrigger")
    assert (app.screens.top, screen.scene.name) == (screen, "spring")
    tap("b")
    assert isinstance(app.screens.top, SceneList)


def test_a_mouse_does_everything(driver):
    app = driver.app
    app.routes.ui_of(app.routes.modes["demos"]).open()
    driver.click(*chapter_row(5).centre)
    driver.click(*scene_row(6).centre)
    screen = app.screens.top
    assert isinstance(screen, SceneScreen) and screen.scene.name == "sandbox"
    scene, count = screen.scene, len(screen.scene.toys)
    driver.click(*on_screen(screen, (200, 180)))
    assert len(scene.toys) == len(screen.runner.diagram.sync.sprites) == count + 1
    driver.click(*on_screen(screen, (200, 180)), button=4)
    assert len(scene.toys) == len(screen.runner.diagram.sync.sprites) == count
    driver.click(SIDE.right - 32, SIDE.bottom + 16 + 1.5 * ROW_HEIGHT)
    assert scene.settings["bounce"] == 30
    driver.click(SIDE.right - 40, 694)
    assert isinstance(app.screens.top, SourceScreen)


def test_the_view_zooms_out_only_once_the_mouse_lets_go(driver):
    screen = open_scene(driver, "rect-centres-naive")
    driver.tap("p")
    start, end = on_screen(screen, (0, 0)), on_screen(screen, (0, 300))
    driver.send("on_mouse_press", start[0] + 3, start[1] - 3, 1, 0)
    for _move in range(2):
        driver.send("on_mouse_drag", end[0] + 3, end[1] - 3, 0, 0, 1, 0)
        assert screen.scene.points[0] == (0, 300)
    driver.send("on_mouse_release", *end, 1, 0)
    assert on_screen(screen, (0, 300))[1] > DIAGRAM.bottom


def test_losing_focus_pauses_and_lets_go(driver):
    screen = open_scene(driver, "sandbox")
    driver.send("on_mouse_press", *on_screen(screen, (200, 180)), 1, 0)
    assert screen.scene.held
    driver.send("on_deactivate")
    driver.ticks(1)
    assert screen.runner.paused and not screen.scene.held


def test_the_code_shown_is_the_code_that_runs(driver):
    open_scene(driver, "circles")
    driver.tap("c")
    shown = ["".join(text for text, _colour in line) for line in driver.app.screens.top.lines]
    assert shown == inspect.getsource(circles_overlap).splitlines()
    assert "shared/rules/geometry.py" in driver.texts()


@pytest.mark.parametrize(
    ("name", "keys", "function"),
    [
        ("blocking", [], "tutorial_blocking"),
        ("blocking", ["tab", "right"], "try_move"),
        ("rect-centres-naive", ["tab", "enter"], "naive_centres_with_abs"),
        ("margins", ["tab", "left"], "by_pixel_mask"),
        ("compare", [], "by_tight_box"),
        ("touching", ["space"], "circles_overlap"),
    ],
)
def test_the_code_opens_on_the_function_that_is_chosen(driver, name, keys, function):
    open_scene(driver, name)
    driver.tap(*keys, "c")
    assert driver.app.screens.top.lines[0][1][0] == f" {function}"


def test_a_long_function_opens_on_the_lines_that_matter(driver):
    open_scene(driver, "upright")
    driver.tap("c")
    assert " inf" in driver.texts()


def test_every_line_of_source_fits_its_page():
    for name in NAMES:
        sources = scene_class(name).sources
        assert sum(typeset.width(s.__qualname__) + 30 for s in sources) < CODE.width
        for line in (line for source in sources for line in coloured_lines(source)):
            assert typeset.width("".join(text for text, _colour in line)) < CODE.width


def test_a_machine_too_slow_for_the_pile_runs_one_tick_a_frame_and_says_so(driver, monkeypatch):
    screen = open_scene(driver, "pile")
    monkeypatch.setattr(runner_module, "perf_counter", lambda: screen.scene.tick * 3 * TICK)
    for _frame in range(30):
        driver.app.advance(4 * TICK)
    assert screen.scene.tick == 30
    assert screen.runner.kept_up == pytest.approx(0.25, abs=0.02)
    assert screen.readouts()[-1].result in driver.texts()


def test_the_launchers_card_plays_every_close_up(driver):
    app = driver.app
    preview, pictures = app.routes.ui_of(app.routes.modes["demos"]).preview(), set()
    for _look in range(6):
        for _frame in range(90):
            preview.update(2 * TICK)
        pictures.add(app.compositor.capture(lambda canvas: preview.draw(canvas, DIAGRAM)).tobytes())
    assert len(pictures) == 6
