"""Builds one sprite sheet from each folder of pixel grids in `resources/art/`.

    # a comment
    == coin                     a picture: rows of palette letters follow, `.` is clear
    .yy.
    yYoy
    == coin_red = coin yY>Rp    a copy, changed by each step in turn

Steps: `flip_x`, `flip_y`, `turn` (a quarter, clockwise), `abc>xyz` (swap colours), `shift:X,Y`
(right and down), `roll:X,Y` (the same, wrapping round), `tile:X,Y` (repeat), and `+name` (lay
another picture on top). A name that starts with `_` is a part, and stays out of the sheet.
"""

import json
from pathlib import Path

from PIL import Image, ImageDraw

from resources import ROOT, palette
from resources.sheets import SHEETS

ART = ROOT / "art"
SHEET_WIDTH = 512
Grid = list[str]


def _moved(grid: Grid, right: int, down: int, *, wrap: bool) -> Grid:
    width, height = len(grid[0]), len(grid)

    def letter(x: int, y: int) -> str:
        inside = 0 <= x < width and 0 <= y < height
        return grid[y % height][x % width] if wrap or inside else "."

    return ["".join(letter(x - right, y - down) for x in range(width)) for y in range(height)]


def _changed(grid: Grid, step: str, known: dict[str, Grid]) -> Grid:
    match step.replace(",", ":").split(":"):
        case ["flip_x"]:
            return [row[::-1] for row in grid]
        case ["flip_y"]:
            return grid[::-1]
        case ["turn"]:
            return ["".join(column) for column in zip(*grid[::-1], strict=True)]
        case ["shift" | "roll" as how, right, down]:
            return _moved(grid, int(right), int(down), wrap=how == "roll")
        case ["tile", across, down]:
            return [row * int(across) for row in grid] * int(down)
        case [layer] if layer.startswith("+"):
            return [
                "".join(old if new == "." else new for old, new in zip(*rows, strict=True))
                for rows in zip(grid, known[layer[1:]], strict=True)
            ]
        case [swap] if ">" in swap:
            before, after = swap.split(">")
            return [row.translate(str.maketrans(before, after)) for row in grid]
    raise ValueError(f"unknown step {step!r}")


def _read_line(line: str, grids: dict[str, Grid]) -> None:
    match line.split():
        case ["==", name, *_] if name in grids:
            raise ValueError(f"{name} is drawn twice")
        case ["==", name]:
            grids[name] = []
        case ["==", name, "=", source, *steps]:
            grid = grids[source]
            for step in steps:
                grid = _changed(grid, step, grids)
            grids[name] = grid
        case [row] if set(row) <= set(palette.LETTERS):
            grid = next(reversed(grids.values()))
            if grid and len(row) != len(grid[0]):
                raise ValueError(f"this row is {len(row)} wide, the first is {len(grid[0])}")
            grid.append(row)
        case _:
            raise ValueError("expected `== name` or a row of palette letters")


def _image(grid: Grid) -> Image.Image:
    pixels = bytes(part for row in grid for letter in row for part in palette.LETTERS[letter])
    return Image.frombytes("RGBA", (len(grid[0]), len(grid)), pixels)


def read_pictures(sheet: str) -> dict[str, Image.Image]:
    grids: dict[str, Grid] = {}
    for file in sorted((ART / sheet).glob("*.txt")):
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
            if line.strip() and not line.startswith("#"):
                try:
                    _read_line(line, grids)
                except (ValueError, KeyError) as problem:
                    raise SystemExit(f"{file}:{number}: {problem!r}") from None
    return {name: _image(grid) for name, grid in grids.items() if not name.startswith("_")}


def _shelve(
    pictures: dict[str, Image.Image], width: int, gap: int
) -> tuple[Image.Image, dict[str, list[int]]]:
    places = {}
    x = y = tallest = 0
    for name, image in pictures.items():
        if x + image.width > width:
            x, y, tallest = 0, y + tallest + gap, 0
        places[name] = [x, y, *image.size]
        x, tallest = x + image.width + gap, max(tallest, image.height)
    sheet = Image.new("RGBA", (width, y + tallest))
    for name, image in pictures.items():
        sheet.paste(image, (places[name][0], places[name][1]))
    return sheet, places


def sheet_names() -> list[str]:
    return sorted(folder.name for folder in ART.iterdir() if folder.is_dir())


def build(sheet: str) -> None:
    image, places = _shelve(read_pictures(sheet), SHEET_WIDTH, gap=1)
    SHEETS.mkdir(exist_ok=True)
    image.save(SHEETS / f"{sheet}.png", optimize=True)
    (SHEETS / f"{sheet}.json").write_text(json.dumps(places) + "\n", "utf-8")


def enlarge(sheet: str, prefix: str, file: Path, zoom: int) -> None:
    """Draws the pictures whose names start with `prefix`, large and labelled, for review."""
    cards = {}
    for name, image in read_pictures(sheet).items():
        if name.startswith(prefix):
            large = image.resize(
                (image.width * zoom, image.height * zoom), Image.Resampling.NEAREST
            )
            card = Image.new("RGBA", (max(large.width, 6 * len(name)), large.height + 14))
            card.paste(large, (0, 14))
            ImageDraw.Draw(card).text((0, 0), name, fill=palette.WHITE)
            cards[name] = card
    page, _ = _shelve(cards, 1600, gap=8)
    Image.alpha_composite(Image.new("RGBA", page.size, palette.DUSK), page).save(file)
