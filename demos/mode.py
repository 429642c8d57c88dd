"""The Collision Playground, as the app sees it."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from demos import tuning
from demos.catalogue import NAMES, SCENE_OF, scene_class
from shared.errors import UsageError
from shared.mode import Mode, Variant
from shared.plain import BadDataError, Plain, digest
from shared.rules.schema import NewerDataError
from shared.text.i18n import N_, _
from shared.world import Options

if TYPE_CHECKING:
    from demos.scene import Scene
    from shared.app.mode_ui import ModeUI

# The engine's solver decides what happens in these, and it rounds differently on some systems.
SOLVER_SCENES = ("sandbox", "body-types", "pile")


class DemosMode(Mode):
    id = "demos"
    title = N_("Collision Playground")
    pitch = N_("Drag shapes about and see how games decide what hit what.")
    order = 30

    def create(self, options: Options) -> Scene:
        self.check(options, keys=["scene"])
        return scene_class(options.extras.get("scene", NAMES[0]))(options)

    def restore(self, state: Plain) -> Scene:
        from demos.scene import SceneState

        stored = SceneState.read(state)
        name = stored.options.extras.get("scene", NAMES[0])
        if name not in NAMES and isinstance(name, str) and re.fullmatch("[a-z0-9-]+", name):
            raise NewerDataError
        try:
            scene = scene_class(name)(stored.options)
        except UsageError as problem:
            raise BadDataError(str(problem)) from None
        scene.resume(stored)
        return scene

    def front(self) -> ModeUI:
        from demos.view.ui import DemosUI

        return DemosUI(self)

    def variants(self) -> dict[str, Variant]:
        return {}

    def rules_version(self) -> str:
        figures = {name: repr(getattr(tuning, name)) for name in tuning.VERSIONED}
        return f"1-{digest(figures)[:8]}"

    def is_portable(self, options: Options) -> bool:
        return options.extras.get("scene") not in SOLVER_SCENES

    def describe_score(self, score: int) -> str:
        return ""

    def describe_setting(self, options: Options) -> str:
        name = options.extras.get("scene", NAMES[0])
        return _(scene_class(name).title) if name in NAMES else ""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--scene",
            type=_name_or_file(NAMES),
            default=NAMES[0],
            metavar="NAME|FILE.py",
            help=f"a file of your own, or one of {', '.join(NAMES)} (default: %(default)s)",
        )

    def extras(self, args: Namespace) -> Plain:
        if args.scene in NAMES:
            return {"scene": args.scene}
        if getattr(args, "record", None):
            raise UsageError("A scene of your own cannot be recorded: a replay never runs code.")
        from demos.own_scene import load_scene

        return {"scene": load_scene(Path(args.scene)).name}

    def add_commands(self, add_parser: Callable[..., ArgumentParser]) -> None:
        parser = add_parser(
            "exercise",
            help="write a collision test of your own, and have it judged",
            description="Judges each file's `solve` function, and exits with 1 if any is wrong. "
            "The files run with your rights.",
        )
        parser.add_argument(
            "name",
            type=_name_or_file(SCENE_OF),
            metavar="NAME",
            help=f"one of {', '.join(SCENE_OF)}, or a .py file that defines an exercise",
        )
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE_OR_FOLDER")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--start", action="store_true", help="write a starter file")
        instead.add_argument(
            "--watch", action="store_true", help="show where it is wrong, whenever it is saved"
        )
        instead.add_argument(
            "--csv", type=Path, metavar="FILE", help="write a row of marks for each"
        )
        parser.set_defaults(run=lambda args: import_module("demos.exercise_command").run(args))


def _name_or_file(names: Collection[str]) -> Callable[[str], str]:
    def check(text: str) -> str:
        if text in names or text.lower().endswith(".py"):
            return text
        raise ArgumentTypeError(
            f"invalid choice: {text[:40]!r} (choose from {', '.join(names)}, or name a .py file)"
        )

    return check


MODE = DemosMode()
