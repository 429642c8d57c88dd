"""One file exports everything, and an import merges."""

import shutil
import zipfile
from pathlib import Path

import pytest

from shared.cli.main import main
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.records_file import Record
from shared.storage.settings import Settings

USED = Path(__file__).parents[2] / "golden/released-2.0/tanks-campaign/home"


@pytest.fixture
def run(monkeypatch):
    def run(home, *arguments):
        monkeypatch.setenv("BUMPCADE_HOME", str(home))
        return main([str(argument) for argument in arguments])

    return run


def records_in(home):
    return Records(Folders.under(home), pytest.fail)


def contents(home, *folders):
    files = (file for folder in folders for file in (home / folder).rglob("*.*"))
    return sorted(file.read_bytes() for file in files if file.suffix != ".order")


def test_everything_arrives_and_a_second_import_adds_nothing(run, tmp_path):
    old, new, file = (
        shutil.copytree(USED, tmp_path / "old"),
        tmp_path / "new",
        tmp_path / "a.bumpsave",
    )
    for home, words in ((old, "theirs"), (new, "ours")):
        (home / "stages").mkdir(parents=True, exist_ok=True)
        (home / "stages/关卡.stage").write_text(words, "utf-8")
    assert run(old, "export", file) == 0
    for _time in range(2):
        assert run(new, "import", file) == 0
        assert contents(new, "replays", "suspended") == contents(old, "replays", "suspended") != []
        assert contents(new, "stages") == [b"ours", b"theirs"]
        assert records_in(new).top("tanks") == records_in(old).top("tanks") != []
    assert run(old, "export", file) != 0  # It would be overwritten.


def test_the_better_of_each_kind_of_progress_stands(run, tmp_path):
    keys = ("lifetime/tanks/runs", "tanks/stage/ticks", "down100.medals.keep")
    for home, values, volume in (("a", (9, 500, 0b011), 2), ("b", (4, 700, 0b110), 3)):
        records_in(tmp_path / home).set_many_progress(dict(zip(keys, values, strict=True)))
        records_in(tmp_path / home).add(Record("tanks", "easy", values[1]))
        settings = Settings.load(Folders.under(tmp_path / home), pytest.fail)
        settings.music_volume, settings.player_name = volume, "Ann" * (home == "a")
        settings.save()
    run(tmp_path / "a", "export", tmp_path / "a.bumpsave")
    run(tmp_path / "b", "import", tmp_path / "a.bumpsave")
    records = records_in(tmp_path / "b")
    assert [records.progress(key) for key in keys] == [9, 500, 0b111]
    assert [record.score for record in records.top("tanks")] == [700, 500]
    settings = Settings.load(Folders.under(tmp_path / "b"), pytest.fail)
    assert (settings.music_volume, settings.player_name) == (3, "Ann")


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({}, "not a Bumpcade save"),
        ({"bumpcade.json": '{"version": 99}'}, "newer Bumpcade"),
        ({"bumpcade.json": '{"version": 1}', "records.sqlite": "torn" * 99}, "damaged"),
    ],
)
def test_a_bad_file_is_refused_whole(run, tmp_path, capsys, members, words):
    with zipfile.ZipFile(file := tmp_path / "a.bumpsave", "w") as archive:
        for name, data in (members | {"stages/a.stage": "a"}).items():
            archive.writestr(name, data)
    assert run(tmp_path / "new", "import", file) != 0
    said = capsys.readouterr().err
    assert words in said and "a.bumpsave" in said
    assert contents(tmp_path / "new", "stages") == []


@pytest.mark.parametrize("pattern", ["./{}/{}", "我的 save/{}/{}", "{}\\{}"])
def test_a_save_that_was_zipped_again_arrives_whole(run, tmp_path, pattern):
    with zipfile.ZipFile(file := tmp_path / "a.bumpsave.zip", "w") as archive:
        archive.writestr(pattern.split("{")[0] + "bumpcade.json", '{"version": 1}')
        for name in ("", "a.stage", ".DS_Store"):
            archive.writestr(pattern.format("stages", name), name)
    assert run(tmp_path / "new", "import", file) == 0
    assert [path.name for path in (tmp_path / "new/stages").iterdir()] == ["a.stage"]


def test_no_name_in_the_file_leads_out_of_its_folder(run, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "a.bumpsave", "w") as archive:
        archive.writestr("bumpcade.json", '{"version": 1}')
        for name in ("stages/../../out.txt", "../out.txt", f"{tmp_path}/out.txt", "seat.key"):
            archive.writestr(name, "a")
    assert run(tmp_path / "new", "import", file) == 0
    written = [*tmp_path.rglob("out.txt"), *tmp_path.rglob("seat.key")]
    assert [path.relative_to(tmp_path).parts[:2] for path in written] == [("new", "stages")]


def test_settings_that_cannot_be_read_are_reported(run, tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "a.bumpsave", "w") as archive:
        archive.writestr("bumpcade.json", '{"version": 1}')
        archive.writestr("settings.toml", "[[[ torn")
    assert run(tmp_path / "home", "import", tmp_path / "a.bumpsave") == 0
    assert "settings could not be read" in capsys.readouterr().err


def test_export_and_a_missing_import_name_their_file(run, tmp_path, capsys):
    assert run(tmp_path / "home", "export", tmp_path / "mine.bumpsave") == 0
    assert "mine.bumpsave" in capsys.readouterr().out
    assert run(tmp_path / "home", "import", tmp_path / "mien.bumpsave") == 1
    assert "mien.bumpsave" in capsys.readouterr().err
