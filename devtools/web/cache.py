"""Slow results of the web build, kept in `$CACHE/web` for every checkout to share."""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("CACHE") or Path.home() / ".cache" / "bumpcade") / "web"


def fingerprint(parts: Iterable[str | bytes | Path]) -> str:
    """Ten hex digits. A path counts by its file's contents."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part
        digest.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return digest.hexdigest()[:10]


def cached(
    name: str, inputs: Iterable[str | bytes | Path], make: Callable[[Path], None], keep: int = 4
) -> Path:
    """The folder that `make` has filled for these inputs, now or in one of the last few builds."""
    import fcntl

    folder = CACHE / f"{name}-{fingerprint(inputs)}"
    stamp = folder.with_name(f"{folder.name}.done")
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (stamp.exists() and folder.exists()):
            print(f"bumpcade: making {name} for the web app", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
        stamp.touch()
        stamps = sorted(CACHE.glob(f"{name}-*.done"), key=lambda each: each.stat().st_mtime)
        for old in stamps[:-keep]:
            old.unlink()
            shutil.rmtree(old.with_suffix(""), ignore_errors=True)
    return folder


def files_under(folder: Path) -> dict[str, Path]:
    """By their paths from the folder, in order, and without Python's own caches."""
    found = (path for path in sorted(folder.rglob("*")) if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path for path in found if path.is_file()}
