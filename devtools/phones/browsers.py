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


class Phone:
    def __init__(self, browser: Browser, url: str, size: tuple[int, int], locale: str) -> None:
        self.page = browser.new_page(
            viewport={"width": size[0], "height": size[1]},
            is_mobile=True,
            has_touch=True,
            locale=locale,
        )
        self.page.set_default_timeout(1000 * PATIENCE)
        self.faults: list[str] = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.requests: list[str] = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self._touches = self.page.context.new_cdp_session(self.page)
        self._fingers = 0
        self.page.goto(url)
        self.shows("playing")

    def shows(self, state: str) -> None:
        self.page.wait_for_selector(f"body[data-state={state}]", state="attached")

    def rename(self, name: str) -> None:
        self.page.tap("#player")
        self.page.fill("#typed", name)
        self.page.tap("#ok")

    def touch(self, *buttons: str) -> None:
        """Puts a finger on each, and lifts them all if there are none."""
        points = [{"id": n, **self._middle(button)} for n, button in enumerate(buttons)]
        kind = "touchMove" if len(points) == self._fingers else "touchStart"
        self._send(kind if points else "touchEnd", points)

    def tap(self, button: str, times: int = 1) -> None:
        point = self._middle(button)
        for _time in range(times):
            self._send("touchStart", [point])
            self._send("touchEnd", [])

    def _middle(self, button: str) -> dict[str, float]:
        box = self.page.locator(f"[data-button={button}]").bounding_box()
        assert box
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def _send(self, kind: str, points: list[Any]) -> None:
        self._fingers = len(points)
        self._touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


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

    phones[0].tap("start")
    window_shows(screen="GameScreen")
    for number, (phone, way) in enumerate(zip(phones, _WAYS, strict=True)):
        phone.touch(f"dp{way}")
        phone.touch(f"dp{way}", "a")
        phone.page.screenshot(path=pictures / f"phone-{number + 1}.png")
    window_shows(headings=list(_WAYS))
    for phone in phones:
        phone.touch()
    phones[0].touch("dpleft")
    phones[0].touch("dpright")  # The thumb slides.
    window_shows(headings=["right", None, None, None])
    phones[0].touch()
    window_shows(headings=[None] * 4)

    before = window("phones-game")["presses"]
    for phone in phones:
        phone.tap("a", _TAPS)
    window_shows(screen="GameScreen", presses=[count + _TAPS for count in before])
    for phone in phones:
        expect(phone.page.evaluate("visualViewport.scale + scrollY") == 1, "a tap moved the page")

    phones[1].touch("dpup")
    window_shows(headings=[None, "up", None, None])
    phones[1].page.reload()
    phones[1].shows("playing")
    window_shows(screen="PauseScreen", names=names, away=[])
    phones[3].tap("start")
    window_shows(screen="GameScreen", headings=[None] * 4)

    phones[2].page.evaluate(_LOCK, True)
    window_shows(screen="PauseScreen", away=[2])
    phones[2].page.screenshot(path=pictures / "phone-lost.png")
    phones[2].page.evaluate(_LOCK, False)
    window_shows(names=names, away=[])

    faults = [fault for phone in phones for fault in phone.faults]
    faults += [each for phone in phones for each in phone.requests if not each.startswith(url)]
    expect(not faults, f"the pages went wrong: {faults}")


if __name__ == "__main__":
    refuse_unless_sealed()
    address = json.loads(input())["url"]
    with chromium(str(urlsplit(address).hostname)) as chrome:
        play(chrome, address, Path(sys.argv[1]))
