"""Draws the stages' contact sheets, the editor's picture for the docs, and the Tiled tileset."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from devtools.driver import Driver
from devtools.tour.steps import ui_of
from resources import ROOT, palette
from resources.sheets import picture
from shared.draw import typeset
from tanks.rules.tuning import CELL
from tanks.stages.campaign import CAMPAIGN_FOLDER
from tanks.stages.cli import TILED_KIT
from tanks.stages.stage import (
    BLANK_ROWS,
    BRICK,
    EMPTY,
    ICE,
    SIZE,
    STEEL,
    TREES,
    WATER,
    WHOLE,
    Stage,
    paint,
)
from tanks.variants import VARIANTS
from tanks.view.painter import stage_picture
from tanks.view.variant_view import view_of

IMAGES = ROOT.parent / "docs" / "images"
PICTURE_SIZE = SIZE * CELL
GAP, CAPTION = 12, 24  # px
TEXT_SIZE = 2


def _write(sheet: Image.Image, text: str, left: int, top: int) -> None:
    for letter in text:
        glyph = typeset.glyph(letter, TEXT_SIZE)
        size = glyph.image.width * glyph.scale, glyph.image.height * glyph.scale
        sheet.alpha_composite(glyph.image.resize(size, Image.Resampling.NEAREST), (left, top))
        left += glyph.advance


def contact_sheet(variants: Sequence[str], columns: int) -> Image.Image:
    """Draws every shipped stage in a grid, in which each variant begins a new row."""
    rows = [
        [(name, number) for number in range(first, VARIANTS[name].stages + 1)][:columns]
        for name in variants
        for first in range(1, VARIANTS[name].stages + 1, columns)
    ]
    across, down = PICTURE_SIZE + GAP, PICTURE_SIZE + CAPTION + GAP
    sheet = Image.new("RGBA", (columns * across + GAP, len(rows) * down + GAP), palette.INK)
    for row, stages in enumerate(rows):
        for column, (name, number) in enumerate(stages):
            stage, left, top = VARIANTS[name].stage(number), GAP + column * across, GAP + row * down
            _write(sheet, f"{number} {stage.name}", left, top)
            sheet.alpha_composite(
                stage_picture(stage, view_of(VARIANTS[name]).soil(number)), (left, top + CAPTION)
            )
    return sheet


def tileset_picture() -> Image.Image:
    """The tiles of `bumpcade.tsx`: whole terrain over half bricks, with the base on the right."""
    sheet = Image.new("RGBA", (8 * CELL, 2 * CELL))
    whole = [(terrain, WHOLE) for terrain in (BRICK, STEEL, WATER, TREES, ICE, EMPTY)]
    halves = [(BRICK, mask) for mask in (0b0011, 0b1100, 0b0101, 0b1010, 0, 0)]
    for row, tiles in enumerate((whole, halves)):
        for column, (terrain, mask) in enumerate(tiles):
            alone = Stage(rows=paint(BLANK_ROWS, {(0, 0): terrain}), chips=(((0, 0), mask),))
            sheet.paste(stage_picture(alone).crop((0, 0, CELL, CELL)), (column * CELL, row * CELL))
    sheet.paste(picture("tanks/base_0"), (6 * CELL, 0))
    return sheet


def editor_picture() -> Image.Image:
    """Stage 16, half way through a mirrored rectangle of water."""
    with TemporaryDirectory() as home:
        driver = Driver.fresh(Path(home))
        # Only now is there a display for arcade to find.
        from tanks.editor.screen import open_editor

        open_editor(ui_of(driver, "tanks"), CAMPAIGN_FOLDER / "16.stage")
        driver.tap("_3", "m", "r", *["left"] * 6, "enter", "right", "down")
        shot = driver.shot()
        driver.app.unload()
    return shot


def main() -> None:
    sheets = {"stages": (["campaign"], 7), "frontier-and-arenas": (["frontier", "versus"], 5)}
    for name, (variants, columns) in sheets.items():
        sheet = contact_sheet(variants, columns).convert("RGB").quantize()
        sheet.save(IMAGES / f"{name}.png", optimize=True)
    editor_picture().quantize().save(IMAGES / "editor.png", optimize=True)
    tileset_picture().save(TILED_KIT / "bumpcade.png", optimize=True)
