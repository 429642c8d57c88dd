"""Loads a scene from the user's file. Only a path from the command line may ever come here."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from demos.catalogue import OWN_SCENES
from demos.controls import Button, Control, Handle
from demos.scene import Scene
from shared.errors import printable
from shared.party.user_code import (
    LOAD_SECONDS,
    TimedOut,
    TimeLimit,
    UserCodeError,
    blame,
    load_user_file,
)

# The ways in for a run with no window. A window catches whatever a scene raises.
_BLAMED = ("__init__", "step", "summary")


def load_scene(path: Path) -> type[Scene]:
    """Runs the file, and from then on its name is a scene's name."""
    with TimeLimit(path, LOAD_SECONDS):
        module = load_user_file(path)
    own = [v for v in vars(module).values() if getattr(v, "__module__", "") == module.__name__]
    scenes = [v for v in own if isinstance(v, type) and issubclass(v, Scene)]
    if not scenes:
        raise _unusable(path, "It needs a class that subclasses demos.api.Scene.")
    scene = scenes[-1]  # any others are its bases
    _check(scene, path)
    scene.name, scene.file = path.name, path
    scene.title = getattr(scene, "title", scene.__name__)
    scene.sources = scene.sources or (*filter(inspect.isfunction, own), scene.overlay)
    for method in _BLAMED:
        setattr(scene, method, _blaming(getattr(scene, method), path))
    OWN_SCENES[scene.name] = scene
    return scene


def _check(scene: type[Scene], path: Path) -> None:
    handles = getattr(scene, "handles", ())
    if not (handles and _all_are(handles, Handle)):
        raise _unusable(path, "Its scene needs `handles`: a list of at least one Handle.")
    if not _all_are(scene.controls, Control):
        raise _unusable(path, "`controls` must be a list of Switch, Choice, Dial and Button.")
    for control in scene.controls:
        if not isinstance(control, Button) and not _offers_its_default(control):
            raise _unusable(path, f"The default of {control.key!r} is not one of its values.")


def _offers_its_default(setting: Any) -> bool:
    try:
        return setting.default in setting.values
    except (TypeError, ValueError):  # a dial with a fraction, or a step of 0
        return False


def _all_are(items: object, kind: Any) -> bool:
    return isinstance(items, list | tuple) and all(isinstance(item, kind) for item in items)


def _unusable(path: Path, why: str) -> UserCodeError:
    return UserCodeError(printable(f"{path} is not a scene. {why}"))


def _blaming(method: Callable[..., Any], path: Path) -> Callable[..., Any]:
    limit = TimeLimit(path, LOAD_SECONDS)

    @wraps(method)
    def call(*arguments: Any) -> Any:
        try:
            with limit:
                return method(*arguments)
        except (Exception, SystemExit, TimedOut) as error:
            raise UserCodeError(blame(error, path)) from error

    return call
