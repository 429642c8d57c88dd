"""One page with the licence of everything that the site ships."""

import html
import json
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from devtools.packaging.build import licences_of
from devtools.web import editor, native, packs
from devtools.web.cache import ROOT, files_under

_TEXTS = ROOT / "devtools" / "packaging" / "licence_texts"
# Pyodide's npm package has no licence files. These are what its runtime is compiled from.
_IN_THE_RUNTIME = {
    "Pyodide (source: github.com/pyodide/pyodide; shipped unchanged)": "MPL-2.0",
    "hiwire, in Pyodide": "MPL-2.0",
    "error-stack-parser, in Pyodide. Copyright (c) 2017 Eric Wendelin and contributors": "MIT",
    "SQLite, and xz's liblzma, in Pyodide, which are in the public domain": "",
}
_FROM_CONDA = ("python", "libffi", "zlib", "bzip2", "zstd", "libexpat", "libmpdec")


def licences() -> Iterator[tuple[str, bytes]]:
    yield "Bumpcade", (ROOT / "LICENSE").read_bytes()
    for name, spdx in _IN_THE_RUNTIME.items():
        yield name, (_TEXTS / f"{spdx}.txt").read_bytes() if spdx else b""
    for name in _FROM_CONDA:
        for file in _conda_licences(name):
            yield f"{name}, in Pyodide", file.read_bytes()
    emscripten = next(native.tools().glob("lib/emscripten-*"))
    for part in ("LICENSE", "system/lib/libc/musl/COPYRIGHT", "system/lib/libcxx/LICENSE.TXT"):
        yield f"Emscripten's {part}", (emscripten / part).read_bytes()
    for package in packs.distributions():
        # Those that are compiled here have the same version, and licences, as the desktop's.
        installed = distribution(package.name) if package.name in native.RECIPES else package
        for name, text in licences_of(installed):
            yield f"{package.name} {package.version}: {name}", text
    for name, text in licences_of(distribution("pyglet")):
        yield f"pyglet, for its table of keys: {name}", text
    yield from editor.licences()


def _conda_licences(name: str) -> list[Path]:
    """The compiler's environment has the same libraries as Pyodide, and conda keeps their texts."""
    record = next(native.tools().glob(f"conda-meta/{name}-[0-9]*.json"))
    folder = Path(json.loads(record.read_bytes())["extracted_package_dir"], "info/licenses")
    if not (files := list(files_under(folder).values())):
        raise SystemExit(f"bumpcade: {folder} has gone. Delete {native.tools()}, and build again.")
    return files


def page() -> bytes:
    parts = (
        f"<h2>{html.escape(name)}</h2><pre>{html.escape(text.decode(errors='replace'))}</pre>"
        for name, text in licences()
    )
    head = (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Licences</title>'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        "<style>pre { white-space: pre-wrap }</style><h1>The licences of Bumpcade's web app</h1>"
    )
    return "\n".join([head, *parts]).encode()
