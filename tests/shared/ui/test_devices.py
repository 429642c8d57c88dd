"""Keys, and pads as real pyglet controllers and joysticks."""

import gc
import math

import pytest

from devtools.fake_gamepad import XBOX_GUID, XBOX_LAYOUT, FakeDevice, FakeManager, FakePad
from shared.commands import IDLE, Command, Direction
from shared.desktop.actions import Action
from shared.desktop.devices import Device, Devices, ports
from shared.desktop.devices.prompts import Prompts
from shared.desktop.systems import linux, this_system
from shared.skill import Skill
from shared.storage.bindings import Group
from shared.storage.folders import Folders
from shared.storage.settings import Settings

UP, RIGHT, DOWN, LEFT = Direction


class Desk:
    def __init__(self, *pads):
        self.settings = Settings(Folders.find(), print)
        self.manager = FakeManager(*pads)
        self.presses, self.plugs = [], []
        self.devices = Devices(
            self.settings, self.presses.append, lambda _pad, on: self.plugs.append(on), self.manager
        )
        self.devices.start()

    def plug(self):
        return self.manager.plug(FakePad())

    def seat(self, *sources):
        return [self.devices.join(source) for source in sources]

    def down(self, *names, held=""):
        modifiers = sum(symbol(f"mod_{name}") for name in held.split())
        for name in names:
            self.devices.key_down(symbol(name), modifiers)

    def up(self, name):
        self.devices.key_up(symbol(name))

    def command(self):
        return self.devices.commands(1)[0]

    def names(self):
        return [press.name for press in self.presses]


def symbol(name):
    from pyglet.window import key

    return getattr(key, name.upper())


@pytest.fixture
def desk():
    return Desk()


def test_alone_either_set_of_keys_drives_and_the_later_direction_wins(desk):
    desk.down("a", "up", "space")
    assert desk.command() == Command(UP, fire=True, across=LEFT)
    desk.up("up")
    assert desk.command() == Command(LEFT, fire=True)


def test_two_players_share_the_keyboard(desk):
    desk.down("a", "up", "enter")
    assert desk.devices.commands(2) == [Command(LEFT), Command(UP, fire=True)]


def test_a_tap_between_two_ticks_counts_once(desk):
    desk.plug().tap("a")
    assert [desk.command(), desk.command()] == [Command(fire=True), IDLE]


def test_the_press_that_closed_a_menu_does_not_fire(desk):
    desk.down("enter", "r")
    desk.devices.swallow()
    assert desk.command() == IDLE
    assert not desk.devices.held(Action.CONFIRM)
    assert desk.devices.held(Action.REWIND)
    desk.up("enter")
    desk.down("enter")
    assert desk.command().fire


def test_a_direction_held_as_a_menu_closes_steers_and_one_tapped_in_it_does_not(desk):
    desk.down("left", "up")
    desk.up("up")
    desk.devices.swallow()
    assert desk.command() == Command(LEFT)
    desk.up("left")
    assert desk.command() == IDLE


def test_a_held_direction_repeats_and_confirm_does_not(desk):
    desk.down("down", "enter")
    for _frame in range(30):
        desk.devices.update(1 / 60)
    repeats = [press.name for press in desk.presses if press.repeat]
    assert repeats == ["down", "down"]
    desk.up("down")
    desk.devices.update(1)
    assert len(desk.presses) == 4


def test_menus_keep_their_keys_whatever_is_bound(desk):
    desk.settings.bindings.bind((Group.PLAYER1, "down"), "up")
    desk.down("up")
    assert (desk.presses[0].actions, desk.command()) == ({Action.UP}, Command(DOWN))


def test_every_key_has_a_cap(desk):
    from pyglet.window import key

    for pressed in (key.RETURN, key._1, key.NUM_8, key.LESS, key.user_key(200), key.PAGEUP):
        desk.devices.key_down(pressed, 0)
    assert [Prompts(desk.devices).named(name) for name in desk.names()] == [
        *("Enter", "1", "Num 8", "<", "#200", "PgUp")
    ]


