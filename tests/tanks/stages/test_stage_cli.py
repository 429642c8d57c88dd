import json

from shared.cli.main import main
from tanks.stages import Stage, read_stage, stage_text
from tanks.stages.parcel import Parcel
from tanks.stages.share_line import shared_stages


def test_check_gives_one_line_a_file_and_fails_if_any_is_unusable(tmp_path, capsys):
    good, bad, odd = paths = [tmp_path / name for name in ("good", "bad", "odd")]
    good.write_text(stage_text(Stage(name="Ford")))
    bad.write_text("\x1b[2J")
    odd.write_text(stage_text(Stage(enemies=("fast",))))
    assert main(["stage", "check", str(good), str(odd)]) == 0
    assert capsys.readouterr().err == f"{odd}: warning: Few enemies: 1, where 20 is usual.\n"
    assert main(["stage", "check", *map(str, paths)]) == 1
    first, second, third = capsys.readouterr().out.splitlines()
    assert first == f'{good}: ok, "Ford", enemies: 20'
    assert second.startswith(f"{bad}: line 1, column 1: expected") and second.isprintable()
    assert third == f"{odd}: ok, enemies: 1, warnings: 1"


def test_convert_prints_our_format(tmp_path, capsys, sample):
    (path := tmp_path / "map").write_text(sample("map.tmx"), "utf-8")
    assert main(["stage", "convert", str(path)]) == 0
    assert capsys.readouterr() == (sample("format-1.stage"), "")


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["stage", "convert", str(tmp_path / "gone")]) == 1
    assert "gone: there is no such file" in capsys.readouterr().err


def test_an_imported_stage_plays_from_its_own_points(tmp_path, capsys, sample):
    (path := tmp_path / "regions").write_text(sample("regions.json"), "utf-8")
    assert main(["sim", "tanks", "--stage", str(path), "--ticks", "60"]) == 0
    tanks = json.loads(capsys.readouterr().out)["tanks"]
    assert [(tank["x"], tank["y"]) for tank in tanks if tank["kind"] == "player1"] == [(56, 8)]


def test_the_tiled_template_is_an_empty_stage_and_never_replaces_work(tmp_path):
    template = tmp_path / "kit" / "template.tmx"
    assert main(["stage", "template", str(template.parent)]) == 0
    assert read_stage(template) == Stage(name="My stage")
    assert (template.parent / "bumpcade.png").exists()
    every_tile = "1,2,3,4,5,6,9,10,11,12,"
    template.write_text(template.read_text().replace("\n" + "0," * 10, "\n" + every_tile, 3))
    main(["stage", "template", str(template.parent)])
    stage = read_stage(template)
    assert stage.rows[2][:10] == "#@~%-.####"
    assert [mask for (_column, row), mask in stage.chips if row == 2] == [0x3, 0xC, 0x5, 0xA]


def test_the_commands_take_a_campaigns_folder(tmp_path, capsys):
    for name in ("10", "2", "1"):
        (tmp_path / name).write_text(stage_text(Stage(enemies=("fast",) * (10 + int(name)))))
    (tmp_path / ".order").write_text("2\n")
    assert main(["stage", "check", str(tmp_path)]) == 0
    assert [line[-2:] for line in capsys.readouterr().out.splitlines()] == ["12", "11", "20"]
    (tmp_path / "notes.txt").write_text("to do")
    assert main(["stage", "share", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    assert [stage.name for stage in shared_stages(out, "")] == ["2", "1", "10"]
    assert "notes.txt" in err
    (sent := tmp_path / ".sent").write_text(out)
    assert [file.title for file in Parcel(sent).playable] == ["2", "1", "10"]
    assert main(["stage", "share", str(sent)]) == 0
    assert capsys.readouterr().out == out
    assert main(["sim", "tanks", "--stage", str(tmp_path), "--ticks", "0"]) == 0
    assert json.loads(capsys.readouterr().out)["enemies_left"] == 12
    (tmp_path / "none").mkdir()
    assert main(["stage", "check", str(tmp_path / "none")]) == 1
