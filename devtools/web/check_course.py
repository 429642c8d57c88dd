"""Takes an exercise in a real browser, with a beginner's mistakes, and follows a lesson's link."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, expect

PATIENCE = 120_000  # ms
HEAD = "def solve(a, b):\n    (ax, ay, ar), (bx, by, br) = a, b\n"
SQUARES = HEAD + "    return (ax - bx) ** 2 + (ay - by) ** 2 {} (ar + br) ** 2\n"
# Each source, its result, and what the page must then say.
MISTAKES = (
    ("def solve(a, b)\n    return True", "error", "circles.py, line 1: SyntaxError"),
    (HEAD + "    return true", "error", "line 3: NameError"),
    (HEAD + "    print('<b>ar</b>', ar)", "wrong", "line 3<b>ar</b> 1"),
    (HEAD + "    return input()", "error", "nobody is there to answer input()"),
    (HEAD + "    while True: pass", "error", "line 3: timed out"),
    (SQUARES.format("<"), "wrong", "They only touch"),
)


def visit(page: Page, link: str) -> None:
    page.goto("about:blank")
    page.goto(link)
    page.wait_for_selector("body:not([data-state=loading])", state="attached")
    expect(page.locator("body")).to_have_attribute("data-state", "ready")


def write(page: Page, source: str) -> None:
    page.locator(".cm-content").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(source)


def run(page: Page, source: str, result: str, words: str) -> None:
    write(page, source)
    page.keyboard.press("Control+Enter")
    verdict = page.locator(".verdict[data-result]")
    expect(verdict).to_contain_text(words, timeout=PATIENCE)
    expect(verdict).to_have_attribute("data-result", result)


def check(browser: Browser, url: str) -> None:
    with browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        errors: list[object] = []
        page.on("pageerror", lambda error: errors.append(error))
        _follow_a_lesson(page, url)
        _make_mistakes(page, url)
        _pass_and_hand_in(page, url)
        assert not errors, errors


def _follow_a_lesson(page: Page, url: str) -> None:
    visit(page, f"{url}#scene=gjk")
    lesson = page.locator(".lesson")
    expect(lesson.get_by_text("def gjk_steps(")).to_be_visible(timeout=PATIENCE)
    page.keyboard.press("PageUp")
    expect(lesson.get_by_text("def sat(")).to_be_attached(timeout=PATIENCE)
    expect(lesson.get_by_text("def sat(")).to_be_hidden()  # It answers an exercise.
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(lesson.get_by_role("link", name="polygons")).to_be_focused()
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert not any("editor" in name for name in fetched), "a scene loaded the editor"


def _make_mistakes(page: Page, url: str) -> None:
    visit(page, f"{url}#exercise=circles")
    expect(page.locator(".cm-content")).to_be_focused()
    for mistake in MISTAKES:
        run(page, *mistake)
    assert "circles_overlap" not in page.content(), "the solution is in the page unasked"
    expect(page.locator(".readouts")).to_contain_text("False wrong")
    page.keyboard.press("Escape")
    for _stop in ("Run", "Download", "Start again", "the picture"):
        page.keyboard.press("Tab")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator(".readouts")).to_contain_text("True correct", timeout=PATIENCE)

    write(page, "import itertools\nsum(itertools.count())")  # No time limit in Python ends this.
    page.get_by_role("button", name="Run").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".verdict")).to_have_text("Stopped.")


def _pass_and_hand_in(page: Page, url: str) -> None:
    right = "# 两个圆\n" + SQUARES.format("<=")
    run(page, right, "right", "Right on all")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    with TemporaryDirectory() as folder:
        download.value.save_as(file := Path(folder, download.value.suggested_filename))
        command = [
            str(Path(sys.executable).with_name("bumpcade")),
            "exercise",
            "circles",
            str(file),
        ]
        on_the_desktop = subprocess.check_output(command, text=True)
    expect(page.locator(".verdict")).to_have_text(on_the_desktop.replace(",", "").strip())

    visit(page, f"{url}#exercise=circles")
    expect(page.locator(".cm-content")).to_contain_text("# 两个圆")
    expect(page.locator("nav [aria-current]")).to_contain_text("✓")
    expect(page.locator(".verdict")).to_be_empty()  # A link runs nothing, not even a draft.
