"""A Mac keeps F3 for itself, so there must be another way."""

from shared.world import Options


def test_the_pause_menu_shows_and_hides_the_xray(driver, app):
    app.routes.ui_of(app.routes.modes["down100"]).play(Options())
    game = next(screen for screen in app.screens if hasattr(screen, "xray"))
    driver.tap("escape")
    driver.choose("X-ray")
    assert game.xray.on
    driver.choose("Hide the X-ray")
    assert not game.xray.on
