import pytest

from shared.commands import ALL_COMMANDS, IDLE, Command, Direction, HeldControls


def held(*controls):
    keys = HeldControls()
    for control in controls:
        keys.press(control, control)
    return keys


def test_the_later_of_two_opposite_keys_wins_until_it_is_released():
    keys = held("left", "right")
    assert keys.take().x == 1
    assert keys.take().x == 1
    keys.release("right")
    assert keys.take().x == -1


def test_the_latest_key_is_the_heading_and_the_other_axis_is_kept():
    command = held("left", "fire", "up").take()
    assert command == Command(Direction.UP, fire=True, across=Direction.LEFT)
    assert (command.x, command.y) == (-1, 1)


def test_a_tap_between_two_ticks_counts_for_exactly_one():
    keys = held("fire", "down")
    keys.release("fire")
    keys.release("down")
    assert keys.take() == Command(Direction.DOWN, fire=True)
    assert keys.take() == IDLE


def test_one_of_two_keys_for_a_control_keeps_it_held():
    keys = HeldControls()
    keys.press("a", "left")
    keys.press("arrow", "left")
    keys.take()
    keys.release("a")
    assert keys.take().heading is Direction.LEFT


def test_clearing_forgets_taps_too():
    keys = held("fire")
    keys.clear()
    assert keys.take() == IDLE


@pytest.mark.parametrize("heading", [None, Direction.RIGHT])
def test_across_must_be_at_right_angles(heading):
    with pytest.raises(ValueError, match="right angles"):
        Command(heading, across=Direction.LEFT)


def test_the_order_of_all_commands_is_fixed_because_replays_store_it():
    assert len(set(ALL_COMMANDS)) == 26
    assert [(c.x, c.y) for c in ALL_COMMANDS[::2]] == [
        *[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (1, -1), (1, 1)],
        *[(0, -1), (-1, -1), (1, -1), (-1, 0), (-1, 1), (-1, -1)],
    ]
    assert [command.fire for command in ALL_COMMANDS] == [False, True] * 13
