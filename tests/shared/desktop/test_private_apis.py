"""All that we use of our libraries beyond their documentation. It must be true, and whole."""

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
PUBLIC = {
    "_asdict",
    "_replace",
    "_fields",
    "_make",
    "_exit",
    "_name",
    "_current_frames",
    "_getframe",
}

USED = [
    # Dropped files; the tests' driver
    ("pyglet.window", "_create _file_drops _enable_event_queue"),
    # Keys by place, and input methods
    ("pyglet.window.xlib", "_event_text_symbol pressed_keys _x_ic _x_display _window"),
    # The clipboard
    ("pyglet.window.xlib", "_clipboard_atom _utf8_atom get_single_property"),
    # Dropped files
    ("pyglet.window.xlib", "_event_drag_enter _event_drag_drop"),
    ("pyglet.window.xlib", "_xdnd_atoms _xdnd_source _xdnd_version _xdnd_format"),
    # The scale
    ("pyglet.display.xlib", "_display XlibScreen get_dpi"),
    # Xlib calls that pyglet lacks
    ("pyglet.libs.x11.xlib", "_lib"),
    # Telling pads apart
    ("pyglet.input.linux.evdev", "_filename"),
    # The order of pad layouts
    ("pyglet.input.controller_db", "mapping_list"),
    # Keys by place, input methods, logging off
    ("pyglet.window.win32", "_hwnd _event_handlers _event_key _event_char _get_modifiers"),
    # Unmapped pads
    ("pyglet.input.win32.directinput", "_di_manager devices"),
    # Replaced, to avoid WMI
    ("pyglet.input.win32.xinput", "get_xinput_guids"),
    # Full screen and input methods
    ("pyglet.window.cocoa", "_nswindow _nsview"),
    # Full screen and input methods
    ("pyglet.window.cocoa.pyglet_view", "_textview"),
    # Keys by place
    ("pyglet.libs.darwin.quartzkey", "keymap"),
    # Saving on Cmd+Q
    ("pyglet.libs.darwin.cocoapy.runtime", "ObjCClass ObjCSubclass get_selector"),
    # Saving on Cmd+Q, and input methods
    ("pyglet.libs.darwin.cocoapy.cocoalibs", "get_NSString appkit"),
    # Pads
    ("pyglet.input.macos.darwin_hid", "_hid_manager PygletDevice device_value_changed"),
    # It passes over the decoders that we block, to start sooner
    ("pyglet.media.codecs", "add_default_codecs"),
    # Wrapped, to serve every event
    ("pyglet.app.base", "step"),
    # The M1's timer
    ("pyglet.app.cocoa", "nsapp_step _timer NSDate"),
]
LISTED = [(module, name) for module, names in USED for name in names.split()]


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
