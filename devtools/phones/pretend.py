"""A phone with no browser: it speaks the page's protocol to a server on loopback."""

from __future__ import annotations

import json
import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.typing import Origin

from devtools.driver import Driver
from shared.desktop.phones.server import Server

PLAYING_BUTTONS = ("dpup", "dpdown", "dpleft", "dpright", "a")
_PATIENCE = 30.0  # seconds


def on_loopback(driver: Driver) -> None:
    """From now on, "Use phones" listens on loopback alone."""
    driver.app.routes.phones.listen = lambda port: Server(port, loopback=True)


def until(done: Callable[[], object], meanwhile: Callable[[], object] = lambda: None) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError("it never happened")
        meanwhile()
        time.sleep(0.001)


class PretendPhone:
    def __init__(self, url: str, token: str = "", **hello: str) -> None:
        self.token = token or secrets.token_hex(16)
        self.held: list[str] = []
        self.presses = Counter[str]()
        self._seat: dict[str, Any] = {}
        address = f"ws{url.removeprefix('http')}socket"
        origin = Origin(f"http://{urlsplit(url).netloc}")
        self.socket = connect(address, origin=origin, proxy=None, max_queue=None).__enter__()
        self.say(type="hello", token=self.token, **hello)

    @property
    def seat(self) -> dict[str, Any]:
        """What the computer last told it to show."""
        with suppress(TimeoutError, ConnectionClosed):
            while True:
                if (heard := json.loads(self.socket.recv(0)))["type"] == "seated":
                    self._seat = heard
        return self._seat

    def say(self, **message: object) -> None:
        self.socket.send(json.dumps(message))

    def hold(self, *buttons: str) -> None:
        self.presses.update(button for button in buttons if button not in self.held)
        self.held = list(buttons)
        self.say(type="buttons", held=self.held, presses=self.presses)
