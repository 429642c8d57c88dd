"""Python's files for the browser, compiled, in packs.

| Pack | Holds | Arrives |
| --- | --- | --- |
| `boot` | What Pyodide imports as it starts, and what reads the others | First |
| `libraries` | What the app imports of the standard library and of its dependencies | First |
| `game` | Our code and resources | First |
| `more_libraries`, `more_game` | The rest of each, and our source text | After the first frame |

A pack is the length of its index, the index as JSON, and then each file's bytes. The browser can
undo only gzip, so `boot` has that. Python undoes the others' Zstandard, which is a fifth smaller.
"""

import ast
import gzip
import json
import os
import pickle
import re
import subprocess
import tomllib
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import Distribution, distribution, version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from devtools.web import native
from devtools.web.cache import ROOT, cached, files_under

STDLIB = f"/lib/python{native.PYTHON}"
SITE = f"{STDLIB}/site-packages"
STAND_INS = ROOT / "web" / "stand_ins"
DESKTOP_ONLY = {
    *("arcade", "pyglet", "miniaudio", "platformdirs"),
    *("iroh", "zeroconf", "aioquic", "cryptography", "ifaddr", "websockets", "segno"),
}
"""Every other dependency in pyproject.toml is shipped."""

_HERE = Path(__file__).parent
_RECIPE = [Path(__file__), _HERE / "its_python.py", _HERE / "trace.mjs"]
_IMPORTER = "web/browser/importer.py"
_PLATFORM = "wasm32-pyemscripten_2026_0"
_NOT_RUN = re.compile(r"(^|/)(tests?|examples|f2py|include|bin|pymunk_cffi|_pyinstaller)/|-info/")
_SOURCES = ("resources/art/", "resources/sound/", "resources/wav/")
# The launcher and the games need none of these, but for any that another module imports at its top.
_RARELY_USED = re.compile(
    r"/app/(bumpcade|tanks/editor|demos/exercise|web/browser/course|shared/(cli|net|app/rooms))"
    r"|/desktop/(phones|systems/(linux|macos|windows|x11))"
    r"|/(__main__|opengl|letterbox|diagnosis)\.py"
)
# Libraries import these only when first used.
_IMPORTED_LATE = [
    *("_strptime", "encodings.utf_8_sig", "encodings.cp437", "encodings.gb18030"),
    *("concurrent.futures.thread", "email.parser", "importlib.metadata._adapters"),
]
# Pyodide reads its own docstrings, and pymunk's asserts are part of how it behaves.
_KEPT_WHOLE = re.compile(r"/(_?pyodide|pymunk)/")


@cache
def project() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def pack(files: Mapping[str, bytes]) -> bytes:
    index = json.dumps({path: len(data) for path, data in files.items()}).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *files.values()])


@cache
def dependencies() -> list[Path]:
    """Folders of installed packages, for WebAssembly."""
    listed: list[str] = project()["project"]["dependencies"]
    unwanted = DESKTOP_ONLY | native.RECIPES.keys()
    wanted = [line for line in listed if Requirement(line).name not in unwanted]

    def install(site: Path) -> None:
        command = [os.environ.get("UV", "uv"), "pip", "install", "--quiet", "--only-binary=:all:"]
        command += ["--python-platform", _PLATFORM, "--python-version", native.PYTHON]
        if subprocess.run([*command, "--target", str(site), *wanted]).returncode:
            raise SystemExit(
                "bumpcade: the web app's dependencies could not be installed. One that has no "
                f"wheel for {_PLATFORM} needs a recipe in native.py, or a place in DESKTOP_ONLY."
            )

    return [cached("wheels", [_PLATFORM, *wanted], install), *map(native.compiled, native.RECIPES)]


def distributions() -> list[Distribution]:
    return list(Distribution.discover(path=[str(folder) for folder in dependencies()]))


def our_files() -> dict[str, Path]:
    packages = project()["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    files = {
        f"{package}/{name}": path
        for package in (*packages, "web/browser")
        for name, path in files_under(ROOT / package).items()
    }
    keys = Path(str(distribution("pyglet").locate_file("pyglet/window/key.py")))
    files |= files_under(STAND_INS) | {"pyglet/window/key.py": keys}
    return {f"/app/{name}": path for name, path in files.items() if not name.startswith(_SOURCES)}


@cache
def _wanted_later() -> set[str]:
    """Our modules that the first pack leaves out."""
    modules = {name: path for name, path in our_files().items() if name.endswith(".py")}
    later = set(filter(_RARELY_USED.search, modules))
    unread = list(modules.keys() - later)
    while unread:
        for module in _imports(_tree(modules[unread.pop()]).body):
            parts = module.split(".")
            stems = ("/".join(["/app", *parts[:end]]) for end in range(1, len(parts) + 1))
            found = later & {stem + end for stem in stems for end in (".py", "/__init__.py")}
            later -= found
            unread += found
    return later


@cache
def _tree(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes())


