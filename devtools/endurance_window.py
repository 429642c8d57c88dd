"""A monkey at the real window: keys, clicks, pads, plugging, resizing and focus changes."""

import random
from collections import Counter
from collections.abc import Callable, Iterator

from devtools.driver import Driver
from devtools.fake_gamepad import FakePad
from devtools.tour import STOPS
from shared.commands import IDLE
from shared.desktop.actions import Action

_KEYS = [
    *["up", "down", "left", "right", "enter", "space"] * 6,
    *"abcdefghijklmnopqrstuvwxyz",
    *("_1", "_2", "_5", "tab", "escape", "backspace", "delete", "home", "end", "pageup"),
    *("pagedown", "comma", "period", "minus", "equal", "bracketleft", "f1", "f3", "f4", "lshift"),
]
_BUTTONS = [
    *["dpup", "dpdown", "dpleft", "dpright", "a"] * 4,
    *("b", "x", "y", "start", "back", "leftshoulder", "rightshoulder", "leftstick", "rightstick"),
]
_TEXT = "aZ7 ./\\'\";%{}\r\t\x1bé坦克Ж🙂"
_SIZES = [(1280, 720)] * 6 + [(800, 600), (1920, 1080), (500, 900), (481, 271)]
_CTRL, _SHIFT = 2, 1  # pyglet's modifier bits
_EVENTS_A_STOP = 120
_MOST_STEPS_OUT = 30


class Monkey:
    """It starts from each stop of the tour in turn, so that no screen is left to chance."""

    def __init__(self, driver: Driver, seed: int) -> None:
        self.driver, self.dice = driver, random.Random(seed)
        self.seen: Counter[str] = Counter()
        """How many events each kind of screen has taken."""
        self._keys: set[str] = set()
        self._buttons: set[tuple[FakePad, str]] = set()
        self._pads: list[FakePad] = []

    def visits(
        self,
        events: int = _EVENTS_A_STOP,
        draw_every: int = 2,
        look: Callable[[str], object] = lambda name: None,
    ) -> Iterator[str]:
        """Makes one lap, and yields each stop's name on leaving it. `look` sees it untouched."""
        antics: dict[Callable[[], None], float] = {
            self._key: 40,
            self._button: 20,
            self._stick: 6,
            self._mouse: 14,
            self._type: 4,
            self._wait: 10,
            self._plug: 2,
            self._focus: 1.5,
            self._resize: 0.5,
            self._full_screen: 0.1,
        }
        for name in STOPS:
            self._go_to(name)
            look(name)
            for number, antic in enumerate(
                self.dice.choices([*antics], [*antics.values()], k=events)
            ):
                self.seen[type(self.driver.app.screens.top).__name__] += 1
                antic()
                self.driver.app.quitting = False  # or nothing more would be drawn
                if number % draw_every:
                    self.driver.ticks(1)
                else:
                    self.driver.frame()
            self._let_go_of_everything()
            self._find_the_way_out()
            yield name

    def _go_to(self, name: str) -> None:
        app = self.driver.app
        # A stop expects the default keys and way to play, which the last visit may have changed.
        app.shell.settings.bindings.reset()
        for mode_id in app.routes.modes:
            app.shell.settings.choices(mode_id).pop("variant", None)
        try:
            STOPS[name](self.driver)
        except Exception as error:
            error.add_note(f"going to {name}, on {[type(each).__name__ for each in app.screens]}")
            raise

    def _key(self) -> None:
        key = self.dice.choice(_KEYS)
        if key not in self._keys:
            self.driver.down(key, self.dice.choice([0] * 12 + [_CTRL, _SHIFT]))
            self._keys.add(key)
        for held in sorted(self._keys):
            if self.dice.random() < 0.7:
                self.driver.up(held)
                self._keys.remove(held)

    def _button(self) -> None:
        if self._pads:
            pad, name = self.dice.choice(self._pads), self.dice.choice(_BUTTONS)
            pad.press(name)
            self._buttons.add((pad, name))
            if self.dice.random() < 0.8:
                pad.release(name)

    def _stick(self) -> None:
        if self._pads:
            pad, reach = self.dice.choice(self._pads), self.dice.choice([0, 0, 1])
            pad.stick(reach * self.dice.uniform(-1, 1), reach * self.dice.uniform(-1, 1))
            pad.trigger(
                self.dice.choice(["lefttrigger", "righttrigger"]), reach * self.dice.random()
            )

    def _mouse(self) -> None:
        width, height = self.driver.app.get_size()
        start = (self.dice.randrange(width), self.dice.randrange(height))
        end = (self.dice.randint(-50, width + 50), self.dice.randint(-50, height + 50))
        match self.dice.randrange(5):
            case 0:
                self.driver.drag(start, end, self.dice.choice([1, 1, 4]))
            case 1:
                self.driver.send("on_mouse_scroll", *start, 0, self.dice.choice([-3, -1, 0, 1]))
            case _:
                self.driver.click(*start, self.dice.choice([1, 1, 1, 2, 4]))

    def _type(self) -> None:
        self.driver.type("".join(self.dice.choices(_TEXT, k=3)))

    def _wait(self) -> None:
        self.driver.ticks(self.dice.randint(2, 40))

    def _plug(self) -> None:
        if len(self._pads) > self.dice.randint(0, 2):
            self.driver.pads.unplug(self._pads.pop(self.dice.randrange(len(self._pads))))
        else:
            self._pads.append(self.driver.pads.plug(FakePad()))

    def _focus(self) -> None:
        away, back = self.dice.choice([("on_deactivate", "on_activate"), ("on_hide", "on_show")])
        self.driver.send(away)
        self._keys.clear()  # their releases go to another window
        self.driver.ticks(3)
        self.driver.send(back)

    def _resize(self) -> None:
        if not self.driver.app.fullscreen:
            self.driver.resize(*self.dice.choice(_SIZES))

    def _full_screen(self) -> None:
        for _there_and_back in range(2):
            self.driver.tap("f11")
            self.driver.frame()

    def _let_go_of_everything(self) -> None:
        for key in self._keys:
            self.driver.up(key)
        for pad, name in self._buttons:
            pad.release(name)
        for pad in self._pads:
            pad.stick(0, 0)
            pad.trigger("lefttrigger", 0)
            pad.trigger("righttrigger", 0)
        self._keys, self._buttons = set(), set()
        devices = self.driver.app.shell.devices
        devices.commands(1)  # a tap may still be waiting for its tick
        if devices.commands(1) + devices.commands(2) != [IDLE] * 3 or any(
            map(devices.held, Action)
        ):
            raise AssertionError(f"a key is stuck on {type(self.driver.app.screens.top).__name__}")

    def _find_the_way_out(self) -> None:
        """Esc; or, where that only opens a menu, the menu's last row."""
        driver, screens = self.driver, self.driver.app.screens
        for _step in range(_MOST_STEPS_OUT):
            depth = len(screens)
            if depth == 1:
                return
            driver.wait(0.5)
            driver.tap("escape")
            for _menu_then_its_confirmation in range(2):
                if len(screens) > depth:
                    driver.tap("up", "enter")
        raise AssertionError(f"no way out of {[type(screen).__name__ for screen in screens]}")
