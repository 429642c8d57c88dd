"""What a phone needs of the desktop's screens."""

import pytest

from devtools.tour import STOPS
from shared.ui import widgets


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
