"""Runs the benchmarks, each beside its baseline. Times are CPU time."""

import argparse
import json
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path
from time import process_time
from typing import Any

from devtools import bench_down100, bench_startup, bench_tanks
from devtools.xvfb import use_private_display

_TARGET_CALIBRATION = 3.5  # ms, on the machine for which the tick targets were set
_TANK_TARGETS = {"4": 0.05, "40": 0.35, "200": 2.4}  # ms
_DOWN100_TARGET = 0.05  # ms
_GAMES = ("down100", "tanks")


def _calibration_ms() -> float:
    work = "sum(i * i for i in range(100_000))"
    return 1000 * min(timeit.repeat(work, timer=process_time, number=1, repeat=50))


def _in_the_window(every_screen: bool) -> dict[str, Any]:
    from devtools import bench_frames
    from devtools.driver import Driver
    from devtools.tour import STOPS

    stops = [s for s in STOPS if every_screen or s == "launcher" or s.startswith("scene-")]
    stops.remove("scene-pile")
    with tempfile.TemporaryDirectory() as homes:
        screens = {s: bench_frames.stop_p99(Driver.fresh(Path(homes, s)), s) for s in stops}
        games = {g: bench_frames.busy_play_p99(Driver.fresh(Path(homes, g)), g) for g in _GAMES}
        from devtools.bench_pile import pile_tick_ms
        from devtools.bench_sync import sync_ms

        driver = Driver.fresh(Path(homes, "sync"))
        (ours, arcades), pile = sync_ms(), pile_tick_ms()
        driver.app.unload()
    scenes = max(ms for stop, ms in screens.items() if stop.startswith("scene-"))
    return {
        "pile_tick_ms": pile,
        "sync_ms": ours,
        "resync_sprites_ms": arcades,
        "sync_speedup": arcades / ours,
        "frame_ms_p99": {"launcher": screens["launcher"], **games, "demos": scenes},
        "screen_ms_p99": screens,
    }


def measure(full: bool) -> dict[str, Any]:
    use_private_display()
    figures: dict[str, Any] = {
        "calibration_ms": _calibration_ms(),
        "tank_tick_ms": {n: bench_tanks.tick_ms(int(n)) for n in _TANK_TARGETS},
        "down100_tick_ms": bench_down100.tick_ms(),
        "bare_shaft_tick_ms": bench_down100.baseline_ms(),
    }
    ours, bare = bench_startup.startup_seconds()
    figures |= {"startup_s": ours, "bare_window_s": bare, "startup_ratio": ours / bare}
    if full:
        figures |= json.loads(
            subprocess.check_output([sys.executable, "-m", "devtools.bench_memory"])
        )
    return figures | _in_the_window(every_screen=full)


def _table(f: dict[str, Any]) -> list[tuple[str, float, str]]:
    scale = max(1, f["calibration_ms"] / _TARGET_CALIBRATION)
    slowest = max(f["screen_ms_p99"], key=f["screen_ms_p99"].get)
    rows = [
        ("Calibration, ms", f["calibration_ms"], f"tick targets are scaled by {scale:.2f}"),
        *(
            (f"Tank tick, {n} enemies, ms", f["tank_tick_ms"][n], f"target {target * scale:.3g}")
            for n, target in _TANK_TARGETS.items()
        ),
        (
            "Down 100 tick, ms",
            f["down100_tick_ms"],
            f"target {_DOWN100_TARGET * scale:.3g}; bare shaft {f['bare_shaft_tick_ms']:.3f}",
        ),
        (
            "Sprite sync speed-up",
            f["sync_speedup"],
            f"target 5; {f['sync_ms']:.2f} ms against {f['resync_sprites_ms']:.2f}",
        ),
        ("Pile tick, 2,000 bodies, ms", f["pile_tick_ms"], "target 8"),
        (
            "Start-up ratio",
            f["startup_ratio"],
            f"target 1.5; {f['startup_s']:.2f} s against {f['bare_window_s']:.2f}",
        ),
        *((f"Frame p99, {name}, ms", ms, "target 16.7") for name, ms in f["frame_ms_p99"].items()),
        ("Frame p99, slowest screen, ms", f["screen_ms_p99"][slowest], slowest),
    ]
    if "memory_mb" in f:
        rows += [
            ("Memory, MB", f["memory_mb"], "target 250"),
            ("Memory growth, MB", f["memory_growth_mb"], "target 10"),
            ("CPU while paused, %", f["paused_cpu_percent"], "of one core"),
            ("CPU while minimised, %", f["minimised_cpu_percent"], "of one core"),
        ]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--full", action="store_true", help="add every screen, memory and idle CPU")
    args = parser.parse_args()
    figures = measure(args.full)
    if args.json:
        print(json.dumps(figures))
    else:
        for name, value, remark in _table(figures):
            print(f"{name:32} {value:8.3f}   {remark}")


if __name__ == "__main__":
    main()
