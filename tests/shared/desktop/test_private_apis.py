"""docs/desktops.md lists what we use of our libraries' insides. It must be true, and whole."""

import ast
import re
import sysconfig
import tomllib
from functools import cache
from importlib.metadata import version
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PACKAGES = ("shared", "down100", "tanks", "demos", "bumpcade")
# The standard library documents these, despite the underscore.
PUBLIC = {"_asdict", "_replace", "_fields", "_make", "_exit", "_name", "_current_frames"}

SECTION = (
    (ROOT / "docs/desktops.md").read_text("utf-8").split("### Private APIs")[1].split("\n#")[0]
)
LISTED = [
    (module, name)
    for module, names in re.findall(r"(?m)^\| `([\w.]+)` \| (.*?) \|", SECTION)
    for name in re.findall(r"`(\w+)`", names)
]


def names_in(file, context):
    """What a file gives a value to (ast.Store), or reads from an object (ast.Load)."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, context):
            yield node.attr
        elif context is ast.Store:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.alias):
                yield node.name
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id
            elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "associate":
                yield node.args[0].value  # pyglet's way to give a Cocoa object an attribute


@cache
def defined_in(module):
    """From its source, since another system's modules cannot be imported."""
    path = Path(sysconfig.get_path("purelib"), *module.split("."))
    return set(
        names_in(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"), ast.Store)
    )


@pytest.mark.parametrize(("module", "name"), LISTED)
def test_it_is_still_there(module, name):
    assert name in defined_in(module)


def test_no_private_name_is_missing_from_the_list():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    used, ours = ({n for file in files for n in names_in(file, c)} for c in (ast.Load, ast.Store))
    foreign = {name for name in used - ours - PUBLIC if re.fullmatch(r"_[a-z]\w*", name)}
    assert foreign - {name for _module, name in LISTED} == set()
    assert len(foreign) > 10


@pytest.mark.parametrize("library", ["arcade", "pyglet"])
def test_a_library_that_we_patch_is_pinned_exactly(library):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert f"{library}=={version(library)}" in project["dependencies"]
