"""Every scene, in the order that teaches. A scene's code loads when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from shared.errors import UsageError, printable
from shared.i18n import N_
from shared.world import Options

if TYPE_CHECKING:
    from demos.scene import Scene

# Group, then scene name, then its class in `demos.scenes`.
GROUPS = {
    N_("Step by step"): {
        "circles": "circles.Circles",
        "rect-centres": "rects.RectCentres",
        "rect-centres-naive": "rects.RectCentresNaive",
        "rect-edges": "rects.RectEdges",
    },
    N_("Geometry"): {
        "point": "point.PointInShape",
        "intersection": "intersection.Intersection",
        "touching": "touching.Touching",
        "margins": "margins.Margins",
        "compare": "compare.Compare",
        "blocking": "blocking.Blocking",
    },
    N_("The physics engine"): {
        "body-types": "body_types.BodyTypes",
        "upright": "upright.Upright",
        "one-way": "one_way.OneWayRules",
        "filters": "filters.Filters",
        "callbacks": "callbacks.Callbacks",
        "spring": "spring.Spring",
        "tunnelling": "tunnelling.Tunnelling",
        "sandbox": "sandbox.Sandbox",
        "pile": "pile.Pile",
    },
}
_CLASSES = {name: path for group in GROUPS.values() for name, path in group.items()}
NAMES = tuple(_CLASSES)


def scene_class(name: object) -> type["Scene"]:
    if not isinstance(name, str) or name not in _CLASSES:
        raise UsageError(
            f"There is no scene {printable(str(name))[:40]}. Choose from: {', '.join(NAMES)}."
        )
    module, _, attribute = _CLASSES[name].partition(".")
    found: type[Scene] = getattr(import_module(f"demos.scenes.{module}"), attribute)
    return found


def open_scene(name: str, seed: int = 0) -> "Scene":
    return scene_class(name)(Options(seed, extras={"scene": name}))
