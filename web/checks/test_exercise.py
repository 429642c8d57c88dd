"""The course: a beginner's mistakes, handing in, drafts, and a lesson's link."""

import base64
import json

import pytest

from shared.cli.main import main
from web.checks.test_saves import CATCH_DOWNLOADS
from web.checks.test_site import KEPT_OFFLINE

HEAD = "def solve(a, b):\n    (ax, ay, ar), (bx, by, br) = a, b\n"
SQUARES = HEAD + "    return (ax - bx) ** 2 + (ay - by) ** 2 {} (ar + br) ** 2\n"
RIGHT = "# 两个圆\n" + SQUARES.format("<=")
# Each source, its result, and what the page must then say.
MISTAKES = (
    ("def solve(a, b)\n    return True", "error", "circles.py, line 1: SyntaxError"),
    (HEAD + "    return true", "error", "line 3: NameError"),
    (HEAD + "    print('<b>ar</b>', ar)", "wrong", "line 3<b>ar</b> 1"),
    (HEAD + "    return input()", "error", "nobody is there to answer input()"),
    (HEAD + "    while True: pass", "error", "line 3: timed out"),
    (SQUARES.format("<"), "wrong", "They only touch"),
)


def chord(tab, held, code):
    tab.key(held, True)
    tab.press(code)
    tab.key(held, False)


def until_text(tab, selector, words):
    tab.until(f"document.querySelector({selector!r})?.textContent.includes({json.dumps(words)})")


def write(tab, source):
    tab.js("document.querySelector('.cm-content').focus()")
    chord(tab, "Control", "KeyA")
    tab.js(f"""((clipboardData) => {{
      clipboardData.setData("text/plain", {json.dumps(source)});
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", {{clipboardData}}));
    }})(new DataTransfer())""")


def run(tab, source):
    write(tab, source)
    chord(tab, "Control", "Enter")
    return tab.until("document.querySelector('.verdict').dataset.result"), tab.text(".verdict")


def test_a_beginners_mistakes_are_explained_and_keys_reach_the_picture(visit):
    tab = visit("#exercise=circles")
    assert tab.js("document.activeElement.matches('.cm-content')")
    for source, result, words in MISTAKES:
        found, said = run(tab, source)
        assert found == result and words in said, said
    assert "circles_overlap" not in tab.text("body")
    until_text(tab, ".readouts", "False wrong")
    tab.press("Escape", *["Tab"] * 4)  # past the three buttons
    chord(tab, "Shift", "ArrowRight")
    until_text(tab, ".readouts", "True correct")
    tab.press("Tab", "Enter")
    until_text(tab, "details", "circles_overlap")


@pytest.mark.short
def test_offline_a_loop_is_stopped_and_the_desktop_agrees_with_a_pass(
    visit, host, tmp_path, capsys
):
    host.script = CATCH_DOWNLOADS
    tab = visit("#exercise=circles")
    tab.until(KEPT_OFFLINE)
    host.stop()
    write(tab, "import itertools\nsum(itertools.count())")  # No time limit in Python ends this.
    for _run_then_stop in range(2):
        tab.js("document.querySelector('.buttons button').click()")
    until_text(tab, ".verdict", "Stopped.")
    result, said = run(tab, RIGHT)
    tab.js("document.querySelectorAll('.buttons button')[1].click()")
    name, data = tab.until("globalThis.downloaded")
    (tmp_path / name).write_bytes(base64.b64decode(data))
    assert main(["exercise", "circles", str(tmp_path / name)]) == 0
    assert (result, said) == ("right", capsys.readouterr().out.replace(",", "").strip())

    assert tab.open(host.url + "#exercise=circles") == "ready"
    assert "# 两个圆" in tab.text(".cm-content") and "✓" in tab.text("nav [aria-current]")
    assert not tab.text(".verdict")  # A link runs nothing, not even a draft.


def test_a_scenes_link_shows_its_text_and_its_tab_follows_the_drafts(visit):
    tab = visit("#scene=gjk")
    until_text(tab, ".lesson details[open]", "def gjk_steps(")
    tab.press("PageUp")
    until_text(tab, ".lesson details:not([open])", "def sat(")  # It answers an exercise.
    chord(tab, "Shift", "Tab")
    tab.press("Tab")
    assert tab.js("document.activeElement.hash") == "#exercise=polygons"
    assert "editor" not in tab.js(
        "performance.getEntriesByType('resource').map((e) => e.name) + ''"
    )

    tab.js("bumpcade.session.still = true")  # Drawing would only slow the other tab.
    write(visit("#exercise=polygons"), "# typed elsewhere")
    tab.until_python("""from pathlib import Path
draft = Path.home() / "exercises/polygons.py"
draft.exists() and draft.read_text() == "# typed elsewhere" """)
