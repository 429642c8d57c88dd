"""What a phone needs of the desktop's screens."""

import pytest

from devtools.tour import STOPS
from shared.draw.batch import Mark
from shared.mods import installed_modes
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import Options


@pytest.mark.needs("tanks/survival")
def test_a_tabs_further_sheets_are_reached_with_no_keys(driver):
    STOPS["tanks-help-upgrades"](driver)
    at, seen = (widgets.BODY.centre[0], widgets.BODY.bottom + 13), []
    for _click in range(3):
        driver.frame()
        driver.click(*at)
        seen += [text for text in driver.texts() if text.endswith("▶")]
    assert seen == ["3 / 3 ▶", "1 / 3 ▶", "2 / 3 ▶"]


@pytest.mark.needs("tanks/survival", "tanks/versus")
def test_a_twist_and_the_nearest_offer_have_captions(driver):
    from tanks.variants.survival.tables import UPGRADES

    STOPS["tanks-twist-ice"](driver)
    assert driver.app.screens.top.caption()[0] == "Black ice"
    driver.app.screens.home()
    STOPS["tanks-offers"](driver)
    game = driver.app.screens.top
    waves = game.run.world.state.waves
    tank = next(t for t in game.run.world.tanks.values() if t.seat == waves.choosing[0])
    for pad in waves.offers:
        tank.x, tank.y = pad.x, pad.y
        assert game.caption()[0] == UPGRADES[pad.upgrade].title


def test_the_set_up_has_a_start_that_only_a_phone_shows(driver):
    STOPS["down100-setup"](driver)
    driver.frame()
    assert "Start" not in driver.texts()
    next(hint for hint in driver.app.screens.top.hints() if hint.label == "Start").do()
    assert driver.app.screens.showing()[0].steering()


def panels_in_sight(driver, monkeypatch, game, options, height):
    """Every text of the side panels must fit its box. Returns those in the top `height` px."""
    ui, canvas = driver.app.routes.ui_of(installed_modes()[game]), driver.app.compositor.canvas
    field, marks = ui.field(driver.app.shell, ui.mode.create(options)), []
    for name, value in {"hud_height": height, "marking": True, "audit": []}.items():
        monkeypatch.setattr(canvas, name, value)

    def draw(canvas):
        field.draw_hud(canvas, Hud())
        marks.extend(step for step in canvas._batch.steps if type(step) is Mark)

    driver.app.compositor.capture(draw)
    assert all(text.fits for text in canvas.audit)
    foot = min(720, field.box.top + 10) - height
    return " ".join(mark.text for mark in marks if mark.region[1] >= foot)


@pytest.mark.needs("down100/versus")
def test_a_short_panel_shows_every_hero_and_the_twist(driver, monkeypatch):
    options = Options(1, 4, extras={"variant": "versus", "twist": "moon"})
    shown = panels_in_sight(driver, monkeypatch, "down100", options, 228)
    assert shown.count("♥") == 4 and "You fall slowly" in shown


@pytest.mark.needs("tanks/frontier", "tanks/versus")
@pytest.mark.parametrize("height", [274, 308, 500])
@pytest.mark.parametrize(
    ("players", "extras", "words"),
    [
        (1, {"variant": "frontier", "stage": 2}, "Escort it"),
        (2, {"variant": "frontier", "stage": 5}, "cannot be hurt"),
        (3, {"variant": "frontier", "stage": 7}, "the last one falls"),
        (4, {"variant": "frontier", "stage": 9}, "the time is up"),
        (4, {"variant": "versus", "twist": "ice"}, "All level"),
        (4, {"variant": "versus", "twist": "ice", "teams": True}, "Moon"),
    ],
)
def test_short_panels_show_every_tank_and_the_goal(
    driver, monkeypatch, players, extras, words, height
):
    shown = panels_in_sight(
        driver, monkeypatch, "tanks", Options(1, players, extras=extras), height
    )
    assert words in shown and f"Player {players}" in shown


@pytest.mark.needs("down100/adventure")
@pytest.mark.parametrize(("height", "names_zones"), [(720, True), (240, False)])
def test_a_short_panel_has_the_facts_in_place_of_the_map(driver, monkeypatch, height, names_zones):
    STOPS["down100-adventure"](driver)
    monkeypatch.setattr(driver.app.compositor.canvas, "hud_height", height)
    driver.ticks(3)
    texts = driver.texts()
    assert ("Old Keep" in texts) is names_zones
    assert texts.count("Score") == (1 if names_zones else 2)
