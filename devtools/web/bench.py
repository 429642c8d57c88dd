"""The web app's download, start and frames, in Chromium. Times are its main thread's CPU time."""

import gzip
import json
import statistics
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from devtools import calibration
from devtools.busy_games import BUSY_GAMES
from devtools.web import kit
from devtools.web.build import SITE
from devtools.web.chromium import chromium
from devtools.web.serve import Files, serving
from devtools.web.tabs import LAPTOP, UPRIGHT, ChromiumTab

_FRAMES, _WARM_UP = 720, 120
_SLOWED, _SLOWED_SECONDS = 4, 5
_ROUNDS = 3

# A trace gives each stamp the thread's CPU time, which a page cannot read for itself. WebGL's
# draws are left out, since they are not Python's, and in software they would starve it.
_PLAY = """async ([frames, warmUp]) => {
  const { app, graphics } = bumpcade.session;
  const probe = bumpcade.python.runPython("from devtools.web import inside; inside.probe");
  graphics.play = graphics.present = () => {};
  for (let frame = -warmUp; frame < frames; frame++) {
    if (frame % 300 === 0) app.on_mouse_motion(0, 0, 0, 0); // Left alone, the launcher rests.
    if (frame >= 0) console.timeStamp("begin");
    app.step(1 / 60);
    if (frame >= 0) console.timeStamp("end");
    probe();
    if (frame >= 0) console.timeStamp("probed");
    if (frame % 10 === 0) await new Promise(setTimeout);
  }
  delete graphics.play;
  delete graphics.present;
}"""
# Ticks come several to a frame, so they are counted between two frames, by the frames' own clock.
_TICKS_A_SECOND = """async (seconds) => {
  const ticks = () => bumpcade.python.runPython("app.screens[1].run.ticks");
  const look = () => new Promise((tell) => requestAnimationFrame((now) => tell([ticks(), now])));
  const wait = (seconds) => new Promise((wake) => setTimeout(wake, 1000 * seconds));
  bumpcade.session.still = false;
  await wait(1);
  const [first, began] = await look();
  await wait(seconds);
  const [last, ended] = await look();
  bumpcade.session.still = true;
  return (1000 * (last - first)) / (ended - began);
}"""


class _Noted(Files):
    """The server sees what the page's workers fetch, which the page itself does not."""

    asked: ClassVar[list[tuple[str, float]]] = []

    def do_GET(self) -> None:
        self.asked.append((self.path, time.time()))
        super().do_GET()


def _stamps(tab: ChromiumTab, work: Callable[[], object]) -> list[tuple[str, float]]:
    """Each `console.timeStamp` that the page makes meanwhile, with its thread's CPU time in ms."""
    browser = tab.page.context.browser
    assert browser
    browser.start_tracing(page=tab.page, categories=["devtools.timeline"])
    work()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    stamps = sorted((e for e in events if e["name"] == "TimeStamp"), key=lambda e: e["ts"])
    return [(stamp["args"]["data"]["message"], stamp["tts"] / 1000) for stamp in stamps]


def _start(tab: ChromiumTab, site: Path, url: str) -> dict[str, float]:
    cpu_ms = dict(_stamps(tab, lambda: tab.open(url)))["first frame"]
    shown = tab.js(
        "performance.timeOrigin + performance.getEntriesByName('first frame')[0].startTime"
    )
    paths = {path.rstrip("/") or "/index.html" for path, at in _Noted.asked if 1000 * at < shown}
    size = sum(len(gzip.compress((site / path[1:]).read_bytes(), 6)) for path in paths)
    return {"download_mb": size / 1e6, "start_cpu_s": cpu_ms / 1000}


