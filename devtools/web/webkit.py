"""Safari's engine, as WebKitGTK, driven through Debian's `webkit2gtk-driver`."""

import json
import os
import socket
import subprocess
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from devtools.web.tabs import PATIENCE, Opener, Size, Tab, eventually
from devtools.xvfb import use_private_display

Send = Callable[..., Any]
_KEYS = {
    **{"Enter": "\ue006", "Escape": "\ue00c", "Space": " "},
    **{"Tab": "\ue004", "Shift": "\ue008", "Control": "\ue009", "PageUp": "\ue00e"},
    "F3": "\ue033",
    **{"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"},
}
# This driver cannot make touches, so the page is sent the events that one would cause.
_TOUCH = """((at) => {
  if (at) globalThis.finger = {at, on: document.elementFromPoint(...at)};
  const [clientX, clientY] = finger.at;
  const facts = {bubbles: true, pointerType: "touch", isPrimary: true, clientX, clientY};
  finger.on.dispatchEvent(new PointerEvent(at ? "pointerdown" : "pointerup", facts));
  if (!at) finger.on.click();
})"""


class WebKitTab(Tab):
    def __init__(self, send: Send) -> None:
        self._session = send
        self._handle = send("window/new", type="window")["handle"]

    def _send(self, command: str, method: str = "POST", **fields: object) -> Any:
        if self._session("window", "GET", missing_ok=True) != self._handle:
            self._session("window", handle=self._handle)
        return self._session(command, method, **fields)

    def go(self, url: str) -> None:
        self._send("url", url=url)

    def js(self, expression: str) -> Any:
        script = f"return (async () => ({expression}))().then((v) => JSON.stringify([v ?? null]))"
        return json.loads(self._send("execute/sync", script=script, args=[]))[0]

    def key(self, code: str, down: bool) -> None:
        value = _KEYS.get(code) or code[-1].lower()
        action = {"type": "keyDown" if down else "keyUp", "value": value}
        self._send("actions", actions=[{"type": "key", "id": "keys", "actions": [action]}])

    def touch(self, at: tuple[float, float] | None) -> None:
        self.js(f"{_TOUCH}({json.dumps(at)})")

    def resize(self, size: Size) -> None:
        """The browser's own bars take some of the window, and it has a least width."""
        self._send("window/rect", width=size[0], height=size[1] + 38)

    def close(self) -> None:
        self._session("window", handle=self._send("window", "DELETE")[0])


@contextmanager
def webkit_tabs() -> Iterator[Opener]:
    use_private_display()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    base = f"http://127.0.0.1:{port}/session"

    def send(command: str, method: str = "POST", missing_ok: bool = False, **fields: object) -> Any:
        body = json.dumps(fields).encode() if method == "POST" else None
        request = urllib.request.Request(f"{base}/{command}".rstrip("/"), body, method=method)
        try:
            with direct.open(request) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as refusal:
            assert missing_ok, refusal.read().decode()

    def start() -> Any:
        with suppress(urllib.error.URLError):
            timeouts = {"script": 10_000 * PATIENCE, "pageLoad": 1000 * PATIENCE}
            return send("", capabilities={"alwaysMatch": {"timeouts": timeouts}})

    def open_tab(size: Size) -> Tab:
        tab = WebKitTab(send)
        tab.resize(size)
        return tab

    environment = os.environ | {"NO_AT_BRIDGE": "1", "LANGUAGE": "en"}
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as driver:
        try:
            base += "/" + eventually(start, "WebKitWebDriver starts")["sessionId"]
            yield open_tab
        finally:
            with suppress(OSError, AssertionError):
                send("", "DELETE")
            driver.terminate()
