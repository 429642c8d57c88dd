"""The exercises' names, apart from their code: every command lists them as it starts."""

# Each exercise, and the scene that teaches it.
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
