"""Photographs every stop of the tour in the web app, at a laptop's size and a phone's two."""

import argparse
import base64
import re
from fnmatch import fnmatch
from pathlib import Path

from PIL import Image, ImageDraw

from devtools.web import kit
from devtools.web.build import SITE
from devtools.web.chromium import chromium
from devtools.web.serve import serving
from devtools.web.tabs import LAPTOP, SIDEWAYS, UPRIGHT, ChromiumTab, Size

_DESKTOP_ONLY = re.compile("room|phones")
_SHEET_WIDTH = 1950  # px
_ON_A_SHEET = {LAPTOP: (3, 4), UPRIGHT: (6, 2), SIDEWAYS: (3, 5)}
# A frame tells the page what to lay out, and the next fills the new layout with pictures.
_SETTLE = """(async (touched) => {
  const { session } = bumpcade;
  await new Promise((resized) => requestAnimationFrame(() => setTimeout(resized)));
  session.layout.touched(Boolean(touched));
  for (const _pass of [1, 2]) {
    session.layout.fit();
    session.frame(0);
  }
})"""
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


def _photograph(tab: ChromiumTab, size: Size, path: Path) -> None:
    """One tab stands for every device, since reaching a stop takes longer than its pictures."""
    phone = size != LAPTOP
    screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1 + phone, "mobile": phone}
    tab.devtools.send("Emulation.setDeviceMetricsOverride", screen)
    tab.js(f"{_SETTLE}({int(phone)})")
    taken = tab.devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
    path.write_bytes(base64.b64decode(taken["data"]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/check-web --pictures", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("stops", nargs="*", default=["*"], help="patterns of names (default: all)")
    parser.add_argument("--language", default="en")
    args = parser.parse_intermixed_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with serving(SITE) as url, chromium() as browser:
        tab = ChromiumTab(browser.new_context(no_viewport=True, service_workers="block"))
        assert tab.open(url) == "ready"
        tab.js("bumpcade.session.still = true")
        kit.lend(tab, ["examples"])
        for stop in tab.python("from devtools.web import inside; inside.stops()"):
            if _DESKTOP_ONLY.search(stop) or not any(fnmatch(stop, p) for p in args.stops):
                continue
            if why := tab.python(f"inside.visit(app, {stop!r}, {args.language!r})"):
                print(f"{stop}: not reached ({why[:150]})", flush=True)
                continue
            for size in (UPRIGHT, SIDEWAYS, LAPTOP):
                _photograph(tab, size, args.folder / f"{stop}-{size[0]}x{size[1]}.png")
                if misfits := tab.js(_MISFITS):
                    print(f"{stop} at {size}: {misfits}", flush=True)
    contact_sheets(args.folder)


if __name__ == "__main__":
    main()
