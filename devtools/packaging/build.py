"""Freezes the installed game for the system that this Python runs on, and prints the archive.

python devtools/packaging/build.py FOLDER    with the game and PyInstaller installed
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, packages_distributions, version
from pathlib import Path

from PIL import Image

from resources import sheets

HERE = Path(__file__).parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_ICON_FORMATS = {"windows": "ico", "macos": "icns", "linux": "png"}
_LICENCE_WORDS = ("licen", "copying", "notice", "copyright")


def build(out: Path, work: Path) -> Path:
    icon = work / f"bumpcade.{_ICON_FORMATS[SYSTEM]}"
    sheets.picture("ui/icon").resize((256, 256), Image.Resampling.NEAREST).save(icon)
    options = ["--log-level=ERROR", f"--distpath={work / 'dist'}", f"--workpath={work / 'parts'}"]
    freeze = [sys.executable, "-m", "PyInstaller", *options, str(HERE / "bumpcade.spec")]
    quiet = os.environ | {"PYGLET_AUDIO": "silent"}  # PyInstaller imports what it finds.
    subprocess.run([*freeze, "--", str(icon)], check=True, cwd=work, env=quiet, stdout=sys.stderr)

    app = work / "dist/bumpcade"
    _collect_licences(app, **json.loads((work / "parts/contents.json").read_text("utf-8")))
    shutil.copy(HERE / "README.txt", app)
    if SYSTEM == "linux":
        for file in (icon, HERE / "bumpcade.desktop", HERE / "add-to-menu"):
            shutil.copy(file, app)
    elif SYSTEM == "macos":
        shutil.rmtree(app / "_internal")
        (app / "bumpcade").unlink()
        (work / "dist/Bumpcade.app").rename(app / "Bumpcade.app")

    machine = "x86_64" if sysconfig.get_platform() == "win-amd64" else platform.machine().lower()
    name = out / f"bumpcade-{version('bumpcade')}-{SYSTEM}-{machine}"
    form = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(name), form, app.parent, app.name))


def _collect_licences(app: Path, binaries: list[str], modules: list[str]) -> None:
    """Of what the game requires, and of whatever else its imports have drawn in."""
    owners = packages_distributions()
    names = {Distribution.at(info).name for info in (app / "_internal").glob("*.dist-info")}
    names |= {name for module in modules for name in owners.get(module.split(".")[0], ())}
    packages = [distribution(name) for name in names | {"pyinstaller"}]
    found = [(package.name, file) for package in packages for file in _licences_of(package)]
    found += [*_pythons_licence(), *_native_licences(binaries)]
    for owner, file in found:
        target = app / "licences" / owner / file.name
        target.parent.mkdir(parents=True, exist_ok=True)
        text = file.read_bytes()
        if not target.exists() or text not in target.read_bytes():
            with target.open("ab") as stream:  # One package may have several of one name.
                stream.write(text + b"\n")
    lines = sorted((f"{p.name} {p.version}: {_licence_name(p)}\n" for p in packages), key=str.lower)
    (app / "licences/PACKAGES.txt").write_text("".join(lines), "utf-8")


def _licences_of(package: Distribution) -> Iterator[Path]:
    for file in package.files or ():
        if any(word in file.name.lower() for word in _LICENCE_WORDS) and file.suffix[:3] != ".py":
            yield Path(str(file.locate()))


def _licence_name(package: Distribution) -> str:
    fields = package.metadata
    classes = [c.split(" :: ")[-1] for c in fields.get_all("Classifier") or () if "License" in c]
    named = [*fields.get_all("License-Expression", []), *classes, *fields.get_all("License", [])]
    return next(iter(named), "see its folder").splitlines()[0]


def _pythons_licence() -> Iterator[tuple[str, Path]]:
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        yield from (("python", file) for file in Path(folder).glob("LICENSE*.txt"))


def _native_licences(binaries: list[str]) -> Iterator[tuple[str, Path]]:
    """For the libraries that Python itself needs, from whichever of conda and dpkg brought them."""
    names = {Path(binary).name for binary in binaries}
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if names.intersection(Path(file).name for file in package["files"]):
            folder = Path(package["extracted_package_dir"], "info/licenses")
            yield from ((package["name"], file) for file in folder.rglob("*") if file.is_file())
    if shutil.which("dpkg-query"):
        patterns = [f"*/{Path(b).name}" for b in binaries if b.startswith(("/lib", "/usr/lib"))]
        owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True)
        for name in {line.split(":")[0] for line in owners.stdout.splitlines()}:
            yield from ((name, file) for file in Path("/usr/share/doc", name).glob("copyright"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        print(build(Path(sys.argv[1]).absolute(), Path(scratch)))
