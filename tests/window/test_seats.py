"""Taking seats, three and four at a time."""

from devtools.fake_gamepad import FakePad
from shared.commands import IDLE


def ask(driver, names):
    from shared.app.pages.seats import SeatsScreen

    started = []
    driver.app.screens.push(SeatsScreen(driver.app.shell, [], lambda: started.append(1), names))
    return started


def test_four_are_told_what_is_missing_and_sit_where_they_choose(driver):
    started = ask(driver, ["Kit", "", "", "Max"])
    driver.tap("space", "enter", "enter")
    assert {"Kit", "Player 2", "Max", "The keyboard is full."} <= set(driver.texts())
    assert "The keyboard seats two. Plug in 2 more gamepads." in driver.texts()
    one = driver.pads.plug(FakePad())
    assert "The keyboard seats two. Plug in one more gamepad." in driver.texts()
    two = driver.pads.plug(FakePad())
    one.tap("a", "y")
    two.tap("a")
    assert not started
    two.tap("start")
    assert started
    one.press("dpleft")
    driver.down("right")
    assert [command.x for command in driver.app.shell.devices.commands(4)] == [0, 1, 0, -1]


def test_a_pad_with_no_seat_left_is_told_so_and_starts_nothing(driver):
    started = ask(driver, ["", ""])
    driver.tap("space", "enter")
    late = driver.pads.plug(FakePad())
    late.tap("a", "start")
    assert not started
    driver.wait(4)  # for "Gamepad connected" to go
    assert "No seat is left for Xbox 360 Controller." in driver.texts()
    driver.tap("enter")
    late.press("a")
    assert (started, driver.app.shell.devices.commands(2)) == ([1], [IDLE, IDLE])
