"""Runs the benchmarks, each beside its baseline. Times are CPU time, but for `wall_` ones."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from devtools import bench_down100, bench_played, bench_startup, bench_tanks, calibration
from devtools.busy_games import BUSY_GAMES, HEAVY_SCENES, twisted
from devtools.xvfb import use_private_display
from shared.desktop.opening import prepare_libraries
from shared.mods import installed_modes
from shared.world import World

_TANK_TARGETS = {"4": 0.05, "40": 0.35, "200": 2.4}  # ms
_DOWN100_TARGET = 0.05  # ms
_A_GAMES_BODIES = 12
_BY_GAME = (
    ("played_tick_ms", "Tick as played, {}, ms", "recording included"),
    ("played_speedup", "Speed-up on 1.0, {}", "target 1.3"),
    ("rollback_ms_p99", "Rollback p99, {}, ms", "target 3"),
    ("main_thread_ms_p99", "Main thread p99, {}, ms", "target 4"),
    ("wall_ms_p99", "Frame p99, {}, ms", "target 16.7"),
    ("wall_ms_1080p", "Frame at 1080p, {}, ms", "target 16.7, for the median"),
    ("frame_ms_p99", "Frame CPU p99, {}, ms", "with the renderer's threads"),
)


def _in_the_window(every_screen: bool) -> dict[str, Any]:
    from devtools import bench_frames
    from devtools.driver import Driver
    from devtools.tour import STOPS

    stops = [s for s in STOPS if every_screen or s.startswith("scene-")]
    with tempfile.TemporaryDirectory() as homes:

        def fresh(name: str) -> Driver:
            calibration.sample()
            return Driver.fresh(Path(homes, name))

        launcher = bench_frames.stop_p99(driver := fresh("launcher"), "launcher")
        busy = {"launcher": {"": (launcher, bench_frames.median_wall_at_1080p(driver))}}
        for game, variants in BUSY_GAMES.items():
            busy[game] = {
                variant: bench_frames.busy_play(fresh(game + variant), game, options)
                for variant, options in variants.items()
            } | {
                name: bench_frames.heavy_scene(fresh(game + name), game, make())
                for name, make in HEAVY_SCENES[game].items()
            }
        screens = {s: bench_frames.stop_p99(fresh(s), s).cpu for s in stops if s != "scene-pile"}
        from devtools.bench_phones import four_phones, press_to_tick_ms
        from devtools.bench_pile import pile_tick_ms
        from devtools.bench_sync import sync_ms

        busy["tanks"]["four phones"] = four_phones(fresh("phones"))
        phone = press_to_tick_ms(fresh("phone"))
        driver = fresh("sync")
        (ours, arcades), pile = sync_ms(), pile_tick_ms()
        ours_few, arcades_few = sync_ms(_A_GAMES_BODIES, rounds=1000)
        driver.app.unload()
    by_variant = {
        name: {variant: frame._asdict() | {"1080p": big} for variant, (frame, big) in each.items()}
        for name, each in busy.items()
    }

    def worst(figure: str) -> dict[str, float]:
        return {name: max(v[figure] for v in each.values()) for name, each in by_variant.items()}

    scenes = max(ms for stop, ms in screens.items() if stop.startswith("scene-"))
    return {
        "pile_tick_ms": pile,
        "wall_phone_press_ms": phone,
        "sync_ms": ours,
        "resync_sprites_ms": arcades,
        "sync_speedup": arcades / ours,
        "sync_speedup_in_a_game": arcades_few / ours_few,
        "frame_ms_p99": worst("cpu") | {"demos": scenes},
        "screen_ms_p99": screens | {"launcher": launcher.cpu},
        "main_thread_ms_p99": worst("main_thread"),
        "wall_ms_p99": worst("wall"),
        "wall_ms_1080p": worst("1080p"),
        "frames_by_variant": by_variant,
    }


def _as_played() -> dict[str, Any]:
    played = {game: bench_played.played_tick_ms(game) for game in BUSY_GAMES}
    names = ("played_tick_ms", "released_played_tick_ms", "played_speedup")
    figures = {name: {g: ms[n] for g, ms in played.items()} for n, name in enumerate(names)}
    rollbacks = {
        game: {name: bench_played.rollback_ms_p99(game, world) for name, world in _starts(game)}
        for game in BUSY_GAMES
    }
    worst = {game: max(each.values()) for game, each in rollbacks.items()}
    return figures | {"rollback_ms_p99": worst, "rollbacks_by_variant": rollbacks}


def _starts(game: str) -> Iterator[tuple[str, World]]:
    """Every variant, heavy scene and twist."""
    mode = installed_modes()[game]
    yield from ((name, mode.create(options)) for name, options in BUSY_GAMES[game].items())
    yield from ((name, make()) for name, make in HEAVY_SCENES[game].items())
    yield from ((name, twisted(game, name)) for name in mode.variants()["versus"].twists)


def measure(full: bool) -> dict[str, Any]:
    use_private_display()
    prepare_libraries()  # as the app does, before the tour imports pyglet
    calibration.sample()
    figures: dict[str, Any] = {
        "tank_tick_ms": {n: bench_tanks.tick_ms(int(n)) for n in _TANK_TARGETS},
        "down100_tick_ms": bench_down100.tick_ms(),
        "bare_shaft_tick_ms": bench_down100.baseline_ms(),
        **_as_played(),
    }
    ours, bare = bench_startup.startup_seconds()
    figures |= {"startup_s": ours, "bare_window_s": bare, "startup_ratio": ours / bare}
    if full:
        figures |= json.loads(
            subprocess.check_output([sys.executable, "-m", "devtools.bench_memory"])
        )
    return figures | _in_the_window(every_screen=full) | calibration.figures()


def _table(f: dict[str, Any]) -> list[tuple[str, float, str]]:
    scale = max(1, f["calibration_ms"] / calibration.TARGET)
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
            f"{f['sync_ms']:.2f} ms against {f['resync_sprites_ms']:.2f}",
        ),
        ("The same at a dozen bodies", f["sync_speedup_in_a_game"], ""),
        ("Phone's press to its tick, p95, ms", f["wall_phone_press_ms"]["p95"], "target 25"),
        ("Pile tick, 2,000 bodies, ms", f["pile_tick_ms"], "target 8"),
        (
            "Start-up ratio",
            f["startup_ratio"],
            f"target 1.15; {f['startup_s']:.2f} s against {f['bare_window_s']:.2f}",
        ),
        *(
            (label.format(name), figure, remark)
            for key, label, remark in _BY_GAME
            for name, figure in f[key].items()
        ),
        ("Frame CPU p99, slowest screen, ms", f["screen_ms_p99"][slowest], slowest),
    ]
    if "memory_mb" in f:
        rows += [
            ("Memory, MB", f["memory_mb"], "target 280"),
            ("Memory growth, MB", f["memory_growth_mb"], "target 10"),
            ("CPU while paused, %", f["paused_cpu_percent"], "of one core"),
            ("CPU while minimised, %", f["minimised_cpu_percent"], "of one core"),
        ]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--full", action="store_true", help="add every screen, memory and idle CPU")
    parser.add_argument("--web", action="store_true", help="measure the web app, in Chromium")
    args = parser.parse_args()
    if args.web:
        from devtools.web import bench

        figures, table = bench.measure() | calibration.figures(), bench.table
    else:
        figures, table = measure(args.full), _table
    if args.json:
        print(json.dumps(figures))
    else:
        for name, value, remark in table(figures):
            print(f"{name:36} {value:8.3f}   {remark}")


if __name__ == "__main__":
    main()
