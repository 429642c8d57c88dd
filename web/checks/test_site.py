"""It loads or says why not, opens links, works offline and updates whole."""

import shutil
from contextlib import suppress

import pytest

from devtools.web import build
from devtools.web.tabs import eventually
from shared.cli.main import main

KEPT_OFFLINE = "Boolean(navigator.serviceWorker.controller)"
CATCH_SHARING = "navigator.clipboard.writeText = async (text) => { globalThis.copied = text; };"


@pytest.mark.parametrize(
    ("script", "missing", "words"),
    [
        ("HTMLCanvasElement.prototype.getContext = () => null", None, "WebGL 2"),
        ("delete globalThis.WebAssembly", None, "WebAssembly"),
        ("", "files/game-", "Check the connection"),
        ("", "session.js", "Check the connection"),
    ],
    ids=["no WebGL 2", "no WebAssembly", "a pack is missing", "a script is missing"],
)
def test_a_page_that_cannot_load_says_why_and_tries_again(open_tab, host, script, missing, words):
    def has_reloaded():
        with suppress(Exception):  # A script that is running as its page goes has no answer.
            return tab.js("performance.timeOrigin") > opened + 1

    host.script, host.missing = script, missing
    tab = open_tab()
    assert tab.open(host.url) == "failed"
    assert words in tab.text("#message")
    assert tab.js("again.offsetWidth && document.querySelector('#curtain img').naturalWidth")
    if missing:
        host.missing = None
        opened = tab.js("(setTimeout(() => again.click(), 100), performance.timeOrigin)")
        eventually(has_reloaded, "the page reloads")
        assert tab.loaded() == "ready"


def test_links_open_what_they_name_and_share_makes_one(visit, host, capsys):
    def follow(link):
        listen = "addEventListener('hashchange', () => setTimeout(done), {once: true})"
        tab.js(f"new Promise((done) => ({listen}, location.hash = {link!r}))")
        tab.until("!location.hash" if link != "scene=gjk" else "location.hash")  # A lesson's stays.

    host.script = CATCH_SHARING
    tab = visit("#play=tanks&variant=survival&seed=7")
    game = "app.screens[1].run"
    assert tab.python(f"{game}.options.seed, {game}.options.extras['variant']") == [7, "survival"]
    tab.python("from shared.storage.challenge import challenge_code")
    code = tab.python(f"challenge_code({game}.mode, {game}.options)")

    follow("scene=gjk")
    tab.until_screen("SceneScreen")
    tab.press("KeyL")
    assert tab.until("globalThis.copied") == f"{host.url}#scene=gjk"

    follow(f"code={code}")
    tab.until_python(f"len(app.screens) > 1 and {game}.options.seed == 7")

    assert main(["stage", "share", str(next(build.ROOT.glob("resources/**/*.stage")))]) == 0
    follow(f"stage={capsys.readouterr().out.split()[-1]}")
    tab.until_screen("Dropped")

    for bad in ("play=<img src=x>", "play=tanks&seat=1=/app/a.py", "code=0", "stage=/etc", "what"):
        tab.python("app.screens.home()")
        follow(bad)
        tab.until_screen("Message")
        assert tab.python("[type(each).__name__ for each in app.screens]") == [
            "Launcher",
            "Message",
        ]
    assert tab.js("document.querySelectorAll('#app img').length") == 0


def test_it_is_installable_and_plays_offline_after_one_visit(visit, host):
    tab = visit()
    tab.until(KEPT_OFFLINE)
    manifest = tab.js("(await fetch(document.querySelector('[rel=manifest]').href)).json()")
    assert {icon["sizes"] for icon in manifest["icons"]} >= {"192x192", "512x512"}
    host.stop()
    assert tab.open(host.url + "#play=down100") == "ready"
    tab.until_screen("GameScreen")
    assert "Pyodide" in tab.js("(await fetch(licences.href)).text()")


def test_an_update_waits_for_the_next_visit_and_comes_whole(visit, host, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "PAGE", shutil.copytree(build.PAGE, tmp_path / "page"))
    with (build.PAGE / "dom.js").open("a") as script:
        script.write("globalThis.isNewer = true;")
    update = "(await navigator.serviceWorker.ready).update().then(() => {})"
    tab = visit()
    tab.until(KEPT_OFFLINE)

    host.folder, host.missing = build.build(tmp_path / "newer"), "session.js"  # Half uploaded.
    tab.js(update)
    tab.until("!(await navigator.serviceWorker.ready).installing")
    assert tab.open(host.url + "#play=tanks") == "ready"
    tab.until_screen("GameScreen")
    run = tab.python("top.run.id")

    host.missing = None
    tab.until(f"(await {update}, announcer.textContent.includes('new version'))")
    assert tab.python("app.screens[1].run.id") == run
    assert not tab.js("globalThis.isNewer")
    host.stop()
    assert tab.open(host.url) == "ready"
    assert tab.js("globalThis.isNewer")
