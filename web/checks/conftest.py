"""The built site in a real browser. `scripts/check-web` runs these; `scripts/test` does not."""

import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from devtools.web.build import SITE
from devtools.web.serve import Files, serving
from devtools.web.tabs import LAPTOP, chromium_tabs
from devtools.web.webkit import webkit_tabs

SUBFOLDER = "games/bumpcade/"
# With no graphics card, pixels take most of a check's time, and few checks look at them.
NO_PIXELS = """for (const name of ["drawElements", "drawArrays", "clear"]) {
  WebGL2RenderingContext.prototype[name] = () => {};
}"""


def pytest_addoption(parser):
    parser.addoption("--webkit", action="store_true", help="use WebKit instead of Chromium")
    parser.addoption("--minutes", type=float, default=0.5, help="of random input, in all")
    parser.addoption("--short", action="store_true", help="run only the checks marked short")


def pytest_configure(config):
    config.addinivalue_line("markers", "short: part of .ci/run")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--short"):
        items[:] = [item for item in items if item.get_closest_marker("short")]


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("BUMPCADE_HOME", str(tmp_path / "desktop"))


@pytest.fixture
def host():
    """A static host with the site in a subfolder. Its port is new, so the browser's storage is too.

    A check may change the `folder` served, set a `script` to run before the page's own, give a
    pattern of paths that are `missing`, ask for real `pixels`, or `stop` it.
    """
    host = SimpleNamespace(folder=SITE, script="", missing=None, pixels=False)

    class Handler(Files):
        def end_headers(self):
            self.send_header("Cache-Control", "no-store")  # Offline, only our own cache may answer.
            super().end_headers()

        def do_GET(self):
            name = self.path.removeprefix(f"/{SUBFOLDER}")
            if name == self.path or (host.missing and re.search(host.missing, name)):
                self.send_error(404)
            elif not name:
                script = NO_PIXELS * (not host.pixels) + host.script
                page = (host.folder / "index.html").read_text("utf-8")
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(page.replace("<body", f"<script>{script}</script><body").encode())
            else:
                self.directory, self.path = str(host.folder), f"/{name}"
                super().do_GET()

    with ExitStack() as stack:
        host.url = stack.enter_context(serving(SITE, handler=Handler)) + SUBFOLDER
        host.stop = stack.close
        yield host


@pytest.fixture
def site_url(host):
    return host.url


@pytest.fixture(scope="session")
def browser(request):
    with (webkit_tabs if request.config.getoption("--webkit") else chromium_tabs)() as opener:
        yield opener


@pytest.fixture
def open_tab(browser):
    """Gives a blank tab of that size. It is closed after the check."""
    with ExitStack() as stack:

        def open_tab(size=LAPTOP):
            tab = browser(size)
            stack.callback(tab.close)
            return tab

        yield open_tab


@pytest.fixture
def visit(open_tab, site_url):
    """Gives a tab in which the app has loaded."""

    def visit(link="", size=LAPTOP):
        tab = open_tab(size)
        assert tab.open(site_url + link) == "ready"
        return tab

    return visit
