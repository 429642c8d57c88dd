"""Phones as pads, against the real window, with pretend pages on loopback."""

import json
import math
import random
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from devtools.phones.pretend import PretendPhone, on_loopback, until
from devtools.tour.rooms import Visit
from shared.app.party.cards import _qr_code
from shared.app.party.phones import ADVISE_AFTER, AWAY_AFTER, LET_GO_AFTER
from shared.cli.arguments import build_parser
from shared.commands import IDLE, Command
from shared.desktop.phones.messages import BUTTONS, Parting
from shared.mods import installed_modes
from shared.net.transport import Reach
from shared.world import Options

pytestmark = pytest.mark.needs("down100/arcade", "tanks/campaign")


def click(driver, label):
    """On the party screen's last row with this label."""
    driver.frame()
    screen, hotspots = driver.app.screens.top, driver.app.compositor.canvas.hotspots
    rows = [(screen._row_at(spot.hover.args[-1]), spot.box) for spot in hotspots if spot.hover]
    driver.click(*[box for row, box in rows if row and row.label == label][-1].centre)


class Evening:
    """The party screen, with phones on. Their clock stands still until `later` moves it."""

    def __init__(self, driver):
        self.driver, self.app, self.phones = driver, driver.app, driver.app.routes.phones
        self.party, self.opened = driver.app.shell.devices.party, []
        on_loopback(driver)
        self.phones.clock = lambda: 0.0
        self.app.routes.party()
        self.click("Use phones")

    @property
    def top(self):
        return type(self.app.screens.top).__name__

    def click(self, text):
        click(self.driver, text)

    def says(self, words):
        return words in " ".join(self.driver.texts())

    def until(self, done):
        until(done, lambda: self.driver.ticks(1))

    def page(self, url=None, **hello):
        self.opened.append(phone := PretendPhone(url or self.phones.server.url, **hello))
        self.until(lambda: phone.seat or phone.socket.close_code)
        return phone

    def hold(self, phone, *buttons):
        """Waits for the message, so that the next frame acts on it."""
        waiting = self._messages()
        phone.hold(*buttons)
        until(lambda: self._messages() > waiting)

    def _messages(self):
        """Word that some other page has closed may come at any time, and is not counted."""
        return sum(heard.message is not None for heard in list(self.phones.server.heard))

    def tap(self, phone, *buttons):
        for button in buttons:
            self.hold(phone, button)
            self.hold(phone)
            self.driver.ticks(2)

    def later(self, seconds):
        now = max((phone.heard_at for phone in self.phones.present), default=0) + seconds
        self.phones.clock = lambda: now
        self.driver.ticks(1)
        self.phones.clock = lambda: 0.0

    def parting(self, phone):
        self.until(lambda: phone.socket.close_code)
        return phone.socket.close_code

    def play(self, game, players):
        self.app.routes.ui_of(installed_modes()[game]).play(Options(seed=1, players=players))
        self.until(lambda: self.top == "GameScreen")

    def commands(self, humans):
        self.phones.update()
        return self.app.shell.devices.commands(humans)


@pytest.fixture
def evening(driver):
    yield (evening := Evening(driver))
    evening.phones.close()
    for phone in evening.opened:
        phone.socket.close()


def test_nothing_listens_until_it_is_asked_for_and_no_test_opens_a_real_port(driver):
    driver.app.routes.party()
    click(driver, "Use phones")
    assert not driver.app.routes.phones.server
    assert "switched off" in " ".join(driver.texts())


def test_the_screen_shows_the_address_and_then_what_to_try(evening):
    server = evening.phones.server
    assert evening.says("on no network")
    server.address = "192.168.100.200"
    assert f"http://{next(t for t in evening.driver.texts() if '192.' in t)}/" == server.url
    assert _qr_code(server.url).size == (37, 37) and not evening.says("firewall")
    evening.later(ADVISE_AFTER + 1)
    assert evening.says("firewall") and not evening.driver.overflowing()


def test_four_phones_get_their_colours_and_names_and_a_fifth_is_told(evening):
    phones = [evening.page(name=name) for name in ("Ada", "<b>{0}\x1b", "小梅", "")]
    assert [phone.seat["name"] for phone in phones] == ["Ada", "<b>{0}", "小梅", "Player 4"]
    assert len({phone.seat["colour"] for phone in phones}) == 4
    phones[3].say(type="name", name="x" * 100)
    evening.until(lambda: phones[3].seat["name"] == "x" * 12)
    assert evening.says("<b>{0}") and evening.app.shell.settings.seat_name(0) == ""
    assert evening.parting(evening.page()) == Parting.FULL


