"""Compiles the libraries that have no WebAssembly wheel, as side modules for Pyodide.

Each is built from the source release of the version that the desktop has installed.
"""

import asyncio
import contextlib
import hashlib
import io
import os
import platform
import re
import runpy
import shutil
import subprocess
import tarfile
import tomllib
import urllib.request
import zipfile
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import mock

from devtools.web.cache import ROOT, cached

PYTHON = "3.14"
PYODIDE = ROOT / "node_modules" / "pyodide"
_TOOLS = ("emscripten=4.0.9", f"python={PYTHON}", "libffi", "zlib")  # from conda-forge
_SUFFIX = f".cpython-{PYTHON.replace('.', '')}-wasm32-emscripten.so"
# It compiles at -O2 but links at -O1, since conda-forge's binaryen fails at -O2. A fused multiply
# and add would give other games than the desktop's.
_FLAGS = "-O1 -Xclang -O2 -ffp-contract=off -g0 -fPIC -w -DNDEBUG -sSIDE_MODULE=2 -sWASM_BIGINT"
# The libffi inside Pyodide, as a caller must see it.
_FFI_TARGET = """#pragma once
typedef unsigned long ffi_arg;
typedef signed long ffi_sarg;
typedef enum ffi_abi {
    FFI_FIRST_ABI = 0, FFI_WASM32, FFI_WASM32_EMSCRIPTEN, FFI_LAST_ABI,
    FFI_DEFAULT_ABI = FFI_WASM32_EMSCRIPTEN
} ffi_abi;
#define FFI_CLOSURES 1
#define FFI_GO_CLOSURES 0
#define FFI_TRAMPOLINE_SIZE 4
#define FFI_NATIVE_RAW_API 0
#define FFI_TARGET_SPECIFIC_VARIADIC 1
#define FFI_EXTRA_CIF_FIELDS unsigned int nfixedargs
"""


@cache
def tools() -> Path:
    """A conda environment with emscripten, and with the Python that Pyodide is."""

    async def fetch(prefix: Path) -> None:
        import rattler

        machine = rattler.VirtualPackage.detect()
        packages = await rattler.solve(["conda-forge"], _TOOLS, virtual_packages=machine)
        await rattler.install(packages, prefix, show_progress=False)

    return cached("emscripten", _TOOLS, lambda prefix: asyncio.run(fetch(prefix)))


def compiled(name: str) -> Path:
    """A folder that holds this library as `pip install --target` would leave it."""

    def make(site: Path) -> None:
        with TemporaryDirectory() as work:
            source = _unpack_source(name, Path(work))
            RECIPES[name](source, site)
            about = site / f"{name}-{version(name)}.dist-info"
            about.mkdir()
            shutil.copy(source / "PKG-INFO", about / "METADATA")
            for licence in (*source.glob("LICENSE*"), *source.glob("Chipmunk2D/LICENSE*")):
                shutil.copy(licence, about / f"LICENSE-{licence.parent.name}.txt")

    return cached(name, [version(name), Path(__file__), PYODIDE / "package.json"], make)


def _unpack_source(name: str, work: Path) -> Path:
    packages = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    sdist = next(p["sdist"] for p in packages if (p["name"], p["version"]) == (name, version(name)))
    with urllib.request.urlopen(sdist["url"], timeout=180) as reply:
        data = reply.read()
    if f"sha256:{hashlib.sha256(data).hexdigest()}" != sdist["hash"]:
        raise SystemExit(f"bumpcade: the source of {name} was damaged on its way. Try again.")
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        archive.extractall(work, filter="data")
    return next(work.iterdir())


def _write_headers(folder: Path) -> None:
    """The host's headers, with the configuration that Pyodide's own Python was built with."""
    host = tools() / "include"
    shutil.copytree(host / f"python{PYTHON}", folder, dirs_exist_ok=True)
    for name in ("zlib.h", "zconf.h"):
        shutil.copy(host / name, folder)
    ffi = re.sub(r"\b(X86_64|AARCH64)\b", "WASM32", (host / "ffi.h").read_text("utf-8"))
    (folder / "ffi.h").write_text(ffi, "utf-8")
    (folder / "ffitarget.h").write_text(_FFI_TARGET, "utf-8")
    recorded: dict[str, Any] = {}
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as stdlib:
        exec(stdlib.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), recorded)
    values, config = recorded["build_time_vars"], folder / "pyconfig.h"
    names = re.findall(r"^(?:#\s*define|/\* #undef) (\w+)", config.read_text("utf-8"), re.M)
    lines = [f"#define {name} {values[name]}" for name in dict.fromkeys(names) if values.get(name)]
    config.write_text("\n".join(["#pragma once", "#define _GNU_SOURCE 1", *lines, ""]), "utf-8")


def _emcc(source: Path, files: Iterable[Path], target: Path, *flags: str) -> None:
    """`target` is the module's path, with no suffix."""
    headers = source / "pyodide-headers"
    _write_headers(headers)
    command = [str(tools() / "bin" / "emcc"), *_FLAGS.split(), f"-I{headers}", *flags]
    command += [*map(str, sorted(files)), f"-sEXPORTED_FUNCTIONS=_PyInit_{target.name}"]
    path = f"{tools() / 'bin'}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path}
    subprocess.run([*command, "-o", f"{target}{_SUFFIX}"], cwd=source, env=environment, check=True)


def _cffi(source: Path, site: Path) -> None:
    """pymunk needs only the back end."""
    _emcc(source, [source / "src/c/_cffi_backend.c"], site / "_cffi_backend", "-DFFI_BUILDING=1")


def _pymunk(source: Path, site: Path) -> None:
    shutil.copytree(source / "pymunk", site / "pymunk")
    # Its build script leaves out the threaded solver only on Windows.
    with contextlib.chdir(source), mock.patch.object(platform, "system", lambda: "Windows"):
        builder = runpy.run_path("pymunk/pymunk_extension_build.py")["ffibuilder"]
    with contextlib.redirect_stdout(None):
        builder.emit_c_code(str(source / "bindings.c"))
    engine = [file for file in source.glob("Chipmunk2D/src/*.c") if "Hasty" not in file.name]
    flags = "-DCP_OVERRIDE_MESSAGE", "-IChipmunk2D/include"
    _emcc(source, [source / "bindings.c", *engine], site / "pymunk/_chipmunk", *flags)


def _pillow(source: Path, site: Path) -> None:
    """With zlib for PNG, and no other codec or font library."""
    shutil.copytree(source / "src/PIL", site / "PIL")
    names = ("_imaging", "decode", "encode", "map", "display", "outline", "path")
    files = [*(source / f"src/{name}.c" for name in names), *source.glob("src/libImaging/*.c")]
    flags = "-DHAVE_LIBZ", f'-DPILLOW_VERSION="{version("pillow")}"'
    _emcc(source, files, site / "PIL/_imaging", *flags)
    _emcc(source, [source / "src/_imagingmath.c"], site / "PIL/_imagingmath")  # GIF imports it.


RECIPES: dict[str, Callable[[Path, Path], None]] = {
    "cffi": _cffi,
    "pymunk": _pymunk,
    "pillow": _pillow,
}
