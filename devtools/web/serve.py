"""Builds the web app if need be, serves it on 127.0.0.1, and prints its URL."""

import argparse
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from devtools.web.build import build
from shared.cli.options import whole_number

_USUAL_PORT = 8642  # A browser keeps saves by port, so it is the same each time.


class Files(SimpleHTTPRequestHandler):
    """A plain static host, which sends no special header."""

    def log_message(self, format: str, *args: object) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab was closed.
            super().handle()


@contextmanager
def serving(folder: Path, port: int = 0, handler: type[Files] = Files) -> Iterator[str]:
    """Gives the folder's URL. Port 0 is any free one."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/play-web", description=__doc__)
    parser.add_argument("--port", type=whole_number(0, 65535), default=_USUAL_PORT, metavar="N")
    port, site = parser.parse_args().port, build()
    try:
        with serving(site, port) as url, suppress(KeyboardInterrupt):
            print(url, flush=True)
            threading.Event().wait()
    except OSError as problem:
        raise SystemExit(f"bumpcade: port {port}: {problem.strerror}. Try --port.") from None


if __name__ == "__main__":
    main()
