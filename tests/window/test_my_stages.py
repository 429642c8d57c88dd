import os
import sys
import zipfile

import pytest

from devtools.fake_gamepad import FakePad
from shared.cli.arguments import build_parser
from shared.cli.options import chosen_game
from shared.desktop.systems import this_system
from shared.ui.menu import ROW_HEIGHT
from tanks.editor.my_stages import MyStages
from tanks.editor.stage_folder import StageFolder
from tanks.mode import MODE
from tanks.stages import Stage, campaign_stage, read_stage, stage_text
from tanks.stages.library import list_stages
from tanks.stages.playlist import stage_after
from tanks.stages.share_line import share_line

pytestmark = pytest.mark.needs("tanks/campaign")


CTRL = 2  # pyglet's key.MOD_CTRL
GRID = "// a friend's\n" + "0 0 0 0 0 0 0 0 0 0 0 0 0\n" * 6 + "0 {} 0 0 0 0 0 0 0 0 0 0 0\n" * 7


def my_stages(driver, *names):
    home = driver.app.profile.folders.stages
    for name in names:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(stage_text(Stage((home / name).name)), "utf-8")
    driver.app.screens.push(screen := MyStages(driver.app.routes.ui_of(MODE)))
    return screen


def labels(driver):
    return [row.label for row in driver.app.screens.top.rows()][1:]


def drop(driver, path):
    driver.send("on_file_drop", 0, 0, [str(path)])
    driver.ticks(2)


def name_it(driver, name):
    driver.type(name)
    driver.tap("enter")


def test_the_keyboard_renames_duplicates_deletes_and_builds_a_campaign(driver):
    my_stages(driver, "Ford", "Gate")
    driver.tap("down", "m")
    driver.choose("Rename")
    name_it(driver, "渡口")
    driver.tap("m")
    driver.choose("Duplicate")
    assert sorted(labels(driver)) == ["Gate", "渡口", "渡口 copy"]
    driver.tap("delete")
    assert labels(driver) == ["Gate", "渡口"]
    driver = driver.fresh(driver.home)
    my_stages(driver)
    driver.tap("z", modifiers=CTRL)
    driver.tap("m")
    driver.choose("Add to a campaign")
    driver.choose("New campaign")
    name_it(driver, "../War")
    driver.tap("down", "m")
    driver.choose("Add to a campaign")
    driver.tap("enter")
    driver.choose("-War")
    assert labels(driver) == ["渡口 copy", "Gate"]
    driver.tap("down", "right")
    assert labels(driver) == ["Gate", "渡口 copy"]
    driver.choose("Play the campaign")
    assert "Gate" in driver.texts()


@pytest.mark.needs("tanks/versus")
def test_a_pad_starts_from_any_built_in_stage_deletes_and_undoes(driver):
    screen, pad = my_stages(driver), driver.pads.plug(FakePad())

    def tap(*names):
        for name in names:
            pad.tap(name)
            driver.ticks(1)

    tap("back", "dpdown", "a", "dpup", "a")
    arena = MODE.variants()["versus"].stage(8)
    assert driver.app.screens.top.document.stage == arena
    tap("b", "y", "dpup", "a")
    assert driver.app.screens.top is screen and labels(driver) == []
    tap("leftshoulder")
    assert labels(driver) == [arena.name]


def test_the_mouse_reorders_and_opens_the_folder(driver, monkeypatch):
    opened = []
    monkeypatch.setattr(type(this_system()), "open_folder", lambda _, f: opened.append(f))
    screen = my_stages(driver, "war/A", "war/B")
    first_file = screen.LIST.top - 16 - 1.5 * ROW_HEIGHT
    for _focus_then_open in range(2):
        driver.click(200, first_file)
    driver.click(screen.LIST.right - 40, first_file)
    assert labels(driver) == ["B", "A"]
    driver.click(1220, 680)  # Add
    driver.click(640, 280)
    assert opened == [driver.home / "stages" / "war"]


def test_a_stage_is_shared_and_pasted_and_a_damaged_line_is_noticed(driver, app):
    my_stages(driver, "Ford")
    driver.tap("down")
    driver.tap("c", modifiers=CTRL)
    line = app.get_clipboard_text()
    assert line == share_line(Stage("Ford"))
    app.set_clipboard_text(f"try this {line[:40]}\n{line[40:]} :)")
    driver.tap("v", modifiers=CTRL)
    assert labels(driver) == ["Ford", "Ford"]
    app.set_clipboard_text(line[:-1])
    driver.tap("v", modifiers=CTRL)
    assert "damaged or cut short" in " ".join(driver.texts())


