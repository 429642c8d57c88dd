"""The course: every scene, in the order that teaches. A scene's code loads when it is asked for."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from shared.errors import UsageError, printable
from shared.text.i18n import N_
from shared.world import Options

if TYPE_CHECKING:
    from demos.scene import Scene

# Each exercise, and the scene that teaches it. Every command lists them as it starts.
SCENE_OF = {
    "circles": "circles",
    "rects": "rect-edges",
    "circle-rect": "circle-rect",
    "segments": "segments",
    "push-out": "push-out",
    "swept": "swept",
    "polygons": "sat",
}
EXERCISE_OF = {scene: exercise for exercise, scene in SCENE_OF.items()}


@dataclass(frozen=True)
class Chapter:
    title: str
    question: str
    scenes: dict[str, str]
    """Maps each scene's name to its class in `demos.scenes`."""


CHAPTERS = (
    Chapter(
        N_("Overlap tests"),
        N_("Do these two shapes overlap? The tests that all the rest is built on."),
        {
            "circles": "circles.Circles",
            "point": "point.PointInShape",
            "rect-centres": "rects.RectCentres",
            "rect-centres-naive": "rects.RectCentresNaive",
            "rect-edges": "rects.RectEdges",
            "circle-rect": "circle_rect.CircleRect",
            "touching": "touching.Touching",
        },
    ),
    Chapter(
        N_("Hit boxes"),
        N_("Which simple shape should stand in for a picture?"),
        {"margins": "margins.Margins", "compare": "compare.Compare"},
    ),
    Chapter(
        N_("Response"),
        N_("They overlap. Now part them, and decide how they move on."),
        {
            "intersection": "intersection.Intersection",
            "push-out": "push_out.PushOut",
            "bounce": "bounce.Bounce",
            "blocking": "blocking.Blocking",
            "tile-map": "tile_map.TileMapScene",
        },
    ),
    Chapter(
        N_("Rays and sweeps"),
        N_("What happens between two frames, and what does a line hit first?"),
        {
            "segments": "segments.Segments",
            "raycast": "raycast.Raycast",
            "grid-ray": "grid_ray.GridRay",
            "tunnelling": "tunnelling.Tunnelling",
            "swept": "swept.Swept",
        },
    ),
    Chapter(
        N_("Turned shapes"),
        N_("Two ways to test any convex shapes, at any angle."),
        {"sat": "sat.Sat", "gjk": "gjk.Gjk"},
    ),
    Chapter(
        N_("A physics engine"),
        N_("What pymunk does for you, and where a game must overrule it."),
        {
            "body-types": "body_types.BodyTypes",
            "upright": "upright.Upright",
            "one-way": "one_way.OneWayRules",
            "filters": "filters.Filters",
            "callbacks": "callbacks.Callbacks",
            "spring": "spring.Spring",
            "sandbox": "sandbox.Sandbox",
        },
    ),
    Chapter(
        N_("Many bodies"),
        N_("How to avoid testing everything against everything."),
        {"broad-phase": "broad_phase.BroadPhase", "pile": "pile.Pile"},
    ),
)
_CLASSES = {name: path for chapter in CHAPTERS for name, path in chapter.scenes.items()}
NAMES = tuple(_CLASSES)

OWN_SCENES: dict[str, type[Scene]] = {}
"""The user's scenes, by file name. Only the command line adds one, so a replay never runs code."""


def chapter_of(name: str) -> Chapter:
    return next(chapter for chapter in CHAPTERS if name in chapter.scenes)


def scene_class(name: object) -> type[Scene]:
    if isinstance(name, str) and name in OWN_SCENES:
        return OWN_SCENES[name]
    if not isinstance(name, str) or name not in _CLASSES:
        raise UsageError(
            f"There is no scene {printable(str(name))[:40]}. Choose from: {', '.join(NAMES)}. "
            "A scene in a .py file runs only when --scene names it."
        )
    module, _, attribute = _CLASSES[name].partition(".")
    found: type[Scene] = getattr(import_module(f"demos.scenes.{module}"), attribute)
    return found


def open_scene(name: str, seed: int = 0) -> Scene:
    return scene_class(name)(Options(seed, extras={"scene": name}))
