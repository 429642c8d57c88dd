"""Settings, controls, seats, records and text entry, in the real window."""

from importlib import import_module

import pytest

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from shared.storage.bindings import Group
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.records_file import Record
from shared.storage.settings import Settings
from shared.world import Options

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


CTRL = 2


def page(name):
    """Imported late, since arcade needs the display that the test run sets up."""
    module, screen = name.split(".")
    package = {"records": "app.history", "text_entry": "ui"}.get(module, "app.pages")
    return getattr(import_module(f"shared.{package}.{module}"), screen)


def on_top(app):
    return type(app.screens.top).__name__


def saved(driver):
    return Settings.load(Folders.under(driver.home), pytest.fail)


def click_on(driver, text):
    """Clicks the middle of wherever that text is written."""
    canvas, boxes = driver.app.compositor.canvas, {}
    write = canvas.text

    def noting(words, box, *arguments, **options):
        boxes[words] = box
        write(words, box, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(canvas, "text", noting)
        patch.setattr(canvas, "audit", [])  # so that no text is repeated from the last frame
        driver.app.compositor.capture()
    driver.click(*boxes[text].centre)


def pad_chooses(driver, pad, label):
    menu = driver.app.screens.top.menu
    for _row in menu.rows():
        if menu.focused.label != label:
            pad.tap("dpdown")
    assert menu.focused.label == label
    pad.tap("a")
    driver.ticks(1)


def play(driver, players=1):
    app = driver.app
    app.routes.ui_of(app.routes.modes["down100"]).play(Options(seed=1, players=players))
    return after_the_countdown(driver)


def after_the_countdown(driver):
    while on_top(driver.app) == "Countdown":
        driver.ticks(1)
    return driver.app.screens.top


def test_a_whole_visit_by_pad_alone(driver, app, monkeypatch):
    quits = []
    monkeypatch.setattr(app, "quit", lambda: quits.append(True))
    pad = driver.pads.plug(FakePad())

    def launcher_button(label):
        pad.tap("dpdown")
        for _button in range(7):
            if app.screens.top.focused.label != label:
                pad.tap("dpright")
        pad.tap("a")

    launcher_button("Settings")
    pad.tap("dpleft", "dpleft")
    pad_chooses(driver, pad, "Accessibility")
    for _row in range(2):
        pad.stick(0, -1)
        pad.stick(0, 0)
    pad.tap("dpleft", "b", "b")
    assert (saved(driver).music_volume, saved(driver).speed) == (5, 90)

    pad.tap("dpup")
    while app.screens.top.focused.mode.id != "down100":
        pad.tap("dpleft")
    app.shell.settings.choices("down100").update(variant="arcade", difficulty="normal")
    pad.tap("a", "a")
    game = after_the_countdown(driver)
    pad.tap("dpright")
    while game.run.world.score < 2 and game.run.world.heroes[0].alive:
        driver.ticks(10)
    pad.stick(-1, 0)  # Into the wall, and then down it to a certain end.
    for _second in range(120):
        if not game.placing:
            driver.wait(1)
    pad.stick(0, 0)
    driver.wait(0.5)
    assert pad.rumbles

    pad_chooses(driver, pad, "Sign the record")
    pad.tap("dpright", "a", "y", "dpdown", *["dpright"] * 3, "a", "a", "x", "start")
    pad_chooses(driver, pad, "Leave")
    pad.tap("b")
    launcher_button("Records")
    pad.tap("dpright")
    assert {"Bo", "Assisted"} <= set(driver.texts())
    pad.tap("a")
    assert on_top(app) == "ReplayViewer"
    pad.tap("b", "b")
    pad.tap("b", "a")

    assert quits
    record = Records(Folders.under(driver.home), pytest.fail).best("down100")
    assert (record.name, record.assisted, record.score) == ("Bo", True, game.run.world.score)


def test_unplugging_in_play_pauses_and_lets_go(driver, app):
    pad = driver.pads.plug(FakePad())
    game = play(driver)
    pad.stick(1, 0)
    driver.ticks(5)
    driver.pads.unplug(pad)
    driver.ticks(5)
    assert (on_top(app), game.run.ticks) == ("PauseScreen", 5)

    driver.pads.plug(pad).tap("start")
    x = game.run.world.report()["heroes"][0]["x"]
    while game.run.ticks < 10:  # after the count
        driver.ticks(1)
    assert game.run.world.report()["heroes"][0]["x"] == x


def test_rebinding_changes_the_game_and_its_prompts(driver, app):
    app.screens.push(page("controls.ControlsScreen")(app.shell))
    driver.tap("down", "down", "enter", "j")
    assert saved(driver).bindings[Group.PLAYER1, "left"] == "j"
    driver.tap("escape")

    game = play(driver)
    x = game.run.world.report()["heroes"][0]["x"]
    driver.hold("a", 0.1)
    assert game.run.world.report()["heroes"][0]["x"] == x
    driver.hold("j", 0.1)
    assert game.run.world.report()["heroes"][0]["x"] < x
    assert {"J", "D", "Esc"} <= set(driver.texts())
    driver.pads.plug(FakePad()).tap("x")
    assert {"J", "Esc", "Start"} & set(driver.texts()) == {"Start"}


def test_a_conflict_is_caught_and_a_reset_undoes_it(driver, app):
    bindings = app.shell.settings.bindings
    app.screens.push(page("controls.ControlsScreen")(app.shell))
    driver.tap("enter", "f3")
    assert "F3 has a job of its own. Try another." in driver.texts()
    driver.tap("up")
    assert "↑ was taken, so Player 2's Up is now W." in driver.texts()
    pad = driver.pads.plug(FakePad())
    pad.tap("dpleft", *["dpdown"] * 4, "a", "b")
    assert (bindings[Group.PLAYER1, "up"], bindings[Group.PAD, "fire"]) == ("up", "b")

    click_on(driver, "Reset all")
    driver.choose("Reset")
    assert (bindings[Group.PLAYER1, "up"], bindings[Group.PAD, "fire"]) == ("w", "a")
    assert saved(driver).bindings[Group.PLAYER1, "up"] == "w"


@pytest.mark.parametrize("way_out", ["escape", "waiting", "a click", "the other device"])
def test_waiting_for_a_key_always_has_a_way_out(driver, app, way_out):
    app.screens.push(page("controls.ControlsScreen")(app.shell))
    driver.tap("enter")
    {
        "escape": lambda: driver.tap("escape"),
        "waiting": lambda: driver.wait(6.1),
        "a click": lambda: driver.click(600, 300),
        "the other device": lambda: driver.pads.plug(FakePad()).tap("b"),
    }[way_out]()
    driver.tap("j")
    assert (on_top(app), app.shell.settings.bindings[Group.PLAYER1, "up"]) == (
        "ControlsScreen",
        "w",
    )


def ask(app, text="", **options):
    answers = []
    app.screens.push(
        page("text_entry.TextEntryScreen")(app.shell, "Name", text, answers.append, **options)
    )
    return answers


def test_a_name_is_typed_in_any_script_and_letters_are_not_shortcuts(driver, app):
    driver.down("n")
    answers = ask(app, "old", max_length=8)
    driver.type("n")  # The letter of the key that opened it.
    driver.up("n")
    for key, letter in (("w", "w"), ("space", " "), ("r", "r")):
        driver.down(key)
        driver.type(letter)
        driver.up(key)
    driver.tap("home", "delete")
    driver.type("小明\x1bДя\r")
    driver.tap("end", "backspace")
    driver.type("xyz-too-long")
    driver.tap("enter")
    assert (answers, on_top(app)) == (["小明Дя xyz"], "Launcher")


def test_a_number_is_pasted_typed_or_clicked(driver, app, monkeypatch):
    monkeypatch.setattr(app, "get_clipboard_text", lambda: "seed 12\n")
    answers = ask(app, "999", digits_only=True)
    driver.tap("v", modifiers=CTRL)
    driver.type("x３²")
    for text in ("4", "Done"):
        click_on(driver, text)
    assert answers == ["1234"]


def test_cancelling_answers_nothing(driver, app):
    answers = ask(app, "old")
    driver.tap("escape")
    assert (answers, on_top(app)) == ([], "Launcher")


def test_settings_take_effect_and_are_there_at_the_next_launch(driver, app):
    app.screens.push(page("settings.SettingsScreen")(app.shell))
    driver.tap("down", *["right"] * 4)
    for label in ("Accessibility", "Shake and flashing"):
        driver.choose(label)
    driver.tap("escape")
    for label in ("Rumble", "Language"):
        driver.choose(label)
    assert "设置" in driver.texts()
    again = saved(driver)
    assert (again.effects_volume, again.shake, again.rumble) == (10, False, False)
    assert again.language == "zh_CN"


def test_the_records_open_on_a_table_that_has_some(driver, app):
    app.profile.records.add(Record("tanks", "hard", 4200, "Kit", replay_id="long gone"))
    app.screens.push(page("records.RecordsScreen")(app.shell, app.profile, app.routes))
    assert {"Kit", "4,200"} <= set(driver.texts())
    driver.tap("enter")
    assert on_top(app) == "Message"
    driver.tap("enter", "right")
    assert "No records yet" in driver.texts()


def test_a_bad_value_is_named_on_screen(tmp_path):
    (tmp_path / "settings.toml").write_text("speed = 7000\n")
    driver = Driver.fresh(tmp_path)
    assert "settings.toml: speed cannot be 7000, so it is 100." in driver.texts()
    driver.app.unload()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_no_text_overflows(driver, app, language):
    driver.use_language(language)
    pad = FakePad()

    def check(*keys):
        assert driver.overflowing() == []
        for key in keys:
            pad.tap(key) if key in ("a", "y") else driver.tap(key)
            assert driver.overflowing() == []

    app.shell.settings.player_name = "宽" * 12
    app.routes.party()
    check("space")
    driver.pads.plug(pad)
    check("a")
    app.screens.pop()
    app.screens.push(page("settings.SettingsScreen")(app.shell))
    check(*["down"] * 8, "enter", "enter", "f3", "backspace", "left", "a")
    ask(app, "宽" * 40, max_length=40)
    check("y", "y", "left")
    app.screens.push(page("records.RecordsScreen")(app.shell, app.profile, app.routes))
    check()
    for number in range(10):
        app.profile.records.add(
            Record("down100", "normal", 10**number, "宽" * 12, 2, 2**64, True, number > 5)
        )
    check("right", "left")
