"""A screen, taken apart for a phone."""

from resources import palette
from shared.draw.batch import Mark
from web.browser.sheet import take_apart


def text(words, *box):
    return Mark("text", box, palette.WHITE, words, 2)


def outline(part):
    return part.text or [part.kind, *map(outline, part.parts)]


def test_parts_are_grouped_by_what_holds_them_and_come_in_reading_order():
    marks = [
        text("right", 420, 110, 480, 130),
        Mark("frame", (400, 100, 600, 140), palette.GOLD),
        text("left", 20, 110, 80, 130),
        text("title", 0, 600, 600, 640),
    ]
    sheet = take_apart(marks, [(0, 100, 200, 140), (400, 100, 600, 140)], None)
    assert outline(sheet) == ["column", "title", ["row", ["button", "left"], ["button", "right"]]]
    assert [part.texts for part in sheet.walk() if part.focused] == [["right"]]


def test_rows_of_like_buttons_are_one_grid_and_tabs_wrap_as_one():
    tabs = [(400 + 108 * n, 600, 500 + 108 * n, 640) for n in range(2)]
    cells = [
        (120 * (n % 3), 300 - 120 * (n // 3), 120 * (n % 3) + 90, 390 - 120 * (n // 3))
        for n in range(4)
    ]
    marks = [text(str(n), *box) for n, box in enumerate([(0, 600, 200, 640), *tabs, *cells])]
    _column, heading, grid = outline(take_apart(marks, [*tabs, *cells], None))
    assert heading == ["row", "0", ["row", ["button", "1"], ["button", "2"]]]
    assert grid == ["grid", *(["button", number] for number in "3456")]


def test_a_timeline_over_the_field_is_kept():
    timeline = Mark("meter", (110, 100, 490, 120), palette.GOLD, size=0.5)
    assert outline(take_apart([timeline], [], (100, 100, 500, 500))) == ["column", ["meter"]]


def test_what_is_on_the_field_is_left_there():
    marks = [text("label", 110, 110, 150, 130), text("lesson", 600, 110, 700, 130)]
    assert take_apart(marks, [], (100, 100, 500, 500)).texts == ["lesson"]
