"""Draws every campaign stage on one contact sheet."""

from argparse import ArgumentParser
from pathlib import Path

from PIL import Image

from resources import ROOT, palette
from shared.ui import typeset
from tanks.stages import CAMPAIGN_LENGTH, campaign_stage
from tanks.view.painter import stage_picture

COLUMNS = 7
GAP, CAPTION = 12, 24  # px
TEXT_SIZE = 2


def _write(sheet: Image.Image, text: str, left: int, top: int) -> None:
    for letter in text:
        glyph = typeset.glyph(letter, TEXT_SIZE)
        size = glyph.image.width * glyph.scale, glyph.image.height * glyph.scale
        sheet.alpha_composite(glyph.image.resize(size, Image.Resampling.NEAREST), (left, top))
        left += glyph.advance


def contact_sheet() -> Image.Image:
    stages = [campaign_stage(number) for number in range(1, CAMPAIGN_LENGTH + 1)]
    side = stage_picture(stages[0]).width
    across, down, rows = side + GAP, side + CAPTION + GAP, -(-len(stages) // COLUMNS)
    sheet = Image.new("RGBA", (COLUMNS * across + GAP, rows * down + GAP), palette.INK)
    for index, stage in enumerate(stages):
        left, top = GAP + index % COLUMNS * across, GAP + index // COLUMNS * down
        _write(sheet, f"{index + 1} {stage.name}", left, top)
        sheet.alpha_composite(stage_picture(stage), (left, top + CAPTION))
    return sheet


def main() -> None:
    parser = ArgumentParser(prog="scripts/stage-sheet", description=__doc__)
    default = ROOT.parent / "docs" / "images" / "stages.png"
    parser.add_argument("picture", nargs="?", type=Path, default=default)
    contact_sheet().convert("RGB").quantize().save(parser.parse_args().picture, optimize=True)


if __name__ == "__main__":
    main()
