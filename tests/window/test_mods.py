"""A mode from another package gets all that the manual says, and a broken one costs only itself."""

import ast
import json
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import bumpcade
from devtools.net.memory import Wire
from devtools.net.party import Party
from shared.cli.main import main
from shared.mods import installed, installed_modes

ROOT = Path(__file__).parents[2]
PONG = ROOT / "examples" / "pong"
MANUAL = (ROOT / "docs" / "mods.md").read_text("utf-8")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Does what an installer does with the example's pyproject.toml, after the edits given."""
    site = shutil.copytree(PONG, tmp_path / "site")

    def install(file="pong.py", old="", new=""):
        source = (site / file).read_text("utf-8")
        assert old in source
        (site / file).write_text(source.replace(old, new, 1), "utf-8")
        project = tomllib.loads((site / "pyproject.toml").read_text("utf-8"))["project"]
        metadata = site / "bumpcade_pong-1.0.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
        ((group, entries),) = project["entry-points"].items()
        lines = [f"[{group}]", *(f"{name} = {value}" for name, value in entries.items())]
        (metadata / "entry_points.txt").write_text("\n".join(lines))
        monkeypatch.syspath_prepend(site)
        monkeypatch.setenv("PYTHONPATH", str(site))
        installed.cache_clear()

    monkeypatch.chdir(tmp_path)
    yield install
    installed.cache_clear()
    for name in ("pong", "pong_view"):
        sys.modules.pop(name, None)


def reopened(driver):
    return type(driver).fresh(driver.home)


def test_the_example_uses_only_names_that_the_manual_gives():
    public = MANUAL + (ROOT / "docs" / "bots.md").read_text("utf-8")
    for file in PONG.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and not node.module.startswith("pong"):
                top = node.module.split(".")[0]
                assert top in sys.stdlib_module_names or top == "bumpcade"
                assert top != "bumpcade" or all(name.name in public for name in node.names)
    assert re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1] in (PONG / "pyproject.toml").read_text()


def test_the_manuals_commands_simulate_verify_and_compare(install, capsys):
    install()
    for line in re.findall(r"^bumpcade ((?:sim|replay|contest) .*)", MANUAL, re.M):
        assert main(shlex.split(line)) == 0
    played, verified, *table = capsys.readouterr().out.splitlines()
    assert json.loads(played) == json.loads(verified)
    assert json.loads(played)["status"] == "done" and len(json.loads(played)["winners"]) == 1
    assert any(row.startswith("novice") for row in table)


def test_it_gets_a_card_and_is_played_to_a_winner(install, driver):
    install()
    driver = reopened(driver)
    pong = installed_modes()["pong"]
    driver.tap("left")
    assert "Pong" in driver.texts()
    ui = driver.app.routes.ui_of(pong)
    ui.open()
    assert driver.overflowing() == []
    ui.start(bumpcade.Run(pong, bumpcade.Options(players=2), bots=[1]))
    driver.down("w")
    while "Expert bot wins!" not in driver.texts():
        assert driver.app.profile.replays.entries() == []
        driver.wait(5)
    assert [entry.header.mode for entry in driver.app.profile.replays.entries()] == ["pong"]


def test_it_is_played_in_a_room(install):
    install()
    party = Party(Wire())
    party.open(countdown=0.5)
    party.join(["Bo"])
    party.start(installed_modes()["pong"], bumpcade.Options(3, 2), limit=300)
    party.finish()
    worlds = [room.match.timeline.world for room in party.rooms]
    assert worlds[0].tick == 300 and worlds[0] == worlds[1]


@pytest.mark.parametrize("options", [{"players": 3}, {"players": 2, "extras": {"speed": 2}}])
def test_it_refuses_what_it_cannot_play(install, options):
    install()
    with pytest.raises(bumpcade.BumpcadeError, match=r"for 2 players|no option 'speed'"):
        installed_modes()["pong"].create(bumpcade.Options(**options))


def test_a_contest_needs_no_seat_results(install, capsys):
    install(old="def seat_results", new="def unused")
    assert main(["contest", "pong", "expert", "novice", "--seeds=1", "--ticks=60", "--json"]) == 0
    assert [bot["games"] for bot in json.loads(capsys.readouterr().out)["bots"]] == [2, 2]


BREAKAGES = {
    "SyntaxError": ("class Pong(World):", "class Pong(World"),
    "SystemExit": ("MODE = PongMode()", "raise SystemExit('bye')"),
    "not an instance of Mode": ("MODE = PongMode()", "MODE = PongMode"),
    "another mode has the id": ('"pong", "Pong"', '"tanks", "Pong"'),
    "ZeroDivisionError": ("    def front", "    def add_arguments(self, _): 1 / 0\n    def front"),
    "KeyError": ("    def front", "    def add_commands(self, _): {}[0]\n    def front"),
}


@pytest.mark.parametrize("cause", BREAKAGES)
def test_a_broken_mode_is_named_and_the_rest_play(install, capsys, cause):
    install("pong.py", *BREAKAGES[cause])
    for command in (["--version"], ["sim", "tanks", "--ticks", "2"]):
        assert main(command) == 0
        out, err = capsys.readouterr()
        assert out and "The mode pong was left out" in err and cause in err
    assert list(installed_modes()) == ["down100", "tanks", "demos"]


@pytest.mark.parametrize("file", ["pong.py", "pong_view.py"])
def test_the_launcher_opens_without_a_broken_mode_and_names_it(install, driver, file):
    install(file, "class ", "klass ")
    driver = reopened(driver)
    texts = driver.texts()
    assert "Tank Battle" in texts and "pong" not in driver.app.routes.modes
    assert any("The mode pong was left out. SyntaxError" in text for text in texts)


@pytest.mark.parametrize("name", ["tanks.py", "shared/__init__.py"])
def test_a_file_that_hides_one_of_our_packages_is_named(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).touch()
    (tmp_path / "mine.py").write_text("import bumpcade")
    done = subprocess.run([sys.executable, tmp_path / "mine.py"], capture_output=True, text=True)
    assert f"{tmp_path / name} hides Bumpcade's own package" in done.stderr