class _Played(NamedTuple):
    """One round of one game. Times are in ms."""

    frames: list[float]
    probes: list[float]
    """The same small loop, run after each frame. It shows how fast the machine was just then."""
    calibration: float
    slowed_ticks: float

    def figures(self, quick_probe: float) -> dict[str, float]:
        """`steady` figures scale each frame to the machine at its usual best, `quick_probe`."""
        nearby = (self.probes[max(0, n - 2) : n + 2] for n in range(len(self.frames)))
        slowness = [max(1, statistics.median(near) / quick_probe) for near in nearby]
        steady = [ms / slow for ms, slow in zip(self.frames, slowness, strict=True)]
        return {
            "median": statistics.median(self.frames),
            "p99": _p99(self.frames),
            "steady_median": statistics.median(steady),
            "steady_p99": _p99(steady),
            "slowness": statistics.fmean(slowness),
            "calibration_ms": self.calibration,
            "slowed_ticks": self.slowed_ticks,
        }


def _p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[-1]


def _play(tab: ChromiumTab, game: str, variant: str) -> _Played:
    tab.python(f"from devtools.web import inside; inside.keep_busy(app, {game!r}, {variant!r})")
    before = calibration.sample()
    stamps = [
        ms for _name, ms in _stamps(tab, lambda: tab.page.evaluate(_PLAY, [_FRAMES, _WARM_UP]))
    ]
    gaps = [later - earlier for earlier, later in pairwise(stamps)]
    speed = (before + calibration.sample()) / 2
    return _Played(gaps[::3], gaps[1::3], speed, _slowed_ticks(tab) if variant else 0)


def _slowed_ticks(tab: ChromiumTab) -> float:
    """Of the game on screen, in a phone's layout, with every frame drawn. It is wall time."""
    tab.resize(UPRIGHT)
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWED})
    ticks: float = tab.page.evaluate(_TICKS_A_SECOND, _SLOWED_SECONDS)
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    tab.resize(LAPTOP)
    return ticks


def _middle(rounds: list[dict[str, float]]) -> dict[str, float]:
    """As in the desktop's bench: one burst from a neighbour on the machine spoils a round."""
    return {figure: statistics.median(each[figure] for each in rounds) for figure in rounds[0]}


def measure() -> dict[str, Any]:
    site = SITE
    with serving(site, handler=_Noted) as url, chromium() as browser:
        tab = ChromiumTab(browser.new_context(service_workers="block"))
        figures: dict[str, Any] = _start(tab, site, url)
        tab.js("bumpcade.session.still = true")
        kit.lend(tab)
        games = {game: list(variants) for game, variants in BUSY_GAMES.items()} | {"launcher": [""]}
        names = [(game, variant) for game, variants in games.items() for variant in variants]
        played = [{name: _play(tab, *name) for name in names} for _round in range(_ROUNDS)]
    probes = [ms for each in played for game in each.values() for ms in game.probes]
    quick = statistics.quantiles(probes, n=20)[0]
    frames = {
        game: {v: _middle([each[game, v].figures(quick) for each in played]) for v in variants}
        for game, variants in games.items()
    }
    slowed = {game: min(v["slowed_ticks"] for v in frames[game].values()) for game in BUSY_GAMES}
    for figure in ("median", "p99", "steady_median", "steady_p99"):
        worst = {name: max(v[figure] for v in each.values()) for name, each in frames.items()}
        figures[f"frame_ms_{figure}"] = worst
    return figures | {"wall_slowed_ticks_per_s": slowed, "frames_by_variant": frames}


def table(f: dict[str, Any]) -> list[tuple[str, float, str]]:
    scale = max(1, f["calibration_ms"] / calibration.TARGET)
    return [
        ("Calibration, ms", f["calibration_ms"], f"time targets are scaled by {scale:.2f}"),
        ("Download, MB", f["download_mb"], "target 9"),
        ("CPU to the first frame, s", f["start_cpu_s"], f"target {2.5 * scale:.3g}"),
        *(
            (f"Frame {figure}, {name}, ms", ms, f"target {target:.3g}")
            for figure, target in (
                ("median", 2 * scale),
                ("p99", 4 * scale),
                ("steady_median", 2),  # These are scaled already.
                ("steady_p99", 4),
            )
            for name, ms in f[f"frame_ms_{figure}"].items()
        ),
        *(
            (
                f"Ticks a second, slowed, {name}",
                ticks,
                f"target 60, on a CPU {_SLOWED} times slower",
            )
            for name, ticks in f["wall_slowed_ticks_per_s"].items()
        ),
    ]
