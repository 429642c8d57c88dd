"""The pixel font's glyphs."""

import string

from resources import palette, sheets

GLYPHS = {chr(int(name[-4:], 16)): sheets.picture(name) for name in sheets.names("font")}


def test_it_has_ascii_arrows_and_accents():
    wanted = string.ascii_letters + string.digits + string.punctuation + " ←↑→↓◀▶×…★♥éñüÇ"
    assert set(wanted) <= set(GLYPHS)


def test_glyphs_share_one_height_and_colour():
    for letter, glyph in GLYPHS.items():
        assert glyph.height == 11, letter
        assert {colour for _count, colour in glyph.getcolors()} <= {palette.WHITE, (0, 0, 0, 0)}


def test_no_two_letters_or_digits_look_the_same():
    letters = string.ascii_letters + string.digits
    assert len({GLYPHS[letter].tobytes() for letter in letters}) == len(letters)


def test_capitals_and_digits_line_up():
    tall = string.ascii_uppercase + string.digits
    assert {GLYPHS[letter].getbbox()[1::2] for letter in tall} == {(2, 9)}
    assert len({GLYPHS[digit].width for digit in string.digits}) == 1
