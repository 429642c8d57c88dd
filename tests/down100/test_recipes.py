"""The code of docs/extending-down100.md, run word for word."""

import json
import re
from pathlib import Path

import pytest

from devtools.sweep_down100.walker import route_is_unhurt
from devtools.tour.steps import to_its_end
from down100.mode import MODE
from down100.rules.kinds import KINDS
from down100.variants import VARIANTS
from shared.replay import Playback
from shared.run import Run
from shared.world import Options
from tests.down100.shafts import floor, flying, run, shaft

PAGE = Path(__file__).parents[2] / "docs" / "extending-down100.md"
CODE = "\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S))
RIVER = Options(1, extras={"variant": "river"})


@pytest.fixture
def recipe(capsys):
    names = {}
    exec(CODE, names)
    yield names
    del KINDS[names["RAPIDS"]], VARIANTS["river"]


def test_they_use_public_names_alone_and_print_what_the_page_says(recipe, capsys):
    imported = set(re.findall(r"(?m)^(?:from|import) (\S+)", CODE))
    assert imported == {"bumpcade", "bumpcade.down100", "dataclasses"}
    assert capsys.readouterr().out == "won 5\n"


def test_the_platform_carries_a_hero_and_the_route_stays_fair(recipe):
    world = shaft([floor(recipe["RAPIDS"])], hero := flying(150, 64))
    run(world, 21)
    assert hero.x == pytest.approx(200)
    assert route_is_unhurt(RIVER)


def test_the_variant_is_saved_and_replayed(recipe):
    world = recipe["run"].world
    assert MODE.restore(json.loads(json.dumps(world.snapshot()))).state.rides == 5
    playback = Playback(recipe["run"].replay())
    while not playback.finished:
        playback.step()
        assert not playback.drifted
    assert playback.world.hash() == world.hash()


def test_the_variant_has_every_screen(recipe, driver, app):
    ui = app.routes.ui_of(MODE)
    app.shell.settings.choices(MODE.id)["variant"] = "river"
    ui.open()
    assert "Ride five rapids." in driver.texts() and driver.overflowing() == []
    ui.show_help("river")
    assert "Belt" in driver.texts()
    to_its_end(driver, Run(MODE, RIVER, ["expert"]))
    assert "You made it!" in driver.texts()