def test_it_stops_with_the_party_and_has_a_new_secret_next_time(evening):
    phone, url = evening.page(), evening.phones.server.url
    evening.click("Stop using phones")
    assert evening.parting(phone) == Parting.ENDED and not evening.party.people[0].device
    with pytest.raises(OSError):
        PretendPhone(url)
    evening.click("Use phones")
    assert evening.phones.server.url.split("/")[3] != url.split("/")[3]
    evening.driver.tap("escape")
    assert not evening.phones.server


def test_taps_that_come_together_all_count_in_their_order(evening):
    first, second = evening.page(), evening.page()
    evening.play("tanks", 2)
    evening.hold(first, "dpup")
    for buttons in (["a"], [], ["a"], [], ["dpleft"], []):
        evening.hold(second, *buttons)
    second.presses["a"] += 1  # a tap that only the count tells of
    evening.hold(second)
    turns = [evening.commands(2) for _tick in range(8)]
    assert {turn[0] for turn in turns} == {Command("up")}
    assert [turn[1].fire for turn in turns] == [True, False, True, False, True, False, False, False]
    assert [turn[1].heading for turn in turns].count("left") == 1


def test_silence_lets_go_and_then_pauses_and_the_seat_comes_back(evening):
    phone = evening.page(name="Ada")
    evening.play("down100", 1)
    evening.hold(phone, "dpleft")
    assert evening.commands(1) == [Command("left")]
    evening.later(LET_GO_AFTER + 0.1)
    assert evening.commands(1) == [IDLE] and evening.top == "GameScreen"
    evening.hold(phone, "dpleft")
    assert evening.commands(1) == [Command("left")]
    evening.later(AWAY_AFTER + 0.1)
    assert evening.top == "PauseScreen" and evening.parting(phone) == Parting.SILENT
    assert evening.page(token=phone.token).seat["name"] == "Ada"
    assert evening.top == "PauseScreen" and not evening.party.people[0].away


def test_a_reload_or_a_new_tab_keeps_the_seat_but_takes_none_that_is_in_use(evening):
    first, second = evening.page(), evening.page()
    evening.play("down100", 2)
    second.socket.close()
    evening.until(lambda: evening.top == "PauseScreen")
    assert evening.page(earlier=first.token).seat["seat"] == 2
    new_tab = evening.page(earlier=second.token)
    assert new_tab.seat["seat"] == evening.page(token=second.token).seat["seat"] == 1
    assert evening.parting(new_tab) == Parting.MOVED


def test_a_removed_phone_stays_out_and_the_others_stay_in(evening):
    url = evening.phones.server.url
    stays, goes = evening.page(), evening.page()
    evening.click("Leave")
    assert evening.parting(goes) == Parting.REMOVED
    assert evening.parting(evening.page(url, token=goes.token)) == Parting.REMOVED
    assert evening.parting(evening.page(url)) == Parting.OLD_SECRET
    assert evening.page(url, token=stays.token).seat["seat"] == 0
    assert evening.page().seat["seat"] == 1


@pytest.mark.parametrize(
    "messages",
    [
        ["x" * 2000],
        ["{"],
        [b"\xff"],
        ['{"type": "name", "name": "\\ud800"}'],
        ['{"type": "buttons", "held": ["x"], "presses": {}}'],
        ['{"type": "buttons", "held": [], "presses": {"a": 100000000}}'],
        ['{"type": "hello", "token": "%s"}' % ("0" * 32)],
        ['{"type": "buttons", "held": [], "presses": {}}'] * 20_000,
    ],
    ids=["oversize", "no-json", "no-text", "surrogate", "button", "count", "hello", "flood"],
)
def test_nonsense_drops_that_phone_alone(evening, messages):
    good, bad = evening.page(), evening.page()
    with suppress(ConnectionClosed):
        for message in messages:
            bad.socket.send(message)
    evening.parting(bad)
    evening.until(lambda: evening.party.people[1].away)
    good.say(type="name", name="Still here")
    evening.until(lambda: good.seat["name"] == "Still here")


