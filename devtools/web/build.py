"""Writes the web app, a static site, to `dist/web/`.

Every file but the few at the top has a hash in its path. So one `index.html` names one whole
version, and no cache can mix it with another.
"""

import argparse
import gzip
import html
import json
import shutil
from pathlib import Path
from string import Template

from devtools.strings import words_in_script
from devtools.web import editor, licences, native, packs, sounds
from devtools.web.artwork import ICON_SIDES, artwork
from devtools.web.cache import ROOT, cached, files_under, fingerprint
from shared.text.i18n import CHINESE, catalogue

SITE = ROOT / "dist" / "web"
PAGE = ROOT / "web" / "page"
# `index.html` has these in it, for when no other file arrives.
_LAST_WORDS = (
    "Bumpcade could not be loaded. Check the connection, or try a newer browser.",
    "Try again",
)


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
        "words": {CHINESE: _translated(_page_words())},
    }
    page = {name: path.read_bytes() for name, path in files_under(PAGE).items()}
    page[editor.MODULE] = editor.bundle()
    page |= artwork() | {"site.json": json.dumps(site).encode()}
    files["licences.html"] = licences.page()
    folder = f"page-{fingerprint([*page, *page.values(), files['licences.html']])}"
    index, worker = (Template(page.pop(name).decode()) for name in ("index.html", "sw.js"))
    files |= {f"{folder}/{name}": data for name, data in page.items()}
    files["manifest.webmanifest"] = _manifest(folder)
    kept = json.dumps({"page": folder, "files": ["", *files]})
    files["sw.js"] = worker.safe_substitute(site=json.dumps(kept)[1:-1]).encode()
    words = {"en": _LAST_WORDS, CHINESE: [catalogue(CHINESE).get(w, w) for w in _LAST_WORDS]}
    about = html.escape(packs.project()["project"]["description"])
    files["index.html"] = index.substitute(
        page=folder, words=json.dumps(words), description=about
    ).encode()
    shutil.rmtree(target, ignore_errors=True)
    for name, data in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)
    return target


def _page_words() -> list[str]:
    scripts = (path for path in files_under(PAGE).values() if path.suffix == ".js")
    return [text for path in scripts for _line, text in words_in_script(path)]


def _translated(texts: list[str]) -> dict[str, str]:
    return {text: catalogue(CHINESE).get(text, text) for text in texts}


def _manifest(page: str) -> bytes:
    icons = [
        {"src": f"{page}/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in ICON_SIDES
    ]
    colours = dict.fromkeys(("background_color", "theme_color"), "#120e20")
    app = {"name": "Bumpcade", "start_url": "./", "scope": "./", "display": "standalone"}
    return json.dumps(app | colours | {"icons": icons}).encode()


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
