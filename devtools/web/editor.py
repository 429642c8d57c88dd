"""Bundles the exercise page's editor with CodeMirror, which is many modules from npm."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from devtools.web.cache import ROOT, cached

MODULE = "exercise/editor.js"
_NPM = ROOT / "node_modules"


def bundle() -> bytes:
    return (_built() / "editor.js").read_bytes()


def licences() -> Iterator[tuple[str, bytes]]:
    """The licence of each package in the bundle."""
    inputs = "\n".join(json.loads((_built() / "inputs.json").read_bytes())["inputs"])
    for package in sorted(set(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)/", inputs))):
        yield package, (_NPM / package / "LICENSE").read_bytes()


def _built() -> Path:
    source = ROOT / "web" / "page" / MODULE

    def make(folder: Path) -> None:
        flags = ["--bundle", "--minify", "--format=esm", "--target=es2022", "--log-level=error"]
        outputs = [f"--outfile={folder / 'editor.js'}", f"--metafile={folder / 'inputs.json'}"]
        subprocess.run([str(_NPM / ".bin" / "esbuild"), str(source), *flags, *outputs], check=True)

    return cached("editor", [source, ROOT / "package.json", Path(__file__)], make)