def test_a_key_that_a_mac_cannot_name_is_passed_over(desk):
    desk.devices.key_down(None, 0)
    desk.devices.key_up(None)
    assert desk.presses == []


def test_no_key_stays_down_for_want_of_a_release_under_cmd(desk):
    desk.down("d")
    desk.down("lcommand", "s", held="command")
    assert (desk.presses[-1].name, desk.presses[-1].ctrl) == ("s", True)
    desk.command()
    assert desk.command() == Command(RIGHT)
    desk.up("lcommand")  # D came up meanwhile, and the Mac did not say.
    assert desk.command() == IDLE


def test_alt_enter_and_ctrl_cmd_f_fill_the_screen_and_do_nothing_else(desk):
    desk.down("enter", held="alt")
    desk.down("f", held="ctrl command")
    assert [press.actions for press in desk.presses] == [{Action.FULL_SCREEN}] * 2
    assert desk.command() == IDLE


@pytest.mark.parametrize("modifier", ["alt", "ctrl", "shift"])
def test_one_player_may_fire_with_a_modifier_while_the_other_plays(desk, modifier):
    desk.settings.bindings.bind((Group.PLAYER1, "fire"), f"l{modifier}")
    desk.down(f"l{modifier}", "enter", "up", "r", held=modifier)
    assert desk.devices.commands(2) == [Command(fire=True), Command(UP, fire=True)]
    assert desk.devices.held(Action.REWIND)


def test_alt_gr_is_not_ctrl(desk):
    desk.down("v", held="ctrl alt")
    assert not desk.presses[0].ctrl


def test_prompts_follow_the_bindings_and_the_device(desk):
    def prompts():
        own = Prompts(desk.devices).seat(0, 1)
        return (
            own["left"],
            own["fire"],
            *map(Prompts(desk.devices).action, (Action.BACK, Action.REWIND)),
        )

    assert prompts() == ("←", "Space", "Esc", "R")
    desk.settings.bindings.bind((Group.PLAYER1, "fire"), "lshift")
    desk.settings.bindings.bind((Group.PAD, "fire"), "righttrigger")
    desk.down("w")
    assert prompts() == ("A", "L Shift", "Esc", "R")
    pad = desk.plug()
    pad.tap("x")
    assert prompts() == ("◀", "RT", "B", "LB")
    assert all(Prompts(desk.devices).action(action) for action in Action)
    desk.manager.unplug(pad)
    assert prompts() == ("A", "L Shift", "Esc", "R")


def test_pad_buttons_have_their_meanings(desk):
    pad = desk.plug()
    gc.collect()  # pyglet would forget a listener that nothing else holds.
    pad.tap("a", "b", "start", "back", "leftshoulder", "dpup", "dpleft")
    meanings = ("confirm", "back", "pause", "xray", "rewind", "up", "left")
    assert [press.actions for press in desk.presses] == [{Action(name)} for name in meanings]


def test_a_resting_stick_does_nothing_and_a_thumb_on_the_edge_does_not_chatter(desk):
    pad = desk.plug()
    pad.stick(0.2, -0.2)
    assert (desk.command(), desk.devices.using_pad) == (IDLE, False)
    pad.stick(0, 0)
    for reach in (0.36, 0.33, 0.37, 0.3, 0.36):
        pad.stick(0, reach)
        assert desk.command() == Command(UP)
    pad.stick(0, 0.1)
    assert (desk.command(), desk.names()) == (IDLE, ["stickup"])


