import pytest

from devtools.fake_gamepad import FakePad
from tanks.editor.board import box_of
from tanks.editor.screen import EditorScreen, open_editor
from tanks.mode import MODE
from tanks.stages import Stage, read_stage, stage_text

CTRL = 2  # pyglet's key.MOD_CTRL
RIGHT_BUTTON = 4


def editor_on(driver, path=None):
    open_editor(driver.app.routes.ui_of(MODE), path)
    return driver.app.screens.top


def over(column, row):
    return box_of((column, row), 1).centre


def click(driver, editor, icon):
    driver.click(*next(b.box.centre for b in editor.buttons() if b.icon == icon))


def test_a_stage_is_made_saved_and_played_by_mouse(driver):
    editor = editor_on(driver)
    for icon in ("tanks/steel", "editor/mirror_off", "editor/pencil"):
        click(driver, editor, icon)
    driver.drag(over(2, 4), over(6, 6))
    driver.click(*over(4, 4), RIGHT_BUTTON)
    driver.click(*over(4, 4), RIGHT_BUTTON)
    click(driver, editor, "tanks/player1_0_up_0")
    driver.click(*over(12, 14))
    click(driver, editor, "editor/pencil")
    driver.type("../铁 Gate")
    driver.tap("enter")
    click(driver, editor, "editor/save")

    saved = read_stage(driver.home / "stages" / "铁-gate.stage")
    assert saved.name == "../铁 Gate"
    assert saved.rows[5:7] == ("..@@..@@..........@@..@@..", "..@@@@@@..........@@@@@@..")

    click(driver, editor, "editor/play")
    driver.wait(1)
    driver.hold("up", 0.5)
    tanks = driver.app.screens.top.run.world.report()["tanks"]
    (player,) = (tank for tank in tanks if tank["kind"] == "player1")
    assert player["x"] == 104 and 100 < player["y"] < 120
    driver.tap("escape")
    assert driver.app.screens.top is editor and editor.document.stage == saved


def test_keys_draw_undo_and_edit_the_enemy_list(driver):
    document = editor_on(driver).document
    driver.tap("_3", "b")
    driver.down("space")
    driver.tap("right", "right")
    driver.up("space")
    driver.tap("right", "enter", "left", "left", "x")
    assert document.stage.rows[12] == "............~.~~.........."
    driver.tap("z", "z", "y", modifiers=CTRL)
    assert document.stage.rows[12] == "............~~~~.........."
    driver.tap("l", "_4", "_2", "c", "n", "escape")
    assert document.stage.enemies[:3] == ("armour", "fast", "basic")
    assert (len(document.stage.enemies), document.stage.carriers) == (21, (2, 4, 11, 18))


def test_a_pad_alone_paints_saves_and_test_plays(driver):
    editor = editor_on(driver)
    pad = driver.pads.plug(FakePad())

    def tap(*names):
        for name in names:
            pad.tap(name)
            driver.ticks(1)

    tap("rightshoulder", "rightstick", "a", "dpright", "dpup", "a")
    assert editor.document.stage.rows[10] == "............@@@@.........."
    tap("a", "dpleft", "b", "lefttrigger")
    assert editor.document.stage == Stage()
    tap("righttrigger", *["dpright"] * 7, *["dpdown"] * 5, "dpup", "a")
    assert read_stage(driver.home / "stages" / "my-stage.stage").at((15, 13)) == "@"
    tap("b")  # from the panel to the field, not out of the editor
    assert driver.app.screens.top is editor
    tap("start")
    assert driver.app.screens.top is not editor
    tap("start")
    assert driver.app.screens.top is editor


def test_directions_alone_reach_every_button_and_its_tip_fits(driver):
    editor = editor_on(driver)
    driver.tap("tab")
    reached, frontier = {0}, [0]
    while frontier:
        start = frontier.pop()
        for key in ("left", "right", "up", "down"):
            editor._focus = start
            driver.tap(key)
            if editor._focus is None:  # on the field: drive across it
                driver.tap(*[key] * 13)
            if editor._focus not in reached:
                reached.add(editor._focus)
                frontier.append(editor._focus)
                assert driver.overflowing() == []
    assert reached == set(range(len(editor.buttons())))


def test_warnings_follow_the_stroke_and_quitting_keeps_even_that(driver):
    editor_on(driver)
    driver.tap("_3", *["left"] * 6)
    driver.down("enter")
    driver.tap(*["right"] * 12)
    assert "Warnings: 2" in driver.texts()
    driver = driver.fresh(driver.home)
    assert editor_on(driver).document.stage.rows[12] == "~" * 26


def test_a_goal_and_new_enemies_are_chosen_by_keyboard_and_play(driver):
    document = editor_on(driver).document
    driver.tap("l", "_8", "escape", *["q"] * 4, "enter", "up", "up", "enter")
    assert (document.stage.goal, document.stage.route) == ("escort", ((12, 12), (12, 8)))
    driver.tap("g", "right", "right", "down", "right", "up")
    assert (document.stage.goal, document.stage.seconds, document.stage.route) == ("hold", 100, ())
    driver.tap("left", "left", "up", "left", "escape", "t")
    assert (document.stage.route, document.stage.prizes) == (((12, 12), (12, 8)), ("pistol",))
    driver.wait(3)
    kinds = {tank["kind"] for tank in driver.app.screens.top.run.world.report()["tanks"]}
    assert {"truck", "mortar"} <= kinds


def test_an_unreadable_file_is_explained(driver, tmp_path):
    (path := tmp_path / "bad").write_text("###x")
    assert not isinstance(editor_on(driver, path), EditorScreen)
    assert "line 1, column 4" in " ".join(driver.texts())


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_no_text_overflows_on_the_oddest_stage(driver, tmp_path, language):
    points = tuple((column, 0) for column in range(16))
    odd = Stage("W" * 100, enemies=("armour",) * 200, enemy_points=points)
    odd = odd.painted({(column, row): "~" for column in range(26) for row in (1, 9, 23)})
    (path := tmp_path / "odd").write_text(stage_text(odd))
    driver.use_language(language)
    editor = editor_on(driver, path)
    for keys in (["r", "m", "b"], ["l", *["down"] * 20], ["escape"]):
        driver.tap(*keys)
        assert driver.overflowing() == []
    click(driver, editor, "tanks/icon_warning")
    assert driver.app.screens.top is not editor and driver.overflowing() == []
    driver.tap("escape")
    driver.pads.plug(FakePad()).tap("dpup")
    assert driver.overflowing() == []
