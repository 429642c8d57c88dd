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


def test_what_is_on_the_field_is_left_there():
    marks = [text("label", 110, 110, 150, 130), text("lesson", 600, 110, 700, 130)]
    assert take_apart(marks, [], (100, 100, 500, 500)).texts == ["lesson"]