def test_a_diagonal_keeps_its_heading_until_the_other_axis_clearly_leads(desk):
    pad = desk.plug()

    def tilt(degrees):
        pad.stick(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
        return desk.command()

    assert tilt(10) == Command(RIGHT)
    assert {tilt(degrees) for degrees in (40, 47, 43, 48)} == {Command(RIGHT, across=UP)}
    assert {tilt(degrees) for degrees in (55, 44, 47)} == {Command(UP, across=RIGHT)}
    assert tilt(85) == Command(UP)
    assert desk.names() == ["stickright", "stickup"]


def test_a_trigger_can_be_fire(desk):
    desk.settings.bindings.bind((Group.PAD, "fire"), "righttrigger")
    pad, firing = desk.plug(), []
    for pull in (0.3, 0.5, 0.3, 0.1):
        pad.trigger("righttrigger", pull)
        firing.append(desk.command().fire)
    assert firing == [False, True, True, False]


def test_unplugging_lets_go_of_everything_and_plugging_back_works(desk):
    pad = desk.plug()
    pad.press("a")
    pad.stick(1, 0)
    desk.manager.unplug(pad)
    assert (desk.command(), pad.device.is_open) == (IDLE, False)
    desk.manager.plug(pad).tap("dpleft")
    assert (desk.command(), desk.plugs) == (Command(LEFT), [True, False, True])
    assert desk.names().count("dpleft") == 1


def test_pads_that_were_there_at_the_start_are_opened_quietly_and_closed_at_the_end():
    pad = FakePad()
    desk = Desk(pad)
    assert (pad.device.is_open, desk.plugs) == (True, [])
    desk.devices.close()
    assert not pad.device.is_open


def test_two_pads_keep_their_seats_when_one_is_replaced(desk):
    one, two = desk.plug(), desk.plug()
    one.tap("dpleft")
    two.tap("a")
    assert desk.devices.commands(2) == [Command(LEFT), Command(fire=True)]
    desk.manager.unplug(one)
    two.tap("dpup")
    desk.down("d")
    assert desk.devices.commands(2) == [Command(RIGHT), Command(UP)]
    desk.up("d")
    desk.plug().tap("dpdown")
    assert desk.devices.commands(2) == [Command(DOWN), IDLE]


def test_a_spare_pad_waits_until_a_seat_is_free(desk):
    _one, two, spare = desk.plug(), desk.plug(), desk.plug()
    spare.tap("a")
    assert desk.devices.commands(2) == [IDLE, IDLE]
    desk.manager.unplug(two)
    spare.tap("a")
    assert desk.devices.commands(2) == [IDLE, Command(fire=True)]


def test_beside_a_pad_one_player_has_the_whole_keyboard_until_the_pad_goes(desk):
    pad = desk.plug()
    desk.seat(Group.PLAYER2, *desk.devices.plugged)
    desk.down("left", "space")
    pad.tap("dpup")
    assert desk.devices.commands(2) == [Command(LEFT, fire=True), Command(UP)]
    desk.manager.unplug(pad)
    desk.down("right", "s")
    assert desk.devices.commands(2) == [Command(RIGHT), Command(DOWN)]
    assert Prompts(desk.devices).seat(1, 2)["down"] == "S"


def test_four_play_on_two_pads_and_the_keyboard(desk):
    one, two = desk.plug(), desk.plug()
    assert not desk.devices.can_play(4)
    one.tap("dpup")
    two.tap("a")
    desk.down("a", "right")
    assert desk.devices.commands(4) == [
        *(Command(UP), Command(fire=True), Command(LEFT), Command(RIGHT))
    ]
    lefts = [Prompts(desk.devices).seat(seat, 4)["left"] for seat in range(4)]
    assert lefts == ["◀", "◀", "A", "←"]


def test_a_seat_whose_pad_has_gone_stands_still_until_another_comes(desk):
    pads = [desk.plug(), desk.plug()]
    first, second = desk.devices.ports.pads
    desk.seat(Group.PLAYER2, first, Group.PLAYER1, second)
    desk.devices.rumble(3, 4, 0.3, 0.1)
    assert [pad.rumbles.count(("weak", 0.3, 0.1)) for pad in pads] == [0, 1]
    desk.manager.unplug(pads[0])
    pads[1].press("dpup")
    desk.down("a")
    assert desk.devices.commands(4) == [IDLE, IDLE, Command(LEFT), Command(UP)]
    assert Prompts(desk.devices).seat(1, 4)["fire"] == "A"
    desk.plug().tap("a")
    assert desk.devices.commands(4)[1] == Command(fire=True)


def test_people_are_asked_only_when_there_is_a_choice_or_a_lack(desk):
    assert [desk.devices.can_play(humans) for humans in range(5)] == [True] * 3 + [False] * 2
    assert Prompts(desk.devices).seat(0, 2)["left"] == "A"
    desk.plug()
    assert [desk.devices.can_play(humans) for humans in (1, 2)] == [True, False]


def phone_at(desk):
    phone = Device("Phone", "phone")
    desk.devices.pad_plugged(phone, True)
    return phone


def test_those_who_stay_keep_their_colour_name_and_device_when_one_leaves(desk):
    party, phone = desk.devices.party, phone_at(desk)
    desk.settings.player_name = "Ann"
    _ann, second, _third = desk.seat(Group.PLAYER2, Group.PLAYER1, phone)
    party.leave(second)
    assert [seat.name for seat in party.seats()] == ["Ann", "Player 3"]
    assert party.colours[:2] == (0, 2)
    desk.devices.pad_button(phone, "dpup", True)
    assert desk.devices.commands(2) == [IDLE, Command(UP)]
    assert desk.seat(Group.PLAYER1)[0].place == 1


def test_someone_who_joins_in_the_middle_of_a_game_moves_nobodys_device(desk):
    party = desk.devices.party
    first, *_others = desk.seat(phone_at(desk), Group.PLAYER1, Group.PLAYER2)
    party.leave(first)
    party.begin_game()
    desk.seat(phone_at(desk))
    desk.down("a", "right")
    assert desk.devices.commands(2) == [Command(LEFT), Command(RIGHT)]
    assert (party.colours[:2], party.end_game(), party.colours[:2]) == ((1, 2), True, (0, 1))


def test_a_bot_gives_way_to_a_person_and_a_fifth_person_is_refused(desk):
    party = desk.devices.party
    party.set_bots(3)
    desk.seat(Group.PLAYER1, Group.PLAYER2)
    assert [seat.bot for seat in party.seats()] == [None, Skill.CASUAL, Skill.CASUAL, None]
    assert [seat.bot for seat in party.seats(range(2, 3))] == [None, None]
    assert desk.seat(phone_at(desk), phone_at(desk), phone_at(desk))[-1] is None


def test_a_phone_that_slept_gets_its_own_seat_back_and_no_gamepad_takes_it(desk):
    devices, phone = desk.devices, phone_at(desk)
    *_keys, member = desk.seat(Group.PLAYER1, Group.PLAYER2, phone)
    devices.pad_button(phone, "a", True)
    devices.pad_plugged(phone, False)
    desk.plug().tap("dpleft")
    assert (devices.commands(3)[2], member.away, devices.can_play(3)) == (IDLE, True, False)
    devices.pad_plugged(phone, True)
    assert (devices.commands(3)[2], devices.can_play(3)) == (IDLE, True)


def test_a_phone_fires_whatever_gamepads_are_bound_to_and_its_name_is_not_stored(desk):
    desk.settings.bindings.bind((Group.PAD, "fire"), "righttrigger")
    desk.settings.player_name = "Owner"
    party, phone = desk.devices.party, phone_at(desk)
    (member,) = desk.seat(phone)
    party.rename(member, "Guest")
    desk.devices.pad_button(phone, "a", True)
    assert (desk.command().fire, party.seats()[0].name) == (True, "Guest")
    party.leave(member)
    assert party.seats()[0].name == "Owner"


def test_fire_is_quiet_only_once_it_is_let_go_even_if_swallowed(desk):
    desk.settings.bindings.bind((Group.PLAYER1, "fire"), "f")
    desk.down("f")
    desk.devices.swallow()
    desk.devices.update(1)
    assert desk.devices.fire_quiet_for() == 0
    desk.up("f")
    desk.down("left")
    desk.devices.update(0.5)
    assert desk.devices.fire_quiet_for() == 0.5
    desk.plug().tap("a")
    assert desk.devices.fire_quiet_for() == 0


def test_rumble_reaches_only_the_pad_of_whoever_was_hit(desk):
    one, two = desk.plug(), desk.plug()
    desk.devices.rumble(1, 2, 0.8, 0.2)
    desk.devices.rumble(0, 1, 1, 1)  # Alone at the keyboard, with the pads on the desk.
    assert (one.rumbles, two.rumbles) == ([], [("weak", 0.8, 0.2), ("strong", 0.8, 0.2)])
    one.tap("a")
    desk.devices.rumble(1, 1, 1, 1)  # The bot's seat.
    desk.devices.rumble(0, 1, 0.3, 0.1)
    desk.settings.rumble = False
    desk.devices.rumble(0, 1, 1, 1)
    assert one.rumbles == [("weak", 0.3, 0.1)]


def refuse(*_arguments):
    raise OSError("no such device")


def test_a_motor_that_fails_stops_nothing(desk):
    pad = desk.plug()
    pad.controller.rumble_play_weak = refuse
    pad.press("a")
    desk.devices.rumble(0, 1, 1, 1)
    assert desk.command().fire


def test_a_pad_that_will_not_open_leaves_the_others_working():
    broken, sound = FakePad(), FakePad()
    broken.device.open_error = PermissionError("not yours")
    desk = Desk(broken, sound)
    sound.tap("a")
    assert desk.command().fire
    assert desk.devices.ports.problems == ["Xbox 360 Controller: not yours"]


def test_with_no_input_folder_the_keyboard_plays_on(desk, monkeypatch):
    monkeypatch.setattr(desk.manager, "manager", refuse)
    devices = Devices(desk.settings, print, print, desk.manager)
    devices.start()
    devices.update(5)
    devices.key_down(symbol("left"), 0)
    assert devices.commands(1) == [Command(LEFT)]


def test_an_unreadable_device_list_is_noticed_before_pyglet_trips_on_it(
    desk, monkeypatch, tmp_path
):
    monkeypatch.setattr(linux, "DEVICE_LIST", tmp_path / "no list")
    devices = Devices(desk.settings, print, print, linux.Linux().pad_support())
    devices.start()
    assert "no list" in devices.ports.problems[0]


def test_an_unmapped_pad_is_read_as_a_joystick(desk):
    mapped, plain = desk.plug(), FakeDevice(buttons=10)
    desk.manager.unmapped.append(plain)
    desk.devices.update(ports.SCAN_INTERVAL)
    assert [pad.mapped for pad in desk.devices.ports.pads] == [True, False]

    plain.stick(0, 1)
    plain.button(0, True)
    assert desk.devices.commands(2) == [IDLE, Command(UP, fire=True)]
    plain.dpad(0, -1)
    plain.button(9, True)
    mapped.tap("b")
    assert desk.names() == ["stickup", "a", "dpdown", "start", "b"]

    desk.manager.unmapped.remove(plain)
    desk.devices.update(ports.SCAN_INTERVAL)
    assert (desk.command(), desk.plugs) == (IDLE, [True, True, False])


@pytest.fixture
def layouts():
    from pyglet.input.controller_db import mapping_list

    before = list(mapping_list)
    yield mapping_list
    mapping_list[:] = before


A_AND_B_SWAPPED = XBOX_LAYOUT.replace("a:b0,b:b1", "a:b1,b:b0")


def what_a_means(desk):
    desk.manager.plug(FakePad(XBOX_GUID)).tap("a")
    return desk.names()


def test_another_systems_layout_is_not_used(layouts):
    ours, theirs = f"platform:{this_system().name},", "platform:Android,"
    layouts[:0] = [A_AND_B_SWAPPED + theirs, XBOX_LAYOUT + ours]
    assert what_a_means(Desk()) == ["a"]


@pytest.mark.parametrize("in_a_file", [False, True])
def test_the_players_own_layout_beats_arcades(layouts, monkeypatch, tmp_path, in_a_file):
    layouts.insert(0, XBOX_LAYOUT)
    own = f"# mine\r\n{'0' * 32},Another pad,a:b0,\r\n{A_AND_B_SWAPPED}\r\n"
    if in_a_file:
        (tmp_path / "pads.txt").write_text(own, "utf-8-sig")
        monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG_FILE", str(tmp_path / "pads.txt"))
    else:
        monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG", own)
    assert what_a_means(Desk()) == ["b"]
