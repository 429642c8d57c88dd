import pytest

from tanks.rules.state import Kind
from tanks.variants.survival.state import Pad
from tanks.variants.survival.tuning import Upgrade
from tests.tanks.in_the_window import start


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_every_upgrade_is_explained_where_it_is_offered(driver, language):
    driver.use_language(language)
    _game, world = start(driver, 4, variant="survival")
    waves, upgrades = world.state.waves, list(Upgrade)
    waves.choosing = [0, 1, 2, 3]
    for first in range(0, len(upgrades), 3):
        three = (upgrades * 2)[first : first + 3]
        waves.offers = [Pad(upgrade, 64 + 40 * n, 64) for n, upgrade in enumerate(three)]
        assert driver.overflowing() == []
    assert ("Two bullets, side by side." in driver.texts()) is (language == "en")


def test_after_survival_one_press_retries_and_the_next_row_deals_new_waves(driver):
    start(driver, 1, variant="survival")
    for keys, same in ((["enter"], True), (["down", "enter"], False)):
        world = driver.app.screens.top.run.world
        player = world.state.players[0]
        player.kills = {Kind(kind): 9 for kind in ("basic", "fast", "thief", "mortar", "power")}
        player.score += 50_000 * (2 - same)
        world.state.base_stands = False
        driver.wait(3)
        assert "You reached wave 1" in driver.texts()
        assert driver.overflowing() == []
        driver.tap(*keys)
        driver.wait(6)
        assert (driver.app.screens.top.run.options.seed == 1) is same
