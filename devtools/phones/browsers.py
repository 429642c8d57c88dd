"""Four Chromium pages play by emulated touch, on a sealed test host.

Its input and output are those of `devtools.phones.window`, which it asks what the game shows.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from devtools.net.processes import PATIENCE, expect
from devtools.net.sealed import refuse_unless_sealed
from devtools.web.chromium import chromium
from devtools.web.tabs import ChromiumTab

_UPRIGHT, _SIDEWAYS, _SMALL = (390, 664), (844, 340), (320, 500)  # inside a browser's frame
_PHONES = (
    ("Ada", _UPRIGHT, "en"),
    ("<i>Bo</i>", _SIDEWAYS, "en"),
    ("小梅", _UPRIGHT, "zh-CN"),
    ("Wilhelmina W", _SMALL, "en"),
)
_WAYS = ("up", "left", "right", "down")
_TAPS = 10
_LOCK = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Phone(ChromiumTab):
    def __init__(self, browser: Browser, url: str, size: tuple[int, int], locale: str) -> None:
        super().__init__(browser.new_context(is_mobile=True, has_touch=True, locale=locale))
        self.faults: list[str] = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.requests: list[str] = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self._fingers = 0
        self.resize(size)
        self.go(url)
        self.shows("playing")

    def shows(self, state: str) -> None:
        self.until(f"document.body.dataset.state === {state!r}")

    def rename(self, name: str) -> None:
        self.tap("#player")
        self.page.fill("#typed", name)
        self.tap("#ok")

    def hold(self, *buttons: str) -> None:
        """Puts a finger on each, and lifts them all if there are none."""
        places = (self.middle_of(f"[data-button={button}]") for button in buttons)
        points = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(places)]
        kind = "touchMove" if len(points) == self._fingers else "touchStart"
        self._fingers = len(points)
        event = {"type": kind if points else "touchEnd", "touchPoints": points}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def drum(self, button: str, times: int = 1) -> None:
        place = self.middle_of(f"[data-button={button}]")
        for _time in range(times):
            self.touch(place)
            self.touch(None)


def window(picture: str = "") -> Any:
    print(picture, flush=True)
    return json.loads(input())


def window_shows(**wanted: object) -> None:
    deadline = time.monotonic() + PATIENCE / 4
    while not all((state := window())[key] == value for key, value in wanted.items()):
        expect(time.monotonic() < deadline, f"expected {wanted}, and the window has {state}")
        time.sleep(0.02)


def play(browser: Browser, url: str, pictures: Path) -> None:
    names = [name for name, _size, _locale in _PHONES]
    window("phones-invitation")
    phones = [Phone(browser, url, size, locale) for _name, size, locale in _PHONES]
    for phone, name in zip(phones, names, strict=True):
        phone.rename(name)
    window_shows(screen="PartyScreen", names=names, away=[])
    window("phones-party")
    phones[1].page.wait_for_selector(f"#name:text-is('{names[1]}')")  # as text, and not as markup

    phones[0].drum("start")
    window_shows(screen="GameScreen")
    for number, (phone, way) in enumerate(zip(phones, _WAYS, strict=True)):
        phone.hold(f"dp{way}")
        phone.hold(f"dp{way}", "a")
        phone.screenshot(pictures / f"phone-{number + 1}.png")
    window_shows(headings=list(_WAYS))
    for phone in phones:
        phone.hold()
    phones[0].hold("dpleft")
    phones[0].hold("dpright")  # The thumb slides.
    window_shows(headings=["right", None, None, None])
    phones[0].hold()
    window_shows(headings=[None] * 4)

    before = window("phones-game")["presses"]
    for phone in phones:
        phone.drum("a", _TAPS)
    window_shows(screen="GameScreen", presses=[count + _TAPS for count in before])
    for phone in phones:
        expect(phone.page.evaluate("visualViewport.scale + scrollY") == 1, "a tap moved the page")

    phones[1].hold("dpup")
    window_shows(headings=[None, "up", None, None])
    phones[1].page.reload()
    phones[1].shows("playing")
    window_shows(screen="PauseScreen", names=names, away=[])
    phones[3].drum("start")
    window_shows(screen="GameScreen", headings=[None] * 4)

    phones[2].page.evaluate(_LOCK, True)
    window_shows(screen="PauseScreen", away=[2])
    phones[2].screenshot(pictures / "phone-lost.png")
    phones[2].page.evaluate(_LOCK, False)
    window_shows(names=names, away=[])

    faults = [fault for phone in phones for fault in phone.faults]
    faults += [each for phone in phones for each in phone.requests if not each.startswith(url)]
    expect(not faults, f"the pages went wrong: {faults}")


if __name__ == "__main__":
    refuse_unless_sealed()
    address = json.loads(input())["url"]
    with chromium(str(urlsplit(address).hostname), webgl=False) as chrome:
        play(chrome, address, Path(sys.argv[1]))
