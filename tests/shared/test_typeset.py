from hypothesis import given
from hypothesis import strategies as st

from shared.draw import typeset
from shared.ui.clock import TickClock
from shared.world import TICK

TEXT = st.text("abc WM.,()坦克大战，。（）“”", max_size=80)


@given(TEXT, st.integers(40, 400))
def test_wrapping_loses_no_letter_and_keeps_within_the_limit(text, limit):
    lines = typeset.wrap(text, limit)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(typeset.width(line) <= limit for line in lines)


@given(TEXT, st.integers(40, 400))
def test_shortened_text_fits(text, limit):
    assert typeset.width(typeset.shorten(text, limit)) <= limit


def test_latin_breaks_between_words():
    assert typeset.wrap("one two three", typeset.width("one two th")) == ("one two", "three")


def test_chinese_never_starts_a_line_with_closing_punctuation():
    assert typeset.wrap("坦克大战。好", typeset.width("坦克大战")) == ("坦克大", "战。好")


def test_a_letter_that_no_font_has_shows_as_a_question_mark():
    assert typeset.glyph("\x1b", 2) is typeset.glyph("?", 2)


def test_the_clock_gives_sixty_ticks_a_second_at_any_frame_rate():
    for rate in (30, 59, 60, 144):
        clock = TickClock()
        assert sum(clock.ticks(1 / rate) for _ in range(rate * 10)) == 600


def test_the_clock_drops_a_backlog():
    clock = TickClock()
    assert clock.ticks(10) == 5
    assert clock.ticks(TICK) == 1
