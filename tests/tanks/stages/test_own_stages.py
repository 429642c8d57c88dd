"""Campaigns that change in mid-run, dropped zips, and names that a file system may not hold."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from shared.plain import to_plain
from shared.storage.folders import Folders
from tanks.editor.stage_folder import StageFolder
from tanks.stages import Stage, StageError, stage_text
from tanks.stages.library import StageFile, open_campaign
from tanks.stages.parcel import Parcel
from tanks.stages.playlist import campaign_notes, stage_after


def write(path, name):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(stage_text(Stage(name)), "utf-8")


@pytest.fixture
def folders(tmp_path):
    for name in "ABC":
        write(tmp_path / "stages" / "war" / name, name)
    return Folders.under(tmp_path)


def to_come(folders, notes):
    return [stage and stage.name for stage in (stage_after(folders, notes, n) for n in (1, 2, 3))]


CHANGES = {
    "added": lambda war: write(war / "0", "new"),
    "deleted": lambda war: (war / "A").unlink(),
    "renamed": lambda war: (war / "A").rename(war / "Z"),
    "gone": shutil.rmtree,
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
@pytest.mark.parametrize("disk", ["works", "refuses"])
def test_a_run_plays_its_campaign_as_it_began(folders, change, disk):
    if disk == "refuses":
        (folders.data / "campaigns").touch()
    notes = to_plain(campaign_notes(folders, "war"))
    change(folders.stages / "war")
    assert to_come(folders, notes) == ["B", "C", None]


def test_a_run_from_version_1_goes_by_the_folder(folders):
    assert to_come(folders, {"campaign": "war"}) == ["B", "C", None]
    assert to_come(folders, {"playlist": "../../stages/war/A"}) == [None] * 3


def test_renaming_keeps_a_stages_place_and_never_destroys_a_foreign_file(folders, sample):
    stages, path = StageFolder(folders, print), folders.stages / "war" / "B"
    path.write_text(sample("map.tmx"), "utf-8")
    stages.rename(StageFile(path), "Zebra")
    assert [f.title for f in open_campaign(folders.stages, "war").files] == ["A", "Zebra", "C"]
    assert stages.last_deleted().read_text("utf-8") == sample("map.tmx")


def test_undoing_a_deletion_overwrites_nothing(folders):
    stages, path = StageFolder(folders, print), folders.stages / "war" / "B"
    stages.delete(path)
    write(path, "newer")
    assert StageFile(stages.restore(stages.last_deleted())).title == "B"
    assert (StageFile(path).title, stages.last_deleted()) == ("newer", None)


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def test_a_zip_stays_inside_its_folder_and_its_names_may_be_gbk(tmp_path):
    text = stage_text(Stage())
    path = zipped(tmp_path / "pack.zip", {"../../up": text, "/C:/con": text, "XXXX": text})
    path.write_bytes(path.read_bytes().replace(b"XXXX", "渡口".encode("gbk")))
    parcel = Parcel(path)
    assert sorted(file.title for file in parcel.playable) == ["_con", "up", "渡口"]
    assert list(parcel.campaigns()) == ["pack", "pack C-"]


@pytest.mark.parametrize(
    ("members", "cut", "words"),
    [
        ({str(n): "" for n in range(2001)}, None, "far more than stages"),
        ({str(n): " " * 2**20 for n in range(20)}, None, "far more than stages"),
        ({"1": "stage"}, -9, "the zip is damaged"),
    ],
    ids=["many", "large", "cut"],
)
def test_a_zip_that_is_no_pack_of_stages_is_refused(tmp_path, members, cut, words):
    path = zipped(tmp_path / "pack.zip", members)
    path.write_bytes(path.read_bytes()[:cut])
    with pytest.raises(StageError, match=words):
        Parcel(path)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are Unicode")
def test_chinese_names_are_kept_under_an_ascii_locale(tmp_path):
    script = r"""
import sys
from shared.storage.folders import Folders
from tanks.editor.stage_folder import StageFolder
from tanks.stages import Stage
from tanks.stages.library import list_stages
assert sys.getfilesystemencoding() == "ascii"
stages, ford = StageFolder(Folders.find(), print), Stage("\u6e21\u53e3")
stages.add_campaign(ford.name, [ford])
stages.add(ford, stages.home)
campaign, file = list_stages(stages.home)
assert campaign.files[0].stage == file.stage == ford
"""
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    home = {"BUMPCADE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=os.environ | plain | home, check=True)
