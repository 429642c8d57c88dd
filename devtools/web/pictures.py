"""Photographs every stop of the tour in the web app, at a laptop's size and a phone's two."""

import argparse
import re
from fnmatch import fnmatch
from pathlib import Path

from PIL import Image, ImageDraw

from devtools.web import kit
from devtools.web.build import SITE
from devtools.web.serve import serving
from devtools.web.tabs import LAPTOP, SIDEWAYS, UPRIGHT, chromium_tabs

_DESKTOP_ONLY = re.compile("room|phones")
_SHEET_WIDTH = 1950  # px
_ON_A_SHEET = {LAPTOP: (4, 5), UPRIGHT: (7, 2), SIDEWAYS: (3, 5)}
# Whatever a finger should press, and that is too small for one or sticks out of the screen.
_MISFITS = """[...document.querySelectorAll('#sheet *, #tools *')].filter((each) => {
  const box = each.getBoundingClientRect();
  const small = each.matches('.button, button') && Math.min(box.width, box.height) < 44;
  return box.width && (small || box.left < 0 || box.right > innerWidth + 1);
}).map((each) => each.textContent.slice(0, 30))"""


def contact_sheets(folder: Path) -> None:
    """Puts the pictures of each size side by side, to be reviewed many at a time."""
    for (width, height), (across, down) in _ON_A_SHEET.items():
        files = sorted(folder.glob(f"*-{width}x{height}.png"))
        scale = min(1, _SHEET_WIDTH / across / width)
        w, h = int(width * scale), int(height * scale)
        for first in range(0, len(files), across * down):
            sheet = Image.new("RGB", (across * (w + 6), down * (h + 16)), "white")
            for place, file in enumerate(files[first : first + across * down]):
                x, y = place % across * (w + 6), place // across * (h + 16)
                ImageDraw.Draw(sheet).text((x, y + 2), file.stem, "black")
                sheet.paste(Image.open(file).resize((w, h), Image.Resampling.BOX), (x, y + 16))
            sheet.save(
                folder / f"sheet-{width}-{first // (across * down):02}.png", compress_level=1
            )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/check-web --pictures", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("stops", nargs="*", default=["*"], help="patterns of names (default: all)")
    parser.add_argument("--language", default="en")
    parser.add_argument("--only", choices=("laptop", "phone"))
    args = parser.parse_intermixed_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    devices = {"laptop": [LAPTOP], "phone": [UPRIGHT, SIDEWAYS]}
    with serving(SITE) as url, chromium_tabs() as open_tab:
        for sizes in [devices[args.only]] if args.only else devices.values():
            tab = open_tab(sizes[0])
            assert tab.open(url) == "ready"
            kit.lend(tab, ["examples"])
            tab.js("bumpcade.session.still = true")
            for stop in tab.python("from devtools.web import inside; inside.stops()"):
                if _DESKTOP_ONLY.search(stop) or not any(fnmatch(stop, p) for p in args.stops):
                    continue
                if why := tab.python(f"inside.visit(app, {stop!r}, {args.language!r})"):
                    print(f"{stop}: not reached ({why[:150]})", flush=True)
                    continue
                for size in sizes if tab.js("innerWidth") == sizes[0][0] else sizes[::-1]:
                    tab.resize(size)
                    for _pass in range(2):  # A new layout asks for another frame.
                        tab.frames(1)
                        tab.js("(bumpcade.session.layout.fit(), bumpcade.session.frame(0))")
                    tab.screenshot(args.folder / f"{stop}-{size[0]}x{size[1]}.png")
                    if misfits := tab.js(_MISFITS):
                        print(f"{stop} at {size}: {misfits}", flush=True)
            tab.close()
    contact_sheets(args.folder)


if __name__ == "__main__":
    main()