def test_a_damaged_line_beside_a_good_one_is_noticed(driver, app):
    my_stages(driver)
    good, cut = (share_line(campaign_stage(number)) for number in (1, 2))
    app.set_clipboard_text(f"{good}\n{cut[:-20]}")
    app.screens.top._chores.paste()
    assert len(list_stages(app.profile.folders.stages)) == 1
    assert "damaged or cut short" in " ".join(driver.texts())


def test_dropping_several_files_says_that_one_was_opened(driver, tmp_path):
    paths = [tmp_path / f"{number}.stage" for number in (1, 2)]
    for path in paths:
        path.write_text(stage_text(campaign_stage(1)), "utf-8")
    driver.send("on_file_drop", 0, 0, [str(path) for path in paths])
    assert "Only the first file was opened" in " ".join(driver.texts())


def test_a_campaigns_copy_has_the_files_that_cannot_be_read_too(app):
    stages = StageFolder(app.profile.folders, app.shell.notify)
    (stages.add_campaign("Mine", [campaign_stage(1)]) / "typo.stage").write_text("?", "utf-8")
    stages.duplicate(*list_stages(stages.home))
    assert [len(campaign.files) for campaign in list_stages(stages.home)] == [2, 2]


def test_a_dropped_file_is_kept_only_if_asked(driver, app, tmp_path):
    (path := tmp_path / "ford.txt").write_text(stage_text(campaign_stage(7)), "utf-8")
    for row, kept in (("Play without keeping", []), ("Keep and play", [campaign_stage(7)])):
        app.screens.home()
        drop(driver, path)
        driver.choose(row)
        assert campaign_stage(7).name in driver.texts()
        assert [file.stage for file in list_stages(app.profile.folders.stages)] == kept


def test_a_zip_of_another_games_grids_asks_once_and_is_kept_in_order(driver, app, tmp_path):
    with zipfile.ZipFile(tmp_path / "pack.zip", "w") as archive:
        for number, symbol in ((10, "I"), (2, "B"), (1, "B")):
            archive.writestr(f"pack/maps/{number}.txt", GRID.replace("{}", symbol))
        archive.writestr("pack/main.py", "print()")
    drop(driver, tmp_path / "pack.zip")
    assert {"What is each symbol?", "For 3 files", "3 to go"} <= set(driver.texts())
    driver.tap("right", "down", "right", "right", "down", *["right"] * 3, "down", "enter", "up")
    assert "will be left out: 1" in " ".join(driver.texts())
    driver.choose("Keep in My stages")
    (campaign,) = list_stages(app.profile.folders.stages)
    kept = [(file.title, file.stage.at((2, 12))) for file in campaign.files]
    assert (campaign.title, kept) == ("pack", [("1", "#"), ("2", "#"), ("10", "@")])


def test_a_folder_copied_in_by_hand_is_asked_about_once_and_left_as_it_is(driver, app):
    (pack := app.profile.folders.stages / "pack").mkdir(parents=True)
    for name in "12":
        (pack / name).write_text(GRID.replace("{}", "W"), "ascii")
    my_stages(driver)
    driver.choose("pack")
    driver.choose("Play the campaign")
    driver.tap("right", "down", *["right"] * 4, "down", "enter")
    assert read_stage(pack / "2").at((2, 12)) == "~" and "W" in (pack / "2").read_text("ascii")
    driver.tap("down", "m")
    driver.choose("Change the legend")
    driver.tap("down", "right", "down", "enter")
    assert read_stage(pack / "2").at((2, 12)) == "%"


def test_only_the_files_in_sight_are_read(driver):
    screen = my_stages(driver, *map(str, range(100)))
    assert "0" in driver.texts()
    assert sum(file._found is not None for file in screen._files) <= 12


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are Unicode")
def test_a_gbk_named_campaign_is_listed_played_and_suspended(driver, app):
    name = os.fsdecode("战役".encode("gbk"))
    my_stages(driver, f"{name}/A", f"{name}/B")
    driver.choose("战役")
    driver.choose("Play the campaign")
    driver.wait(5)
    driver = driver.fresh(driver.home)
    assert app.profile.replays.suspended("tanks").notes["campaign"] == "战役"


@pytest.mark.needs("tanks/frontier")
def test_play_on_a_folder_goes_on_to_its_next_stage(driver, tmp_path):
    (folder := tmp_path / "war").mkdir()
    (folder / "1").write_text(stage_text(Stage()))
    (folder / "2").write_text(stage_text(Stage("Ford", goal="hold", seconds=30)))
    args = build_parser().parse_args(["play", "tanks", "--stage", str(folder)])
    driver.app.routes.ui_of(MODE).play_as_asked(args, chosen_game(args)[1], ())
    run = driver.app.screens.top._game.run
    assert run.options.extras["variant"] == "frontier"
    assert stage_after(driver.app.profile.folders, run.notes, 1).name == "Ford"
