"""A new mode is a package with an entry point, and nothing else changes."""

import json
import textwrap

import pytest

from shared.cli.main import main
from shared.mode import installed_modes

RULES = """
from shared.mode import Mode
from shared.plain import from_plain, to_plain
from shared.world import Options, Status, World


class Race(World):
    def __init__(self, options, tick=0, x=0):
        self.options, self.tick, self.x, self.events = options, tick, x, []

    @property
    def status(self):
        return Status.WON if self.x >= 30 else Status.PLAYING

    def step(self, commands):
        self.tick += 1
        self.x += commands[0].x

    def snapshot(self):
        return {"options": to_plain(self.options), "tick": self.tick, "x": self.x}

    def report(self):
        return {"x": self.x}


class RaceMode(Mode):
    id, title, pitch = "race", "Race", "Run to the right."

    def create(self, options):
        return Race(options)

    def restore(self, state):
        return Race(from_plain(state["options"], Options), state["tick"], state["x"])

    def front(self):
        from race_view import RaceFront

        return RaceFront(self)


MODE = RaceMode()
"""
VIEW = """
from shared.ui.field import FieldView
from shared.ui.front import GameFront


class RaceField(FieldView):
    size, zoom = (48, 48), 8

    def show(self, world):
        self.world = world

    def after_tick(self):
        pass

    def draw_field(self, canvas, blend):
        canvas.picture("ui/icon", (8 + self.world.x, 24))

    def draw_hud(self, canvas, hud):
        pass


class RaceFront(GameFront):
    def field(self, app, world):
        return RaceField(app, world)
"""


@pytest.fixture
def race_installed(tmp_path, monkeypatch):
    (tmp_path / "race.py").write_text(textwrap.dedent(RULES))
    (tmp_path / "race_view.py").write_text(textwrap.dedent(VIEW))
    metadata = tmp_path / "race-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: race\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[bumpcade.modes]\nrace = race:MODE\n")
    monkeypatch.syspath_prepend(tmp_path)
    installed_modes.cache_clear()
    yield
    installed_modes.cache_clear()


def test_it_is_simulated_recorded_and_verified(race_installed, tmp_path, capsys):
    keys, replay = tmp_path / "keys", tmp_path / "run"
    keys.write_text("100 right\n")
    assert main(["sim", "race", "--input", str(keys), "--record", str(replay)]) == 0
    assert main(["replay", str(replay), "--verify"]) == 0
    played, verified = map(json.loads, capsys.readouterr().out.splitlines())
    assert played == verified
    assert (played["status"], played["x"]) == ("won", 30)


def test_it_gets_a_card_and_plays_to_its_end(race_installed, driver):
    driver.tap("left")
    assert "Run to the right." in driver.texts()
    driver.tap("enter", "enter")
    driver.hold("right", 2)
    assert "You win!" in driver.texts()
