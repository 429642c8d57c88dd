import pytest

from tanks.stages import Stage, stage_text
from tanks.stages.library import list_stages, open_campaign, unused_path


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(stage_text(Stage()))


def test_a_sub_folder_is_a_campaign_in_natural_order(tmp_path):
    write(tmp_path, "war/10", "war/2.txt", "war/Level 10.tmx", "war/level 9.stage", "war/1")
    (campaign,) = list_stages(tmp_path)
    assert campaign.title == "war"
    assert [file.title for file in campaign.playable] == ["1", "2", "10", "level 9", "Level 10"]


def test_a_folder_within_a_folder_is_a_campaign_too(tmp_path):
    write(tmp_path, "pack/maps/1", "pack/sprites/tiles.tsx", "war/1", "war/bonus/1")
    assert [entry.title for entry in list_stages(tmp_path)] == ["pack/maps", "war", "war/bonus"]


def test_a_campaign_is_never_outside_the_folder(tmp_path):
    write(tmp_path, "home/war/1", "elsewhere/1")
    for name in ("../elsewhere", "war/../../elsewhere", "war\0", str(tmp_path / "elsewhere")):
        assert not open_campaign(tmp_path / "home", name).files


def test_a_bad_file_is_listed_with_its_error_and_hides_no_other(tmp_path):
    write(tmp_path, "a", "c", ".hidden", "README.txt", "tiles.tsx")
    (tmp_path / "b").write_text("{")
    (tmp_path / "empty").mkdir()
    entries = list_stages(tmp_path)
    assert [(e.title, bool(e.stage)) for e in entries] == [("a", True), ("b", False), ("c", True)]
    assert entries[1].error.detail.startswith("line 1, column 2: ")


def test_a_missing_folder_is_empty_and_an_unreadable_one_says_so(tmp_path):
    write(tmp_path, "file")
    assert list_stages(tmp_path / "none") == []
    assert "cannot be read" in list_stages(tmp_path / "file")[0].error.detail


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("River Crossing", "river-crossing.stage"),
        ("../../etc/passwd", "etc-passwd.stage"),
        ("C:\\Windows\\x", "c-windows-x.stage"),
        ("..", "stage.stage"),
        ("NUL", "stage-nul.stage"),
        ("Readme", "stage-readme.stage"),
        ("渡口", "渡口.stage"),
        ("x" * 100, "x" * 40 + ".stage"),
    ],
)
def test_a_name_cannot_steer_where_a_file_is_saved(tmp_path, name, file):
    assert unused_path(tmp_path, name) == tmp_path / file


def test_a_name_in_use_gets_a_number(tmp_path):
    write(tmp_path, "ford.stage", "ford-2.stage")
    assert unused_path(tmp_path, "Ford").name == "ford-3.stage"
