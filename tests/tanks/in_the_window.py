"""Steps that the window tests of every way to play share."""

import numpy as np

from shared.party.seats import Seat
from shared.run import Run
from shared.world import Options
from tanks.mode import MODE

NAMES = ("Ada", "Bo", "W" * 12, "小明")


def front(driver):
    return driver.app.routes.ui_of(MODE)


def start(driver, players=1, **extras):
    """Past the curtain, with every player on the field."""
    seats = [Seat(name) for name in NAMES[:players]]
    game = front(driver).start(Run(MODE, Options(1, players, extras=extras), seats))
    assert driver.overflowing() == []
    driver.tap("enter")
    driver.wait(1.7)
    return game, game.run.world


def tank_of(world, seat=0):
    return world.tanks[world.state.players[seat].tank]


def win(driver, world):
    world.state.won_at = world.tick + 1
    driver.wait(10)


def said(driver):
    return " ".join(driver.texts())


def patch(driver, game, x, y, reach=8):
    """What is on screen round that point of the field."""
    box, zoom = game.field.box, game.field.zoom
    left, top = box.left + (x - reach) * zoom, 720 - box.bottom - (y + reach) * zoom
    side = 2 * reach * zoom
    return np.asarray(driver.shot().crop((left, top, left + side, top + side)).convert("L"), float)
