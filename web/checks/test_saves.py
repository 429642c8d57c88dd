"""Nothing is lost: two tabs, a store that fails, and the way to and from the desktop."""

import base64

import pytest

from devtools.web import kit
from shared.cli.main import main
from shared.storage.folders import Folders
from shared.storage.records import Records
from shared.storage.records_file import Record

ADD = """
from shared.storage.records_file import Record
app.profile.records.add(Record("tanks", "easy", {})).id
"""
SCORES = "[record.score for record in app.profile.records.top('tanks')]"
SAVED = "!bumpcade.session.saves.unsaved"
CATCH_DOWNLOADS = """
const blobs = new Map(), address = URL.createObjectURL;
URL.createObjectURL = (blob) => { const url = address(blob); blobs.set(url, blob); return url; };
HTMLAnchorElement.prototype.click = function () {
  const reader = new FileReader();
  reader.onload = () => { globalThis.downloaded = [this.download, reader.result.split(",")[1]]; };
  reader.readAsDataURL(blobs.get(this.href));
};
"""


def hand_over(tab, path, how):
    """As a drop, or as the picker's answer."""
    file = f"new File([{kit.as_array(path.read_bytes())}], {path.name!r})"
    send = {
        "drop": "dispatchEvent(Object.assign(new Event('drop'), {dataTransfer: data}))",
        "picker": "picker.files = data.files; picker.dispatchEvent(new Event('change'))",
    }
    tab.js(f"((data) => {{ data.items.add({file}); {send[how]}; }})(new DataTransfer())")


def choose(tab, label):
    tab.python(f"next(row for row in top.rows() if row.label == {label!r}).do()")


def test_two_tabs_never_undo_each_other(visit, site_url):
    first = visit("#play=tanks&seed=7")
    first.until_python("app.screens[1].run.ticks")
    run = first.python("app.screens[1].run.id")
    first.python(ADD.format(100))
    second = visit()
    assert second.python("app.profile.replays.suspended('tanks').id") == run
    second.python(ADD.format(200))
    if not first.js(
        "bumpcade.session.awake"
    ):  # WebKit's driver gives it the focus, which wakes it.
        first.until("message.textContent.includes('another tab') || bumpcade.session.awake")
        first.js("again.click()")
    first.until("bumpcade.session.awake")
    first.python(ADD.format(300))
    assert first.python(SCORES) == [300, 200, 100]
    assert second.open(site_url) == "ready"
    assert second.python(SCORES) == [300, 200, 100]


def test_a_hidden_tab_pauses_and_stores_its_game(visit):
    tab = visit("#play=tanks&seed=7")
    tab.until_python("getattr(top, 'run', None) and top.run.ticks")
    tab.js("void Object.defineProperty(document, 'hidden', {value: true})")
    tab.js("document.dispatchEvent(new Event('visibilitychange'))")
    tab.until(SAVED)
    ticks = tab.python("top.game.run.ticks")
    assert visit().python("app.profile.replays.suspended('tanks').ticks") == ticks


@pytest.mark.parametrize(
    ("kind", "method", "error", "words"),
    [
        ("IDBObjectStore", "put", "QuotaExceededError", "is full"),
        ("IDBFactory", "open", "SecurityError", "refuses"),
    ],
)
def test_a_store_that_fails_is_reported_and_play_goes_on(visit, host, kind, method, error, words):
    host.script = f"{kind}.prototype.{method} = () => {{ throw new DOMException('', '{error}'); }}"
    tab = visit()
    tab.python(ADD.format(100))
    tab.until_python(f"any({words!r} in text for text in app.compositor.toasts.waiting)")
    assert tab.python(SCORES) == [100]


def test_an_export_goes_to_the_desktop_and_back_and_merges(visit, host, tmp_path):
    def on_the_desktop():
        return Records(Folders.find(), pytest.fail)

    host.script = CATCH_DOWNLOADS
    tab = visit()
    tab.python(ADD.format(100))
    tab.python("top._settings()")
    choose(tab, "Export and import")
    choose(tab, "Export")
    name, data = tab.until("globalThis.downloaded")
    (tmp_path / name).write_bytes(base64.b64decode(data))
    on_the_desktop().add(Record("tanks", "easy", 200))
    assert main(["import", str(tmp_path / name)]) == 0
    assert [record.score for record in on_the_desktop().top("tanks")] == [200, 100]

    back = tmp_path / "back.bumpsave"
    assert main(["export", str(back)]) == 0
    tab.python(ADD.format(300))
    hand_over(tab, back, "picker")
    tab.until_screen("Confirm")
    choose(tab, "Import")
    tab.until(SAVED)
    assert tab.open(host.url) == "ready"
    assert tab.python(SCORES) == [300, 200, 100]


def test_a_dropped_replay_opens_in_the_viewer(visit, tmp_path):
    replay = tmp_path / "我的.bumpreplay"
    assert main(["sim", "down100", "--bot", "--ticks", "120", "--record", str(replay)]) == 0
    hand_over(tab := visit(), replay, "drop")
    tab.until_screen("ReplayViewer")