def _imports(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """After `from a import b` come both `a` and `a.b`, which may be a module too."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def game_packs() -> list[Path]:
    """`more_game` brings the text of every source file, which the playground shows."""
    ours = our_files()

    def make(folder: Path) -> None:
        files = {name: path.read_bytes() for name, path in ours.items()}
        code = _compiled(files, lambda _name: False)
        first, later = dict(_metadata()), dict[str, bytes]()
        for name, data in files.items():
            home = later if name in _wanted_later() else first
            if name in code:
                home[f"{name}c"], later[name] = code[name], data
            else:
                home[name] = data
        _write_pair(folder, "game", first, later)

    inputs: list[str | Path] = [*ours, *ours.values(), *_RECIPE, ROOT / "pyproject.toml"]
    return sorted(cached("game", inputs, make, keep=8).iterdir())


def library_packs() -> list[Path]:
    imported = _outside_imports()

    def make(folder: Path) -> None:
        files = dict(_library_files()) | {f"/app/{_IMPORTER}": (ROOT / _IMPORTER).read_bytes()}
        at_boot, used = _files_loaded_by(imported)
        at_boot.add(f"/app/{_IMPORTER}")
        code = _compiled(files, lambda name: not _KEPT_WHOLE.search(name))
        boot, first, later = (dict[str, bytes]() for _pack in range(3))
        for name, data in files.items():
            needed = name in used or not name.endswith((".py", ".so"))
            home = boot if name in at_boot else first if needed else later
            home[name + "c" * (name in code)] = code.get(name, data)
        (folder / "boot.gzip").write_bytes(gzip.compress(pack(boot), mtime=0))
        _write_pair(folder, "libraries", first, later)

    inputs: list[str | Path] = [*imported, *map(str, dependencies()), *_RECIPE, ROOT / _IMPORTER]
    return sorted(cached("libraries", inputs, make, keep=8).iterdir())


def _write_pair(folder: Path, name: str, first: dict[str, bytes], later: dict[str, bytes]) -> None:
    """The first lists the modules that only the second has, for the importer."""
    paths = (re.sub(f"^({SITE}|{STDLIB}|/app)/", "", path) for path in later)
    stems = (path.split(".")[0] for path in paths if path.endswith((".pyc", ".so")))
    modules = {stem.removesuffix("/__init__") for stem in stems}
    first["late"] = "\n".join(sorted(modules)).replace("/", ".").encode()
    for pack_name, files, level in ((name, first, 19), (f"more_{name}", later, 9)):
        (folder / f"{pack_name}.zstd").write_bytes(_in_its_python("compress", pack(files), level))


def _library_files() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(native.PYODIDE / "python_stdlib.zip") as stdlib:
        for name in sorted(stdlib.namelist()):
            if not name.endswith("/"):
                yield f"{STDLIB}/{name}", stdlib.read(name)
    for folder in dependencies():
        for name, path in files_under(folder).items():
            if name.endswith((".py", ".so", ".json")) and not _NOT_RUN.search(name):
                yield f"{SITE}/{name}", path.read_bytes()


def _metadata() -> Iterator[tuple[str, bytes]]:
    """What `importlib.metadata` is asked for: versions, and the modes' entry points."""
    about = project()["project"]
    versions = {each.name: each.version for each in distributions()}
    versions |= {"bumpcade": str(about["version"]), "arcade": f"{version('arcade')}+stand.in"}
    for name, number in versions.items():
        text = f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n"
        yield f"/app/{name.replace('-', '_')}.dist-info/METADATA", text.encode()
    groups: dict[str, dict[str, str]] = about["entry-points"]
    lines = []
    for group, entries in groups.items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in entries.items())]
    yield "/app/bumpcade.dist-info/entry_points.txt", "\n".join(lines).encode()


def _outside_imports() -> list[str]:
    """What the first pack of our code imports of others', at its top or inside a function."""
    files, names = our_files(), set(_IMPORTED_LATE)
    for name, path in files.items():
        if path.suffix == ".py" and name not in _wanted_later():
            names.update(_imports(ast.walk(_tree(path))))
    ours = {name.split("/")[2] for name in files} | DESKTOP_ONLY
    ours.add("numpy")  # Only the pile and the desktop's mixer use it.
    return sorted(name for name in names if name.split(".")[0] not in ours and _is_module(name))


def _is_module(name: str) -> bool:
    try:
        return find_spec(name) is not None
    except ImportError:
        return False


def _files_loaded_by(modules: list[str]) -> list[set[str]]:
    """Those that Pyodide, under Node, has loaded before it imports the modules, and after."""
    order = json.dumps({"modules": modules, "folders": [str(each) for each in dependencies()]})
    text = subprocess.check_output(
        [native.tools() / "bin/node", _HERE / "trace.mjs", order], text=True
    )
    text = re.sub(r"/lib/python\d+\.zip", STDLIB, re.sub(r"/site\d+", SITE, text))
    return [set(json.loads(line)) for line in text.splitlines()]


def _compiled(files: Mapping[str, bytes], stripped: Callable[[str], bool]) -> dict[str, bytes]:
    jobs = {name: (data, stripped(name)) for name, data in files.items() if name.endswith(".py")}
    return dict(_in_its_python("compile_all", jobs))


def _in_its_python(function: str, *arguments: object) -> Any:
    """Calls a function of `its_python.py`, in the same version of Python as Pyodide's."""
    python = [f"{native.tools()}/bin/python", "-I", "-Xno_debug_ranges", f"{_HERE}/its_python.py"]
    return pickle.loads(subprocess.check_output(python, input=pickle.dumps((function, arguments))))
