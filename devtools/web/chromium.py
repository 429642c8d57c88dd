"""The machine's own Chromium, driven by Playwright, and kept from calling any other host."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    *("--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
_SOFTWARE_GL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


@contextmanager
def chromium(host: str = "127.0.0.1", *, webgl: bool = True) -> Iterator[Browser]:
    """It reaches `host` and localhost alone. Without WebGL, it draws much faster."""
    flags = [*_FLAGS, f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {host}, EXCLUDE localhost"]
    flags += _SOFTWARE_GL if webgl else ["--disable-gpu", "--disable-software-rasterizer"]
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        raise SystemExit("bumpcade: install Chromium, or name it in the variable CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        try:
            yield browser
        finally:
            browser.close()
