"""A browser's tab, as the checks drive it: the same few calls for Chromium and for WebKit."""

from __future__ import annotations

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from playwright.sync_api import BrowserContext

from devtools.web.chromium import chromium

T = TypeVar("T")
Size = tuple[int, int]
LAPTOP, UPRIGHT, SIDEWAYS = (1280, 720), (390, 844), (844, 390)
PATIENCE = 120  # seconds for any one thing; a busy machine with no graphics card is very slow


def eventually(look: Callable[[], T], what: object) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"It never happened: {what() if callable(what) else what}")
        time.sleep(0.1)
    return found


class Tab(ABC):
    @abstractmethod
    def go(self, url: str) -> None: ...

    @abstractmethod
    def js(self, expression: str) -> Any:
        """Its value, awaited."""

    @abstractmethod
    def key(self, code: str, down: bool) -> None: ...

    @abstractmethod
    def touch(self, at: tuple[float, float] | None) -> None:
        """Puts a finger down, or with None lifts it."""

    @abstractmethod
    def resize(self, size: Size) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def open(self, url: str) -> str:
        """Waits for the page to load or to fail, and says which."""
        self.go("about:blank")
        self.go(url)
        return self.loaded()

    def loaded(self) -> str:
        state = "document.body?.dataset.state"
        return str(self.until(f"{state} !== 'loading' && {state}"))

    def until(self, expression: str) -> Any:
        def look() -> Any:
            found, state = self.js(f"[await ({expression}), document.body?.dataset.state]")
            assert found or state != "failed", self.text("#message")
            return found

        return eventually(look, lambda: f"{expression}; the curtain says {self.text('#message')!r}")

    def python(self, code: str) -> Any:
        """Runs it in the page, with the `app` and its `top` screen. Gives its last value."""
        source = json.dumps(code)
        return json.loads(self.js(f"({_RUN_PYTHON})({source})"))

    def until_python(self, code: str) -> Any:
        return eventually(lambda: self.python(code), code)

    def until_screen(self, *names: str) -> None:
        seen: list[str] = []

        def look() -> bool:
            seen[:] = self.python("[kind.__name__ for kind in type(top).__mro__]")
            return not set(names).isdisjoint(seen)

        eventually(look, lambda: f"{names} comes to the top, where {seen[0]} is")

    def text(self, selector: str) -> str:
        return str(self.js(f"document.querySelector({json.dumps(selector)}).textContent"))

    def frames(self, count: int = 2) -> None:
        for _frame in range(count):
            self.js("new Promise(requestAnimationFrame)")

    def press(self, *codes: str) -> None:
        for code in codes:
            self.key(code, True)
            self.key(code, False)
            self.frames()

    def middle_of(self, selector: str, words: str = "") -> tuple[float, float]:
        """Of the innermost such element that has these words, scrolled into view."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        found += f".findLast((each) => each.offsetWidth && each.textContent.includes({words!r}))"
        self.until(f"Boolean({found})")
        self.js(f"{found}.scrollIntoView({{block: 'nearest'}})")
        self.frames()
        box = self.js(f"{found}.getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, selector: str, words: str = "") -> None:
        self.touch(self.middle_of(selector, words))
        self.touch(None)
        self.frames()


_RUN_PYTHON = """(code) => {
  const { python, session } = bumpcade;
  const names = python.globals;
  names.set("app", session.app);
  python.runPython("import json; top = app.screens.top if app.screens else None");
  names.set("found", python.runPython(code));
  return python.runPython("json.dumps(found)");
}"""

Opener = Callable[[Size], Tab]
"""Opens a tab. A phone's size gives it a touch screen. All that are open share their storage."""


class ChromiumTab(Tab):
    def __init__(self, context: BrowserContext) -> None:
        self.page = context.new_page()
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.on("pageerror", lambda error: print("In the page:", error))
        self.page.on("console", lambda line: print(line.text) if line.type == "error" else None)
        self.devtools = context.new_cdp_session(self.page)

    def go(self, url: str) -> None:
        self.page.goto(url)

    def js(self, expression: str) -> Any:
        return self.page.evaluate(f"async () => ({expression})")

    def key(self, code: str, down: bool) -> None:
        (self.page.keyboard.down if down else self.page.keyboard.up)(code)

    def touch(self, at: tuple[float, float] | None) -> None:
        fingers = [{"x": at[0], "y": at[1]}] if at else []
        event = {"type": "touchStart" if at else "touchEnd", "touchPoints": fingers}
        # The browser must not take a slow machine's tap for a long press.
        self._touched = self._touched + 0.05 if not at else time.time()
        self.devtools.send("Input.dispatchTouchEvent", event | {"timestamp": self._touched})

    _touched = 0.0

    def resize(self, size: Size) -> None:
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def screenshot(self, path: Path) -> None:
        self.page.screenshot(path=path)

    def close(self) -> None:
        self.page.close()


@contextmanager
def chromium_tabs() -> Iterator[Opener]:
    with chromium() as browser:
        contexts: dict[bool, BrowserContext] = {}

        def open_tab(size: Size) -> Tab:
            phone = size != LAPTOP
            if phone not in contexts:
                contexts[phone] = browser.new_context(
                    has_touch=phone, is_mobile=phone, device_scale_factor=1 + phone, locale="en-GB"
                )
            tab = ChromiumTab(contexts[phone])
            tab.resize(size)
            return tab

        yield open_tab
