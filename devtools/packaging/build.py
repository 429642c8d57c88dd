"""Freezes the installed game for the system that this Python runs on, and prints the archive.

python devtools/packaging/build.py FOLDER    with the game and PyInstaller installed
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, packages_distributions, version
from pathlib import Path
from typing import Any

from PIL import Image

from resources import sheets

HERE = Path(__file__).parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_ICON_FORMATS = {"windows": "ico", "macos": "icns", "linux": "png"}
_LICENCE_WORDS = ("licen", "copying", "notice", "copyright")
_TEXTS = HERE / "licence_texts"
"""Standard texts by SPDX name, and a folder for each package whose wheel leaves one out."""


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
    """Gathers the licences of what the game requires, and of all else that it imports."""
    owners = packages_distributions()
    names = {Distribution.at(info).name for info in (app / "_internal").glob("*.dist-info")}
    names |= {name for module in modules for name in owners.get(module.split(".")[0], ())}
    packages = [distribution(name) for name in names | {"pyinstaller"}]
    found = [(package.name, *text) for package in packages for text in licences_of(package)]
    for owner, file in (*_pythons_licence(), *_native_licences(binaries)):
        found.append((owner, file.name, file.read_bytes()))
    for owner, name, text in found:
        target = app / "licences" / owner / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if not target.exists() or text not in target.read_bytes():
            with target.open("ab") as stream:  # One package may have several of one name.
                stream.write(text + b"\n")
    lines = sorted((f"{p.name} {p.version}: {_licence_name(p)}\n" for p in packages), key=str.lower)
    (app / "licences/PACKAGES.txt").write_text("".join(lines), "utf-8")


def licences_of(package: Distribution) -> Iterator[tuple[str, bytes]]:
    """Names and gives the package's own licences, then those of what is compiled into it."""
    files = package.files or []
    own = [
        (file.name, file.read_binary())
        for file in files
        if any(word in str(file).lower() for word in _LICENCE_WORDS)
        and not file.suffix.startswith(".py")
    ]
    stated = "".join(package.metadata.get_all("License", []))
    if "\n" in stated.strip():  # arcade's whole text is in its metadata, and nowhere else.
        own.append(("LICENSE", stated.encode()))
    yield from own or _standard_texts(package.name, _licence_name(package))
    yield from ((file.name, file.read_bytes()) for file in (_TEXTS / package.name).glob("*"))
    for file in files:
        if file.parent.name == "sboms":
            yield from _component_licences(json.loads(file.read_binary()).get("components", []))


def _component_licences(components: list[dict[str, Any]]) -> Iterator[tuple[str, bytes]]:
    """Reads a wheel's CycloneDX list of what it was built from, such as iroh's Rust crates."""
    lines = []
    for part in components:
        if part.get("scope") == "excluded" or not part.get("licenses"):
            continue
        terms = " AND ".join(
            each.get("expression") or each["license"].get("id") or each["license"]["name"]
            for each in part["licenses"]
        )
        yield from _standard_texts(part["name"], terms)
        sources = [link["url"] for link in part.get("externalReferences", ())]
        facts = [terms, part.get("author"), part.get("purl"), *sources]
        lines.append(f"{part['name']} {part.get('version', '')}")
        lines += [f"    {fact}" for fact in facts if fact]
    if lines:
        yield "COMPONENTS.txt", "\n".join(lines).encode()


def _standard_texts(owner: str, terms: str) -> Iterator[tuple[str, bytes]]:
    """The texts that satisfy an SPDX expression. A missing one stops the build."""
    for choice in terms.split(" AND "):
        files = (_TEXTS / f"{name}.txt" for name in re.findall(r"[\w.-]+", choice))
        if not (known := [file for file in files if file.exists()]):
            raise LookupError(f"{owner} is under {terms}. Add that text to {_TEXTS}.")
        yield from ((file.name, file.read_bytes()) for file in known)


def _licence_name(package: Distribution) -> str:
    fields = package.metadata
    classes = [c.split(" :: ")[-1] for c in fields.get_all("Classifier") or () if "License" in c]
    named = [*fields.get_all("License-Expression", []), *classes, *fields.get_all("License", [])]
    return next((name for name in named if "\n" not in name), "see its folder")


def _pythons_licence() -> Iterator[tuple[str, Path]]:
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        yield from (("python", file) for file in Path(folder).glob("LICENSE*.txt"))


def _native_licences(binaries: list[str]) -> Iterator[tuple[str, Path]]:
    """Finds the licences of the libraries that Python needs, through conda or dpkg."""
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
