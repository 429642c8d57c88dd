"""What a phone needs of the desktop's screens."""

from dataclasses import replace

import pytest

from devtools.tour import STOPS
from shared.ui import widgets
from shared.ui.field import Hud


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


@pytest.mark.needs("down100/versus")
def test_a_short_panel_shows_every_hero_and_the_twist(driver, monkeypatch):
    from shared.draw.batch import Mark

    STOPS["down100-versus"](driver)
    game, canvas, marks = driver.app.screens.top, driver.app.compositor.canvas, []
    options = game.run.options
    game.restart(replace(options, extras=options.extras | {"twist": "moon"}))
    game = driver.app.screens.showing()[0]
    monkeypatch.setattr(canvas, "hud_height", 228)
    monkeypatch.setattr(canvas, "marking", True)

    def draw(canvas):
        game.field.draw_hud(canvas, Hud())
        marks.extend(step for step in canvas._batch.steps if type(step) is Mark)

    driver.app.compositor.capture(draw)
    in_sight = " ".join(mark.text for mark in marks if mark.region[1] >= 720 - 228)
    twist = game.run.world.variant.twists["moon"]
    assert in_sight.count("♥") == 4 and twist.line in in_sight


@pytest.mark.needs("down100/adventure")
@pytest.mark.parametrize(("height", "names_zones"), [(720, True), (240, False)])
def test_a_short_panel_has_the_facts_in_place_of_the_map(driver, monkeypatch, height, names_zones):
    STOPS["down100-adventure"](driver)
    monkeypatch.setattr(driver.app.compositor.canvas, "hud_height", height)
    driver.ticks(3)
    texts = driver.texts()
    assert ("Old Keep" in texts) is names_zones
    assert texts.count("Score") == (1 if names_zones else 2)