def test_a_phone_neither_opens_nor_steers_what_is_the_computers(evening):
    phone = evening.page()
    evening.tap(phone, "dpup", "dpup", "dpup", "a")
    assert evening.says("needs the computer") and evening.phones.server
    evening.tap(phone, "b", "b")
    assert evening.top == "Launcher"  # and not "Quit Bumpcade?"
    evening.driver.tap("escape")
    evening.tap(phone, "dpup", "a", "b")
    assert evening.top == "Confirm" and evening.app.screens.top.menu.index == 1
    evening.until(lambda: not phone.seat["steering"])


def test_the_mouse_is_not_taken_for_the_phone_that_pressed_last(evening):
    evening.tap(evening.page(), "dpdown")
    evening.click("Stop using phones")
    assert not evening.phones.server


def test_a_phone_cannot_close_a_room_that_waits_for_its_guests(evening):
    phone = evening.page()
    Visit(evening.driver)
    evening.driver.choose("Host on this network")
    evening.tap(phone, "b")
    assert evening.top == "RoomScreen" and evening.says("needs the computer")
    evening.driver.tap("escape")
    assert evening.top != "RoomScreen"


@pytest.mark.needs("down100/versus", "tanks/frontier")
def test_mashing_a_phone_reaches_games_and_nothing_else(evening, monkeypatch):
    # These presses come far faster than a thumb's, and the server would cut them off as a flood.
    monkeypatch.setattr("shared.desktop.phones.server._BURST", math.inf)
    phone, dice, seen = evening.page(), random.Random(1), set()
    evening.driver.tap("_1")
    evening.driver.tap("escape")
    for _press in range(400):
        evening.tap(phone, dice.choice([*BUTTONS, "a"]))
        seen.add(evening.top)
        assert evening.app.screens.open_to_phones
        if not evening.phones.present:
            assert evening.parting(phone) == Parting.LEFT
            phone = evening.page()
    assert {"Launcher", "SetupScreen", "GameScreen", "PauseScreen"} <= seen
    assert not [
        name for name in seen if name.startswith(("Settings", "Confirm", "Recent", "Scene"))
    ]


def test_a_phone_plays_in_a_room_in_its_colour_and_pauses_it_when_it_goes(evening):
    phone = evening.page(name="Ada")
    visit = Visit(evening.driver)
    visit.party.open(["Mei"])
    evening.driver.choose("Join a room")
    visit.wait(0.1)
    evening.app.screens.top.lobby.join(visit.party.host.code, Reach())
    visit.until(lambda: visit.party.host.seats[1])
    visit.wait(0.3)
    evening.until(lambda: phone.seat["seat"] == 1)
    host = visit.party.host
    assert host.seats[1].name == "Ada"
    host.choose(installed_modes()["tanks"], Options(3))
    visit.wait(0.3)
    host.set_ready(True)
    evening.tap(phone, "a")
    visit.until(lambda: evening.top == "MatchScreen")
    phone.socket.close()
    evening.until(lambda: evening.top == "PauseDialog")
    visit.until(lambda: host.seats[1].pausing)


def test_the_option_prints_the_url_and_the_party_then_plays(driver, monkeypatch, capsys):
    monkeypatch.setattr("shared.app.start.run_app", lambda first: first(driver.app))
    on_loopback(driver)
    args = build_parser().parse_args(
        ["play", "tanks", "--phones", "--players", "2", "--seat", "2=expert"]
    )
    args.run(args)
    url = json.loads(capsys.readouterr().out)["url"]
    phones = [PretendPhone(url, name=name) for name in ("Ada", "Bo")]
    until(lambda: all(phone.seat for phone in phones), lambda: driver.ticks(1))
    phones[0].hold("start")
    until(lambda: type(driver.app.screens.top).__name__ == "GameScreen", lambda: driver.ticks(1))
    assert [seat.bot or seat.name for seat in driver.app.screens.top.run.seats] == [
        "Ada",
        "expert",
        "Bo",
    ]
    for phone in phones:
        phone.socket.close()


def test_no_prompt_names_a_button_that_a_phone_lacks(evening):
    phone = evening.page()
    evening.play("tanks", 1)
    assert evening.says("X-ray")
    evening.tap(phone, "dpleft")
    assert evening.says("Pause") and not evening.says("X-ray")
