import pytest

from devtools import art
from resources import palette, sheets


@pytest.mark.parametrize("sheet", art.sheet_names())
def test_the_built_sheet_is_what_its_sources_draw(sheet):
    drawn = art.read_pictures(sheet)
    assert sheets.names(sheet) == [f"{sheet}/{name}" for name in drawn]
    for name, image in drawn.items():
        assert sheets.picture(f"{sheet}/{name}").tobytes() == image.tobytes(), name


def test_the_palette_has_32_colours():
    assert len(set(palette.LETTERS.values()) - {palette.LETTERS["."]}) == 32
