"""Lends a running page our development tools and tests, which the site does not ship."""

import base64
import io
import zipfile
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from devtools.web.cache import ROOT, files_under
from devtools.web.tabs import Tab

KIT = "/kit"
_PYTEST = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments", "py")


def lend(tab: Tab, folders: Iterable[str] = (), *, with_pytest: bool = False) -> None:
    """`devtools`, and these other folders of the checkout, become importable in the page."""
    places = {name: ROOT / name for name in ("devtools", *folders)}
    for name in _PYTEST if with_pytest else ():
        spec = find_spec(name)
        assert spec and spec.origin
        file = Path(spec.origin)
        places |= {name: file.parent} if file.stem == "__init__" else {file.name: file}
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as kit:
        for name, place in places.items():
            for inner, file in (files_under(place) if place.is_dir() else {"": place}).items():
                kit.write(file, f"{name}/{inner}".rstrip("/"))
    tab.js("bumpcade.run(['--version'])")  # It waits for the whole of Python.
    put(tab, "/tmp/kit.zip", packed.getvalue())
    tab.python(f"import shutil, sys; shutil.unpack_archive('/tmp/kit.zip', {KIT!r})")
    tab.python(f"sys.path.append({KIT!r})")


def put(tab: Tab, path: str, data: bytes) -> None:
    tab.js(f"bumpcade.python.FS.writeFile({path!r}, {as_array(data)})")


def get(tab: Tab, path: str) -> bytes:
    code = f"import base64; base64.b64encode(open({path!r}, 'rb').read()).decode()"
    return base64.b64decode(tab.python(code))


def as_array(data: bytes) -> str:
    """JavaScript for a `Uint8Array` of it."""
    return f"Uint8Array.from(atob('{base64.b64encode(data).decode()}'), (c) => c.charCodeAt(0))"
