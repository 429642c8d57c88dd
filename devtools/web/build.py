"""Writes the web app, a static site, to `dist/web/`.

Every file but the few at the top has a hash in its path. So one `index.html` names one whole
version, and no cache can mix it with another.
"""

import argparse
import gzip
import json
import shutil
from pathlib import Path
from string import Template

from devtools.web import native, packs, sounds
from devtools.web.cache import ROOT, cached, files_under, fingerprint

SITE = ROOT / "dist" / "web"
PAGE = ROOT / "web" / "page"


def build(target: Path = SITE) -> Path:
    files: dict[str, bytes] = {}

    def add(path: Path) -> dict[str, object]:
        data = path.read_bytes()
        url = f"files/{path.stem}-{fingerprint([data])}{path.suffix}"
        files[url] = data
        return {"url": url, "bytes": len(data)}

    # As `.js`, since not every host knows the type of `.mjs`.
    scripts = {f"{n}.js": native.PYODIDE / f"{n}.mjs" for n in ("pyodide", "pyodide.asm")}
    runtime = f"pyodide-{fingerprint(scripts.values())}/"
    files |= {runtime + name: path.read_bytes() for name, path in scripts.items()}
    large = [_wasm(), *packs.library_packs(), *packs.game_packs(), sounds.effects_pack()]
    site = {
        "version": packs.project()["project"]["version"],
        "pyodide": runtime,
        "runtime": json.loads((native.PYODIDE / "pyodide-lock.json").read_bytes())["info"],
        "files": {path.stem: add(path) for path in large},
        "tunes": {name: add(path) for name, path in sounds.tunes().items()},
        "seconds": sounds.seconds(),
        "words": {},
    }
    page = {name: path.read_bytes() for name, path in files_under(PAGE).items()}
    page["site.json"] = json.dumps(site).encode()
    folder = f"page-{fingerprint([*page, *page.values()])}"
    index = Template(page.pop("index.html").decode()).safe_substitute(page=folder)
    files |= {f"{folder}/{name}": data for name, data in page.items()}
    files["index.html"] = index.encode()
    shutil.rmtree(target, ignore_errors=True)
    for name, data in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)
    return target


def _wasm() -> Path:
    wasm = native.PYODIDE / "pyodide.asm.wasm"

    def make(folder: Path) -> None:
        (folder / "wasm.gzip").write_bytes(gzip.compress(wasm.read_bytes(), mtime=0))

    return cached("runtime", [wasm], make) / "wasm.gzip"


def main() -> None:
    argparse.ArgumentParser(prog="scripts/build-web", description=__doc__).parse_args()
    print(build())


if __name__ == "__main__":
    main()
