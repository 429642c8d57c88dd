"""What `scripts/check-variants` runs, once without each variant."""

import pytest

from shared.mods import installed_modes
from tests.window.test_party import on_top

WAYS = [(mode.id, name) for mode in installed_modes().values() for name in mode.variants()]


@pytest.mark.parametrize(("game", "variant"), WAYS)
def test_every_variant_is_reached_from_the_launcher_and_played(driver, app, game, variant):
    mode = app.routes.modes[game]
    app.shell.settings.choices(game)["variant"] = variant
    driver.tap(*["right"] * list(app.routes.modes).index(game), "enter")
    assert on_top(driver) == "SetupScreen" and driver.texts()
    driver.tap("enter")
    (run,) = [screen.run for screen in app.screens if hasattr(screen, "run")]
    for _beat in range(12):  # An intro waits for a press, or for its count.
        if run.ticks < 30:
            driver.wait(0.6)
            driver.tap("enter")
    assert (mode.variant_id(run.options), run.ticks >= 30) == (variant, True) and driver.texts()
    app.screens.home()
    assert app.profile.replays.resume(mode).world.hash() == run.world.hash()
    for page in range(3):
        app.routes.history(page)
        assert driver.texts()
    app.screens.home()
    driver.tap("c")
    assert on_top(driver) == "HomeCup" and driver.texts()
