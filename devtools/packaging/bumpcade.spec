# PyInstaller's recipe. build.py runs it, with the icon's path as its one argument.
import json
import re
import sys
from importlib.metadata import PackageNotFoundError, files, version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

icon = sys.argv[1]
WINDOWS, MAC = sys.platform == "win32", sys.platform == "darwin"

# These load modules or files by name, which PyInstaller cannot follow, so they go in whole.
WHOLE = ("bumpcade", "pyglet", "iroh", "zeroconf", "ifaddr")
# A player's own bot or scene may want what the games do not.
FOR_PLAYERS = ("bisect", "csv", "fractions", "heapq", "pprint", "random", "statistics")
LEFT_OUT = ("gymnasium", "pettingzoo", "bumpcade.envs", "pygame", "pytest", "tkinter", "readline")
# Libraries import these only for work that the game never asks of them. They are 7 MB on Windows.
LEFT_OUT += ("PIL._avif", "setuptools", "numpy.f2py", "pydoc_data")
UNUSED_FILES = re.compile(r"arcade/(lib|resources/system/fonts)/|(^|/)(api-ms-win-|ucrtbase)")
# Python's own needs. Any other library of the system must be the player's: ours could be older
# than their graphics driver wants.
SYSTEM_LIBRARIES = re.compile(r"lib(python|ssl|crypto|ffi|sqlite3|z|bz2|lzma|expat|uuid|mpdec)[\d.-]")

modules, datas, ours = [*FOR_PLAYERS, "_cffi_backend"], [], set()
for name in WHOLE:
    try:
        owned = [file for file in files(name) if file.parts[0].isidentifier()]
    except PackageNotFoundError:  # iroh, on an Intel Mac
        continue
    for file in owned:
        if file.suffix == ".py":
            modules.append(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
        elif file.suffix not in (".pyc", ".pyi", ".pxd", ".c") and len(file.parts) > 1:
            datas.append((str(file.locate()), str(file.parent)))
    if name == "bumpcade":
        ours = {file.parts[0] for file in owned}
datas += copy_metadata("bumpcade", recursive=True)

found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    hiddenimports=[name for name in modules if not name.startswith(LEFT_OUT)],
    datas=datas,
    excludes=list(LEFT_OUT),
    # The playground shows our source, and zeroconf's licence asks that it can be replaced.
    module_collection_mode={**dict.fromkeys(ours, "pyz+py"), "zeroconf": "py"},
)


def wanted(entry):
    name, source = entry[0].replace("\\", "/"), entry[1]
    of_system = source.startswith(("/lib", "/usr/lib")) and "python" not in source
    if name.endswith("direct_url.json"):  # It names the folder that was built from.
        return False
    return not UNUSED_FILES.search(name) and (not of_system or SYSTEM_LIBRARIES.match(name))


def mended(entry):
    """arcade's hook makes its VERSION file a folder."""
    return (re.sub(r"VERSION.VERSION$", "VERSION", entry[0]), *entry[1:])


def program(name, console):
    shown = icon if WINDOWS else None
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=shown)


code = PYZ(found.pure)
binaries = [entry for entry in found.binaries if wanted(entry)]
contents = {"binaries": [entry[1] for entry in binaries], "modules": [m[0] for m in found.pure]}
Path(workpath).parent.joinpath("contents.json").write_text(json.dumps(contents))
programs = [program("bumpcade", console=not MAC)]
if WINDOWS:  # A Windows program either has a console or has none.
    programs = [program("Bumpcade", console=False), program("bumpcade-cli", console=True)]
folder = COLLECT(
    *programs, binaries, [mended(entry) for entry in found.datas if wanted(entry)], name="bumpcade"
)
if MAC:
    BUNDLE(
        folder,
        name="Bumpcade.app",
        icon=icon,
        version=version("bumpcade"),
        bundle_identifier="bumpcade",
        info_plist={
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "To find rooms, and let phones be pads.",
        },
    )
